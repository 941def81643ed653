"""From the kernel's records to a tally, and to one row for each game.

This runs once for every game played, so it stays on the kernel's thread and arrays, in NumPy.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ludosim.analysis.tally import GROUPS, PAIR_BASE, Cells, Counts, Extreme, Tally, always_counted
from ludosim.engine import layout
from ludosim.engine.job import Job
from ludosim.engine.play import Records
from ludosim.experiment import SAMPLED_GAMES

_COUNTED = {
    "rolls": layout.ROLLS,
    "turns": layout.TURNS,
    "captures": layout.CAPTURES,
    "dead_rolls": layout.DEAD_ROLLS,
    "moves": layout.MOVES,
    "choices": layout.CHOICES,
}
_OUTCOMES = layout.UNFINISHED + 1
_FOLDS = 32  # so many of a record's counts add up within 32 bits, since max_rolls keeps each far below 2**27

Array = NDArray[Any]


class Batch:
    """The records of one call of the kernel, and the counts that several tallies share."""

    def __init__(self, job: Job, records: Records) -> None:
        self.job, self.records = job, records
        self.waits = records.table[layout.WAITS : layout.WAITS + job.table.players]
        # A column is a game's place in the batch modulo GROUPS. This has the column of each group.
        self._columns = (np.arange(GROUPS) - records.games.start % GROUPS) % GROUPS
        winner, players = records.table[layout.WINNER], job.table.players
        codes = records.table[layout.FIRST_PLAYER] * _OUTCOMES + winner
        # As [first player, winner or UNFINISHED, group].
        self.outcomes = self._games_by(codes, players * _OUTCOMES).reshape(players, _OUTCOMES, GROUPS)
        self._finished = winner != layout.UNFINISHED
        self._all_finished = not self.outcomes[:, layout.UNFINISHED].any()

    def sums(self, rows: Array) -> Counts:
        """Each row's sum over the finished games, by group."""
        return _sum_by_column(rows if self._all_finished else rows * self._finished)[:, self._columns]

    def histogram(self, rows: Array) -> Counts:
        """How often each value occurs in the finished games."""
        return np.bincount((rows if self._all_finished else rows[..., self._finished]).ravel())[:, None]

    def rolls_and_moves(self) -> Cells:
        """How often each pair occurs. Any pace can be read from that."""
        first = slice(max(SAMPLED_GAMES - self.records.games.start, 0))
        pairs = self.records.table[[layout.ROLLS, layout.MOVES], first][:, self._finished[first]]
        rolls, moves = np.minimum(pairs.astype(np.int64), PAIR_BASE - 1)
        bins, counts = np.unique(rolls * PAIR_BASE + moves, return_counts=True)
        return Cells(bins * GROUPS, counts)

    def finished(self) -> Counts:
        return np.asarray(self.outcomes[:, : layout.UNFINISHED].sum(axis=(0, 1))[None])

    def wins_by_seat(self) -> Counts:
        return self._with_partners(self.outcomes.sum(axis=0))

    def wins_by_order(self) -> Counts:
        players = np.arange(self.job.table.players)
        seats = (players[:, None] + players) % len(players)  # as [first player, place in the order of play]
        return self._with_partners(self.outcomes[players[:, None], seats].sum(axis=0))

    def wins_by_player(self) -> Counts:
        if not self.job.rotate:
            return self.wins_by_seat()
        return self._with_partners(self._games_by(_listed_winners(self.job, self.records), _OUTCOMES))

    def places_by_order(self) -> Counts:
        players = self.job.table.players
        return self._places_at(self.records.table[layout.FIRST_PLAYER] + np.arange(players)[:, None])

    def places_by_player(self) -> Counts:
        return self._places_at(np.argsort(self.job.seatings, axis=1)[_seatings_of(self.job, self.records)].T)

    def _places_at(self, seats: Array) -> Counts:
        """The summed places of those who sat in these seats, which are [player, game]."""
        places = self.records.table[layout.PLACES : layout.PLACES + self.job.table.sides]
        return self.sums(np.take_along_axis(places, seats % len(places), axis=0))

    def capture_squares(self) -> Counts:
        assert self.records.capture_squares is not None
        return self.records.capture_squares.T

    def _games_by(self, codes: Array, bins: int) -> Counts:
        """How many games have each code, as [code, group]."""
        cells = codes * np.uint32(GROUPS)
        cells += _columns_of(len(codes))
        return np.bincount(cells, minlength=bins * GROUPS).reshape(bins, GROUPS)[:, self._columns]

    def _with_partners(self, wins: Counts) -> Counts:
        """From the games by their one recorded winner, to each player's: all of a side win."""
        table = self.job.table
        sides = np.array([table.side_of(player) for player in range(table.players)])
        return np.asarray((sides[:, None] == sides) @ wins[: table.players])


Counter = Callable[[Batch], Counts | Cells]  # a grid is [bin, group]


def summed(row: int) -> Counter:
    return lambda batch: batch.sums(batch.records.table[row : row + 1])


def difference_of(row: int, less: int) -> Counter:
    return lambda batch: batch.sums((batch.records.table[row] - batch.records.table[less])[None])


def histogram_of(row: int) -> Counter:
    return lambda batch: batch.histogram(batch.records.table[row])


