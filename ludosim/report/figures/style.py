"""The look of every figure, and the pieces that they share."""

import io
import logging
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib.style
import numpy as np
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from ludosim.analysis.estimates import Estimate
from ludosim.console import wrapped

_MOST_LINES = 3
WIDTH = 7.0  # inches; narrow enough to stay legible on a phone
INK, QUIET, FAINT = "#1d2329", "#5a6570", "#b9c1c9"
# Okabe and Ito's palette
BLUE, ORANGE, GREEN = "#0072b2", "#d55e00", "#009e73"
PALETTE = (BLUE, ORANGE, GREEN, "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#8a8a8a")
DASHES = ("-", "--", "-.", ":")
MARKERS = "osD^vPX*"

_STYLE = {
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,  # or $x$ in a name would be set as a formula
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # or each drawing would measure the axes again to place it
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


class Labels:
    """A name that must be cut short, or that no installed font can draw, goes by its number in the report."""

    def __init__(self, stand_ins: Mapping[str, str]) -> None:
        self._numbers = dict(stand_ins)
        self.fonts, self._undrawable = _find_fonts(set("".join(self._numbers)))
        self.replaced: dict[str, str] = {}  # each stand-in that was used, and its name

    def __call__(self, name: str, width: int = 30, most_lines: int = _MOST_LINES) -> str:
        if self._undrawable.isdisjoint(name):
            lines = wrapped(name, width)
            if len(lines) <= most_lines:
                return "\n".join(lines)
            if name not in self._numbers:
                return "\n".join(lines[:most_lines]) + "…"
            lines = [f"{self._numbers[name]}:", *lines[: most_lines - 2], lines[most_lines - 2] + "…"]
        else:
            lines = [self._numbers[name]]
        self.replaced[self._numbers[name]] = name
        return "\n".join(lines)


def _find_fonts(letters: set[str]) -> tuple[list[str], set[str]]:
    """Installed fonts that draw what the usual one cannot, and the letters that none of them has."""
    missing = letters - _drawn_by("DejaVu Sans", letters)
    fonts = []
    families = {entry.name for entry in font_manager.fontManager.ttflist} if missing else set()
    # The Last Resort font has every letter, as a box. The others that are left out are for formulas.
    usable = (name for name in families if not name.startswith(("Last Resort", "LastResort", ".", "STIX", "cm")))
    for family in sorted(usable, key=lambda name: ("Sans" not in name, len(name), name)):
        if missing and (drawn := _drawn_by(family, missing)):
            fonts.append(family)
            missing -= drawn
    return fonts, missing


def _drawn_by(family: str, letters: set[str]) -> set[str]:
    try:
        path = font_manager.findfont(font_manager.FontProperties(family=[family]), fallback_to_default=False)
        font = font_manager.get_font(path)
    except (ValueError, OSError, RuntimeError):  # a font that is damaged, or gone since matplotlib listed it
        return set()
    return {letter for letter in letters if font.scalable and font.get_char_index(ord(letter))}


@contextmanager
def house_style(stand_ins: Mapping[str, str]) -> Iterator[Labels]:
    """Sets the style, with fonts for these names, and leaves the user's own matplotlib settings as they were."""
    font_log = logging.getLogger("matplotlib.font_manager")  # it remarks on each font that lacks a bold face
    level = font_log.level
    font_log.setLevel(logging.ERROR)
    try:
        label = Labels(stand_ins)
        families = {"font.family": ["DejaVu Sans", *label.fonts, "sans-serif"]}
        with matplotlib.style.context(["default", _STYLE | families]):
            yield label
    finally:
        font_log.setLevel(level)


def panels(count: int, across: int, height: float, **shared: Any) -> tuple[Figure, list[Axes]]:
    """`count` axes in rows of `across`, each row `height` inches high."""
    across = min(across, count)
    down = math.ceil(count / across)
    figure = Figure(figsize=(WIDTH, height * down), dpi=130, layout="constrained")
    axes = list(figure.subplots(down, across, squeeze=False, **shared).flat)
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def render(figure: Figure, kind: str) -> bytes:
    if layout := figure.get_layout_engine():  # once for all formats, where `savefig` would draw each twice
        layout.execute(figure)
        figure.set_layout_engine(None)
    buffer = io.BytesIO()
    options: dict[str, Any] = {"metadata": {"Date": None, "Creator": None}} if kind == "svg" else {}
    figure.savefig(buffer, format=kind, **options)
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


def add_legend(figure: Figure, lines: Sequence[Artist], names: Sequence[str], across: int = 2) -> None:
    legend = figure.legend(lines, [" "] * len(lines), loc="outside lower center", ncols=across)
    for text, name in zip(legend.get_texts(), names, strict=True):  # `legend` would drop a name that starts with _
        text.set_text(name)


def row_height(names: Sequence[str]) -> float:
    return 0.1 + 0.15 * max(name.count("\n") + 1 for name in names)


class Drawn(NamedTuple):
    name: str
    title: str
    caption: str
    figure: Figure


class Picture(NamedTuple):
    name: str
    title: str
    caption: str
    png: bytes
    svg: bytes


def draw_all(figures: Callable[[Labels], Iterator[Drawn]], stand_ins: Mapping[str, str]) -> list[Picture]:
    pictures = []
    with house_style(stand_ins) as label:
        for name, title, caption, figure in figures(label):
            key = "".join(f" {stand_in.capitalize()} is “{real}”." for stand_in, real in label.replaced.items())
            label.replaced.clear()
            pictures.append(Picture(name, title, (caption + key).strip(), render(figure, "png"), render(figure, "svg")))
    return pictures
