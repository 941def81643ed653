"""All that a design tried, with its goals marked."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from ludosim.analysis.measures import Measured
from ludosim.report.figures.style import BLUE, FAINT, ORANGE, label_axis, panels
from ludosim.report.figures.sweeps import mark_goals
from ludosim.report.gauges import Gauge, gauge
from ludosim.report.goals import gauge_of
from ludosim.studies.design.answers import Answer
from ludosim.studies.design.readings import Reading, SearchLog, aims_of, read

_MOST_PANELS = 6
_WIDE_RANGE = 8  # times, beyond which numbers get a log scale


def all_tried(log: SearchLog, answers: Sequence[Answer], baseline: Measured) -> Figure:
    """The first goal against each other. A lone goal stands against the game's length, or the number of changes."""
    goals = aims_of(baseline.experiment)
    gauges = [gauge_of(goal, baseline.experiment) for goal in goals]
    by_size = len(goals) == 1 and goals[0].metric.startswith(("minutes", "rolls", "turns"))
    if len(goals) == 1:
        gauges.append(Gauge("games", "Changes", "{}") if by_size else gauge("minutes"))

    def points(some: Sequence[tuple[int, Reading]]) -> np.ndarray:
        rows = [
            [
                *(each.worst(goal) if each else np.nan for each, goal in zip(reading.goals, goals, strict=True)),
                size if by_size else reading.minutes,
            ]
            for size, reading in some
        ]
        return np.array(rows, float).reshape(-1, len(goals) + 1).T

    tried = points([(each.changes, each.reading) for each in log.tried if each.reading.goals])
    confirmed = {rank: (answer.size, read(answer.measured, goals)) for rank, answer in enumerate(answers, 1)}
    confirmed = {rank: entry for rank, entry in confirmed.items() if entry[1].goals}
    finalists = points(list(confirmed.values()))
    start = points([(0, reading) for reading in [read(baseline, goals)] if reading.goals])
    count = min(len(gauges) - 1, _MOST_PANELS)
    figure, all_axes = panels(count, min(count, 2), 3.6)
    for up, axes in zip(range(len(gauges) - 1, 0, -1), all_axes, strict=False):  # an objective comes first
        axes.plot(tried[0], tried[up], "o", color=FAINT, markersize=3, alpha=0.7, label="Tried")
        if start.size:
            axes.plot(start[0], start[up], "D", color=ORANGE, markersize=6, label="Baseline")
        axes.plot(finalists[0], finalists[up], "o", color=BLUE, markersize=10, label="Finalist")
        for rank, x, y in reversed(list(zip(confirmed, finalists[0], finalists[up], strict=True))):
            circle = {"boxstyle": "circle,pad=0.15", "facecolor": BLUE, "edgecolor": "white", "linewidth": 0.6}
            axes.text(x, y, str(rank), color="white", fontsize=8, ha="center", va="center", weight="bold", bbox=circle)
        for name, axis, number in ("x", axes.xaxis, 0), ("y", axes.yaxis, up):
            label_axis(axis, gauges[number].unit == "share", ticks=6)
            least, most = np.nanmin([*tried[number], np.inf]), np.nanmax([*tried[number], 0])
            if gauges[number].unit == "number" and 0 < _WIDE_RANGE * least < most:
                axes.set(**{f"{name}scale": "log"})
                axis.set(major_locator=LogLocator(subs=(1, 2, 5)), minor_formatter=NullFormatter())
                axis.set_major_formatter("{x:g}")
            axis.set_label_text(gauges[number].title)
        if by_size:
            axes.set_yticks(range(int(tried[up].max()) + 1))
        mark_goals(axes, goals[0].bounds, goals[up].bounds if up < len(goals) else {})
    figure.legend(*all_axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return figure
