"""Games at a chosen moment."""

from ludosim.game.match import Match
from ludosim.game.position import parse_position
from ludosim.game.state import opening_state
from ludosim.players.roster import Roster
from ludosim.rules.ruleset import Rules
from ludosim.rules.table import Table, read_handicap
from ludosim.tui.state.players import Player
from ludosim.tui.state.preferences import Setup
from ludosim.tui.state.sitting import Sitting


def setup_of(rules, kinds, handicap=None):
    """`kinds` has a letter for each player: h for a human and c for a computer."""
    seats = Table(Rules(rules), len(kinds)).seats
    players = tuple(Player(seat, human=kind == "h") for seat, kind in zip(seats, kinds, strict=True))
    return Setup(Rules(rules), players, read_handicap(handicap or {}))


def sitting_at(rules, position=None, dice=(), kinds=None, seed=1, handicap=None):
    """The first player's turn in this position, with these dice just rolled. By default all are human."""
    groups = parse_position(position)[0] if position else None
    sitting = Sitting.begin(
        setup_of(f"{rules}:first_player=first_seat", kinds or "h" * len(groups), handicap), Roster(), seed
    )
    if position:
        sitting.match = Match(opening_state(sitting.match.table, 0, *parse_position(position)), sitting.match.dice)
    if dice:
        load_dice(sitting, dice)
        sitting.roll()
        sitting.select_first_die("higher")
    return sitting


def load_dice(sitting, faces):
    """Makes the next roll, and only that one, show these faces."""
    match = sitting.match

    def roll():
        del match.roll
        match.roll(faces)

    match.roll = roll


def played(rules, kinds, steps, seed=1, handicap=None):
    """A game after this many steps."""
    sitting = Sitting.begin(setup_of(rules, kinds, handicap), Roster(), seed)
    for _ in range(steps):
        if not sitting.match.state.over:
            take_step(sitting)
    return sitting


def take_step(sitting):
    """A human plays the first legal move."""
    if not sitting.mover.human:
        sitting.take_computer_step()
    elif sitting.match.state.must_roll:
        sitting.roll()
    else:
        sitting.play(sitting.match.options.moves[0])
    sitting.select_first_die("higher")
