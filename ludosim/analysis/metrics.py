"""Every metric, in the order of the summary. One entry has its words, its estimate, and when it applies."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from ludosim.analysis import methods as how
from ludosim.experiment import (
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
LAST = "last"  # as `of`: the last side in the order of play, whatever the table's size


class Metric(NamedTuple):
    """In its words, PLAYER and MOVER become "team" where there are teams, and MARGIN is squares or points."""

    name: str
    title: str  # of its column
    saying: str  # a clause, with {} for the value
    definition: str
    method: how.Method  # its tallies, and its estimate from them
    topic: str = ""  # the page's table that has it
    unit: Unit = "number"
    source: str = OWN  # whose games it reads: OWN, SAMPLE, or a kind of side table
    applies: Callable[[Experiment, Variant], bool] = lambda experiment, variant: True
    comparable: Callable[[Table, Table], bool] = lambda one, other: True  # whether a difference means anything
    signed: bool = False  # 0 is fair, so it is shown with its sign
    is_win_rate: bool = False
    grows_with_table: bool = False  # so a report does not set tables of two sizes against each other in it
    by_seat: bool = False  # it changes when the same games are played from other seats
    paced: how.Method | None = None  # in place of `method`, where moves take time
    choose: Callable[[Mapping[str, how.Played]], str] | None = None  # the one table of its kind that it reads
    row: str = ""  # where it has several rows: one's name, with {} for its `of`
    row_words: tuple[str, str] = ("", "")  # and that row's title and saying, with WHO for its name
    places: int | None = None  # decimals, where two digits would hide what matters
    weight: float = 0.5  # of a relative change in it, against one in a game's length
    key: str = ""  # explains its column under the scorecard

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


def _lengths(name: str, definition: str) -> Iterator[Metric]:
    title, tally = name.capitalize(), "rolls" if name == "minutes" else name
    mean = Metric(name, title, f"a game takes {{}} {name}", definition, how.mean(tally), title)
    if name == "minutes":
        mean = mean._replace(title="Minutes, on average", saying="a game averages {} minutes", weight=1)
    yield _timed(mean, how.paced_mean())
    for suffix, label, games, saying, level in (
        ("median", "typical", "Half of the games", "a typical game takes", 0.5),
        ("p90", "9 in 10", "9 games in 10", "9 in 10 games end within", 0.9),
        ("p99", "99 in 100", "99 games in 100", "99 in 100 games end within", 0.99),
    ):
        words = f"{title}, {label}", f"{saying} {{}} {name}", f"{games} take at most this many {name}."
        key = "9 in 10 games end within the longer time." * (level == 0.9)
        metric = Metric(f"{name}_{suffix}", *words, how.percentile(f"{tally}_histogram", level), title, key=key)
        yield _timed(metric, how.paced_percentile(level))


def _timed(metric: Metric, paced: how.Method) -> Metric:
    is_minutes = metric.name.startswith("minutes")
    return metric._replace(method=metric.method.then(how.as_minutes), paced=paced) if is_minutes else metric


_Shared = dict[str, Any]
_PLAYING_ON: _Shared = dict(topic="Playing on for places", applies=lambda _, variant: variant.rules.places != 1)
_WINS: _Shared = dict(
    unit="share", comparable=_same_sides, is_win_rate=True, row_words=("WHO wins", "WHO wins {}"), places=1, weight=3
)
_PLACES: _Shared = dict(
    applies=lambda _, variant: variant.table.ranks, comparable=_same_sides, places=2, weight=2,
    row_words=("WHO's place", "WHO's mean place is {}"),
)  # fmt: skip
_EDGE: _Shared = dict(unit="share", signed=True)
_FRUSTRATION, _SKILL, _DRAMA = "Frustration and choices", "Skill or luck", "Drama"

_DECLARED = (
    Metric("games", "Games", "{} games were played", "Games played.", how.games(), unit="count"),
    Metric("unfinished", "Unfinished games", "{} games did not finish",
           "Games that had not ended after max_rolls rolls.", how.unfinished(), "Rolls", "count"),
    Metric("unfinished_share", "Unfinished share", "{} of games did not finish",
           "Unfinished games, as a share of all games.", how.unfinished_share(), unit="share"),
    *_lengths("rolls", "Rolls of the dice in a game, lost ones included and the roll-off not."),
    *_lengths("turns", "Turns begun in a game, by all players together."),
    *_lengths("minutes", "A game's rolls at seconds_per_roll, and its moves at seconds_per_move."),
    Metric("rolls_to_winner", "Rolls to a winner", "the first winner takes {} rolls",
           "With places above 1: the rolls until the first side finishes.", how.mean("rolls_to_winner"), **_PLAYING_ON),
    Metric("minutes_to_winner", "Minutes to a winner", "the first winner takes {} minutes",
           "With places above 1: the minutes until the first side finishes.",
           how.paced_mean("rolls_to_winner", "moves_to_winner"), **_PLAYING_ON),
    Metric("minutes_after_winner", "Minutes after that", "the last PLAYER plays on for {} minutes after the first win",
           "With places above 1: the minutes for which the last player then sits on.",
           how.paced_mean("later_rolls", "later_moves"), **_PLAYING_ON,
           key="The last player sits on for the minutes after the first winner."),

    Metric("win_by_order", "Wins by order", "wins by order of play are {}",
           "Wins by place in the order of play; 1 moved first.",
           how.win_rates("wins_by_order"), "Wins by order", row="mover {}", **_WINS),
    Metric("win_by_seat", "Each seat wins", "each seat wins {}",
           "Wins by place around the board; 1 is first in seat order.",
           how.win_rates("wins_by_seat"), "Wins by seat", row="seat {}", by_seat=True, **_WINS),
    Metric("win_by_strategy", "Each strategy wins", "each strategy wins {}",
           "The win rate of each one player of a strategy.",
           how.win_rates_by_strategy(), "Wins by strategy", row="“{}”", **_WINS),
    Metric("win_by_player", "Each player wins", "each player wins {}",
           "With unlike players or a handicap: wins by the list of players.",
           how.win_rates("wins_by_player"), "Wins by player", applies=lambda _, variant: variant.is_uneven,
           row="player {}", key="Player 1 is the first listed, in whichever seat.", **_WINS),
    Metric("place_by_order", "Mean place by order", "the mean places by order of play are {}",
           "With rounds or places above 1: the mean place, by the order of play.",
           how.means("places_by_order", lambda table: table.players), "Mean place by order", row="mover {}", **_PLACES),
    Metric("place_by_player", "Mean place by player", "the players' mean places are {}",
           "With rounds or places above 1: the mean place, by the list of players.",
           how.means("places_by_player", lambda table: table.players), "Mean place by player", row="player {}",
           by_seat=True, **_PLACES),
    Metric("tie_share", "Ties", "{} of games end in a tie", "With rounds: games whose first place needed a roll-off.",
           how.share_of_games("ties"), _DRAMA, "share", applies=lambda _, variant: variant.rules.rounds > 0,
           weight=0.1),
    Metric("first_player_edge", "First MOVER's wins over a fair share", "the first MOVER wins {} over a fair share",
           "The first mover's win rate times the number of sides, less 1.",
           how.first_win_rate("wins_by_order").then(how.as_edge), places=1, **_EDGE),

    Metric("dead_rolls", "Dead rolls", "a game has {} rolls with no move",
           "Rolls in a game in which no move was played, a punished third six too.", how.mean("dead_rolls")),
    Metric("dead_roll_share", "Rolls with no move", "{} of rolls give no move", "Dead rolls, as a share of all rolls.",
           how.part_of("rolls", "dead_rolls"), _FRUSTRATION, "share", weight=0.2),
    Metric("first_entry_turns", "Turns to enter", "a player needs {} turns to enter",
           "A player's own turns up to and including their first entry, or to the game's end; 0 with pieces_out.",
           how.mean("waits").then(how.for_each_player), _FRUSTRATION),
    Metric("first_entry_turns_p90", "Turns to enter, 9 in 10", "9 in 10 players wait at most {} turns to enter",
           "The worst tenth of those waits begin at this.",
           how.percentile("waits_histogram", 0.9), _FRUSTRATION, weight=0.2),
    Metric("first_entry_turns_p99", "Turns to enter, 99 in 100", "99 in 100 players wait at most {} turns to enter",
           "The worst hundredth of those waits begin at this.", how.percentile("waits_histogram", 0.99)),
    Metric("captures", "Captures", "a game has {} captures", "Pieces captured in a game.",
           how.mean("captures"), _DRAMA, weight=0.4),
    Metric("captures_suffered", "Captures suffered", "a player suffers {} captures",
           "Pieces that one player loses in a game.", how.mean("captures").then(how.for_each_player), _FRUSTRATION),
    Metric("moves", "Moves", "a game has {} moves", "Moves played in a game, by die or bonus.",
           how.mean("moves"), "Rolls"),
    Metric("choice_share", "Moves with a choice", "{} of moves offer a choice",
           "Moves picked from two or more that differ in their die or in the place that they leave.",
           how.part_of("moves", "choices"), _FRUSTRATION, "share", weight=0.2),

    Metric("skill_win_rate", "A good PLAYER wins", "a good PLAYER wins {}",
           "How often one mixed player beats a table of random ones.",
           how.first_win_rate("wins_by_player"), _SKILL, "share", SKILL, comparable=_same_sides, is_win_rate=True,
           weight=1.5, key="Good play is “mixed” against “random” opponents."),
    Metric("skill_edge", "A good PLAYER's wins over a fair share", "a good PLAYER wins {} over a fair share",
           "That win rate times the number of sides, less 1.",
           how.first_win_rate("wins_by_player").then(how.as_edge), source=SKILL, **_EDGE),
    Metric("skill_games_needed", "Games for skill to show", "the better PLAYER shows after {} games",
           "Games until an exact 5% test tells that player from a fair share 4 times in 5; null with no clear edge.",
           how.first_win_rate("wins_by_player").then(how.as_games_needed), _SKILL, source=SKILL),

    Metric("lead_changes", "Lead changes", "the lead changes {} times",
           "Times in a game that a turn ends with a new sole leader.", how.mean("lead_changes"), source=SAMPLE),
    Metric("late_lead_changes", "Late lead changes", "the lead changes {} times from halfway on",
           "Those of them from halfway on, when a lead means something.",
           how.mean("late_lead_changes"), _DRAMA, source=SAMPLE, grows_with_table=True, weight=0.2),
    Metric("comeback_share", "Comebacks", "{} of wins are comebacks", "Games not won by the side that led at halfway.",
           how.share_of_games("comebacks"), _DRAMA, "share", SAMPLE, grows_with_table=True, weight=0.8,
           key="A comeback is a win by someone who did not lead at halfway."),
    Metric("comeback_ratio", "Comebacks against chance", "comebacks are {} as common as by pure chance",
           "That share over what it would be if the halfway lead meant nothing. It compares tables of any size.",
           how.share_of_games("comebacks").then(lambda share, played: share.scaled(1 / (1 - played.table.fair_share))),
           _DRAMA, "share", SAMPLE, weight=0.8, key="Comebacks are 100% of chance if the halfway lead means nothing."),
    Metric("winning_margin", "Winning margin, MARGIN", "the winner is {} MARGIN ahead",
           "Squares that the runner-up still had to go; with rounds, the points between the best two.",
           how.mean("margin"), _DRAMA, source=SAMPLE, weight=0.3,
           comparable=lambda one, other: bool(one.rules.rounds) == bool(other.rules.rounds)),
    Metric("captures_by_square", "Captures by square", "a square sees {} captures",
           "Pieces captured in a game on a track square; 1 is seat 1's start.",
           how.means("captures_by_square", lambda table: table.board.track), source=SAMPLE, by_seat=True,
           comparable=lambda one, other: (one.board.track, one.rules.arms) == (other.board.track, other.rules.arms),
           row="square {}", row_words=("Captures on WHO", "WHO sees {} captures")),

    Metric("rolls_under", "Rolls, by who plays", "by who plays, a game takes {} rolls",
           "The mean rolls when everyone plays this strategy.", how.mean("rolls"), "Rolls, by who plays", source=UNDER,
           row="all “{}”", row_words=("Rolls with WHO", "with WHO, a game takes {} rolls")),
    Metric("captures_under", "Captures, by who plays", "by who plays, a game has {} captures",
           "The captures when everyone plays this strategy.", how.mean("captures"), "Captures, by who plays",
           source=UNDER, row="all “{}”", row_words=("Captures with WHO", "with WHO, a game has {} captures")),
    Metric("first_player_edge_under", "Gain from moving first, by who plays", "moving first makes a win {} likely",
           "The first player's edge when everyone plays this strategy.",
           how.first_win_rate("wins_by_order").then(how.as_edge), "Gain from moving first, by who plays", source=UNDER,
           row="all “{}”", **_EDGE,
           row_words=("Gain from moving first with WHO", "with WHO, moving first makes a win {} likely")),
    Metric("skill_edge_of", "Gain against random players", "against random players, a strategy makes a win {} likely",
           "The edge of one player of this strategy against a table of random ones.",
           how.lone_edge(), "Gain against random players", source=SKILL_OF, row="playing “{}”", **_EDGE,
           row_words=("Gain from WHO against random players", "against random players, WHO makes a win {} likely")),
    Metric("challenger_edge", "Gain from playing otherwise", "playing otherwise makes a win {} likely",
           "The edge of one player of this strategy against the run's own table, where all of that play alike.",
           how.lone_edge(), "Gain from playing otherwise than the rest", source=CHALLENGE, row="playing “{}”", **_EDGE,
           row_words=("Gain from WHO", "WHO makes a win {} likely")),
    Metric("depth_edge", "Gain from thinking", "thinking makes a win {} likely",
           "The edge of the best thinking strategy against a table of the best one-line strategy.",
           how.held_out_edge(), _SKILL, source=DEPTH, choose=how.best_against_best, **_EDGE),
)  # fmt: skip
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
