"""The kernel's loop. One step plays one die or one bonus in every lane, and a finished game's lane is refilled."""

from numba import int16, int32, uint8

from ludosim.engine.kernel.action import carry_out
from ludosim.engine.kernel.choice import (
    Choice,
    ask_the_caller,
    describe_offers,
    draw_a_move,
    drop_equal_moves,
    has_choice,
)
from ludosim.engine.kernel.counting import carry, count_step, out_of_rolls
from ludosim.engine.kernel.dealer import deal, side_of, write_record
from ludosim.engine.kernel.dice import use_up_word, use_up_word_unless, whim
from ludosim.engine.kernel.drama import watch_the_lead
from ludosim.engine.kernel.duties import apply_duties
from ludosim.engine.kernel.fields import BLOCK_BYTES, as_plan, as_request, lanes_at
from ludosim.engine.kernel.landing import jump
from ludosim.engine.kernel.lanes import WIDTH, Mask, as_score, convert, every, lanes_set, lowest_bit, no_lane
from ludosim.engine.kernel.memory import Pointer, Rows, read_afresh, rows
from ludosim.engine.kernel.moves import find_moves, finish_moves
from ludosim.engine.kernel.players import needed_by, pieces_home, points_of
from ludosim.engine.kernel.roll import Roll, is_stepped, offer_dice, roll_dice, roll_is_over
from ludosim.engine.kernel.scratch import Moves, Scoring, View
from ludosim.engine.kernel.steps import step
from ludosim.engine.kernel.strategy import keep_best_moves
from ludosim.engine.kernel.turn import finish, next_player, turn_is_over
from ludosim.engine.kernel.view import look_around, measure_even_seats
from ludosim.engine.kernel.weights import load_weights
from ludosim.engine.layout import (
    ALL_PIECES,
    ANSWER,
    ASKED_AFTER_ROLL,
    DISTINCT,
    FIRST_DIE,
    GIVEN,
    IDLE,
    LAST_DIE,
    MISTAKES,
    MOVES_ON_OFFER,
    NEW,
    OFFERS,
    PIECES,
    PLAYING,
    SIDES_FINISHED,
    START_SQUARE,
    STATUS,
    SUM,
    WEIGHTS,
    Lanes,
)
from ludosim.engine.plan import DEALT, RECORDED, Plan, Request
from ludosim.rules.jumps import MOST_JUMPS
from ludosim.rules.settings import MOST_ARMS, START

TWICE_THE_ARMS = 2 * MOST_ARMS
JUMPS_OF_ALL = MOST_ARMS * MOST_JUMPS


@step
def roll_and_offer(plan: Plan, lanes: Lanes, view: View, moves: Moves) -> tuple[Roll, Mask]:
    """Finds the legal moves. Also returns where a duty binds."""
    roll = roll_dice(plan, lanes)
    offer_dice(plan, lanes, moves)
    look_around(plan, lanes, view)
    # Out of a loop over the dice, LLVM would hoist the work of rules that are off.
    find_moves(plan, lanes, view, moves, FIRST_DIE)
    later_offers = SUM + plan.sum_is_own_move if plan.dice == 2 else LAST_DIE
    for offer in range(LAST_DIE, later_offers):
        find_moves(plan, lanes, view, moves, offer)
    for offer in range(later_offers if plan.jumps else 0):
        jump(plan, lanes, view, moves, offer * PIECES)
    finish_moves(plan, lanes, view, moves, FIRST_DIE)
    for offer in range(LAST_DIE, later_offers):
        finish_moves(plan, lanes, view, moves, offer)
    return roll, apply_duties(plan, lanes, moves)


@step
def choose(plan: Plan, lanes: Lanes, view: View, moves: Moves, scoring: Scoring, roll: Roll, bound: Mask) -> Choice:
    had_choice, opens_roll = has_choice(plan, lanes.at, moves), roll.rolled
    passes = waits = slips = no_lane()
    if plan.strategies and not is_stepped(plan):
        if plan.anyone_slips:
            slips = whim(lanes.generator) < convert(scoring.weights[MISTAKES], int16)
        passes = keep_best_moves(plan, lanes, view, moves, scoring, ~bound, slips)
        if plan.anyone_is_distinct:
            drop_equal_moves(plan, lanes.at, moves, (scoring.weights[DISTINCT] != 0) & ~slips)
    if plan.asks:
        opens_roll |= lanes.turn[STATUS] == ASKED_AFTER_ROLL
        waits, caller_passes = ask_the_caller(plan, lanes, moves, had_choice, bound, slips, roll.rolled, opens_roll)
        passes = passes & ~waits | caller_passes
    move, origin, target = draw_a_move(plan, lanes.at, moves, passes, roll.luck)
    return Choice(move, origin, target, passes & (move == 0), waits, had_choice, opens_roll)


