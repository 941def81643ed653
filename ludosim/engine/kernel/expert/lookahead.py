"""Looking ahead: the mean chances over the rolls to come, each played by `choice.py`. Twin of `players/expert.py`."""

from numba import int32, uint8

from ludosim.engine.kernel.board import wrap
from ludosim.engine.kernel.expert.choice import (
    NONE_LEFT,
    Trials,
    carried_rows,
    copy_position,
    finish_roll,
    scratch,
)
from ludosim.engine.kernel.expert.inputs import encode
from ludosim.engine.kernel.expert.network import find_chances, find_strengths
from ludosim.engine.kernel.fields import inputs_at
from ludosim.engine.kernel.lanes import WIDTH, Words, convert, every, fraction_of, lanes_set, lowest_bit, ones, where
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.players import is_handicapped
from ludosim.engine.kernel.steps import step, subroutine
from ludosim.engine.layout import (
    ANSWER,
    GIVEN,
    IDLE,
    MOVER,
    PASS_MOVE,
    PIECES,
    PLAYING,
    SIDES_FINISHED,
    STATUS,
    TURN_ROWS,
    Lanes,
)
from ludosim.engine.plan import CANDIDATES, ExpertSeat, Plan, Task
from ludosim.players.network import ALL_ROLLS, CERTAIN, CLOSE_BITS, FINISHERS_MERIT, PASSING_BITS, ROLL_BITS
from ludosim.rules.settings import MOST_ARMS


@step
def evaluate(
    plan: Plan, task: Task, expert: ExpertSeat, lanes: Lanes, wanted: int, ceiling: Words, chances: Rows
) -> None:
    """The network's own chances, in the lanes that have a bit in `wanted`."""
    inputs = inputs_at(task.inputs, 0)
    encode(plan, lanes, inputs)
    find_strengths(plan, expert, inputs, wanted)
    find_chances(plan, inputs, ceiling, chances)


@subroutine
def look_ahead(plan: Plan, task: Task, expert: ExpertSeat, ceiling: Words, chances: Rows) -> None:
    """The chances in the block of CANDIDATES, once its rolls are played out and one or two more have come."""
    wanted, sums = lanes_set(ceiling != 0), rows(MOST_ARMS, ceiling)
    finish_roll(plan, task, expert, CANDIDATES)
    for first in range(task.rolls):
        play_roll(plan, task, expert, CANDIDATES, first)
        if expert.lookahead == 1:
            evaluate(plan, task, expert, scratch(task, CANDIDATES + 1), wanted, ceiling, chances)
        else:
            later_sums = rows(MOST_ARMS, ceiling)
            for second in range(task.rolls):
                play_roll(plan, task, expert, CANDIDATES + 1, second)
                evaluate(plan, task, expert, scratch(task, CANDIDATES + 2), wanted, ceiling, chances)
                add_by_odds(plan, task, scratch(task, CANDIDATES + 1), second, chances, later_sums)
            take_mean(plan, later_sums, chances)
        add_by_odds(plan, task, scratch(task, CANDIDATES), first, chances, sums)
    take_mean(plan, sums, chances)


@step
def play_roll(plan: Plan, task: Task, expert: ExpertSeat, block: int, roll: int) -> None:
    """In a copy of the block, which is the next one."""
    before, after = scratch(task, block), scratch(task, block + 1)
    copy_position(plan, before, after, before.turn[STATUS] != IDLE)
    for die in range(2):
        after.turn[GIVEN + die] = every(task.faces[2 * roll + die], uint8)
    finish_roll(plan, task, expert, block + 1)


@step
def add_by_odds(plan: Plan, task: Task, before: Lanes, roll: int, chances: Rows, sums: Rows) -> None:
    odds = where(is_handicapped(before, 0), every(task.odds[2 * roll + 1], int32), task.odds[2 * roll])
    for side in range(plan.sides):
        sums[side] += (chances[side] >> ROLL_BITS) * odds


@step
def take_mean(plan: Plan, sums: Rows, chances: Rows) -> None:
    for side in range(plan.sides):
        chances[side] = fraction_of(sums[side], ALL_ROLLS * (CERTAIN >> ROLL_BITS), CERTAIN)


@step
def reconsider(plan: Plan, task: Task, expert: ExpertSeat, lanes: Lanes, trials: Trials, least: Words) -> None:
    """Where several choices are close to the least risky, answers with the one that a look ahead finds best.

    They are packed into whole blocks first, since most lanes have none.
    """
    count = list_candidates(task, trials, least)
    block, best, best_risk = scratch(task, CANDIDATES), rows(1, least), rows(1, least)
    ceiling, chances = rows(1, least), rows(MOST_ARMS, least)
    sides, best[0] = rows(1, lanes.turn[MOVER]), every(-1, int32)
    sides[0] = wrap(lanes.turn[MOVER], plan.sides)
    for first in range(0, count, WIDTH):
        filled = min(count - first, WIDTH)
        block.turn[STATUS] = every(IDLE, uint8)
        for slot in range(filled):
            rank, lane = task.candidates[first + slot] // WIDTH, task.candidates[first + slot] % WIDTH
            copy_lane(plan, lanes, lane, block, slot)
            block.turn[STATUS, slot], block.turn[ANSWER, slot] = PLAYING, trials.choices[rank, lane]
        ceiling[0] = FINISHERS_MERIT + 1 - convert(block.turn[SIDES_FINISHED], int32)
        look_ahead(plan, task, expert, where(block.turn[STATUS] == IDLE, 0, ceiling[0]), chances)
        for slot in range(filled):
            rank, lane = task.candidates[first + slot] // WIDTH, task.candidates[first + slot] % WIDTH
            choice, risk, chance = trials.choices[rank, lane], trials.risks[rank, lane], chances[sides[0, lane], slot]
            if choice == PASS_MOVE + 1:
                chance -= chance >> PASSING_BITS
            if chance > best[0, lane] or (chance == best[0, lane] and risk < best_risk[0, lane]):
                lanes.turn[ANSWER, lane], best[0, lane], best_risk[0, lane] = choice, chance, risk


@step
def list_candidates(task: Task, trials: Trials, least: Words) -> int:
    """Each is the rank of its choice times WIDTH, plus its lane. Returns how many there are."""
    has_several, ranks, close = trials.choices[1] != NONE_LEFT, 0, every(0, uint8)
    while lanes_set(has_several & (trials.choices[ranks] != NONE_LEFT)):
        close += ones(has_several & is_close(trials, ranks, least))
        ranks += 1
    count = 0
    for rank in range(ranks):
        left = lanes_set((close > 1) & is_close(trials, rank, least))
        while left:
            task.candidates[count] = rank * WIDTH + lowest_bit(left)
            count += 1
            left &= left - 1
    return count


@step
def is_close(trials: Trials, rank: int, least: Words) -> Words:
    return (trials.choices[rank] != NONE_LEFT) & (trials.risks[rank] <= least + (least >> CLOSE_BITS))


@step
def copy_lane(plan: Plan, lanes: Lanes, lane: int, copy: Lanes, slot: int) -> None:
    for row in range(plan.players * PIECES):
        copy.at[row, slot] = lanes.at[row, lane]
    for row in range(TURN_ROWS):
        copy.turn[row, slot] = lanes.turn[row, lane]
    left = carried_rows(plan)
    while left:
        for row in range(lowest_bit(left) * MOST_ARMS, lowest_bit(left) * MOST_ARMS + plan.players):
            copy.carried[row, slot] = lanes.carried[row, lane]
        left &= left - 1
    copy.rounds[0, slot] = lanes.rounds[0, lane]
