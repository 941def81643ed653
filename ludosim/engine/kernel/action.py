"""What a move does: its captures, the dice that are left, and what it earns. Twin of `apply_move` in `game/turn.py`."""

from numba import uint8

from ludosim.engine.kernel.board import comes_home
from ludosim.engine.kernel.captures import capture, enters_onto_start, jumped_from
from ludosim.engine.kernel.choice import Choice, piece_of
from ludosim.engine.kernel.drama import mark_falls
from ludosim.engine.kernel.lanes import Bytes, Mask, every, no_lane, ones, where
from ludosim.engine.kernel.memory import Rows
from ludosim.engine.kernel.penalties import minds_last_move
from ludosim.engine.kernel.scratch import Moves, View
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import (
    BONUS,
    CAPTURED,
    CAPTURED_HIGH,
    DICE,
    DRY,
    EXTRA_ROLL,
    FIRST_DIE,
    LAST_DIE,
    LAST_MOVED,
    PIECES,
    SUM,
    Lanes,
)
from ludosim.engine.plan import Plan
from ludosim.rules.settings import MOST_DICE, YARD


@step
def carry_out(plan: Plan, lanes: Lanes, view: View, moves: Moves, choice: Choice) -> Bytes:
    """Returns the number of pieces captured."""
    turn, moved = lanes.turn, choice.move != 0
    using = where(choice.move > PIECES, moves.using[LAST_DIE], moves.using[FIRST_DIE])
    enters = moved & (choice.origin == YARD)
    if plan.entry_advances:
        enters &= enters_onto_start(plan, using) & (choice.move <= SUM * PIECES)
    taken = capture(plan, lanes.at, view, choice.target, enters)
    if plan.watched:
        mark_falls(plan, lanes, choice.target, taken)
    if plan.jumps:
        taken += take_off(plan, lanes, view, moves, choice)
    if plan.captor_goes_home:
        captor = where(taken != 0, piece_of(plan, choice.move), 0)
        for piece in range(PIECES):
            lanes.at[piece] = where(captor == piece + 1, plan.center, lanes.at[piece])
    if plan.counts_captures:
        lanes.carried[CAPTURED] += taken
        lanes.carried[CAPTURED_HIGH] += ones(lanes.carried[CAPTURED] < taken)
    if plan.has_pity:
        lanes.carried[DRY] = where(moved, 0, lanes.carried[DRY])
    if minds_last_move(plan):
        turn[LAST_MOVED] = where(moved, piece_of(plan, choice.move), turn[LAST_MOVED])
    use_up_dice(plan, turn, choice)
    reward(plan, turn, choice, taken != 0)
    return taken


@step
def take_off(plan: Plan, lanes: Lanes, view: View, moves: Moves, choice: Choice) -> Bytes:
    """The captures where a jump begins, and the roll that it earns."""
    landing, jumps = every(0, uint8), no_lane()
    for move in range(plan.offers * PIECES):
        landing |= where(choice.move == move + 1, moves.landing[move], 0)
        jumps |= (choice.move == move + 1) & moves.jumps[move]
    if plan.again_on_jump:
        lanes.turn[EXTRA_ROLL] |= ones(jumps)
    near = jumped_from(landing, choice.target)
    taken = capture(plan, lanes.at, view, near, no_lane())
    if plan.watched:
        mark_falls(plan, lanes, near, taken)
    return taken


@step
def use_up_dice(plan: Plan, turn: Rows, choice: Choice) -> None:
    """A bonus leaves the dice as they are, even if it lapses. A sum, a pass and dice with no move leave none."""
    kept = choice.waits | (turn[BONUS] != 0) & ~choice.passed
    if plan.dice == 1:
        turn[DICE] = where(kept, turn[DICE], 0)
        return
    offer = choice.move - 1 >> 2
    for die in range(MOST_DICE):
        if die < plan.most_dice:
            this, following = turn[DICE + die], turn[DICE + die + 1] if die + 1 < MOST_DICE else every(0, uint8)
            left = where(offer == FIRST_DIE, following, where((offer == LAST_DIE) & (following != 0), this, 0))
            turn[DICE + die] = where(kept, this, left)


@step
def reward(plan: Plan, turn: Rows, choice: Choice, captured: Mask) -> None:
    came_home = comes_home(plan, choice.origin, choice.target) | (captured if plan.captor_goes_home else no_lane())
    earned = max(where(captured, plan.capture_bonus, 0), where(came_home, plan.home_bonus, 0))
    turn[BONUS] = earned | where(choice.waits, turn[BONUS], 0)
    if plan.again_on_capture:
        turn[EXTRA_ROLL] |= ones(captured)
    if plan.again_on_home:
        turn[EXTRA_ROLL] |= ones(came_home)
