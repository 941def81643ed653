"""Candidates on trial: each plays the same dice, and only as many games as the search asks for."""

import hashlib
import math
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from ludosim.analysis.measures import Completion, Measured, toughest
from ludosim.analysis.metrics import METRICS
from ludosim.analysis.tally import Tally, merge
from ludosim.experiment import AGAINST, OWN, SAMPLE, SAMPLED_GAMES, SKILL, Experiment, Goal, Variant, kind_of, side_name
from ludosim.files import write_atomically
from ludosim.runs.dispatch import SAVE_SECONDS, play_missing, tally_jobs
from ludosim.runs.folder import DATA
from ludosim.runs.ledger import Ledger, ledgers_of
from ludosim.runs.manifest import Manifest, manifest_text
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers
from ludosim.sources import Source, sources_of
from ludosim.studies.design.changes import Candidate, Changes, Refusal
from ludosim.studies.design.readings import Reading, aims_of, read

_STORED = TypeAdapter(dict[str, Reading])
GROWTH = 4  # a trial that goes on has this many times the games
HOPELESS, SURE = -2.5, 3.0  # standard errors of slack
_UNKNOWN = -1.0  # the slack of a goal that was not measured: neither inside, nor ruled out
_FIRST_GAMES = 128, 2048  # on the smallest budget, and on any but a small one
_PROBE_GAMES, _PROBE_STALLS = 64, 2  # so many unfinished of so many end a trial before it begins
_ENOUGH_GAMES = 30_000  # before a close call may be left to the confirmation
_LARGEST_SHARE = 0.05  # of the budget, for one trial


class Journal:
    """The readings of a search, kept in the run's folder. The search is replayed from them, and so it resumes."""

    def __init__(self, experiment: Experiment, folder: Path | None, observer: Observer) -> None:
        """Its file is named for all that decides a reading: the baseline, the goals, the pace and the seed."""
        deciding = manifest_text(Manifest(replace(experiment, name="", question="", games=1), [{}]), complete=False)
        self._path = folder and folder / DATA / f"search-{hashlib.sha256(deciding.encode()).hexdigest()[:20]}.json"
        self.readings: dict[str, Reading] = {}
        if self._path and self._path.exists():
            try:
                self.readings = _STORED.validate_json(self._path.read_bytes())
                observer.tell(f"Found {len(self.readings):,} steps of the search already played.")
            except ValidationError:
                observer.warn(f"{self._path} is damaged. The search's games are played again.")
        self._saved, self._saved_at = len(self.readings), time.monotonic()

    def save_if_due(self) -> None:
        if time.monotonic() - self._saved_at > SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        if self._path and len(self.readings) > self._saved:
            write_atomically(self._path, _STORED.dump_json(dict(sorted(self.readings.items()))))
        self._saved, self._saved_at = len(self.readings), time.monotonic()


@dataclass(eq=False)
class Trial:
    candidate: Candidate
    variant: Variant
    goals: tuple[Goal, ...]
    reading: Reading = field(default=Reading(0))
    slack: float = -math.inf  # of its worst goal, in standard errors
    chance: float = 0.0  # that it meets every goal, by its games alone
    tallies: dict[str, Tally] = field(default_factory=dict)  # of its games so far, while it may need more
    tallied: dict[str, int] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return len(self.candidate)

    def enter(self, reading: Reading) -> None:
        pairs = zip(reading.goals, self.goals, strict=False)
        slacks = [each.slack(goal) if each else _UNKNOWN for each, goal in pairs] or [-math.inf]
        self.reading, self.slack = reading, min(slacks)
        self.chance = round(math.prod(math.erfc(-slack / math.sqrt(2)) / 2 for slack in slacks), 9)
        if self.slack < HOPELESS:
            self.tallies, self.tallied = {}, {}


def kinds_read(goals: Iterable[Goal]) -> set[str]:
    """The sources behind these goals. A search reads skill from the games that choose its table, to save the others."""
    return {OWN, *(AGAINST if METRICS[goal.metric].source == SKILL else METRICS[goal.metric].source for goal in goals)}


def measured_from(experiment: Experiment, variant: Variant, tallies: dict[str, Tally]) -> Measured:
    skill = (
        {SKILL: tallies[side_name(AGAINST, rival)]} if (rival := toughest(tallies, experiment.skill_against)) else {}
    )
    return Measured(experiment, variant, tallies | skill)


def traits_of(measured: Measured) -> tuple[float, ...]:
    """What costs little to measure, and goes with skill: length, choices, captures, and sense against simple play."""
    choices = (measured["moves"].value or 0) * (measured["choice_share"].value or 0)
    counts = measured["rolls"].value or 0, choices, measured["captures"].value or 0
    rates = (min(max(rate.value or 0, 0.01), 0.99) for rate in measured.family("skill_win_rate_against").values())
    odds = (math.log(rate / (1 - rate) * (measured.variant.table.sides - 1)) for rate in rates)
    return tuple(round(trait, 6) for trait in (*map(math.log1p, counts), *odds))


