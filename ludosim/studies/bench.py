"""How fast this machine plays, and a signature of what it plays."""

import hashlib
import time
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from ludosim.engine import layout
from ludosim.engine.job import Job
from ludosim.engine.play import play_games
from ludosim.players.roster import Roster
from ludosim.rules.presets import presets
from ludosim.rules.ruleset import Rules
from ludosim.rules.settings import MOST_ARMS
from ludosim.rules.table import Table
from ludosim.runs.dispatch import tally_jobs
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers, prepare_kernel

DEFAULT_GAMES = 200_000
RULES = (*presets(), "ludo:dice=2")
STRATEGIES = ("random", "mixed")
REPEATS = 3

# What the signature covers is fixed, so that no new preset or record changes it.
_SIGNED_RULES = (
    "ludo", "parchis", "parchis-traditional", "ludo-british", "ludo-indian", "ludo-german", "ludo-28", "ludo:dice=2",
)  # fmt: skip
_SIGNED_ROWS = [
    layout.ROLLS, layout.TURNS, layout.CAPTURES, layout.DEAD_ROLLS, layout.MOVES, layout.CHOICES, layout.LEAD_CHANGES,
    layout.COMEBACK, layout.MARGIN, layout.FIRST_PLAYER, layout.WINNER, *range(layout.WAITS, layout.WAITS + MOST_ARMS),
]  # fmt: skip
_SIGNED_GAMES = 1_000


class Speed(NamedTuple):
    rules: str
    strategy: str
    threads: int
    games_per_second: float
    moves_per_second: float


def measure(pools: Sequence[Workers], games: int, seed: int, observer: Observer) -> list[Speed]:
    """Each speed includes the tallies, and is the median of REPEATS."""
    tables = [(rules, strategy) for rules in RULES for strategy in STRATEGIES]
    observer.expect(games * len(tables) * len(pools) * REPEATS)
    speeds = []
    for rules, strategy in tables:
        job = _job(rules, strategy, seed)
        for workers in pools:
            seconds = []
            for _ in range(REPEATS):
                began = time.perf_counter()
                (tally,) = tally_jobs([job], games, workers, observer)
                seconds.append(time.perf_counter() - began)
            took = median(seconds)
            speeds.append(Speed(rules, strategy, workers.threads, games / took, tally.total("moves") / took))
    return speeds


def prepare_kernels(observer: Observer) -> None:
    for rules in RULES:
        prepare_kernel(_job(rules, "random", 0), observer)


def signature() -> str:
    """A digest of fixed games. It is the same on every machine, and changes only when behavior does."""
    digest = hashlib.sha256()
    for rules in _SIGNED_RULES:
        for strategy in STRATEGIES:
            digest.update(signed_bytes(_job(rules, strategy, 0), _SIGNED_GAMES))
    return digest.hexdigest()[:16]


def signed_bytes(job: Job, games: int) -> bytes:
    return play_games(job, range(games), watched=True).table[_SIGNED_ROWS].astype("<u4").tobytes()


def _job(rules: str, strategy: str, seed: int) -> Job:
    table = Table(Rules(rules))
    return Job(table, (Roster().player(strategy, table),) * table.players, rotate=False, seed=seed)
