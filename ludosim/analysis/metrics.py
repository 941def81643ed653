"""Every metric, declared once and in the order of the summary."""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple

from ludosim.analysis import methods as how
from ludosim.experiment.model import (
    CHALLENGE,
    CROSS_CHECK,
    DEPTH,
    OWN,
    SAMPLE,
    SKILL,
    SKILL_OF,
    UNDER,
    Experiment,
    Variant,
    kind_of,
)
from ludosim.rules.table import Table

Unit = Literal["count", "share", "number"]


class Metric(NamedTuple):
    name: str
    question: str
    label: str
    unit: Unit
    definition: str
    method: how.Method  # its tallies, and its estimate from them
    source: str = OWN  # whose games it reads: OWN, SAMPLE, or a kind of side table
    applies: Callable[[Experiment, Variant], bool] = lambda experiment, variant: True
    comparable: Callable[[Table, Table], bool] = lambda one, other: True  # whether a difference means anything
    signed: bool = False  # 0 is fair, so it is shown with its sign
    by_seat: bool = False  # it changes when the same games are played from other seats
    paced: how.Method | None = None  # in place of `method`, where moves take time
    choose: Callable[[Mapping[str, how.Played]], str] | None = None  # the one table of its kind that it reads

    def method_in(self, experiment: Experiment) -> how.Method:
        return self.paced if self.paced and experiment.seconds_per_move else self.method

    @property
    def sampled(self) -> bool:
        return self.source != OWN

    @property
    def checks(self) -> bool:
        return self.source in CROSS_CHECK


def _same_sides(one: Table, other: Table) -> bool:
    return (one.players, one.sides) == (other.players, other.sides)


def _ranks(experiment: Experiment, variant: Variant) -> bool:
    return variant.table.ranks


def _plays_on(experiment: Experiment, variant: Variant) -> bool:
    return variant.rules.places != 1


def _same_track(one: Table, other: Table) -> bool:
    return (one.board.track, one.rules.arms) == (other.board.track, other.rules.arms)


_PERCENTILES = (
    ("median", "median", "Half of the games", 0.5),
    ("p90", "90th percentile", "9 games in 10", 0.9),
    ("p99", "99th percentile", "99 games in 100", 0.99),
)


def _lengths(name: str, definition: str, tally: str | None = None) -> Iterator[Metric]:
    title, tally = name.capitalize(), tally or name
    yield Metric(name, "How long?", f"{title}, mean", "number", definition, how.mean(tally))
    for suffix, label, most, level in _PERCENTILES:
        words, method = f"{most} take at most this many {name}.", how.percentile(f"{tally}_histogram", level)
        yield Metric(f"{name}_{suffix}", "How long?", f"{title}, {label}", "number", words, method)


def _minutes() -> Iterator[Metric]:
    lengths = _lengths("minutes", "A game's rolls at seconds_per_roll, and its moves at seconds_per_move.", "rolls")
    paced = how.paced_mean(), *(how.paced_percentile(level) for *_, level in _PERCENTILES)
    for metric, method in zip(lengths, paced, strict=True):
        yield metric._replace(method=metric.method.then(how.as_minutes), paced=method)


