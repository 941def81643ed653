"""The duties, which narrow the legal die moves. Twin of `game/options.py`."""

from ludosim.engine.kernel.board import in_blockade, is_offered, yard_holds_a_piece
from ludosim.engine.kernel.lanes import Mask, no_lane
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.scratch import Moves
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import DICE, FIRST_DIE, OFFERS, PIECES, Lanes
from ludosim.engine.plan import Plan
from ludosim.rules.settings import SIX, START, YARD

OPEN_BLOCKADE, ENTER, CLEAR_START, CAPTURE = range(4)


@step
def apply_duties(plan: Plan, lanes: Lanes, moves: Moves) -> Mask:
    """Returns where a duty binds, which rules out a pass."""
    bound = no_lane()
    if plan.must_open_blockade | plan.doubles_open_blockade:
        bound |= narrow(plan, lanes, moves, OPEN_BLOCKADE)
    if plan.must_enter:
        bound |= narrow(plan, lanes, moves, ENTER)
    if plan.must_clear_start:
        bound |= narrow(plan, lanes, moves, CLEAR_START)
    if plan.must_capture:
        bound |= narrow(plan, lanes, moves, CAPTURE)
    return bound


@step
def piece_can_satisfy(plan: Plan, at: Rows, piece: int, duty: int) -> Mask:
    if duty == OPEN_BLOCKADE:
        return in_blockade(plan, at, piece)
    if duty == ENTER:
        return at[piece] == YARD
    if duty == CLEAR_START:
        return (at[piece] == START) & yard_holds_a_piece(at, 0)
    return ~no_lane()


@step
def move_can_satisfy(plan: Plan, turn: Rows, moves: Moves, offer: int, piece: int, duty: int) -> Mask:
    if duty == OPEN_BLOCKADE:
        opens = moves.using[offer] == SIX if plan.must_open_blockade else no_lane()
        for die in range(DICE + 1, DICE + plan.most_dice * plan.doubles_open_blockade):  # equal dice stand together
            opens |= (turn[die] == turn[die - 1]) & (turn[die] == moves.using[offer])
        return opens
    return moves.captures[offer * PIECES + piece] != 0 if duty == CAPTURE else ~no_lane()


@step
def narrow(plan: Plan, lanes: Lanes, moves: Moves, duty: int) -> Mask:
    binds, fits = no_lane(), rows(PIECES, no_lane())
    for piece in range(PIECES):
        fits[piece] = piece_can_satisfy(plan, lanes.at, piece, duty)
        is_able = no_lane()
        for offer in range(OFFERS):
            if is_offered(plan, offer):
                is_able |= moves.legal[offer * PIECES + piece] & move_can_satisfy(
                    plan, lanes.turn, moves, offer, piece, duty
                )
        binds |= fits[piece] & is_able
    binds &= moves.using[FIRST_DIE] != 0  # duties do not govern a bonus
    for offer in range(OFFERS):
        if is_offered(plan, offer):
            for piece in range(PIECES):
                moves.legal[offer * PIECES + piece] &= (
                    fits[piece] & move_can_satisfy(plan, lanes.turn, moves, offer, piece, duty) | ~binds
                )
    return binds
