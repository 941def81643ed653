"""Variants side by side: headline measures, win rates and the length of a game."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.figure import Figure

from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import METRICS
from ludosim.report.figures.labels import Labels
from ludosim.report.figures.style import (
    BLUE,
    DASHES,
    ORANGE,
    PALETTE,
    QUIET,
    add_legend,
    as_arrays,
    label_axis,
    mark_fair_share,
    name_rows,
    panels,
    row_height,
)
from ludosim.report.headlines import Headline, headlines

_BINS = 60


def overview(variants: Sequence[Measured], label: Labels) -> Figure:
    """A row for each variant in a panel for each headline measure."""
    names = [label(measured.variant.name, 28) for measured in variants]
    shown = headlines(variants[0].experiment.sampled)
    figure, all_axes = panels(len(shown), 2, 0.7 + row_height(names) * len(names), sharey=True)
    for axes, headline in zip(all_axes, shown, strict=True):
        value, low, high = as_arrays([measured.concluded(headline.metric) for measured in variants])
        axes.hlines(range(len(names)), low, high, color=BLUE, linewidth=1.5)
        axes.plot(value, range(len(names)), "o", color=BLUE, markersize=4.5)
        _mark_no_edge(axes.axvline, headline)
        axes.set_title(headline.column)
        axes.margins(x=0.1)
        name_rows(axes, names)
        label_axis(axes.xaxis, METRICS[headline.metric].unit == "share")
        axes.yaxis.grid(True)
    return figure


def cloud(variants: Sequence[Measured]) -> Figure:
    """Too many variants to name: each headline measure against the length of a game, with the first marked."""
    length, *others = headlines(variants[0].experiment.sampled)
    rolls = as_arrays([measured[length.metric] for measured in variants])[0]
    figure, all_axes = panels(len(others), 1, 2.3, sharex=True)
    for axes, headline in zip(all_axes, others, strict=True):
        value, low, high = as_arrays([measured.concluded(headline.metric) for measured in variants])
        axes.vlines(rolls, low, high, color=BLUE, linewidth=0.8, alpha=0.35)
        axes.plot(rolls, value, "o", color=BLUE, markersize=3.5)
        axes.plot(rolls[0], value[0], "D", color=ORANGE, markersize=7)
        _mark_no_edge(axes.axhline, headline)
        axes.set_title(headline.column)
        label_axis(axes.yaxis, is_share=True)
    all_axes[-1].set_xlabel(length.column)
    return figure


def _mark_no_edge(draw_line: Callable[..., object], headline: Headline) -> None:
    if METRICS[headline.metric].signed:
        mark_fair_share(draw_line, 0)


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
        axes.set_title(label(measured.variant.name, 54 // min(across, len(variants))))
        label_axis(axes.yaxis, is_share=True)
    if not by_strategy:
        figure.supxlabel("Place in the order of play" if metric == "win_by_order" else "Seat", fontsize=10, color=QUIET)
    return figure


def lengths(variants: Sequence[Measured], label: Labels) -> Figure:
    histograms = [measured.tally.histogram("rolls_histogram") for measured in variants]
    names = [label(measured.variant.name, 34) for measured in variants]
    figure, (axes,) = panels(1, 1, 3 + 0.8 * row_height(names) * ((len(names) + 1) // 2))
    # The axis ends where all but one game in a thousand have.
    end = max(values[np.searchsorted(np.cumsum(counts), 0.999 * counts.sum())] for values, counts in histograms)
    width = int(end) // _BINS + 1
    edges = np.arange(0, end + 2 * width, width) + 0.5
    lines = []
    for place, (values, counts) in enumerate(histograms):
        shares = np.histogram(values, edges, weights=counts / counts.sum())[0]
        middles, color = edges[:-1] + width / 2, PALETTE[place % len(PALETTE)]
        lines += axes.plot(middles, shares, color=color, linestyle=DASHES[place % len(DASHES)])
        axes.fill_between(middles, shares, color=color, alpha=0.08, linewidth=0)
    axes.set(xlabel="Rolls in a game", ylabel=f"Games, per {width} rolls", xlim=(0, edges[-1]), ylim=(0, None))
    label_axis(axes.yaxis, is_share=True)
    add_legend(figure, lines, names)
    return figure
