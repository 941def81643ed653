"""A report's grids of numbers, as plain cells for the page and the terminal to lay out."""

from typing import NamedTuple

from ludosim.analysis.estimates import Estimate
from ludosim.analysis.metrics import Unit
from ludosim.report.numbers import MISSING, with_margin

ABOVE, BELOW = "▲", "▼"
SIGNS = {"met": "✓", "missed": "✗", "undecided": "?"}


class Column(NamedTuple):
    title: str
    note: str = ""  # such as its goal, or a fair share


class Cell(NamedTuple):
    text: str
    order: float | None = None  # sorts the column
    interval: str = ""
    mark: str = ""  # ABOVE or BELOW the baseline
    status: str = ""  # of the column's goal
    note: str = ""

    @classmethod
    def of(cls, estimate: Estimate | None, unit: Unit, signed: bool = False) -> "Cell":
        """With its margin."""
        return cls(MISSING) if estimate is None else cls(with_margin(estimate, unit, signed), estimate.value)

    @property
    def sign(self) -> str:
        return SIGNS.get(self.status, "")

    @property
    def in_short(self) -> str:
        return " ".join(filter(None, [self.mark, self.text, self.sign]))


class Row(NamedTuple):
    title: str
    cells: list[Cell]
    name: str = ""  # as the config and the summary have it, if that is not the title
    tag: str = ""
    meets: bool = False  # every goal


class Grid(NamedTuple):
    subject: str  # heads the rows' titles
    columns: list[Column]
    rows: list[Row]
    title: str = ""
    key: str = ""  # explains the signs and the columns

    @property
    def has_goals(self) -> bool:
        return any(cell.status for row in self.rows for cell in row.cells)
