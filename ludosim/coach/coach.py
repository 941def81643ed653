"""Getting players ready: what they must learn is taken from a run's folder or the user's cache, or else learned."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import cast

from ludosim.coach.search import Effort, find_weights
from ludosim.engine.practice import Practice
from ludosim.experiment import Experiment
from ludosim.files import cache_folder, read_checked, write_checked
from ludosim.players.expert import Expert
from ludosim.players.player import Player
from ludosim.players.roster import EXPERT, TUNED, Lesson, Roster
from ludosim.rules.table import Table
from ludosim.runs.folder import PLAYERS
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers, worker_pool
from ludosim.spelling import counted
from ludosim.version import BEHAVIOR

EFFORT = Effort(steps=54, games=3072)  # for `tuned`
DEFAULT_PRACTICE = 20_000  # games, for `expert`
METHOD_VERSION = 4  # rises whenever the search would find other weights, or practice another network

Seat = tuple[str, Table]  # a strategy's name, and where it is to play


def ready_roster(roster: Roster, seats: Iterable[Seat], observer: Observer | None = None) -> Roster:
    """For a caller with no workers of its own."""
    observer = observer or Observer()
    with worker_pool(None, None, observer) as workers:
        return Coach(workers, observer).prepare(roster, seats)


def expert_of(table: Table, observer: Observer | None = None) -> Expert:
    return cast(Expert, ready_roster(Roster(), [(EXPERT, table)], observer).player(EXPERT, table))


class Coach:
    def __init__(self, workers: Workers, observer: Observer, folder: Path | None = None) -> None:
        """`folder` is a run's."""
        self._workers, self._observer, self._folder = workers, observer, folder
        self._found: dict[str, bytes] = {}  # by file name

    def seat(self, experiment: Experiment) -> Experiment:
        """The experiment with everyone ready to play, at its variants and their side tables."""
        return replace(experiment, roster=self.prepare(experiment.roster, experiment.seats()))

    def player(self, roster: Roster, name: str, table: Table) -> Player:
        return self.prepare(roster, [(name, table)]).player(name, table)

    def prepare(self, roster: Roster, seats: Iterable[Seat]) -> Roster:
        """The roster with all that these strategies need at these tables."""
        lessons = _lessons(roster, seats)
        for lesson in lessons:
            if _file(lesson) not in self._found and (kept := _kept(lesson, self._folder, self._observer)):
                self._found[_file(lesson)] = kept
        missing = [lesson for lesson in lessons if _file(lesson) not in self._found]
        if missing:
            self._observer.tell(f"Learning by self-play, once: {in_words(missing)}.")
            self._observer.expect(sum(map(_games, missing)))
        self._practise([lesson for lesson in missing if lesson.kind == EXPERT])
        for lesson in (lesson for lesson in missing if lesson.kind == TUNED):
            self._add(lesson, json.dumps(find_weights(lesson.table, EFFORT, self._workers, self._observer)).encode())
        return roster.having({lesson: self._found[_file(lesson)] for lesson in lessons})

    def keep(self) -> None:
        """In the run's folder, which must have its manifest by then."""
        for name, content in self._found.items():
            if self._folder and read_checked(self._folder / PLAYERS / name) != content:
                write_checked(self._folder / PLAYERS / name, content)

    def _add(self, lesson: Lesson, content: bytes) -> None:
        self._found[_file(lesson)] = content
        with suppress(OSError):  # an unwritable cache costs the next run the learning, and nothing else
            write_checked(_cache() / _file(lesson), content)

    def _practise(self, lessons: Sequence[Lesson]) -> None:
        """Each on a worker of its own."""
        practices, shown = [Practice(lesson.table, _games(lesson)) for lesson in lessons], 0
        for ticket, practice in enumerate(practices):
            self._workers.submit(ticket, practice)
        for _ in practices:
            collected = None
            while not collected:
                if collected := self._workers.collect():
                    self._add(lessons[collected[0]], collected[1])
                    practices[collected[0]].done[0] = 1
                done = sum(int(min(practice.done[0], 1) * practice.games) for practice in practices)
                if done > shown:
                    self._observer.advance(done - shown)
                    shown = done


def still_to_learn(experiment: Experiment, folder: Path | None) -> list[Lesson]:
    """What a run would have to learn before its first game."""
    return [each for each in _lessons(experiment.roster, experiment.seats()) if not _kept(each, folder, Observer())]


def in_words(lessons: Sequence[Lesson]) -> str:
    """Such as `expert for 3 rule sets (60,000 games)`."""
    kinds = {kind: [lesson for lesson in lessons if lesson.kind == kind] for kind in (EXPERT, TUNED)}
    return " and ".join(
        f"{kind} for {counted(len(some), 'rule set')} ({sum(map(_games, some)):,} games)"
        for kind, some in kinds.items()
        if some
    )


def _lessons(roster: Roster, seats: Iterable[Seat]) -> list[Lesson]:
    return list({lesson.name: lesson for seat in dict.fromkeys(seats) if (lesson := roster.lesson(*seat))}.values())


def _games(lesson: Lesson) -> int:
    return EFFORT.tables * EFFORT.games if lesson.kind == TUNED else lesson.practice or DEFAULT_PRACTICE


def _kept(lesson: Lesson, folder: Path | None, observer: Observer) -> bytes | None:
    if folder and (path := folder / PLAYERS / _file(lesson)).exists():
        if content := read_checked(path):
            return content
        observer.warn(f"{path} is damaged, so it is learned again or taken from the cache. No games are lost.")
    return read_checked(_cache() / _file(lesson))


def _cache() -> Path:
    return cache_folder() / "players"


def _file(lesson: Lesson) -> str:
    method = json.dumps([METHOD_VERSION, BEHAVIOR, _games(lesson)])
    return f"{lesson.name}-{hashlib.sha256(method.encode()).hexdigest()[:8]}.bin"
