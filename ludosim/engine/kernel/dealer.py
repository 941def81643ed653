"""One lane at a time: setting up a new game, and writing down a finished one."""

from ludosim.engine.kernel.counting import FULL_BYTE, HAS_ENTERED
from ludosim.engine.kernel.dice import roll_off, seed_stream
from ludosim.engine.kernel.drama import FIRST_HALFWAY, LEADER, goal_of
from ludosim.engine.kernel.lanes import step
from ludosim.engine.kernel.state import (
    BONUS,
    EXTRA_ROLL,
    LAST_MOVED,
    MOVER,
    PIECES,
    SIXES,
    SPARE_DIE,
    TURN_ROLLS,
    Counters,
    Drama,
    Games,
    Request,
)
from ludosim.engine.layout import COMEBACK, COUNTS, FIRST_PLAYER, MARGIN, NO_WINNER, WAITS, WINNER, Plan
from ludosim.rules.settings import YARD


@step
def in_seat_order(plan: Plan, mover: int, player: int) -> int:
    """Who sits this many places after the mover."""
    return mover + player - (plan.players if mover + player >= plan.players else 0)


@step
def deal(plan: Plan, request: Request, games: Games, counters: Counters, lane: int, index: int) -> None:
    number, turn = request.first_game + index, games.turn
    seed_stream(games.stream, lane, request.seed, number)
    mover = roll_off(request.seed, number, plan.players) if plan.roll_off else plan.mover
    turn[MOVER, lane], turn[TURN_ROLLS, lane], turn[SIXES, lane] = mover, plan.turn_rolls, plan.sixes
    turn[SPARE_DIE, lane], turn[BONUS, lane] = plan.spare_die, plan.bonus
    turn[EXTRA_ROLL, lane], turn[LAST_MOVED, lane] = plan.extra_roll, plan.last_moved

    seating = number % plan.seatings if plan.strategies > 1 else 0
    for player in range(plan.players):
        seated = in_seat_order(plan, mover, player)
        for piece in range(PIECES):
            games.at[player * PIECES + piece, lane] = request.position[seated * PIECES + piece]
        games.start[player, lane] = request.starts[seated]
        games.strategy[player, lane] = request.strategy_at[seating * plan.players + seated]
        counters.waited[player, lane] = 0 if request.position[seated * PIECES] == YARD else HAS_ENTERED

    for row in range(COUNTS):
        counters.recent[row, lane] = counters.carried[row, lane] = 0
    counters.rolls_allowed[0, lane] = min(plan.max_rolls, FULL_BYTE)
    counters.first_player[0, lane], counters.number[0, lane] = mover, index


@step
def write_record(plan: Plan, request: Request, games: Games, counters: Counters, lane: int, won: bool) -> None:
    records, stride, index = request.records, request.games, counters.number[0, lane]
    mover = games.turn[MOVER, lane]
    for row in range(COUNTS):
        records[row * stride + index] = counters.carried[row, lane] + counters.recent[row, lane]
    records[FIRST_PLAYER * stride + index] = counters.first_player[0, lane]
    records[WINNER * stride + index] = mover if won else NO_WINNER
    for player in range(plan.players):
        row = WAITS + in_seat_order(plan, mover, player)
        records[row * stride + index] = counters.waited[player, lane] & HAS_ENTERED - 1


@step
def write_drama(plan: Plan, request: Request, games: Games, drama: Drama, lane: int, index: int) -> None:
    request.records[COMEBACK * request.games + index] = drama.lead[FIRST_HALFWAY, lane] != games.turn[MOVER, lane] + 1
    request.records[MARGIN * request.games + index] = goal_of(plan) - drama.runner_up[0, lane]
    group = (request.first_game + index) % plan.groups
    for square in range(plan.track):
        request.capture_squares[group * plan.track + square] += drama.captures[square, lane]


@step
def clear_drama(plan: Plan, drama: Drama, lane: int) -> None:
    drama.lead[LEADER, lane] = drama.lead[FIRST_HALFWAY, lane] = 0
    for square in range(plan.track):
        drama.captures[square, lane] = 0
