"""Numbers with no more digits than their intervals support."""

import math

from ludosim.analysis.estimates import Estimate
from ludosim.analysis.metrics import Unit

MISSING = "–"


def with_margin(estimate: Estimate, unit: Unit = "number", signed: bool = False) -> str:
    """Such as `332.8 ± 0.1`, or `25.38% ± 0.09` for a share, whose margin is in points."""
    value, margin = digits(estimate, unit, signed)
    if estimate.value is None or unit == "count":
        return value
    return f"{value} (too few games)" if margin is None else value if margin == "0" else f"{value} ± {margin}"


def digits(estimate: Estimate, unit: Unit = "number", signed: bool = False) -> tuple[str, str | None]:
    """The value and its margin as text. The margin keeps one digit, or two if the first is a 1."""
    if estimate.value is None:
        return MISSING, None
    factor, suffix = (100, "%") if unit == "share" else (1, "")
    value, margin = estimate.value * factor, None if estimate.margin is None else estimate.margin * factor
    if margin is None or is_whole(estimate, unit):
        places = 0
    elif margin:
        places = _places(margin)
    else:
        places = 1
    text = f"{round(value, places) + 0.0:{'+' if signed else ''},.{places}f}{suffix}"
    return text, None if margin is None else f"{margin:,.{places if margin else 0}f}"


def bare_digits(estimate: Estimate, unit: Unit = "share", signed: bool = False) -> tuple[str, str | None]:
    """As `digits` with no percent sign, for a difference of shares, which is in points."""
    value, margin = digits(estimate, unit, signed)
    return value.removesuffix("%"), margin


def bound(*shares: Estimate) -> str:
    """How large any of these could be at most, either way, in points, rounded up."""
    size = 100 * max(abs(end or 0) for share in shares for end in (share.low, share.high))
    places = _places(size) if size else 0
    return f"{math.ceil(size * 10**places) / 10**places:,.{places}f}"


def size_of(estimate: Estimate) -> Estimate:
    """Without its sign, for a sentence that says the direction in words."""
    if estimate.value is None or estimate.value >= 0:
        return estimate
    flipped = estimate.scaled(-1)
    return Estimate(flipped.n, flipped.value, flipped.high, flipped.low)


def _places(margin: float) -> int:
    return min(max(-math.floor(math.log10(margin / 2)), 0), 6)


def plain(
    estimate: Estimate,
    unit: Unit = "number",
    signed: bool = False,
    places: int | None = None,
    has_decimals: bool = False,
) -> str:
    """With no margin: the `places` that a reader needs, by default two digits, and fewer if the interval is wide."""
    if estimate.value is None:
        return MISSING
    factor, suffix = (100, "%") if unit == "share" else (1, "")
    value, margin = estimate.value * factor, (estimate.margin or 0) * factor
    if places is None:
        places = 0 if abs(value) >= 9.95 or unit == "count" else 1 if abs(value) >= 0.995 or unit == "share" else 2
    if (is_whole(estimate, unit) and not has_decimals) or (estimate.margin is None and value >= 1):
        places = 0
    if margin > 20:
        places = 1 + math.floor(-math.log10(margin / 2))
    elif margin:  # a decimal is never finer than a fifth of the margin
        places = min(places, max(math.floor(-math.log10(margin / 5)), 0))
    shown = round(value, places) + 0.0
    return f"{shown:{'+' if signed and shown else ''},.{max(places, 0)}f}{suffix}"


def is_whole(estimate: Estimate, unit: Unit) -> bool:
    """Whether it and its margin need no decimals, as with a percentile of rolls."""
    numbers = ((number or 0) * (100 if unit == "share" else 1) for number in (estimate.value, estimate.margin))
    return all(math.isclose(number, round(number)) for number in numbers)


def told_apart(one: Estimate, other: Estimate, unit: Unit, signed: bool, places: int | None) -> tuple[str, str]:
    """Both as `plain` gives them, with more digits if they would read the same and the intervals allow it."""
    tries = [(plain(one, unit, signed, each), plain(other, unit, signed, each)) for each in (places, 1, 2)]
    return next((pair for pair in tries if _as_number(pair[0]) != _as_number(pair[1])), tries[0])


def interval(estimate: Estimate, unit: Unit = "number") -> str:
    """Such as `25.3% to 25.5%`."""
    if estimate.low is None or estimate.high is None:
        return ""
    factor, suffix = (100, "%") if unit == "share" else (1, "")
    places = _places(estimate.margin * factor) if estimate.margin else 1
    return " to ".join(f"{end * factor:,.{places}f}{suffix}" for end in (estimate.low, estimate.high))


def exact(number: float, unit: Unit = "share") -> str:
    """A fair share, or a goal's bound."""
    return f"{100 * number:.6g}%" if unit == "share" else f"{number:,.12g}"


def _as_number(text: str) -> str:
    digits = text.removesuffix("%")
    return digits.rstrip("0").rstrip(".") if "." in digits else digits