_DECLARED = (
    Metric("games", "How long?", "Games", "count", "Games played.", how.games()),
    Metric(
        "unfinished",
        "How long?",
        "Unfinished games",
        "count",
        "Games that had not ended after max_rolls rolls.",
        how.unfinished(),
    ),
    Metric(
        "unfinished_share",
        "How long?",
        "Unfinished share",
        "share",
        "Unfinished games, as a share of all games.",
        how.unfinished_share(),
    ),
    *_lengths("rolls", "Rolls of the dice in a game, lost ones included and the roll-off not."),
    *_lengths("turns", "Turns begun in a game, by all players together."),
    *_minutes(),
    Metric(
        "rolls_to_winner",
        "How long?",
        "Rolls to the first winner",
        "number",
        "With places above 1: the rolls until the first side finishes.",
        how.mean("rolls_to_winner"),
        applies=_plays_on,
    ),
    Metric(
        "minutes_to_winner",
        "How long?",
        "Minutes to the first winner",
        "number",
        "With places above 1: the minutes until the first side finishes.",
        how.paced_mean("rolls_to_winner", "moves_to_winner"),
        applies=_plays_on,
    ),
    Metric(
        "minutes_after_winner",
        "How long?",
        "Minutes after the first winner",
        "number",
        "With places above 1: the minutes for which the last player then sits on.",
        how.paced_mean("later_rolls", "later_moves"),
        applies=_plays_on,
    ),
    Metric(
        "win_by_order",
        "Fair?",
        "Wins by order",
        "share",
        "Wins by place in the order of play; 1 moved first.",
        how.win_rates("wins_by_order"),
        comparable=_same_sides,
    ),
    Metric(
        "win_by_seat",
        "Fair?",
        "Wins by seat",
        "share",
        "Wins by place around the board; 1 is first in seat order.",
        how.win_rates("wins_by_seat"),
        comparable=_same_sides,
        by_seat=True,
    ),
    Metric(
        "win_by_strategy",
        "Fair?",
        "Wins by strategy",
        "share",
        "The win rate of each one player of a strategy.",
        how.win_rates_by_strategy(),
        comparable=_same_sides,
    ),
    Metric(
        "win_by_player",
        "Fair?",
        "Wins by player",
        "share",
        "With unlike players or a handicap: wins by the list of players.",
        how.win_rates("wins_by_player"),
        applies=lambda experiment, variant: variant.is_uneven,
        comparable=_same_sides,
    ),
    Metric(
        "place_by_order",
        "Fair?",
        "Mean place by order",
        "number",
        "With rounds or places above 1: the mean place, by the order of play.",
        how.means("places_by_order", lambda table: table.players),
        applies=_ranks,
        comparable=_same_sides,
    ),
    Metric(
        "place_by_player",
        "Fair?",
        "Mean place by player",
        "number",
        "With rounds or places above 1: the mean place, by the list of players.",
        how.means("places_by_player", lambda table: table.players),
        applies=_ranks,
        comparable=_same_sides,
        by_seat=True,
    ),
    Metric(
        "tie_share",
        "Fair?",
        "Ties for first place",
        "share",
        "With rounds: games whose first place needed a roll-off.",
        how.share_of_games("ties"),
        applies=lambda experiment, variant: variant.rules.rounds > 0,
    ),
    Metric(
        "first_player_edge",
        "Fair?",
        "First player's edge",
        "share",
        "The first mover's win rate times the number of sides, less 1.",
        how.first_win_rate("wins_by_order").then(how.as_edge),
        signed=True,
    ),
    Metric(
        "dead_rolls",
        "Frustrating?",
        "Dead rolls",
        "number",
        "Rolls in a game in which no move was played, a punished third six too.",
        how.mean("dead_rolls"),
    ),
    Metric(
        "dead_roll_share",
        "Frustrating?",
        "Rolls with no move",
        "share",
        "Dead rolls, as a share of all rolls.",
        how.part_of("rolls", "dead_rolls"),
    ),
    Metric(
        "first_entry_turns",
        "Frustrating?",
        "Turns to first entry",
        "number",
        "A player's own turns up to and including their first entry, or to the game's end; 0 with pieces_out.",
        how.mean("waits").then(how.for_each_player),
    ),
    Metric(
        "first_entry_turns_p90",
        "Frustrating?",
        "Turns to first entry, worst tenth",
        "number",
        "The worst tenth of those waits begin at this.",
        how.percentile("waits_histogram", 0.9),
    ),
    Metric(
        "first_entry_turns_p99",
        "Frustrating?",
        "Turns to first entry, worst hundredth",
        "number",
        "The worst hundredth of those waits begin at this.",
        how.percentile("waits_histogram", 0.99),
    ),
    Metric("captures", "Frustrating?", "Captures", "number", "Pieces captured in a game.", how.mean("captures")),
    Metric(
        "captures_suffered",
        "Frustrating?",
        "Captures suffered",
        "number",
        "Pieces that one player loses in a game.",
        how.mean("captures").then(how.for_each_player),
    ),
    Metric("moves", "Any choices?", "Moves", "number", "Moves played in a game, by die or bonus.", how.mean("moves")),
    Metric(
        "choice_share",
        "Any choices?",
        "Moves with a choice",
        "share",
        "Moves picked from two or more that differ in their die or in the place that they leave.",
        how.part_of("moves", "choices"),
    ),
    Metric(
        "skill_win_rate",
        "Skill or luck?",
        "Skilled player's wins",
        "share",
        "How often one mixed player beats a table of random ones.",
        how.first_win_rate("wins_by_player"),
        source=SKILL,
        comparable=_same_sides,
    ),
    Metric(
        "skill_edge",
        "Skill or luck?",
        "Skill's edge",
        "share",
        "That win rate times the number of sides, less 1.",
        how.first_win_rate("wins_by_player").then(how.as_edge),
        source=SKILL,
        signed=True,
    ),
    Metric(
        "skill_games_needed",
        "Skill or luck?",
        "Games for skill to show",
        "number",
        "Games until an exact 5% test tells that player from a fair share 4 times in 5; null with no clear edge.",
        how.first_win_rate("wins_by_player").then(how.as_games_needed),
        source=SKILL,
    ),
    Metric(
        "lead_changes",
        "Dramatic?",
        "Lead changes",
        "number",
        "Times in a game that a turn ends with a new sole leader.",
        how.mean("lead_changes"),
        source=SAMPLE,
    ),
    Metric(
        "late_lead_changes",
        "Dramatic?",
        "Late lead changes",
        "number",
        "Those of them from halfway on, when a lead means something.",
        how.mean("late_lead_changes"),
        source=SAMPLE,
    ),
    Metric(
        "comeback_share",
        "Dramatic?",
        "Comebacks",
        "share",
        "Games not won by the side that led at halfway.",
        how.share_of_games("comebacks"),
        source=SAMPLE,
    ),
    Metric(
        "comeback_ratio",
        "Dramatic?",
        "Comebacks against chance",
        "share",
        "That share over what it would be if the halfway lead meant nothing. It compares tables of any size.",
        how.share_of_games("comebacks").then(lambda share, played: share.scaled(1 / (1 - played.table.fair_share))),
        source=SAMPLE,
    ),
    Metric(
        "winning_margin",
        "Dramatic?",
        "Winning margin",
        "number",
        "Squares that the runner-up still had to go; with rounds, the points between the best two.",
        how.mean("margin"),
        comparable=lambda one, other: bool(one.rules.rounds) == bool(other.rules.rounds),
        source=SAMPLE,
    ),
    Metric(
        "captures_by_square",
        "Where?",
        "Captures by square",
        "number",
        "Pieces captured in a game on a track square; 1 is seat 1's start.",
        how.means("captures_by_square", lambda table: table.board.track),
        source=SAMPLE,
        comparable=_same_track,
        by_seat=True,
    ),
    Metric(
        "rolls_under",
        "Who plays?",
        "Rolls, by who plays",
        "number",
        "The mean rolls when everyone plays this strategy.",
        how.mean("rolls"),
        source=UNDER,
    ),
    Metric(
        "captures_under",
        "Who plays?",
        "Captures, by who plays",
        "number",
        "The captures when everyone plays this strategy.",
        how.mean("captures"),
        source=UNDER,
    ),
    Metric(
        "first_player_edge_under",
        "Who plays?",
        "First player's edge, by who plays",
        "share",
        "The first player's edge when everyone plays this strategy.",
        how.first_win_rate("wins_by_order").then(how.as_edge),
        source=UNDER,
        signed=True,
    ),
    Metric(
        "skill_edge_of",
        "Who plays?",
        "Edge against random",
        "share",
        "The edge of one player of this strategy against a table of random ones.",
        how.lone_edge(),
        source=SKILL_OF,
        signed=True,
    ),
    Metric(
        "challenger_edge",
        "Who plays?",
        "Edge against this table",
        "share",
        "The edge of one player of this strategy against the run's own table, where all of that play alike.",
        how.lone_edge(),
        source=CHALLENGE,
        signed=True,
    ),
    Metric(
        "depth_edge",
        "Who plays?",
        "Thought's edge",
        "share",
        "The edge of the best thinking strategy against a table of the best one-line strategy.",
        how.held_out_edge(),
        source=DEPTH,
        signed=True,
        choose=how.best_against_best,
    ),
)
METRICS = {metric.name: metric for metric in _DECLARED}


def metrics_of(experiment: Experiment, variant: Variant) -> list[Metric]:
    """Those that a whole run gives for this variant."""
    kinds = set(map(kind_of, experiment.sources(variant)))
    return [metric for metric in METRICS.values() if metric.source in kinds and metric.applies(experiment, variant)]


def tallies_needed(experiment: Experiment, variant: Variant, source: str) -> set[str]:
    """`source` is one of the variant's."""
    kind = kind_of(source)
    metrics = (metric for metric in METRICS.values() if metric.source == kind and metric.applies(experiment, variant))
    return {tally for metric in metrics for tally in metric.method_in(experiment).tallies}
