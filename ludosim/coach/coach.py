"""Getting players ready: what they must learn is taken from a run's folder or the user's cache, or else learned."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from ludosim.coach.tuning import Tuning
from ludosim.engine.lessons import add_to_cache, cached, file_of, games_of
from ludosim.engine.practice import Practice
from ludosim.experiment import Experiment
from ludosim.files import read_checked, write_checked
from ludosim.players.expert import Expert
from ludosim.players.player import Player
from ludosim.players.roster import EXPERT, TUNED, Lesson, Roster
from ludosim.rules.table import Table
from ludosim.runs.folder import PLAYERS
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers, worker_pool
from ludosim.spelling import counted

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
        self._used: set[str] = set()  # those that have played, and did not only teach

    def seat(self, experiment: Experiment) -> Experiment:
        """The experiment with everyone ready to play, at its variants and their side tables."""
        return replace(experiment, roster=self.prepare(experiment.roster, experiment.seats()))

    def player(self, roster: Roster, name: str, table: Table) -> Player:
        return self.prepare(roster, [(name, table)]).player(name, table)

    def prepare(self, roster: Roster, seats: Iterable[Seat]) -> Roster:
        """The roster with all that these strategies need at these tables."""
        lessons = _lessons(roster, seats)
        missing = [lesson for lesson in lessons if not self._find(lesson)]
        if missing:
            self._observer.tell(f"Learning by self-play, once: {in_words(missing)}.")
            self._learn(missing)
        self._used |= {file_of(lesson) for lesson in lessons}
        return roster.having({lesson: self._found[file_of(lesson)] for lesson in lessons})

    def keep(self) -> None:
        """In the run's folder, which must have its manifest by then."""
        for name in self._used:
            if self._folder and read_checked(self._folder / PLAYERS / name) != self._found[name]:
                write_checked(self._folder / PLAYERS / name, self._found[name])

    def _find(self, lesson: Lesson) -> bool:
        if file_of(lesson) not in self._found and (kept := _kept(lesson, self._folder, self._observer)):
            self._found[file_of(lesson)] = kept
        return file_of(lesson) in self._found

    def _learn(self, lessons: Sequence[Lesson]) -> None:
        """Each on a worker of its own. `tuned` learns from an expert, and so waits for that one."""
        teachers = [_teacher(lesson) for lesson in lessons if lesson.kind == TUNED]
        waiting = list({each.name: each for each in (*lessons, *teachers) if not self._find(each)}.values())
        self._observer.expect(sum(map(_work, waiting)))
        tasks: list[tuple[Lesson, Practice | Tuning]] = []
        left, shown = len(waiting), 0
        while left:
            for lesson in [each for each in waiting if each.kind == EXPERT or file_of(_teacher(each)) in self._found]:
                waiting.remove(lesson)
                tasks.append((lesson, self._task(lesson)))
                self._workers.submit(len(tasks) - 1, tasks[-1][1])
            if collected := self._workers.collect():
                (lesson, task), content = tasks[collected[0]], collected[1]
                self._found[file_of(lesson)], task.done[0] = content, 1
                add_to_cache(lesson, content)
                left -= 1
            done = sum(int(min(task.done[0], 1) * _work(lesson)) for lesson, task in tasks)
            if done > shown:
                self._observer.advance(done - shown)
                shown = done

    def _task(self, lesson: Lesson) -> Practice | Tuning:
        if lesson.kind == EXPERT:
            return Practice(lesson.table, games_of(lesson), lesson.seed)
        return Tuning(lesson.table, Expert(self._found[file_of(_teacher(lesson))]), games_of(lesson), lesson.seed)


def still_to_learn(experiment: Experiment, folder: Path | None) -> list[Lesson]:
    """What a run would have to learn before its first game."""
    return [each for each in _lessons(experiment.roster, experiment.seats()) if not _kept(each, folder, Observer())]


def in_words(lessons: Sequence[Lesson]) -> str:
    """Such as `expert and tuned for 3 rule sets`."""
    kinds = (kind for kind in (EXPERT, TUNED) if any(lesson.kind == kind for lesson in lessons))
    return f"{' and '.join(kinds)} for {counted(len({lesson.table for lesson in lessons}), 'rule set')}"


def _lessons(roster: Roster, seats: Iterable[Seat]) -> list[Lesson]:
    return list({lesson.name: lesson for seat in dict.fromkeys(seats) if (lesson := roster.lesson(*seat))}.values())


def _teacher(lesson: Lesson) -> Lesson:
    return lesson._replace(kind=EXPERT)


def _work(lesson: Lesson) -> int:
    """In games of practice, for a progress bar."""
    return games_of(lesson) if lesson.kind == EXPERT else games_of(lesson) // 4


def _kept(lesson: Lesson, folder: Path | None, observer: Observer) -> bytes | None:
    if folder and (path := folder / PLAYERS / file_of(lesson)).exists():
        if content := read_checked(path):
            return content
        observer.warn(f"{path} is damaged, so it is learned again or taken from the cache. No games are lost.")
    return cached(lesson)
