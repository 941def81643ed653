"""The network's inputs for a block of positions. Twin of `players/inputs.py`, which says what each means."""

from typing import NamedTuple

from numba import int8, int16, int32, uint8

from ludosim.engine.kernel.board import allows_blockade, no_other_is_on, on_track, shelters, sorted_four, wrap
from ludosim.engine.kernel.lanes import Bytes, Words, convert, every, lanes_set, no_lane, ones, where
from ludosim.engine.kernel.memory import Rows, rows, unset_rows
from ludosim.engine.kernel.players import is_locked, needed_by, pieces_home, points_of
from ludosim.engine.kernel.steps import step, subroutine
from ludosim.engine.kernel.strategy import in_pair
from ludosim.engine.kernel.threats import SIGN
from ludosim.engine.kernel.view import measure_even_seats, measure_seats
from ludosim.engine.layout import (
    ALL_PIECES,
    BONUS,
    DICE,
    EXTRA_ROLL,
    FINISHED,
    FIRST_MOVER,
    MOVER,
    PARKED,
    PIECES,
    SIXES,
    Inputs,
    Lanes,
)
from ludosim.engine.plan import Plan
from ludosim.players import network
from ludosim.players.network import (
    AMOUNTS,
    FARTHEST,
    FULL,
    GAPS,
    HORIZON,
    MOST_BEHIND,
    PICKS,
    PICKS_OF_A_PIECE,
    PLACES,
    ZONES,
)
from ludosim.rules.settings import FACES, MOST_ARMS, MOST_DICE, SIX, START, YARD

UNREACHABLE = 170  # as a place: far past any piece on the track, and behind a parked one
NO_GAP = 127
PAIRS = PIECES * PIECES


class Relations(NamedTuple):
    """Who could hit whom. Most have a row for each piece, and each player's pieces are in order of progress."""

    offset: Rows  # of each player's start from the mover's
    way: Rows  # each player's progress in all
    sure_prize: Rows  # one row: the greatest progress that the mover's due die or bonus would capture
    at: Rows
    exposed: Rows  # its progress, if it can be captured
    cover: Rows  # if it is on the track and cannot: ZONES by its square, and 1 more as a pair
    place: Rows  # its progress, `signed`
    able: Rows  # its progress if it hunts, and else PARKED. Of pieces that stand together, the first does.
    unless_prey: Rows  # the least `signed` gap if it can be captured, and else the greatest
    unless_wall: Rows  # ... if it is in a blockade
    hunter: Rows  # the kind of gap to the nearest
    prey: Rows
    wall: Rows
    sooner: Rows  # hunters within a die whose turn comes before its own
    later: Rows
    behind: Rows  # pieces that have yet to pass it
    aimed: Rows  # 1 on the start of a player who can enter


@subroutine
def encode(plan: Plan, lanes: Lanes, inputs: Inputs) -> None:
    relations = Relations(
        offset=rows(MOST_ARMS, every(0, uint8)),
        way=unset_rows(MOST_ARMS, every(0, int16)),
        sure_prize=rows(1, every(0, uint8)),
        at=unset_rows(ALL_PIECES, every(0, uint8)),
        exposed=unset_rows(ALL_PIECES, every(0, uint8)),
        cover=unset_rows(ALL_PIECES, every(0, uint8)),
        place=unset_rows(ALL_PIECES, every(0, int8)),
        able=unset_rows(ALL_PIECES, every(0, uint8)),
        unless_prey=unset_rows(ALL_PIECES, every(0, int8)),
        unless_wall=unset_rows(ALL_PIECES, every(0, int8)),
        hunter=unset_rows(ALL_PIECES, every(0, uint8)),
        prey=unset_rows(ALL_PIECES, every(0, uint8)),
        wall=unset_rows(ALL_PIECES, every(0, uint8)),
        sooner=unset_rows(ALL_PIECES, every(0, uint8)),
        later=unset_rows(ALL_PIECES, every(0, uint8)),
        behind=unset_rows(ALL_PIECES, every(0, uint8)),
        aimed=unset_rows(ALL_PIECES, every(0, uint8)),
    )
    if plan.uneven_seats:
        measure_seats(plan, lanes, relations.offset)
    else:
        measure_even_seats(plan, relations.offset)
    for player in range(plan.players):
        line_up(plan, lanes, relations, player)
    for hunter in range(plan.players):
        for hunted in range(plan.players):
            if are_opposed(plan, hunter, hunted):
                hunt(plan, lanes, relations, hunter, hunted)
    inputs.mover[0], inputs.number[0] = lanes.turn[MOVER], lanes.number[0]
    for player in range(plan.players):
        describe_pieces(plan, relations, inputs, player)
        describe_player(plan, lanes, relations, inputs, player)
    describe_the_turn(plan, lanes, relations, inputs)
    note_who_has_finished(plan, lanes, inputs)
    if plan.rounds:
        watch_the_clock(plan, lanes, inputs)


