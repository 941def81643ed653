"""Who plays the chunks: the interface, and this machine's threads."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Protocol

from ludosim import limits
from ludosim.engine.job import Job
from ludosim.engine.machine_code import is_compiled, is_lowered, kernel
from ludosim.engine.play import Brake
from ludosim.engine.shapes import shared_shape
from ludosim.errors import InputError
from ludosim.runs.observer import Observer
from ludosim.runs.tasks import PATIENCE, Task, in_the_background, result_of


class Workers(Protocol):
    chunk_seconds: float
    threads: int

    def expect(self, jobs: Iterable[Job]) -> None:
        """Gets ready for these, without waiting."""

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

    def expect(self, jobs: Iterable[Job]) -> None:
        self._compile(jobs)

    def submit(self, ticket: int, task: Task) -> None:
        for compiling in self._compile([task.job]):
            result_of(compiling)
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

    def _compile(self, jobs: Iterable[Job]) -> list[Future[Any]]:
        if compiling := _start_compiling(jobs, self._observer):
            self._observer = Observer()  # a run says so once
        return compiling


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
    for compiling in _start_compiling([job], observer):
        result_of(compiling)


def _start_compiling(jobs: Iterable[Job], observer: Observer) -> list[Future[Any]]:
    """All that these lack, side by side."""
    needs = ((job.plan, part) for job in jobs for part in job.parts)
    missing = {shared_shape(*need): need for need in needs if not is_compiled(*need)}
    if missing:
        is_first = not all(is_lowered(shape.part) for shape in missing)
        what = "this processor. That takes 10 to 30" if is_first else "such rules. That takes a few"
        observer.tell(f"Compiling the kernel for {what} seconds, once.")
    return [in_the_background(partial(kernel, *need)) for need in missing.values()]


def usable_cores() -> int:
    """The least of this process's CPU affinity and its container's quota."""
    from loky import cpu_count

    return int(cpu_count())


def check_threads(threads: int | None) -> int | None:
    if threads is not None and not (type(threads) is int and 1 <= threads <= limits.THREADS):
        raise InputError(f"threads must be a whole number from 1 to {limits.THREADS:,}, not {threads}.")
    return threads
