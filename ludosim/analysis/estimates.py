"""Estimates with 95% intervals, and paired differences between them, from tallies alone."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from ludosim.analysis.tally import Counts

ALPHA = 0.05
Z = NormalDist().inv_cdf(1 - ALPHA / 2)
# A paired error that comes from fewer groups than this is mostly luck, and is most often too small.
FEWEST_DIFFERING = 10
POWER = 0.8
_MOST_EXACT = 100_000  # beyond this many games, the normal approximation is within 1%
_BLOCK = 64


@dataclass(frozen=True, slots=True)
class Estimate:
    n: int  # games behind it
    value: float | None = None
    low: float | None = None
    high: float | None = None
    # Each group's share of the error, NaN for an empty group. Those of two variants subtract to give a paired error.
    errors: NDArray[np.float64] | None = None
    counts: tuple[NDArray[Any], Counts] | None = None  # what it was made from: each group's amount and units
    unpaired: float = 0.0  # a further standard error, which no other variant shares: the luck of learning

    def scaled(self, factor: float, shift: float = 0) -> "Estimate":
        value, low, high = (None if x is None else x * factor + shift for x in (self.value, self.low, self.high))
        errors = None if self.errors is None else self.errors * factor
        return Estimate(self.n, value, low, high, errors, self.counts, self.unpaired * abs(factor))

    def widened(self, error: float) -> "Estimate":
        """A share, with this `unpaired` error in its interval."""
        assert self.value is not None and self.low is not None and self.high is not None
        below, above = (math.hypot(end - self.value, Z * error) for end in (self.low, self.high))
        low, high = max(self.value - below, self.low / 2), min(self.value + above, (1 + self.high) / 2)
        return replace(self, low=low, high=high, unpaired=error)

    def mapped(self, rising: Callable[[float], float], slope: float) -> "Estimate":
        """Through a rising function, with this slope at the value."""
        value, low, high = (None if x is None else rising(x) for x in (self.value, self.low, self.high))
        return replace(self.scaled(slope), value=value, low=low, high=high)

    @property
    def margin(self) -> float | None:
        """The longer side of the interval."""
        if self.value is None or self.low is None or self.high is None:
            return None
        return max(self.high - self.value, self.value - self.low)


class Difference(NamedTuple):
    value: float | None = None
    low: float | None = None
    high: float | None = None
    p: float | None = None  # two-sided

    def as_estimate(self) -> Estimate:
        return Estimate(0, self.value, self.low, self.high)


def rounded(number: float | None) -> float | None:
    """Twelve digits: far more than any interval supports, and few enough to hide how machines round."""
    return float(f"{number:.12g}") + 0.0 if isinstance(number, float) else number


def ratio(amounts: Counts | NDArray[np.float64], units: Counts, n: int) -> Estimate:
    """A mean or ratio of counts by group: the ratio estimator's linearized error, with Student's t."""
    if not np.count_nonzero(units):
        return Estimate(n)
    value, errors = _ratio_of(amounts, units)
    if (margin := _margin(errors)) is None:
        return Estimate(n, value, None, None, errors, (amounts, units))
    high = value + margin
    # An event that few groups had, or none, is bounded as a Poisson count is: their spread says too little.
    if are_too_few(groups := int(np.count_nonzero(amounts)), units):
        most = float(special.gammaincinv(groups + 1, 1 - ALPHA / 2))
        high = max(high, most * (value / groups if groups else 1 / int(units.sum())))
    return Estimate(n, value, max(value - margin, 0.0), high, errors, (amounts, units))


def _ratio_of(amounts: Counts | NDArray[np.float64], units: Counts) -> tuple[float, NDArray[np.float64]]:
    total = int(units.sum())
    value = amounts.sum().item() / total
    errors = (amounts - value * units) / total
    return value, errors if np.count_nonzero(units) == len(units) else np.where(units > 0, errors, np.nan)


def average(estimates: Sequence[Estimate]) -> Estimate:
    """The plain mean of estimates that come from the same game numbers, and so may err together."""
    n = sum(estimate.n for estimate in estimates)
    values = [estimate.value for estimate in estimates if estimate.value is not None]
    if not values:
        return Estimate(n)
    errors = np.array([estimate.errors for estimate in estimates if estimate.errors is not None])
    shared = np.where(np.isnan(errors).all(axis=0), np.nan, np.nansum(errors, axis=0) / len(values))
    return with_interval(n, math.fsum(values) / len(values), shared)


def proportion(hits: Counts, games: Counts) -> Estimate:
    """A share of games, with Wilson's score interval."""
    if not (n := int(games.sum())):
        return Estimate(n)
    (share, errors), weight = _ratio_of(hits, games), Z**2 / n
    center = (share + weight / 2) / (1 + weight)
    margin = Z * math.sqrt(share * (1 - share) / n + weight / (4 * n)) / (1 + weight)
    low, high = min(max(center - margin, 0.0), share), max(min(center + margin, 1.0), share)
    return Estimate(n, share, low, high, errors, (hits, games))


def quantile(values: Counts | NDArray[np.float64], counts: Counts, level: float, n: int, beyond: int = 0) -> Estimate:
    """The least value with `level` of the histogram at or below it, between two order statistics.

    The interval counts `n` independent games, even where the histogram has several values for each. `beyond` more are
    larger than any in it, and what falls among those is unknown.
    """
    below = np.cumsum(counts)
    if not below.size:
        return Estimate(n + beyond)
    n += beyond

    def at(share: float) -> float | None:
        place = np.searchsorted(below, share * (below[-1] + beyond) * (1 - 1e-14))
        return float(values[place]) if place < len(values) else None

    reach = Z * math.sqrt(level * (1 - level) / n) + 1 / n
    if level - reach <= 0 or level + reach >= 1 or at(level + reach) is None:
        return Estimate(n, at(level))
    return Estimate(n, at(level), at(level - reach), at(level + reach))


