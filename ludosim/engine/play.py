"""Playing a range of a job's games on the kernel."""

import ctypes
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.job import Job
from ludosim.engine.layout import RECORD_ROWS
from ludosim.engine.machine_code import kernel


class Records(NamedTuple):
    games: range
    table: NDArray[np.uint32]  # [a row of layout.py, game]
    capture_squares: NDArray[np.int64] | None  # [game modulo groups, track square], of finished games, if watched


class Stopped(Exception):
    """The brake was pulled before the games were done."""


class Brake:
    """Stops kernels on other threads within microseconds, however long their games are."""

    def __init__(self) -> None:
        self.pulled = ctypes.c_uint8(0)

    def pull(self) -> None:
        self.pulled.value = 1


def play_games(job: Job, games: range, watched: bool = False, groups: int = 1, brake: Brake | None = None) -> Records:
    """`watched` also takes the sampled measures, which cost time."""
    given, brake = job.kernel_input, brake or Brake()
    plan = np.array(given.plan._replace(watched=watched, groups=groups), np.int64)
    table = np.zeros((RECORD_ROWS, len(games)), np.uint32)
    squares = np.zeros((groups, job.table.board.track), np.int64)
    arrays = plan, given.starts, given.position, given.weights, given.strategy_at, table, squares
    kernel()(job.seed, games.start, len(games), *(a.ctypes.data for a in arrays), ctypes.addressof(brake.pulled))
    if brake.pulled.value:
        raise Stopped
    return Records(games, table, squares if watched else None)
