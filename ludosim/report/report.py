"""What any study tells. The terminal, the page, `report.md` and Jupyter lay it out, and never ask which study it is."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ludosim.analysis.estimates import Estimate
from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import Unit
from ludosim.report.changes import Change
from ludosim.report.numbers import MISSING, with_margin

if TYPE_CHECKING:  # matplotlib is slow to import, and only a page needs it
    from ludosim.report.figures.style import Drawn, Labels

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


class Finding(NamedTuple):
    """One sentence, and what it is about. An aside has no metrics."""

    text: str
    measured: Measured | None = None
    metrics: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()  # the differences from the baseline that it claims


class Section(NamedTuple):
    """A short list of findings."""

    heading: str
    findings: list[Finding]

    @property
    def text(self) -> str:
        return " ".join(finding.text for finding in self.findings)


class Report(ABC):
    title: str  # the question, or else the study's name
    game: str = ""  # which rules were played
    setting: str  # what was played, by whom and how much
    most_terminal_rows = 12

    @abstractmethod
    def verdict(self) -> list[Finding]: ...

    @abstractmethod
    def scorecard(self) -> Grid: ...

    @abstractmethod
    def json(self) -> Any: ...

    @cached_property
    def answer(self) -> str:
        return " ".join(finding.text for finding in self.verdict())

    def cautions(self) -> list[str]:
        return []

    def findings(self) -> list[Section]:
        return []

    def terminal_findings(self) -> list[Section]:
        return self.findings()

    def leading_grids(self) -> list[Grid]:
        """Those that follow the scorecard. The terminal shows only the first, and the page folds the others."""
        return []

    def further_grids(self) -> list[Grid]:
        """Those that only the page shows, folded."""
        return []

    def figures(self, label: "Labels") -> Iterator["Drawn"]:
        yield from ()

    def stand_ins(self) -> dict[str, str]:
        """Every name of the user's that a figure may show, and what stands for it where it cannot be drawn."""
        return {}

    def page(self) -> tuple[str, dict[str, Any]]:
        """The page's template, which may extend `page.html` with an appendix, and what else that is given."""
        return "page.html", {}

    def files(self) -> dict[str, str]:
        """The texts of the study's own files in its folder, by name."""
        return {}
