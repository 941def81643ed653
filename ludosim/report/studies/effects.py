"""The report of `effects`: the changes ranked by what they do."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ludosim.analysis.measures import Measured
from ludosim.report.headlines import headlines
from ludosim.report.studies.run import RunReport

if TYPE_CHECKING:  # matplotlib is slow to import, and only a page needs it
    from ludosim.report.figures.labels import Labels
    from ludosim.report.figures.selection import Drawn


class EffectsReport(RunReport):
    def most_telling(self) -> list[Measured]:
        comparison = self.comparison
        ranked = [measured for measured, _ in headlines(sampled=False)[0].ranked(comparison)]
        return list(dict.fromkeys([comparison.baseline, *ranked, *comparison.others]))

    def figures(self, label: "Labels") -> Iterator["Drawn"]:
        from ludosim.report.figures import selection, studies

        if self.comparison.baseline in selection.drawable(self.comparison):
            caption = (
                f"The {studies.TORNADO_BARS} largest changes from the baseline in each measure, with 95% intervals. "
                "A gray bar is no clear change. Variants that stall are left out."
            )
            figure = studies.tornado(self.comparison, label)
            yield selection.Drawn("effects", "Which rule should I change?", caption, figure)
            yield from selection.of_each([self.comparison.baseline], label)
