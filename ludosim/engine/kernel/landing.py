"""What a piece meets where it lands, and where it jumps from there. Twin of `game/landing.py`."""

from numba import uint8

from ludosim.engine.kernel.board import another_is_on, others, track_square
from ludosim.engine.kernel.lanes import Mask, every, no_lane, ones, step, where
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.obstacles import own_wall_without, stops_the_mover
from ludosim.engine.kernel.players import is_locked
from ludosim.engine.kernel.scratch import Moves, Sight
from ludosim.engine.layout import PIECES, Lanes
from ludosim.engine.plan import Plan
from ludosim.rules.settings import START, YARD


@step
def check_room(plan: Plan, sight: Sight, target: Rows, legal: Rows) -> None:
    if plan.one_per_color:
        for piece in range(PIECES):
            legal[piece] &= ~another_is_on(sight.square, 0, piece, target[piece] - START)
    if plan.two_per_square:
        stop_on_full_square(plan, sight, target, legal)


@step
def stop_on_full_square(plan: Plan, sight: Sight, target: Rows, legal: Rows) -> None:
    crowd, landing = rows(PIECES, target[0]), rows(PIECES, target[0])
    for piece in range(PIECES):
        a, b, c = others(sight.square, 0, piece)
        square = target[piece] - START
        crowd[piece] = ones(a == square) + ones(b == square) + ones(c == square)
        landing[piece] = track_square(plan, target[piece])
    for player in range(1, plan.players):
        for other in range(PIECES):
            for piece in range(PIECES):
                crowd[piece] += ones(sight.square[player * PIECES + other] == landing[piece])
    for piece in range(PIECES):
        legal[piece] &= crowd[piece] <= 1


@step
def meet_guards(plan: Plan, at: Rows, sight: Sight, target: Rows, legal: Rows) -> None:
    """A protected opposing piece bars the landing, or makes the yard its target."""
    guarded, landing = rows(PIECES, no_lane()), rows(PIECES, target[0])
    for piece in range(PIECES):
        landing[piece] = track_square(plan, target[piece])
    for player in range(1, plan.players):
        for other in range(PIECES):
            for piece in range(PIECES):
                guarded[piece] |= sight.guard[player * PIECES + other] == landing[piece]
    for piece in range(PIECES):
        enters = at[piece] == YARD
        met = guarded[piece] & ~enters if plan.entry_captures else guarded[piece]
        sent_back = met & ~enters if plan.guards_send_back else no_lane()
        legal[piece] &= ~met | sent_back
        target[piece] = where(sent_back, YARD, target[piece])


@step
def allow_eviction(at: Rows, sight: Sight, enters: Mask, legal: Rows) -> None:
    for piece in range(PIECES):
        legal[piece] |= enters & (at[piece] == YARD) & (sight.evictee[0] != 0)


@step
def jump(plan: Plan, lanes: Lanes, sight: Sight, moves: Moves, first: int) -> None:
    """For the four moves from `first`, whose targets so far are their first landings."""
    far, allowed = rows(PIECES, every(0, uint8)), rows(PIECES, no_lane())
    for pair in range(plan.jumps):
        for piece in range(PIECES):
            far[piece] |= where(moves.target[first + piece] == plan.near[pair], plan.far[pair], 0)
    leaps = rows(PIECES, no_lane())
    for piece in range(PIECES):
        if plan.locks:
            far[piece] = where(is_locked(lanes, 0) & (far[piece] > plan.lap), 0, far[piece])
        landing = moves.landing[first + piece] = moves.target[first + piece]
        moves.jumps[first + piece] = far[piece] != 0
        leaps[piece], allowed[piece] = (far[piece] != 0) & (far[piece] != landing), ~no_lane()

    if plan.blockades:
        stop_on_blockades(plan, sight, far, allowed)
    check_room(plan, sight, far, allowed)
    if plan.guarded:
        meet_guards(plan, lanes.at, sight, far, allowed)
    for piece in range(PIECES):
        moves.legal[first + piece] &= allowed[piece] | ~leaps[piece]
        moves.target[first + piece] = where(leaps[piece], far[piece], moves.target[first + piece])


@step
def stop_on_blockades(plan: Plan, sight: Sight, target: Rows, legal: Rows) -> None:
    for wall in range(2, 2 * plan.players):
        if stops_the_mover(plan, wall >> 1):
            for piece in range(PIECES):
                legal[piece] &= sight.wall[wall] != target[piece] - START
    if plan.own_blockades_stop:
        for piece in range(PIECES):
            legal[piece] &= own_wall_without(plan, sight.square, piece) != target[piece] - START
