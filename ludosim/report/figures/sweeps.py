"""The figures of many variants: a sweep's curves and heat maps, and length against skill."""

import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize, TwoSlopeNorm
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from ludosim.analysis.estimates import Estimate
from ludosim.analysis.goals import meets_all
from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import Unit
from ludosim.report.figures import style
from ludosim.report.figures.charts import mark_fair
from ludosim.report.figures.style import BLUE, DASHES, FAINT, GREEN, INK, ORANGE, PALETTE, QUIET, Labels
from ludosim.report.gauges import Gauge
from ludosim.report.goals import axes_of, best_first, best_tradeoffs, bounds_on
from ludosim.report.names import key_title, title_of, value_words

_MOST_TICKS = 12
_MOST_WRITTEN_CELLS = 8  # across or down
_NARROWEST_SCALE = 10  # in margins of a cell

Cells = Sequence[Sequence[Estimate]]
_EMPTY = Estimate(0)
_MOST_NAMED = 6
_LINE_HEIGHT = 0.028  # of a name, as a share of the axes
_WIDE_RANGE = 12  # times, beyond which lengths get a log scale


def curves(families: dict[str, list[Measured]], key: str, shown: Sequence[Gauge], label: Labels) -> Figure:
    """A sweep of one key: a curve with its band for each variant that was swept."""
    swept = [measured for family in families.values() for measured in family]
    ticks = _swept_values(swept, key)
    is_number = all(tick.isdigit() for tick in ticks)
    places = {tick: int(tick) if is_number else place for place, tick in enumerate(ticks)}
    figure, all_axes = style.panels(len(shown), 2, 2.6 if is_number else 3.1)
    for axes, each in zip(all_axes, shown, strict=True):
        lines = []
        for number, family in enumerate(families.values()):
            ordered = sorted(family, key=lambda measured: places[measured.variant.point[key]])
            x, color = [places[measured.variant.point[key]] for measured in ordered], PALETTE[number]
            value, low, high = style.as_arrays([each.read(measured) for measured in ordered])
            axes.fill_between(x, low, high, color=color, alpha=0.2, linewidth=0)
            lines += axes.plot(x, value, color=color, linestyle=DASHES[number % 4], marker="o", markersize=3)
        mark_fair(axes.axhline, each, swept[0])
        if each.unit != "share":  # or a change of a tenth of a minute would fill the panel
            axes.set_ylim(0, 1.08 * max([axes.get_ylim()[1], *bounds_on(each, swept[0]).values()]))
        mark_goals(axes, {}, bounds_on(each, swept[0]))
        if is_number:
            axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        else:
            _name_columns(axes, [label(tick, 20) for tick in _ticks(swept, key)])
        axes.set(title=textwrap.fill(each.title, 30), xlabel=_axis_title(swept, key, 38))
        style.label_axis(axes.yaxis, each.unit == "share")
    if len(families) > 1:
        style.add_legend(figure, lines, [label(name, 34) for name in families])
    return figure