@step
def are_opposed(plan: Plan, one: int, other: int) -> bool:
    return one != other and one - other != plan.partner and other - one != plan.partner


@step
def line_up(plan: Plan, lanes: Lanes, relations: Relations, player: int) -> None:
    ranked, zero, way = rows(PIECES, lanes.at[0]), every(0, uint8), every(-PARKED * plan.parked, int16)
    for piece in range(PIECES):
        ranked[piece] = lanes.at[player * PIECES + piece]
    sorted_four(ranked)
    for piece in range(PIECES):
        row, at = player * PIECES + piece, ranked[piece]
        cover = where(shelters(plan, at), ZONES, where(in_pair(plan, ranked, piece, at), ZONES + 1, 0))
        relations.at[row], relations.cover[row] = at, cover
        relations.exposed[row] = where(on_track(plan, at) & (cover == 0), at, 0)
        relations.unless_prey[row] = signed(where(relations.exposed[row] == 0, 255, 0))
        if plan.blockades:
            is_wall = ~no_other_is_on(ranked, 0, piece, at) & allows_blockade(plan, at)
            relations.unless_wall[row] = signed(where(is_wall, 0, 255))
        is_first_there = at != ranked[piece - 1] if piece else ~no_lane()
        relations.able[row], relations.place[row] = where(on_track(plan, at) & is_first_there, at, PARKED), signed(at)
        relations.hunter[row] = relations.prey[row] = relations.wall[row] = every(GAPS - 1, uint8)
        relations.aimed[row] = relations.behind[row] = zero
        relations.sooner[row] = relations.later[row] = zero
        way += wide(at)
    relations.way[player] = way


@step
def signed(value: Bytes) -> Bytes:
    """In the same order, but of a type that AVX2 can compare."""
    return convert(value + SIGN, int8)


@step
def kind_of(gap: Bytes, is_later: int) -> Bytes:
    """With no hunt in sight it is GAPS - 1 or more, and so never the least."""
    gap = convert(min(gap, 24 - SIGN), uint8) - SIGN
    coarse = min(gap, (gap >> 2) + 9)
    return coarse + coarse + is_later


@step
def hunt(plan: Plan, lanes: Lanes, relations: Relations, hunter: int, hunted: int) -> None:
    """The gaps are all `signed`. Each loop keeps few values alive, since AVX2 has only 16 registers."""
    at, first, is_later = relations.at, hunter * PIECES, 1 if hunter > hunted else 0
    apart = relations.offset[hunted] - relations.offset[hunter]
    apart, has_yard = min(apart, apart + plan.track), at[first] == YARD
    die, is_playing = signed(where(has_yard, FACES, plan.six_counts)), lanes.carried[FINISHED + hunter] == 0
    gaps = unset_rows(PAIRS, die)
    for piece in range(PIECES):
        victim = hunted * PIECES + piece
        there = wrap(at[victim] - START + apart, plan.track)  # the hunter's progress on its square, less 1
        is_met = on_track(plan, at[victim]) & (there < plan.lap)
        there = where(is_met, there, UNREACHABLE)
        near, ahead, nearest = every(0, uint8), every(0, uint8), every(NO_GAP, int8)
        for own in range(PIECES):
            gap = gaps[own * PIECES + piece] = gap_to(plan, lanes, relations, hunter, own, there)
            near, nearest = near + ones(gap < die), min(nearest, gap)
            ahead += ones(relations.place[first + own] > signed(there))
        (relations.later if is_later else relations.sooner)[victim] += near
        relations.hunter[victim] = min(relations.hunter[victim], kind_of(nearest, is_later))
        relations.behind[victim] += where(is_met & is_playing, PIECES - ahead, 0)
        relations.aimed[victim] |= ones((there == 0) & has_yard & is_playing)
    for own in range(PIECES):
        prey = kind_of(nearest_of(gaps, own, relations.unless_prey, hunted), is_later)
        relations.prey[first + own] = min(relations.prey[first + own], prey)
    for own in range(PIECES if plan.blockades else 0):
        wall = kind_of(nearest_of(gaps, own, relations.unless_wall, hunted), is_later)
        relations.wall[first + own] = min(relations.wall[first + own], wall)
    if hunter == 0:
        find_sure_prize(plan, lanes, relations, gaps, hunted)


