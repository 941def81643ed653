"""Variants side by side: the scorecard's measures, win rates, the length of a game, and where pieces are captured."""

import textwrap
from collections.abc import Callable, Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ludosim.analysis.measures import Measured
from ludosim.analysis.tally import PAIR_BASE
from ludosim.report.figures.board import draw_board
from ludosim.report.figures.style import (
    BLUE,
    DASHES,
    INK,
    PALETTE,
    QUIET,
    Labels,
    add_legend,
    as_arrays,
    label_axis,
    mark_fair_share,
    name_rows,
    panels,
    row_height,
)
from ludosim.report.gauges import Gauge, gauge
from ludosim.report.names import title_of
from ludosim.sources import RUNGS

_STEPS = 200
_BACKING = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}  # so that no line strikes a number out


def overview(
    variants: Sequence[Measured], baselines: Sequence[Measured], gauges: Sequence[Gauge], label: Labels
) -> Figure:
    """A bar for each variant in a panel for each measure."""
    names = [label(title_of(measured.variant), 28) for measured in variants]
    figure, all_axes = panels(len(gauges), 2, 0.7 + row_height(names) * len(names), sharey=True)
    for axes, each in zip(all_axes, gauges, strict=True):
        estimates = [each.read(measured) for measured in variants]
        value, low, high = as_arrays(estimates)
        axes.barh(range(len(names)), value, color=[QUIET if m in baselines else BLUE for m in variants], height=0.65)
        axes.hlines(range(len(names)), low, high, color=INK, linewidth=1.2)
        for row, estimate in enumerate(estimates):
            text = "no value" if estimate.value is None else each.text(estimate)  # a bare row would read as 0
            end = max(estimate.high or estimate.value or 0, 0)
            axes.annotate(text, (end, row), (3, 0), textcoords="offset points", va="center", size=9, bbox=_BACKING)
        mark_fair(axes.axvline, each, variants[0])
        axes.set_title(textwrap.fill(each.title, 26))
        axes.margins(x=0.22)
        name_rows(axes, names)
        label_axis(axes.xaxis, each.unit == "share")
    return figure


def mark_fair(draw_line: Callable[..., object], each: Gauge, measured: Measured) -> None:
    if each.signed or each.declared.is_win_rate:
        mark_fair_share(draw_line, 0 if each.signed else measured.variant.table.fair_share)


def win_rates(variants: Sequence[Measured], metric: str, label: Labels) -> Figure:
    """A panel for each variant, all at one scale around their fair shares."""
    by_strategy = metric == "win_by_strategy"
    across = 1 if by_strategy else 2 if len(variants) in (2, 4) else 3
    figure, all_axes = panels(len(variants), across, 2.2 if len(variants) > 1 else 2.8)
    families = [as_arrays(list(measured.family(metric).values())) for measured in variants]
    fair_shares = [measured.variant.table.fair_share for measured in variants]
    reach = 1.15 * max(np.abs(family - fair).max() for family, fair in zip(families, fair_shares, strict=True))
    for axes, measured, (value, low, high), fair in zip(all_axes, variants, families, fair_shares, strict=True):
        places = range(len(value))
        mark_fair_share(axes.axhline, fair)
        axes.vlines(places, low, high, color=BLUE, linewidth=1.5)
        axes.plot(places, value, "o", color=BLUE, markersize=4.5)
        ticks = [label(of, 72 // len(value)) if by_strategy else of for of in measured.family(metric)]
        axes.set_xticks(places, ticks)
        axes.set(xlim=(-0.5, len(value) - 0.5), ylim=(max(fair - reach, 0), min(fair + reach, 1)))
        axes.set_title(label(title_of(measured.variant), 54 // min(across, len(variants))))
        label_axis(axes.yaxis, is_share=True)
    figure.supylabel("Games won", fontsize=10, color=QUIET)
    if not by_strategy:
        figure.supxlabel("Place in the order of play" if metric == "win_by_order" else "Seat", fontsize=10, color=QUIET)
    return figure


def lengths(variants: Sequence[Measured], label: Labels) -> Figure:
    """The share of games that are over by each minute."""
    curves = list(map(_over_by, variants))
    names = [label(title_of(measured.variant), 34) for measured in variants]
    figure, (axes,) = panels(1, 1, 3 + 0.8 * row_height(names) * ((len(names) + 1) // 2))
    # The axis ends where all but one game in 200 have.
    times = np.linspace(0, 1.05 * max(minutes[np.searchsorted(over, 0.995)] for minutes, over in curves), _STEPS)
    lines = []
    for place, (minutes, over) in enumerate(curves):
        shares = np.append(0, over)[np.searchsorted(minutes, times, side="right")]
        lines += axes.plot(times, shares, color=PALETTE[place % len(PALETTE)], linestyle=DASHES[place % len(DASHES)])
    axes.set(xlabel="Minutes of play", ylabel="Games over by then", xlim=(0, times[-1]), ylim=(0, 1.02))
    axes.set_yticks([0, 0.5, 0.9, 1], ["none", "half", "9 in 10", "all"])
    axes.grid(True)
    add_legend(figure, lines, names)
    return figure


def ladders(variants: Sequence[Measured], label: Labels) -> Figure:
    """The expert's wins as its mistakes go from none to all, with a panel for each size of table."""
    sizes = sorted({measured.variant.table.sides for measured in variants})
    names = [label(title_of(measured.variant), 34) for measured in variants]
    height = 3 + 0.8 * row_height(names) * ((len(names) + 1) // 2)
    figure, all_axes = panels(len(sizes), 4, height if len(sizes) < 5 else height / 2)
    lines, noun = [], "side" if any(measured.variant.rules.teams for measured in variants) else "player"
    for place, measured in enumerate(variants):
        axes, color = all_axes[sizes.index(measured.variant.table.sides)], PALETTE[place % len(PALETTE)]
        value, low, high = as_arrays([gauge("skill_ladder", f"{rung}%").read(measured) for rung in RUNGS])
        axes.fill_between(RUNGS, low, high, color=color, alpha=0.15, linewidth=0)
        lines += axes.plot(RUNGS, value, color=color, linestyle=DASHES[place % len(DASHES)], marker="o", markersize=3)
    for axes, sides in zip(all_axes, sizes, strict=True):
        mark_fair_share(axes.axhline, 1 / sides)
        axes.set_xticks(RUNGS[::2], ["none", "half", "all"])
        axes.set(xlabel="Choices made at random", title=f"{sides} {noun}s" if len(sizes) > 1 else "", ylim=(0, None))
        label_axis(axes.yaxis, is_share=True, ticks=6)
    all_axes[0].set_ylabel("Games won")
    add_legend(figure, lines, names)
    return figure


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


def capture_maps(variants: Sequence[Measured], label: Labels) -> Figure:
    figure, all_axes = panels(len(variants), 2, 3.2 if len(variants) > 1 else 5.2)
    heats = [np.array([square.value or 0.0 for square in m.family("captures_by_square").values()]) for m in variants]
    # The starts have many times the captures of other squares, and on an even scale would leave those all alike.
    scale = ScalarMappable(PowerNorm(0.5, 0, max(heat.max() for heat in heats) or 1.0), colormaps["YlOrBr"])
    for axes, measured, heat in zip(all_axes, variants, heats, strict=True):
        draw_board(axes, measured.variant.table, [tuple(color) for color in scale.to_rgba(heat)])
        axes.set_title(label(title_of(measured.variant)), loc="center")
    bar = figure.colorbar(scale, ax=list(all_axes), shrink=0.8 if len(variants) < 3 else 0.45)
    bar.set_label("Captures on the square in one game")
    return figure
