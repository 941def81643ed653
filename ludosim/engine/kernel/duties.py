"""The duties, which narrow the legal die moves. Twin of `game/options.py`."""

from ludosim.engine.kernel.board import in_blockade, is_offered, yard_holds_a_piece
from ludosim.engine.kernel.lanes import Mask, no_lane
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.scratch import Moves
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import FIRST_DIE, OFFERS, PIECES
from ludosim.engine.plan import Plan
from ludosim.rules.settings import SIX, START, YARD

OPEN_BLOCKADE, ENTER, CLEAR_START, CAPTURE = range(4)


@step
def apply_duties(plan: Plan, at: Rows, moves: Moves) -> Mask:
    """Returns where a duty binds, which rules out a pass."""
    bound = no_lane()
    if plan.must_open_blockade:
        bound |= narrow(plan, at, moves, OPEN_BLOCKADE)
    if plan.must_enter:
        bound |= narrow(plan, at, moves, ENTER)
    if plan.must_clear_start:
        bound |= narrow(plan, at, moves, CLEAR_START)
    if plan.must_capture:
        bound |= narrow(plan, at, moves, CAPTURE)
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
def move_can_satisfy(moves: Moves, offer: int, piece: int, duty: int) -> Mask:
    if duty == OPEN_BLOCKADE:
        return moves.using[offer] == SIX
    return moves.captures[offer * PIECES + piece] != 0 if duty == CAPTURE else ~no_lane()


@step
def narrow(plan: Plan, at: Rows, moves: Moves, duty: int) -> Mask:
    binds, fits = no_lane(), rows(PIECES, no_lane())
    for piece in range(PIECES):
        fits[piece] = piece_can_satisfy(plan, at, piece, duty)
        is_able = no_lane()
        for offer in range(OFFERS):
            if is_offered(plan, offer):
                is_able |= moves.legal[offer * PIECES + piece] & move_can_satisfy(moves, offer, piece, duty)
        binds |= fits[piece] & is_able
    binds &= moves.using[FIRST_DIE] != 0  # duties do not govern a bonus
    for offer in range(OFFERS):
        if is_offered(plan, offer):
            for piece in range(PIECES):
                moves.legal[offer * PIECES + piece] &= (
                    fits[piece] & move_can_satisfy(moves, offer, piece, duty) | ~binds
                )
    return binds
