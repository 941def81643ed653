"""Which figures a set of variants gets, by their number and by what was swept."""

from collections.abc import Iterator, Sequence

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.measures import Measured
from ludosim.report import skill
from ludosim.report.figures import charts, sweeps
from ludosim.report.figures.board import board_figure
from ludosim.report.figures.style import PALETTE, Drawn, Labels
from ludosim.report.gauges import figure_gauges, gauge, has_one_size
from ludosim.report.goals import best_tradeoffs
from ludosim.report.names import rule_sections, title_of

CHANGES = (
    "Bars start at the baseline, and a gray one is no clear change. Thin lines are 95% intervals, and dashed is fair."
)
_MOST_CURVES = len(PALETTE)
_MOST_MAPS = 6
_MOST_ROWS = 16
_SAMPLED = 4


def drawable(comparison: Comparison) -> list[Measured]:
    """The biased figures of a variant that stalls would mislead."""
    return [measured for measured in comparison.variants if gauge("rolls").read(measured).value is not None]


def of_all(comparison: Comparison, finished: Sequence[Measured], label: Labels) -> Iterator[Drawn]:
    """Figures that set all the variants against each other."""
    keys, gauges = list(comparison.baseline.variant.point), figure_gauges(finished, has_one_size(finished))
    families: dict[str, list[Measured]] = {}
    for measured in comparison.variants:
        families.setdefault(measured.variant.family, []).append(measured)
    gaps = " Variants that stall are left out." if len(finished) < len(comparison.variants) else ""
    if len(keys) == 1 and len(families) <= _MOST_CURVES:
        goals = " A green area is inside a goal." if comparison.baseline.goals else ""
        caption = f"Bands are 95% intervals, and a gray dashed line is a fair share.{goals}{gaps}"
        yield Drawn("sweep", "Along the sweep", caption, sweeps.curves(families, keys[0], gauges, label))
    elif len(keys) == 2 and len(families) <= _MOST_MAPS:
        for number, (name, family) in enumerate(families.items(), 1):
            title = f"Every combination{f', in “{name}”' if name else ''}"
            caption = f"Lighter is more, and a map of nearly one shade differs by little more than noise.{gaps}"
            figure = sweeps.sweep_map(family, keys, gauges, label)
            yield Drawn(f"sweep-{number}" if name else "sweep", title, caption, figure)
    elif 1 < len(finished) <= _MOST_ROWS:
        yield Drawn("overview", "What changes", CHANGES + gaps, charts.overview(comparison, finished, gauges, label))
    if (keys or len(finished) > _MOST_CURVES) and len(finished) > 1 and best_tradeoffs(finished):
        caption = "A best trade-off rewards skill clearly more than any shorter game does."
        figure = sweeps.length_against_skill(finished, comparison.baseline, label)
        yield Drawn("length-and-skill", "Length against skill", caption, figure)


def of_each(
    comparison: Comparison, finished: Sequence[Measured], on_skill: Sequence[str], label: Labels
) -> Iterator[Drawn]:
    """Figures with a line for each variant, or for a spread of them. Wins are drawn only where they are unequal."""

    def wins(metric: str, across: str, variants: Sequence[Measured]) -> Iterator[Drawn]:
        if variants:
            shown, caption = _spread(variants)
            figure = charts.win_rates(shown, metric, across, label)
            yield Drawn(metric.replace("_", "-"), f"Wins by {across.lower()}", f"Dashed is fair. {caption}", figure)

    yield from wins("win_by_strategy", "Strategy", [each for each in finished if each.variant.has_unlike_sides])
    if timed := [measured for measured in finished if measured["minutes_median"].value is not None]:
        shown, caption = _spread(timed)
        yield Drawn("length", "How long games last", caption, charts.lengths(shown, label))
    yield from of_skill(finished, on_skill, label)
    by_order = [measured for measured in finished if measured.variant.name in comparison.first_player_matters]
    yield from wins("win_by_order", "Order of play", by_order)
    repeats = {measured for measured in by_order if measured.variant.rules.first_player == "first_seat"}
    by_seat = [measured for measured in finished if measured.variant.name in comparison.seats_matter]
    yield from wins("win_by_seat", "Seat", [measured for measured in by_seat if measured not in repeats])


def of_skill(variants: Sequence[Measured], on_skill: Sequence[str], label: Labels) -> Iterator[Drawn]:
    if skilled := list(filter(skill.wins_by_table, variants)):
        shown, caption = _spread(skilled)
        yield Drawn("skill-ladder", skill.QUESTION, " ".join([*on_skill, caption]), charts.ladders(shown, label))


def game(measured: Measured, label: Labels, title: str = "") -> Drawn:
    """Its board, shaded by its captures where those were counted, and how it is won."""
    table, captures = measured.variant.table, []
    if gauge("captures").read(measured).value:
        captures = [square.value or 0.0 for square in measured.family("captures_by_square").values()]
    figure = board_figure(table, label(title or title_of(measured.variant), 60), captures)
    return Drawn("captures" if captures else "board", "The game", " ".join(rule_sections(table)["Winning"]), figure)


def _spread(variants: Sequence[Measured]) -> tuple[list[Measured], str]:
    """All of them, or else the first and a few from the shortest game to the longest, with a sentence that says so."""
    if len(variants) <= _MOST_CURVES:
        return list(variants), ""
    rest = sorted(variants[1:], key=lambda measured: measured["rolls"].value or 0)
    shown = [variants[0], *(rest[at * (len(rest) - 1) // (_SAMPLED - 2)] for at in range(_SAMPLED - 1))]
    return shown, f"Of {len(variants):,} variants, these are the first, the shortest, a middling one and the longest."
