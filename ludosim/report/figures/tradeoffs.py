"""Length against skill, with the best trade-offs named and the goals marked."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from ludosim.analysis.goals import meets_all
from ludosim.analysis.measures import Measured
from ludosim.report.figures.style import BLUE, FAINT, GREEN, INK, ORANGE, QUIET, Labels, as_arrays, label_axis, panels
from ludosim.report.goals import axes_of, best_first, best_tradeoffs, bounds_on
from ludosim.report.names import title_of

_MOST_NAMED = 6
_MOST_ALL_NAMED = 10
_LINE_HEIGHT = 0.028  # of a name, as a share of the axes
_WIDE_RANGE = 12  # times, beyond which lengths get a log scale


def length_against_skill(variants: Sequence[Measured], baseline: Measured | None, label: Labels) -> Figure:
    length, skill = axes_of(variants)
    figure, (axes,) = panels(1, 1, 5.2)

    def points(some: Sequence[Measured]) -> list[np.ndarray]:
        return [as_arrays([each.read(measured) for measured in some])[0] for each in (length, skill)]

    best, with_goals = best_tradeoffs(variants), [measured for measured in variants if measured.goals]
    meeting = best_first(list(filter(meets_all, with_goals)))
    x, y = points(variants)
    axes.plot(x, y, "o", color=FAINT, markersize=5, label="A variant")
    axes.plot(*points(best), "o-", color=BLUE, markersize=5, linewidth=1.2, label="Best trade-offs")
    if meeting:
        axes.plot(*points(meeting), "s", color=GREEN, markersize=9, fillstyle="none", label="Meets the goals")
    if baseline:
        axes.plot(*points([baseline]), "D", color=ORANGE, markersize=6, label="Baseline")
    label_axis(axes.yaxis, skill.unit == "share", ticks=6)
    if np.nanmax(x) > _WIDE_RANGE * np.nanmin(x):
        axes.set_xscale("log")
        axes.xaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), minor_formatter=NullFormatter())
        axes.xaxis.set_major_formatter("{x:g}")
    axes.set(xlabel=length.title, ylabel=skill.title)
    mark_goals(axes, bounds_on(length, variants[0]), bounds_on(skill, variants[0]))

    spread = (
        [best[at] for at in sorted({round(at) for at in np.linspace(0, len(best) - 1, _MOST_NAMED)})] if best else []
    )
    named = list(dict.fromkeys([*meeting[:1], *spread]))
    if len(variants) <= _MOST_ALL_NAMED:
        named = [measured for measured, *at in zip(variants, x, y, strict=True) if not np.isnan(at).any()]
    named.sort(key=lambda measured: skill.read(measured).value or 0)
    names = [label(title_of(m.variant), 32, most_lines=5 if len(named) <= _MOST_NAMED + 1 else 3) for m in named]
    (bottom, top), (across, up) = axes.get_ylim(), points(named)
    gap = _LINE_HEIGHT * (1 + max(name.count("\n") + 1 for name in names))
    heights = spaced_out((up - bottom) / (top - bottom), min(gap, 1 / len(named)))
    for measured, name, height, *at in zip(named, names, heights, across, up, strict=True):
        axes.annotate(
            name,
            (at[0], at[1]),
            (1.03, height),
            textcoords="axes fraction",
            va="center",
            fontsize=8,
            color=INK,
            weight="bold" if measured in meeting[:1] else "normal",
            arrowprops={"arrowstyle": "-", "color": QUIET, "linewidth": 0.5, "relpos": (0, 0.5)},
        )
    figure.legend(loc="outside lower center", ncols=5, columnspacing=1, handletextpad=0.3)
    return figure


def spaced_out(heights: np.ndarray, gap: float) -> np.ndarray:
    """Ascending heights from 0 to 1, moved `gap` apart. A name level with its dot is not taken for another's."""
    steps = gap * np.arange(len(heights))
    return np.asarray(steps + np.maximum.accumulate(heights - steps).clip(gap / 2, 1 - gap / 2 - steps[-1]))


def mark_goals(axes: Axes, across: dict[str, float], up: dict[str, float]) -> None:
    """A line for each bound on either axis, and a shade over the part that is inside them all."""
    for draw_line, given in (axes.axvline, across), (axes.axhline, up):
        for bound in given.values():
            draw_line(bound, color=GREEN, linestyle="--", linewidth=1)
    if across or up:
        (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
        ends = [across.get("min", left), across.get("max", right)]
        axes.fill_between(
            ends, up.get("min", bottom), up.get("max", top), color=GREEN, alpha=0.1, linewidth=0, label="Goal"
        )
        axes.set(xlim=(left, right), ylim=(bottom, top))
