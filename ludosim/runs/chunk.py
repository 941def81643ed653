"""A chunk: the unit of work that a thread or a cluster's worker is given."""

import io
import time
from typing import NamedTuple

import polars as pl

from ludosim.analysis.counting import game_rows, tally_records
from ludosim.analysis.tally import GROUPS, Tally, merge
from ludosim.engine.bots import has_bots, play_with_bots
from ludosim.engine.job import Job
from ludosim.engine.machine_code import fit_kernels, kernel
from ludosim.engine.plan import Plan
from ludosim.engine.play import Brake, play_games
from ludosim.engine.shapes import Shape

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
    shapes: tuple[Shape, ...] = ()  # of the kernel's parts, that are fitted to the job or to its kin
    repays_shapes: bool = False  # so much is left that they are worth a compile

    @property
    def plan(self) -> Plan:
        return self.job.plan._replace(watched=self.watched)

    def perform(self, brake: Brake | None = None) -> "Yield":
        return play_chunk(self, brake)


class Yield(NamedTuple):
    """What a chunk gives back."""

    tally: Tally | None
    rows: bytes | None  # Parquet
    seconds: float


def play_chunk(chunk: Chunk, brake: Brake | None = None) -> Yield:
    fit_kernels(chunk.plan, chunk.shapes, chunk.repays_shapes)
    for part in chunk.job.parts:
        kernel(chunk.plan, part)  # a worker's first compile is no part of the pace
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
