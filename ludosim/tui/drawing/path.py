"""A small diagram of one player's way: from the start, once round, and up the stretch."""

from itertools import pairwise

from rich.text import Text
from textual.geometry import Offset, Size

from ludosim.tui.drawing import palette
from ludosim.tui.drawing.canvas import arrow, line_through
from ludosim.tui.drawing.layout import Layout, arms_on_the_right, walk

_CELL = Size(2, 1)
_SIDE = 7
_MIDDLE = _SIDE // 2
_CROSS = ((0, 2), (2, 2), (2, 0), (4, 0), (4, 2), (6, 2), (6, 4), (4, 4), (4, 6), (2, 6), (2, 4), (0, 4))
_CROSS_TIPS = ((0, 3), (3, 0), (6, 3), (3, 6))
_RING = ((0, 0), (6, 0), (6, 6), (0, 6))
_RING_ROWS = ((3,), (2, 4), (1, 3, 5), (1, 2, 4, 5))  # where the arms of a comb's side lie, by their number


def draw_path(layout: Layout, seat: int) -> Text:
    way = _way(layout, seat)
    cells = {
        cell: line_through(before - cell, after - cell, _CELL)[0]
        for before, cell, after in zip(way, way[1:], way[2:], strict=False)
    }
    cells[way[0]] = palette.shape(seat) + ("─" if way[1].x > way[0].x else " ")
    cells[way[-2]] = arrow(way[-1] - way[-2]) + " "
    cells[way[-1]] = "◎ "
    rows = ("".join(cells.get(Offset(x, y), "  ") for x in range(_SIDE)).rstrip() for y in range(_SIDE))
    return Text("\n".join(rows), palette.seat_ink(seat))


def _way(layout: Layout, seat: int) -> list[Offset]:
    corners = [Offset(*corner) for corner in (_CROSS if layout.is_cross else _RING)]
    loop = [cell for origin, target in pairwise([*corners, corners[0]]) for cell in walk(origin, target)[1:]]
    if layout.is_cross:
        tip, center = Offset(*_CROSS_TIPS[seat - 1]), Offset(_MIDDLE, _MIDDLE)
    else:
        tip = _ring_tips(len(layout.arms))[seat - 1]
        center = Offset(_MIDDLE, tip.y)
    start = loop.index(tip) + 1
    return loop[start:] + loop[:start] + walk(tip, center)[1:]


def _ring_tips(arms: int) -> list[Offset]:
    rows = _RING_ROWS[arms_on_the_right(arms) - 1]
    return [Offset(_SIDE - 1, y) for y in rows] + [Offset(0, y) for y in reversed(rows[: arms - len(rows)])]
