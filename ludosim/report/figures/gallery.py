"""Which figures a report gets, by the kind of study and the number of variants."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matplotlib.figure import Figure

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.measures import Measured
from ludosim.report.figures import charts, studies
from ludosim.report.figures.board import board_figure, heat_maps
from ludosim.report.figures.labels import Labels
from ludosim.report.figures.style import PALETTE, house_style, render
from ludosim.rules.table import Table
from ludosim.runs.outcome import Outcome
from ludosim.studies.tournament import Standings

_MOST_PANELS = 9
_MOST_CURVES = len(PALETTE)
_MOST_BOARDS = 6
_MOST_ROWS = 16
_FAIR_SHARE = "Lines are 95% intervals, and the dashed line is a fair share."


class Picture(NamedTuple):
    name: str
    title: str
    caption: str
    png: bytes
    svg: bytes


class _Drawn(NamedTuple):
    name: str
    title: str
    caption: str
    figure: Figure


def draw_all(outcome: Outcome) -> list[Picture]:
    variants = outcome.experiment.variants
    others = (name for v in variants for name in (*v.strategy_names, v.family, *v.point.values()))
    pictures = []
    with house_style((variant.name for variant in variants), others) as label:
        for name, title, caption, figure in _figures(outcome, label):
            key = "".join(f" {stand_in.capitalize()} is “{real}”." for stand_in, real in label.replaced.items())
            label.replaced.clear()
            pictures.append(Picture(name, title, caption + key, render(figure, "png"), render(figure, "svg")))
    return pictures


def draw_board(table: Table, title: str, kind: str) -> bytes:
    with house_style([title]) as label:
        return render(board_figure(table, label(title, 60)), kind)


def _figures(outcome: Outcome, label: Labels) -> Iterator[_Drawn]:
    comparison, study = outcome.comparison, outcome.experiment.study
    finished = [measured for measured in comparison.variants if measured["rolls"].n]
    # The biased figures of a variant that stalls would mislead beside the others, and squash their scale.
    finished = [measured for measured in finished if not measured.stalls] or finished
    if not finished:
        return
    if study == "tournament":
        caption = "The lone player's win rate, with its 95% margin. White is a fair share, and orange is more."
        yield _Drawn("tournament", "Who beats whom?", caption, studies.tournament_map(Standings.of(comparison), label))
    elif study == "effects":
        caption = (
            f"The {studies.TORNADO_BARS} largest changes from the baseline in each measure, with 95% intervals. "
            "A gray bar is no clear change. Variants that stall are left out."
        )
        yield _Drawn("effects", "Which rule should I change?", caption, studies.tornado(comparison, label))
        yield from _of_each(finished[:1], label)
    else:
        yield from _of_all(comparison, finished, label)
        yield from _of_each(finished, label)


def _of_all(comparison: Comparison, finished: Sequence[Measured], label: Labels) -> Iterator[_Drawn]:
    keys = list(comparison.baseline.variant.point)
    families: dict[str, list[Measured]] = {}
    for measured in comparison.variants:
        families.setdefault(measured.variant.family, []).append(measured)
    gaps = "A combination that is impossible, or whose games stall, is left out."
    if len(keys) == 1 and len(families) <= _MOST_CURVES:
        figure = studies.curves(families, keys[0], label)
        yield _Drawn("sweep", f"What does {keys[0]} do?", f"Bands are 95% intervals. {gaps}", figure)
    elif len(keys) == 2 and len(families) <= _MOST_BOARDS:
        for number, (name, family) in enumerate(families.items(), 1):
            title = f"What do {keys[0]} and {keys[1]} do{f' in “{name}”' if name else ''}?"
            caption = (
                "Lighter is more, and a map of nearly one shade differs by little more than noise. "
                f"The overview table has every value with its 95% interval. {gaps}"
            )
            yield _Drawn(f"sweep-{number}" if name else "sweep", title, caption, studies.sweep_map(family, keys, label))
    elif len(finished) > 1:
        caption = _FAIR_SHARE + " Variants whose games stall are left out." * (len(finished) < len(comparison.variants))
        if len(finished) <= _MOST_ROWS:
            figure = charts.overview(finished, label)
        else:
            figure = charts.cloud(finished)
            caption += " Each dot is a variant, and the diamond is the first. Sort the overview table to find one."
        yield _Drawn("overview", "How do the variants compare?", caption, figure)


def _of_each(finished: Sequence[Measured], label: Labels) -> Iterator[_Drawn]:
    """Figures with a panel or a curve for each variant, or for a spread of them."""
    shown = _spread(finished, _MOST_CURVES if len(finished) <= _MOST_CURVES else 4)
    caption = "The share of finished games of each length." + _sampling(shown, finished)
    yield _Drawn("length", "How long is a game?", caption, charts.lengths(shown, label))

    unlike = [measured for measured in finished if measured.variant.has_unlike_players]
    for metric, title, variants, most in (
        ("win_by_order", "Does moving first help?", finished, _MOST_PANELS),
        ("win_by_seat", "Does the seat matter?", finished, _MOST_PANELS),
        ("win_by_strategy", "Which strategy wins?", unlike, 4),
    ):
        if shown := _spread(variants, most if len(variants) <= most else min(most, 6)):
            caption = f"Each player's win rate. {_FAIR_SHARE}{_sampling(shown, variants)}"
            yield _Drawn(metric.replace("_", "-"), title, caption, charts.win_rates(shown, metric, label))

    sampled = [measured for measured in finished if measured.skill is not None]
    if shown := _spread(sampled, _MOST_BOARDS if len(sampled) <= _MOST_BOARDS else 4):
        caption = "Pieces captured on each square in a game. Starts are outlined, and stars are safe."
        caption += " Each board has its own scale." * (len(shown) > 1)
        yield _Drawn("captures", "Where do pieces fall?", caption + _sampling(shown, sampled), heat_maps(shown, label))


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
