"""Which figures a set of variants gets, by their number and by what was swept."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matplotlib.figure import Figure

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.measures import Measured
from ludosim.report.figures import charts, studies
from ludosim.report.figures.captures import heat_maps
from ludosim.report.figures.labels import Labels
from ludosim.report.figures.style import PALETTE

_MOST_PANELS = 9
_MOST_CURVES = len(PALETTE)
_MOST_BOARDS = 6
_MOST_ROWS = 16
_FAIR_SHARE = "Lines are 95% intervals, and the dashed line is a fair share."


class Drawn(NamedTuple):
    name: str
    title: str
    caption: str
    figure: Figure


def drawable(comparison: Comparison) -> list[Measured]:
    """The biased figures of a variant that stalls would mislead."""
    return [measured for measured in comparison.variants if measured.concluded("rolls").value is not None]


def of_all(comparison: Comparison, finished: Sequence[Measured], label: Labels) -> Iterator[Drawn]:
    keys = list(comparison.baseline.variant.point)
    families: dict[str, list[Measured]] = {}
    for measured in comparison.variants:
        families.setdefault(measured.variant.family, []).append(measured)
    gaps = "A combination that is impossible, or whose games stall, is left out."
    if len(keys) == 1 and len(families) <= _MOST_CURVES:
        figure = studies.curves(families, keys[0], label)
        yield Drawn("sweep", f"What does {keys[0]} do?", f"Bands are 95% intervals. {gaps}", figure)
    elif len(keys) == 2 and len(families) <= _MOST_BOARDS:
        for number, (name, family) in enumerate(families.items(), 1):
            title = f"What do {keys[0]} and {keys[1]} do{f' in “{name}”' if name else ''}?"
            caption = (
                "Lighter is more, and a map of nearly one shade differs by little more than noise. "
                f"The overview table has every value with its 95% interval. {gaps}"
            )
            yield Drawn(f"sweep-{number}" if name else "sweep", title, caption, studies.sweep_map(family, keys, label))
    elif len(finished) > 1:
        caption = _FAIR_SHARE + " Variants whose games stall are left out." * (len(finished) < len(comparison.variants))
        if len(finished) <= _MOST_ROWS:
            figure = charts.overview(finished, label)
        else:
            figure = charts.cloud(finished)
            caption += " Each dot is a variant, and the diamond is the first. Sort the overview table to find one."
        yield Drawn("overview", "How do the variants compare?", caption, figure)


def of_each(finished: Sequence[Measured], label: Labels) -> Iterator[Drawn]:
    """Figures with a panel or a curve for each variant, or for a spread of them."""
    shown = _spread(finished, _MOST_CURVES if len(finished) <= _MOST_CURVES else 4)
    caption = "The share of finished games of each length." + _sampling(shown, finished)
    yield Drawn("length", "How long is a game?", caption, charts.lengths(shown, label))

    unlike = [measured for measured in finished if measured.variant.has_unlike_players]
    for metric, title, variants, most in (
        ("win_by_order", "Does moving first help?", finished, _MOST_PANELS),
        ("win_by_seat", "Does the seat matter?", finished, _MOST_PANELS),
        ("win_by_strategy", "Which strategy wins?", unlike, 4),
    ):
        if shown := _spread(variants, most if len(variants) <= most else min(most, 6)):
            caption = f"Each player's win rate. {_FAIR_SHARE}{_sampling(shown, variants)}"
            yield Drawn(metric.replace("_", "-"), title, caption, charts.win_rates(shown, metric, label))

    sampled = [measured for measured in finished if measured.rows("captures_by_square")]
    if shown := _spread(sampled, _MOST_BOARDS if len(sampled) <= _MOST_BOARDS else 4):
        caption = "Pieces captured on each square in a game. Starts are outlined, and stars are safe."
        caption += " Each board has its own scale." * (len(shown) > 1)
        yield Drawn("captures", "Where do pieces fall?", caption + _sampling(shown, sampled), heat_maps(shown, label))


def _spread(variants: Sequence[Measured], most: int) -> list[Measured]:
    """All of them, or else the first and an even spread of the rest from the shortest game to the longest."""
    if len(variants) <= most:
        return list(variants)
    rest = sorted(variants[1:], key=lambda measured: measured["rolls"].value or 0)
    return [variants[0], *(rest[round(place * (len(rest) - 1) / (most - 2))] for place in range(most - 1))]


def _sampling(shown: Sequence[Measured], variants: Sequence[Measured]) -> str:
    if len(shown) == len(variants):
        return ""
    return f" Of the {len(variants)} variants, these are the first and {len(shown) - 1} more, from short to long."
