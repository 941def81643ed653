"""Tallies: whole-number counts over a set of games, which merge exactly and in any order.

Most counts are kept apart by the game's number modulo GROUPS. The spread between the groups gives intervals for
means, ratios and paired differences with no game kept.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

TALLY_SCHEMA = 1  # rises if a stored tally changes its meaning, and never for a new tally
GROUPS = 61  # a prime, so that no cycle of seatings falls in step with it

_EXTREMES = ["shortest_game", "longest_game"]  # stored as rows: the rolls in `bin`, the game's number in `count`

# A count of zero has no row, so a file must say what was counted. These it need not name: never add to them.
ALWAYS_COUNTED = frozenset({
    "games", "finished", "rolls", "turns", "captures", "dead_rolls", "moves", "choices", "waits", "wins_by_seat",
    "wins_by_order", "wins_by_player", "rolls_histogram", "turns_histogram", "waits_histogram",
})  # fmt: skip
ALWAYS_WATCHED = frozenset({"sampled", "lead_changes", "comebacks", "margin", "captures_by_square"})
# Counted over the games below SAMPLED_GAMES only, so a file of later games never lacks them.
OF_FIRST_GAMES = frozenset({"rolls_and_moves"})
PAIR_BASE = 2**15  # a bin of rolls_and_moves is rolls * PAIR_BASE + moves
_COUNTED = "counted:"  # begins the row that names any other

Counts = NDArray[np.int64]


class Cells(NamedTuple):
    """The counts of a grid of [bin, group] that are not zero. Some whole grids would be far too large."""

    places: Counts  # bin * GROUPS + group, ascending
    counts: Counts

    @classmethod
    def of(cls, grid: Counts) -> "Cells":
        """A grid of one column is all of group 0."""
        flat = grid.ravel()
        (places,) = flat.nonzero()
        return cls(places * (GROUPS // grid.shape[1]), flat[places])

    def compact(self) -> "Cells":
        """In as few bytes as hold it, for a report of a thousand variants. A whole grid stays ready for use."""
        if len(self.places) % GROUPS == 0 and len(self.places) == self.places[-1] + 1:
            return Cells(_every_place(len(self.places)), self.counts.copy())
        return Cells(*(each.astype(np.min_scalar_type(-1 - int(each.max()))) for each in self))


@cache
def _every_place(cells: int) -> Counts:
    return np.arange(cells)


_NO_CELLS = Cells(np.zeros(0, np.int64), np.zeros(0, np.int64))


class Extreme(NamedTuple):
    rolls: int
    game: int


class NotCounted(LookupError):
    """A tally was read that these games were played without."""


def always_counted(watched: bool) -> frozenset[str]:
    return ALWAYS_COUNTED | ALWAYS_WATCHED if watched else ALWAYS_COUNTED


@dataclass(frozen=True, eq=False)
class Tally:
    cells: Mapping[str, Cells]  # empty where there are no games
    shortest: Extreme | None
    longest: Extreme | None
    counted: frozenset[str]  # the tallies that cover every one of its games

    def has(self, names: Iterable[str]) -> bool:
        """With no games, nothing is lacking."""
        return self.counted.issuperset(names) or not self.cells

    def by_group(self, name: str, bins: int = 1) -> Counts:
        """The counts as [bin, group]."""
        places, counts = self._part(name)
        if len(counts) == bins * GROUPS == int(places[-1]) + 1:  # no cell is zero, so no copy is needed
            return np.asarray(counts, np.int64).reshape(bins, GROUPS)
        grid = np.zeros(bins * GROUPS, np.int64)
        grid[places] = counts
        return grid.reshape(bins, GROUPS)

    def total(self, name: str) -> int:
        return int(self._part(name).counts.sum())

    def histogram(self, name: str) -> tuple[Counts, Counts]:
        """The values that occurred, ascending, and how often."""
        places, counts = self._part(name)
        return places.astype(np.int64) // GROUPS, counts.astype(np.int64)

    def to_frame(self) -> pl.DataFrame:
        """As it is stored, with no row for a count of zero."""
        extremes = zip(_EXTREMES, (self.shortest, self.longest), strict=True)
        parts = dict(sorted(self.cells.items()))
        parts |= {name: _one_cell(*extreme) for name, extreme in extremes if extreme}
        parts |= {_COUNTED + name: _one_cell(0, 1) for name in sorted(self.counted - always_counted(watched=True))}
        places, counts = map(np.concatenate, zip(_NO_CELLS, *parts.values(), strict=True))
        owners = np.repeat(np.arange(len(parts)), [len(each.places) for each in parts.values()])
        bins, groups = np.divmod(places, GROUPS)
        names = pl.Series(list(parts), dtype=pl.String).gather(owners)
        columns = {"tally": names, "bin": bins.astype(np.int32), "group": groups.astype(np.int8), "count": counts}
        return pl.DataFrame(columns)

    @classmethod
    def from_frame(cls, frame: pl.DataFrame, watched: bool) -> "Tally":
        """Every release has stored a tally's rows together and in order."""
        bins, groups, counts = (frame[column].to_numpy().astype(np.int64) for column in ("bin", "group", "count"))
        parts, start, places = {}, 0, bins * GROUPS + groups
        for length, name in frame["tally"].rle().struct.unnest().iter_rows():
            rows = slice(start, start := start + length)
            parts[name] = Cells(places[rows], counts[rows]).compact()
        named = {name.removeprefix(_COUNTED) for name in parts if name.startswith(_COUNTED)}
        shortest, longest = (_as_extreme(parts.pop(name)) if name in parts else None for name in _EXTREMES)
        cells = {name: part for name, part in parts.items() if not name.startswith(_COUNTED)}
        return cls(cells, shortest, longest, always_counted(watched) | named)

    def _part(self, name: str) -> Cells:
        if name not in self.counted and self.cells:
            raise NotCounted(name)
        return self.cells.get(name, _NO_CELLS)


NO_GAMES = Tally({}, None, None, frozenset())


def merge(tallies: Sequence[Tally]) -> Tally:
    """Of two games that are equally long, the one with the lower number is the extreme."""
    names = {name for tally in tallies for name in tally.cells}
    counted = [tally.counted for tally in tallies if tally.cells]
    return Tally(
        cells={name: _added([tally.cells[name] for tally in tallies if name in tally.cells]) for name in names},
        shortest=min((tally.shortest for tally in tallies if tally.shortest), default=None),
        longest=min((t.longest for t in tallies if t.longest), key=lambda e: (-e.rolls, e.game), default=None),
        counted=frozenset.intersection(*counted) if counted else frozenset(),
    )


def _added(parts: list[Cells]) -> Cells:
    if len(parts) == 1:
        return parts[0]
    places, counts = (np.concatenate(each, dtype=np.int64) for each in zip(*parts, strict=True))
    order = places.argsort(kind="stable")  # which is quick on runs that are in order
    places = places[order]
    is_first = np.ones(len(places), np.bool_)
    is_first[1:] = places[1:] != places[:-1]
    (firsts,) = is_first.nonzero()
    return Cells(places[firsts], np.add.reduceat(counts[order], firsts))


def _one_cell(bin_: int, count: int) -> Cells:
    return Cells(np.array([bin_ * GROUPS], np.int64), np.array([count], np.int64))


def _as_extreme(cell: Cells) -> Extreme:
    return Extreme(int(cell.places[0]) // GROUPS, int(cell.counts[0]))
