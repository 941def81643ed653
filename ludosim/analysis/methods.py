"""The ways in which a metric is estimated from a table's tallies."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludosim.analysis.estimates import Estimate, games_to_show, proportion, quantile, ratio
from ludosim.analysis.tally import GROUPS, PAIR_BASE, Counts, Tally
from ludosim.experiment import Experiment, Variant
from ludosim.rules.table import Table

Rows = dict[str | None, Estimate]  # by `of`, which is None for a metric of one row

_CHOOSING = np.arange(GROUPS) % 4 == 0  # the groups of games that choose a table. The others measure it.


class Played(NamedTuple):
    """One table's games."""

    experiment: Experiment
    variant: Variant  # as it was seated for them
    tally: Tally

    @property
    def table(self) -> Table:
        return self.variant.table


class Method(NamedTuple):
    tallies: tuple[str, ...]  # all that it reads
    rows: Callable[[Played], Rows]

    def then(self, convert: Callable[[Estimate, Played], Estimate]) -> "Method":
        return Method(self.tallies, lambda played: {of: convert(e, played) for of, e in self.rows(played).items()})


def games() -> Method:
    return _one_row(("games",), lambda played: Estimate(played.tally.total("games"), played.tally.total("games")))


def unfinished() -> Method:
    def estimate(played: Played) -> Estimate:
        count = played.tally.total("games")
        return Estimate(count, count - played.tally.total("finished"))

    return _one_row(("games", "finished"), estimate)


def unfinished_share() -> Method:
    def estimate(played: Played) -> Estimate:
        begun = played.tally.by_group("games")[0]
        return proportion(begun - played.tally.by_group("finished")[0], begun)

    return _one_row(("games", "finished"), estimate)


def mean(amount: str, per: str = "finished") -> Method:
    """So much in a finished game, or for each one of another tally."""

    def estimate(played: Played) -> Estimate:
        tally = played.tally
        return ratio(tally.by_group(amount)[0], tally.by_group(per)[0], tally.total("finished"))

    return _one_row((amount, per, "finished"), estimate)


def means(amount: str, bins: Callable[[Table], int]) -> Method:
    """A mean for each bin, numbered from 1."""

    def rows(played: Played) -> Rows:
        finished, grid = played.tally.by_group("finished")[0], played.tally.by_group(amount, bins(played.table))
        return {str(of): ratio(counts, finished, int(finished.sum())) for of, counts in enumerate(grid, 1)}

    return Method((amount, "finished"), rows)


def part_of(whole: str, part: str) -> Method:
    """A share of events of which one game has many."""
    return mean(part, per=whole).then(lambda share, _: replace(share, high=share.high and min(share.high, 1.0)))


def share_of_games(hits: str) -> Method:
    def estimate(played: Played) -> Estimate:
        return proportion(played.tally.by_group(hits)[0], played.tally.by_group("finished")[0])

    return _one_row((hits, "finished"), estimate)


def percentile(histogram: str, level: float) -> Method:
    def estimate(played: Played) -> Estimate:
        return quantile(*played.tally.histogram(histogram), level, played.tally.total("finished"))

    return _one_row((histogram, "finished"), estimate)


def paced_mean(rolls: str = "rolls", moves: str = "moves") -> Method:
    """Minutes, where moves take time too."""

    def estimate(played: Played) -> Estimate:
        tally = played.tally
        minutes = _minutes(played.experiment, tally.by_group(rolls)[0], tally.by_group(moves)[0])
        return ratio(minutes, tally.by_group("finished")[0], tally.total("finished"))

    return _one_row((rolls, moves, "finished"), estimate)


def paced_percentile(level: float) -> Method:
    def estimate(played: Played) -> Estimate:
        pairs, counts = played.tally.histogram("rolls_and_moves")
        minutes = _minutes(played.experiment, *np.divmod(pairs, PAIR_BASE))
        order = np.argsort(minutes, kind="stable")
        return quantile(minutes[order], counts[order], level, int(counts.sum()))

    return _one_row(("rolls_and_moves",), estimate)


