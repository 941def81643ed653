"""From the kernel's records to a tally, and to one row for each game.

This runs once for every game played, so it stays on the kernel's thread and arrays, in NumPy.
"""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ludosim.analysis.tally import COLUMNS, GROUPS, Counts, Extreme, Tally
from ludosim.engine import layout
from ludosim.engine.job import Job
from ludosim.engine.play import Records

_COUNTED = {
    "rolls": layout.ROLLS,
    "turns": layout.TURNS,
    "captures": layout.CAPTURES,
    "dead_rolls": layout.DEAD_ROLLS,
    "moves": layout.MOVES,
    "choices": layout.CHOICES,
}
_SAMPLED = {"lead_changes": layout.LEAD_CHANGES, "comebacks": layout.COMEBACK, "margin": layout.MARGIN}
_OUTCOMES = layout.NO_WINNER + 1

Array = NDArray[Any]


def tally_records(job: Job, records: Records) -> Tally:
    """All but `games` and the extremes count finished games only."""
    games, table, players = records.games, records.table, job.table.players
    rolls = table[layout.ROLLS]
    shortest, longest = (Extreme(int(rolls[index]), games[index]) for index in (rolls.argmin(), rolls.argmax()))
    groups = np.tile(np.arange(GROUPS), len(games) // GROUPS + 2)[games.start % GROUPS :][: len(games)]
    finished = table[layout.WINNER] != layout.NO_WINNER
    all_finished = bool(finished.all())

    def sums(rows: Array) -> Counts:
        return _sum_by_group(rows if all_finished else rows * finished, games.start)

    def histogram(rows: Array) -> Counts:
        return np.bincount((rows if all_finished else rows[..., finished]).ravel())[:, None]

    waits = table[layout.WAITS : layout.WAITS + players]
    by_first_and_seat = _count_pairs(table[layout.FIRST_PLAYER] * _OUTCOMES + table[layout.WINNER], groups, players)
    wins = by_first_and_seat[:, :players]
    grids = {
        "games": by_first_and_seat.sum(axis=(0, 1))[None],
        "finished": wins.sum(axis=(0, 1))[None],
        **{name: sums(table[row : row + 1]) for name, row in _COUNTED.items()},
        "waits": sums(waits.sum(axis=0, dtype=np.uint32, keepdims=True)),
        "wins_by_seat": wins.sum(axis=0),
        "wins_by_order": np.sum([np.roll(wins[first], -first, axis=0) for first in range(players)], axis=0),
        "rolls_histogram": histogram(rolls),
        "turns_histogram": histogram(table[layout.TURNS]),
        "waits_histogram": histogram(waits),
    }
    grids["wins_by_player"] = grids["wins_by_seat"]
    if job.rotate:
        grids["wins_by_player"] = _count_pairs(_listed_winners(job, records), groups, 1)[0, :players]
    if records.capture_squares is not None:
        grids |= {name: sums(table[row : row + 1]) for name, row in _SAMPLED.items()}
        grids |= {"sampled": grids["finished"], "captures_by_square": records.capture_squares.T}
    return Tally(_as_frame(grids), shortest, longest)


def game_rows(job: Job, records: Records) -> pl.DataFrame:
    """What `keep_games` stores. Players count from 1, and an unfinished game's winner is null."""
    table, players = records.table, job.table.players
    winner, first = table[layout.WINNER], table[layout.FIRST_PLAYER]
    winners = {
        "winner": winner,
        "winner_order": (winner + players - first) % players,
        "winner_listed": _listed_winners(job, records),
    }
    frame = pl.DataFrame(
        {
            "game": np.arange(records.games.start, records.games.stop, dtype=np.int64),
            **{name: (column + 1).astype(np.int8) for name, column in {**winners, "first_player": first}.items()},
            # Wide, because polars would let a user's sum of narrower columns wrap.
            **{name: table[row].astype(np.int64) for name, row in _COUNTED.items()},
        }
    )
    return frame.with_columns(pl.when(pl.col("winner") <= players).then(pl.col(name)) for name in winners)


def _listed_winners(job: Job, records: Records) -> Array:
    """Each winner's place in the list of players, or NO_WINNER."""
    seatings, winner = job.seatings, records.table[layout.WINNER]
    seating = np.arange(records.games.start, records.games.stop, dtype=np.int64) % len(seatings)
    listed: Array = seatings[seating, np.minimum(winner, job.table.players - 1)]
    return np.asarray(np.where(winner == layout.NO_WINNER, winner, listed))


def _count_pairs(codes: Array, groups: Array, firsts: int) -> Counts:
    """Games as [code // _OUTCOMES, code % _OUTCOMES, group]."""
    counts = np.bincount(codes * GROUPS + groups, minlength=firsts * _OUTCOMES * GROUPS)
    return counts.reshape(firsts, _OUTCOMES, GROUPS)


def _sum_by_group(rows: Array, first_game: int) -> Counts:
    whole = rows.shape[1] // GROUPS * GROUPS
    sums: Counts = rows[:, :whole].reshape(len(rows), -1, GROUPS).sum(axis=1, dtype=np.int64)
    sums[:, : rows.shape[1] - whole] += rows[:, whole:]
    return np.roll(sums, first_game % GROUPS, axis=1)


def _as_frame(grids: dict[str, Counts]) -> pl.DataFrame:
    cells = [np.nonzero(grid) for grid in grids.values()]
    columns = (
        pl.Series(list(grids)).gather(np.repeat(np.arange(len(grids)), [len(bins) for bins, _ in cells])),
        np.concatenate([bins for bins, _ in cells]).astype(np.int32),
        np.concatenate([groups for _, groups in cells]).astype(np.int8),
        np.concatenate([grid[cell] for grid, cell in zip(grids.values(), cells, strict=True)]).astype(np.int64),
    )
    return pl.DataFrame(dict(zip(COLUMNS, columns, strict=True)))
