"""The report of a plain run: variants against a baseline. Another study overrides what it tells otherwise."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ludosim.analysis.measures import Measured
from ludosim.experiment.model import Variant
from ludosim.report import tables
from ludosim.report.findings import MOST_TOLD_ONE_BY_ONE, Finding, Paragraph, findings
from ludosim.report.goals import best_first
from ludosim.report.learned import learned
from ludosim.report.scorecard import Scorecard, scorecard
from ludosim.report.tradeoffs import best_tradeoffs
from ludosim.report.verdict import verdict
from ludosim.report.who_plays import with_checks
from ludosim.runs.outcome import Outcome

if TYPE_CHECKING:  # matplotlib is slow to import, and only a page needs it
    from ludosim.report.figures.labels import Labels
    from ludosim.report.figures.selection import Drawn

_NOT_IN_COLUMNS = {"games", "win_by_seat", "win_by_strategy", "rolls_under", "first_player_edge_under", "tuned"}


class RunReport:
    variant_noun = "variant"
    numbered_noun = "variant"
    has_baseline = True  # whether the other variants are told as changes from the first
    most_terminal_rows = 12

    def __init__(self, outcome: Outcome) -> None:
        self.outcome, self.comparison = outcome, outcome.comparison

    def verdict(self) -> list[Finding]:
        return verdict(self.comparison)

    def scorecard(self) -> Scorecard:
        if self.outcome.experiment.goals and self.comparison.others:
            ordered, order = best_first(self.comparison.variants), "The nearest to the goals come first."
        else:
            ordered, order = self.most_telling()
        card = scorecard(self.comparison, ordered)
        return card._replace(key=f"{card.key} {order}".strip())

    def most_telling(self) -> tuple[list[Measured], str]:
        """The scorecard's rows where there are no goals, and a sentence on their order."""
        variants = self.comparison.variants
        if len(self.comparison.others) <= MOST_TOLD_ONE_BY_ONE:
            return variants, ""
        best = best_tradeoffs(variants)
        by_length = sorted(variants, key=lambda measured: (measured.stalls, measured["minutes"].value or 0))
        order = "best trade-offs of length and skill" if best else "shortest games"
        return list(dict.fromkeys([variants[0], *best, *by_length])), f"After the baseline come the {order}."

    def findings(self) -> list[Paragraph]:
        comparison = self.comparison
        told = *with_checks(comparison, findings(comparison)), learned(comparison.variants, bool(comparison.others))
        return [paragraph for paragraph in told if paragraph.findings]

    def terminal_findings(self) -> list[Paragraph]:
        """With several variants, only what no column shows, so that the verdict stays on the screen."""
        if len(self.comparison.others) < 2:
            return self.findings()
        return [
            Paragraph(heading, [finding for finding in told if _NOT_IN_COLUMNS.intersection(finding.metrics)])
            for heading, told in self.findings()
        ]

    def json(self) -> list[dict[str, Any]]:
        return self.comparison.rows

    def terminal_tables(self) -> list[tables.Table]:
        """Those that follow the scorecard."""
        return []

    def leading_tables(self) -> list[tables.Table]:
        """Those that follow the scorecard on the page. Only the first is open."""
        return []

    def further_tables(self) -> list[tables.Table]:
        return list(tables.details(self.comparison))

    def numbers(self) -> dict[str, int]:
        """By a variant's name: its number on the page, and in a figure that has no room for its name."""
        return {variant.name: number for number, variant in enumerate(self.outcome.experiment.variants, 1)}

    def rule_sets(self) -> Sequence[Variant]:
        """The variants whose rules the page spells out."""
        return self.outcome.experiment.variants

    def figures(self, label: "Labels") -> Iterator["Drawn"]:
        from ludosim.report.figures import selection

        if finished := selection.drawable(self.comparison):
            yield from selection.of_all(self.comparison, finished, label)
            yield from selection.of_each(self.comparison, finished, label)
