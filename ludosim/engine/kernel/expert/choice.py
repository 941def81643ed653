"""An expert's choice: each move is played in a copy of its lane, and the network judges where that leads."""

from numba import int32, uint8

from ludosim.engine.kernel.board import wrap
from ludosim.engine.kernel.dealer import side_of
from ludosim.engine.kernel.expert.inputs import Survey, see
from ludosim.engine.kernel.expert.units import fidget, odds, strength_of, units_at, units_of
from ludosim.engine.kernel.fields import lanes_at, run_game, seen_at
from ludosim.engine.kernel.lanes import Bytes, Mask, Words, every, lanes_set, lowest_bit, no_lane, where
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import (
    ANSWER,
    ASKED,
    ASKED_AFTER_ROLL,
    CALLER,
    FIRST_DIE,
    IDLE,
    LAST_DIE,
    MOVER,
    PASS_MOVE,
    PIECES,
    ROLLS,
    STATUS,
    TURN_ROWS,
    Lanes,
    Seen,
)
from ludosim.engine.plan import PLAY, Plan, Thought
from ludosim.players.network import CERTAIN, FINISHERS_MERIT, PASSING_COSTS, ROWS, WIDEST
from ludosim.rules.settings import MOST_ARMS

CHOICES = PASS_MOVE + 1
NONE_LEFT = 255


@step
def answer(plan: Plan, thought: Thought, lanes: Lanes, survey: Survey) -> None:
    """In the lanes that wait for an expert. Every lane's first choice is tried at once, then its second, and so on."""
    turn, preview, seen = lanes.turn, lanes_at(thought.preview, 0), seen_at(thought.seen, 0)
    network, choices, least = rows(1, turn[0]), rows(CHOICES, no_lane()), every(CERTAIN, int32)
    passes = rows(1, turn[0])
    for listed in range(plan.players):
        network[0] |= where(lanes.carried[CALLER] == listed + 1, thought.network_of[listed], 0)
        passes[0] |= where(lanes.carried[CALLER] == listed + 1, thought.passes[listed], 0)
    asked = ((turn[STATUS] == ASKED) | (turn[STATUS] == ASKED_AFTER_ROLL)) & (turn[ANSWER] == 0) & (network[0] != 0)
    if not lanes_set(asked):
        return
    for move in range(plan.offers * PIECES):
        choices[move] = asked & is_first_of_its_kind(lanes, move)
    may_pass = (lanes.legal[PASS_MOVE] != 0) & (passes[0] != 0) & (lanes.totals[ROLLS] <= thought.patience)
    choices[PASS_MOVE] = asked & may_pass
    tried = next_choice(choices, every(0, uint8))
    skips = fidget(lanes.totals[ROLLS])
    fidgets = asked & (lanes.totals[ROLLS] > 2 * thought.patience) & (skips < PIECES)
    if thought.task != PLAY:
        fidgets = no_lane()
    for skipped in range(PIECES - 1 if lanes_set(fidgets) else 0):
        following = next_choice(choices, tried)
        tried = where(fidgets & (skips > skipped) & (following != NONE_LEFT), following, tried)
    turn[ANSWER] |= where(asked, tried, 0)
    tried = where(fidgets | (next_choice(choices, tried) == NONE_LEFT), NONE_LEFT, tried)  # these need no judging

    while lanes_set(tried != NONE_LEFT):
        copy_position(plan, lanes, preview)
        preview.turn[STATUS] = where(tried != NONE_LEFT, ASKED, IDLE)
        preview.turn[ANSWER] = where(tried != NONE_LEFT, tried, 0)
        run_game(thought.game, thought.held_plan, thought.preview_request)
        see(plan, preview, survey, seen)
        weigh_lanes(plan, thought, seen, network, lanes_set(tried != NONE_LEFT))
        risk = risk_to(
            plan, seen, wrap(turn[MOVER] + plan.players - preview.turn[MOVER], plan.players), tried == PASS_MOVE + 1
        )
        turn[ANSWER] = where((tried != NONE_LEFT) & (risk < least), tried, turn[ANSWER])
        least, tried = min(least, risk), next_choice(choices, tried)


@step
def weigh_lanes(plan: Plan, thought: Thought, seen: Seen, network: Rows, wanted: int) -> None:
    """The only work that goes lane by lane. `wanted` has a bit for each."""
    for side in range(plan.sides):
        seen.strengths[side] = every(0, int32)
    for number in range(thought.towers):
        left = wanted
        while left:
            lane = lowest_bit(left)
            left &= left - 1
            tower = units_at(thought.networks, ((network[0, lane] - 1) * thought.towers + number) * ROWS)
            for player in range(plan.players):
                units = units_of(plan, tower, seen, player, lane)
                seen.strengths[side_of(plan, player), lane] += strength_of(units, tower)


@step
def next_choice(choices: Rows, after: Bytes) -> Bytes:
    """Both are answers, which count the moves from 1."""
    following = every(NONE_LEFT, uint8)
    for move in range(PASS_MOVE, -1, -1):
        following = where(choices[move] & (after <= move), move + 1, following)
    return following


@step
def is_first_of_its_kind(lanes: Lanes, move: int) -> Mask:
    first, piece = move - move % PIECES, move % PIECES
    is_first = lanes.legal[move] != 0
    for earlier in range(piece):
        is_first &= (lanes.legal[first + earlier] == 0) | (lanes.at[earlier] != lanes.at[piece])
    return is_first & (lanes.using[LAST_DIE] != lanes.using[FIRST_DIE]) if first == LAST_DIE * PIECES else is_first


@step
def copy_position(plan: Plan, lanes: Lanes, copy: Lanes) -> None:
    for row in range(plan.players * PIECES):
        copy.at[row] = lanes.at[row]
    for row in range(TURN_ROWS):
        copy.turn[row] = lanes.turn[row]
    left = plan.carried | plan.uneven_seats
    while left:
        for row in range(lowest_bit(left) * MOST_ARMS, lowest_bit(left) * MOST_ARMS + plan.players):
            copy.carried[row] = lanes.carried[row]
        left &= left - 1
    copy.rounds[0] = lanes.rounds[0]


@step
def risk_to(plan: Plan, seen: Seen, mover: Bytes, passes: Mask) -> Words:
    """Twin of `Expert._risk`. `mover` is where the one who chose now sits, from the next mover on."""
    own = merit = risk = every(0, int32)
    mover = wrap(mover, plan.sides)
    for side in range(plan.sides):
        own, merit = where(mover == side, seen.strengths[side], own), where(mover == side, seen.merits[side], merit)
    own -= where(passes, every(PASSING_COSTS, int32), 0)
    for side in range(plan.sides):
        settled = max(min(merit - seen.merits[side], 1), -1) * WIDEST
        lead = where(merit | seen.merits[side] == 0, max(min(own - seen.strengths[side], WIDEST), -WIDEST), settled)
        is_rival = (mover != side) & (seen.merits[side] < FINISHERS_MERIT // 2)
        risk += where(is_rival, odds(lead + WIDEST) >> 3, 0)
    return risk
