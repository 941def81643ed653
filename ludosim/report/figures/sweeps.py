"""The figures of sweeps: curves, and heat maps."""

import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize, TwoSlopeNorm
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ludosim.analysis.estimates import Estimate
from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import Unit
from ludosim.report.figures.charts import mark_fair
from ludosim.report.figures.style import (
    DASHES,
    PALETTE,
    Labels,
    add_legend,
    as_arrays,
    ink_on,
    label_axis,
    name_rows,
    panels,
)
from ludosim.report.figures.tradeoffs import mark_goals
from ludosim.report.gauges import Gauge
from ludosim.report.goals import bounds_on
from ludosim.report.names import key_title, value_words
from ludosim.report.numbers import digits

_MOST_TICKS = 12
_MOST_WRITTEN_CELLS = 8  # across or down
_NARROWEST_SCALE = 10  # in margins of a cell

Cells = Sequence[Sequence[Estimate]]
_EMPTY = Estimate(0)


def curves(families: dict[str, list[Measured]], key: str, shown: Sequence[Gauge], label: Labels) -> Figure:
    """A sweep of one key: a curve with its band for each variant that was swept."""
    swept = [measured for family in families.values() for measured in family]
    ticks = _swept_values(swept, key)
    is_number = all(tick.isdigit() for tick in ticks)
    places = {tick: int(tick) if is_number else place for place, tick in enumerate(ticks)}
    figure, all_axes = panels(len(shown), 2, 2.6 if is_number else 3.1)
    for axes, each in zip(all_axes, shown, strict=True):
        lines = []
        for number, family in enumerate(families.values()):
            ordered = sorted(family, key=lambda measured: places[measured.variant.point[key]])
            x, color = [places[measured.variant.point[key]] for measured in ordered], PALETTE[number]
            value, low, high = as_arrays([each.read(measured) for measured in ordered])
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
        label_axis(axes.yaxis, each.unit == "share")
    if len(families) > 1:
        add_legend(figure, lines, [label(name, 34) for name in families])
    return figure


def sweep_map(family: Sequence[Measured], keys: Sequence[str], shown: Sequence[Gauge], label: Labels) -> Figure:
    """A sweep of two keys: a heat map for each measure."""
    down, across = (_swept_values(family, key) for key in keys)
    at = {tuple(measured.variant.point.values()): measured for measured in family}
    is_small = max(len(down), len(across)) <= _MOST_WRITTEN_CELLS
    in_a_row = 1 if is_small and len(across) > 4 else 2
    figure, all_axes = panels(len(shown), in_a_row, 1.1 + 0.4 * len(down) if is_small else 3.2)
    for axes, each in zip(all_axes, shown, strict=True):
        grid = [[each.read(at[y, x]) if (y, x) in at else _EMPTY for x in across] for y in down]
        rows, columns = ([label(tick, 18) for tick in _ticks(family, key)] for key in keys)
        heat_map(axes, grid, rows, columns, each.unit, text_of=each.text)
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
    return [value_words(holders[value], key, value) or value for value in values]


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
    fair: float | None = None,
    text_of: Callable[[Estimate], str] | None = None,
) -> None:
    """A small map has each value written in, and a large one has a scale. Gray cells have none."""
    values = np.ma.masked_invalid([as_arrays(row)[0] for row in grid])
    colors, norm = ("cividis", color_scale(grid)) if fair is None else ("PuOr_r", TwoSlopeNorm(fair, 0, 1))
    edges = np.arange(len(across) + 1) - 0.5, np.arange(len(down) + 1) - 0.5
    mesh = axes.pcolormesh(*edges, values, cmap=colors, norm=norm)
    axes.set_facecolor("#e8ebee")
    name_rows(axes, down)
    if len(down) > 2 * _MOST_TICKS and fair is None:
        step = -(-len(down) // _MOST_TICKS)
        axes.set_yticks(range(0, len(down), step), down[::step])
    _name_columns(axes, across)
    if max(values.shape) > _MOST_WRITTEN_CELLS:
        scale = axes.figure.colorbar(mesh, ax=axes)
        label_axis(scale.ax.yaxis, unit == "share")
        scale.ax.grid(False)
        return
    for y, x in np.argwhere(~np.ma.getmaskarray(values)):
        text, margin = (text_of(grid[y][x]), None) if text_of else digits(grid[y][x], unit)
        ink = ink_on(mesh.to_rgba(values[y, x]))
        axes.text(x, y, f"{text}\n± {margin}" if margin else text, ha="center", va="center", fontsize=8, color=ink)
