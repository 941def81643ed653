"""Variants side by side: changes from the baseline, win rates, the length of a game, and skill."""

import textwrap
from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.measures import Measured
from ludosim.analysis.tally import PAIR_BASE
from ludosim.report.figures import style
from ludosim.report.figures.style import BLUE, DASHES, FAINT, INK, MARKERS, ORANGE, PALETTE, Labels
from ludosim.report.gauges import Gauge, gauge
from ludosim.report.names import kind_of_player, title_of
from ludosim.report.skill import wins_by_table

_STEPS = 200
_BACKING = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}  # so that no line strikes a number out


def overview(comparison: Comparison, variants: Sequence[Measured], gauges: Sequence[Gauge], label: Labels) -> Figure:
    names = [label(title_of(measured.variant), 28) for measured in variants]
    figure, all_axes = style.panels(len(gauges), 2, 0.6 + style.row_height(names) * len(names), sharey=True)
    for axes, each in zip(all_axes, gauges, strict=True):
        draw_changes(axes, comparison, each, variants, names)
    return figure


def draw_changes(
    axes: Axes, comparison: Comparison, each: Gauge, variants: Sequence[Measured], names: Sequence[str]
) -> None:
    """A bar for each variant, from its baseline's value to its own. Only a clear change has a color."""
    estimates, rows = [each.read(measured) for measured in variants], range(len(variants))
    value, low, high = style.as_arrays(estimates)
    before = style.as_arrays([each.read(comparison.baseline_of(measured)) for measured in variants])[0]
    colors = [
        (ORANGE if rises else BLUE) if each.differs(comparison, measured) else FAINT
        for measured, rises in zip(variants, value > before, strict=True)
    ]
    axes.use_sticky_edges = False
    axes.barh(rows, np.nan_to_num(value - before), left=np.where(np.isnan(before), value, before), color=colors)
    axes.hlines(rows, low, high, color=INK, linewidth=1)
    axes.plot(value, rows, "o", color=INK, markersize=3)
    for row, estimate in enumerate(estimates):
        if estimate.value is not None:
            way = -1 if value[row] < before[row] else 1
            end = (estimate.low if way < 0 else estimate.high) or estimate.value
            text = axes.annotate(each.text(estimate), (end, row), (4 * way, 0), textcoords="offset points")
            text.set(size=9, bbox=_BACKING, ha="right" if way < 0 else "left", va="center", in_layout=False)
    mark_fair(axes.axvline, each, variants[0])
    axes.set_title(textwrap.fill(each.title, 30))
    axes.margins(x=0.3)
    style.name_rows(axes, names)
    style.label_axis(axes.xaxis, each.unit == "share")


def mark_fair(draw_line: Callable[..., object], each: Gauge, measured: Measured) -> None:
    if each.signed or each.declared.is_win_rate:
        style.mark_fair_share(draw_line, 0 if each.signed else measured.variant.table.fair_share)


