"""A grid of styled characters to paint on."""

from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip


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
