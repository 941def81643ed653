"""The four measures that answer a designer's first questions, and how a change in each is told."""

from typing import NamedTuple

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import Estimate, relative_change
from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import METRICS
from ludosim.report.numbers import bare_digits


class Headline(NamedTuple):
    metric: str
    column: str  # a short title
    subject: str  # begins a sentence
    unit: str  # of a change

    def change(self, comparison: Comparison, measured: Measured) -> Estimate:
        """From the baseline: relative for a length, and a plain difference for a share."""
        change = comparison.change(measured, self.metric)
        if change.p is None or any(each.stalls_in(self.metric) for each in (measured, comparison.baseline)):
            return Estimate(0)
        if METRICS[self.metric].unit == "share" or comparison.has_same_moves(measured):
            return change.as_estimate()
        return relative_change(measured[self.metric], comparison.baseline[self.metric])

    def ranked(self, comparison: Comparison) -> list[tuple[Measured, Estimate]]:
        """The largest change first. A variant that stalls has no rank, or it would pass for a short game."""
        changes = [(measured, self.change(comparison, measured)) for measured in comparison.others]
        return sorted(
            (pair for pair in changes if pair[1].margin is not None), key=lambda pair: -abs(pair[1].value or 0)
        )

    def text(self, change: Estimate) -> str:
        value, margin = bare_digits(change, signed=True)
        return f"{value}{self.unit} ± {margin}"


_HEADLINES = (
    Headline("rolls", "Rolls a game", "A game's length", "%"),
    Headline("first_player_edge", "First player's edge", "The first player's edge", " points"),
    Headline("skill_edge", "Skill's edge", "Skill's edge over a fair share", " points"),
    Headline("comeback_share", "Comebacks", "The share of comebacks", " points"),
)


def headlines(sampled: bool) -> list[Headline]:
    return [headline for headline in _HEADLINES if sampled or not METRICS[headline.metric].sampled]
