"""A third six and third doubles. Twin of `game/penalties.py`."""

from numba import uint8

from ludosim.engine.kernel.board import on_track
from ludosim.engine.kernel.lanes import Mask, every, lanes_set, where
from ludosim.engine.kernel.memory import Rows
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import (
    BEGAN_AT,
    BEGAN_WITH,
    BEGAN_WITH_HIGH,
    CAPTURED,
    CAPTURED_HIGH,
    DOUBLES,
    LAST_MOVED,
    PIECES,
    SIXES,
    Lanes,
)
from ludosim.engine.plan import Plan
from ludosim.rules.settings import MOST_ARMS, YARD


@step
def minds_last_move(plan: Plan) -> bool:
    """Whether a rule or the caller reads LAST_MOVED."""
    return plan.third_six_sends_back | plan.extra_roll_needs_move | plan.asks != 0 or plan.entry_tries > 1


@step
def is_third_in_a_row(turn: Rows, row: int, rolled: Mask, shows: Mask) -> Mask:
    turn[row] = where(rolled, where(shows, turn[row] + 1, 0), turn[row])
    return turn[row] == 3


@step
def punish_third_six(plan: Plan, lanes: Lanes, rolled: Mask, began_turn: Mask, shows_six: Mask) -> Mask:
    at, third = lanes.at, is_third_in_a_row(lanes.turn, SIXES, rolled, shows_six)
    if plan.third_six_sends_back:
        for piece in range(PIECES):
            at[piece] = where(
                third & (lanes.turn[LAST_MOVED] == piece + 1) & on_track(plan, at[piece]), YARD, at[piece]
            )
    if plan.third_six_takes_leaders and lanes_set(third):
        for _ in range(plan.third_six_takes_leaders):
            send_back_leader(plan, at, third)
    if plan.third_six_undoes:
        for player in range(plan.players):
            for piece in range(PIECES):
                row = BEGAN_AT + piece * MOST_ARMS + player
                keep_or_restore(at, player * PIECES + piece, lanes.carried, row, began_turn, third)
        keep_or_restore(lanes.carried, CAPTURED, lanes.turn, BEGAN_WITH, began_turn, third)
        keep_or_restore(lanes.carried, CAPTURED_HIGH, lanes.turn, BEGAN_WITH_HIGH, began_turn, third)
    return third


@step
def keep_or_restore(now: Rows, row: int, then: Rows, kept_in: int, keeps: Mask, restores: Mask) -> None:
    kept = then[kept_in] = where(keeps, now[row], then[kept_in])
    now[row] = where(restores, kept, now[row])


@step
def punish_third_doubles(plan: Plan, lanes: Lanes, rolled: Mask, doubles: Mask) -> Mask:
    at, third = lanes.at, is_third_in_a_row(lanes.turn, DOUBLES, rolled, doubles)
    if plan.third_doubles_send_back and lanes_set(third):
        send_back_leader(plan, at, third)
    return third


@step
def send_back_leader(plan: Plan, at: Rows, due: Mask) -> None:
    farthest = every(YARD, uint8)
    for piece in range(PIECES):
        farthest = max(farthest, where(at[piece] < plan.home, at[piece], YARD))
    for piece in range(PIECES):
        goes = due & (at[piece] == farthest)
        at[piece] = where(goes, YARD, at[piece])
        due &= ~goes
