"""Playing a range of a job's games on the kernel."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.blocks import Blocks, Call
from ludosim.engine.experts import seat_experts
from ludosim.engine.job import Job
from ludosim.engine.layout import RECORD_ROWS
from ludosim.engine.plan import NO_LIMIT, Request


class Records(NamedTuple):
    games: range
    table: NDArray[np.uint32]  # [a row of layout.py, game]
    capture_squares: NDArray[np.int64] | None  # [game modulo groups, track square], of finished games, if watched


class Stopped(Exception):
    """The brake was pulled before the games were done."""


class Brake:
    """Stops kernels on other threads within microseconds, however long their games are."""

    def __init__(self) -> None:
        self.pulled = np.zeros(1, np.uint8)

    def pull(self) -> None:
        self.pulled[0] = 1


def play_games(job: Job, games: range, watched: bool = False, groups: int = 1, brake: Brake | None = None) -> Records:
    """`watched` also takes the sampled measures, which cost time."""
    request = make_request(job, games, Blocks(1), groups, brake)
    ready_call(job, request, watched)()
    return records_of(request, watched)


def ready_call(job: Job, request: Request, watched: bool = False) -> Callable[[], None]:
    """Each call plays the request's lanes on, with the job's experts in their seats."""
    plan = job.plan._replace(watched=watched)
    return seat_experts(job, plan, request) if job.experts else Call(plan, request)


def make_request(
    job: Job,
    games: range,
    blocks: Blocks,
    groups: int = 1,
    brake: Brake | None = None,
    refills: bool = True,
) -> Request:
    columns = len(games) if refills else blocks.size
    return Request(
        seed=job.seed,
        first_game=games.start,
        games=len(games),
        lanes=blocks.memory,
        blocks=blocks.count,
        most_steps=NO_LIMIT,
        refills=refills,
        progress=np.array([blocks.size, 0], np.int64),
        records=np.zeros((RECORD_ROWS, columns), np.uint32),
        columns=columns,
        groups=groups,
        capture_squares=np.zeros((groups, job.table.board.track), np.int64),
        brake=(brake or Brake()).pulled,
    )


def records_of(request: Request, watched: bool = False) -> Records:
    if request.brake[0]:
        raise Stopped
    games = range(request.first_game, request.first_game + request.games)
    return Records(games, request.records, request.capture_squares if watched else None)