# All but `games` count finished games only. A new one is counted wherever a metric that names it applies.
COUNTERS: dict[str, Counter] = {
    "games": lambda batch: batch.outcomes.sum(axis=(0, 1))[None],
    "finished": Batch.finished,
    **{name: summed(row) for name, row in _COUNTED.items()},
    "waits": lambda batch: batch.sums(batch.waits.sum(axis=0, dtype=np.uint32, keepdims=True)),
    "wins_by_seat": Batch.wins_by_seat,
    "wins_by_order": Batch.wins_by_order,
    "wins_by_player": Batch.wins_by_player,
    "rolls_histogram": histogram_of(layout.ROLLS),
    "turns_histogram": histogram_of(layout.TURNS),
    "waits_histogram": lambda batch: batch.histogram(batch.waits),
    "rolls_and_moves": Batch.rolls_and_moves,
    "places_by_order": Batch.places_by_order,
    "places_by_player": Batch.places_by_player,
    "ties": summed(layout.TIED),
    "winners_home": summed(layout.WINNERS_HOME),
    "later_rolls": summed(layout.LATER_ROLLS),
    "later_moves": summed(layout.LATER_MOVES),
    "rolls_to_winner": difference_of(layout.ROLLS, layout.LATER_ROLLS),
    "moves_to_winner": difference_of(layout.MOVES, layout.LATER_MOVES),
    # Of watched games only
    "sampled": Batch.finished,
    "led_by_ending": Batch.finished,  # says that the lead was judged by how each game ended, and not by `rounds` alone
    "lead_changes": summed(layout.LEAD_CHANGES),
    "late_lead_changes": summed(layout.LATE_LEAD_CHANGES),
    "comebacks": summed(layout.COMEBACK),
    "margin": summed(layout.MARGIN),
    "captures_by_square": Batch.capture_squares,
}


def tally_records(job: Job, records: Records, needed: Iterable[str] = ()) -> Tally:
    """Counts the tallies that every file has, and the `needed` ones."""
    games, rolls, batch = records.games, records.table[layout.ROLLS], Batch(job, records)
    shortest, longest = (Extreme(int(rolls[index]), games[index]) for index in (rolls.argmin(), rolls.argmax()))
    counted = always_counted(watched=records.capture_squares is not None).union(needed)
    grids = {name: COUNTERS[name](batch) for name in counted}
    cells = {name: grid if isinstance(grid, Cells) else Cells.of(grid) for name, grid in grids.items()}
    return Tally(cells, shortest, longest, counted)


def game_rows(job: Job, records: Records) -> pl.DataFrame:
    """What `keep_games` stores. Players count from 1, and a team goes by its first."""
    table, players = records.table, job.table.players
    winner, first = table[layout.WINNER], table[layout.FIRST_PLAYER]
    results = {
        "winner": winner + 1,
        "winner_order": (winner + players - first) % job.table.sides + 1,
        "winner_listed": _listed_winners(job, records) % job.table.sides + 1,
    }
    seats = range(players if job.table.ranks else 0)
    places = {f"place_{seat + 1}": table[layout.PLACES + job.table.side_of(seat)] for seat in seats}
    counts = {name: table[row] for name, row in _COUNTED.items()}
    if job.table.rules.places != 1:
        counts["rolls_to_winner"] = table[layout.ROLLS] - table[layout.LATER_ROLLS]
    frame = pl.DataFrame(
        {
            "game": np.arange(records.games.start, records.games.stop, dtype=np.int64),
            **{name: column.astype(np.int8) for name, column in {**results, "first_player": first + 1}.items()},
            # Wide, because polars would let a user's sum of narrower columns wrap.
            **{name: column.astype(np.int64) for name, column in counts.items()},
            **{name: column.astype(np.int8) for name, column in places.items()},
        }
    )
    return frame.with_columns(pl.when(pl.col("winner") <= players).then(pl.col(name)) for name in results | places)


def _seatings_of(job: Job, records: Records) -> Array:
    return np.arange(records.games.start, records.games.stop, dtype=np.int64) % len(job.seatings)


def _listed_winners(job: Job, records: Records) -> Array:
    """Each winner's place in the list of players, or UNFINISHED."""
    winner = records.table[layout.WINNER]
    listed: Array = job.seatings[_seatings_of(job, records), np.minimum(winner, job.table.players - 1)]
    return np.asarray(np.where(winner == layout.UNFINISHED, winner, listed))


@lru_cache(maxsize=4)
def _columns_of(games: int) -> Array:
    return np.tile(np.arange(GROUPS, dtype=np.uint32), games // GROUPS + 1)[:games]


def _sum_by_column(rows: Array) -> Counts:
    """Most of the adding is done in the records' own 32 bits, which takes a third of the time."""
    width = rows.shape[1] // (_FOLDS * GROUPS) * GROUPS
    folded = np.zeros((len(rows), width + _FOLDS * GROUPS), np.uint32)
    rows[:, : _FOLDS * width].reshape(len(rows), _FOLDS, width).sum(axis=1, dtype=np.uint32, out=folded[:, :width])
    folded[:, width : width + rows.shape[1] - _FOLDS * width] = rows[:, _FOLDS * width :]
    return np.asarray(folded.reshape(len(rows), -1, GROUPS).sum(axis=1, dtype=np.int64))
