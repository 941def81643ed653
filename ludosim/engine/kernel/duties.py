"""The duties, which narrow the legal die moves. Twin of `game/options.py`."""

from ludosim.engine.kernel.board import in_blockade, is_offered, yard_holds_a_piece
from ludosim.engine.kernel.lanes import Bytes, Mask, no_lane
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.scratch import Moves
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import DICE, FIRST_DIE, MOVES_ON_OFFER, OFFERS, PIECES, Lanes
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
def die_can_satisfy(plan: Plan, turn: Rows, using: Bytes, duty: int) -> Mask:
    if duty != OPEN_BLOCKADE:
        return ~no_lane()
    opens = using == SIX if plan.must_open_blockade else no_lane()
    for die in range(DICE + 1, DICE + plan.most_dice * plan.doubles_open_blockade):  # equal dice stand together
        opens |= (turn[die] == turn[die - 1]) & (turn[die] == using)
    return opens


@step
def narrow(plan: Plan, lanes: Lanes, moves: Moves, duty: int) -> Mask:
    binds, pieces, satisfies = no_lane(), rows(PIECES, no_lane()), rows(MOVES_ON_OFFER, no_lane())
    for piece in range(PIECES):
        pieces[piece] = piece_can_satisfy(plan, lanes.at, piece, duty)
    for offer in range(OFFERS):
        if is_offered(plan, offer):
            die = die_can_satisfy(plan, lanes.turn, moves.using[offer], duty)
            for piece in range(PIECES):
                move = offer * PIECES + piece
                satisfies[move] = moves.captures[move] != 0 if duty == CAPTURE else pieces[piece] & die
                binds |= moves.legal[move] & satisfies[move]
    binds &= moves.using[FIRST_DIE] != 0  # duties do not govern a bonus
    for offer in range(OFFERS):
        if is_offered(plan, offer):
            for piece in range(PIECES):
                moves.legal[offer * PIECES + piece] &= satisfies[offer * PIECES + piece] | ~binds
    return binds
