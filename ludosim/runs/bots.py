"""Bots in a run: where their games are played, and when stored ones count as theirs."""

import secrets
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ludosim.engine.bots import Bot, has_bots
from ludosim.engine.job import Job
from ludosim.errors import InputError
from ludosim.experiment import Experiment
from ludosim.runs.manifest import editions, read_manifest
from ludosim.runs.observer import Observer
from ludosim.runs.tasks import Task
from ludosim.runs.workers import Workers, prepare_kernel
from ludosim.spelling import join_words, quote


class WithBots:
    """Plays the chunks that have a bot on the calling thread, in order, and leaves the rest to the workers.

    So a bot need be neither thread-safe nor able to travel, and one with a seeded generator repeats its games.
    """

    def __init__(self, workers: Workers, observer: Observer) -> None:
        self._workers, self._observer = workers, observer
        self._waiting: deque[tuple[int, Task]] = deque()
        self.chunk_seconds, self.threads = workers.chunk_seconds, workers.threads

    def expect(self, jobs: Iterable[Job]) -> None:
        self._workers.expect(jobs)

    def submit(self, ticket: int, task: Task) -> None:
        if has_bots(task.job):
            self._waiting.append((ticket, task))
        else:
            self._workers.submit(ticket, task)

    def collect(self) -> tuple[int, Any] | None:
        self.threads = self._workers.threads  # a cluster's come and go
        if not self._waiting:
            return self._workers.collect()
        ticket, task = self._waiting.popleft()
        prepare_kernel(task.job, self._observer)
        return ticket, task.perform()

    def close(self) -> None:
        self._workers.close()


def check_seated(experiment: Experiment) -> None:
    seated = {name for name, _ in experiment.seats()} if experiment.roster.bots else set()
    for name in sorted(experiment.roster.bots.keys() - seated):
        raise InputError(f"The bot {quote(name)} has no seat. Name it among the players, or leave it out.")


def with_editions(experiment: Experiment, folder: Path, same_bots: bool, observer: Observer) -> Experiment:
    """Code can change under one name. So each run's bots are a new edition, unless the user vouches for them."""
    earlier: dict[str, str] = {}
    if experiment.roster.bots:
        with suppress(InputError):
            earlier = editions(read_manifest(folder).experiment)
    if not same_bots and (again := [quote(name) for name in experiment.roster.bots if name in earlier]):
        observer.tell(
            f"Playing the games of {join_words(again)} afresh, since a bot's code can change. "
            "Next time, give --same-bots to keep them if it has not."
        )
    kept = earlier if same_bots else {}
    bots = {
        name: replace(bot, edition=kept.get(name) or secrets.token_hex(8))
        for name, bot in experiment.roster.bots.items()
        if isinstance(bot, Bot)
    }
    return replace(experiment, roster=replace(experiment.roster, bots=bots))
