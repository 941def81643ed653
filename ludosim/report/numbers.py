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
    if margin is None or all(math.isclose(number, round(number)) for number in (value, margin)):
        places = 0  # whole already, as a percentile of rolls is
    else:
        places = _places(margin) if margin else 1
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
