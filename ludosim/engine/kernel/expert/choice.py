"""An expert's choice with no look ahead: each move is played in a copy of its lane, and the network rates that."""

from typing import NamedTuple

from numba import int32, uint8, uint32

from ludosim.engine.kernel.board import wrap
from ludosim.engine.kernel.expert.inputs import encode
from ludosim.engine.kernel.expert.network import find_strengths, odds
from ludosim.engine.kernel.fields import BLOCK_BYTES, REQUEST_BYTES, inputs_at, lanes_at, run_game
from ludosim.engine.kernel.lanes import Bytes, Mask, Words, every, lanes_set, lowest_bit, no_lane, where
from ludosim.engine.kernel.memory import Rows, offset, rows, unset_rows
from ludosim.engine.kernel.steps import step, subroutine
from ludosim.engine.layout import (
    ANSWER,
    ASKED,
    ASKED_AFTER_ROLL,
    FIRST_DIE,
    IDLE,
    LAST_DIE,
    MOVER,
    PASS_MOVE,
    PIECES,
    PLAYING,
    ROLLS,
    STATUS,
    TURN_ROWS,
    Inputs,
    Lanes,
)
from ludosim.engine.plan import TRIAL, ExpertSeat, Plan, Task
from ludosim.players.network import CERTAIN, FINISHERS_MERIT, PASSING_COSTS, WIDEST
from ludosim.rules.settings import MOST_ARMS

CHOICES = PASS_MOVE + 1
RANKS = CHOICES + 1
NONE_LEFT = 255


class Trials(NamedTuple):
    """Each lane's first choice, its second, and so on. A choice is an ANSWER, and NONE_LEFT follows the last."""

    choices: Rows
    risks: Rows


@step
def is_asked(lanes: Lanes) -> Mask:
    return (lanes.turn[STATUS] == ASKED) | (lanes.turn[STATUS] == ASKED_AFTER_ROLL)


@step
def list_choices(plan: Plan, lanes: Lanes, asked: Mask, may_pass: Mask, choices: Rows) -> None:
    """The distinct moves in order, and then the pass."""
    open_moves = rows(CHOICES, no_lane())
    for move in range(plan.offers * PIECES):
        open_moves[move] = asked & is_first_of_its_kind(lanes, move)
    passing = where(asked & may_pass & (lanes.legal[PASS_MOVE] != 0), PASS_MOVE + 1, NONE_LEFT)
    last = every(0, uint8)
    for rank in range(RANKS):
        following = where(last <= PASS_MOVE, passing, NONE_LEFT)
        for move in range(plan.offers * PIECES - 1, rank - 1, -1):
            following = where(open_moves[move] & (last <= move), move + 1, following)
        last = choices[rank] = following
        if rank and not lanes_set(last != NONE_LEFT):
            return


@step
def is_first_of_its_kind(lanes: Lanes, move: int) -> Mask:
    first, piece = move - move % PIECES, move % PIECES
    is_first = lanes.legal[move] != 0
    for earlier in range(piece):
        is_first &= (lanes.legal[first + earlier] == 0) | (lanes.at[earlier] != lanes.at[piece])
    return is_first & (lanes.using[LAST_DIE] != lanes.using[FIRST_DIE]) if first == LAST_DIE * PIECES else is_first


@subroutine
def choose(plan: Plan, task: Task, expert: ExpertSeat, lanes: Lanes, trials: Trials) -> Words:
    """Answers each lane with its least risky choice, and returns that risk. A sole choice is not tried."""
    trial, inputs, turn = scratch(task, TRIAL), inputs_at(task.inputs, 0), lanes.turn
    least, has_several, rank = every(CERTAIN, int32), trials.choices[1] != NONE_LEFT, 0
    turn[ANSWER] = where(trials.choices[0] != NONE_LEFT, trials.choices[0], turn[ANSWER])
    while lanes_set(has_several & (trials.choices[rank] != NONE_LEFT)):
        choice = trials.choices[rank]
        is_tried = has_several & (choice != NONE_LEFT)
        copy_position(plan, lanes, trial, is_tried)
        trial.turn[ANSWER] = where(is_tried, choice, 0)
        step_scratch(task, TRIAL)
        encode(plan, trial, inputs)
        find_strengths(plan, expert, inputs, lanes_set(is_tried))
        chooser = wrap(turn[MOVER] + plan.players - trial.turn[MOVER], plan.players)
        risk = trials.risks[rank] = risk_to(plan, inputs, chooser, choice == PASS_MOVE + 1)
        turn[ANSWER] = where(is_tried & (risk < least), choice, turn[ANSWER])
        least = where(is_tried, min(least, risk), least)
        rank += 1
    return least


@subroutine
def finish_roll(plan: Plan, task: Task, expert: ExpertSeat, block: int) -> None:
    """Plays a block of the scratch on, until each of its games is over or is to roll."""
    lanes, everywhere = scratch(task, block), ~no_lane()
    trials = Trials(unset_rows(RANKS, every(0, uint8)), unset_rows(RANKS, every(0, int32)))
    while True:
        step_scratch(task, block)
        if not lanes_set(is_asked(lanes)):
            return
        list_choices(plan, lanes, is_asked(lanes), everywhere if expert.passes else no_lane(), trials.choices)
        choose(plan, task, expert, lanes, trials)


@step
def scratch(task: Task, block: int) -> Lanes:
    return lanes_at(task.scratch, block * BLOCK_BYTES)  # type: ignore[no-any-return]


@step
def step_scratch(task: Task, block: int) -> None:
    """Plays what its lanes have been given, up to their next choice or roll."""
    scratch(task, block).totals[ROLLS] = every(0, uint32)  # so that they never run out of rolls
    run_game(task.game, task.stepped_plan, offset(task.scratch_requests, block * REQUEST_BYTES))


@step
def carried_rows(plan: Plan) -> int:
    return plan.carried | plan.uneven_seats


@step
def copy_position(plan: Plan, lanes: Lanes, copy: Lanes, plays_on: Mask) -> None:
    for row in range(plan.players * PIECES):
        copy.at[row] = lanes.at[row]
    for row in range(TURN_ROWS):
        copy.turn[row] = lanes.turn[row]
    left = carried_rows(plan)
    while left:
        for row in range(lowest_bit(left) * MOST_ARMS, lowest_bit(left) * MOST_ARMS + plan.players):
            copy.carried[row] = lanes.carried[row]
        left &= left - 1
    copy.rounds[0] = lanes.rounds[0]
    copy.turn[STATUS] = where(plays_on, PLAYING, IDLE)


@step
def risk_to(plan: Plan, inputs: Inputs, chooser: Bytes, passes: Mask) -> Words:
    """Twin of `Expert._risk`. `chooser` is where the one who chose now sits, from the next mover on."""
    own = merit = risk = every(0, int32)
    chooser = wrap(chooser, plan.sides)
    for side in range(plan.sides):
        own = where(chooser == side, inputs.strengths[side], own)
        merit = where(chooser == side, inputs.merits[side], merit)
    own -= where(passes, every(PASSING_COSTS, int32), 0)
    for side in range(plan.sides):
        settled = max(min(merit - inputs.merits[side], 1), -1) * WIDEST
        lead = max(min(own - inputs.strengths[side], WIDEST), -WIDEST)
        is_rival = (chooser != side) & (inputs.merits[side] < FINISHERS_MERIT // 2)
        risk += where(is_rival, odds(where(merit | inputs.merits[side] == 0, lead, settled) + WIDEST) >> 3, 0)
    return risk
