"""The color of each seat, clockwise from the first. The hues stay apart for color-blind eyes (after Okabe and Ito)."""

from typing import NamedTuple


class Color(NamedTuple):
    name: str
    hex: str


SEAT_COLORS = (
    Color("Red", "#d9482b"),
    Color("Green", "#009e73"),
    Color("Yellow", "#e6b800"),
    Color("Blue", "#1f7fd0"),
    Color("Pink", "#cc79a7"),
    Color("Cyan", "#56c8e9"),
    Color("Brown", "#9c6b30"),
    Color("Violet", "#8660d6"),
)
