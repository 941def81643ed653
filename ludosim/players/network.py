"""The shape of `expert`'s network, and its arithmetic, which is all in whole numbers.

A tower, shared by all players, turns what a player has into a strength:

    inputs ─ a row of weights each ─► UNITS sums ─ those above 0, times the OUTPUT row ─► strength

A network has several towers. A side's strength is the sum over those and its players, and the
chances are in the ratios of 2 to the power of the strengths.

An input either picks one row out of a group of at most 256, or adds an amount of a fixed row. `inputs.py` says
what they mean.

Stored runs replay with their own networks, so this file and `inputs.py` are part of the run format. A network's bytes
are a HEADER, and then its towers' rows as little-endian 16-bit integers.
"""

import struct
from itertools import accumulate
from typing import Any

from ludosim.rules.settings import LONGEST_STRETCH, LONGEST_TRACK, MOST_ARMS, MOST_PIECES
from ludosim.rules.table import Table

HEADER = struct.Struct("<8sHHHH?")  # MAGIC, FORMAT, the towers, ROWS, UNITS, and whether it passes
MAGIC, FORMAT = b"ludonet\0", 4

UNITS = 16
SLAB_UNITS = 2 * UNITS  # the kernel works on two towers at once
WEIGHT_BITS = 11  # a weight of 1 is 2**WEIGHT_BITS
AMOUNT_BITS = 16
STRENGTH_BITS = 12
ERROR_BITS = 14  # of a whole win, in practice
FULL = 2 ** (AMOUNT_BITS - 1) - 1  # the largest amount
CERTAIN = 2**30  # a chance of 1

PLACES = LONGEST_TRACK + LONGEST_STRETCH + 3  # from the yard to the center, and one for a piece that the game lacks
ZONES = 6  # into which a lap is cut
GAPS = 31  # kinds of gap between two pieces, of which the last is none
FARTHEST = 31  # a gap of this or more goes unseen
MOST_BEHIND = 12
MOVERS_TURNS = 48  # kinds of things that the mover may have due
HORIZON = 250  # turns left, beyond which a limit on rounds is out of sight

# The amounts: everyone's, then the mover's, then those of a limit on rounds.
(
    SOONER_LOSS, LATER_LOSS, LASTING_LOSS, LEAD, RIVAL,
    DUE, SURE_PRIZE,
    LATE, LATER, LAST, POINTS, LATE_POINTS, LAST_POINTS,
    AMOUNTS,
) = range(14)  # fmt: skip

# The first row of each group, from the groups' sizes. A piece off the track picks the first row of the last four.
_SIZES = (
    1, AMOUNTS, MOVERS_TURNS + MOST_ARMS, 2 * (MOST_PIECES + 1) ** 2, MOST_PIECES * PLACES,
    1 + (ZONES + 2) * GAPS, 1 + ZONES * GAPS, 1 + 3 * (MOST_BEHIND + 1) * ZONES, 1 + ZONES * GAPS,
)  # fmt: skip
OUTPUT, SCALED, TURN, STANDING, PLACE, HUNTER, PREY, BEHIND, WALL, ROWS = accumulate(_SIZES, initial=0)
PICKS_OF_A_PIECE = 5
PICKS = MOST_PIECES * PICKS_OF_A_PIECE + 2

# What the rules have settled is a merit, which outweighs any strength: finishing, the earlier the better, or else
# the points after the last round. A side's merit is 0 until then.
FINISHERS_MERIT, SCORERS_MERIT = 2**30, 2**10
PASSING_COSTS = 2**STRENGTH_BITS // 100  # of strength, so that a pass must clearly pay
WIDEST = 13 << STRENGTH_BITS  # a choice makes no difference between leads, or lags, of more than this

# A look ahead
CLOSE_BITS = 4  # it skips a move whose risk is above the least by more than one part in 2**CLOSE_BITS
PASSING_BITS = 8  # a pass costs one part in 2**PASSING_BITS of the chance
ALL_ROLLS = 36 * 256  # the odds of all rolls together, so that those of fair dice are exact
ROLL_BITS = 13  # a chance gives up so many bits, so that its product with a roll's odds fits in 32


def odds(behind: Any) -> Any:
    """CERTAIN times 2 to the power of minus this difference of strengths, with a parabola between whole powers.

    The kernel compiles this very function, for one lane and for many.
    """
    fraction = behind & (1 << STRENGTH_BITS) - 1
    slope = 176056 - (44984 * fraction >> STRENGTH_BITS)
    return CERTAIN - fraction * slope >> min(behind >> STRENGTH_BITS, 31)


def patience(table: Table) -> int:
    """The rolls after which `expert` passes no more, so that no two of them wait for each other for ever.

    It is a roll for each square that the players must cover, which is about twice what a game takes.
    """
    return table.players * table.rules.pieces * table.board.home // table.rules.dice


def stall_breaker(rolls: Any) -> Any:
    """Which of its moves `expert` plays, good or bad, after twice its patience, if that is below MOST_PIECES.

    That is so on one roll in eight, in no rhythm. Otherwise it could hold a square for ever that keeps the game from
    ending. The kernel compiles this very function.
    """
    return rolls * 40503 >> 11 & 31  # the golden ratio, in 16 bits
