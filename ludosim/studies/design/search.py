"""The search: try each change alone, and then, round after round, whatever is likeliest to be a better answer."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ludosim.analysis.goals import merit
from ludosim.analysis.metrics import METRICS
from ludosim.experiment import Goal
from ludosim.studies.design.changes import Candidate, is_within, one_fewer
from ludosim.studies.design.forecast import Forecast
from ludosim.studies.design.trials import Trial, Trials

_SMALL_SPACE = 500  # combinations, which are all tried
_ENABLERS = 3  # other changes beside which a change is tried that cannot stand alone
_BATCH = 24  # new candidates of each size in a round
_SETTLED, _SETTLED_BY_LEARNING = 12, 6  # trials in a round
_GROWN, _VARIED = 60, 12  # of the likeliest trials of a size: those that get one more change, and another for one
_BLUR = 0.1  # about what one more change may do
_WORTH_SETTLING = math.log(0.02)  # a chance, once there is an answer
_PATIENCE, _PATIENCE_WITH_NO_ANSWER = 5, 12  # rounds with no progress
_WORTH_A_CHANGE = 0.02  # of a miss
_MOST_FINALISTS, _MOST_WITH_AN_OBJECTIVE, _MOST_CLOSE_CALLS = 6, 3, 2


class Search:
    def __init__(self, trials: Trials) -> None:
        self._trials, self._changes = trials, trials.changes
        self._objective = trials.aims[-1] if trials.aims[-1].aim else None
        self._most_finalists = _MOST_WITH_AN_OBJECTIVE if self._objective else _MOST_FINALISTS

    def run(self, on_progress: Callable[[Trial], None]) -> list[Trial]:
        """Returns the finalists."""
        trials = self._trials
        trials.begin([()])
        trials.settle(trials.usable)
        if self._objective or not self._answers():
            self._open()
            self._improve(on_progress)
        games = None
        while games != trials.games:  # until no small step from a finalist is left untried
            games = trials.games
            steps = dict.fromkeys(each for trial in self._finalists() for each in self._steps_from(trial.candidate))
            trials.begin(steps)
            trials.settle([trials.played[each] for each in steps if each in trials.played])
        return self._finalists()

    def _steps_from(self, candidate: Candidate) -> Iterator[Candidate]:
        """It without each change and, for an objective, with each change's next value up or down."""
        keys = self._changes.keys
        for change, fewer in zip(candidate, one_fewer(candidate), strict=True):
            yield fewer
            for other in change - 1, change + 1:
                if self._objective and 0 <= other < len(keys) and keys[other] == keys[change]:
                    yield tuple(sorted([*fewer, other]))

    def _open(self) -> None:
        """Tries a small space whole. In a large one, it tries each change alone, or beside others if it cannot be."""
        trials, keys = self._trials, self._changes.keys
        if self._changes.space.combinations <= _SMALL_SPACE:
            trials.begin(self._changes.every_candidate())
        trials.begin((change,) for change in range(len(keys)))
        alone = [trial.candidate[0] for trial in sorted(trials.usable, key=self._distance) if trial.size == 1]
        lonely = [change for change in range(len(keys)) if change not in alone]
        pairs = ([pair for other in alone if (pair := self._with((other,), change))] for change in lonely)
        trials.begin(pair for each in pairs for pair in each[:_ENABLERS])
        # The presets are what a user would try, so no answer may be worse than those.
        trials.settle([trial for trial in trials.usable if self._changes.keys_of(trial.candidate) == {"preset"}])

    def _improve(self, on_progress: Callable[[Trial], None]) -> None:
        trials, best, idle = self._trials, None, 0
        while trials.usable and not trials.is_spent:
            games = trials.games
            self._settle_the_likeliest()
            for size in self._sizes():
                trials.begin(self._proposals(size), _BATCH // 2 if trials.learned_aims else _BATCH)
                if not trials.learned_aims:
                    self._settle_the_likeliest()
            answers, idle = self._answers(), idle + 1
            leader = next(iter(answers or self._finalists()), None)
            if leader and leader is not best:
                best, idle = leader, 0
                on_progress(leader)
            patience = _PATIENCE if answers else _PATIENCE_WITH_NO_ANSWER
            if trials.games == games or idle >= patience:
                return

    def _sizes(self) -> range:
        """The numbers of changes that a better answer may have, or another one while there are few."""
        most, answers = self._changes.space.most_changes, self._answers()
        if len(self._trials.played) + len(self._trials.refused) >= self._changes.space.combinations:
            most = 0
        elif answers and not self._objective:
            most = min(most, answers[0].size - (len(answers) >= _MOST_FINALISTS))
        elif leaders := answers or self._finalists():
            most = min(most, leaders[0].size + 2)
        return range(2, most + 1)

    def _proposals(self, size: int) -> Iterable[Candidate]:
        """The untried neighbors of the likeliest trials, from the likeliest: a change more, less, or for another."""
        trials, forecast = self._trials, Forecast(self._trials)
        near = self._by_chance(forecast, [trial.candidate for trial in trials.usable], _BLUR)
        smaller, alike, larger = ([each for each in near if len(each) == size + step] for step in (-1, 0, 1))
        stems = [*smaller[:_GROWN], *(fewer for each in alike[:_VARIED] for fewer in one_fewer(each))]
        working = sorted({change for each in near for change in each})
        pool = [self._with(stem, change) for stem in dict.fromkeys(stems) for change in working]
        pool += (fewer for each in larger[:_VARIED] for fewer in one_fewer(each))
        untried = [each for each in dict.fromkeys(pool) if each and each not in trials.played]
        return self._by_chance(forecast, untried)

    def _settle_the_likeliest(self) -> None:
        trials = self._trials
        count = _SETTLED
        if trials.learned_aims:
            learned = sum(trial.learned is not None for trial in trials.played.values())
            count = min(_SETTLED_BY_LEARNING, trials.most_learning - learned)
            if count <= 0:
                trials.is_spent = True
                return
        if undecided := [trial.candidate for trial in trials.usable if trials.is_open(trial)]:
            least = _WORTH_SETTLING if self._answers() else -math.inf
            likely = [each for each, chance in self._by_chance(Forecast(trials), undecided).items() if chance > least]
            trials.settle([trials.played[each] for each in likely[:count]])

    def _by_chance(self, forecast: Forecast, some: Sequence[Candidate], blur: float = 0.0) -> dict[Candidate, float]:
        """Those that could be a finalist, with the log of their chance to be one. Fewer changes go first, a little."""
        answers = self._answers()
        if answers and not self._objective:
            largest = answers[-1].size - 1 if len(answers) >= _MOST_FINALISTS else answers[0].size + 1
            some = [each for each in some if len(each) <= largest and (blur or not self._repeats(each, answers))]
        if not some:
            return {}
        chances = forecast.log_chances(some, self._targets(answers), blur)
        order = np.argsort((0.1 if self._objective else 1) * np.array(list(map(len, some))) - chances, kind="stable")
        return {some[at]: chances[at] for at in order}

    def _targets(self, answers: Sequence[Trial]) -> Sequence[Goal]:
        """The goals. An objective becomes one more: to beat the best answer so far."""
        goals, objective = self._trials.aims, self._objective
        if not (objective and answers):
            return goals
        value = self._merit(answers[0], margins=0.5)
        if objective.aim == "maximize":
            return *goals[:-1], replace(objective, least=value)
        least = -abs(value) if METRICS[objective.metric].signed else None
        return *goals[:-1], replace(objective, least=least, most=-value if least is None else abs(value))

    def _with(self, stem: Candidate, change: int) -> Candidate:
        """Empty if the change has no place there: its key is taken, or it needs another change that is not there."""
        keys, cures = self._changes.keys_of(stem), self._trials.refused.get((change,))
        if self._changes.keys[change] in keys or (cures is not None and cures.isdisjoint(keys)):
            return ()
        return tuple(sorted([*stem, change]))

    def _answers(self) -> list[Trial]:
        return self._distinct(sorted(filter(self._trials.passes, self._trials.played.values()), key=self._rank))

    def _finalists(self) -> list[Trial]:
        """The answers, after any close calls that would beat them. With none of either, the nearest trials."""
        trials, answers = self._trials, self._answers()
        inside = sorted((each for each in trials.usable if each.is_inside and not trials.is_open(each)), key=self._rank)
        ahead = inside[: inside.index(answers[0])] if answers and answers[0] in inside else inside
        close = self._distinct([trial for trial in ahead if trial not in answers])
        chosen = [*close[:_MOST_CLOSE_CALLS], *answers] if answers else close
        return (chosen or self._distinct(sorted(trials.usable, key=self._distance)))[: self._most_finalists]

    def _distinct(self, ranked: Sequence[Trial]) -> list[Trial]:
        chosen: list[Trial] = []
        for trial in ranked:
            if len(chosen) < self._most_finalists and not self._repeats(trial.candidate, chosen):
                chosen.append(trial)
        return chosen

    def _repeats(self, candidate: Candidate, better: Sequence[Trial]) -> bool:
        """Whether it only adds to a better trial, or changes the same keys."""
        keys_of = self._changes.keys_of
        return any(is_within(t.candidate, candidate) or keys_of(t.candidate) == keys_of(candidate) for t in better)

    def _rank(self, trial: Trial) -> tuple[bool, float, int, bool, float]:
        """Sorts the best first. A change must gain half a margin in the objective to be worth making."""
        gain = self._merit(trial, margins=-trial.size / 2)
        return not trial.reading.holds, -gain, trial.size, not self._trials.passes(trial), -trial.slack

    def _merit(self, trial: Trial, margins: float) -> float:
        """Its objective, the higher the better, plus so many of its margins."""
        found = trial.reading.goals[-1]
        return merit(self._objective, found.lowest) + margins * found.margin if self._objective and found else 0.0

    def _distance(self, trial: Trial) -> float:
        """From the goals. One that has not been read counts as missed by its whole size."""
        pairs = zip(trial.reading.goals, self._trials.aims, strict=True)
        return sum(each.miss if each else 1 for each, goal in pairs if goal.bounds) + _WORTH_A_CHANGE * trial.size
