"""Who plays the chunks: the interface, and this machine's threads."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Protocol, TypeVar

from ludosim import limits
from ludosim.engine.job import Job
from ludosim.engine.machine_code import is_compiled, is_lowered, kernel
from ludosim.engine.play import Brake
from ludosim.errors import InputError
from ludosim.runs.observer import Observer

PATIENCE = 0.2  # seconds for which the main thread blocks at a time, so that it notices Ctrl-C on any system

Result = TypeVar("Result")


class Task(Protocol):
    """A chunk of games, or an expert's practice."""

    @property
    def job(self) -> Job: ...

    def perform(self, brake: Brake | None = None) -> Any: ...


class Workers(Protocol):
    chunk_seconds: float
    threads: int

    def submit(self, ticket: int, task: Task) -> None: ...

    def collect(self) -> tuple[int, Any] | None:
        """A finished task's ticket and result, or None after PATIENCE."""

    def close(self) -> None: ...


class Threads:
    chunk_seconds = 0.2

    def __init__(self, count: int, observer: Observer) -> None:
        self.threads, self._observer = count, observer
        self._pool = ThreadPoolExecutor(count, "ludosim")
        self._brake = Brake()
        self._done: SimpleQueue[tuple[int, Future[Any]]] = SimpleQueue()

    def submit(self, ticket: int, task: Task) -> None:
        prepare_kernel(task.job, self._observer)
        future = self._pool.submit(task.perform, self._brake)
        future.add_done_callback(lambda done: self._done.put((ticket, done)))

    def collect(self) -> tuple[int, Any] | None:
        try:
            ticket, future = self._done.get(timeout=PATIENCE)
        except Empty:
            return None
        return ticket, future.result()

    def close(self) -> None:
        self._brake.pull()
        self._pool.shutdown(cancel_futures=True)


@contextmanager
def worker_pool(threads: int | None, scheduler: str | None, observer: Observer) -> Iterator[Workers]:
    check_threads(threads)
    workers: Workers
    if scheduler is None:
        workers = Threads(threads or usable_cores(), observer)
    else:
        from ludosim.runs.cluster import Cluster

        if threads is not None:
            observer.warn("threads has no effect with a scheduler. Give it to the workers: dask worker --nthreads N")
        workers = Cluster(scheduler)
    try:
        yield workers
    finally:
        workers.close()


def prepare_kernel(job: Job, observer: Observer) -> None:
    """Compiles each part on a thread of its own, also because LLVM would leave Ctrl-C unanswered for seconds."""
    if missing := [part for part in job.parts if not is_compiled(job.plan, part)]:
        what = (
            "such rules. That takes a few" if all(map(is_lowered, missing)) else "this processor. That takes 10 to 30"
        )
        observer.tell(f"Compiling the kernel for {what} seconds, once.")
        for compiling in [in_the_background(partial(kernel, job.plan, part)) for part in missing]:
            _result_of(compiling)


def usable_cores() -> int:
    """The least of this process's CPU affinity and its container's quota."""
    from loky import cpu_count

    return int(cpu_count())


def check_threads(threads: int | None) -> int | None:
    if threads is not None and not (type(threads) is int and 1 <= threads <= limits.THREADS):
        raise InputError(f"threads must be a whole number from 1 to {limits.THREADS:,}, not {threads}.")
    return threads


def wait_for(call: Callable[[], Result], seconds: float = math.inf) -> Result:
    return _result_of(in_the_background(call), seconds)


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


def _result_of(outcome: Future[Result], seconds: float = math.inf) -> Result:
    deadline = time.monotonic() + seconds
    while not outcome.done() and time.monotonic() < deadline:
        wait([outcome], PATIENCE)
    return outcome.result(timeout=0)