def are_too_few(groups: int, amounts: NDArray[Any]) -> bool:
    """Whether so many groups are too few to judge an error by. Half of those with any amount will do."""
    return groups < FEWEST_DIFFERING and groups < int(np.count_nonzero(amounts)) / 2


def difference(variant: Estimate, baseline: Estimate) -> Difference:
    """`variant` less `baseline`, paired by group wherever enough groups differ."""
    if variant.value is None or baseline.value is None:
        return Difference()
    gap = variant.value - baseline.value
    if variant.margin is None or baseline.margin is None:
        return Difference(gap)
    if variant.errors is not None and baseline.errors is not None and not _seldom_differ(variant, baseline):
        spread = _spread(_less(variant.errors, baseline.errors))
        if spread is None:
            return Difference(gap)
        error, freedom = spread
        if error > 1e-12 * abs(baseline.value):
            error = math.hypot(error, variant.unpaired, baseline.unpaired)
            margin = error * students_t(freedom)
            return Difference(gap, gap - margin, gap + margin, 2 * float(special.stdtr(freedom, -abs(gap) / error)))
    # With no pairing to go by, the two margins add as if independent, which errs on the wide side.
    margin = math.hypot(variant.margin, baseline.margin)
    p = 2 * float(special.ndtr(-Z * abs(gap) / margin)) if margin else float(gap == 0)
    return Difference(gap, gap - margin, gap + margin, p)


def relative_change(variant: Estimate, baseline: Estimate) -> Estimate:
    """`variant` over `baseline`, less 1, with the delta method's interval."""
    if variant.value is None or not baseline.value:
        return Estimate(variant.n)
    times = variant.value / baseline.value
    reach = difference(variant, baseline.scaled(times)).high
    if reach is None:
        return Estimate(variant.n, times - 1)
    return Estimate(variant.n, times - 1, times - 1 - reach / baseline.value, times - 1 + reach / baseline.value)


def holm(p_values: list[float]) -> list[float]:
    """Holm's step-down adjustment for making all these claims at once."""
    adjusted, worst = [0.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = worst = max(worst, min(1.0, p_values[index] * (len(p_values) - rank)))
    return adjusted


def _seldom_differ(one: Estimate, other: Estimate) -> bool:
    if one.counts is None or other.counts is None:
        return False
    (amounts, units), (other_amounts, other_units) = one.counts, other.counts
    if np.count_nonzero(differing := amounts != other_amounts) >= FEWEST_DIFFERING:
        return False
    return are_too_few(int(np.count_nonzero(differing | (units != other_units))), amounts + other_amounts)


def _less(one: NDArray[np.float64], other: NDArray[np.float64]) -> NDArray[np.float64]:
    """A group that only one of them lacks counts as 0 there."""
    gaps = one - other
    return np.where(np.isnan(one), -other, np.where(np.isnan(other), one, gaps)) if math.isnan(gaps.sum()) else gaps


def with_interval(n: int, value: float, errors: NDArray[np.float64], least: float = 0.0) -> Estimate:
    if (margin := _margin(errors)) is None:
        return Estimate(n, value, errors=errors)
    return Estimate(n, value, max(value - margin, least), value + margin, errors)


def _margin(errors: NDArray[np.float64]) -> float | None:
    spread = _spread(errors)
    return None if spread is None else spread[0] * students_t(spread[1])


@cache
def students_t(freedom: int) -> float:
    return float(special.stdtrit(freedom, 1 - ALPHA / 2))


def _spread(errors: NDArray[np.float64]) -> tuple[float, int] | None:
    """The standard error and its degrees of freedom. One group gives none."""
    if math.isnan(size := math.hypot(*errors.tolist())):
        size = math.hypot(*(errors := errors[~np.isnan(errors)]).tolist())
    groups = len(errors)
    return (size * math.sqrt(groups / (groups - 1)), groups - 1) if groups > 1 else None


def games_to_show(rate: float, fair: float) -> int:
    """The fewest games in which wins at `rate` reach the test's upper tail, of ALPHA / 2, with a chance of POWER."""
    spread = Z * math.sqrt(fair * (1 - fair)) + NormalDist().inv_cdf(POWER) * math.sqrt(rate * (1 - rate))
    roughly = (spread / (rate - fair)) ** 2
    if roughly > _MOST_EXACT:
        return math.ceil(roughly)
    # Wins are whole numbers, so the power rises in a sawtooth, and only a scan finds where it first suffices.
    blocks = (np.arange(first, first + _BLOCK) for first in count(max(int(roughly - math.sqrt(roughly)), 1), _BLOCK))
    enough = (games[special.bdtrc(_most_by_luck(games, fair), games, rate) >= POWER] for games in blocks)
    return next(int(games[0]) for games in enough if games.size)


def _most_by_luck(games: NDArray[np.int64], fair: float) -> NDArray[np.int64]:
    """The most wins that the test still puts down to luck."""
    roughly = games * fair + Z * np.sqrt(games * fair * (1 - fair))
    wins: NDArray[np.int64] = np.clip(roughly - 2, 0, games).astype(np.int64)
    while (too_low := special.bdtrc(wins, games, fair) > ALPHA / 2).any():
        wins += too_low
    return wins
