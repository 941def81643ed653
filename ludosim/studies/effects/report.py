"""The report of `effects`: the changes ranked by what they do."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ludosim import limits
from ludosim.analysis.measures import Measured
from ludosim.report.changes import LENGTH
from ludosim.report.gauges import figure_gauges, gauge
from ludosim.report.names import title_of
from ludosim.report.report import Column, Grid, Section
from ludosim.report.run import RunReport
from ludosim.report.who_plays import range_of_effect
from ludosim.spelling import join_words

if TYPE_CHECKING:  # matplotlib is slow to import, and only a page needs it
    from ludosim.report.figures.style import Drawn, Labels


_BARS = 12


class EffectsReport(RunReport):
    most_terminal_rows = limits.VARIANTS

    def scorecard(self) -> Grid:
        """With the range of each change in length, over the strategies of the cross-check."""
        card, experiment = super().scorecard(), self.experiment
        if not experiment.cross_check:
            return card
        ranges = {each.variant.name: range_of_effect(self.comparison, each) for each in self.comparison.variants}
        strategies = join_words(f"“{name}”" for name in experiment.cross_check)
        return card._replace(
            columns=[Column("Rolls, by who plays"), *card.columns],
            rows=[row._replace(cells=[ranges[row.name or row.title], *row.cells]) for row in card.rows],
            key=f"{card.key} The change in rolls ranges over the run's own players and tables of {strategies}.",
        )

    def most_telling(self) -> tuple[list[Measured], str]:
        comparison = self.comparison
        ranked = [measured for measured, _ in gauge(LENGTH).ranked(comparison)]
        ordered = list(dict.fromkeys([comparison.baseline, *ranked, *comparison.variants]))
        return ordered, "The largest changes in length come first."

    def terminal_findings(self) -> list[Section]:
        return self.findings()

    def figures(self, label: "Labels") -> Iterator["Drawn"]:
        from ludosim.report.figures import selection, style

        comparison, shown = self.comparison, figure_gauges(self.comparison, as_changes=True)
        if comparison.baseline not in selection.drawable(comparison):
            return
        figure, all_axes = style.panels(len(shown), 1, 0.95 + 0.22 * _BARS)
        for axes, each in zip(all_axes, shown, strict=True):
            ranked = each.ranked(comparison)[:_BARS]
            value, low, high = 100 * style.as_arrays([change for _, change in ranked])
            colors = [
                style.FAINT if not each.differs(comparison, measured) else style.ORANGE if size > 0 else style.BLUE
                for (measured, _), size in zip(ranked, value, strict=True)
            ]
            axes.barh(range(len(ranked)), value, color=colors, height=0.7)
            axes.hlines(range(len(ranked)), low, high, color=style.INK, linewidth=1)
            axes.axvline(0, color=style.QUIET, linewidth=1)
            axes.set_title(f"{each.title}: {each.text(each.read(comparison.baseline))} in the baseline")
            axes.set_xlabel(f"Change in {'percentage points' if each.unit == 'share' else '%'}")
            names = [f"{label(title_of(m.variant), 44, most_lines=2)}: {each.text(each.read(m))}" for m, _ in ranked]
            style.name_rows(axes, names or [""])
            style.label_axis(axes.xaxis, is_share=False, ticks=7)
        caption = (
            f"The {_BARS} largest changes from the baseline in each measure, with 95% intervals. "
            "A gray bar is no clear change. Variants that stall are left out."
        )
        yield style.Drawn("effects", "The rules that change the game most", caption, figure)
        yield from selection.of_each(comparison, [comparison.baseline], label)
