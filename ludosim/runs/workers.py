"""Who plays the chunks: the interface, and this machine's threads."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from typing import Protocol, TypeVar

from ludosim import limits
from ludosim.engine.job import Job
from ludosim.engine.machine_code import is_compiled, is_lowered, kernel
from ludosim.engine.play import Brake
from ludosim.errors import InputError
from ludosim.runs.chunk import Chunk, Yield, play_chunk
from ludosim.runs.observer import Observer

PATIENCE = 0.2  # seconds for which the main thread blocks at a time, so that it notices Ctrl-C on any system

Result = TypeVar("Result")


class Workers(Protocol):
    chunk_seconds: float
    threads: int

    def submit(self, ticket: int, chunk: Chunk) -> None: ...

    def collect(self) -> tuple[int, Yield] | None:
        """A finished chunk's ticket and yield, or None after PATIENCE."""

    def close(self) -> None: ...


class Threads:
    chunk_seconds = 0.2

    def __init__(self, count: int, observer: Observer) -> None:
        self.threads, self._observer = count, observer
        self._pool = ThreadPoolExecutor(count, "ludosim")
        self._brake = Brake()
        self._done: SimpleQueue[tuple[int, Future[Yield]]] = SimpleQueue()

    def submit(self, ticket: int, chunk: Chunk) -> None:
        prepare_kernel(chunk.job, self._observer)
        future = self._pool.submit(play_chunk, chunk, self._brake)
        future.add_done_callback(lambda done: self._done.put((ticket, done)))

    def collect(self) -> tuple[int, Yield] | None:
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
    """Compiles on a thread of its own, because LLVM would leave Ctrl-C unanswered for seconds."""
    if not is_compiled(job.plan):
        what = "such rules. That takes a few" if is_lowered() else "this processor. That takes 15 to 45"
        observer.tell(f"Compiling the kernel for {what} seconds, once.")
        wait_for(lambda: kernel(job.plan))


def usable_cores() -> int:
    """The least of this process's CPU affinity and its container's quota."""
    from loky import cpu_count

    return int(cpu_count())


def check_threads(threads: int | None) -> int | None:
    if threads is not None and not (type(threads) is int and 1 <= threads <= limits.THREADS):
        raise InputError(f"threads must be a whole number from 1 to {limits.THREADS:,}, not {threads}.")
    return threads


def wait_for(call: Callable[[], Result], seconds: float = math.inf) -> Result:
    """Runs it on a thread that is left behind after Ctrl-C or a TimeoutError."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    thread, deadline = threading.Thread(target=run, daemon=True), time.monotonic() + seconds
    thread.start()
    while not outcome.done() and time.monotonic() < deadline:
        thread.join(PATIENCE)
    return outcome.result(timeout=0)
