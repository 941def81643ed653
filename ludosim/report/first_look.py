"""Length and fairness in a line for each variant, for someone who waits while players learn."""

from collections.abc import Iterator

from ludosim.analysis.comparison import Comparison
from ludosim.report.numbers import with_margin


def first_look(comparison: Comparison) -> Iterator[str]:
    yield f"A first look, from {comparison.baseline.experiment.games:,} games of each:"
    for measured in comparison.variants:
        label, minutes = measured.variant.label, measured["minutes_median"].value
        if measured.stalls or minutes is None:
            yield f"  {label}: some games do not finish."
            continue
        wins, fair = with_margin(measured.family("win_by_order")["1"], "share"), measured.variant.table.fair_share
        yield f"  {label}: {minutes:.3g} minutes. The first mover wins {wins} (fair: {fair:.0%})."
