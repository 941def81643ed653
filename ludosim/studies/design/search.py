"""The search: try every single change, and then the likeliest combinations, and race those that come close."""

import math
from collections.abc import Callable, Iterator
from itertools import count

from ludosim.studies.design.changes import Candidate, one_fewer
from ludosim.studies.design.finalists import MOST_FINALISTS, finalists, is_within, nearest, passing
from ludosim.studies.design.forecast import Forecast, Scales
from ludosim.studies.design.readings import aims_of
from ludosim.studies.design.trials import GROWTH, Trial, Trials

_BATCH = 24  # new candidates of one size in a round
_ENABLERS = 3  # other changes beside which a change is tried that cannot stand alone
_RACED_AT_ONCE = 4
_RACE_GAMES, _LAST_RACE_GAMES = 100, 1000  # a race's allowance, in times a trial's first games
_PATIENCE, _PATIENCE_WITH_NO_ANSWER = 4, 12  # rounds with no progress
_PROGRESS = 0.95  # a miss must shrink to this share
SMALL_SPACE = 2500  # combinations: with no answer, all of these are tried


class Search:
    def __init__(self, trials: Trials, on_progress: Callable[[Trial], None]) -> None:
        self._trials, self._on_progress = trials, on_progress
        self._scales = Scales(aims_of(trials.experiment))

    def run(self) -> None:
        trials = self._trials
        trials.begin([()])
        self._settle(list(trials.played.values()))
        if self._fewest() == 0:
            return
        trials.begin((change,) for change in range(len(trials.changes)))
        self._race(_RACE_GAMES)
        trials.begin(self._enabled_pairs())
        self._combine()
        self._race(_LAST_RACE_GAMES)
        if not passing(trials) and trials.changes.space.combinations <= SMALL_SPACE:
            trials.begin(trials.changes.every_candidate())
            self._race(_LAST_RACE_GAMES)
        self._prune(finalists)

    def _fewest(self) -> float:
        """The changes in the best answer so far."""
        return min(
            (trial.size for trial in self._trials.played.values() if self._trials.passes(trial)), default=math.inf
        )

    def _enabled_pairs(self) -> Iterator[Candidate]:
        """A change that says nothing alone, beside others that might let it."""
        trials, keys = self._trials, self._trials.changes.keys
        misses = {trial.candidate[0]: trial.reading.miss for trial in trials.usable if trial.size == 1}
        by_nearness = sorted(range(len(keys)), key=lambda change: misses.get(change, math.inf))
        for change in (change for change in by_nearness if change not in misses):
            refusal = trials.refused.get((change,))
            others = [o for o in by_nearness if keys[o] != keys[change] and (not refusal or keys[o] in refusal.cures)]
            yield from ((min(change, other), max(change, other)) for other in others[:_ENABLERS])

    def _combine(self) -> None:
        trials, best, idle = self._trials, (math.inf, math.inf), 0
        for number in count():
            tried = len(trials.played)
            self._round(number)
            if not (leaders := passing(trials) or nearest(trials)):
                return
            standing = self._fewest(), leaders[0].reading.miss
            if standing[0] < best[0] or standing[1] < _PROGRESS * best[1]:
                best, idle = standing, 0
                self._on_progress(leaders[0])
            else:
                idle += 1
            patience = _PATIENCE_WITH_NO_ANSWER if math.isinf(best[0]) else _PATIENCE if best[0] > 1 else 1
            if idle >= patience or trials.is_spent or len(trials.played) == tried:
                return

    def _round(self, number: int) -> None:
        """A batch of each size in turn, for as long as further changes bring the goals nearer."""
        trials = self._trials
        for size in range(2, trials.changes.space.most_changes + 1):
            fewest, misses = self._fewest(), [(trial.size, trial.reading.miss) for trial in trials.usable]
            is_for_variety = size >= fewest
            if not misses or size > fewest + 1 or (is_for_variety and len(passing(trials)) == MOST_FINALISTS):
                return
            if size > min(misses, key=lambda each: (each[1], each[0]))[0] + 1 + min(number, 2) and math.isinf(fewest):
                return
            answers = [trial.candidate for trial in trials.played.values() if trials.passes(trial)]
            likeliest = Forecast(trials, self._scales).likeliest(size)
            unanswered = (c for c in likeliest if c not in trials and not any(is_within(a, c) for a in answers))
            trials.begin(unanswered, _BATCH // 2 if is_for_variety else 2 * _BATCH if size == fewest - 1 else _BATCH)
            self._race(_RACE_GAMES)
            self._prune(passing)

    def _race(self, allowance: int) -> None:
        """More games for the likeliest of those that would be a better answer, and then for other answers."""
        trials = self._trials
        limit = trials.games + allowance * trials.first_games
        while trials.games < limit and not trials.is_spent and (contenders := self._contenders()):
            leader = contenders[0].reading.games  # the costly ones go one at a time, since one answer is enough
            trials.extend(contenders[: _RACED_AT_ONCE if leader <= GROWTH * trials.first_games else 1])

    def _contenders(self) -> list[Trial]:
        trials, fewest = self._trials, self._fewest()
        undecided = sorted(filter(trials.is_open, trials.played.values()), key=lambda trial: -trial.chance)
        if better := [trial for trial in undecided if trial.size < fewest]:
            return better
        answers = passing(trials)
        ways = {trials.changes.keys_of(answer.candidate) for answer in answers}
        largest = answers[-1].size - 1 if len(answers) == MOST_FINALISTS else fewest + 1
        # Another way to the goals is worth no more games than the first took, or a few.
        most_games = max([GROWTH**2 * trials.first_games, *(answer.reading.games for answer in answers[:1])])
        return [
            trial
            for trial in undecided
            if trial.size <= largest
            and trial.chance >= 0.3
            and trial.reading.games < most_games
            and trials.changes.keys_of(trial.candidate) not in ways
            and not any(is_within(answer.candidate, trial.candidate) for answer in answers)
        ]

    def _prune(self, pick: Callable[[Trials], list[Trial]]) -> None:
        """Tries each of the picked without each of its changes, until all their changes are known to be needed."""
        trials = self._trials
        while not trials.is_spent:
            fewer = list(dict.fromkeys(c for trial in pick(trials) for c in one_fewer(trial.candidate)))
            games = trials.games
            trials.begin(fewer)
            self._settle([trials.played[candidate] for candidate in fewer if candidate in trials.played])
            if trials.games == games:
                return

    def _settle(self, some: list[Trial]) -> None:
        while self._trials.extend(list(filter(self._trials.is_open, some))):
            pass
