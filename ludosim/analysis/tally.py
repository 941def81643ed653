"""Tallies: whole-number counts over a set of games, which merge exactly and in any order.

Most counts are kept apart by the game's number modulo GROUPS. The spread between the groups gives intervals for
means, ratios and paired differences with no game kept.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

TALLY_SCHEMA = 1
GROUPS = 61  # a prime, so that no cycle of seatings falls in step with it

COLUMNS = {"tally": pl.String, "bin": pl.Int32, "group": pl.Int8, "count": pl.Int64}
_KEYS = ["tally", "bin", "group"]
_EXTREMES = ["shortest_game", "longest_game"]  # stored as rows: the rolls in `bin`, the game's number in `count`

Counts = NDArray[np.int64]


class Extreme(NamedTuple):
    rolls: int
    game: int


@dataclass(frozen=True)
class Tally:
    counts: pl.DataFrame  # COLUMNS, with no row for a count of zero
    shortest: Extreme | None
    longest: Extreme | None

    def by_group(self, name: str, bins: int = 1) -> Counts:
        """The counts as [bin, group]."""
        grid = np.zeros((bins, GROUPS), np.int64)
        if name in self._parts:
            bin_, group, count = self._parts[name]
            grid[bin_, group] = count
        return grid

    def total(self, name: str) -> int:
        return int(self._parts[name][2].sum()) if name in self._parts else 0

    def histogram(self, name: str) -> tuple[Counts, Counts]:
        """The values that occurred, ascending, and how often."""
        values, _, counts = self._parts.get(name, np.zeros((3, 0), np.int64))
        return values, counts

    def to_frame(self) -> pl.DataFrame:
        extremes = zip(_EXTREMES, (self.shortest, self.longest), strict=True)
        rows = [(name, extreme.rolls, 0, extreme.game) for name, extreme in extremes if extreme]
        return pl.concat([self.counts.sort(_KEYS), pl.DataFrame(rows, COLUMNS, orient="row")])

    @classmethod
    def from_frame(cls, frame: pl.DataFrame) -> "Tally":
        is_extreme = pl.col("tally").is_in(_EXTREMES)
        extremes = {name: Extreme(rolls, game) for name, rolls, _, game in frame.filter(is_extreme).iter_rows()}
        return cls(frame.filter(~is_extreme), *map(extremes.get, _EXTREMES))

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
    return Tally(
        counts=rows.group_by(_KEYS).agg(pl.col("count").sum()),
        shortest=min((tally.shortest for tally in tallies if tally.shortest), default=None),
        longest=min((t.longest for t in tallies if t.longest), key=lambda e: (-e.rolls, e.game), default=None),
    )
