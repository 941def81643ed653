"""Tallies: whole-number counts over a set of games, which merge exactly and in any order.

Most counts are kept apart by the game's number modulo GROUPS. The spread between the groups gives intervals for
means, ratios and paired differences with no game kept.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

TALLY_SCHEMA = 1  # rises if a stored tally changes its meaning, and never for a new tally
GROUPS = 61  # a prime, so that no cycle of seatings falls in step with it

COLUMNS = {"tally": pl.String, "bin": pl.Int32, "group": pl.Int8, "count": pl.Int64}
_KEYS = ["tally", "bin", "group"]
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


class Extreme(NamedTuple):
    rolls: int
    game: int


class NotCounted(LookupError):
    """A tally was read that these games were played without."""


def always_counted(watched: bool) -> frozenset[str]:
    return ALWAYS_COUNTED | ALWAYS_WATCHED if watched else ALWAYS_COUNTED


@dataclass(frozen=True)
class Tally:
    counts: pl.DataFrame  # COLUMNS, with no row for a count of zero
    shortest: Extreme | None
    longest: Extreme | None
    counted: frozenset[str]  # the tallies that cover every one of its games

    def has(self, names: Iterable[str]) -> bool:
        """With no games, nothing is lacking."""
        return self.counted.issuperset(names) or self.counts.is_empty()

    def by_group(self, name: str, bins: int = 1) -> Counts:
        """The counts as [bin, group]."""
        grid = np.zeros((bins, GROUPS), np.int64)
        bin_, group, count = self._part(name)
        grid[bin_, group] = count
        return grid

    def total(self, name: str) -> int:
        return int(self._part(name)[2].sum())

    def histogram(self, name: str) -> tuple[Counts, Counts]:
        """The values that occurred, ascending, and how often."""
        values, _, counts = self._part(name)
        return values, counts

    def to_frame(self) -> pl.DataFrame:
        extremes = zip(_EXTREMES, (self.shortest, self.longest), strict=True)
        rows = [(name, extreme.rolls, 0, extreme.game) for name, extreme in extremes if extreme]
        rows += [(_COUNTED + name, 0, 0, 1) for name in sorted(self.counted - always_counted(watched=True))]
        return pl.concat([self.counts.sort(_KEYS), pl.DataFrame(rows, COLUMNS, orient="row")])

    @classmethod
    def from_frame(cls, frame: pl.DataFrame, watched: bool) -> "Tally":
        is_extreme = pl.col("tally").is_in(_EXTREMES)
        is_name = pl.col("tally").str.starts_with(_COUNTED)
        extremes = {name: Extreme(rolls, game) for name, rolls, _, game in frame.filter(is_extreme).iter_rows()}
        named = {name.removeprefix(_COUNTED) for name in frame.filter(is_name)["tally"]}
        shortest, longest = map(extremes.get, _EXTREMES)
        return cls(frame.filter(~is_extreme & ~is_name), shortest, longest, always_counted(watched) | named)

    def _part(self, name: str) -> Counts:
        if not self.has([name]):
            raise NotCounted(name)
        return self._parts.get(name, np.zeros((3, 0), np.int64))

    @cached_property
    def _parts(self) -> dict[str, Counts]:
        """Each tally's bins, groups and counts, as three rows in a fixed order."""
        ordered = self.counts.sort(_KEYS)
        columns = np.stack([ordered[column].to_numpy() for column in ("bin", "group", "count")]).astype(np.int64)
        runs = ordered["tally"].rle().struct.unnest()
        return dict(zip(runs["value"], np.split(columns, np.cumsum(runs["len"])[:-1], axis=1), strict=False))


def merge(tallies: Sequence[Tally]) -> Tally:
    """Of two games that are equally long, the one with the lower number is the extreme."""
    if len(tallies) == 1:
        return tallies[0]
    rows = pl.concat([tally.counts for tally in tallies] or [pl.DataFrame(schema=COLUMNS)])
    counted = [tally.counted for tally in tallies if not tally.counts.is_empty()]
    return Tally(
        counts=rows.group_by(_KEYS).agg(pl.col("count").sum()),
        shortest=min((tally.shortest for tally in tallies if tally.shortest), default=None),
        longest=min((t.longest for t in tallies if t.longest), key=lambda e: (-e.rolls, e.game), default=None),
        counted=frozenset.intersection(*counted) if counted else frozenset(),
    )
