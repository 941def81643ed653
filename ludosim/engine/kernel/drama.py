"""The sampled measures: who leads, and where pieces fall. Twin of `game/drama.py`."""

from numba import int16, int32, int64, uint8

from ludosim.engine.kernel.board import sorted_four, wrap
from ludosim.engine.kernel.lanes import Bytes, Mask, Words, convert, every, lanes_set, lowest_bit, ones, where
from ludosim.engine.kernel.memory import rows
from ludosim.engine.kernel.players import needed_by, points_of
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import (
    BY_POINTS,
    BY_RACE,
    HALFWAY_LEADER,
    LATE_LEAD_CHANGES,
    LEAD_CHANGES,
    LEADER,
    MOVER,
    PARKED,
    PIECES,
    Lanes,
)
from ludosim.engine.plan import Plan
from ludosim.rules.settings import START

LEAST = -(2**30)


@step
def squares_to_go(plan: Plan, lanes: Lanes, player: int) -> Words:
    ranked = rows(PIECES, lanes.at[0])
    for piece in range(PIECES):
        progress = lanes.at[player * PIECES + piece]
        ranked[piece] = where(progress == PARKED, 0, min(progress, plan.home))
    sorted_four(ranked)
    needed, to_go = needed_by(plan, lanes, player), every(0, int16)
    for piece in range(PIECES):
        to_go += convert(where(needed > piece, plan.home - ranked[PIECES - 1 - piece], 0), int16)
    return convert(to_go, int32)


@step
def merit_of(plan: Plan, lanes: Lanes, side: int, way: int) -> Words:
    merit = every(0, int32)
    for member in range(2 if plan.partner else 1):
        player = side + member * plan.partner
        if way == BY_POINTS:
            merit += points_of(plan, lanes, player)
        else:
            merit -= squares_to_go(plan, lanes, player)
    return merit


@step
def watch_the_lead(plan: Plan, lanes: Lanes, turn_over: Mask, has_winner: Mask) -> None:
    """Only its end tells whether a game of rounds was a race or was for points, so it is followed both ways."""
    changes, late = follow_the_lead(plan, lanes, turn_over, has_winner, BY_RACE)
    lanes.recent[LEAD_CHANGES] += ones(changes)
    lanes.recent[LATE_LEAD_CHANGES] += ones(late)
    if plan.rounds:
        changes, late = follow_the_lead(plan, lanes, turn_over, has_winner, BY_POINTS)
        lanes.point_leads[0] += convert(ones(changes), int32)
        lanes.point_leads[1] += convert(ones(late), int32)


@step
def follow_the_lead(plan: Plan, lanes: Lanes, turn_over: Mask, has_winner: Mask, way: int) -> tuple[Mask, Mask]:
    """Returns where the lead changes, and where it does so late."""
    lead, movers_side = lanes.lead, wrap(lanes.turn[MOVER], plan.sides)
    best = second = every(LEAST, int32)
    places_on = every(0, uint8)
    for side in range(plan.sides):
        merit = merit_of(plan, lanes, side, way)
        if side == 0:
            note_halfway(plan, lanes, merit, movers_side, has_winner, way)
        places_on = where(merit > best, side, places_on)
        best, second = max(best, merit), max(second, min(best, merit))
    leads, before = turn_over & ~has_winner & (best > second), lead[LEADER + way]
    leader = where(leads, wrap(movers_side + places_on, plan.sides) + 1, before)
    changes = (before != 0) & (leader != before)
    lead[LEADER + way], lanes.margin[way] = leader, where(has_winner, lanes.margin[way], best - second)
    return changes, changes & (lead[HALFWAY_LEADER + way] != 0)


@step
def note_halfway(plan: Plan, lanes: Lanes, movers_merit: Words, movers_side: Bytes, has_winner: Mask, way: int) -> None:
    if way == BY_POINTS:
        reached, leader = lanes.rounds[0] + lanes.rounds[0] >= plan.rounds, lanes.lead[LEADER + way]
    else:
        needed = needed_by(plan, lanes, 0)
        if plan.partner:
            needed += needed_by(plan, lanes, plan.partner)
        reached, leader = movers_merit + movers_merit + convert(needed, int32) * plan.home >= 0, movers_side + 1
    known = lanes.lead[HALFWAY_LEADER + way]
    lanes.lead[HALFWAY_LEADER + way] = where(reached & (known == 0) & ~has_winner, leader, known)


@step
def mark_falls(plan: Plan, lanes: Lanes, landing: Bytes, taken: Bytes) -> None:
    fallen = rows(2, taken)
    fallen[0], fallen[1] = landing - START, taken
    left = lanes_set(taken != 0)
    while left:
        lane = lowest_bit(left)
        square = int64(fallen[0, lane]) + plan.starts[lanes.turn[MOVER, lane]]
        lanes.falls[square - (plan.track if square >= plan.track else 0), lane] += fallen[1, lane]
        left &= left - 1
