"""What is a player's own: their handicap, their lock, their pieces home and their points."""

from numba import int32, uint8

from ludosim.engine.kernel.board import mismatch
from ludosim.engine.kernel.lanes import Bytes, Mask, Words, convert, every, no_lane, ones, where
from ludosim.engine.kernel.memory import Rows
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import CAPTURED, CAPTURED_HIGH, HANDICAPPED, PARKED, PIECES, Lanes
from ludosim.engine.plan import Plan
from ludosim.rules.settings import START, YARD


@step
def is_handicapped(lanes: Lanes, player: int) -> Mask:
    return lanes.carried[HANDICAPPED + player] != 0


@step
def own_value(plan: Plan, lanes: Lanes, player: int, common: int, own: int) -> Bytes:
    return where(is_handicapped(lanes, player), own, common) if plan.handicap else every(common, uint8)


@step
def needed_by(plan: Plan, lanes: Lanes, player: int) -> Bytes:
    return own_value(plan, lanes, player, plan.pieces_needed, plan.own_pieces_needed)


@step
def is_entry_roll(plan: Plan, lanes: Lanes, using: Bytes) -> Mask:
    missed = mismatch(using, plan.entry_rolls)
    if plan.handicap:
        missed = where(is_handicapped(lanes, 0), mismatch(using, plan.own_entry_rolls), missed)
    return missed == 0


@step
def is_locked(lanes: Lanes, player: int) -> Mask:
    """Under rules that lock."""
    return lanes.carried[CAPTURED + player] | lanes.carried[CAPTURED_HIGH + player] == 0


@step
def pieces_home(plan: Plan, at: Rows, player: int) -> Bytes:
    home = every(0, uint8)
    for piece in range(PIECES):
        home += ones(at[player * PIECES + piece] >= plan.home)
    return home - plan.parked


@step
def is_waiting(plan: Plan, at: Rows) -> Mask:
    in_yard = every(0, uint8)
    for piece in range(PIECES):
        in_yard += ones(at[piece] == YARD)
    out = PIECES - plan.parked - in_yard
    settled_from, waiting = max(plan.last + 1 - out, plan.home), ~no_lane()
    for piece in range(PIECES):
        waiting &= (at[piece] == YARD) | (at[piece] >= settled_from)
    return waiting


@step
def points_of(plan: Plan, lanes: Lanes, player: int) -> Words:
    points = convert(pieces_home(plan, lanes.at, player), int32) * plan.home_points
    for piece in range(PIECES):
        at = lanes.at[player * PIECES + piece]
        points += convert(where(at == PARKED, 0, max(at, START) - START), int32)
    if plan.capture_points:
        low, high = lanes.carried[CAPTURED + player], lanes.carried[CAPTURED_HIGH + player]
        points += (convert(high, int32) << 8 | convert(low, int32)) * plan.capture_points
    return points
