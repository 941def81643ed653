"""Picking one of the moves that are left: by a draw, or by asking the caller."""

from typing import NamedTuple

from numba import int8, int16, uint8

from ludosim.engine.kernel.board import is_offered
from ludosim.engine.kernel.captures import end_of
from ludosim.engine.kernel.dice import pick
from ludosim.engine.kernel.lanes import Bytes, Mask, Words, convert, every, no_lane, ones, where
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.roll import is_stepped, roll_is_over
from ludosim.engine.kernel.scratch import NOWHERE, Moves, Scoring
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import (
    ANSWER,
    ASKED,
    ASKED_AFTER_ROLL,
    BONUS,
    CALLER,
    FIRST_DIE,
    IDLE,
    LAST_DIE,
    MOVES_ON_OFFER,
    OFFERS,
    PASS_MOVE,
    PIECES,
    PLAYING,
    STATUS,
    SUM,
    Lanes,
)
from ludosim.engine.plan import Plan


class Choice(NamedTuple):
    move: Bytes  # its number from 1, or 0 for none
    origin: Bytes
    target: Bytes  # 0 where nothing moves
    passed: Mask
    waits: Mask  # for the caller, or is idle: this step leaves the lane as it is
    had_choice: Mask
    opens_roll: Mask  # the first choice since the dice were rolled


@step
def has_choice(plan: Plan, at: Rows, moves: Moves) -> Mask:
    """Whether two legal moves differ in the place that they leave, or in their die."""
    nearest, farthest = every(NOWHERE, uint8), every(0, uint8)
    for piece in range(PIECES):
        legal = no_lane()
        for offer in range(OFFERS):
            if is_offered(plan, offer):
                legal |= moves.legal[offer * PIECES + piece]
        nearest = min(nearest, where(legal, at[piece], NOWHERE))
        farthest = max(farthest, where(legal, at[piece], 0))
    choice = nearest < farthest
    if plan.dice == 2:
        first, last = can_play(moves, FIRST_DIE), can_play(moves, LAST_DIE)
        choice |= first & last & (moves.using[FIRST_DIE] != moves.using[LAST_DIE]) | (first | last) & can_play(
            moves, SUM
        )
    return choice


@step
def can_play(moves: Moves, offer: int) -> Mask:
    found = no_lane()
    for piece in range(PIECES):
        found |= moves.legal[offer * PIECES + piece]
    return found


@step
def drop_equal_moves(plan: Plan, at: Rows, moves: Moves, wanted: Mask) -> None:
    """Leaves the first of the moves that share their die and the place that they leave."""
    equal_dice = wanted & (moves.using[FIRST_DIE] == moves.using[LAST_DIE])
    for piece in range(PIECES):
        moves.legal[LAST_DIE * PIECES + piece] &= ~equal_dice
    for first in range(0, plan.offers * PIECES, PIECES):
        for piece in range(1, PIECES):
            for earlier in range(piece):
                moves.legal[first + piece] &= ~(wanted & moves.legal[first + earlier] & (at[earlier] == at[piece]))


@step
def draw_a_move(plan: Plan, at: Rows, moves: Moves, passes: Mask, luck: Words) -> tuple[Bytes, Bytes, Bytes]:
    """Draws among the legal moves and, where `passes`, a pass after them. Moves the piece."""
    count, up_to = every(0, uint8), rows(MOVES_ON_OFFER, at[0])
    for offer in range(OFFERS):
        if is_offered(plan, offer):
            for piece in range(PIECES):
                count = up_to[offer * PIECES + piece] = count + ones(moves.legal[offer * PIECES + piece])
    skip = convert(pick(luck, count + ones(passes)), int8)
    drawn = origin = target = every(0, uint8)
    for offer in range(OFFERS - 1, -1, -1):  # backward, so that the first move that is not skipped stays
        if is_offered(plan, offer):
            for piece in range(PIECES - 1, -1, -1):
                move = offer * PIECES + piece
                is_reached = convert(up_to[move], int8) > skip
                drawn, target = where(is_reached, move + 1, drawn), where(is_reached, moves.target[move], target)
    moved = piece_of(plan, drawn)
    for piece in range(PIECES):
        origin |= where(moved == piece + 1, at[piece], 0)
        at[piece] = where(moved == piece + 1, target, at[piece])
    return drawn, origin, target


@step
def piece_of(plan: Plan, move: Bytes) -> Bytes:
    """Both count from 1, with 0 for none."""
    return move if plan.offers == 1 else min(move, (move - 1 & PIECES - 1) + 1)


@step
def ask_the_caller(
    plan: Plan, lanes: Lanes, moves: Moves, had_choice: Mask, bound: Mask, slips: Mask, rolled: Mask, opens_roll: Mask
) -> tuple[Mask, Mask]:
    """Leaves legal only what the caller has answered. Returns where it must still answer, and where it passes."""
    turn = lanes.turn
    answer, idle = turn[ANSWER], turn[STATUS] == IDLE
    can_move = can_play(moves, FIRST_DIE) | can_play(moves, LAST_DIE) | can_play(moves, SUM)
    may_pass = ~bound & can_move if plan.may_pass else no_lane()
    asked, lacks_dice = (lanes.carried[CALLER] != 0) & (had_choice | may_pass) & ~slips, no_lane()
    if is_stepped(plan):
        asked, lacks_dice = can_move, roll_is_over(turn) & ~rolled
    asked &= (answer == 0) & ~idle
    undecided = ~asked & ~idle & (answer == 0)
    for move in range(plan.offers * PIECES):
        lanes.legal[move] = ones(moves.legal[move])
        moves.legal[move] &= undecided | (answer == move + 1)
    lanes.legal[PASS_MOVE] = ones(may_pass)
    turn[STATUS] = where(idle, IDLE, where(asked, where(opens_roll, ASKED_AFTER_ROLL, ASKED), PLAYING))
    turn[ANSWER] = every(0, uint8)
    return asked | idle | lacks_dice, may_pass & (answer == PASS_MOVE + 1)


@step
def describe_offers(plan: Plan, lanes: Lanes, moves: Moves, scoring: Scoring) -> None:
    """What the last step found still holds in the lanes that wait."""
    for offer in range(plan.offers):
        lanes.using[offer] = moves.using[offer]
    lanes.using[FIRST_DIE] |= lanes.turn[BONUS]
    for move in range(plan.offers * PIECES):
        lanes.target[move], lanes.score[move] = end_of(plan, moves, move), convert(scoring.score[move], int16)
        lanes.captures[move] = moves.captures[move]