def win_rates(variants: Sequence[Measured], metric: str, across: str, label: Labels) -> Figure:
    """Each variant's wins, by the metric's rows, which the axis calls `across`."""
    rows = list(dict.fromkeys(of for measured in variants for of in measured.family(metric)))
    figure, axes, names = _one_panel(variants, 2.2, label)
    lines = []
    for at, measured in enumerate(variants):
        value, low, high = style.as_arrays(list(measured.family(metric).values()))
        places = [rows.index(of) + 0.08 * (at - (len(variants) - 1) / 2) for of in measured.family(metric)]
        axes.vlines(places, low, high, color=PALETTE[at], linewidth=1.2)
        lines += axes.plot(places, value, MARKERS[at], color=PALETTE[at], markersize=5)
    for fair in {measured.variant.table.fair_share for measured in variants}:
        style.mark_fair_share(axes.axhline, fair)
    axes.set_xticks(range(len(rows)), [label(of, max(72 // len(rows), 4)) for of in rows])
    axes.set(xlim=(-0.5, len(rows) - 0.5), xlabel=across, ylabel="Games won")
    style.label_axis(axes.yaxis, is_share=True)
    style.add_legend(figure, lines, names)
    return figure


def lengths(variants: Sequence[Measured], label: Labels) -> Figure:
    """The share of games that are over by each minute. The axis ends where all but one game in 200 have."""
    curves, (figure, axes, names) = list(map(_over_by, variants)), _one_panel(variants, 2.4, label)
    times = np.linspace(0, 1.05 * max(minutes[np.searchsorted(over, 0.995)] for minutes, over in curves), _STEPS)
    lines = []
    for at, (minutes, over) in enumerate(curves):
        shares = np.append(0, over)[np.searchsorted(minutes, times, side="right")]
        lines += axes.plot(times, shares, color=PALETTE[at], linestyle=DASHES[at % len(DASHES)])
    axes.set(xlabel="Minutes of play", ylabel="Games over by then", xlim=(0, times[-1]), ylim=(0, 1.02))
    axes.set_yticks([0, 0.5, 0.9, 1], ["none", "half", "9 in 10", "all"])
    axes.grid(True)
    style.add_legend(figure, lines, names)
    return figure


def _one_panel(variants: Sequence[Measured], height: float, label: Labels) -> tuple[Figure, Axes, list[str]]:
    """With room for a legend of these variants, and their names."""
    names = [label(title_of(measured.variant), 34) for measured in variants]
    figure, (axes,) = style.panels(1, 1, height + 0.8 * style.row_height(names) * ((len(names) + 1) // 2))
    return figure, axes, names


def _over_by(measured: Measured) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    experiment = measured.experiment
    if experiment.seconds_per_move:
        pairs, counts = measured.tally.histogram("rolls_and_moves")
        seconds = np.dot([experiment.seconds_per_roll, experiment.seconds_per_move], np.divmod(pairs, PAIR_BASE))
    else:
        rolls, counts = measured.tally.histogram("rolls_histogram")
        seconds = rolls * experiment.seconds_per_roll
    order = np.argsort(seconds)
    return seconds[order] / 60, np.cumsum(counts[order]) / counts.sum()


def ladders(variants: Sequence[Measured], label: Labels) -> Figure:
    """A row for each variant: the skilled player's wins against each table, and the games until that shows."""
    experiment, needed = variants[0].experiment, gauge("skill_games_needed")
    names = [label(title_of(measured.variant), 28) for measured in variants]
    figure, (axes,) = style.panels(1, 1, 1.4 + (style.row_height(names) + 0.05) * len(names))
    rates, lines = list(map(wins_by_table, variants)), []
    tables = [name for name in experiment.skill_tables if any(name in each for each in rates)][: len(PALETTE)]
    for at, name in enumerate(tables):
        rows = [row + 0.14 * (at - (len(tables) - 1) / 2) for row, each in enumerate(rates) if name in each]
        value, low, high = style.as_arrays([each[name] for each in rates if name in each])
        axes.hlines(rows, low, high, color=PALETTE[at])
        lines += axes.plot(value, rows, MARKERS[at], color=PALETTE[at], markersize=5)
    for row, measured in enumerate(variants):
        axes.vlines(measured.variant.table.fair_share, row - 0.5, row + 0.5, style.QUIET, "--", linewidth=1)
        axes.text(1.02, row, needed.text(needed.read(measured)), transform=axes.get_yaxis_transform(), va="center")
    axes.text(1.02, 1, "Games\nto show", transform=axes.transAxes, va="bottom", size=9, color=style.QUIET)
    axes.set(xlim=(0, 1), xlabel="Games won. Dashed: by luck alone")
    style.name_rows(axes, names)
    style.label_axis(axes.xaxis, is_share=True, ticks=5)
    style.add_legend(figure, lines, [label(f"Against {kind_of_player(name, experiment)}") for name in tables], 3)
    return figure
