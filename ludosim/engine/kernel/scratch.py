"""The tables that one step fills and uses up. What outlasts a step is in `layout.Lanes`.

A `square` here counts from 0 at the mover's start, so it is the mover's progress less 1.
"""

from typing import NamedTuple

from ludosim.engine.kernel.memory import Rows

NOWHERE = 255  # the square of a piece that is on none
NO_SQUARE = 254  # the square of a move that lands on none; it differs, so that the two never meet
FAR = 100  # more than any move, and small enough to add to another


class Sight(NamedTuple):
    """What the mover sees in this step."""

    offset: Rows  # each player's start, as a square
    square: Rows  # of each piece; the mover's stretch continues the count
    prey: Rows  # the square of each opposing piece that neither a pair nor its own start protects
    guard: Rows  # the square of each opposing piece that is protected
    wall: Rows  # the squares of each player's two blockades, if they stop the mover
    free: Rows  # how far each of the mover's pieces can go before something stops it
    evictee: Rows  # one row: the progress of the piece that an entry would evict, or 0


class Moves(NamedTuple):
    using: Rows  # the face or sum of each offer, or 0
    legal: Rows
    target: Rows  # where the piece ends
    landing: Rows  # with jumps: where it lands first, or 0 if it is sent back from there
    jumps: Rows
    victim: Rows  # the greatest progress among the pieces that the move captures, or 0


class Minds(NamedTuple):
    weights: Rows  # the mover's
    quarry: Rows
    score: Rows
