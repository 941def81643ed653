"""The pieces on one square, in the few characters that it has."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rich.style import Style
from textual.geometry import Region

from ludosim.tui.drawing.canvas import Canvas
from ludosim.tui.drawing.palette import seat_color, shape, solid

_BLOCKADE = "═"
_COUNTS = {1: "", 2: "²", 3: "³", 4: "⁴"}


class Mark(NamedTuple):
    """One character that tells of a move from this square, or to it."""

    character: str
    style: Style


class Glyph(NamedTuple):
    character: str
    seat: int  # whose color it has


def paint_tokens(canvas: Canvas, spot: Region, seats: Sequence[int], blockade: bool, mark: Mark | None) -> None:
    """`seats` has one entry for each piece, those that matter most first."""
    beside = mark if spot.height == 1 else None
    glyphs = crowd_glyphs(seats, spot.width - bool(beside), blockade)
    spare = spot.width - len(glyphs) - bool(beside)
    # Half blocks at the rim let the square show, so that a piece stands out from a yard of its own color.
    rim = int(spare >= 2)
    padding = spare - 2 * rim
    before = (padding + bool(beside)) // 2
    row = [Glyph(" ", glyphs[0].seat)] * before + glyphs + [Glyph(" ", glyphs[-1].seat)] * (padding - before)
    for x, glyph in enumerate(row, spot.x + rim):
        _paint_column(canvas, Region(x, spot.y, 1, spot.height), glyph)
    if rim:
        _paint_rim(canvas, Region(spot.x, spot.y, 1, spot.height), "▗▐▝", row[0].seat)
        _paint_rim(canvas, Region(spot.right - 1, spot.y, 1, spot.height), "▖▌▘", row[-1].seat)
    if beside:
        canvas.write(spot.x + rim + len(row), spot.y, *beside)
    elif mark:
        canvas.label(Region(spot.x, spot.bottom - 1, spot.width, 1), *mark)


def crowd_glyphs(seats: Sequence[int], room: int, blockade: bool) -> list[Glyph]:
    """Each piece if there is room, else each color with its count, else the first colors and a plus."""
    pieces = [Glyph(shape(seat), seat) for seat in seats]
    if blockade and len(seats) == 2 and room >= 3:
        return [pieces[0], Glyph(_BLOCKADE, seats[0]), pieces[1]]
    counts = Counter(seats)
    stacks = [Glyph(character, seat) for seat, count in counts.items() for character in shape(seat) + _COUNTS[count]]
    for glyphs in pieces, stacks:
        if len(glyphs) <= room:
            return glyphs
    colors = [Glyph(shape(seat), seat) for seat in counts][: max(room - 1, 1)]
    return [*colors, Glyph("+", colors[-1].seat)][:room]


def _paint_column(canvas: Canvas, column: Region, glyph: Glyph) -> None:
    _paint_rim(canvas, column, "▄█▀", glyph.seat)
    canvas.write_centered(column, glyph.character, solid(seat_color(glyph.seat)))


def _paint_rim(canvas: Canvas, column: Region, blocks: str, seat: int) -> None:
    """`blocks` has the characters for the lines above the glyphs, beside them and below them."""
    middle = column.y + (column.height - 1) // 2
    for y in column.line_range:
        canvas.overprint(column.x, y, blocks[(y >= middle) + (y > middle)], seat_color(seat))
