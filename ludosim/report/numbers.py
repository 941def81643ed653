"""Numbers with no more digits than their intervals support."""

import math

from ludosim.analysis.estimates import Estimate
from ludosim.analysis.metrics import Unit

MISSING = "–"


def with_margin(estimate: Estimate, unit: Unit = "number", signed: bool = False) -> str:
    """Such as `332.8 ± 0.1`, or `25.38% ± 0.09` for a share, whose margin is in points."""
    if estimate.value is None:
        return MISSING
    value, margin = bare_digits(estimate, unit, signed)
    value += "%" if unit == "share" else ""
    if unit == "count" or estimate.margin == 0:
        return value
    return f"{value} (too few games)" if margin is None else f"{value} ± {margin}"


def bare_digits(estimate: Estimate, unit: Unit = "share", signed: bool = False) -> tuple[str, str | None]:
    """The value and its margin, with no percent sign. The margin keeps one digit, or two if the first is a 1."""
    if estimate.value is None:
        return MISSING, None
    value, margin = estimate.value * _factor(unit), (estimate.margin or 0) * _factor(unit)
    places = 0 if estimate.margin is None or is_whole(estimate, unit) else _places(margin)
    text = f"{round(value, places) + 0.0:{'+' if signed else ''},.{places}f}"
    return text, None if estimate.margin is None else f"{margin:,.{places if margin else 0}f}"


def bound(*shares: Estimate) -> str:
    """How large any of these could be at most, either way, in points, rounded up."""
    size = 100 * max(abs(end or 0) for share in shares for end in (share.low, share.high))
    places = _places(size)
    return f"{max(math.ceil(size * 10**places), 1) / 10**places:,.{places}f}"


def size_of(estimate: Estimate) -> Estimate:
    """Without its sign, for a sentence that says the direction in words."""
    if estimate.value is None or estimate.value >= 0:
        return estimate
    flipped = estimate.scaled(-1)
    return Estimate(flipped.n, flipped.value, flipped.high, flipped.low)


def plain(
    estimate: Estimate, unit: Unit = "number", signed: bool = False, places: int | None = None, decimals: bool = False
) -> str:
    """With no margin. A whole number has no `decimals` unless they are asked for."""
    if estimate.value is None:
        return MISSING
    shown, places = _rounded(estimate, unit, places)
    if is_whole(estimate, unit) and not decimals:
        places = 0
    return f"{shown:{'+' if signed and shown else ''},.{max(places, 0)}f}{'%' if unit == 'share' else ''}"


def as_shown(estimate: Estimate, unit: Unit, places: int | None) -> float:
    """The value that a reader of `plain` sees."""
    return _rounded(estimate, unit, places)[0] / _factor(unit)


def _rounded(estimate: Estimate, unit: Unit, places: int | None) -> tuple[float, int]:
    """To the `places` that a reader needs, by default two digits, and fewer if the interval is wide."""
    value, margin = (estimate.value or 0) * _factor(unit), (estimate.margin or 0) * _factor(unit)
    if places is None:
        places = 0 if abs(value) >= 9.95 or unit == "count" else 1 if abs(value) >= 0.995 or unit == "share" else 2
    if estimate.margin is None and value >= 1:
        places = 0
    elif margin > 20:
        places = 1 + math.floor(-math.log10(margin / 2))
    elif margin:  # a decimal is never finer than a fifth of the margin
        places = min(places, max(math.floor(-math.log10(margin / 5)), 0))
    return round(value, places) + 0.0, places


def is_whole(estimate: Estimate, unit: Unit) -> bool:
    """Whether it and its margin need no decimals, as with a percentile of rolls."""
    numbers = ((number or 0) * _factor(unit) for number in (estimate.value, estimate.margin))
    return all(math.isclose(number, round(number)) for number in numbers)


def interval(estimate: Estimate, unit: Unit = "number") -> str:
    """Such as `25.3% to 25.5%`."""
    if estimate.low is None or estimate.high is None:
        return ""
    places, suffix = _places((estimate.margin or 0) * _factor(unit)), "%" if unit == "share" else ""
    return " to ".join(f"{end * _factor(unit):,.{places}f}{suffix}" for end in (estimate.low, estimate.high))


def exact(number: float, unit: Unit = "share") -> str:
    """A fair share, or a goal's bound."""
    return f"{100 * number:.6g}%" if unit == "share" else f"{number:,.12g}"


def _factor(unit: Unit) -> int:
    return 100 if unit == "share" else 1


def _places(margin: float) -> int:
    return min(max(-math.floor(math.log10(margin / 2)), 0), 6) if margin else 1
