"""The same chunks on a Dask cluster. Workers send tallies back, so they need no shared disk."""

import asyncio
import logging
import time
import warnings
from collections.abc import Iterable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

from ludosim.analysis.tally import TALLY_SCHEMA
from ludosim.engine.job import Job
from ludosim.engine.machine_code import source_digest
from ludosim.errors import InputError, RunError
from ludosim.runs.tasks import PATIENCE, Task, wait_for
from ludosim.spelling import quote
from ludosim.version import VERSION

ANSWER_SECONDS = 10  # for the scheduler to answer
FIRST_WORKER_SECONDS = 10
IDLE_SECONDS = 30  # for a worker to come back once all are lost
_CENSUS_SECONDS = 2


def engine_identity() -> str:
    return f"ludosim {VERSION}, engine {source_digest()}, tallies {TALLY_SCHEMA}"


def play_on_worker(identity: str, task: Task) -> Any:
    """Checks again for each task, since workers may join at any time."""
    if engine_identity() != identity:
        raise RunError(_other_engine("A worker", engine_identity(), identity))
    return task.perform()


class Cluster:
    # Long enough to make the overhead of a chunk negligible; see docs/performance.md.
    chunk_seconds = 2.0

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("--scheduler needs Dask. Install it: pip install 'dask[distributed]'") from None
        self._address = quote(address)
        self._done: SimpleQueue[tuple[int, Any]] = SimpleQueue()
        self._in_flight: dict[int, Any] = {}  # Dask drops a task whose future nobody holds
        # Dask logs each failure with a traceback; the errors below say it in a line.
        self._logger, self._log_level = logging.getLogger("distributed"), logging.getLogger("distributed").level
        self._logger.setLevel(logging.CRITICAL + 1)
        self._client: Any = None
        self.threads = 0
        try:
            self._connect(distributed, address)
            self._check_workers(distributed, address)
        except BaseException:
            self.close()
            raise

    def expect(self, jobs: Iterable[Job]) -> None:
        """Each worker compiles for its own processor, at its first task."""

    def submit(self, ticket: int, task: Task) -> None:
        try:
            future = self._client.submit(play_on_worker, engine_identity(), task, pure=False)
        except Exception as error:
            raise self._lost(error) from None
        self._in_flight[ticket] = future
        future.add_done_callback(lambda done: self._done.put((ticket, done)))

    def collect(self) -> tuple[int, Any] | None:
        if time.monotonic() - self._counted > _CENSUS_SECONDS:
            self._count_threads()
            if self._counted - self._staffed > IDLE_SECONDS:
                raise RunError(
                    f"The cluster at {self._address} lost all its workers. Start some, and run again to go on."
                )
        try:
            ticket, future = self._done.get(timeout=PATIENCE)
        except Empty:
            return None
        try:
            result = future.result(timeout=ANSWER_SECONDS)
        except TimeoutError:  # its worker died with the result, and Dask is playing it again
            future.add_done_callback(lambda done: self._done.put((ticket, done)))
            return None
        except RunError:
            raise
        except (Exception, CancelledError) as error:
            raise self._lost(error) from None
        del self._in_flight[ticket]
        return ticket, result

    def close(self) -> None:
        if self._client is not None:
            with suppress(Exception):  # the scheduler may be gone
                wait_for(self._client.close, 2 * PATIENCE)
        self._logger.setLevel(self._log_level)

    def _connect(self, distributed: Any, address: str) -> None:
        try:
            if not address.strip():
                raise ValueError("the address is empty")
            # Before a client connects, which between unlike versions fails in ways that hide the cause.
            _check_dask_versions(distributed, address)
            with warnings.catch_warnings(action="ignore"):
                # Dask's own timeout does not cover a port that accepts the connection and then says nothing.
                connect = partial(distributed.Client, address, timeout=ANSWER_SECONDS, set_as_default=False)
                self._client = wait_for(connect, ANSWER_SECONDS)
        except RunError:
            raise
        except (ValueError, TypeError) as error:
            raise InputError(f"--scheduler cannot be {self._address}: {error}. Write it as tcp://HOST:8786.") from None
        except Exception:
            message = f"No Dask scheduler answers at {self._address}. Check the address, or start one: dask scheduler"
            raise RunError(message) from None

    def _check_workers(self, distributed: Any, address: str) -> None:
        self._staffed = time.monotonic()
        while not self._count_threads():
            if self._counted - self._staffed > FIRST_WORKER_SECONDS:
                raise RunError(
                    f"The scheduler has no workers. Start one, with the same Dask: dask worker {self._address}"
                )
            time.sleep(PATIENCE)
        with suppress(OSError):  # a lost scheduler is reported below
            _check_dask_versions(distributed, address)  # again, for workers that have just joined
        try:
            # It imports ludosim to read the first task, and answers nobody meanwhile: on a busy machine, for seconds.
            wait_for(partial(self._client.run_on_scheduler, engine_identity), 3 * ANSWER_SECONDS)
        except Exception as error:
            raise RunError(f"The scheduler cannot load ludosim ({error}). Install ludosim {VERSION} on it.") from None
        try:
            identities = wait_for(partial(self._client.run, engine_identity), 3 * ANSWER_SECONDS)
        except Exception as error:
            raise RunError(f"A worker cannot load ludosim ({error}). Install ludosim {VERSION} on each.") from None
        for worker, identity in identities.items():
            if identity != engine_identity():
                raise RunError(_other_engine(f"The worker {worker}", identity, engine_identity()))

    def _count_threads(self) -> int:
        try:
            self.threads = sum(wait_for(self._client.nthreads, ANSWER_SECONDS).values())
        except (Exception, CancelledError) as error:
            raise self._lost(error) from None
        self._counted = time.monotonic()
        if self.threads:
            self._staffed = self._counted
        return self.threads

    def _lost(self, error: BaseException) -> RunError:
        return RunError(
            f"The cluster at {self._address} failed ({type(error).__name__}: {quote(error)}). "
            "Check the scheduler and its workers, and run again to go on."
        )


def _check_dask_versions(distributed: Any, address: str) -> None:
    """Dask's messages change between its monthly releases. The question about versions has stayed the same."""

    async def ask() -> dict[str, Any]:
        security = distributed.Security().get_connection_args("client")
        async with distributed.rpc(address, timeout=ANSWER_SECONDS, connection_args=security) as scheduler:
            answers = {"The scheduler": await scheduler.versions()}
            workers = await scheduler.broadcast(msg={"op": "versions"}, on_error="ignore")
        return answers | {f"The worker {worker}": answer for worker, answer in workers.items()}

    ours = distributed.__version__
    for who, answer in wait_for(lambda: asyncio.run(ask()), ANSWER_SECONDS).items():
        theirs = str(answer["packages"]["distributed"])
        if theirs.split(".")[:2] != ours.split(".")[:2]:
            raise RunError(
                f"{who} has Dask version {quote(theirs)}, and this machine has {ours}. Unlike versions do not work "
                f'together. Install the same on each, such as with: pip install "dask[distributed]=={ours}"'
            )


def _other_engine(who: str, theirs: str, ours: str) -> str:
    return f"{who} has a different engine ({theirs}) from this one ({ours}). Install the same ludosim on each."
