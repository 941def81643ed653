"""One lane at a time: setting up a new game, and writing down one that is over."""

from numba import uint64

from ludosim.engine.kernel.counting import FULL_BYTE
from ludosim.engine.kernel.dice import fraction_of_round, game_key, next_digit, roll_off, seed_generator, word_of
from ludosim.engine.kernel.lanes import lowest_bit
from ludosim.engine.kernel.memory import Rows
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import (
    BY_POINTS,
    BY_RACE,
    CARRIED_ROWS,
    COMEBACK,
    COUNTS,
    FINISHED,
    FIRST_MOVER,
    FIRST_PLAYER,
    HALFWAY_LEADER,
    HAS_ENTERED,
    IDLE,
    LATE_LEAD_CHANGES,
    LEAD_CHANGES,
    LEAD_ROWS,
    MARGIN,
    MOVER,
    PARKED,
    PIECES,
    PLACES,
    ROLLS,
    SIDES_FINISHED,
    START_SQUARE,
    STATUS,
    TIED,
    TURN_ROWS,
    UNFINISHED,
    WAITED,
    WAITS,
    WINNER,
    WINNERS_HOME,
    Lanes,
)
from ludosim.engine.plan import Plan, Request
from ludosim.rules.settings import FACES, MOST_ARMS

FINISHERS_MERIT = 2**30  # above any points


@step
def in_seat_order(plan: Plan, mover: int, player: int) -> int:
    """Who sits this many places after the mover."""
    return mover + player - (plan.players if mover + player >= plan.players else 0)


@step
def side_of(plan: Plan, player: int) -> int:
    return player - (plan.sides if player >= plan.sides else 0)


@step
def deal(plan: Plan, request: Request, lanes: Lanes, lane: int) -> None:
    number, turn = request.first_game + lanes.number[0, lane], lanes.turn
    key = game_key(request.seed, number)
    seed_generator(lanes.generator, lane, key)
    for row in range(4 * plan.has_dice):
        lanes.generator[row, lane] = plan.generator[row]
    for row in range(TURN_ROWS):
        turn[row, lane] = plan.first_turn[row]
    if plan.roll_off:
        turn[MOVER, lane] = turn[FIRST_MOVER, lane] = roll_off(key, plan.players)
    if plan.asks and lanes.number[0, lane] >= request.games:
        turn[STATUS, lane] = IDLE
    seat_players(plan, lanes, lane, number % plan.seatings if plan.seatings > 1 else 0)

    for row in range(COUNTS):
        lanes.recent[row, lane] = lanes.totals[row, lane] = 0
    lanes.totals[ROLLS, lane], lanes.rounds[0, lane] = plan.rolls_before, plan.rounds_before
    lanes.rolls_allowed[0, lane] = min(plan.max_rolls - plan.rolls_before, FULL_BYTE)
    if plan.watched:
        for row in range(LEAD_ROWS):
            lanes.lead[row, lane] = 0
        lanes.point_leads[0, lane] = lanes.point_leads[1, lane] = 0
        for square in range(plan.track):
            lanes.falls[square, lane] = 0


@step
def seat_players(plan: Plan, lanes: Lanes, lane: int, seating: int) -> None:
    mover = lanes.turn[MOVER, lane]
    for player in range(plan.players):
        seated = in_seat_order(plan, mover, player)
        listed = plan.listed_at[seating * plan.players + seated]
        for piece in range(PIECES):
            lanes.at[player * PIECES + piece, lane] = plan.first_pieces[listed * PIECES + piece]
        if plan.uneven_seats:
            lanes.carried[START_SQUARE + player, lane] = plan.starts[seated]
        left = plan.carried
        while left:
            row = lowest_bit(left)
            lanes.carried[row * MOST_ARMS + player, lane] = plan.first_carried[listed * CARRIED_ROWS + row]
            left &= left - 1


@step
def write_record(plan: Plan, request: Request, lanes: Lanes, points: Rows, lane: int, column: int, ended: bool) -> None:
    """`ended` is false for a game that ran out of rolls. `points` has each side's, from the mover's on."""
    records, stride, mover = request.records, request.columns, lanes.turn[MOVER, lane]
    for row in range(COUNTS):
        records[row * stride + column] = lanes.totals[row, lane] + lanes.recent[row, lane]
    records[FIRST_PLAYER * stride + column] = lanes.turn[FIRST_MOVER, lane]
    for player in range(plan.players):
        row = WAITS + in_seat_order(plan, mover, player)
        records[row * stride + column] = lanes.carried[WAITED + player, lane] & HAS_ENTERED - 1
    winner = side_of(plan, mover) if ended else UNFINISHED
    if ended and plan.ranks:
        winner = write_places(plan, request, lanes, points, lane, column)
    records[WINNER * stride + column] = winner
    if ended and plan.rounds:
        records[WINNERS_HOME * stride + column] = pieces_home_of_side(plan, lanes, lane, winner)
    if ended and plan.watched:
        way = BY_POINTS if plan.rounds and lanes.turn[SIDES_FINISHED, lane] == 0 else BY_RACE
        if way == BY_POINTS:
            records[LEAD_CHANGES * stride + column] = lanes.point_leads[0, lane]
            records[LATE_LEAD_CHANGES * stride + column] = lanes.point_leads[1, lane]
        halfway = lanes.lead[HALFWAY_LEADER + way, lane]
        records[COMEBACK * stride + column] = halfway != 0 and halfway != winner + 1
        records[MARGIN * stride + column] = lanes.margin[way, lane]
        group = (request.first_game + lanes.number[0, lane]) % request.groups
        for square in range(plan.track):
            request.capture_squares[group * plan.track + square] += lanes.falls[square, lane]


@step
def pieces_home_of_side(plan: Plan, lanes: Lanes, lane: int, side: int) -> int:
    home = 0
    for player in range(plan.players):
        if side_of(plan, in_seat_order(plan, lanes.turn[MOVER, lane], player)) == side:
            for piece in range(PIECES):
                home += plan.home <= lanes.at[player * PIECES + piece, lane] != PARKED
    return home


@step
def write_places(plan: Plan, request: Request, lanes: Lanes, points: Rows, lane: int, column: int) -> int:
    """Twin of `end_game` in `game/ending.py`. Returns the winner. The later rows of `points` get the merits."""
    records, stride, merits = request.records, request.columns, MOST_ARMS
    for turned in range(plan.sides):
        one, other = lanes.carried[FINISHED + turned, lane], lanes.carried[FINISHED + turned + plan.partner, lane]
        side = side_of(plan, in_seat_order(plan, lanes.turn[MOVER, lane], turned))
        points[merits + side, lane] = FINISHERS_MERIT - max(one, other) if one and other else points[turned, lane]
    key = game_key(request.seed, request.first_game + lanes.number[0, lane])
    lot = uint64(plan.lot) if plan.has_dice else word_of(key, 0)
    round_ = 0
    while True:
        ties = firsts = winner = 0
        for side in range(plan.sides):
            place = 1
            for rival in range(plan.sides):
                place += points[merits + rival, lane] > points[merits + side, lane]
                ties += rival != side and points[merits + rival, lane] == points[merits + side, lane]
            records[(PLACES + side) * stride + column] = place
            if place == 1:
                firsts, winner = firsts + 1, side
        if round_ == 0:
            records[TIED * stride + column] = firsts > 1
        if not ties:
            return winner
        fraction = fraction_of_round(lot, round_)
        for side in range(plan.sides):
            digit, fraction = next_digit(fraction)
            points[merits + side, lane] = digit - FACES * records[(PLACES + side) * stride + column]
        round_ += 1
