"""Arrows and box-drawing lines, by direction."""

from textual.geometry import Offset, Size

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
