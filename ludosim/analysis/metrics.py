"""The name and definition of every metric, in the order of the summary."""

from typing import Literal, NamedTuple

Unit = Literal["count", "share", "number"]


class Metric(NamedTuple):
    question: str
    label: str
    unit: Unit
    definition: str
    sampled: bool = False


def _lengths(name: str, mean: str) -> dict[str, Metric]:
    title = name.capitalize()
    return {
        name: Metric("How long?", f"{title}, mean", "number", mean),
        f"{name}_median": Metric(
            "How long?", f"{title}, median", "number", f"Half of the games take at most this many {name}."
        ),
        f"{name}_p90": Metric(
            "How long?", f"{title}, 90th percentile", "number", f"9 games in 10 take at most this many {name}."
        ),
        f"{name}_p99": Metric(
            "How long?", f"{title}, 99th percentile", "number", f"99 games in 100 take at most this many {name}."
        ),
    }


METRICS = {
    "games": Metric("How long?", "Games", "count", "Games played."),
    "unfinished": Metric("How long?", "Unfinished games", "count", "Games with no winner after max_rolls rolls."),
    "unfinished_share": Metric("How long?", "Unfinished share", "share", "Unfinished games, as a share of all games."),
    **_lengths("rolls", "Rolls of the dice in a game, lost ones included and the roll-off not."),
    **_lengths("turns", "Turns begun in a game, by all players together."),
    **_lengths("minutes", "A game's rolls at the pace of seconds_per_roll."),
    "win_by_order": Metric("Fair?", "Wins by order", "share", "Wins by place in the order of play; 1 moved first."),
    "win_by_seat": Metric(
        "Fair?", "Wins by seat", "share", "Wins by place around the board; 1 is first in seat order."
    ),
    "win_by_strategy": Metric("Fair?", "Wins by strategy", "share", "The win rate of each one player of a strategy."),
    "first_player_edge": Metric(
        "Fair?", "First player's edge", "share", "The first mover's win rate times the number of players, less 1."
    ),
    "dead_rolls": Metric(
        "Frustrating?", "Dead rolls", "number", "Rolls in a game in which no move was played, a punished third six too."
    ),
    "dead_roll_share": Metric("Frustrating?", "Rolls with no move", "share", "Dead rolls, as a share of all rolls."),
    "first_entry_turns": Metric(
        "Frustrating?",
        "Turns to first entry",
        "number",
        "A player's own turns up to and including their first entry, or to the game's end; 0 with pieces_out.",
    ),
    "first_entry_turns_p90": Metric(
        "Frustrating?", "Turns to first entry, worst tenth", "number", "The worst tenth of those waits begin at this."
    ),
    "captures": Metric("Frustrating?", "Captures", "number", "Pieces captured in a game."),
    "captures_suffered": Metric(
        "Frustrating?", "Captures suffered", "number", "Pieces that one player loses in a game."
    ),
    "moves": Metric("Any choices?", "Moves", "number", "Moves played in a game, by die or bonus."),
    "choice_share": Metric(
        "Any choices?",
        "Moves with a choice",
        "share",
        "Moves picked from two or more that differ in their die or in the place that they leave.",
    ),
    "skill_win_rate": Metric(
        "Skill or luck?",
        "Skilled player's wins",
        "share",
        "How often one mixed player beats a table of random ones.",
        True,
    ),
    "skill_edge": Metric(
        "Skill or luck?", "Skill's edge", "share", "That win rate times the number of players, less 1.", True
    ),
    "skill_games_needed": Metric(
        "Skill or luck?",
        "Games for skill to show",
        "number",
        "Games after which a 5% test tells that player from a fair share 4 times in 5; null with no clear edge.",
        True,
    ),
    "lead_changes": Metric(
        "Dramatic?", "Lead changes", "number", "Times in a game that a turn ends with a new sole leader.", True
    ),
    "comeback_share": Metric(
        "Dramatic?", "Comebacks", "share", "Games not won by the player who was first to get halfway.", True
    ),
    "winning_margin": Metric(
        "Dramatic?", "Winning margin", "number", "Squares that the runner-up still had to go at the end.", True
    ),
    "captures_by_square": Metric(
        "Where?",
        "Captures by square",
        "number",
        "Pieces captured in a game on a track square; 1 is seat 1's start.",
        True,
    ),
}
