"""The lanes that the caller owns and the records that the kernel writes: where each number stands.

The table of players turns after each turn, so that the mover is always player 0 and nothing needs a gather:

    row of `at`    0  1  2  3 | 4  5  6  7 | 8 ...
                   the mover  | the next   | ...

A `move` is a number on offer and a piece, numbered `offer * PIECES + piece`. The offers are the first die or the
bonus, the last die, and their sum.
"""

from typing import Annotated, Any, NamedTuple

from ludosim.players.features import FEATURES
from ludosim.players.network import AMOUNTS, PICKS
from ludosim.rules.settings import LONGEST_TRACK, MOST_ARMS, MOST_DICE, MOST_PIECES

PIECES = MOST_PIECES
ALL_PIECES = MOST_ARMS * PIECES
FIRST_DIE, LAST_DIE, SUM, OFFERS = range(4)
MOVES_ON_OFFER = OFFERS * PIECES
PASS_MOVE = MOVES_ON_OFFER

# Where a game with fewer than four pieces keeps the others: past every place, but a bonus short of wrapping.
PARKED = 200

# A strategy's row of weights has one for each feature, and then these.
PASS_WEIGHT, PASSES, DISTINCT, MISTAKES, WEIGHTS = range(len(FEATURES), len(FEATURES) + 5)

# The rows of the table of records, which has a column for each game. The first COUNTS are counted step by step.
ROLLS, TURNS, CAPTURES, DEAD_ROLLS, MOVES, CHOICES, LEAD_CHANGES, LATE_LEAD_CHANGES, LATER_ROLLS, LATER_MOVES = range(
    10
)
COUNTS = LATER_MOVES + 1
COMEBACK, MARGIN, FIRST_PLAYER, WINNER, WINNERS_HOME, TIED, WAITS = range(COUNTS, COUNTS + 7)
PLACES = WAITS + MOST_ARMS  # by side, from 1. These and TIED are written only where the table ranks.
RECORD_ROWS = PLACES + MOST_ARMS
UNFINISHED = MOST_ARMS  # as the WINNER, which is otherwise a side

# The rows of `Lanes.turn`, which follow `game.state`. `opening.py` gives each its first value.
(
    MOVER, FIRST_MOVER, HELPING, TURN_ROLLS, SIXES, DOUBLES, BONUS, EXTRA_ROLL, LAST_MOVED, BEGAN_WITH, BEGAN_WITH_HIGH,
    SIDES_FINISHED, STATUS, ANSWER, DICE,
) = range(15)  # fmt: skip
BLOCKADES = DICE + MOST_DICE  # the dice are a list that ends at the first 0
GIVEN = BLOCKADES + PIECES  # where the plan is `stepped`: the two faces that the caller gives the next roll
TURN_ROWS = GIVEN + 2

# A lane's STATUS. The caller sets NEW, and gives one that is asked an ANSWER: a move, plus 1.
PLAYING, ASKED, ASKED_AFTER_ROLL, IDLE, NEW = range(5)

# What each player carries as the table turns, as the first of MOST_ARMS rows of `Lanes.carried`. `opening.py` says
# when a row is needed, and what it starts as. FINISHED is 1 more than the sides that had finished before the player.
CARRIED_ROWS = 13
(
    START_SQUARE, STRATEGY, CALLER, HANDICAPPED, WAITED, DRY, FINISHED, CAPTURED, CAPTURED_HIGH, BEGAN_AT, _, _, _,
) = range(0, CARRIED_ROWS * MOST_ARMS, MOST_ARMS)  # fmt: skip
HAS_ENTERED = 128  # a flag in WAITED, which stops its count

# The rows of `Lanes.lead`, one for each way to lead. They count sides from 1, with 0 for none yet.
BY_RACE, BY_POINTS, WAYS = range(3)
LEADER, HALFWAY_LEADER, LEAD_ROWS = range(0, 3 * WAYS, WAYS)


class Lanes(NamedTuple):
    """A block of games side by side, as tables of so many rows. In NumPy, each is indexed [block, row, lane]."""

    at: Annotated[Any, ALL_PIECES, "uint8"]  # each piece's progress
    turn: Annotated[Any, TURN_ROWS, "uint8"]
    carried: Annotated[Any, CARRIED_ROWS * MOST_ARMS, "uint8"]
    rounds: Annotated[Any, 1, "uint16"]  # that are over
    generator: Annotated[Any, 4, "uint32"]
    number: Annotated[Any, 1, "int32"]  # the game's, less the request's first

    # Counts grow in bytes, which are cheap, and are carried into words before a byte can fill.
    recent: Annotated[Any, COUNTS, "uint8"]
    totals: Annotated[Any, COUNTS, "uint32"]
    rolls_allowed: Annotated[Any, 1, "uint8"]  # the count of recent rolls at which max_rolls is reached

    # What is on offer in a lane that is asked
    legal: Annotated[Any, MOVES_ON_OFFER + 1, "uint8"]
    using: Annotated[Any, OFFERS, "uint8"]
    target: Annotated[Any, MOVES_ON_OFFER, "uint8"]
    captures: Annotated[Any, MOVES_ON_OFFER, "uint8"]
    score: Annotated[Any, MOVES_ON_OFFER, "int16"]

    # The sampled measures
    lead: Annotated[Any, LEAD_ROWS, "uint8"]
    margin: Annotated[Any, WAYS, "int32"]
    point_leads: Annotated[Any, 2, "int32"]  # the changes of the lead in points: all, and the late ones
    falls: Annotated[Any, LONGEST_TRACK, "uint32"]  # the captures on each square of the track


class Inputs(NamedTuple):
    """A block of positions as the network's inputs. Players and sides count from the mover."""

    picks: Annotated[Any, MOST_ARMS * PICKS, "uint8"]  # each within its group
    amounts: Annotated[Any, MOST_ARMS * AMOUNTS, "int16"]
    merits: Annotated[Any, MOST_ARMS, "int32"]  # 0 for a side whose place is open
    strengths: Annotated[Any, MOST_ARMS, "int32"]  # what the network makes of them
    number: Annotated[Any, 1, "int32"]
    mover: Annotated[Any, 1, "uint8"]
