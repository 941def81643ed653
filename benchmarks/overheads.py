"""What a run costs besides its games: start-up, compile, memory, reports, sweeps and a cluster's scheduler."""

import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from benchmarks.figures import Figure
from benchmarks.loopback import LoopbackCluster
from benchmarks.own_kernels import job_of
from benchmarks.speed import at_random, two_threads
from benchmarks.timing import LUDOSIM, cost_of, cost_of_python, cost_of_run, total_of
from ludosim.runs import dispatch
from ludosim.runs.observer import Observer
from ludosim.runs.workers import worker_pool

PARCHIS = {"rules": "parchis"}
BASIC = PARCHIS | {"measures": "basic"}


def one_round() -> Iterator[Figure]:
    yield from two_threads()
    yield from _start_up()
    yield from _scaling()
    yield from _report()
    yield from _sweep()
    yield from _cluster()


def _start_up() -> Iterator[Figure]:
    imports, warm = cost_of_python("import numba, polars").seconds, cost_of_run(BASIC, "--games", 1000).seconds
    yield Figure('`python -c "import numba, polars"`', imports, " s")
    yield Figure("... a warm run of 1,000 games with `measures: basic` against it", warm / imports, most=2)
    for command in "--help", "rules parchis", "moves parchis --position 0,10,10,20/0,0,4,4 --dice 6":
        yield Figure(
            f"... `{command.split()[0]}` against it", cost_of([*LUDOSIM, *command.split()]).seconds / imports, most=1
        )
    for label, config in ("The first compile", BASIC), ("... with the part for `expert`, and its learning", PARCHIS):
        with tempfile.TemporaryDirectory() as empty, mock.patch.dict(os.environ, LUDOSIM_CACHE=empty):
            first, second = (cost_of_run(config, "--games", 1000).seconds for _ in range(2))
        yield Figure(label, first - second, " s", most=30)


def _scaling() -> Iterator[Figure]:
    cost_of_run(at_random("parchis"), "--games", 1000)  # learns its expert
    for keep, growth in (False, 1.1), (True, 1.2):
        config = at_random("parchis") | {"keep_games": keep}
        few, many = (cost_of_run(config, "--games", games) for games in ("2M", "20M"))
        yield Figure(f"Peak memory for 20M games{', kept' * keep}", many.megabytes, " MB", most=500)
        yield Figure("... against 2M games", many.megabytes / few.megabytes, most=growth)
        yield Figure("... and their time against 2M games", many.seconds / few.seconds, most=11)


def _report() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        cost_of_run(
            PARCHIS | {"variants": {f"bonus {n}": {"capture_bonus": n} for n in (20, 0, 10, 30, 40)}},
            "--games",
            "100k",
            "--out",
            folder,
        )
        ratio = cost_of([*LUDOSIM, "report", folder]).seconds / cost_of_python("import matplotlib.pyplot").seconds
    yield Figure("A report of 5 variants against `import matplotlib.pyplot`", ratio, most=8)


def _sweep() -> Iterator[Figure]:
    swept = cost_of_run(
        BASIC | {"sweep": {"capture_bonus": [*range(11, 31)], "home_bonus": [*range(6, 16)]}}, "--games", "100k"
    )
    single = cost_of_run(BASIC, "--games", "20M")
    ratio = (swept.seconds / total_of("rolls", swept)) / (single.seconds / total_of("rolls", single))
    yield Figure("200 variants of 100k games against one run of 20M, per roll", ratio, most=1.5)


def _cluster(chunks: int = 300) -> Iterator[Figure]:
    """Chunks of one game are all overhead. This bounds the scheduler's share, for it includes the workers' own."""
    job = job_of(PARCHIS)
    with tempfile.TemporaryDirectory() as folder, LoopbackCluster(Path(folder)) as cluster:
        cluster.add_workers(2)
        with (
            worker_pool(None, cluster.address, Observer()) as workers,
            mock.patch.object(dispatch, "chunk_size", return_value=1),
        ):
            dispatch.tally_jobs([job], 20, workers, Observer())
            began = time.perf_counter()
            dispatch.tally_jobs([job], chunks, workers, Observer())
            seconds = time.perf_counter() - began
    yield Figure("A chunk's overhead on a Dask cluster on loopback", 1000 * seconds / chunks, " ms")
