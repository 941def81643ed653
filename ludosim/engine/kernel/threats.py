"""Who is within a roll of whom: the costly features of a move. Twin of the same in `game/features.py`."""

from numba import uint8

from ludosim.engine.kernel.board import on_track, shelters, yard_holds_a_piece
from ludosim.engine.kernel.lanes import Bytes, Mask, every, no_lane, ones, step, where
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.obstacles import on_the_way
from ludosim.engine.kernel.players import is_locked
from ludosim.engine.kernel.scratch import FAR, NOWHERE, Sight
from ludosim.engine.layout import FINISHED, PARKED, PIECES, Lanes
from ludosim.engine.plan import Plan
from ludosim.rules.settings import FACES, START, YARD
from ludosim.strategies.features import MOST_THREATS


@step
def reach_of(plan: Plan, at: Rows, player: int) -> Bytes:
    return where(yard_holds_a_piece(at, player), FACES * plan.dice, plan.six_counts * plan.dice)


@step
def can_enter(lanes: Lanes, player: int) -> Mask:
    return yard_holds_a_piece(lanes.at, player) & (lanes.carried[FINISHED + player] == 0)


@step
def as_counted_by(plan: Plan, sight: Sight, player: int, place: Bytes) -> Bytes:
    """The square of a place on the mover's track, from another player's start."""
    square = place - START - sight.offset[player]
    return on_the_way(plan, min(square, square + plan.track))


@step
def count_threats(plan: Plan, lanes: Lanes, sight: Sight, places: Rows, first: int, threats: Rows) -> None:
    """For four places of the mover's, from row `first`: the opposing pieces at most a roll behind each."""
    at, count = lanes.at, rows(PIECES, every(0, uint8))
    hunter, square = rows(PIECES, at[0]), rows(PIECES, at[0])
    for player in range(1, plan.players):
        if player == plan.partner:
            continue
        widest_gap, enters = reach_of(plan, at, player) - 1, can_enter(lanes, player)
        for other in range(PIECES):
            progress = at[player * PIECES + other]
            hunter[other] = where(progress == YARD, PARKED, progress)
        for piece in range(PIECES):
            square[piece] = as_counted_by(plan, sight, player, places[first + piece])
            count[piece] += ones((square[piece] == 0) & enters) + hunters_behind(square[piece], hunter, widest_gap)
        if plan.jumps | plan.goes_round:
            add_roundabout_threats(plan, lanes, player, hunter, widest_gap, square, count)
    for piece in range(PIECES):
        threats[piece] = where(on_track(plan, places[first + piece]), min(count[piece], MOST_THREATS), 0)


@step
def hunters_behind(square: Bytes, hunter: Rows, widest_gap: Bytes) -> Bytes:
    count = every(0, uint8)
    for other in range(PIECES):
        count += ones(square - hunter[other] <= widest_gap)
    return count


@step
def hunters_going_round(plan: Plan, locked: Mask, square: Bytes, hunter: Rows, widest_gap: Bytes) -> Bytes:
    count = every(0, uint8)
    for other in range(PIECES):
        count += ones(min(square, FAR) + squares_left_of_lap(plan, hunter[other]) <= widest_gap)
    return where(locked, count, 0)


@step
def squares_left_of_lap(plan: Plan, progress: Bytes) -> Bytes:
    return where(on_track(plan, progress), min(plan.lap - progress, FAR), FAR)


@step
def add_roundabout_threats(
    plan: Plan, lanes: Lanes, player: int, hunter: Rows, widest_gap: Bytes, square: Rows, count: Rows
) -> None:
    """One opponent's pieces that could get to these squares by going round, or by a jump."""
    locked = is_locked(lanes, player)
    if plan.goes_round:
        for piece in range(PIECES):
            count[piece] += hunters_going_round(plan, locked, square[piece], hunter, widest_gap)
    for pair in range(plan.jumps):
        if plan.near[pair] != plan.far[pair]:
            near = every(plan.near[pair] - START, uint8)
            jumpers = hunters_behind(near, hunter, widest_gap)
            if plan.goes_round:
                jumpers += hunters_going_round(plan, locked, near, hunter, widest_gap)
            for piece in range(PIECES):  # capped as it goes, for sixteen jumps to one square could fill a byte
                count[piece] = min(count[piece] + where(square[piece] == plan.far[pair] - START, jumpers, 0), FAR)


@step
def yards_aiming_at(plan: Plan, lanes: Lanes, sight: Sight, place: Bytes) -> Bytes:
    """1 on the start square of an opponent who has a piece to enter."""
    aims = no_lane()
    for player in range(1, plan.players):
        if player != plan.partner:
            aims |= (place - START == sight.offset[player]) & can_enter(lanes, player)
    return ones(aims & on_track(plan, place))


@step
def find_quarry(plan: Plan, at: Rows, sight: Sight, quarry: Rows) -> None:
    """The squares of the opposing pieces that are worth chasing."""
    for place in range(PIECES, plan.players * PIECES):
        spared = ~no_lane() if place // PIECES == plan.partner else shelters(plan, at[place])
        quarry[place] = where(spared, NOWHERE, on_the_way(plan, sight.square[place]))


@step
def find_chases(plan: Plan, lanes: Lanes, quarry: Rows, places: Rows, first: int, chases: Rows) -> None:
    """For four places of the mover's, from row `first`: whether a quarry is at most a roll ahead."""
    gap, nearest = rows(PIECES, lanes.at[0]), every(FAR, uint8)
    for piece in range(PIECES):
        gap[piece] = every(NOWHERE, uint8)
    for player in range(1, plan.players):
        for other in range(PIECES):
            nearest = min(nearest, quarry[player * PIECES + other])
            for piece in range(PIECES):
                gap[piece] = min(gap[piece], quarry[player * PIECES + other] - places[first + piece])
    for piece in range(PIECES):
        if plan.goes_round:
            round_the_lap = nearest + squares_left_of_lap(plan, places[first + piece])
            gap[piece] = min(gap[piece], where(is_locked(lanes, 0), round_the_lap, NOWHERE))
        chases[piece] = (gap[piece] < reach_of(plan, lanes.at, 0)) & (places[first + piece] != YARD)
