"""Which of the mover's pieces can use a die or bonus, and where each would end. Twin of `game/moves.py`."""

from numba import uint8

from ludosim.engine.kernel.board import allows_blockade, has_lone_piece, others, yard_holds_a_piece
from ludosim.engine.kernel.captures import enters_onto_start, foresee_entry
from ludosim.engine.kernel.landing import allow_eviction, foresees_captures, land
from ludosim.engine.kernel.lanes import Bytes, Mask, every, no_lane, ones, where
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.obstacles import own_wall_without
from ludosim.engine.kernel.players import is_entry_roll, is_locked
from ludosim.engine.kernel.scratch import NOWHERE, Moves, View
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import BLOCKADES, BONUS, DICE, FIRST_DIE, LAST_DIE, PIECES, SUM, Lanes
from ludosim.engine.plan import Plan
from ludosim.rules.settings import SIX, START, YARD


@step
def find_moves(plan: Plan, lanes: Lanes, view: View, moves: Moves, offer: int) -> None:
    """Where an entry is the same move with any die, the first offer also judges that of a sum that only enters."""
    at, face, first = lanes.at, moves.using[offer], offer * PIECES
    steps, enters = steps_of(plan, at, face), is_entry_roll(plan, lanes, face)
    if offer == FIRST_DIE:
        steps |= lanes.turn[BONUS]
        if not plan.sum_is_own_move:
            enters |= moves.using[SUM] != 0
    elif plan.sum_is_own_move and offer == SUM:
        both = steps_of(plan, at, lanes.turn[DICE]) + steps_of(plan, at, lanes.turn[DICE + 1])
        steps = where((face != 0) & has_lone_piece(plan, at), both if plan.sums else every(0, uint8), 0)
        enters = enters if plan.enters_by_sum else no_lane()
    target, legal, captures = rows(PIECES, face), rows(PIECES, enters), rows(PIECES, face)

    entry = where(enters, face, 0) if plan.entry_advances else ones(enters)
    onto_start = enters_onto_start(plan, face)
    aim(at, steps, entry, target, legal)
    if plan.blockades | plan.overtaking_barred:
        stop_at_obstacles(at, view, target, legal)
    if plan.locks:
        keep_out_of_the_stretch(plan, lanes, steps, target, legal)
    if plan.bounces:
        bounce(plan, at, face != 0, target, legal)
    stop_too_far(plan, target, legal)
    if not plan.jump_in_stretch:
        stop_jumps_in_stretch(plan, at, steps, entry, target, legal)
    land(plan, at, view, onto_start, target, legal, captures)
    if plan.entry_evicts:
        allow_eviction(at, view, enters & onto_start, legal)
    for piece in range(PIECES):
        moves.target[first + piece], moves.legal[first + piece] = target[piece], legal[piece]
        moves.captures[first + piece] = captures[piece]


@step
def finish_moves(plan: Plan, lanes: Lanes, view: View, moves: Moves, offer: int) -> None:
    """What depends on where a move ends, after any jump."""
    at, first = lanes.at, offer * PIECES
    if foresees_captures(plan) and plan.entry_captures | plan.entry_evicts:
        foresee_entry(plan, at, view, moves, True, moves.captures, first)
    if plan.blockades_stay:
        stop_travelling_blockades(plan, lanes, moves, first)
    if offer == FIRST_DIE and plan.offers > SUM + plan.sum_is_own_move:
        offer_the_sum(plan, at, moves, is_entry_roll(plan, lanes, moves.using[offer]))
    if plan.sums and offer == SUM:
        stop_splits(at, moves)


@step
def steps_of(plan: Plan, at: Rows, face: Bytes) -> Bytes:
    return where((face == SIX) & ~yard_holds_a_piece(at, 0), plan.six_counts, face)


@step
def aim(at: Rows, steps: Bytes, entry: Bytes, target: Rows, legal: Rows) -> None:
    """`entry` is the steps of a piece in the yard, of which the first is onto the start."""
    for piece in range(PIECES):
        distance = where(at[piece] == YARD, entry, steps)
        target[piece], legal[piece] = at[piece] + distance, distance != 0