class Trials:
    def __init__(
        self,
        experiment: Experiment,
        changes: Changes,
        journal: Journal,
        workers: Workers,
        observer: Observer,
        with_traits: bool = False,
    ) -> None:
        """`experiment.games` is all that the trials may play together."""
        self.experiment, self.changes = experiment, changes
        self._journal, self._workers, self._observer = journal, workers, observer
        self.played: dict[Candidate, Trial] = {}
        self.refused: dict[Candidate, Refusal] = {}
        self.games = 0  # those found in the journal too, so that a resumed search takes the same steps
        self.is_spent = False
        self._with_traits = with_traits
        self._kinds = kinds_read(aims_of(experiment)) | ({AGAINST} if with_traits else set())
        affordable = experiment.games // (16 * (len(changes) + 1))
        self.first_games = min(max(1 << affordable.bit_length(), _FIRST_GAMES[0]), _FIRST_GAMES[1])

    def __contains__(self, candidate: Candidate) -> bool:
        return candidate in self.played or candidate in self.refused

    @property
    def usable(self) -> list[Trial]:
        return [trial for trial in self.played.values() if trial.reading.goals]

    def passes(self, trial: Trial) -> bool:
        """A first few games never decide it: among so many candidates, some are lucky."""
        return trial.slack >= SURE and trial.reading.games > self.first_games

    def is_open(self, trial: Trial) -> bool:
        """Whether more games could still say something."""
        if trial.slack < HOPELESS or self.passes(trial):
            return False
        games = trial.reading.games
        if games > self.first_games and GROWTH * games > _LARGEST_SHARE * self.experiment.games:
            return False
        return games < _ENOUGH_GAMES or any(
            not each.worst(goal).is_sharp(goal) and (games < SAMPLED_GAMES or not METRICS[goal.metric].sampled)
            for each, goal in zip(trial.reading.goals, trial.goals, strict=True)
            if each and each.slack(goal) < SURE
        )

    def begin(self, candidates: Iterable[Candidate], most: float = math.inf) -> list[Trial]:
        """Plays the first games of the new candidates that are not refused, up to `most` of them."""
        fresh: dict[Candidate, Trial] = {}
        for candidate in candidates:
            if candidate in self or candidate in fresh or len(candidate) > self.changes.space.most_changes:
                continue
            if isinstance(variant := self.changes.variant(candidate), Refusal):
                self.refused[candidate] = variant
                continue
            fresh[candidate] = Trial(candidate, variant, aims_of(self.experiment))
            if len(fresh) >= most:
                break
        trials = self.extend(list(fresh.values()))
        self.played |= {trial.candidate: trial for trial in trials}
        return trials

    def extend(self, trials: Sequence[Trial]) -> list[Trial]:
        """Gives each its next number of games, as far as the budget goes."""
        steps: list[tuple[Trial, int]] = []
        reserved = self.games
        for trial in trials:
            games = GROWTH * trial.reading.games or self.first_games
            reserved += self._cost(trial, games)
            if reserved > self.experiment.games:
                self.is_spent = True
                break
            steps.append((trial, games))
        group = 16 * max(self._workers.threads, 1)  # few enough that an interruption loses little
        for start in range(0, len(steps), group):
            self._take(steps[start : start + group])
        return [trial for trial, _ in steps]

    def _take(self, steps: list[tuple[Trial, int]]) -> None:
        known = self._journal.readings
        names = {trial: f"{games} {trial.variant.name if trial.candidate else ''}" for trial, games in steps}
        missing = {trial: games for trial, games in steps if names[trial] not in known}
        known |= {names[trial]: reading for trial, reading in self._play(missing).items()}
        for trial, games in steps:
            reading = known[names[trial]]
            cost = self._cost(trial, games) if reading.games == games else reading.games
            self.games += cost
            if trial not in missing:
                self._observer.advance(cost)
            trial.enter(reading)
        self._journal.save_if_due()

    def _sources(self, trial: Trial, games: int) -> dict[str, Source]:
        """Only those that a goal reads."""
        sources = sources_of(replace(self.experiment, games=games), trial.variant)
        if self._with_traits:  # which only the first games give
            first = min(games, self.first_games)
            sources |= {name: each._replace(games=first) for name, each in sources.items() if kind_of(name) == AGAINST}
        return {name: source for name, source in sources.items() if kind_of(name) in self._kinds}

    def _cost(self, trial: Trial, games: int) -> int:
        def total(count: int) -> int:
            return sum(source.games for name, source in self._sources(trial, count).items() if name != SAMPLE)

        return total(games) - (total(trial.reading.games) if trial.reading.games else -_PROBE_GAMES)

    def _play(self, steps: dict[Trial, int]) -> dict[Trial, Reading]:
        new = [trial for trial in steps if not trial.reading.games]
        jobs = [self.experiment.job(trial.variant) for trial in new]
        probes = tally_jobs(jobs, _PROBE_GAMES, self._workers, self._observer)
        readings = {
            trial: Reading(_PROBE_GAMES, stalls=True)
            for trial, tally in zip(new, probes, strict=True)
            if Completion.of(tally).unfinished >= _PROBE_STALLS
        }
        ledgers = {
            trial: ledgers_of(self.experiment, trial.variant, self._sources(trial, games), trial.tallied)
            for trial, games in steps.items()
            if trial not in readings
        }
        play_missing([one for each in ledgers.values() for one in each.values()], self._workers, self._observer)
        return readings | {trial: self._read(trial, by_source) for trial, by_source in ledgers.items()}

    def _read(self, trial: Trial, ledgers: dict[str, Ledger]) -> Reading:
        fresh = {name: ledger.tally() for name, ledger in ledgers.items()}
        if SAMPLE in self._kinds:
            fresh[SAMPLE] = ledgers[OWN].tally(SAMPLED_GAMES)
        trial.tallies = {name: merge([trial.tallies[name], t]) if trial.tallies else t for name, t in fresh.items()}
        trial.tallied = {name: ledger.games.stop for name, ledger in ledgers.items()}
        measured = measured_from(replace(self.experiment, games=trial.tallied[OWN]), trial.variant, trial.tallies)
        return read(measured)._replace(traits=traits_of(measured) if self._with_traits else ())
