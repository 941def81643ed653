"""The kernel's loop. One pass plays one die or one bonus in every lane, and a finished game's lane is refilled."""

from numba import int16, int32, uint8, uint32

from ludosim.engine.kernel.action import capture, move_a_piece
from ludosim.engine.kernel.counting import STEPS_BETWEEN_CARRIES, carry, count_step, has_choice, out_of_rolls
from ludosim.engine.kernel.dealer import clear_drama, deal, write_drama, write_record
from ludosim.engine.kernel.drama import LEAD_ROWS, mark_captures, watch_the_lead
from ludosim.engine.kernel.duties import apply_duties
from ludosim.engine.kernel.lanes import WIDTH, Mask, every, lanes_set, lowest_bit, no_lane, step
from ludosim.engine.kernel.memory import Pointer, read_afresh, read_plan, rows
from ludosim.engine.kernel.moves import find_moves, find_victims
from ludosim.engine.kernel.sight import look_around, measure_seats
from ludosim.engine.kernel.state import (
    MOST_DICE,
    MOST_MOVES,
    PIECES,
    PLACES,
    TURN_ROWS,
    Counters,
    Drama,
    Games,
    Moves,
    Request,
    Sight,
)
from ludosim.engine.kernel.strategy import Minds, keep_best_moves, load_weights, needs_victims
from ludosim.engine.kernel.turn import has_won, next_player, reward, roll_dice, roll_is_over, rotate, turn_is_over
from ludosim.engine.layout import COUNTS, WEIGHTS, Plan
from ludosim.rules.settings import LONGEST_TRACK, MOST_ARMS


@step
def take_step(
    plan: Plan, games: Games, sight: Sight, moves: Moves, minds: Minds, counters: Counters, drama: Drama
) -> tuple[Mask, Mask]:
    """Returns where the game has ended, and where it has been won."""
    roll = roll_dice(plan, games, moves)
    look_around(plan, games, sight)
    # Out of a loop over the dice, LLVM would hoist the work of rules that are off.
    find_moves(plan, games, sight, moves, 0)
    if plan.dice == 2:
        find_moves(plan, games, sight, moves, 1)
    if plan.must_capture or needs_victims(plan):
        for die in range(plan.dice):
            find_victims(plan, games.at, sight, moves, die)
    bound = apply_duties(plan, games.at, moves)
    had_choice = has_choice(plan, games.at, moves)
    passes = keep_best_moves(plan, games, sight, moves, minds, ~bound) if plan.strategies else no_lane()

    played = move_a_piece(plan, games, moves, passes, roll.luck)
    taken = capture(plan, games.at, sight, played)
    reward(plan, games.turn, played, taken)
    count_step(counters, roll, played, had_choice, taken)

    won = has_won(plan, games.at)
    ended = won | out_of_rolls(counters) & roll_is_over(games.turn)
    turn_over = turn_is_over(plan, games, roll) & ~ended
    if plan.watched:
        mark_captures(plan, games, drama, played, taken)
        watch_the_lead(plan, games, counters, drama, turn_over | ended)
    next_player(plan, games, turn_over)
    rotate(plan, counters.waited, turn_over)
    return ended, won


def play(
    seed: int,
    first_game: int,
    game_count: int,
    settings: Pointer,
    starts: Pointer,
    position: Pointer,
    weights: Pointer,
    strategy_at: Pointer,
    records: Pointer,
    capture_squares: Pointer,
    brake: Pointer,
) -> None:
    """Fills in a record for each game. Lanes that are left over play later games, which go unrecorded."""
    plan = read_plan(settings)
    request = Request(seed, first_game, game_count, starts, position, weights, strategy_at, records, capture_squares)
    byte, score, word = every(0, uint8), every(0, int16), every(0, uint32)
    games = Games(
        at=rows(PLACES, byte),
        start=rows(MOST_ARMS, byte),
        offset=rows(MOST_ARMS, byte),
        strategy=rows(MOST_ARMS, byte),
        turn=rows(TURN_ROWS, byte),
        stream=rows(4, word),
    )
    sight = Sight(square=rows(PLACES, byte), prey=rows(PLACES, byte), free=rows(PIECES, byte), evictee=rows(1, byte))
    moves = Moves(
        die=rows(MOST_DICE, byte),
        target=rows(MOST_MOVES, byte),
        legal=rows(MOST_MOVES, no_lane()),
        victim=rows(MOST_MOVES, byte),
    )
    minds = Minds(weights=rows(WEIGHTS, score), quarry=rows(PLACES, byte), score=rows(MOST_MOVES, score))
    counters = Counters(
        recent=rows(COUNTS, byte),
        carried=rows(COUNTS, word),
        rolls_allowed=rows(1, byte),
        waited=rows(MOST_ARMS, byte),
        first_player=rows(1, byte),
        number=rows(1, every(0, int32)),
    )
    drama = Drama(lead=rows(LEAD_ROWS, byte), runner_up=rows(1, score), captures=rows(LONGEST_TRACK, word))

    for lane in range(WIDTH):
        deal(plan, request, games, counters, lane, lane)
    measure_seats(plan, games)
    load_weights(plan, games, weights, minds.weights)

    dealt, unrecorded, steps = WIDTH, game_count, 0
    while unrecorded:
        if plan.strategies > 1:
            load_weights(plan, games, weights, minds.weights)
        ended, won = take_step(plan, games, sight, moves, minds, counters, drama)

        lanes = lanes_set(ended)
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - 1
            index, has_winner = counters.number[0, lane], lanes_set(won) >> lane & 1 == 1
            if index < game_count:
                unrecorded -= 1
                write_record(plan, request, games, counters, lane, has_winner)
                if plan.watched and has_winner:
                    write_drama(plan, request, games, drama, lane, index)
            if plan.watched:
                clear_drama(plan, drama, lane)
            deal(plan, request, games, counters, lane, dealt)
            dealt += 1

        steps += 1
        if steps == STEPS_BETWEEN_CARRIES:
            steps = 0
            carry(plan, counters)
            if read_afresh(brake):
                return
