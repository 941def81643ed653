"""Getting players ready: what they must learn is taken from a run's folder or the user's cache, or else learned."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ludosim.coach.search import Effort, find_weights, starts
from ludosim.experiment import Experiment
from ludosim.files import cache_folder, write_atomically
from ludosim.players.player import Player
from ludosim.players.roster import TUNED, Lesson, Roster
from ludosim.players.weights import Written
from ludosim.rules.table import Table
from ludosim.runs.folder import DATA
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers, worker_pool
from ludosim.spelling import counted
from ludosim.version import BEHAVIOR

EFFORT = Effort(steps=54, games=3072)
SEARCH_VERSION = 1  # rises whenever the search would find other weights

Seat = tuple[str, Table]  # a strategy's name, and where it is to play


def ready_roster(roster: Roster, seats: Iterable[Seat], observer: Observer | None = None) -> Roster:
    """For a caller with no workers of its own."""
    observer = observer or Observer()
    with worker_pool(None, None, observer) as workers:
        return Coach(workers, observer).prepare(roster, seats)


class Coach:
    def __init__(self, workers: Workers, observer: Observer, folder: Path | None = None) -> None:
        """`folder` is a run's."""
        self._workers, self._observer = workers, observer
        self._in_folder = [folder / DATA / TUNED] if folder else []
        self._found: dict[str, Written] = {}

    def seat(self, experiment: Experiment) -> Experiment:
        """The experiment with everyone ready to play, at its variants and their side tables."""
        return replace(experiment, roster=self.prepare(experiment.roster, experiment.seats()))

    def player(self, roster: Roster, name: str, table: Table) -> Player:
        return self.prepare(roster, [(name, table)]).player(name, table)

    def prepare(self, roster: Roster, seats: Iterable[Seat]) -> Roster:
        """The roster with all that these strategies need at these tables."""
        lessons = {lesson.name: lesson for seat in dict.fromkeys(seats) if (lesson := roster.lesson(*seat))}
        if missing := [lesson for lesson in lessons.values() if not self._has(lesson)]:
            self._observer.tell(f"Finding {TUNED} by self-play for {counted(len(missing), 'rule set')}, once.")
            self._observer.expect(len(missing) * EFFORT.tables * EFFORT.games)
        for lesson in missing:
            self._found[lesson.name] = find_weights(lesson.table, EFFORT, self._workers, self._observer)
            with suppress(OSError):  # an unwritable cache costs the next run a search, and nothing else
                _write(_cache(), lesson.name, self._found[lesson.name])
        return replace(roster, pinned={**roster.pinned, **{name: self._found[name] for name in lessons}})

    def keep(self) -> None:
        """In the run's folder, which must have its manifest by then."""
        for place in self._in_folder:
            for name, weights in self._found.items():
                _write(place, name, weights)

    def _has(self, lesson: Lesson) -> bool:
        stored = (_read(place, lesson.name) for place in (*self._in_folder, _cache()))
        if lesson.name not in self._found and (weights := next(filter(None, stored), None)):
            self._found[lesson.name] = weights
        return lesson.name in self._found


def _cache() -> Path:
    return cache_folder() / TUNED


def _file(place: Path, name: str) -> Path:
    search = json.dumps([SEARCH_VERSION, BEHAVIOR, EFFORT, starts()])
    return place / f"{name}-{_checksum(search)}.json"


def _checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _read(place: Path, name: str) -> Written | None:
    """None if it is not there, or is damaged."""
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        stored = json.loads(_file(place, name).read_bytes())
        if stored["checksum"] == _checksum(json.dumps([name, stored["weights"]])):
            return dict(stored["weights"])
    return None


def _write(place: Path, name: str, weights: Written) -> None:
    if _read(place, name) != weights:
        place.mkdir(parents=True, exist_ok=True)
        stored = {"weights": weights, "checksum": _checksum(json.dumps([name, weights]))}
        write_atomically(_file(place, name), json.dumps(stored) + "\n")
