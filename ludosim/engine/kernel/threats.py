"""Who is within a roll of whom: the costly features of a move. Twin of the same in `game/bots.py`."""

from numba import uint8

from ludosim.engine.kernel.board import is_safe, on_track, yard_holds_a_piece
from ludosim.engine.kernel.lanes import Bytes, every, ones, step, where
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.sight import on_the_way
from ludosim.engine.kernel.state import NOWHERE, PIECES, Games, Sight
from ludosim.engine.layout import PARKED, Plan
from ludosim.rules.settings import START, YARD
from ludosim.strategies.features import MOST_THREATS


@step
def reach_of(plan: Plan, at: Rows, player: int) -> Bytes:
    return where(yard_holds_a_piece(at, player), 6 * plan.dice, plan.six_counts * plan.dice)


@step
def count_threats(plan: Plan, games: Games, places: Rows, first: int, threats: Rows) -> None:
    """For four places of the mover's, from row `first`: the opposing pieces at most a roll behind each."""
    at, count, hunter = games.at, rows(PIECES, every(0, uint8)), rows(PIECES, every(0, uint8))
    for player in range(1, plan.players):
        widest_gap, can_enter = reach_of(plan, at, player) - 1, yard_holds_a_piece(at, player)
        for other in range(PIECES):
            progress = at[player * PIECES + other]
            hunter[other] = where(progress == YARD, PARKED, progress)
        for piece in range(PIECES):
            square = places[first + piece] - START - games.offset[player]
            square = on_the_way(plan, min(square, square + plan.track))  # as this opponent counts it
            count[piece] += ones((square == 0) & can_enter)
            for other in range(PIECES):
                count[piece] += ones(square - hunter[other] <= widest_gap)
    for piece in range(PIECES):
        threats[piece] = where(on_track(plan, places[first + piece]), min(count[piece], MOST_THREATS), 0)


@step
def find_quarry(plan: Plan, at: Rows, sight: Sight, quarry: Rows) -> None:
    """The squares of the opposing pieces that are worth chasing."""
    for place in range(PIECES, plan.players * PIECES):
        quarry[place] = where(is_safe(plan, at[place]), NOWHERE, on_the_way(plan, sight.square[place]))


@step
def find_chases(plan: Plan, at: Rows, quarry: Rows, places: Rows, first: int, chases: Rows) -> None:
    """For four places of the mover's, from row `first`: whether a quarry is at most a roll ahead."""
    gap = rows(PIECES, at[0])
    for piece in range(PIECES):
        gap[piece] = every(NOWHERE, uint8)
    for player in range(1, plan.players):
        for other in range(PIECES):
            for piece in range(PIECES):
                gap[piece] = min(gap[piece], quarry[player * PIECES + other] - places[first + piece])
    for piece in range(PIECES):
        chases[piece] = (gap[piece] < reach_of(plan, at, 0)) & (places[first + piece] != YARD)
