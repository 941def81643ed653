"""The report of a plain run: variants against a baseline. Another study overrides what it tells otherwise."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ludosim.analysis.measures import Measured
from ludosim.experiment.model import Variant
from ludosim.report import tables
from ludosim.report.findings import MOST_TOLD_ONE_BY_ONE, findings
from ludosim.runs.outcome import Outcome

if TYPE_CHECKING:  # matplotlib is slow to import, and only a page needs it
    from ludosim.report.figures.labels import Labels
    from ludosim.report.figures.selection import Drawn

_MOST_ROWS = 50


class Printed(NamedTuple):
    """A table in the terminal."""

    table: tables.Table
    titled: bool = True
    note: str = ""


class RunReport:
    variant_noun = "variant"
    has_baseline = True  # whether the other variants are told as changes from the first

    def __init__(self, outcome: Outcome) -> None:
        self.outcome, self.comparison = outcome, outcome.comparison

    def findings(self) -> list[str]:
        return findings(self.comparison)

    def json(self) -> list[dict[str, Any]]:
        return self.comparison.rows

    def terminal_tables(self) -> Iterator[Printed]:
        comparison, shown = self.comparison, self.most_telling()
        left_out = len(comparison.variants) - len(shown)
        note = f"{left_out} more variants are in summary.csv." if left_out else ""
        yield Printed(tables.overview(comparison, shown), titled=False, note=note)
        if len(comparison.others) <= MOST_TOLD_ONE_BY_ONE:
            yield Printed(tables.win_rates(comparison, "win_by_order"))

    def most_telling(self) -> list[Measured]:
        """The rows of the terminal's overview."""
        return self.comparison.variants[:_MOST_ROWS]

    def leading_tables(self) -> list[tables.Table]:
        is_sweep = bool(self.comparison.baseline.variant.point)
        return [tables.sweep_overview(self.comparison) if is_sweep else tables.overview(self.comparison)]

    def further_tables(self) -> list[tables.Table]:
        return list(tables.details(self.comparison))

    def rule_sets(self) -> Sequence[Variant]:
        """The variants whose rules the page spells out."""
        return self.outcome.experiment.variants

    def figures(self, label: "Labels") -> Iterator["Drawn"]:
        from ludosim.report.figures import selection

        if finished := selection.drawable(self.comparison):
            yield from selection.of_all(self.comparison, finished, label)
            yield from selection.of_each(finished, label)