def sweep_map(family: Sequence[Measured], keys: Sequence[str], shown: Sequence[Gauge], label: Labels) -> Figure:
    """A sweep of two keys: a heat map for each measure."""
    down, across = (_swept_values(family, key) for key in keys)
    at = {tuple(measured.variant.point.values()): measured for measured in family}
    is_small = max(len(down), len(across)) <= _MOST_WRITTEN_CELLS
    in_a_row = 1 if is_small and len(across) > 4 else 2
    figure, all_axes = style.panels(len(shown), in_a_row, 1.1 + 0.4 * len(down) if is_small else 3.2)
    for axes, each in zip(all_axes, shown, strict=True):
        grid = [[each.read(at[y, x]) if (y, x) in at else _EMPTY for x in across] for y in down]
        rows, columns = ([label(tick, 18) for tick in _ticks(family, key)] for key in keys)
        heat_map(axes, grid, rows, columns, each.unit, each.text)
        axes.set_title(textwrap.fill(each.title, 60 // in_a_row))
        axes.set(ylabel=_axis_title(family, keys[0], 22), xlabel=_axis_title(family, keys[1], 76 // in_a_row))
    return figure


def color_scale(grid: Cells) -> Normalize:
    """Stretched over differences that are only noise, the colors would show a pattern where there is none."""
    known = [(cell.value, cell.margin or 0) for row in grid for cell in row if cell.value is not None]
    if not known:
        return Normalize()
    values, margins = np.array(known).T
    middle, span = (values.min() + values.max()) / 2, max(np.ptp(values), _NARROWEST_SCALE * np.median(margins))
    return Normalize(middle - span / 2, middle + span / 2)


def _swept_values(variants: Sequence[Measured], key: str) -> list[str]:
    values = list(dict.fromkeys(measured.variant.point[key] for measured in variants))
    return sorted(values, key=int) if all(value.isdigit() for value in values) else values


def _ticks(variants: Sequence[Measured], key: str) -> list[str]:
    """Numbers stay as they are, under the axis' title. Other values are told in words."""
    values = _swept_values(variants, key)
    if all(value.isdigit() for value in values):
        return values
    holders = {measured.variant.point[key]: measured.variant for measured in variants}
    has_words = {value for value in values if (f"{key}={value}", key) in holders[value].name_parts}
    return [value_words(holders[value], key) if value in has_words else value for value in values]


def _axis_title(variants: Sequence[Measured], key: str, width: int) -> str:
    return textwrap.fill(key_title(key), width) if all(tick.isdigit() for tick in _swept_values(variants, key)) else ""


def _name_columns(axes: Axes, names: Sequence[str]) -> None:
    step = -(-len(names) // _MOST_TICKS) if all(name.isdigit() for name in names) or len(names) > 32 else 1
    room = 70 * axes.get_position().width
    crowded = sum(max(map(len, name.split("\n"))) + 1 for name in names[::step]) > room
    slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if crowded else {}
    axes.set_xticks(range(0, len(names), step), names[::step], **slant)


def heat_map(
    axes: Axes,
    grid: Cells,
    down: Sequence[str],
    across: Sequence[str],
    unit: Unit,
    text_of: Callable[[Estimate], str],
    fair: float | None = None,
) -> None:
    """A small map has each value written in, and a large one has a scale. Gray cells have none."""
    values = np.ma.masked_invalid([style.as_arrays(row)[0] for row in grid])
    colors, norm = ("cividis", color_scale(grid)) if fair is None else ("PuOr_r", TwoSlopeNorm(fair, 0, 1))
    edges = np.arange(len(across) + 1) - 0.5, np.arange(len(down) + 1) - 0.5
    mesh = axes.pcolormesh(*edges, values, cmap=colors, norm=norm)
    axes.set_facecolor("#e8ebee")
    style.name_rows(axes, down)
    if len(down) > 2 * _MOST_TICKS and fair is None:
        step = -(-len(down) // _MOST_TICKS)
        axes.set_yticks(range(0, len(down), step), down[::step])
    _name_columns(axes, across)
    if max(values.shape) > _MOST_WRITTEN_CELLS:
        scale = axes.figure.colorbar(mesh, ax=axes)
        style.label_axis(scale.ax.yaxis, unit == "share")
        scale.ax.grid(False)
        return
    for y, x in np.argwhere(~np.ma.getmaskarray(values)):
        ink = style.ink_on(mesh.to_rgba(values[y, x]))
        axes.text(x, y, text_of(grid[y][x]), ha="center", va="center", fontsize=8, color=ink)


def length_against_skill(variants: Sequence[Measured], baseline: Measured, label: Labels) -> Figure:
    length, skill = axes_of(variants)
    figure, (axes,) = style.panels(1, 1, 5.2)

    def points(some: Sequence[Measured]) -> list[np.ndarray]:
        return [style.as_arrays([each.read(measured) for measured in some])[0] for each in (length, skill)]

    best, with_goals = best_tradeoffs(variants), [measured for measured in variants if measured.goals]
    meeting = best_first(list(filter(meets_all, with_goals)))
    x, y = points(variants)
    axes.plot(x, y, "o", color=FAINT, markersize=5, label="A variant")
    axes.plot(*points(best), "o-", color=BLUE, markersize=5, linewidth=1.2, label="Best trade-offs")
    if meeting:
        axes.plot(*points(meeting), "s", color=GREEN, markersize=9, fillstyle="none", label="Meets the goals")
    if baseline in variants:
        axes.plot(*points([baseline]), "D", color=ORANGE, markersize=6, label="Baseline")
    style.label_axis(axes.yaxis, skill.unit == "share", ticks=6)
    if np.nanmax(x) > _WIDE_RANGE * np.nanmin(x):
        axes.set_xscale("log")
        axes.xaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), minor_formatter=NullFormatter())
        axes.xaxis.set_major_formatter("{x:g}")
    axes.set(xlabel=length.title, ylabel=skill.title)
    mark_goals(axes, bounds_on(length, variants[0]), bounds_on(skill, variants[0]))

    named = list(dict.fromkeys([*meeting[:1], *best[:: -(-len(best) // _MOST_NAMED)], best[-1]]))
    named = [measured for measured in named if not np.isnan(points([measured])).any()]
    named.sort(key=lambda measured: skill.read(measured).value or 0)
    names = [label(title_of(m.variant), 32, most_lines=4) for m in named]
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
