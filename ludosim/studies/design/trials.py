"""Candidates on trial: each plays the same dice, and only as many games as the search asks for."""

import hashlib
import math
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from ludosim.analysis.goals import scale_of
from ludosim.analysis.measures import Completion
from ludosim.analysis.metrics import METRICS
from ludosim.analysis.tally import Tally, merge
from ludosim.coach.coach import Coach
from ludosim.experiment import OWN, SAMPLE, SAMPLED_GAMES, Experiment, Goal, Variant
from ludosim.files import write_atomically
from ludosim.runs.dispatch import SAVE_SECONDS, play_missing, tally_jobs
from ludosim.runs.folder import DATA
from ludosim.runs.ledger import ledgers_of
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers
from ludosim.sources import EXPERT_GAMES
from ludosim.studies.design.changes import Candidate, Changes
from ludosim.studies.design.readings import GoalReading, Reading, aims_of
from ludosim.studies.design.stages import Stage, is_only_ranked_by_skill, learning, needs_learning, screening
from ludosim.version import BEHAVIOR, VERSION

HOPELESS, SURE = -2.5, 3.0  # standard errors of slack
_STORED = TypeAdapter(dict[str, Reading])
_UNPLAYED = Reading(0)
_GROWTH = 4  # a trial that goes on has this many times the games
_FIRST_GAMES = 128, 2048  # on the smallest budget, and on any but a small one
_PROBE_GAMES, _PROBE_STALLS = 64, 2  # so many unfinished of so many end a trial before it begins
_ENOUGH_GAMES = 30_000  # before a close call may be left to the confirmation
_LARGEST_SHARE = 0.05  # of the budget, for one trial
_GAMES_FOR_A_LESSON = 1_500_000  # of the budget: what allows one more candidate to learn
_FEWEST_LEARNING = 8


class Journal:
    """The readings of a search, kept in the run's folder. The search is replayed from them, and so it resumes."""

    def __init__(self, experiment: Experiment, folder: Path | None, observer: Observer) -> None:
        """Its file is named for all that decides a reading: the baseline, the goals, the players, pace and seed."""
        bare = replace(experiment, name="", question="", games=1, variants=(), unasked=frozenset())
        deciding = repr([VERSION, BEHAVIOR, bare, experiment.variants[0].spelled_out()])
        self._path = folder and folder / DATA / f"search-{hashlib.sha256(deciding.encode()).hexdigest()[:20]}.json"
        self.readings: dict[str, Reading] = {}
        if self._path and self._path.exists():
            try:
                self.readings = _STORED.validate_json(self._path.read_bytes())
                observer.tell(f"Found {len(self.readings):,} steps of the search already played.")
            except ValidationError:
                observer.warn(f"{self._path} is damaged. The search's games are played again.")
        self._saved, self._saved_at = len(self.readings), time.monotonic()

    def save(self, if_due: bool = False) -> None:
        is_due = not if_due or time.monotonic() - self._saved_at > SAVE_SECONDS
        if self._path and is_due and len(self.readings) > self._saved:
            write_atomically(self._path, _STORED.dump_json(dict(sorted(self.readings.items()))))
            self._saved, self._saved_at = len(self.readings), time.monotonic()


@dataclass(eq=False)
class Trial:
    candidate: Candidate
    variant: Variant
    screened: Reading = _UNPLAYED
    learned: Reading | None = None  # with its own learned players
    reading: Reading = _UNPLAYED  # of the aims, from both, and never from a hint
    slack: float = -math.inf  # of the worst goal that has been read, in standard errors
    tallies: dict[str, Tally] = field(default_factory=dict)  # of the screen's games, while it may need more

    @property
    def size(self) -> int:
        return len(self.candidate)

    @property
    def is_inside(self) -> bool:
        """Whether every aim has been read, and no value is outside its goal."""
        return self.slack >= 0 and all(self.reading.goals)


