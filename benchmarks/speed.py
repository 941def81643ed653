"""Games a second through `ludosim run --no-report`, as the slope between a short and a long run."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import fmean
from typing import Any, NamedTuple
from unittest import mock

from benchmarks import rivals
from benchmarks.figures import Figure
from benchmarks.own_kernels import compile_own_kernels, job_of
from benchmarks.timing import Cost, cost_of_run, total_of
from ludosim.engine.cpu import target_cpu
from ludosim.engine.play import play_games
from ludosim.runs.chunk import BATCH
from ludosim.studies.bench import RULES

SHORT = 50_000
LONG = 3_000_000
TEAMS = "ludo-indian:teams=true"
_WITH_RARER_RULES = ("ludo-danish", "parcheesi", "ludo-quick", "ludo-points", TEAMS)
_RATE = " games/s"
# For each table of `parchis`: the games of its long run, and the least rate against the C baseline.
_THINKING = {"mixed": (LONG // 2, 4), "expert": (LONG // 15, 0.25)}


class Rate(NamedTuple):
    games: float
    moves: float


def at_random(rules: object) -> dict[str, Any]:
    return {"rules": rules, "strategy": "random"}


def slope(config: dict[str, Any], long: int = LONG) -> Rate:
    """On one thread, by processor time, which other work on the machine hardly changes."""
    long_run, short_run = _long_and_short(config, long)
    games = (long - SHORT) / (long_run.busy - short_run.busy)
    return Rate(games, games * total_of("moves", long_run) / long)


def _long_and_short(config: dict[str, Any], long: int, threads: int = 1, copies: int = 1) -> list[Cost]:
    """The long run comes first. It may leave a faster kernel in the cache, and the short one must have that too."""
    lean = config | {"measures": "basic"}  # the sampled measures would cancel out, and only add noise
    return [cost_of_run(lean, "--games", games, "--threads", threads, copies=copies) for games in (long, SHORT)]


def two_threads() -> Iterator[Figure]:
    rates = []
    for threads, copies in (2, 1), (1, 2):
        long_run, short_run = _long_and_short(at_random("parchis"), threads * LONG, threads, copies)
        rates.append(copies * (threads * LONG - SHORT) / (long_run.seconds - short_run.seconds))
    yield Figure("`parchis`, four `random`, two threads", rates[0], _RATE)
    yield Figure("... against two separate processes", rates[0] / rates[1], least=0.9)


def bare_kernel(batches: int = 16) -> float:
    """`parchis` with the whole record, and with no tallies, threads or files."""
    job = job_of(at_random("parchis"))
    play_games(job, range(1))
    began = time.process_time()
    for batch in range(batches):
        play_games(job, range(batch * BATCH, (batch + 1) * BATCH))
    return batches * BATCH / (time.process_time() - began)


@contextmanager
def held_to_avx2() -> Iterator[None]:
    """Most laptops have only AVX2, so the targets are checked for that kernel too."""
    with mock.patch.dict(os.environ, NUMBA_CPU_NAME="haswell"):
        yield


def _against_c(strategy: str, long: int) -> tuple[float, float]:
    """Games of `parchis` a second, and their ratio to those of the C baseline."""
    config = {"rules": "parchis", "strategy": strategy}
    compile_own_kernels(config)
    before, rate = rivals.c_baseline(), slope(config, long).games
    return rate, rate / fmean((before, rivals.c_baseline()))


def _without_avx512() -> Iterator[Figure]:
    with held_to_avx2():
        for strategy, (long, target) in ({"random": (LONG, 10)} | _THINKING).items():
            label = f"Held to AVX2: four `{strategy}`, against the C baseline"
            yield Figure(label, _against_c(strategy, long)[1], least=target)


def one_round() -> Iterator[Figure]:
    compile_own_kernels(*map(at_random, (*RULES, TEAMS, rivals.MAEDN)))
    parchis = at_random("parchis")
    # The yardsticks are timed on both sides of the run, which cancels a drift in the machine's speed.
    before, plain = (rivals.c_baseline(), bare_kernel()), slope(parchis)
    bare, baseline = fmean((before[1], bare_kernel())), fmean((before[0], rivals.c_baseline()))
    yield Figure("C baseline: `parchis`, four `random`", baseline, _RATE)
    yield Figure("`parchis`, four `random`, one thread", plain.games, _RATE)
    yield Figure("... against the C baseline", plain.games / baseline, least=10)
    yield Figure("... against the bare kernel", plain.games / bare, least=0.85)
    for strategy, (long, target) in _THINKING.items():
        games, ratio = _against_c(strategy, long)
        yield Figure(f"`parchis`, four `{strategy}`, one thread", games, _RATE)
        yield Figure("... against the C baseline", ratio, least=target)

    if target_cpu().has_mask_registers:
        yield from _without_avx512()

    open_spiel, maedn, ludo_py = rivals.open_spiel(), slope(at_random(rivals.MAEDN), LONG // 2), rivals.ludo_py()
    yield Figure("OpenSpiel `maedn`, four random", open_spiel, _RATE)
    yield Figure("... ludosim on its rules, one thread, against it", maedn.games / open_spiel, least=200)
    yield Figure("LUDOpy, four random", ludo_py, _RATE)

    rates = {rules: slope(at_random(rules), LONG // 3) for rules in (*RULES, TEAMS) if rules != "parchis"}
    yield Figure("... ludosim on `ludo-danish`, one thread, against it", rates["ludo-danish"].games / ludo_py)
    for at, (rules, rate) in enumerate(rates.items()):
        target = 0.6 if rules in _WITH_RARER_RULES else 0.7
        label = f"... `{rules}`" if at else f"Moves a second against `parchis`: `{rules}`"
        yield Figure(label, rate.moves / plain.moves, least=target)
