"""A grid of styled characters to paint on, with arrows and box-drawing lines."""

from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region, Size
from textual.strip import Strip

_LEFT, _RIGHT, _UP, _DOWN = Offset(-1, 0), Offset(1, 0), Offset(0, -1), Offset(0, 1)
_ARROWS = ("↖↑↗", "←·→", "↙↓↘")
_JOINTS = {
    frozenset((_LEFT, _RIGHT)): "─",
    frozenset((_UP, _DOWN)): "│",
    frozenset((_RIGHT, _DOWN)): "╭",
    frozenset((_LEFT, _DOWN)): "╮",
    frozenset((_RIGHT, _UP)): "╰",
    frozenset((_LEFT, _UP)): "╯",
}


class Canvas:
    def __init__(self, size: Size, style: Style) -> None:
        self._rows = [[(" ", style)] * size.width for _ in range(size.height)]

    def fill(self, region: Region, style: Style) -> None:
        for y in region.line_range:
            self._rows[y][region.x : region.right] = [(" ", style)] * region.width

    def write(self, x: int, y: int, text: str, style: Style) -> None:
        width = cell_len(text)
        # Wide and combining characters stay together in the first column that they cover.
        columns = list(text) if width == len(text) else [text, *[""] * width][:width]
        self._rows[y][x : x + width] = [(column, style) for column in columns]

    def write_centered(self, region: Region, text: str, style: Style) -> None:
        self.write(region.x + (region.width - cell_len(text)) // 2, region.y + (region.height - 1) // 2, text, style)

    def label(self, region: Region, text: str, style: Style) -> None:
        self.fill(region, style)
        self.write_centered(region, text, style)

    def overprint(self, x: int, y: int, character: str, color: str) -> None:
        """Keeps the background that is there."""
        self._rows[y][x] = character, self._rows[y][x][1] + Style(color=color)

    def strips(self) -> list[Strip]:
        return [
            Strip(Segment("".join(text for text, _ in run), style) for style, run in groupby(row, itemgetter(1)))
            for row in self._rows
        ]


def centered(size: Size, within: Region) -> Region:
    x, y = within.x + (within.width - size.width) // 2, within.y + (within.height - size.height) // 2
    return Region(x, y, *size)


def arrow(heading: Offset) -> str:
    return _ARROWS[heading.y + 1][heading.x + 1]


def line_through(one_side: Offset, other_side: Offset, cell: Size) -> list[str]:
    """The rows of a cell with a line that joins two of its sides."""
    sides = frozenset((one_side, other_side))
    left, above = (cell.width - 1) // 2, (cell.height - 1) // 2
    right, below = cell.width - 1 - left, cell.height - 1 - above

    def stroke(side: Offset, character: str) -> str:
        return character if side in sides else " "

    def upright(side: Offset) -> str:
        return " " * left + stroke(side, "│") + " " * right

    middle = stroke(_LEFT, "─") * left + _JOINTS[sides] + stroke(_RIGHT, "─") * right
    return [*[upright(_UP)] * above, middle, *[upright(_DOWN)] * below]
