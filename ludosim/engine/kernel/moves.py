"""Which of the mover's pieces can use a die or bonus, and where each would end. Twin of `game/moves.py`."""

from ludosim.engine.kernel.board import allows_blockade, on_track, others, yard_holds_a_piece
from ludosim.engine.kernel.landing import allow_eviction, check_room, jump, meet_guards
from ludosim.engine.kernel.lanes import Bytes, Mask, no_lane, step, where
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.obstacles import own_wall_without
from ludosim.engine.kernel.players import is_entry_roll, is_locked
from ludosim.engine.kernel.scratch import Moves, Sight
from ludosim.engine.layout import BLOCKADES, BONUS, FIRST_DIE, PIECES, SUM, Lanes
from ludosim.engine.plan import Plan
from ludosim.rules.settings import SIX, START, YARD


@step
def find_moves(plan: Plan, lanes: Lanes, sight: Sight, moves: Moves, offer: int) -> None:
    """An entry is the same move with any die, so the first offer also judges that of the sum."""
    at, face = lanes.at, moves.using[offer]
    steps = where((face == SIX) & ~yard_holds_a_piece(at, 0), plan.six_counts, face)
    enters = face_enters = is_entry_roll(plan, lanes, face)
    if offer == FIRST_DIE:
        steps |= lanes.turn[BONUS]
        enters |= moves.using[SUM] != 0
    target, legal = rows(PIECES, face), rows(PIECES, enters)

    aim(at, steps, enters, target, legal)
    if plan.blockades | plan.overtaking_barred:
        stop_at_obstacles(at, sight, target, legal)
    if plan.locks:
        keep_out_of_the_stretch(plan, lanes, steps, target, legal)
    if plan.bounces:
        bounce(plan, at, sight, face != 0, target, legal)
    stop_too_far(plan, target, legal)
    if not plan.jump_in_stretch:
        stop_jumps_in_stretch(plan, at, steps, target, legal)
    check_room(plan, sight, target, legal)
    if plan.guarded:
        meet_guards(plan, at, sight, target, legal)
    if plan.entry_evicts:
        allow_eviction(at, sight, enters, legal)

    for piece in range(PIECES):
        moves.target[offer * PIECES + piece], moves.legal[offer * PIECES + piece] = target[piece], legal[piece]
    if offer == FIRST_DIE and plan.offers > SUM:
        offer_the_sum(at, moves, face_enters)


@step
def finish_moves(plan: Plan, lanes: Lanes, sight: Sight, moves: Moves) -> None:
    """What follows the first landing."""
    for offer in range(plan.offers):
        if plan.jumps:
            jump(plan, lanes, sight, moves, offer * PIECES)
        if plan.blockades_stay:
            stop_travelling_blockades(plan, lanes, moves, offer * PIECES)


@step
def aim(at: Rows, steps: Bytes, enters: Mask, target: Rows, legal: Rows) -> None:
    for piece in range(PIECES):
        in_yard = at[piece] == YARD
        target[piece] = where(in_yard, START, at[piece] + steps)
        legal[piece] = in_yard & enters | ~in_yard & (steps != 0)


@step
def stop_at_obstacles(at: Rows, sight: Sight, target: Rows, legal: Rows) -> None:
    for piece in range(PIECES):
        legal[piece] &= target[piece] - at[piece] <= sight.free[piece]


@step
def keep_out_of_the_stretch(plan: Plan, lanes: Lanes, steps: Bytes, target: Rows, legal: Rows) -> None:
    locked, may_go_round = is_locked(lanes, 0), steps < plan.lap if plan.goes_round else no_lane()
    for piece in range(PIECES):
        turned_away = locked & on_track(plan, lanes.at[piece]) & (target[piece] > plan.lap)
        legal[piece] &= ~turned_away | may_go_round
        target[piece] = where(turned_away, target[piece] - plan.lap, target[piece])


@step
def bounce(plan: Plan, at: Rows, sight: Sight, is_die: Mask, target: Rows, legal: Rows) -> None:
    """The way in is already clear of blockades. The way out may reach behind the piece."""
    for piece in range(PIECES):
        bounces = is_die & (at[piece] < plan.center) & (target[piece] > plan.center)
        back = 2 * plan.center - target[piece]
        stopped = back <= plan.lap
        if plan.own_blockades_stop:
            stopped |= own_wall_without(plan, sight.square, piece) + START >= back
        legal[piece] &= ~(bounces & stopped)
        target[piece] = where(bounces, back, target[piece])


@step
def stop_too_far(plan: Plan, target: Rows, legal: Rows) -> None:
    for piece in range(PIECES):
        legal[piece] &= target[piece] <= plan.last


@step
def stop_jumps_in_stretch(plan: Plan, at: Rows, steps: Bytes, target: Rows, legal: Rows) -> None:
    """Before its last step a piece is on the places between these two, whether it bounces or not."""
    for piece in range(PIECES):
        nearest = max(min(at[piece], target[piece]), plan.lap)
        farthest = min(at[piece] + steps, plan.center)
        jumps = no_lane()
        for other in others(at, 0, piece):
            jumps |= (nearest < other) & (other < farthest)
        legal[piece] &= ~jumps | (target[piece] <= plan.lap)


@step
def offer_the_sum(at: Rows, moves: Moves, face_enters: Mask) -> None:
    for piece in range(PIECES):
        in_yard = at[piece] == YARD
        moves.target[SUM * PIECES + piece] = moves.target[piece]
        moves.legal[SUM * PIECES + piece] = moves.legal[piece] & in_yard & (moves.using[SUM] != 0)
        moves.legal[piece] &= ~in_yard | face_enters


@step
def stop_travelling_blockades(plan: Plan, lanes: Lanes, moves: Moves, first: int) -> None:
    for piece in range(PIECES):
        stood, target, rejoins = lanes.turn[BLOCKADES + piece], moves.target[first + piece], no_lane()
        for other in range(1, PIECES):
            rejoins |= (lanes.at[piece ^ other] == target) & (lanes.turn[BLOCKADES + (piece ^ other)] == stood)
        is_square = target - START < plan.center - START
        moves.legal[first + piece] &= ~(
            rejoins & (stood != YARD) & (stood != target) & is_square & allows_blockade(plan, target)
        )
