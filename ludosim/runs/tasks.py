"""A piece of work for a worker, and waiting for one in a way that Ctrl-C can end."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, Protocol, TypeVar

from ludosim.engine.job import Job
from ludosim.engine.play import Brake

PATIENCE = 0.2  # seconds for which the main thread blocks at a time, so that it notices Ctrl-C on any system

Result = TypeVar("Result")


class Task(Protocol):
    """A chunk of games, or an expert's practice."""

    @property
    def job(self) -> Job: ...

    def perform(self, brake: Brake | None = None) -> Any: ...


def wait_for(call: Callable[[], Result], seconds: float = math.inf) -> Result:
    return result_of(in_the_background(call), seconds)


def in_the_background(call: Callable[[], Result]) -> Future[Result]:
    """On a thread that is left behind after Ctrl-C or a TimeoutError."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome


def result_of(outcome: Future[Result], seconds: float = math.inf) -> Result:
    deadline = time.monotonic() + seconds
    while not outcome.done() and time.monotonic() < deadline:
        wait([outcome], PATIENCE)
    return outcome.result(timeout=0)
