"""A review's figures: the chances through one game, and each name's luck and losses."""

from collections.abc import Iterator

import numpy as np

from ludosim.report.figures import style
from ludosim.spelling import quote
from ludosim.studies.review.report import ReviewReport, estimate_of

_MOST_NAMES = 12


def names_shown(report: ReviewReport) -> set[int]:
    return {*range(min(len(report.log.names), _MOST_NAMES)), *report.review.outings.filter(game=_game(report))["name"]}


def figures_of(report: ReviewReport, label: style.Labels) -> Iterator[style.Drawn]:
    yield _chances(report, label)
    if len(report.log.games) > 1:
        yield _luck_and_losses(report, label)


def _game(report: ReviewReport) -> int:
    """That of the costliest move."""
    return int(report.worst_moves["game"][0]) if len(report.worst_moves) else 0


def _chances(report: ReviewReport, label: style.Labels) -> style.Drawn:
    review, log, game = report.review, report.log, _game(report)
    rows = np.arange(log.bounds[game], log.bounds[game + 1])
    rows = rows[np.isfinite(review.findings.chances[rows, 0])]
    seats, sides = (
        review.outings.filter(game=game).unique("player", keep="first").sort("player"),
        review.games["sides"][game],
    )
    worst, lines = report.worst_moves.filter(game=game)[:3], []
    figure, (axes,) = style.panels(1, 1, 3.2 + 0.12 * len(seats))
    for player, won in seats.select("player", "won").iter_rows():
        chances = [*review.findings.chances[rows, player], *[won] * seats["won"].any()]
        lines += axes.plot(
            np.arange(1, len(chances) + 1),
            chances,
            style.DASHES[player % 4],
            color=style.PALETTE[player],
            linewidth=1.3,
        )
    for row, best, loss in worst.select("row", "best_chance", "loss").iter_rows():
        at = np.searchsorted(rows, row, "right") + 1
        axes.plot([at, at], [best, best - loss], color=style.INK, marker="_", linewidth=1.5)
        axes.plot(at, best - loss, "v", color=style.PALETTE[log.player[row]], markeredgecolor=style.INK)
    style.mark_fair_share(axes.axhline, 1 / sides)
    style.label_axis(axes.yaxis, is_share=True, ticks=5)
    axes.set(ylim=(0, 1), xlabel="Roll", ylabel="Chance of winning")
    style.add_legend(figure, lines, [label(report.called(name)) for name in seats["name"]])
    which = "This game has the costliest move. " * (len(log.games) > 1 and len(worst) > 0)
    caption = f"{which}The chances are expert's, before each roll."
    caption += " A triangle marks a costly move, below the chance that the best one offered." * bool(len(worst))
    return style.Drawn("chances", f"The chances through game {quote(log.games[game])}", caption, figure)


def _luck_and_losses(report: ReviewReport, label: style.Labels) -> style.Drawn:
    people = report.people[:_MOST_NAMES].to_dicts()
    names = [label(report.called(each["name"]), 20) for each in people]
    figure, panels = style.panels(2, 2, 0.9 + style.row_height(names) * len(names), sharey=True)
    for axes, key, title in zip(panels, ("luck", "loss"), ("Luck", "Lost by mistakes"), strict=True):
        value, low, high = 100 * style.as_arrays([estimate_of(each, key) for each in people])
        axes.errorbar(value, range(len(people)), xerr=(value - low, high - value), fmt="o", color=style.BLUE)
        style.mark_fair_share(axes.axvline, 0)
        style.label_axis(axes.xaxis, is_share=False)
        axes.set(title=title, xlabel="Points of winning chance, a game")
    style.name_rows(panels[0], names)
    caption = "With 95% intervals. With honest dice, luck tends to 0 over many games, and mistakes do not."
    return style.Drawn("luck", "Luck and mistakes", caption, figure)
