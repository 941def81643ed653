"""The gradient of TD(λ), from the moments that self-play has just been through. `engine/practice.py` applies it."""

from numba import int32

from ludosim.engine.kernel.board import wrap
from ludosim.engine.kernel.expert.inputs import encode
from ludosim.engine.kernel.expert.network import (
    find_chances,
    find_strengths,
    has_amount,
    no_units,
    rows_of_a_piece,
    rows_of_a_player,
    slab_of,
    units_of,
    widened,
)
from ludosim.engine.kernel.fields import INPUTS_BYTES, inputs_at
from ludosim.engine.kernel.lanes import Mask, Words, every, lanes_set, lowest_bit, no_lane, where
from ludosim.engine.kernel.memory import Rows, rows, rows_at
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import IDLE, NEW, PIECES, PLAYING, STATUS, Inputs, Lanes
from ludosim.engine.plan import DEALT, ExpertSeat, Plan, Request, Task
from ludosim.game.dice import STIR
from ludosim.players.network import AMOUNT_BITS, AMOUNTS, CERTAIN, ERROR_BITS, FINISHERS_MERIT, ROWS, SCALED
from ludosim.rules.settings import MOST_ARMS

TO_ERROR = CERTAIN.bit_length() - 1 - ERROR_BITS  # the shift from a chance


@step
def moment_at(task: Task, request: Request, moment: int, block: int) -> Inputs:
    """The moments are a ring, in which this call's first is the last call's last."""
    slot = (task.first_moment + moment) % (task.rounds + 1)
    return inputs_at(task.moments, (slot * request.blocks + block) * INPUTS_BYTES)  # type: ignore[no-any-return]


@step
def note_moment(plan: Plan, request: Request, lanes: Lanes, inputs: Inputs) -> None:
    """Then it deals new games, in an order that does not depend on the lanes' width."""
    encode(plan, lanes, inputs)
    over = lanes_set(lanes.turn[STATUS] == IDLE)
    lanes.turn[STATUS] = where(lanes.turn[STATUS] == IDLE, NEW, PLAYING)
    while over:
        lanes.number[0, lowest_bit(over)] = request.progress[DEALT]
        request.progress[DEALT] += 1
        over &= over - 1


@step
def learn_from_block(plan: Plan, task: Task, expert: ExpertSeat, request: Request, block: int) -> None:
    """Backward in time, so that each moment's target is at hand: the λ-return of the next."""
    zero, all_lanes = every(0, int32), lanes_set(~no_lane())
    chances, targets, rerated = rows(MOST_ARMS, zero), rows(MOST_ARMS, zero), rows(MOST_ARMS, zero)
    later_ceiling = zero
    for moment in range(task.rounds, -1, -1):
        now, later = moment_at(task, request, moment, block), moment_at(task, request, moment + 1, block)
        goes_on = now.number[0] == later.number[0] if moment < task.rounds else no_lane()
        ceiling = least_merit(plan, now)
        find_strengths(plan, expert, now, all_lanes)
        find_chances(plan, now, ceiling, chances)
        # Once a side has finished, later moments are about the next place, and say nothing of this one.
        place_was_taken = goes_on & (ceiling != later_ceiling)
        if lanes_set(place_was_taken):
            find_chances(plan, later, ceiling, rerated)
        for side in range(plan.sides):
            targets[side] = where(place_was_taken, rerated[side], where(goes_on, targets[side], chances[side]))
        for player in range(plan.players):
            learn_for_player(plan, task, expert, now, player, moment, chances, targets)
        for side in range(plan.sides):
            targets[side] = (chances[side] >> 8) * (256 - task.trace) + (targets[side] >> 8) * task.trace
        later_ceiling = ceiling


@step
def least_merit(plan: Plan, inputs: Inputs) -> Words:
    """The ceiling under which only the sides contend whose place is open."""
    least = every(FINISHERS_MERIT + 1, int32)
    for side in range(plan.sides):
        least = where(inputs.merits[side] == 0, least, min(least, inputs.merits[side]))
    return least


@step
def learn_for_player(
    plan: Plan, task: Task, expert: ExpertSeat, inputs: Inputs, player: int, moment: int, chances: Rows, targets: Rows
) -> None:
    """Most errors are small. Taking those by lot, at a larger size, gives the same mean for a third of the work."""
    seat, error = wrap(wrap(inputs.mover[0] + player, plan.players), plan.sides), every(0, int32)
    for side in range(plan.sides):
        error = where(seat == side, targets[side] - chances[side], error)
    size = max(error, 0 - error) >> TO_ERROR
    lot = inputs.number[0] * STIR + (task.first_moment + moment)
    is_used = (((lot ^ lot >> 15) * STIR >> 17) * task.least_error >> 15) < size
    size = max(size, task.least_error)
    add_errors(plan, task, expert, inputs, player, where(error < 0, 0 - size, size), is_used)


@step
def add_errors(
    plan: Plan, task: Task, expert: ExpertSeat, inputs: Inputs, player: int, error: Words, used: Mask
) -> None:
    """To each row that was read, for the units that are above 0. The OUTPUT row is left to the caller."""
    errors = rows(1, error)
    errors[0] = error
    for number in range(expert.slabs):
        slab, left = slab_of(expert, number), lanes_set(used)
        gradient = rows_at(task.gradient, number * ROWS, widened(no_units()))
        while left:
            lane = lowest_bit(left)
            left &= left - 1
            is_active = 0 - widened(min(units_of(plan, slab, inputs, player, lane), 1))
            task.errors_used[0] += number == 0
            add_error(plan, gradient, inputs, player, lane, is_active, errors[0, lane])


@step
def add_error(plan: Plan, gradient: Rows, inputs: Inputs, player: int, lane: int, is_active: Words, error: int) -> None:
    turn, standing = rows_of_a_player(inputs, player, lane)
    errors = is_active & error
    gradient[turn] += errors
    gradient[standing] += errors
    for piece in range(PIECES):
        place, hunter, prey, behind, wall = rows_of_a_piece(inputs, player, piece, lane)
        gradient[place] += errors
        gradient[hunter] += errors
        gradient[prey] += errors
        gradient[behind] += errors
        if plan.blockades:
            gradient[wall] += errors
    for amount in range(AMOUNTS):
        if has_amount(plan, player, amount):
            part = error * inputs.amounts[player * AMOUNTS + amount, lane] + (1 << AMOUNT_BITS - 1) >> AMOUNT_BITS
            gradient[SCALED + amount] += is_active & part
