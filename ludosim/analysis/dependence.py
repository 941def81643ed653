"""What the cross-check shows: whether a number, or a rule's effect on it, depends on who plays.

It depends where two strategies differ both significantly, after Holm's correction over every pair in the whole run,
and by enough to matter. It holds where no two differ by that much, and the intervals rule out twice as much. Otherwise
it is open.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Any, Literal, NamedTuple

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import ALPHA, Difference, Estimate, difference, holm, relative_change
from ludosim.analysis.measures import Measured
from ludosim.experiment import UNSKILLED
from ludosim.players.roster import EXPERT

Kind = Literal["holds", "depends", "open"]

CHECKED = LENGTH, CAPTURES, FIRST_PLAYER = "rolls", "captures", "first_player_edge"
# Two values matter if they are this far apart: as a share of the larger, and outright.
_LEVEL_GAPS = {LENGTH: (0.1, 0.0), CAPTURES: (0.25, 0.5), FIRST_PLAYER: (0.0, 0.05)}
_EFFECT_GAPS = {LENGTH: (0.25, 0.05), CAPTURES: (0.25, 0.15), FIRST_PLAYER: (0.25, 0.05)}
CLEAR_EDGE = 0.1  # a challenger who wins a tenth more than a fair share clearly beats the table


class Spread(NamedTuple):
    """One measure of one variant, under each strategy."""

    measured: Measured
    metric: str
    values: dict[str, Estimate]  # the least first, and without the strategies whose games stall
    kind: Kind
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

    @cached_property
    def beaten(self) -> dict[Measured, tuple[str, Estimate]]:
        """The variants whose table another strategy clearly beats, each with the best such strategy and its edge."""
        edges = {
            (measured, name): edge
            for measured in self._comparison.variants
            for name, edge in _sound(measured, "challenger_edge").items()
        }
        tests = [difference(edge, Estimate(edge.n, 0.0, 0.0, 0.0)).p for edge in edges.values()]
        clear = [key for key, p in zip(edges, _adjusted(tests), strict=True) if p < ALPHA]
        ranked = sorted(clear, key=lambda key: edges[key].value or 0)
        return {key[0]: (key[1], edges[key]) for key in ranked if (edges[key].value or 0) >= CLEAR_EDGE}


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
    tests = [(key, *test) for key, each in values.items() for test in _pairs(each, *gaps[key[1]])]
    found: dict[tuple[Measured, str], list[tuple[Any, ...]]] = {}
    for (key, pair, gap, matters), p in zip(tests, _adjusted([gap.p for _, _, gap, _ in tests]), strict=True):
        is_small = gap.low is not None and gap.high is not None and max(-gap.low, gap.high) < 2 * matters
        is_large = abs(gap.value or 0) >= matters
        kind: Kind = "depends" if is_large and p < ALPHA else "holds" if is_small and not is_large else "open"
        own = key[0].variant.players[0]
        telling = UNSKILLED in pair and own != UNSKILLED, own not in pair, EXPERT not in pair, -abs(gap.value or 0)
        ordered = tuple(sorted(pair, key=lambda name: name != own))
        found.setdefault(key, []).append((("depends", "open", "holds").index(kind), telling, kind, ordered))
    return {
        key: Spread(*key, dict(sorted(values[key].items(), key=lambda item: item[1].value or 0)), *min(each)[2:])
        for key, each in found.items()
    }


def _pairs(
    values: dict[str, Estimate], share: float, least: float
) -> Iterator[tuple[tuple[str, str], Difference, float]]:
    """Each gap between two strategies, with the size at which it would matter."""
    for pair in combinations(values, 2):
        one, other = (values[name] for name in pair)
        yield pair, difference(one, other), max(least, share * max(abs(one.value or 0), abs(other.value or 0)))


def _adjusted(tests: list[float | None]) -> list[float]:
    return holm([1.0 if p is None else p for p in tests])
