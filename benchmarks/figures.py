"""Figures that are measured several times, and the table of their medians."""

import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple


class Figure(NamedTuple):
    """One measurement. A ratio's two sides are timed in the same round, so that they share the machine's mood."""

    label: str
    value: float
    unit: str = "×"
    least: float | None = None  # the target
    most: float | None = None
    digits: int = 3


def table(rounds: Sequence[Sequence[Figure]], with_targets: bool = True) -> str:
    is_repeated = len(rounds) > 1
    heads = ["Figure", *(["Median", "Range"] if is_repeated else ["Value"]), *["Target"] * with_targets]
    lines = [f"| {' | '.join(heads)} |", "|---|--:|" + "--:|" * is_repeated + "---|" * with_targets]
    for repeats in zip(*rounds, strict=True):
        first, values = repeats[0], [figure.value for figure in repeats]
        middle, least, most = (_short(pick(values), first.digits) for pick in (median, min, max))
        cells = [first.label, middle + first.unit, *[f"{least}–{most}"] * is_repeated]
        lines.append(f"| {' | '.join(cells + [_verdict(first, median(values))] * with_targets)} |")
    return "\n".join(lines)


def _verdict(figure: Figure, value: float) -> str:
    if figure.least is not None:
        return f"at least {figure.least:g}: {'met' if value >= figure.least else '**missed**'}"
    if figure.most is not None:
        return f"at most {figure.most:g}: {'met' if value <= figure.most else '**missed**'}"
    return ""


def _short(value: float, digits: int) -> str:
    places = digits - 1 - math.floor(math.log10(abs(value))) if value else 0
    return f"{round(value, places):,.{min(max(places, 0), 2)}f}"
