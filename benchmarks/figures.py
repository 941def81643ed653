"""Figures that are measured several times, and the table of their medians."""

import math
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple


class Figure(NamedTuple):
    """One measurement. A ratio's two sides are timed in the same round, so that they share the machine's mood."""

    label: str
    value: float
    unit: str = "×"
    least: float | None = None  # the target
    most: float | None = None


def table(rounds: Iterable[Sequence[Figure]], with_targets: bool = True) -> str:
    lines = ["| Figure | Median | Range |" + " Target |" * with_targets, "|---|--:|--:|" + "---|" * with_targets]
    for repeats in zip(*rounds, strict=True):
        first, values = repeats[0], [figure.value for figure in repeats]
        middle, spread = median(values), f"{_short(min(values))} to {_short(max(values))}" * (len(values) > 1)
        verdict = f" {_verdict(first, middle)} |" * with_targets
        lines.append(f"| {first.label} | {_short(middle)}{first.unit} | {spread} |{verdict}")
    return "\n".join(lines)


def _verdict(figure: Figure, value: float) -> str:
    if figure.least is not None:
        return f"at least {figure.least:g}: {'met' if value >= figure.least else '**missed**'}"
    if figure.most is not None:
        return f"at most {figure.most:g}: {'met' if value <= figure.most else '**missed**'}"
    return ""


def _short(value: float) -> str:
    """Three digits."""
    places = 2 - math.floor(math.log10(abs(value))) if value else 0
    return f"{round(value, places):,.{min(max(places, 0), 2)}f}"