def win_rates(wins: str) -> Method:
    """One for each player, numbered from 1."""

    def rows(played: Played) -> Rows:
        return {str(at + 1): win_rate(played.tally, played.table, wins, at) for at in range(played.table.players)}

    return Method((wins, "finished"), rows)


def first_win_rate(wins: str) -> Method:
    return _one_row((wins, "finished"), lambda played: win_rate(played.tally, played.table, wins))


def lone_edge() -> Method:
    """Of the first listed player. Among its like, and through all the seats, that is 0 by symmetry."""

    def estimate(played: Played) -> Estimate:
        edge = as_edge(win_rate(played.tally, played.table, "wins_by_player"), played)
        return edge if played.variant.has_unlike_players or not edge.n else Estimate(edge.n, 0.0, 0.0, 0.0)

    return _one_row(("wins_by_player", "finished"), estimate)


def best_against_best(tables: Mapping[str, Played]) -> str:
    """Of tables of one player against others: the others who yield least, with the player who takes most from them."""
    rates: dict[str, dict[str, float]] = {}
    for name, played in tables.items():
        rates.setdefault(played.variant.strategy_names[1], {})[name] = _rate_in(played, _CHOOSING).value or 0.0
    hardest = min(rates.values(), key=lambda against: max(against.values()))
    return max(hardest, key=hardest.__getitem__)


def held_out_edge() -> Method:
    """On the games that `best_against_best` never saw."""
    return _one_row(("wins_by_player", "finished"), lambda played: as_edge(_rate_in(played, ~_CHOOSING), played))


def win_rates_by_strategy() -> Method:
    def rows(played: Played) -> Rows:
        return {name: _strategy_win_rate(played, name) for name in dict.fromkeys(played.variant.players)}

    return Method(("wins_by_player", "finished"), rows)


def win_rate(tally: Tally, table: Table, wins: str, player: int = 0, among: str = "finished") -> Estimate:
    return proportion(tally.by_group(wins, table.players)[player], tally.by_group(among)[0])


def as_edge(rate: Estimate, played: Played) -> Estimate:
    return rate.scaled(played.table.sides, -1)


def for_each_player(amount: Estimate, played: Played) -> Estimate:
    return amount.scaled(1 / played.table.players)


def as_minutes(rolls: Estimate, played: Played) -> Estimate:
    return rolls.scaled(played.experiment.seconds_per_roll / 60)


def as_games_needed(rate: Estimate, played: Played) -> Estimate:
    fair = played.table.fair_share
    if not (rate.value and rate.low and rate.high and rate.low > fair):
        return Estimate(rate.n)
    fewest, needed, most = sorted(float(games_to_show(share, fair)) for share in (rate.high, rate.value, rate.low))
    return Estimate(rate.n, needed, fewest, most)


def _minutes(experiment: Experiment, rolls: Counts, moves: Counts) -> NDArray[np.float64]:
    return np.asarray((rolls * experiment.seconds_per_roll + moves * experiment.seconds_per_move) / 60, np.float64)


def _rate_in(played: Played, groups: NDArray[np.bool_]) -> Estimate:
    wins = played.tally.by_group("wins_by_player", played.table.players)[0]
    return proportion(wins * groups, played.tally.by_group("finished")[0] * groups)


def _one_row(tallies: tuple[str, ...], estimate: Callable[[Played], Estimate]) -> Method:
    return Method(tallies, lambda played: {None: estimate(played)})


def _strategy_win_rate(played: Played, name: str) -> Estimate:
    """Partners' wins are one event, so it counts the wins of the strategy's sides."""
    table, finished = played.table, played.tally.by_group("finished")[0]
    wins = played.tally.by_group("wins_by_player", table.players)
    held = [table.side_of(player) for player, listed in enumerate(played.variant.strategy_names) if listed == name]
    sides = sorted(set(held))
    if len({held.count(side) for side in sides}) > 1:  # its sides weigh unequally, so this is no share of games
        return ratio(wins[held].sum(axis=0), finished, int(finished.sum())).scaled(1 / len(held))
    share = proportion(wins[sides].sum(axis=0), finished)
    if len(sides) == table.sides:  # it wins every game, for certain
        share = replace(share, low=share.value)
    return share.scaled(1 / len(sides))
