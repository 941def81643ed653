"""The tables that hold WIDTH games.

The table of players turns after each turn, so that the mover is always player 0 and nothing needs a gather:

    row of `at`    0  1  2  3 | 4  5  6  7 | 8 ...
                   the mover  | the next   | ...

A `square` here counts from 0 at the mover's start, so it is the mover's progress less 1.
A `move` is a die and a piece, numbered `die * PIECES + piece`. A bonus takes the first die's place.
"""

from typing import NamedTuple

from ludosim.engine.kernel.memory import Pointer, Rows
from ludosim.rules.settings import MOST_ARMS, MOST_PIECES

PIECES = MOST_PIECES
PLACES = MOST_ARMS * PIECES
MOST_DICE = 2
MOST_MOVES = MOST_DICE * PIECES

NOWHERE = 255  # the square of a piece that is on none
NO_SQUARE = 254  # the square of a move that lands on none; it differs, so that the two never meet

# The rows of `Games.turn`, which follow `game.match.Turn`. LAST_MOVED counts pieces from 1.
MOVER, TURN_ROLLS, SIXES, SPARE_DIE, BONUS, EXTRA_ROLL, LAST_MOVED, TURN_ROWS = range(8)


class Games(NamedTuple):
    at: Rows  # each piece's progress
    start: Rows  # each player's start on the track
    offset: Rows  # each player's start, as a square
    strategy: Rows  # each player's row of weights
    turn: Rows
    stream: Rows  # the state of the dice


class Sight(NamedTuple):
    """What the mover sees in this step."""

    square: Rows  # of each piece; the mover's stretch continues the count
    prey: Rows  # the square of each opposing piece that no pair protects
    free: Rows  # how far each of the mover's pieces can go before a blockade
    evictee: Rows  # one row: the progress of the piece that an entry would evict, or 0


class Moves(NamedTuple):
    die: Rows  # the two faces on offer, or 0
    target: Rows
    legal: Rows
    victim: Rows  # the greatest progress among the pieces that the move captures, or 0


class Counters(NamedTuple):
    """Counts grow in bytes, which are cheap, and are carried into words before a byte can fill."""

    recent: Rows
    carried: Rows
    rolls_allowed: Rows  # one row: the count of recent rolls at which max_rolls is reached
    waited: Rows  # each player's turns before a first entry
    first_player: Rows  # one row
    number: Rows  # one row: the game's index in this call


class Drama(NamedTuple):
    lead: Rows
    runner_up: Rows  # one row: the second-best standing
    captures: Rows  # on each square of the track


class Request(NamedTuple):
    """The caller's arguments. `job.KernelInput` and `play.Records` give the arrays' shapes."""

    seed: int
    first_game: int
    games: int
    starts: Pointer
    position: Pointer
    weights: Pointer
    strategy_at: Pointer
    records: Pointer
    capture_squares: Pointer