@step
def gap_to(plan: Plan, lanes: Lanes, relations: Relations, hunter: int, piece: int, there: Bytes) -> Bytes:
    able = relations.able[hunter * PIECES + piece]
    gap = signed(there) - convert(able, int8)
    if plan.goes_round:
        gap += convert(where(is_locked(lanes, hunter) & (there < able) & (able != PARKED), plan.lap, 0), int8)
    return gap


@step
def nearest_of(gaps: Rows, own: int, unless: Rows, hunted: int) -> Bytes:
    """The least gap from one of the hunter's pieces to those of the hunted that `unless` does not rule out."""
    nearest = every(NO_GAP, int8)
    for piece in range(PIECES):
        nearest = min(nearest, max(gaps[own * PIECES + piece], unless[hunted * PIECES + piece]))
    return nearest


@step
def find_sure_prize(plan: Plan, lanes: Lanes, relations: Relations, gaps: Rows, hunted: int) -> None:
    turn, six = lanes.turn, where(relations.at[0] == YARD, FACES, plan.six_counts)
    due = where(turn[BONUS] != 0, turn[BONUS], where(turn[DICE] == SIX, six, turn[DICE]))
    for piece in range(PIECES if lanes_set(due != 0) else 0):
        is_hit = no_lane()
        for own in range(PIECES):
            is_hit |= gaps[own * PIECES + piece] == signed(due - 1)
        prize = where(is_hit & (due - 1 < FARTHEST), relations.exposed[hunted * PIECES + piece], 0)
        relations.sure_prize[0] = max(relations.sure_prize[0], prize)


