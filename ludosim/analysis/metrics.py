"""Every metric, in the order of the summary. One entry has its words, its estimate, and when it applies."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from ludosim.analysis import methods as how
from ludosim.experiment import (
    AGAINST,
    CHALLENGE,
    CROSS_CHECK,
    LADDER,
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
from ludosim.sources import sources_of

Unit = Literal["count", "share", "number", "elo"]
LAST = "last"  # as `of`: the last side in the order of play, whatever the table's size


class Metric(NamedTuple):
    """In its words, PLAYER and MOVER become "team" with teams, and GOOD and RIVAL are who meet to measure skill.

    A signed value reads as "5% more" or "5% less" in its saying.
    """

    name: str
    title: str  # of its column
    saying: str  # a clause, with {} for the value
    definition: str
    method: how.Method  # its tallies, and its estimate from them
    topic: str = ""  # the page's table that has it
    unit: Unit = "number"
    source: str = OWN  # whose games it reads: OWN, SAMPLE, or a kind of side table
    applies: Callable[[Experiment, Variant], bool] = lambda experiment, variant: True
    needs: str = ""  # the keys that make it apply
    comparable: Callable[[Table, Table], bool] = lambda one, other: True  # whether a difference means anything
    signed: bool = False  # 0 is fair, so it is shown with its sign
    is_win_rate: bool = False
    grows_with_table: bool = False  # so a report does not set tables of two sizes against each other in it
    by_seat: bool = False  # it changes when the same games are played from other seats
    paced: how.Method | None = None  # in place of `method`, where moves take time
    with_rounds: tuple[str, ...] = ()  # further tallies that it needs where `rounds` is set
    never: Callable[[Table, str | None], bool] = lambda table, of: False  # whether the rules make its events impossible
    row: str = ""  # where it has several rows: one's name, with {} for its `of`
    row_words: tuple[str, str] = ("", "")  # and that row's title and saying, with WHO for its name
    places: int | None = None  # decimals, where two digits would hide what matters
    at_zero: str = ""  # the saying for 0, where the usual one would be odd
    key: str = ""  # explains its column under the scorecard

    def method_in(self, experiment: Experiment) -> how.Method:
        return self.paced if self.paced and experiment.seconds_per_move else self.method

    def tallies(self, experiment: Experiment, variant: Variant) -> tuple[str, ...]:
        return self.method_in(experiment).tallies + (self.with_rounds if variant.rules.rounds else ())

    @property
    def sampled(self) -> bool:
        return self.source != OWN

    @property
    def checks(self) -> bool:
        return self.source in CROSS_CHECK


def _same_sides(one: Table, other: Table) -> bool:
    return (one.players, one.sides) == (other.players, other.sides)


def _is_peaceful(table: Table, square: str | None) -> bool:
    """Whether no piece can be captured on this square, or on any."""
    rules = table.rules
    places = range(rules.arm_length) if square is None else [(int(square) - 1) % rules.arm_length]
    return all(at in rules.safe_squares and (at or not (rules.entry_captures or rules.entry_evicts)) for at in places)


def _lengths(name: str, definition: str) -> Iterator[Metric]:
    title, tally = name.capitalize(), "rolls" if name == "minutes" else name
    mean = Metric(name, title, f"a game takes {{}} {name}", definition, how.mean(tally), title)
    if name == "minutes":
        mean = mean._replace(title="Minutes, on average", saying="a game averages {} minutes")
    yield _timed(mean, how.paced_mean())
    for suffix, label, games, saying, level in (
        ("median", "typical", "Half of the games", "a typical game takes", 0.5),
        ("p90", "9 in 10", "9 games in 10", "9 in 10 games end within", 0.9),
        ("p99", "99 in 100", "99 games in 100", "99 in 100 games end within", 0.99),
    ):
        words = f"{title}, {label}", f"{saying} {{}} {name}", f"{games} take at most this many {name}."
        key = "9 in 10 games end within the longer time." if level == 0.9 else ""
        metric = Metric(f"{name}_{suffix}", *words, how.percentile(f"{tally}_histogram", level), title, key=key)
        yield _timed(metric, how.paced_percentile(level))


def _timed(metric: Metric, paced: how.Method) -> Metric:
    is_minutes = metric.name.startswith("minutes")
    return metric._replace(method=metric.method.then(how.as_minutes), paced=paced) if is_minutes else metric


_Shared = dict[str, Any]
_PLAYING_ON: _Shared = dict(
    topic="Playing on for places", applies=lambda _, variant: variant.rules.places != 1, needs="`places` above 1"
)
_WAIT: _Shared = dict(
    never=lambda table, _: all(own.pieces_out for own in table.own_rules), at_zero="no one waits to bring a piece out"
)
_LEAD: _Shared = dict(source=SAMPLE, with_rounds=("led_by_ending",))
_SKILLED_WINS = how.lone_win_rate()
_WINS: _Shared = dict(
    unit="share", comparable=_same_sides, is_win_rate=True, row_words=("WHO wins", "WHO wins {}"), places=1
)
_PLACES: _Shared = dict(
    applies=lambda _, variant: variant.table.ranks, needs="`rounds`, or `places` above 1",
    comparable=_same_sides, places=2,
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
           how.paced_mean("later_rolls", "later_moves"), never=lambda table, _: table.places_needed == 1,
           **_PLAYING_ON,
           key="The last player sits on for the minutes after the first winner."),

    Metric("win_by_order", "Wins by order", "wins by order of play are {}",
           "Wins by place in the order of play; 1 moved first.",
           how.win_rates("wins_by_order"), "Wins by order", row="mover {}", **_WINS),
    Metric("win_by_seat", "Each seat wins", "each seat wins {}",
           "Wins by place around the board; 1 is first in seat order.",
           how.win_rates("wins_by_seat"), "Wins by seat", row="seat {}", by_seat=True, **_WINS),
    Metric("win_by_strategy", "Each strategy wins", "each strategy wins {}",
           "The win rate of each one player of a strategy.",
           how.win_rates_by_strategy(), "Wins by strategy", row="“{}”", **_WINS,
           applies=lambda _, variant: variant.has_unlike_sides or not variant.has_unlike_players,
           needs="`players` that give the teams different strategies; partners sit opposite"),
    Metric("win_by_player", "Each player wins", "each player wins {}",
           "With unlike players or a handicap: wins by the list of players.",
           how.win_rates("wins_by_player"), "Wins by player", applies=lambda _, variant: variant.is_uneven,
           needs="a `handicap`, or `players` of more than one strategy",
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
           needs="`rounds`"),
    Metric("first_player_edge", "Gain from moving first", "moving first makes a win {} likely",
           "The first mover's win rate times the number of sides, less 1.",
           how.first_win_rate("wins_by_order").then(how.as_edge), places=1, **_EDGE,
           key="A gain of +10% means 11 wins where 10 would be fair."),

    Metric("dead_rolls", "Dead rolls", "a game has {} rolls with no move",
           "Rolls in a game in which no move was played, a punished third six too.", how.mean("dead_rolls")),
    Metric("dead_roll_share", "Rolls with no move", "{} of rolls give no move", "Dead rolls, as a share of all rolls.",
           how.part_of("rolls", "dead_rolls"), _FRUSTRATION, "share"),
    Metric("first_entry_turns", "Turns to enter", "a player takes {} turns to bring a piece out",
           "A player's own turns up to and including their first entry, or to the game's end; 0 with pieces_out.",
           how.mean("waits").then(how.for_each_player), _FRUSTRATION, **_WAIT),
    Metric("first_entry_turns_p90", "Turns to enter, 9 in 10", "9 in 10 players have a piece out within {} turns",
           "9 in 10 of those waits are at most this long.",
           how.percentile("waits_histogram", 0.9, of_length=False), _FRUSTRATION, **_WAIT),
    Metric("first_entry_turns_p99", "Turns to enter, 99 in 100", "99 in 100 players have a piece out within {} turns",
           "99 in 100 of those waits are at most this long.",
           how.percentile("waits_histogram", 0.99, of_length=False), **_WAIT),
    Metric("captures", "Captures", "a game has {} captures", "Pieces captured in a game.",
           how.mean("captures"), _DRAMA, never=_is_peaceful),
    Metric("captures_suffered", "Captures suffered", "a player suffers {} captures",
           "Pieces that one player loses in a game.", how.mean("captures").then(how.for_each_player), _FRUSTRATION,
           never=_is_peaceful),
    Metric("moves", "Moves", "a game has {} moves", "Moves played in a game, by die or bonus.",
           how.mean("moves"), "Rolls"),
    Metric("choice_share", "Moves with a choice", "{} of moves offer a choice",
           "Moves picked from two or more that differ in their die or in the place that they leave.",
           how.part_of("moves", "choices"), _FRUSTRATION, "share",
           never=lambda table, _: table.rules.pieces == table.rules.dice == 1),

    Metric("skill_win_rate", "A GOOD PLAYER wins", "a GOOD PLAYER wins {} against RIVAL ones",
           "How often one skilled player beats the table that holds them lowest.",
           _SKILLED_WINS, _SKILL, "share", SKILL, comparable=_same_sides, is_win_rate=True),
    Metric("skill_edge", "Gain from GOOD play", "against RIVAL players, GOOD play makes a win {} likely",
           "That win rate times the number of sides, less 1.", _SKILLED_WINS.then(how.as_edge), source=SKILL, **_EDGE),
    Metric("skill_elo", "Skill, in Elo", "skill is worth {} Elo",
           "That win rate p as a rating: 400 × log10(p × (sides − 1) / (1 − p)). It compares tables of any size.",
           _SKILLED_WINS.then(how.as_elo), _SKILL, "elo", SKILL, places=0,
           key="0 Elo is pure luck, and 100 wins 64% of games for two."),
    Metric("skill_games_needed", "Games for skill to show", "the better PLAYER shows after {} games",
           "Games until an exact 5% test tells that player from a fair share 4 times in 5; null with no clear edge.",
           _SKILLED_WINS.then(how.as_games_needed), _SKILL, source=SKILL),
    Metric("skill_win_rate_against", "A GOOD PLAYER wins, by table", "by table, a GOOD PLAYER wins {}",
           "The skilled player's win rate against a table of this strategy, in the games that choose the toughest.",
           _SKILLED_WINS, "Skill against each table", "share", AGAINST, comparable=_same_sides, is_win_rate=True,
           row="against “{}”", row_words=("A GOOD PLAYER wins WHO", "WHO, a GOOD PLAYER wins {}")),
    Metric("skill_ladder", "Wins, by mistakes", "by their mistakes, a GOOD PLAYER wins {}",
           "The expert's win rate against sensible players, when this share of its choices are made at random.",
           _SKILLED_WINS, "The skill ladder", "share", LADDER, comparable=_same_sides, is_win_rate=True,
           needs="`skill.player: expert`",
           row="with {} mistakes", row_words=("Wins WHO", "WHO, a GOOD PLAYER wins {}")),

    Metric("lead_changes", "Lead changes", "the lead changes {} times",
           "Times in a game that a turn ends with a new sole leader.", how.mean("lead_changes"), **_LEAD),
    Metric("late_lead_changes", "Late lead changes", "the lead changes {} times from halfway on",
           "Those of them from halfway on, when a lead means something.",
           how.mean("late_lead_changes"), _DRAMA, grows_with_table=True, **_LEAD),
    Metric("comeback_share", "Comebacks", "{} of wins are comebacks", "Games not won by the side that led at halfway.",
           how.share_of_games("comebacks"), _DRAMA, "share", grows_with_table=True, **_LEAD,
           key="A comeback is a win by someone who did not lead at halfway."),
    Metric("comeback_ratio", "Still open at halfway", "the game is still {} open at halfway",
           "That share over what it would be if the halfway lead meant nothing. It compares tables of any size.",
           how.share_of_games("comebacks").then(lambda share, played: share.scaled(1 / (1 - played.table.fair_share))),
           _DRAMA, "share", **_LEAD, key="A game is 100% open if the halfway lead says nothing of who wins."),
    Metric("winning_margin", "Winning margin", "the winning margin is {}",
           "Squares that the runner-up still had to go; where the rounds ran out, the points between the best two.",
           how.mean("margin"), _DRAMA, **_LEAD),
    Metric("winner_pieces_home", "Winner's pieces home", "the winner has {} pieces home",
           "The mean number of pieces that a winning player has home.",
           how.winners_home(), _DRAMA, with_rounds=("winners_home",)),
    Metric("captures_by_square", "Captures by square", "a square sees {} captures",
           "Pieces captured in a game on a track square; 1 is seat 1's start.",
           how.means("captures_by_square", lambda table: table.board.track), source=SAMPLE, by_seat=True,
           comparable=lambda one, other: (one.board.track, one.rules.arms) == (other.board.track, other.rules.arms),
           never=_is_peaceful, row="square {}", row_words=("Captures on WHO", "WHO sees {} captures")),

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
)  # fmt: skip
METRICS = {metric.name: metric for metric in _DECLARED}


def metrics_of(experiment: Experiment, variant: Variant) -> list[Metric]:
    """Those that a whole run gives for this variant."""
    kinds = set(map(kind_of, sources_of(experiment, variant)))
    return [metric for metric in METRICS.values() if metric.source in kinds and metric.applies(experiment, variant)]


def tallies_needed(experiment: Experiment, variant: Variant, source: str) -> set[str]:
    """`source` is one of the variant's. Where everyone plays another strategy, its goals are judged again."""
    kind = kind_of(source)
    metrics = [metric for metric in METRICS.values() if metric.source == kind]
    if kind == UNDER:
        metrics += (METRICS[goal.metric] for goal in experiment.goals_of(variant) if not METRICS[goal.metric].sampled)
    applying = (metric for metric in metrics if metric.applies(experiment, variant))
    return {tally for metric in applying for tally in metric.tallies(experiment, variant)}
