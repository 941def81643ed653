"""What the cross-check shows: whether a number, or a rule's effect on it, depends on who plays.

It depends where two strategies differ both significantly, after Holm's correction over every pair in the whole run,
and by enough to matter.
"""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import ALPHA, Estimate, difference, holm, relative_change
from ludosim.analysis.measures import Measured
from ludosim.experiment import UNSKILLED
from ludosim.players.roster import EXPERT

CHECKED = LENGTH, CAPTURES, FIRST_PLAYER = "rolls", "captures", "first_player_edge"
# Two values matter if they are this far apart: as a share of the larger, and outright.
_LEVEL_GAPS = {LENGTH: (0.1, 0.0), CAPTURES: (0.25, 0.5), FIRST_PLAYER: (0.0, 0.05)}
_EFFECT_GAPS = {LENGTH: (0.25, 0.05), CAPTURES: (0.25, 0.15), FIRST_PLAYER: (0.25, 0.05)}


class Spread(NamedTuple):
    """One measure of one variant, under each strategy."""

    measured: Measured
    metric: str
    values: dict[str, Estimate]  # the least first, and without the strategies whose games stall
    depends: bool
    pair: tuple[str, str]  # the two strategies that show it best, with the variant's own first if it is one

    @property
    def is_among_people(self) -> bool:
        """Nobody plays at random, so a dependence on that alone is no news, unless the run's own players do."""
        return UNSKILLED not in self.pair or UNSKILLED in self.measured.variant.players


class Dependence:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison

    @cached_property
    def levels(self) -> dict[tuple[Measured, str], Spread]:
        """Of each variant's own numbers."""
        values = {(each, metric): under(each, metric) for each in self._comparison.variants for metric in CHECKED}
        return _judged(values, _LEVEL_GAPS)

    @cached_property
    def effects(self) -> dict[tuple[Measured, str], Spread]:
        """Of its changes from its baseline, which are relative but for the first player's edge."""
        pairs = [(each, self._comparison.baseline_of(each)) for each in self._comparison.changed]
        values = {
            (each, metric): _changes(each, baseline, metric)
            for each, baseline in pairs
            for metric in CHECKED
            if each.variant.table != baseline.variant.table
            and (metric != FIRST_PLAYER or each.variant.table.sides == baseline.variant.table.sides)
        }
        return _judged(values, _EFFECT_GAPS)


@lru_cache(maxsize=1)
def dependence_of(comparison: Comparison) -> Dependence:
    """Worked out once for all the parts of a report."""
    return Dependence(comparison)


def under(measured: Measured, metric: str) -> dict[str, Estimate]:
    """By strategy. The run's own counts too, and its own games stand in for the fewer of its side table."""
    values = _sound(measured, f"{metric}_under")
    if values and not measured.variant.has_unlike_players and measured[metric].margin is not None:
        values[measured.variant.players[0]] = measured[metric]
    return values


def _sound(measured: Measured, metric: str) -> dict[str, Estimate]:
    rows = measured.family(metric).items()
    return {of: row for of, row in rows if row.margin is not None and not measured.stalls_in(metric, of)}


def _changes(measured: Measured, baseline: Measured, metric: str) -> dict[str, Estimate]:
    new, old = under(measured, metric), under(baseline, metric)
    if measured.variant.players[0] != baseline.variant.players[0]:  # like must be compared with like
        new, old = ({**each, **_sound(m, f"{metric}_under")} for each, m in ((new, measured), (old, baseline)))
    changes = {name: _change(new[name], old[name], metric) for name in new if name in old}
    return {name: change for name, change in changes.items() if change.margin is not None}


def _change(new: Estimate, old: Estimate, metric: str) -> Estimate:
    return difference(new, old).as_estimate() if metric == FIRST_PLAYER else relative_change(new, old)


def _judged(
    values: Mapping[tuple[Measured, str], dict[str, Estimate]], gaps: Mapping[str, tuple[float, float]]
) -> dict[tuple[Measured, str], Spread]:
    """`gaps` has, for each metric, how far apart two values must be to matter."""
    tests = {
        (key, pair): difference(each[pair[0]], each[pair[1]])
        for key, each in values.items()
        for pair in combinations(each, 2)
    }
    candidates: dict[tuple[Measured, str], list[tuple[bool, tuple[str, str]]]] = {}
    adjusted = holm([1.0 if gap.p is None else gap.p for gap in tests.values()])
    for ((key, pair), gap), p in zip(tests.items(), adjusted, strict=True):
        share, least = gaps[key[1]]
        matters = max(least, share * max(abs(values[key][name].value or 0) for name in pair))
        candidates.setdefault(key, []).append((p < ALPHA and abs(gap.value or 0) >= matters, pair))
    return {key: _spread(*key, values[key], pairs) for key, pairs in candidates.items()}


def _spread(
    measured: Measured, metric: str, values: dict[str, Estimate], pairs: list[tuple[bool, tuple[str, str]]]
) -> Spread:
    """Of the pairs, each with whether it differs, the most telling is of people, and has the run's own players."""
    own = measured.variant.players[0]

    def rank(candidate: tuple[bool, tuple[str, str]]) -> tuple[bool, bool, bool, bool, float]:
        depends, pair = candidate
        gap = abs((values[pair[0]].value or 0) - (values[pair[1]].value or 0))
        return depends, UNSKILLED not in pair or own == UNSKILLED, own in pair, EXPERT in pair, gap

    depends, (one, other) = max(pairs, key=rank)
    ordered = dict(sorted(values.items(), key=lambda item: item[1].value or 0))
    return Spread(measured, metric, ordered, depends, (other, one) if other == own else (one, other))
