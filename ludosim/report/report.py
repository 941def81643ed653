"""What any study tells. The terminal, the page, `report.md` and Jupyter lay it out, and never ask which study it is."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ludosim.analysis.estimates import Estimate
from ludosim.analysis.metrics import Unit
from ludosim.report.numbers import MISSING, with_margin
from ludosim.version import VERSION

if TYPE_CHECKING:  # matplotlib is slow to import, and only a page needs it
    from ludosim.report.figures.style import Drawn, Labels

ABOVE, BELOW = "▲", "▼"
SIGNS = {"met": "✓", "missed": "✗", "undecided": "?"}


class Column(NamedTuple):
    title: str
    note: str = ""  # such as its goal, or a fair share
    key: str = ""  # explains it under the grid
    is_goal: bool = False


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
    is_baseline: bool = False


class Grid(NamedTuple):
    subject: str  # heads the rows' titles
    columns: list[Column]  # the most telling first, since a terminal drops the last
    rows: list[Row]
    title: str = ""
    key: str = ""  # explains the signs and the order

    @property
    def legend(self) -> str:
        return " ".join(filter(None, dict.fromkeys([self.key, *(column.key for column in self.columns)])))


class Section(NamedTuple):
    heading: str
    findings: list[str]


class Report(ABC):
    title: str  # the question, or else the study's name
    game: str = ""  # which rules were played
    setting: str  # by whom, and how much
    imprint: str = f"Made by ludosim {VERSION}."
    most_terminal_rows = 12

    @abstractmethod
    def verdict(self) -> list[str]: ...

    @abstractmethod
    def scorecard(self) -> Grid: ...

    @abstractmethod
    def json(self) -> Any: ...

    @abstractmethod
    def figures(self, label: "Labels") -> Iterator["Drawn"]:
        """The first answers the question, and follows the verdict."""

    @abstractmethod
    def stand_ins(self) -> dict[str, str]:
        """Every name of the user's that a figure may show, and what stands for it where it cannot be drawn."""

    @abstractmethod
    def cautions(self) -> list[str]: ...

    @abstractmethod
    def findings(self) -> list[Section]:
        """What the verdict, the scorecard and the figures do not show."""

    @abstractmethod
    def further_grids(self) -> list[Grid]:
        """Those that only the page shows, folded."""

    @abstractmethod
    def files(self) -> dict[str, str]:
        """The texts of the study's own files in its folder, by name."""

    @cached_property
    def card(self) -> Grid:
        """The scorecard, made once for every layout."""
        return self.scorecard()

    @property
    def answer(self) -> str:
        return " ".join(self.verdict())

    def terminal_findings(self) -> list[Section]:
        return self.findings()

    def page(self) -> tuple[str, dict[str, Any]]:
        """The page's template, which may extend `page.html` with an appendix, and what else that is given."""
        return "page.html", {}
