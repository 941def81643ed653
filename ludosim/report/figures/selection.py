"""Which figures a set of variants gets, by their number and by what was swept."""

from collections.abc import Iterator, Sequence

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.measures import Measured
from ludosim.report.figures import charts, sweeps
from ludosim.report.figures.style import PALETTE, Drawn, Labels
from ludosim.report.figures.sweeps import length_against_skill
from ludosim.report.gauges import figure_gauges
from ludosim.report.goals import best_tradeoffs, bounds_on
from ludosim.report.names import kind_of_player
from ludosim.sources import ladder_rival

_MOST_PANELS = 9
_MOST_CURVES = len(PALETTE)
_MOST_BOARDS = 6
_MOST_ROWS = 16
_DASHED = " A gray dashed line is a fair share."
_FAIR_SHARE = f"Thin lines are 95% intervals.{_DASHED}"


def drawable(comparison: Comparison) -> list[Measured]:
    """The biased figures of a variant that stalls would mislead."""
    return [measured for measured in comparison.variants if measured.concluded("rolls").value is not None]


def of_all(comparison: Comparison, finished: Sequence[Measured], label: Labels) -> Iterator[Drawn]:
    keys, gauges = list(comparison.baseline.variant.point), figure_gauges(comparison)
    families: dict[str, list[Measured]] = {}
    for measured in comparison.variants:
        families.setdefault(measured.variant.family, []).append(measured)
    if (keys or len(finished) > _MOST_CURVES) and len(finished) > 1 and best_tradeoffs(finished):
        yield tradeoffs(comparison, finished, label)
    gaps = " A combination that is impossible, or whose games stall, is left out."
    if not comparison.baseline.experiment.skipped and len(finished) == len(comparison.variants):
        gaps = ""
    if len(keys) == 1 and len(families) <= _MOST_CURVES:
        figure = sweeps.curves(families, keys[0], gauges, label)
        goals = (
            " A green area is inside a goal." if any(bounds_on(each, comparison.baseline) for each in gauges) else ""
        )
        caption = f"Bands are 95% intervals.{_DASHED}{goals}{gaps}"
        yield Drawn("sweep", "How the game changes along the sweep", caption, figure)
    elif len(keys) == 2 and len(families) <= _MOST_BOARDS:
        for number, (name, family) in enumerate(families.items(), 1):
            title = f"Every combination of the two settings{f', in “{name}”' if name else ''}"
            caption = f"Lighter is more, and a map of nearly one shade differs by little more than noise.{gaps}"
            figure = sweeps.sweep_map(family, keys, gauges, label)
            yield Drawn(f"sweep-{number}" if name else "sweep", title, caption, figure)
    elif 1 < len(finished) <= _MOST_ROWS:
        caption = _FAIR_SHARE + (
            " A gray bar is a baseline." if any(each in finished for each in comparison.baselines) else ""
        )
        caption += " Variants whose games stall are left out." if len(finished) < len(comparison.variants) else ""
        yield Drawn(
            "overview",
            "The variants side by side",
            caption,
            charts.overview(finished, comparison.baselines, gauges, label),
        )


def tradeoffs(comparison: Comparison, finished: Sequence[Measured], label: Labels) -> Drawn:
    caption = (
        "Up and to the left is a shorter game in which skill counts for more. "
        "A best trade-off rewards skill clearly more than any shorter game does."
    )
    figure = length_against_skill(finished, comparison.baseline if comparison.baseline in finished else None, label)
    return Drawn("length-and-skill", "Length against skill", caption, figure)


def of_each(comparison: Comparison, finished: Sequence[Measured], label: Labels) -> Iterator[Drawn]:
    """Figures with a panel or a curve for each variant, or for a spread of them. A fair game has none of its wins."""
    timed = [measured for measured in finished if measured["minutes_median"].value is not None]
    if shown := _spread(timed, _MOST_CURVES if len(timed) <= _MOST_CURVES else 4):
        caption = "A curve farther to the left is a shorter game, and a steeper one is more predictable."
        yield Drawn("length", "How long games last", caption + _sampling(shown, timed), charts.lengths(shown, label))

    climbed = [measured for measured in finished if measured.rows("skill_ladder")]
    if shown := _spread(climbed, _MOST_CURVES if len(climbed) <= _MOST_CURVES else 4):
        rivals = kind_of_player(ladder_rival(shown[0].experiment), shown[0].experiment)
        caption = (
            f"A strong player who makes more and more mistakes, against a table of {rivals} ones. The steeper the "
            f"line, the more each choice matters. Bands are 95% intervals.{_DASHED}{_sampling(shown, climbed)}"
        )
        yield Drawn("skill-ladder", "The skill ladder", caption, charts.ladders(shown, label))

    by_order = [measured for measured in finished if measured.variant.name in comparison.first_player_matters]
    # Where seat 1 always starts, the seats would show the order of play again.
    by_seat = [
        measured
        for measured in finished
        if measured.variant.name in comparison.seats_matter
        and not (measured in by_order and measured.variant.rules.first_player == "first_seat")
    ]
    unlike = [measured for measured in finished if measured.variant.has_unlike_sides]
    for metric, title, variants, most in (
        ("win_by_order", "Wins by order of play, where moving first matters", by_order, _MOST_PANELS),
        ("win_by_seat", "Wins by seat, where the seats are unequal", by_seat, _MOST_PANELS),
        ("win_by_strategy", "Wins of each strategy", unlike, 4),
    ):
        if shown := _spread(variants, most if len(variants) <= most else min(most, 6)):
            caption = _FAIR_SHARE + _sampling(shown, variants)
            yield Drawn(metric.replace("_", "-"), title, caption, charts.win_rates(shown, metric, label))

    sampled = [m for m in finished if m.rows("captures_by_square") and m["captures"].value]
    if shown := _spread(sampled, _MOST_BOARDS if len(sampled) <= _MOST_BOARDS else 4):
        caption = "Starts are outlined, and a gray star or disc is a safe square." + (
            " The boards share one scale." if len(shown) > 1 else ""
        )
        yield Drawn(
            "captures",
            "Where pieces are captured",
            caption + _sampling(shown, sampled),
            charts.capture_maps(shown, label),
        )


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
