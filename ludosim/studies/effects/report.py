"""The report of `effects`: the changes ranked by what they do."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ludosim import limits
from ludosim.analysis import dependence
from ludosim.analysis.measures import Measured
from ludosim.report.changes import LENGTH
from ludosim.report.gauges import figure_gauges, gauge
from ludosim.report.names import title_of
from ludosim.report.numbers import MISSING, plain
from ludosim.report.report import Cell, Column, Grid
from ludosim.report.run import RunReport
from ludosim.spelling import join_words

if TYPE_CHECKING:  # matplotlib is slow to import, and only a page needs it
    from ludosim.report.figures.style import Drawn, Labels


_BARS = 10


class EffectsReport(RunReport):
    most_terminal_rows = limits.VARIANTS

    def scorecard(self) -> Grid:
        """With the range of each change in length, over the strategies of the cross-check."""
        card, experiment = super().scorecard(), self.experiment
        if not experiment.cross_check:
            return card
        ranges = {each.variant.name: self._range_of_effect(each) for each in self.comparison.variants}
        strategies = join_words(f"“{name}”" for name in experiment.cross_check)
        key = f"The change in rolls ranges over the run's own players and tables of {strategies}."
        return card._replace(
            columns=[Column("Rolls, by who plays", key=key), *card.columns],
            rows=[row._replace(cells=[ranges[row.name or row.title], *row.cells]) for row in card.rows],
        )

    def _range_of_effect(self, measured: Measured) -> Cell:
        spread = dependence.dependence_of(self.comparison).effects.get((measured, dependence.LENGTH))
        if spread is None:
            return Cell(MISSING)
        least, *_, most = spread.values.values()
        text = " to ".join(dict.fromkeys(plain(end, "share", True, 0) for end in (least, most)))
        return Cell(text, (most.value or 0) - (least.value or 0), note="depends" if spread.depends else "")

    def most_telling(self) -> tuple[list[Measured], str]:
        comparison = self.comparison
        ranked = [measured for measured, _ in gauge(LENGTH).ranked(comparison)]
        ordered = list(dict.fromkeys([comparison.baseline, *ranked, *comparison.variants]))
        return ordered, "The largest changes in length come first."

    def figures(self, label: "Labels") -> Iterator["Drawn"]:
        from ludosim.report.figures import charts, selection, style

        comparison, baseline = self.comparison, self.comparison.baseline
        if baseline not in selection.drawable(comparison):
            return
        largest = {
            each: [measured for measured, _ in each.ranked(comparison) if each.differs(comparison, measured)][:_BARS]
            for each in figure_gauges([baseline], one_size=True)
        }
        gauges = [each for each, changed in largest.items() if changed] or list(largest)[:1]
        figure, all_axes = style.panels(len(gauges), 1, 0.7 + 0.24 * _BARS)
        for axes, each in zip(all_axes, gauges, strict=True):
            shown = [baseline, *sorted(largest[each], key=lambda measured: each.read(measured).value or 0)]
            names = [label(title_of(measured.variant), 48, most_lines=2) for measured in shown]
            charts.draw_changes(axes, comparison, each, shown, names)
        caption = f"Up to {_BARS} clear changes in each measure. Bars start at the baseline, and have 95% intervals."
        yield style.Drawn("effects", "The rules that change the game most", caption, figure)
        yield from selection.of_each(comparison, [baseline], self.on_skill(), label)
        yield selection.game(baseline, label)
