"""The expert's three tasks: playing its seats, evaluating positions, and practice."""

from numba import int32, uint8

from ludosim.engine.kernel.board import mismatch
from ludosim.engine.kernel.expert.choice import (
    NONE_LEFT,
    RANKS,
    Trials,
    choose,
    copy_position,
    is_asked,
    list_choices,
    scratch,
)
from ludosim.engine.kernel.expert.lookahead import evaluate, look_ahead, reconsider
from ludosim.engine.kernel.expert.practice import learn_from_block, moment_at, note_moment
from ludosim.engine.kernel.fields import (
    BLOCK_BYTES,
    EXPERT_WORDS,
    as_expert,
    as_plan,
    as_request,
    as_task,
    lanes_at,
    run_game,
)
from ludosim.engine.kernel.lanes import every, lanes_set, no_lane, where
from ludosim.engine.kernel.memory import Pointer, Rows, offset, read_afresh, rows, rows_at, unset_rows
from ludosim.engine.kernel.steps import step, subroutine
from ludosim.engine.layout import ANSWER, CALLER, IDLE, PIECES, PLAYING, ROLLS, STATUS, Lanes
from ludosim.engine.plan import CANDIDATES, EVALUATE, PLAY, ExpertSeat, Plan, Request, Task
from ludosim.players import network
from ludosim.players.network import FINISHERS_MERIT

stall_breaker = step(network.stall_breaker)


@step
def answer(plan: Plan, task: Task, expert: ExpertSeat, lanes: Lanes) -> None:
    """In the lanes that wait for this expert."""
    asked = is_asked(lanes) & (lanes.turn[ANSWER] == 0) & (mismatch(lanes.carried[CALLER], expert.callers) == 0)
    if not lanes_set(asked):
        return
    trials = Trials(rows(RANKS, every(0, uint8)), unset_rows(RANKS, every(0, int32)))
    may_pass = lanes.totals[ROLLS] <= task.patience if expert.passes else no_lane()
    list_choices(plan, lanes, asked, may_pass, trials.choices)
    if task.kind == PLAY:
        break_stalls(task, lanes, trials.choices)
    least = choose(plan, task, expert, lanes, trials)
    if expert.lookahead:
        reconsider(plan, task, expert, lanes, trials, least)


@step
def break_stalls(task: Task, lanes: Lanes, choices: Rows) -> None:
    """Leaves a game that has gone on far too long only the choice that `stall_breaker` names, now and then."""
    rank = stall_breaker(lanes.totals[ROLLS])
    is_due = (lanes.totals[ROLLS] > 2 * task.patience) & (rank < PIECES)
    if not lanes_set(is_due):
        return
    for later in range(1, PIECES):
        if not lanes_set(choices[later] != NONE_LEFT):
            break
        choices[0] = where(is_due & (rank >= later) & (choices[later] != NONE_LEFT), choices[later], choices[0])
    choices[1] = where(is_due, NONE_LEFT, choices[1])


@subroutine
def play_a_round(plan: Plan, task: Task, request: Request) -> bool:
    """Returns whether any game can go on without the caller."""
    run_game(task.game, task.plan, task.request)
    busy = 0
    for block in range(request.blocks):
        lanes = lanes_at(request.lanes, block * BLOCK_BYTES)
        for number in range(task.expert_count):
            answer(plan, task, as_expert(offset(task.experts, number * EXPERT_WORDS)), lanes)
        busy |= lanes_set((lanes.turn[STATUS] == PLAYING) | (lanes.turn[ANSWER] != 0))
    return busy != 0


@step
def play_seats(plan: Plan, task: Task, request: Request) -> None:
    """Until all games are over or wait for the caller, or for so many rounds."""
    for _ in range(task.rounds):
        if not play_a_round(plan, task, request) or read_afresh(request.brake):
            return


@step
def evaluate_all(plan: Plan, task: Task, expert: ExpertSeat, request: Request) -> None:
    ceiling = every(FINISHERS_MERIT + 1, int32)
    for block in range(request.blocks):
        lanes, chances = (
            lanes_at(request.lanes, block * BLOCK_BYTES),
            rows_at(task.chances, block * plan.sides, ceiling),
        )
        if expert.lookahead:
            copy_position(plan, lanes, scratch(task, CANDIDATES), lanes.turn[STATUS] != IDLE)
            look_ahead(plan, task, expert, ceiling, chances)
        else:
            evaluate(plan, task, expert, lanes, lanes_set(~no_lane()), ceiling, chances)


@step
def practice(plan: Plan, task: Task, expert: ExpertSeat, request: Request) -> None:
    """Each round takes every game to its next choice or a few steps on, and notes where it then stands."""
    for moment in range(1, task.rounds + 1):
        play_a_round(plan, task, request)
        run_game(task.game, task.stepped_plan, task.request)
        for block in range(request.blocks):
            lanes = lanes_at(request.lanes, block * BLOCK_BYTES)
            note_moment(plan, request, lanes, moment_at(task, request, moment, block))
    for block in range(request.blocks):
        learn_from_block(plan, task, expert, request, block)


def perform(plan_words: Pointer, task_words: Pointer) -> None:
    plan, task = as_plan(plan_words), as_task(task_words)
    request, expert = as_request(task.request), as_expert(task.experts)
    if task.kind == PLAY:
        play_seats(plan, task, request)
    elif task.kind == EVALUATE:
        evaluate_all(plan, task, expert, request)
    else:
        practice(plan, task, expert, request)
