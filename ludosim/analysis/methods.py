"""The ways in which a metric is estimated from a table's tallies."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludosim.analysis.estimates import Estimate, Z, games_to_show, proportion, quantile, ratio, students_t
from ludosim.analysis.tally import PAIR_BASE, Counts, Tally, merge
from ludosim.experiment import SAMPLED_GAMES, Experiment, Variant
from ludosim.rules.table import Table

Rows = dict[str | None, Estimate]  # by `of`, which is None for a metric of one row


ELO = 400 / math.log(10)  # points for each e-fold of the odds
# The standard deviation of a skill between runs of the learning, in Elo, and how many degrees of freedom it counts for.
_USUAL_LUCK_OF_LEARNING, _WEIGHT_OF_THE_USUAL = 5.0, 3


class Played(NamedTuple):
    """One table's games."""

    experiment: Experiment
    variant: Variant  # as it was seated for them
    tally: Tally
    again: Tally | None = None  # further games, with its players learned afresh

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


def percentile(histogram: str, level: float, of_length: bool = True) -> Method:
    """Of a game's length, for which the unfinished games are the longest. Otherwise they are left out."""

    def estimate(played: Played) -> Estimate:
        games, finished = played.tally.total("games"), played.tally.total("finished")
        return quantile(*played.tally.histogram(histogram), level, finished, (games - finished) * of_length)

    return _one_row((histogram, "games", "finished"), estimate)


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
        timed, unfinished = int(counts.sum()), played.tally.total("games") - played.tally.total("finished")
        return quantile(minutes[order], counts[order], level, timed, min(unfinished, SAMPLED_GAMES - timed))

    return _one_row(("rolls_and_moves", "games", "finished"), estimate)


def win_rates(wins: str) -> Method:
    """One for each player, numbered from 1."""

    def rows(played: Played) -> Rows:
        return {str(at + 1): win_rate(played.tally, played.table, wins, at) for at in range(played.table.players)}

    return Method((wins, "finished"), rows)


def first_win_rate(wins: str) -> Method:
    return _one_row((wins, "finished"), lambda played: win_rate(played.tally, played.table, wins))


def lone_win_rate() -> Method:
    """Of the first listed player, through all the seats."""

    def estimate(played: Played) -> Estimate:
        rate, fair = win_rate(played.tally, played.table, "wins_by_player"), played.table.fair_share
        if played.again and played.again.total("finished") and rate.n:
            rate = _over_the_learning(played.tally, played.again, played.table)
        return Estimate(rate.n, fair, fair, fair) if rate.n and _is_even(played) else rate

    return _one_row(("wins_by_player", "finished", "choices"), estimate)


def _over_the_learning(one: Tally, other: Tally, table: Table) -> Estimate:
    """The win rate in the games of two runs of the learning, with the luck of those in its interval.

    Two runs alone would give that one degree of freedom, so it is moderated (Smyth) by what is usual.
    """
    first, second, both = (win_rate(each, table, "wins_by_player") for each in (one, other, merge([one, other])))
    assert first.value is not None and second.value is not None and both.value is not None
    spread = both.value * (1 - both.value)
    seen = max((first.value - second.value) ** 2 - spread / first.n - spread / second.n, 0) / 2
    usual = (_USUAL_LUCK_OF_LEARNING / ELO * spread) ** 2
    variance = (seen + _WEIGHT_OF_THE_USUAL * usual) / (1 + _WEIGHT_OF_THE_USUAL)
    return both.widened(math.sqrt(variance / 2) * students_t(1 + _WEIGHT_OF_THE_USUAL) / Z)


def _is_even(played: Played) -> bool:
    """Whether symmetry gives every listed player a fair share: where nobody has a choice, all play alike."""
    rules = played.table.rules
    may_pass = not rules.must_move and played.experiment.roster.anyone_passes(played.variant.players, played.table)
    return rules.pieces == 1 and not played.tally.total("choices") and not may_pass


def lone_edge() -> Method:
    """Of the first listed player. Among its like, and through all the seats, that is 0 by symmetry."""

    def estimate(played: Played) -> Estimate:
        edge = as_edge(lone_win_rate().rows(played)[None], played)
        return edge if played.variant.has_unlike_players or not edge.n else Estimate(edge.n, 0.0, 0.0, 0.0)

    return _one_row(lone_win_rate().tallies, estimate)


def win_rates_by_strategy() -> Method:
    def rows(played: Played) -> Rows:
        return {name: _strategy_win_rate(played, name) for name in dict.fromkeys(played.variant.players)}

    return Method(("wins_by_player", "finished"), rows)


def win_rate(tally: Tally, table: Table, wins: str, player: int = 0, among: str = "finished") -> Estimate:
    return proportion(tally.by_group(wins, table.players)[player], tally.by_group(among)[0])


def winners_home() -> Method:
    """Where a game ends only by finishing, its winners have home just what they need."""

    def estimate(played: Played) -> Estimate:
        tally, table = played.tally, played.table
        if table.rules.rounds:
            pieces = tally.by_group("winners_home")[0]
        else:
            pieces = np.array(table.pieces_needed) @ tally.by_group("wins_by_player", table.players)
        home = ratio(pieces, tally.by_group("finished")[0], tally.total("finished"))
        return home.scaled(table.sides / table.players)

    return _one_row(("wins_by_player", "finished"), estimate)


def as_elo(rate: Estimate, played: Played) -> Estimate:
    """A player who won every game, or none, has no finite rating."""
    if rate.value is None or not 0 < rate.value < 1:
        return Estimate(rate.n)
    if rate.low == rate.high == played.table.fair_share:
        return Estimate(rate.n, 0.0, 0.0, 0.0)
    slope = ELO / (rate.value * (1 - rate.value))
    return rate.mapped(lambda share: ELO * math.log(share * (played.table.sides - 1) / (1 - share)), slope)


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


def _one_row(tallies: tuple[str, ...], estimate: Callable[[Played], Estimate]) -> Method:
    return Method(tallies, lambda played: {None: estimate(played)})


def _strategy_win_rate(played: Played, name: str) -> Estimate:
    """Partners' wins are one event, so it counts the wins of the strategy's sides."""
    table, finished = played.table, played.tally.by_group("finished")[0]
    wins = played.tally.by_group("wins_by_player", table.players)
    held = [table.side_of(player) for player, listed in enumerate(played.variant.players) if listed == name]
    sides = sorted(set(held))
    if len({held.count(side) for side in sides}) > 1:  # its sides weigh unequally, so this is no share of games
        return ratio(wins[held].sum(axis=0), finished, int(finished.sum())).scaled(1 / len(held))
    share = proportion(wins[sides].sum(axis=0), finished)
    if len(sides) == table.sides:  # it wins every game, for certain
        share = replace(share, low=share.value)
    return share.scaled(1 / len(sides))
