"""From the kernel's records to a tally, and to one row for each game.

This runs once for every game played, so it stays on the kernel's thread and arrays, in NumPy.
"""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ludosim.analysis.tally import GROUPS, PAIR_BASE, Cells, Counts, Extreme, Tally, always_counted
from ludosim.engine import layout
from ludosim.engine.job import Job
from ludosim.engine.play import Records
from ludosim.experiment.model import SAMPLED_GAMES

_COUNTED = {
    "rolls": layout.ROLLS,
    "turns": layout.TURNS,
    "captures": layout.CAPTURES,
    "dead_rolls": layout.DEAD_ROLLS,
    "moves": layout.MOVES,
    "choices": layout.CHOICES,
}
_OUTCOMES = layout.UNFINISHED + 1

Array = NDArray[Any]


class Batch:
    """The records of one call of the kernel, and the counts that several tallies share."""

    def __init__(self, job: Job, records: Records) -> None:
        self.job, self.records = job, records
        self.waits = records.table[layout.WAITS : layout.WAITS + job.table.players]
        games, winner = records.games, records.table[layout.WINNER]
        self._groups = np.tile(np.arange(GROUPS), len(games) // GROUPS + 2)[games.start % GROUPS :][: len(games)]
        self._finished = winner != layout.UNFINISHED
        self._all_finished = bool(self._finished.all())
        # As [first player, winner or UNFINISHED, group].
        self.outcomes = _count_pairs(
            records.table[layout.FIRST_PLAYER] * _OUTCOMES + winner, self._groups, job.table.players
        )

    def sums(self, rows: Array) -> Counts:
        """Each row's sum over the finished games, by group."""
        return _sum_by_group(rows if self._all_finished else rows * self._finished, self.records.games.start)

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
        turned = [np.roll(self._with_partners(wins), -first, axis=0) for first, wins in enumerate(self.outcomes)]
        return np.asarray(np.sum(turned, axis=0))

    def wins_by_player(self) -> Counts:
        if not self.job.rotate:
            return self.wins_by_seat()
        return self._with_partners(_count_pairs(_listed_winners(self.job, self.records), self._groups, 1)[0])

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
    "later_rolls": summed(layout.LATER_ROLLS),
    "later_moves": summed(layout.LATER_MOVES),
    "rolls_to_winner": difference_of(layout.ROLLS, layout.LATER_ROLLS),
    "moves_to_winner": difference_of(layout.MOVES, layout.LATER_MOVES),
    # Of watched games only
    "sampled": Batch.finished,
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


def _count_pairs(codes: Array, groups: Array, firsts: int) -> Counts:
    """Games as [code // _OUTCOMES, code % _OUTCOMES, group]."""
    counts = np.bincount(codes * GROUPS + groups, minlength=firsts * _OUTCOMES * GROUPS)
    return counts.reshape(firsts, _OUTCOMES, GROUPS)


def _sum_by_group(rows: Array, first_game: int) -> Counts:
    whole = rows.shape[1] // GROUPS * GROUPS
    sums: Counts = rows[:, :whole].reshape(len(rows), -1, GROUPS).sum(axis=1, dtype=np.int64)
    sums[:, : rows.shape[1] - whole] += rows[:, whole:]
    return np.roll(sums, first_game % GROUPS, axis=1)
