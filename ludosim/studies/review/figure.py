"""A review's figures: each name's luck and losses, and the chances through one game."""

from collections.abc import Iterator

import numpy as np

from ludosim.report.figures import style
from ludosim.spelling import quote
from ludosim.studies.review import Review, estimate_of

_MOST_NAMES = 12


def names_shown(review: Review) -> set[int]:
    return {
        *range(min(len(review.log.names), _MOST_NAMES)),
        *review.outings.filter(game=_costliest_game(review))["name"],
    }


def figures_of(review: Review, label: style.Labels) -> Iterator[style.Drawn]:
    if not review.tells_of_players:
        return
    if len(review.log.games) > 1:
        yield _luck_and_losses(review, label)
    yield _chances(review, label)


def _costliest_game(review: Review) -> int:
    return int(review.worst_moves["game"][0]) if len(review.worst_moves) else 0


def _chances(review: Review, label: style.Labels) -> style.Drawn:
    log, game = review.log, _costliest_game(review)
    steps = np.arange(log.bounds[game], log.bounds[game + 1])
    steps = steps[np.isfinite(review.findings.chances[steps, 0])]
    seats, worst, lines = review.outings.filter(game=game), review.worst_moves.filter(game=game)[:3], []
    figure, (axes,) = style.panels(1, 1, 3.2 + 0.12 * len(seats))
    for player, won in seats.select("player", "won").iter_rows():
        chances = review.findings.chances[steps, player].tolist()
        if seats["won"].any():
            chances.append(won)
        rolls = np.arange(1, len(chances) + 1)
        lines += axes.plot(rolls, chances, style.DASHES[player % 4], color=style.PALETTE[player], linewidth=1.3)
    for step, best, loss in worst.select("step", "best_chance", "loss").iter_rows():
        at = np.searchsorted(steps, step, "right") + 1
        axes.plot([at, at], [best, best - loss], color=style.INK, marker="_", linewidth=1.5)
        axes.plot(at, best - loss, "v", color=style.PALETTE[log.player[step]], markeredgecolor=style.INK)
    style.mark_fair_share(axes.axhline, 1 / review.games["sides"][game])
    style.label_axis(axes.yaxis, is_share=True, ticks=5)
    axes.set(ylim=(0, 1), xlabel="Roll", ylabel="Chance of winning")
    style.add_legend(figure, lines, [label(log.title_of(name), 20) for name in seats["name"]])
    title, caption = f"The chances through game {quote(log.games[game])}", "Before each roll."
    if len(worst):
        caption += " A triangle marks a costly move, below the chance that the best one offered."
        if len(log.games) > 1:
            title += ", which has the costliest move"
    return style.Drawn("chances", title, caption, figure)


def _luck_and_losses(review: Review, label: style.Labels) -> style.Drawn:
    people = review.people[:_MOST_NAMES].to_dicts()
    names = [label(review.log.title_of(each["name"]), 20) for each in people]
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