class Trials:
    def __init__(
        self, experiment: Experiment, changes: Changes, folder: Path | None, workers: Workers, observer: Observer
    ) -> None:
        """`experiment.games` is all that the trials may play together."""
        self.changes, self.aims, self._budget = changes, aims_of(experiment), experiment.games
        self.journal, self._workers, self._observer = Journal(experiment, folder, observer), workers, observer
        self.screen, self._learning = screening(experiment), learning(experiment)
        self.learned_aims = [goal for goal in self.aims if needs_learning(experiment, goal)]
        self.played: dict[Candidate, Trial] = {}
        self.refused: dict[Candidate, frozenset[str]] = {}  # each with the keys whose change might cure it
        self.games = 0  # those found in the journal too, so that a resumed search takes the same steps
        self.is_spent = False
        affordable = self._budget // (16 * (len(changes) + 1))
        self.first_games = min(max(1 << affordable.bit_length(), _FIRST_GAMES[0]), _FIRST_GAMES[1])
        is_brief = is_only_ranked_by_skill(experiment)
        self.most_learning = max(self._budget // _GAMES_FOR_A_LESSON, _FEWEST_LEARNING)
        self._learned_games = min(EXPERT_GAMES // (2 if is_brief else 1), self._budget // (20 * self.most_learning))

    @property
    def usable(self) -> list[Trial]:
        return [trial for trial in self.played.values() if trial.reading.goals]

    def passes(self, trial: Trial) -> bool:
        """A first few games never decide it: among so many candidates, some are lucky."""
        return trial.is_inside and trial.slack >= SURE and trial.screened.games > self.first_games

    def is_open(self, trial: Trial) -> bool:
        """Whether more games, or its own players, could still say something."""
        return self._needs_games(trial) or (trial.slack >= 0 and not trial.is_inside)

    def begin(self, candidates: Iterable[Candidate], most: float = math.inf) -> None:
        """Plays the first games of the new candidates that are not refused, up to `most` of them."""
        fresh: dict[Candidate, Trial] = {}
        for candidate in candidates:
            is_known = candidate in self.played or candidate in self.refused or candidate in fresh
            if is_known or len(candidate) > self.changes.space.most_changes:
                continue
            if isinstance(made := self.changes.variant(candidate), Variant):
                fresh[candidate] = Trial(candidate, made)
            else:
                self.refused[candidate] = made
            if len(fresh) >= most:
                break
        self.played |= {trial.candidate: trial for trial in self._extend(list(fresh.values()))}

    def settle(self, trials: Sequence[Trial]) -> None:
        """Screens them until more games would say nothing. Then those that are inside learn their own players."""
        while self._extend(list(filter(self._needs_games, trials))):
            pass
        inside = {trial: self._learned_games for trial in trials if trial.slack >= 0 and not trial.is_inside}
        self._step(self._learning, inside)

    def _needs_games(self, trial: Trial) -> bool:
        games = trial.screened.games
        if trial.slack < HOPELESS or games <= self.first_games:
            return trial.slack >= HOPELESS
        if _GROWTH * games > _LARGEST_SHARE * self._budget:
            return False
        unsure = [
            (goal, each)
            for goal, each in zip(self.aims, trial.reading.goals, strict=True)
            if each and goal not in self.learned_aims and (goal.aim or each.slack(goal) < SURE)
        ]
        return any(games < _ENOUGH_GAMES or _is_worth_sharpening(goal, each, games) for goal, each in unsure)

    def _extend(self, trials: Sequence[Trial]) -> list[Trial]:
        return self._step(self.screen, {trial: _GROWTH * trial.screened.games or self.first_games for trial in trials})

    def _step(self, stage: Stage, wanted: Mapping[Trial, int]) -> list[Trial]:
        """Brings each to so many games of a stage, as far as the budget goes. Returns those that it did."""
        known, is_screen, names = self.journal.readings, stage is self.screen, {}
        for trial, games in wanted.items():
            cost = stage.games_in(trial.variant, games)
            if is_screen:
                cost += -stage.games_in(trial.variant, trial.screened.games) if trial.screened.games else _PROBE_GAMES
            if self.games + cost > self._budget:
                self.is_spent = True
                break
            self.games += cost
            names[trial] = f"{'screened' if is_screen else 'learned'} {games} {trial.variant.name}"
        missing = [trial for trial, name in names.items() if name not in known]
        group = 16 * max(self._workers.threads, 1)  # few enough that an interruption loses little
        for start in range(0, len(missing), group):
            readings = self._play(stage, {trial: wanted[trial] for trial in missing[start : start + group]})
            known |= {names[trial]: reading for trial, reading in readings.items()}
            self.journal.save(if_due=True)
        for trial, name in names.items():
            if is_screen:
                trial.screened = known[name]
            else:
                trial.learned = known[name]
            if known[name].games < wanted[trial]:  # its probe stalled
                self.games -= stage.games_in(trial.variant, wanted[trial])
            self._combine(trial)
        return list(names)

    def _combine(self, trial: Trial) -> None:
        screened, learned = trial.screened, trial.learned
        if not screened.goals or (learned and not learned.goals):
            trial.reading, trial.slack = learned or screened, -math.inf
        else:
            own = learned.goals if learned else [None] * len(self.aims)
            goals = [own[at] if goal in self.learned_aims else screened.goals[at] for at, goal in enumerate(self.aims)]
            trial.reading = replace(screened, goals=tuple(goals), holds=(learned or screened).holds)
            slacks = (each.slack(goal) for each, goal in zip(goals, self.aims, strict=True) if each)
            trial.slack = min(slacks, default=math.inf)
        if not self._needs_games(trial):
            trial.tallies = {}

    def _play(self, stage: Stage, steps: Mapping[Trial, int]) -> dict[Trial, Reading]:
        experiment, workers, observer = stage.experiment, self._workers, self._observer
        new = [trial for trial in steps if not trial.screened.games]
        probes = tally_jobs([experiment.job(trial.variant) for trial in new], _PROBE_GAMES, workers, observer)
        readings = {
            trial: Reading(_PROBE_GAMES, stalls=True)
            for trial, tally in zip(new, probes, strict=True)
            if Completion.of(tally).unfinished >= _PROBE_STALLS
        }
        sources = {
            trial: stage.sources(trial.variant, games) for trial, games in steps.items() if trial not in readings
        }
        if stage is not self.screen:
            tables = [source.variant for each in sources.values() for source in each.values()]
            seats = [(name, variant.table) for variant in tables for name in variant.players]
            experiment = replace(experiment, roster=Coach(workers, Observer()).prepare(experiment.roster, seats))
        earlier = {trial: trial.tallies if stage is self.screen else {} for trial in sources}
        ledgers = {trial: ledgers_of(experiment, trial.variant, sources[trial], earlier[trial]) for trial in sources}
        play_missing([ledger for each in ledgers.values() for ledger in each.values()], workers, observer)
        for trial, by_source in ledgers.items():
            fresh = {name: ledger.tally() for name, ledger in by_source.items()}
            if SAMPLE in sources[trial]:
                fresh[SAMPLE] = by_source[OWN].tally(SAMPLED_GAMES)
            trial.tallies = fresh | {name: merge([tally, fresh[name]]) for name, tally in earlier[trial].items()}
            readings[trial] = stage.read(trial.variant, trial.tallies)
        return readings


def _is_worth_sharpening(goal: Goal, reading: GoalReading, games: int) -> bool:
    """Whether the margin is still over an eighth of the goal's width. With one bound, that is a sixth of its size."""
    if goal.aim or (games >= SAMPLED_GAMES and METRICS[goal.metric].sampled):
        return False
    bounds = list(goal.bounds.values())
    return 8 * reading.margin > (bounds[1] - bounds[0] if len(bounds) == 2 else scale_of(goal, bounds[0]) / 6)
