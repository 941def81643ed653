"""The expert's three tasks: playing its seats, judging positions, and practice."""

from typing import Any

from numba import int16, uint8

from ludosim.engine.kernel.expert.choice import answer
from ludosim.engine.kernel.expert.inputs import Survey, see
from ludosim.engine.kernel.expert.units import add_error, chances_among, seated_side, units_at, weigh_sides
from ludosim.engine.kernel.fields import (
    BLOCK_BYTES,
    SEEN_BYTES,
    as_plan,
    as_request,
    as_thought,
    lanes_at,
    run_game,
    seen_at,
)
from ludosim.engine.kernel.lanes import WIDTH, every, lanes_set, lowest_bit, where
from ludosim.engine.kernel.memory import Pointer, Rows, offset, read_afresh, rows
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import ALL_PIECES, ANSWER, IDLE, NEW, PLAYING, STATUS, Lanes, Seen
from ludosim.engine.plan import DEALT, JUDGE, PLAY, Plan, Request, Thought
from ludosim.players.network import CERTAIN, ERROR_BITS, MOST_TOWERS, ROWS
from ludosim.rules.settings import MOST_ARMS

ALL_TOWERS = MOST_TOWERS * MOST_ARMS


@step
def play_a_round(plan: Plan, thought: Thought, request: Request, survey: Survey) -> bool:
    """Returns whether any game can go on without the caller."""
    run_game(thought.game, thought.plan, thought.request)
    busy = 0
    for block in range(request.blocks):
        lanes = lanes_at(request.lanes, block * BLOCK_BYTES)
        answer(plan, thought, lanes, survey)
        busy |= lanes_set((lanes.turn[STATUS] == PLAYING) | (lanes.turn[ANSWER] != 0))
    return busy != 0


@step
def play_seats(plan: Plan, thought: Thought, request: Request, survey: Survey) -> None:
    """Until all games are over or wait for the caller, or for so many rounds."""
    for _ in range(thought.rounds):
        if not play_a_round(plan, thought, request, survey) or read_afresh(request.brake):
            return


@step
def judge(plan: Plan, thought: Thought, request: Request, survey: Survey, units: Rows) -> None:
    seen = seen_at(thought.seen, 0)
    for block in range(request.blocks):
        see(plan, lanes_at(request.lanes, block * BLOCK_BYTES), survey, seen)
        for lane in range(WIDTH):
            weigh_sides(plan, thought, seen, lane, units)
            chances_among(plan, thought.strengths, -1, offset(thought.chances, (block * WIDTH + lane) * MOST_ARMS))


@step
def moment_at(thought: Thought, request: Request, moment: int, block: int) -> Any:
    """The moments are a ring, in which this call's first is the last call's last."""
    slot = (thought.first_moment + moment) % (thought.rounds + 1)
    return seen_at(thought.moments, (slot * request.blocks + block) * SEEN_BYTES)


@step
def note_moment(plan: Plan, request: Request, lanes: Lanes, survey: Survey, seen: Seen) -> None:
    """Then it deals new games, in an order that does not depend on the lanes' width."""
    see(plan, lanes, survey, seen)
    over = lanes_set(lanes.turn[STATUS] == IDLE)
    lanes.turn[STATUS] = where(lanes.turn[STATUS] == IDLE, NEW, PLAYING)
    while over:
        lanes.number[0, lowest_bit(over)] = request.progress[DEALT]
        request.progress[DEALT] += 1
        over &= over - 1


@step
def learn_from(plan: Plan, thought: Thought, seen: Seen, lane: int, game: int, goes_on: bool, units: Rows) -> None:
    """TD(λ), backward in time. `later` has the next moment's open sides, its target and its strengths."""
    strengths, chances, later = thought.strengths, thought.chances, offset(thought.later, game * (2 * MOST_ARMS + 1))
    target, later_strengths, among = offset(later, 1), offset(later, 1 + MOST_ARMS), 0
    weigh_sides(plan, thought, seen, lane, units)
    for side in range(plan.sides):
        among |= (seen.merits[side, lane] == 0) << seated_side(plan, seen, side, lane)
    chances_among(plan, strengths, among, chances)
    if goes_on and among != later[0]:
        chances_among(plan, later_strengths, among, target)
    for player in range(plan.players if goes_on else 0):
        side = seated_side(plan, seen, player, lane)
        error = (target[side] - chances[side] << ERROR_BITS) + CERTAIN // 2 >> 30
        for tower in range(thought.towers if error else 0):
            gradient = units_at(thought.gradient, tower * ROWS)
            add_error(plan, gradient, seen, player, lane, units[tower * MOST_ARMS + player], error)
    later[0] = among
    for side in range(plan.sides):
        later_strengths[side] = strengths[side]
        target[side] = chances[side] + ((target[side] - chances[side]) * thought.trace >> 8 if goes_on else 0)


@step
def practise(plan: Plan, thought: Thought, request: Request, survey: Survey, units: Rows) -> None:
    """Each round takes every game to its next choice or a few steps on, and notes where it then stands."""
    for moment in range(1, thought.rounds + 1):
        play_a_round(plan, thought, request, survey)
        run_game(thought.game, thought.held_plan, thought.request)
        for block in range(request.blocks):
            lanes = lanes_at(request.lanes, block * BLOCK_BYTES)
            note_moment(plan, request, lanes, survey, moment_at(thought, request, moment, block))
    for moment in range(thought.rounds, -1, -1):
        for block in range(request.blocks):
            seen, following = moment_at(thought, request, moment, block), moment_at(thought, request, moment + 1, block)
            for lane in range(WIDTH):
                goes_on = moment < thought.rounds and seen.number[0, lane] == following.number[0, lane]
                learn_from(plan, thought, seen, lane, block * WIDTH + lane, goes_on, units)


def think(plan_words: Pointer, thought_words: Pointer) -> None:
    plan, thought = as_plan(plan_words), as_thought(thought_words)
    request, byte = as_request(thought.request), every(0, uint8)
    survey = Survey(
        offset=rows(MOST_ARMS, byte),
        way=rows(MOST_ARMS, every(0, int16)),
        sure_prize=rows(1, byte),
        at=rows(ALL_PIECES, byte),
        exposed=rows(ALL_PIECES, byte),
        cover=rows(ALL_PIECES, byte),
        hunter=rows(ALL_PIECES, byte),
        prey=rows(ALL_PIECES, byte),
        sooner=rows(ALL_PIECES, byte),
        later=rows(ALL_PIECES, byte),
        behind=rows(ALL_PIECES, byte),
        aimed=rows(ALL_PIECES, byte),
    )
    units = rows(ALL_TOWERS, units_at(thought.networks, 0)[0])
    if thought.task == PLAY:
        play_seats(plan, thought, request, survey)
    elif thought.task == JUDGE:
        judge(plan, thought, request, survey, units)
    else:
        practise(plan, thought, request, survey, units)
