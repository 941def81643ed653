"""The tables that one step fills and uses up. What outlasts a step is in `layout.Lanes`.

A `square` here counts from just past the mover's turning into the stretch, and the stretch continues the count. So the
squares that the mover skips lie behind their start, where no move goes. In `parchis`:

    square      0  1  2  3 | 4  5 ... 67 | 68 ...
                skipped    | the lap     | the mover's stretch

Where none is skipped the count begins at 1, so 0 is never a square that matters.
"""

from typing import NamedTuple

from ludosim.engine.kernel.memory import Rows

OFF_TRACK = 0  # the square of a piece that is on none. Masking gives a zero for free.
NOWHERE = 255  # past every square and place
FAR = 100  # more than any move, and small enough to add to another


class View(NamedTuple):
    """What the mover sees in this step."""

    offset: Rows  # how far each player's start is from the mover's
    square: Rows  # of each piece
    prey: Rows  # the square of each opposing piece that neither a pair nor its own start protects
    guard: Rows  # the square of each other opposing piece
    pair: Rows  # ... that its own start does not protect, where a pair has a ruling of its own
    wall: Rows  # the squares of each player's two blockades, if they stop the mover
    free: Rows  # how far each of the mover's pieces can go before something stops it
    evictee: Rows  # one row: the progress of the piece that an entry would evict, or 0


class Moves(NamedTuple):
    using: Rows  # the face or sum of each offer, or 0
    legal: Rows
    target: Rows  # where the piece ends, but for a captor that goes home
    landing: Rows  # with jumps: where it lands first, or 0 if it is sent back from there
    jumps: Rows
    captures: Rows  # if `foresees_captures`; as `counts_pieces` says, the pieces or their players


class Scoring(NamedTuple):
    weights: Rows  # the mover's
    quarry: Rows
    hunter: Rows  # the square ahead of each opposing piece, in its own player's count, plus SIGN
    turning: Rows  # [player, lap]: what makes a place of the mover's a square in that count, and a whole track more
    reach: Rows  # how far each player's roll can go, plus SIGN
    far: Rows  # of each jump, in that count
    jumpers: Rows  # [player, jump]: their pieces within a roll of its near end
    entry: Rows  # the start of each player who has a piece to enter, as a place of the mover's, or else the yard
    victim: Rows  # the greatest progress among the pieces that each move captures, or 0
    score: Rows
