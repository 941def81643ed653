"""Colors and shapes. Whatever a color says, a shape or a word says too."""

from functools import cache

from rich.style import Style
from textual.color import Color

from ludosim.rules.colors import SEAT_COLORS

TABLE = "#1b1e24"
PANEL = "#2b303a"
TEXT = "#e6e6e6"
MUTED = "#9298a3"
ACCENT = "#ffd166"
ALERT = "#ff9c8a"
INK = "#16181d"
WHITE = "#ffffff"
SQUARES = ("#f7f2e4", "#e6dfcb")  # in turn, so that squares can be counted
SAFE = "#bfc3c6"
FAINT = "#8d8672"
MARK = "#4d5566"
ABSENT = "#6b6f76"

_SHAPES = "●▲■◆▼♣♠♥"
_OUTLINES = "○△□◇▽♧♤♡"


def shape(seat: int) -> str:
    return _SHAPES[seat - 1]


def outline(seat: int) -> str:
    return _OUTLINES[seat - 1]


def seat_color(seat: int) -> str:
    return SEAT_COLORS[seat - 1].hex


@cache
def blend(color: str, other: str, share: float) -> str:
    return Color.parse(color).blend(Color.parse(other), share).hex


@cache
def ink(color: str | None, on: str | None = None, *, bold: bool = False) -> Style:
    return Style(color=color, bgcolor=on, bold=bold)


@cache
def solid(color: str) -> Style:
    """Bold text that can be read on this color."""
    return ink(INK if Color.parse(color).brightness > 0.55 else WHITE, color, bold=True)


def seat_ink(seat: int) -> Style:
    """The seat's color, lightened to be read on the table."""
    return ink(blend(seat_color(seat), WHITE, 0.2), bold=True)


def clickable(action: str) -> Style:
    """Makes text run an action when it is clicked."""
    return Style(meta={"@click": action})
