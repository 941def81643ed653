"""The look of every figure, and the pieces that they share."""

import io
import logging
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from ludosim.analysis.estimates import Estimate
from ludosim.report.figures.labels import Labels

WIDTH = 7.0  # inches; narrow enough to stay legible on a phone
INK, QUIET, FAINT = "#1d2329", "#5a6570", "#b9c1c9"
# Okabe and Ito's palette
BLUE, ORANGE, GREEN = "#0072b2", "#d55e00", "#009e73"
PALETTE = (BLUE, ORANGE, GREEN, "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#8a8a8a")
DASHES = ("-", "--", "-.", ":")

_STYLE = {
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,  # or $x$ in a name would be set as a formula
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.edgecolor": FAINT,
    "axes.labelcolor": QUIET,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e8ebee",
    "xtick.color": FAINT,
    "ytick.color": FAINT,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "svg.fonttype": "none",
    "svg.hashsalt": "ludosim",
}


@contextmanager
def house_style(stand_ins: Mapping[str, str], other_names: Iterable[str] = ()) -> Iterator[Labels]:
    """Sets the style, with fonts for these names, and leaves the user's own matplotlib settings as they were."""
    font_log = logging.getLogger("matplotlib.font_manager")  # it remarks on each font that lacks a bold face
    level = font_log.level
    font_log.setLevel(logging.ERROR)
    try:
        label = Labels(stand_ins, other_names)
        families = {"font.family": ["DejaVu Sans", *label.fonts, "sans-serif"]}
        with matplotlib.style.context(["default", _STYLE | families]):
            yield label
    finally:
        font_log.setLevel(level)


def panels(count: int, across: int, height: float, **shared: Any) -> tuple[Figure, list[Axes]]:
    """`count` axes in rows of `across`, each row `height` inches high."""
    across = min(across, count)
    down = math.ceil(count / across)
    figure = Figure(figsize=(WIDTH, height * down), layout="constrained")
    axes = list(figure.subplots(down, across, squeeze=False, **shared).flat)
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def render(figure: Figure, kind: str) -> bytes:
    buffer = io.BytesIO()
    options: dict[str, Any] = {"metadata": {"Date": None, "Creator": None}} if kind == "svg" else {}
    figure.savefig(buffer, format=kind, dpi=130, **options)
    figure.set_layout_engine("none")  # the next format reuses this layout
    return buffer.getvalue()


def as_arrays(estimates: Sequence[Estimate]) -> NDArray[np.float64]:
    """Rows of values, lows and highs, with NaN where one is missing."""
    return np.array([(estimate.value, estimate.low, estimate.high) for estimate in estimates], float).reshape(-1, 3).T


def ink_on(color: ArrayLike) -> str:
    """Black or white, whichever has more contrast by WCAG's luminance. That is always at least 4.5 to 1."""
    luminance = np.dot(((np.asarray(color)[:3] + 0.055) / 1.055) ** 2.4, (0.2126, 0.7152, 0.0722))
    return "black" if luminance > 0.179 else "white"


def label_axis(axis: Any, is_share: bool, ticks: int = 4) -> None:
    axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10]))
    axis.grid(True)
    if is_share:
        axis.set_major_formatter(lambda share, _: f"{round(100 * share, 6) + 0.0:g}%".replace("-", "−"))


def mark_fair_share(draw_line: Callable[..., object], at: float) -> None:
    """`draw_line` is an axes' `axhline` or `axvline`."""
    draw_line(at, color=QUIET, linestyle="--", linewidth=1)


def name_rows(axes: Axes, names: Sequence[str]) -> None:
    """One row for each name, from the top."""
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)


def add_legend(figure: Figure, lines: Sequence[Artist], names: Sequence[str]) -> None:
    legend = figure.legend(lines, [" "] * len(lines), loc="outside lower center", ncols=2)
    for text, name in zip(legend.get_texts(), names, strict=True):  # `legend` would drop a name that starts with _
        text.set_text(name)


def row_height(names: Sequence[str]) -> float:
    return 0.1 + 0.15 * max(name.count("\n") + 1 for name in names)
