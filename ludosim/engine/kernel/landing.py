"""What a piece meets where it lands, and where it jumps from there. Twin of `game/landing.py`."""

from numba import int8, uint8

from ludosim.engine.kernel.board import is_guarded, is_of_kind, is_open, no_other_is_on, others, square_of
from ludosim.engine.kernel.lanes import Mask, convert, every, no_lane, ones, where
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.obstacles import own_wall_without, stops_the_mover
from ludosim.engine.kernel.players import is_locked
from ludosim.engine.kernel.scratch import Moves, View
from ludosim.engine.kernel.steps import step
from ludosim.engine.kernel.view import prey_of
from ludosim.engine.kernel.weights import weighs_captures
from ludosim.engine.layout import PIECES, Lanes
from ludosim.engine.plan import SENDS_BACK, SHARES, Plan
from ludosim.rules.settings import YARD


@step
def foresees_captures(plan: Plan) -> bool:
    """Whether anything depends on what a move would capture, before it is played."""
    ends_matter = plan.captor_goes_home * (plan.jumps | plan.strategies)
    return plan.must_capture | plan.asks | ends_matter | weighs_captures(plan) != 0


@step
def land(plan: Plan, at: Rows, view: View, onto_start: Mask, target: Rows, legal: Rows, captures: Rows) -> None:
    """For a target of each piece. One count of the prey there serves every rule, unless some pieces are no prey."""
    square, prey = rows(PIECES, target[0]), rows(PIECES, target[0])
    for piece in range(PIECES):
        square[piece] = square_of(plan, target[piece])
    if foresees_captures(plan) or is_guarded(plan) or plan.two_per_square > plan.has_prey:
        count_on(plan, prey_of(plan, view), square, prey)
    if plan.one_per_color:
        for piece in range(PIECES):
            legal[piece] &= no_other_is_on(view.square, 0, piece, square[piece])
    if plan.no_stacks:
        for piece in range(PIECES):
            may_stack = ~is_of_kind(plan, target[piece], plan.no_stacks)
            legal[piece] &= may_stack | no_other_is_on(view.square, 0, piece, square[piece])
    if plan.two_per_square:
        stop_on_full_square(plan, view, square, prey, legal)
    if is_guarded(plan):
        meet_guards(plan, at, view, onto_start, square, prey, target, legal)
    if foresees_captures(plan):
        for piece in range(PIECES):
            captures[piece] = where(is_open(plan, target[piece]), prey[piece], 0)
            if (plan.guard_ruling | plan.pair_ruling) & SENDS_BACK:
                captures[piece] = where(target[piece] == YARD, 0, captures[piece])


@step
def counts_pieces(plan: Plan) -> bool:
    """Counting the players on a square takes less. It tells as much, unless a pair fills one and is no blockade."""
    pairs_are_walls = plan.own_blockades_stop and not plan.no_blockades
    return plan.asks != 0 or (plan.two_per_square != 0 and not pairs_are_walls)


@step
def count_on(plan: Plan, table: Rows, square: Rows, found: Rows) -> None:
    """The other players, or their pieces, that this table has on each of four squares."""
    for piece in range(PIECES):
        found[piece] = every(0 if counts_pieces(plan) else plan.players - 1, uint8)
    for player in range(1, plan.players):
        for piece in range(PIECES):
            if counts_pieces(plan):
                for other in range(PIECES):
                    found[piece] += ones(table[player * PIECES + other] == square[piece])
            else:
                absent = (table[player * PIECES] != square[piece]) & no_other_is_on(table, player, 0, square[piece])
                found[piece] -= ones(absent)


@step
def stop_on_full_square(plan: Plan, view: View, square: Rows, prey: Rows, legal: Rows) -> None:
    crowd = rows(PIECES, square[0])
    if plan.has_prey:
        count_on(plan, view.square, square, crowd)
    for piece in range(PIECES):
        count = crowd[piece] if plan.has_prey else prey[piece]
        if counts_pieces(plan):
            for other in others(view.square, 0, piece):
                count += ones(other == square[piece])
        else:
            count += 1 - ones(no_other_is_on(view.square, 0, piece, square[piece]))
        legal[piece] &= convert(count, int8) <= 1


@step
def meet_guards(
    plan: Plan, at: Rows, view: View, onto_start: Mask, square: Rows, prey: Rows, target: Rows, legal: Rows
) -> None:
    """A protected opposing piece bars the landing, or makes the yard its target."""
    guards, pairs = rows(PIECES, square[0]), rows(PIECES, square[0])
    if plan.has_prey:
        count_on(plan, view.guard, square, guards)
    if plan.pair_ruling != plan.guard_ruling:
        count_on(plan, view.pair, square, pairs)
    for piece in range(PIECES):
        is_plain, enters = is_open(plan, target[piece]), at[piece] == YARD
        guards[piece] |= where(is_plain, 0, prey[piece])
        paired = where(is_plain, pairs[piece], 0) if plan.pair_ruling != plan.guard_ruling else every(0, uint8)
        ruling = max(where(guards[piece] != paired, plan.guard_ruling, 0), where(paired != 0, plan.pair_ruling, 0))
        sent_back = (ruling == SENDS_BACK) & ~enters
        legal[piece] &= (ruling == SHARES) | sent_back | (enters & onto_start if plan.entry_captures else no_lane())
        target[piece] = where(sent_back, YARD, target[piece])


@step
def allow_eviction(at: Rows, view: View, enters: Mask, legal: Rows) -> None:
    for piece in range(PIECES):
        legal[piece] |= enters & (at[piece] == YARD) & (view.evictee[0] != 0)


@step
def jump(plan: Plan, lanes: Lanes, view: View, moves: Moves, first: int) -> None:
    """For the four moves from `first`, whose targets so far are their first landings."""
    far, allowed = rows(PIECES, every(0, uint8)), rows(PIECES, no_lane())
    for pair in range(plan.jumps):
        for piece in range(PIECES):
            far[piece] |= where(moves.target[first + piece] == plan.near[pair], plan.far[pair], 0)
    leaps, captures = rows(PIECES, no_lane()), rows(PIECES, far[0])
    for piece in range(PIECES):
        if plan.locks:
            far[piece] = where(is_locked(lanes, 0) & (far[piece] > plan.lap), 0, far[piece])
        if plan.captor_goes_home:
            far[piece] = where(moves.captures[first + piece] != 0, 0, far[piece])
        landing = moves.landing[first + piece] = moves.target[first + piece]
        moves.jumps[first + piece] = far[piece] != 0
        leaps[piece], allowed[piece] = (far[piece] != 0) & (far[piece] != landing), ~no_lane()

    if plan.blockades:
        stop_on_blockades(plan, lanes.at, view, far, allowed)
    land(plan, lanes.at, view, no_lane(), far, allowed, captures)
    for piece in range(PIECES):
        moves.legal[first + piece] &= allowed[piece] | ~leaps[piece]
        moves.target[first + piece] = where(leaps[piece], far[piece], moves.target[first + piece])
        moves.captures[first + piece] += where(leaps[piece], captures[piece], 0)


@step
def stop_on_blockades(plan: Plan, at: Rows, view: View, target: Rows, legal: Rows) -> None:
    for wall in range(2, 2 * plan.players):
        if stops_the_mover(plan, wall >> 1):
            for piece in range(PIECES):
                legal[piece] &= view.wall[wall] != square_of(plan, target[piece])
    if plan.own_blockades_stop:
        for piece in range(PIECES):
            legal[piece] &= own_wall_without(plan, at, piece) != target[piece]
