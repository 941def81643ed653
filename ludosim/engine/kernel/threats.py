"""Who is within a roll of whom: the costly features of a move. Twin of the same in `players/features.py`."""

from numba import int8, uint8

from ludosim.engine.kernel.board import on_track, shelters, yard_holds_a_piece
from ludosim.engine.kernel.lanes import Bytes, Mask, convert, every, no_lane, ones, opaque, where
from ludosim.engine.kernel.memory import Rows
from ludosim.engine.kernel.players import is_locked
from ludosim.engine.kernel.scratch import FAR, NOWHERE, Scoring, View
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import FINISHED, PARKED, PIECES, Lanes
from ludosim.engine.plan import Plan
from ludosim.rules.jumps import MOST_JUMPS
from ludosim.rules.settings import FACES, START, YARD

SIGN = 128  # added to both sides, it makes a comparison of bytes a signed one, which AVX2 has


@step
def reach_of(plan: Plan, at: Rows, player: int) -> Bytes:
    return where(yard_holds_a_piece(at, player), FACES * plan.dice, plan.six_counts * plan.dice)


@step
def can_enter(lanes: Lanes, player: int) -> Mask:
    return yard_holds_a_piece(lanes.at, player) & (lanes.carried[FINISHED + player] == 0)


@step
def find_hunters(plan: Plan, lanes: Lanes, view: View, scoring: Scoring) -> None:
    for player in range(1, plan.players):
        scoring.entry[player] = where(can_enter(lanes, player), view.offset[player] + START, YARD)
        turning = scoring.turning[2 * player] = opaque(plan.skipped - START - view.offset[player])
        scoring.turning[2 * player + 1] = opaque(turning + plan.track)
        scoring.reach[player] = reach_of(plan, lanes.at, player) + SIGN
        for place in range(player * PIECES, (player + 1) * PIECES):
            scoring.hunter[place] = min(lanes.at[place] - START, PARKED) + (plan.skipped + 1 + SIGN)
        for pair in range(plan.jumps):
            near = every(plan.near[pair] + plan.skipped - START, uint8)
            jumpers = hunters_of(plan, lanes, scoring, player, near)
            scoring.jumpers[player * MOST_JUMPS + pair] = (
                jumpers if plan.near[pair] != plan.far[pair] else every(0, uint8)
            )


@step
def count_threats(plan: Plan, lanes: Lanes, scoring: Scoring, place: Bytes) -> Bytes:
    """The opposing pieces on the track that could get to a place on the mover's track with one roll."""
    count = every(0, uint8)
    for player in range(1, plan.players):
        if player != plan.partner:
            square = min(place + scoring.turning[2 * player], place + scoring.turning[2 * player + 1])
            count += hunters_of(plan, lanes, scoring, player, square)
            for pair in range(plan.jumps):
                count += where(square == scoring.far[pair], scoring.jumpers[player * MOST_JUMPS + pair], 0)
            if plan.jumps:  # sixteen jumps to one square could otherwise fill a byte
                count = min(count, FAR)
    return count


@step
def hunters_of(plan: Plan, lanes: Lanes, scoring: Scoring, player: int, square: Bytes) -> Bytes:
    """This player's pieces within a roll of a square, which counts from 0 just past their own turning."""
    count, reach = every(0, uint8), convert(scoring.reach[player], int8)
    for other in range(PIECES):
        count += ones(convert(square - scoring.hunter[player * PIECES + other], int8) < reach)
    if plan.goes_round:
        from_start = where(is_locked(lanes, player), min(square - plan.skipped, FAR), FAR)
        for other in range(PIECES):
            gap = from_start + squares_left_of_lap(plan, lanes.at[player * PIECES + other])
            count += ones(convert(gap + SIGN, int8) < reach)
    return count


@step
def squares_left_of_lap(plan: Plan, progress: Bytes) -> Bytes:
    return where(on_track(plan, progress), min(plan.lap - progress, FAR), FAR)


@step
def no_yard_aims_at(plan: Plan, scoring: Scoring, place: Bytes) -> Mask:
    spared = ~no_lane()
    for player in range(1, plan.players):
        if player != plan.partner:
            spared &= place != scoring.entry[player]
    return spared


@step
def find_quarry(plan: Plan, at: Rows, view: View, quarry: Rows) -> None:
    """How far from the mover's start the opposing pieces are that are worth chasing. Row 0 gets the nearest."""
    nearest = every(FAR, uint8)
    for place in range(PIECES, plan.players * PIECES):
        spared = ~no_lane() if place // PIECES == plan.partner else shelters(plan, at[place])
        quarry[place] = where(spared, NOWHERE, view.square[place] - plan.start_square)
        nearest = min(nearest, quarry[place])
    quarry[0] = nearest


@step
def chases(plan: Plan, lanes: Lanes, quarry: Rows, place: Bytes) -> Mask:
    """Whether a quarry is at most a roll ahead of a place of the mover's."""
    gap = every(NOWHERE, uint8)
    for player in range(1, plan.players):
        for other in range(PIECES):
            gap = min(gap, quarry[player * PIECES + other] - place)
    if plan.goes_round:
        gap = min(gap, where(is_locked(lanes, 0), quarry[0] + squares_left_of_lap(plan, place), NOWHERE))
    return (gap < reach_of(plan, lanes.at, 0)) & (place != YARD)