@step
def amount_of(total: Words, unit: int) -> Words:
    return min(total, FULL // unit) * unit


@step
def describe_pieces(plan: Plan, relations: Relations, inputs: Inputs, player: int) -> None:
    unit, amounts = FULL // plan.last, player * AMOUNTS
    sooner_loss = later_loss = lasting_loss = every(0, int16)
    for piece in range(PIECES):
        row, picks = player * PIECES + piece, player * PICKS + piece * PICKS_OF_A_PIECE
        at, exposed, aimed = relations.at[row], relations.exposed[row], relations.aimed[row]
        out, behind, zone = where(on_track(plan, at), at, 0), min(relations.behind[row], MOST_BEHIND), every(0, uint8)
        for border in range(1, ZONES):
            zone += ones(out > plan.lap * border // ZONES)
        cover, lurking = relations.cover[row], behind * 3 + max(aimed + aimed, min(relations.cover[row], 1))
        inputs.picks[picks] = min(at, PLACES - 1)
        inputs.picks[picks + 1] = where(out != 0, 1 + max(cover, zone) * GAPS + relations.hunter[row], 0)
        inputs.picks[picks + 2] = where(out != 0, 1 + zone * GAPS + relations.prey[row], 0)
        inputs.picks[picks + 3] = where(out != 0, 1 + lurking * ZONES + zone, 0)
        if plan.blockades:
            inputs.picks[picks + 4] = where(out != 0, 1 + zone * GAPS + relations.wall[row], 0)
        sooner_loss += wide(min(relations.sooner[row], 3) + aimed) * wide(exposed)
        later_loss += wide(min(relations.later[row], 3)) * wide(exposed)
        lasting_loss += wide(behind) * wide(out)
    inputs.amounts[amounts + network.SOONER_LOSS] = amount_of(sooner_loss, unit // 3)
    inputs.amounts[amounts + network.LATER_LOSS] = amount_of(later_loss, unit // 3)
    inputs.amounts[amounts + network.LASTING_LOSS] = amount_of(lasting_loss, unit // (4 * plan.players))


@step
def describe_player(plan: Plan, lanes: Lanes, relations: Relations, inputs: Inputs, player: int) -> None:
    pieces, rival = PIECES - plan.parked, every(0, int16)
    unit, amounts, picks = FULL // plan.last // pieces, player * AMOUNTS, (player + 1) * PICKS - 2
    for other in range(plan.players):
        if are_opposed(plan, player, other):
            rival = max(rival, relations.way[other])
    mark = relations.way[(player + plan.partner) % plan.players] if plan.partner else rival
    inputs.amounts[amounts + network.LEAD] = (relations.way[player] - mark) * unit
    inputs.amounts[amounts + network.RIVAL] = (rival + rival - plan.last * pieces) * unit
    standing = ones(is_locked(lanes, player)) if plan.locks else every(0, uint8)
    for piece in range(PIECES):
        standing += where(lanes.at[player * PIECES + piece] == YARD, 10, 0)
    home = pieces_home(plan, lanes.at, player)
    inputs.picks[picks] = every(network.MOVERS_TURNS + player, uint8)
    inputs.picks[picks + 1] = standing + home + home


@step
def describe_the_turn(plan: Plan, lanes: Lanes, relations: Relations, inputs: Inputs) -> None:
    turn, prize = lanes.turn, wide(relations.sure_prize[0])
    dice = squares = every(0, uint8)
    for die in range(MOST_DICE):
        dice, squares = dice + ones(turn[DICE + die] != 0), squares + turn[DICE + die]
    due = min(dice, 3) * 4 + where(turn[BONUS] != 0, 2, 0) + ones((turn[BONUS] | dice != 0) & (turn[EXTRA_ROLL] != 0))
    inputs.picks[PICKS - 2] = due + min(turn[SIXES], 2 * plan.third_six_is_lost) * 16
    inputs.amounts[network.DUE] = amount_of(wide(squares + turn[BONUS]), FULL // 64)
    inputs.amounts[network.SURE_PRIZE] = where(prize != 0, prize * (FULL // plan.last // 2) + FULL // 2, 0)


@step
def note_who_has_finished(plan: Plan, lanes: Lanes, inputs: Inputs) -> None:
    for side in range(plan.sides):
        has_finished, order = ~no_lane(), every(1, uint8)
        for player in range(side, plan.players, plan.sides):
            has_finished &= pieces_home(plan, lanes.at, player) >= needed_by(plan, lanes, player)
            order = max(order, lanes.carried[FINISHED + player])
        inputs.merits[side] = where(has_finished, network.FINISHERS_MERIT + 1 - convert(order, int32), 0)


@step
def watch_the_clock(plan: Plan, lanes: Lanes, inputs: Inputs) -> None:
    rounds_left = convert(plan.rounds - lanes.rounds[0], int16)
    since_the_first = wrap(lanes.turn[MOVER] + plan.players - lanes.turn[FIRST_MOVER], plan.players)
    points = rows(MOST_ARMS, every(0, int32))
    for side in range(plan.sides):
        for player in range(side, plan.players, plan.sides):
            points[side] += points_of(plan, lanes, player)
    for side in range(plan.sides):
        rival = every(0, int32)
        for other in range(plan.sides):
            if other != side:
                rival = max(rival, points[other])
        inputs.merits[side] = max(inputs.merits[side], where(rounds_left == 0, points[side] + network.SCORERS_MERIT, 0))
        lead = convert(max(min(points[side] - rival, 255), -255), int16)
        for player in range(side, plan.players, plan.sides):
            left, amounts = max(rounds_left - wide(ones(since_the_first + player >= plan.players)), 0), player * AMOUNTS
            inputs.amounts[amounts + network.LATE] = nearness(left, HORIZON)
            inputs.amounts[amounts + network.LATER] = nearness(left, 24)
            inputs.amounts[amounts + network.LAST] = nearness(left, 6)
            inputs.amounts[amounts + network.POINTS] = where(left <= HORIZON, within(lead, 255), 0)
            inputs.amounts[amounts + network.LATE_POINTS] = where(left <= 10, within(lead, 63), 0)
            inputs.amounts[amounts + network.LAST_POINTS] = where(left <= 2, within(lead, 15), 0)


@step
def nearness(left: Words, turns: int) -> Words:
    return max(turns - left, 0) * (FULL // turns)


@step
def within(lead: Words, most: int) -> Words:
    return max(min(lead, most), -most) * (FULL // most)


@step
def wide(value: Bytes) -> Words:
    return convert(value, int16)
