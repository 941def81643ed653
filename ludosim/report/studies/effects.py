"""The report of `effects`: the changes ranked by what they do."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ludosim import limits
from ludosim.analysis.measures import Measured
from ludosim.report.changes import LENGTH
from ludosim.report.findings import Paragraph
from ludosim.report.gauges import gauge
from ludosim.report.scorecard import Column, Scorecard
from ludosim.report.studies.run import RunReport
from ludosim.report.who_plays import range_of_effect
from ludosim.spelling import join_words

if TYPE_CHECKING:  # matplotlib is slow to import, and only a page needs it
    from ludosim.report.figures.labels import Labels
    from ludosim.report.figures.selection import Drawn


class EffectsReport(RunReport):
    most_terminal_rows = limits.VARIANTS

    def scorecard(self) -> Scorecard:
        """With the range of each change in length, over the strategies of the cross-check."""
        card, experiment = super().scorecard(), self.outcome.experiment
        if not experiment.cross_check:
            return card
        ranges = {each.variant.name: range_of_effect(self.comparison, each) for each in self.comparison.variants}
        strategies = join_words(f"“{name}”" for name in experiment.cross_check)
        return card._replace(
            columns=[Column("Rolls, by who plays"), *card.columns],
            rows=[row._replace(scores=[ranges[row.name or row.title], *row.scores]) for row in card.rows],
            key=f"{card.key} The change in rolls ranges over the run's own players and tables of {strategies}.",
        )

    def most_telling(self) -> tuple[list[Measured], str]:
        comparison = self.comparison
        ranked = [measured for measured, _ in gauge(LENGTH).ranked(comparison)]
        ordered = list(dict.fromkeys([comparison.baseline, *ranked, *comparison.others]))
        return ordered, "The largest changes in length come first."

    def terminal_findings(self) -> list[Paragraph]:
        return self.findings()

    def figures(self, label: "Labels") -> Iterator["Drawn"]:
        from ludosim.report.figures import selection, studies

        if self.comparison.baseline in selection.drawable(self.comparison):
            caption = (
                f"The {studies.TORNADO_BARS} largest changes from the baseline in each measure, with 95% intervals. "
                "A gray bar is no clear change. Variants that stall are left out."
            )
            figure = studies.tornado(self.comparison, label)
            yield selection.Drawn("effects", "The rules that change the game most", caption, figure)
            yield from selection.of_each(self.comparison, [self.comparison.baseline], label)
