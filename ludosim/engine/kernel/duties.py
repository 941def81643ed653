"""The duties, which narrow the legal die moves. Twin of `game/options.py`."""

from ludosim.engine.kernel.board import another_is_on, in_play, yard_holds_a_piece
from ludosim.engine.kernel.lanes import Mask, no_lane, step
from ludosim.engine.kernel.memory import Rows
from ludosim.engine.kernel.state import MOST_DICE, PIECES, Moves
from ludosim.engine.layout import Plan
from ludosim.rules.settings import START, YARD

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
def satisfies(at: Rows, moves: Moves, die: int, piece: int, duty: int) -> Mask:
    if duty == OPEN_BLOCKADE:
        return (moves.die[die] == 6) & (at[piece] != YARD) & another_is_on(at, 0, piece, at[piece])
    if duty == ENTER:
        return at[piece] == YARD
    if duty == CLEAR_START:
        return (at[piece] == START) & yard_holds_a_piece(at, 0)
    return moves.victim[die * PIECES + piece] != 0


@step
def narrow(plan: Plan, at: Rows, moves: Moves, duty: int) -> Mask:
    binds = no_lane()
    for die in range(MOST_DICE):
        if in_play(plan, die):
            for piece in range(PIECES):
                binds |= moves.legal[die * PIECES + piece] & satisfies(at, moves, die, piece, duty)
    binds &= moves.die[0] != 0  # duties do not govern a bonus
    for die in range(MOST_DICE):
        if in_play(plan, die):
            for piece in range(PIECES):
                moves.legal[die * PIECES + piece] &= satisfies(at, moves, die, piece, duty) | ~binds
    return binds