@step
def stop_at_obstacles(at: Rows, view: View, target: Rows, legal: Rows) -> None:
    for piece in range(PIECES):
        legal[piece] &= target[piece] - at[piece] <= view.free[piece]


@step
def keep_out_of_the_stretch(plan: Plan, lanes: Lanes, steps: Bytes, target: Rows, legal: Rows) -> None:
    locked, may_go_round = is_locked(lanes, 0), steps < plan.lap if plan.goes_round else no_lane()
    for piece in range(PIECES):
        turned_away = locked & (lanes.at[piece] <= plan.lap) & (target[piece] > plan.lap)
        legal[piece] &= ~turned_away | may_go_round & (lanes.at[piece] != YARD)
        target[piece] = where(turned_away, target[piece] - plan.lap, target[piece])


@step
def bounce(plan: Plan, at: Rows, is_die: Mask, target: Rows, legal: Rows) -> None:
    """The way in is already clear of blockades. The way out may reach behind the piece."""
    for piece in range(PIECES):
        bounces = is_die & (at[piece] < plan.home) & (target[piece] > plan.last)
        back = 2 * plan.last - target[piece]
        stopped = back <= plan.lap
        if plan.own_blockades_stop:
            stopped |= own_wall_without(plan, at, piece) >= back
        legal[piece] &= ~(bounces & stopped)
        target[piece] = where(bounces, back, target[piece])


@step
def stop_too_far(plan: Plan, target: Rows, legal: Rows) -> None:
    for piece in range(PIECES):
        legal[piece] &= target[piece] <= plan.last


@step
def stop_jumps_in_stretch(plan: Plan, at: Rows, steps: Bytes, entry: Bytes, target: Rows, legal: Rows) -> None:
    """Before its last step a piece is on the places between these two, whether it bounces or not."""
    for piece in range(PIECES):
        nearest = max(min(at[piece], target[piece]), plan.lap)
        farthest = min(at[piece] + steps, plan.center)
        if plan.entry_advances:
            farthest = where(at[piece] == YARD, min(entry, plan.center), farthest)
        jumps = no_lane()
        for other in others(at, 0, piece):
            jumps |= (nearest < other) & (other < farthest)
        legal[piece] &= ~jumps | (target[piece] <= plan.lap)


@step
def offer_the_sum(plan: Plan, at: Rows, moves: Moves, face_enters: Mask) -> None:
    for piece in range(PIECES):
        in_yard, by_sum = at[piece] == YARD, SUM * PIECES + piece
        moves.target[by_sum], moves.captures[by_sum] = moves.target[piece], moves.captures[piece]
        if plan.jumps:
            moves.landing[by_sum], moves.jumps[by_sum] = moves.landing[piece], moves.jumps[piece]
        moves.legal[by_sum] = moves.legal[piece] & in_yard & (moves.using[SUM] != 0)
        moves.legal[piece] &= ~in_yard | face_enters


@step
def stop_splits(at: Rows, moves: Moves) -> None:
    """A piece on the board that can play the sum has no other move."""
    for piece in range(PIECES):
        sums = moves.legal[SUM * PIECES + piece] & (at[piece] != YARD)
        moves.legal[FIRST_DIE * PIECES + piece] &= ~sums
        moves.legal[LAST_DIE * PIECES + piece] &= ~sums


@step
def stop_travelling_blockades(plan: Plan, lanes: Lanes, moves: Moves, first: int) -> None:
    """No piece may land where one that it stood with before the roll has gone."""
    at, turn, gone_to = lanes.at, lanes.turn, rows(PIECES, lanes.at[0])
    for piece in range(PIECES):
        stood, is_square = turn[BLOCKADES + piece], at[piece] - START < plan.center - START
        has_left = (stood != YARD) & (stood != at[piece]) & is_square & allows_blockade(plan, at[piece])
        gone_to[piece] = where(has_left, at[piece], NOWHERE)
    for piece in range(PIECES):
        for other in range(1, PIECES):
            stood_together = turn[BLOCKADES + piece] == turn[BLOCKADES + (piece ^ other)]
            barred = where(stood_together, gone_to[piece ^ other], NOWHERE)
            moves.legal[first + piece] &= moves.target[first + piece] != barred
