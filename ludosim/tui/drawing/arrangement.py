"""How a window's room is shared between the board, the panel beside it and the log."""

from dataclasses import dataclass

from textual.geometry import Offset, Region, Size

from ludosim.rules.settings import Settings
from ludosim.tui.drawing.layout import Layout, comb, cross

SMALLEST_WINDOW = Size(80, 24)  # every valid board fits this
WIDE_PANEL = 42
NARROW_PANEL = 23
_TALL_PANEL = 36
_LOG_LINES = 3
# Largest first. A character is about twice as high as it is wide.
_CELLS = (Size(7, 3), Size(6, 3), Size(5, 2), Size(4, 2), Size(3, 1))
_SMALLEST_CELL = Size(2, 1)


@dataclass(frozen=True)
class Arrangement:
    layout: Layout
    cell: Size  # in characters

    @property
    def size(self) -> Size:
        return Size(self.layout.size.width * self.cell.width, self.layout.size.height * self.cell.height)

    def scaled(self, cells: Region) -> Region:
        width, height = self.cell
        return Region(cells.x * width, cells.y * height, cells.width * width, cells.height * height)

    def cell_at(self, character: Offset) -> Offset:
        return Offset(character.x // self.cell.width, character.y // self.cell.height)

    def has_log_below(self, room: Size) -> bool:
        return room.height - self.size.height >= _LOG_LINES

    def fits(self, room: Size) -> bool:
        panel = room.width - self.size.width
        if self.has_log_below(room):
            return panel >= NARROW_PANEL
        return panel >= WIDE_PANEL and room.height >= max(self.size.height, _TALL_PANEL)


def arrange(rules: Settings, room: Size) -> Arrangement:
    """The largest board that fits, and the cross if it can be."""
    layouts = [cross(rules), comb(rules)] if rules.arms == 4 else [comb(rules)]
    candidates = (Arrangement(layout, cell) for layout in layouts for cell in _CELLS)
    return next((each for each in candidates if each.fits(room)), Arrangement(layouts[-1], _SMALLEST_CELL))
