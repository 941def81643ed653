"""How far each of the mover's pieces can go: up to a blockade, or onto a piece that it may not overtake.

An obstacle behind a piece, or under it, wraps round to a distance that no move covers.
"""

from numba import uint8

from ludosim.engine.kernel.board import allows_blockade, another_is_on, limits_blockades, on_track, others
from ludosim.engine.kernel.lanes import Bytes, every, step, where
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.players import is_locked
from ludosim.engine.kernel.scratch import FAR, NOWHERE, Sight
from ludosim.engine.layout import PIECES, Lanes
from ludosim.engine.plan import Plan
from ludosim.rules.settings import START


@step
def find_obstacles(plan: Plan, lanes: Lanes, sight: Sight) -> None:
    at, free = lanes.at, rows(PIECES, lanes.at[0])
    for piece in range(PIECES):
        free[piece] = every(NOWHERE, uint8)
    if plan.blockades:
        for player in range(plan.players):
            if stops_the_mover(plan, player):
                one, another = sight.wall[2 * player], sight.wall[2 * player + 1] = walls_of(plan, sight, player)
                for piece in range(PIECES):
                    free[piece] = min(free[piece], min(one - at[piece], another - at[piece]))
    for place in range(plan.overtaking_barred * PIECES):
        ahead = on_the_way(plan, sight.square[place])
        for piece in range(PIECES):
            free[piece] = min(free[piece], min(ahead - at[piece], FAR) + 1)
    for piece in range(PIECES):
        sight.free[piece] = free[piece]
    if plan.goes_round:
        look_round_the_lap(plan, lanes, sight)


@step
def stops_the_mover(plan: Plan, player: int) -> bool:
    return plan.own_blockades_stop != 0 or (player != 0 and player != plan.partner)


@step
def pair_among(a: Bytes, b: Bytes, c: Bytes) -> Bytes:
    """The square that two of three pieces share, or NOWHERE."""
    return where((a == b) | (a == c), a, where(b == c, b, NOWHERE))


@step
def walls_of(plan: Plan, sight: Sight, player: int) -> tuple[Bytes, Bytes]:
    """Four pieces make two pairs at most: one with the first piece, and one without it."""
    first = sight.square[player * PIECES]
    a, b, c = others(sight.square, player, 0)
    one, another = where(another_is_on(sight.square, player, 0, first), first, NOWHERE), pair_among(a, b, c)
    if player:
        one, another = on_the_way(plan, one), on_the_way(plan, another)
    if limits_blockades(plan):
        one = where(allows_blockade(plan, one + START), one, NOWHERE)
        another = where(allows_blockade(plan, another + START), another, NOWHERE)
    return one, another


@step
def own_wall_without(plan: Plan, square: Rows, piece: int) -> Bytes:
    """The square of a blockade of the mover's other pieces, or NOWHERE."""
    a, b, c = others(square, 0, piece)
    pair = pair_among(a, b, c)
    return where(allows_blockade(plan, pair + START), pair, NOWHERE)


@step
def on_the_way(plan: Plan, square: Bytes) -> Bytes:
    """NOWHERE in place of a square that is not on the mover's lap."""
    return where(square < plan.lap, square, NOWHERE)


@step
def look_round_the_lap(plan: Plan, lanes: Lanes, sight: Sight) -> None:
    """For a piece that goes round, what is behind is ahead too, and the stretch is not."""
    at, free = lanes.at, rows(PIECES, lanes.at[0])
    for piece in range(PIECES):
        free[piece] = every(NOWHERE, uint8)
    for wall in range(2 * plan.players * plan.blockades):
        if stops_the_mover(plan, wall >> 1):
            for piece in range(PIECES):
                free[piece] = min(free[piece], squares_between(plan, at[piece], sight.wall[wall]))
    for place in range(plan.overtaking_barred * PIECES):
        for piece in range(PIECES):
            free[piece] = min(free[piece], min(squares_between(plan, at[piece], sight.square[place]), FAR) + 1)
    for piece in range(PIECES):
        sight.free[piece] = where(is_locked(lanes, 0) & on_track(plan, at[piece]), free[piece], sight.free[piece])


@step
def squares_between(plan: Plan, progress: Bytes, square: Bytes) -> Bytes:
    return where(square < plan.lap, square - progress + where(square < progress, plan.lap, 0), NOWHERE)