@step
def apply(plan: Plan, lanes: Lanes, view: View, moves: Moves, roll: Roll, choice: Choice) -> tuple[Mask, Mask]:
    """Returns where the game has ended, and where it has run out of rolls."""
    if plan.asks:
        use_up_word_unless(choice.waits, lanes.generator)
    else:
        use_up_word(lanes.generator)
    has_winner = lanes.turn[SIDES_FINISHED] != 0
    taken = carry_out(plan, lanes, view, moves, choice)
    count_step(plan, lanes, roll, choice, taken, has_winner)

    ended = (pieces_home(plan, lanes.at, 0) >= needed_by(plan, lanes, 0)) & ~choice.waits
    if plan.goes_on and lanes_set(ended):
        ended = finish(plan, lanes, ended)
    stopped = out_of_rolls(lanes) & roll_is_over(lanes.turn) & ~choice.waits
    turn_over = turn_is_over(plan, lanes, roll.punished) & ~ended & ~choice.waits
    if plan.watched:
        watch_the_lead(plan, lanes, turn_over | ended | stopped, has_winner)
    carried = plan.carried | plan.uneven_seats << START_SQUARE // MOST_ARMS
    ended |= next_player(plan, lanes, carried, turn_over)
    return ended, stopped


@step
def close_games(plan: Plan, request: Request, lanes: Lanes, points: Rows, block: int, over: int, ended: int) -> None:
    """`over` and `ended` have a bit for each lane."""
    if plan.ranks:
        for player in range(plan.players):
            own = points_of(plan, lanes, player)
            points[side_of(plan, player)] = own if player < plan.sides else own + points[side_of(plan, player)]
    while over:
        lane = lowest_bit(over)
        over &= over - 1
        if lanes.number[0, lane] < request.games:
            column = lanes.number[0, lane] if request.refills else block * WIDTH + lane
            write_record(plan, request, lanes, points, lane, column, ended >> lane & 1 == 1)
            request.progress[RECORDED] += 1
        if request.refills:
            lanes.number[0, lane] = request.progress[DEALT]
            request.progress[DEALT] += 1
        else:
            lanes.turn[STATUS, lane] = IDLE


@step
def has_work(plan: Plan, request: Request, lanes: Lanes) -> bool:
    if plan.asks:
        playing = lanes.turn[STATUS] == PLAYING
        if is_stepped(plan):
            playing &= ~roll_is_over(lanes.turn) | (lanes.turn[GIVEN] != 0)
        return bool(lanes_set(playing | (lanes.turn[ANSWER] != 0)))
    return bool(request.progress[RECORDED] < request.games)


def play(plan_words: Pointer, request_words: Pointer) -> None:
    """Lanes that are left over play later games, which go unrecorded, unless the caller would be asked about them."""
    plan, request = as_plan(plan_words), as_request(request_words)
    byte, score = every(0, uint8), as_score(0)
    view = View(
        offset=rows(MOST_ARMS, byte),
        square=rows(ALL_PIECES, byte),
        prey=rows(ALL_PIECES, byte),
        guard=rows(ALL_PIECES, byte),
        pair=rows(ALL_PIECES, byte),
        wall=rows(TWICE_THE_ARMS, byte),
        free=rows(PIECES, byte),
        evictee=rows(1, byte),
    )
    moves = Moves(
        using=rows(OFFERS, byte),
        legal=rows(MOVES_ON_OFFER, no_lane()),
        target=rows(MOVES_ON_OFFER, byte),
        landing=rows(MOVES_ON_OFFER, byte),
        jumps=rows(MOVES_ON_OFFER, no_lane()),
        captures=rows(MOVES_ON_OFFER, byte),
    )
    scoring = Scoring(
        weights=rows(WEIGHTS, score),
        quarry=rows(ALL_PIECES, byte),
        hunter=rows(ALL_PIECES, byte),
        turning=rows(TWICE_THE_ARMS, byte),
        reach=rows(MOST_ARMS, byte),
        far=rows(MOST_JUMPS, byte),
        jumpers=rows(JUMPS_OF_ALL, byte),
        entry=rows(MOST_ARMS, byte),
        victim=rows(MOVES_ON_OFFER, byte),
        score=rows(MOVES_ON_OFFER, score),
    )
    points = rows(TWICE_THE_ARMS, every(0, int32))
    measure_even_seats(plan, view.offset)
    for pair in range(plan.jumps):
        scoring.far[pair] = every(plan.far[pair] + plan.skipped - START, uint8)

    for block in range(request.blocks):
        lanes = lanes_at(request.lanes, block * BLOCK_BYTES)
        if plan.strategies == 1:
            load_weights(plan, lanes, scoring.weights)
        new, steps, until_carry = lanes_set(lanes.turn[STATUS] == NEW), 0, plan.steps_between_carries
        while True:
            while new:
                deal(plan, request, lanes, lowest_bit(new))
                new &= new - 1
            is_done = steps == request.most_steps or not has_work(plan, request, lanes)
            if until_carry == 0 or (is_done and steps):
                until_carry = plan.steps_between_carries
                carry(plan, lanes)
                if read_afresh(request.brake):
                    return
            if is_done:
                break
            if plan.strategies > 1:
                load_weights(plan, lanes, scoring.weights)

            roll, bound = roll_and_offer(plan, lanes, view, moves)
            choice = choose(plan, lanes, view, moves, scoring, roll, bound)
            ended, stopped = apply(plan, lanes, view, moves, roll, choice)

            steps, until_carry = steps + 1, until_carry - 1
            over = lanes_set(ended | stopped)
            if over:
                close_games(plan, request, lanes, points, block, over, lanes_set(ended))
                new = over if request.refills else 0
        if plan.asks and steps:
            describe_offers(plan, lanes, moves, scoring)
