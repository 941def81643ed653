"""How far each of the mover's pieces can go: up to a blockade, or onto a piece that it may not overtake.

An obstacle behind a piece, or under it, wraps round to a distance that no move covers.
"""

from numba import uint8

from ludosim.engine.kernel.board import (
    allows_blockade,
    no_other_is_on,
    on_track,
    others,
    progress_on,
    square_of,
)
from ludosim.engine.kernel.lanes import Bytes, every, where
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.players import is_locked
from ludosim.engine.kernel.scratch import FAR, NOWHERE, OFF_TRACK, View
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import PIECES, Lanes
from ludosim.engine.plan import Plan
from ludosim.rules.settings import YARD


@step
def find_obstacles(plan: Plan, lanes: Lanes, view: View) -> None:
    at, ahead, free = lanes.at, rows(PIECES, lanes.at[0]), rows(PIECES, lanes.at[0])
    for piece in range(PIECES):
        ahead[piece], free[piece] = square_of(plan, at[piece] + 1), every(NOWHERE, uint8)
    if plan.blockades:
        for player in range(plan.players):
            if stops_the_mover(plan, player):
                one, another = view.wall[2 * player], view.wall[2 * player + 1] = walls_of(plan, view, player)
                for piece in range(PIECES):
                    free[piece] = min(free[piece], min(one - ahead[piece], another - ahead[piece]))
    for place in range(plan.overtaking_barred * PIECES):
        square = where(on_track(plan, at[place]), view.square[place], OFF_TRACK)  # the stretch has a rule of its own
        for piece in range(PIECES):
            free[piece] = min(free[piece], min(square - ahead[piece], FAR) + 1)
    for piece in range(PIECES):
        view.free[piece] = free[piece]
    if plan.goes_round:
        look_round_the_lap(plan, lanes, view)


@step
def stops_the_mover(plan: Plan, player: int) -> bool:
    return plan.own_blockades_stop != 0 or (player != 0 and player != plan.partner)


@step
def pair_among(a: Bytes, b: Bytes, c: Bytes) -> Bytes:
    """The square that two of three pieces share, or OFF_TRACK."""
    return where((a != b) & (a != c), where(b == c, b, OFF_TRACK), a)


@step
def walls_of(plan: Plan, view: View, player: int) -> tuple[Bytes, Bytes]:
    """Four pieces make two pairs at most: one with the first piece, and one without it."""
    first = view.square[player * PIECES]
    a, b, c = others(view.square, player, 0)
    one, another = where(no_other_is_on(view.square, player, 0, first), OFF_TRACK, first), pair_among(a, b, c)
    if plan.no_blockades:
        one = where(allows_blockade(plan, progress_on(plan, one)), one, OFF_TRACK)
        another = where(allows_blockade(plan, progress_on(plan, another)), another, OFF_TRACK)
    return one, another


@step
def own_wall_without(plan: Plan, at: Rows, piece: int) -> Bytes:
    """The place of a blockade of the mover's other pieces, or else the yard."""
    a, b, c = others(at, 0, piece)
    pair = pair_among(a, b, c)
    return where((pair < plan.center) & allows_blockade(plan, pair), pair, YARD)


@step
def look_round_the_lap(plan: Plan, lanes: Lanes, view: View) -> None:
    """For a piece that goes round, what is behind is ahead too, and the stretch is not."""
    at, free = lanes.at, rows(PIECES, lanes.at[0])
    for piece in range(PIECES):
        free[piece] = every(NOWHERE, uint8)
    for wall in range(2 * plan.players * plan.blockades):
        if stops_the_mover(plan, wall >> 1):
            for piece in range(PIECES):
                free[piece] = min(free[piece], squares_between(plan, at[piece], view.wall[wall]))
    for place in range(plan.overtaking_barred * PIECES):
        for piece in range(PIECES):
            free[piece] = min(free[piece], min(squares_between(plan, at[piece], view.square[place]), FAR) + 1)
    for piece in range(PIECES):
        view.free[piece] = where(is_locked(lanes, 0) & on_track(plan, at[piece]), free[piece], view.free[piece])


@step
def squares_between(plan: Plan, progress: Bytes, square: Bytes) -> Bytes:
    place = progress_on(plan, square)
    between = place - progress - 1 + where(place <= progress, plan.lap, 0)
    return where(on_track(plan, place), between, NOWHERE)
