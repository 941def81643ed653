"""Bots in Python: their games a second, their memory, and the example's learner."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

import ludosim
from benchmarks import rivals
from benchmarks.figures import Figure
from benchmarks.timing import cost_of, cost_of_run

_RATE = " games/s"
_LEARNER = Path(__file__).parents[1] / "examples" / "learner.py"


def one_round() -> Iterator[Figure]:
    config = {"rules": "parchis", "players": ["leader", "random", "random", "random"], "measures": "basic"}
    bot = "--bot", f"{Path(__file__).with_name('leader.py')}:leader"
    cost_of_run(config, *bot, "--games", 750_000, "--threads", 1)  # leaves a long run's kernel in the cache
    before = rivals.c_baseline()
    many, few = (cost_of_run(config, *bot, "--games", games, "--threads", 1) for games in (750_000, 150_000))
    rate = 600_000 / (many.busy - few.busy)
    yield Figure("The `leader` bot and three `random` in `parchis`", rate, _RATE)
    yield Figure("... against the C baseline", rate / fmean((before, rivals.c_baseline())), least=2)
    yield Figure("... its memory for 750k games against 150k", many.megabytes / few.megabytes, most=1.1)

    before, rate = rivals.open_spiel_from_python(), random_batch()
    yield Figure("`Batch` on the rules of `maedn`, four seats at random from Python", rate, _RATE)
    yield Figure("... against OpenSpiel from Python", rate / fmean((before, rivals.open_spiel_from_python())), least=30)


def learning() -> Iterator[Figure]:
    cost = cost_of([sys.executable, _LEARNER])
    fast, learner = (float(line.split()[2].rstrip("%")) for line in cost.output.splitlines())
    yield Figure("`examples/learner.py`, with its test", cost.busy, " s", most=120)
    yield Figure("... wins against three `random`", learner, "%")
    yield Figure("... less the wins of `fast`", learner - fast, " points", least=0)


def random_batch(size: int = 4_096, steps: int = 1_500) -> float:
    """Only games that end in the timed steps count, and the games are mid-way at both ends."""
    batch, rng = ludosim.Batch(rivals.MAEDN, size, seed=0), np.random.default_rng(0)
    decisions, games, began = batch.reset(), 0, 0.0
    for step in range(-steps // 3, steps):
        if step == 0:
            games, began = 0, time.process_time()
        draws: Any = rng.random(decisions.legal.shape, np.float32)
        decisions, _, done = batch.step((draws + decisions.legal).argmax(axis=1))
        games += int(done.sum())
    return games / (time.process_time() - began)
