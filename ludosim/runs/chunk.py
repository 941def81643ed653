"""A chunk: the unit of work that a thread or a cluster's worker is given."""

import io
import time
from typing import NamedTuple

import polars as pl

from ludosim.analysis.counting import game_rows, tally_records
from ludosim.analysis.tally import GROUPS, Tally, merge
from ludosim.engine.bots import has_bots, play_with_bots
from ludosim.engine.job import Job
from ludosim.engine.machine_code import kernel, order_own_kernel
from ludosim.engine.play import Brake, play_games

# Games in one call of the kernel. It bounds memory, and leaves the lanes idle for 0.2% of the time, at its end.
# With 1024, every row of a game's record would compete for the same lines of the processor's cache.
BATCH = 1040 * GROUPS


class Chunk(NamedTuple):
    job: Job
    games: range
    watched: bool
    wants_tally: bool
    wants_rows: bool
    needed: frozenset[str] = frozenset()  # tallies, besides those that are always counted
    is_of_long_job: bool = False  # which repays a kernel of its own

    def perform(self, brake: Brake | None = None) -> "Yield":
        return play_chunk(self, brake)


class Yield(NamedTuple):
    """What a chunk gives back."""

    tally: Tally | None
    rows: bytes | None  # Parquet
    seconds: float


def play_chunk(chunk: Chunk, brake: Brake | None = None) -> Yield:
    for part in chunk.job.parts:
        kernel(chunk.job.plan, part)  # a worker's first compile is no part of the pace
    if chunk.is_of_long_job:
        order_own_kernel(chunk.job.plan, chunk.job.parts)
    began = time.perf_counter()
    tallies, frames = [], []
    for start in range(0, len(chunk.games), BATCH):
        games = chunk.games[start : start + BATCH]
        if has_bots(chunk.job):
            records = play_with_bots(chunk.job, games, chunk.watched, GROUPS)
        else:
            records = play_games(chunk.job, games, chunk.watched, GROUPS, brake)
        if chunk.wants_tally:
            tallies.append(tally_records(chunk.job, records, chunk.needed))
        if chunk.wants_rows:
            frames.append(game_rows(chunk.job, records))
    rows = as_parquet(pl.concat(frames)) if frames else None
    return Yield(merge(tallies) if tallies else None, rows, time.perf_counter() - began)


def as_parquet(frame: pl.DataFrame) -> bytes:
    buffer = io.BytesIO()
    frame.write_parquet(buffer, compression_level=1)
    return buffer.getvalue()
