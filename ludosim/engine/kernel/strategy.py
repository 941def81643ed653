"""Scoring the legal moves by the mover's weights, and keeping the best. Twin of `players/weights.py`."""

from numba import uint8

from ludosim.engine.kernel.board import (
    allows_blockade,
    comes_home,
    is_offered,
    is_open,
    no_other_is_on,
    on_track,
    shelters,
)
from ludosim.engine.kernel.captures import end_of, find_victims
from ludosim.engine.kernel.lanes import Bytes, Mask, Words, as_score, every, no_lane, where
from ludosim.engine.kernel.memory import Rows
from ludosim.engine.kernel.players import is_locked
from ludosim.engine.kernel.scratch import Moves, Scoring, View
from ludosim.engine.kernel.steps import step
from ludosim.engine.kernel.threats import chases, count_threats, find_hunters, find_quarry, no_yard_aims_at
from ludosim.engine.kernel.weights import (
    BREAK_BLOCKADE,
    CAPTURE,
    CHASE,
    DANGER_ENTERED,
    DANGER_LEFT,
    ENTER,
    GAIN,
    HOME,
    HUNT,
    IN_STRETCH,
    JUMP,
    LARGER_DIE,
    LEAVE_CHASE,
    LEAVE_SAFE,
    MAKE_BLOCKADE,
    POINTS,
    PROGRESS,
    REACH_SAFE,
    REACH_STRETCH,
    SENT_BACK,
    SETBACK,
    THREATS_ENTERED,
    THREATS_LEFT,
    UNLOCK,
    VICTIM_PROGRESS,
    uses,
)
from ludosim.engine.layout import FIRST_DIE, LAST_DIE, OFFERS, PASS_WEIGHT, PASSES, PIECES, SUM, Lanes
from ludosim.engine.plan import Plan
from ludosim.players.features import MOST_THREATS
from ludosim.players.weights import HIGHEST_SCORE
from ludosim.rules.settings import START, YARD

ILLEGAL = -HIGHEST_SCORE - 1


@step
def keep_best_moves(
    plan: Plan, lanes: Lanes, view: View, moves: Moves, scoring: Scoring, may_pass: Mask, slips: Mask
) -> Mask:
    """Leaves only the moves with the highest score legal, unless it `slips`. Returns where passing scores as high."""
    score_moves(plan, lanes, view, moves, scoring)
    best = as_score(ILLEGAL)
    for offer in range(OFFERS):
        if is_offered(plan, offer):
            for piece in range(PIECES):
                move = offer * PIECES + piece
                best = max(best, where(moves.legal[move], scoring.score[move], ILLEGAL))
    passes = no_lane()
    if plan.anyone_passes:
        passes = may_pass & (best != ILLEGAL) & (scoring.weights[PASSES] != 0) & (scoring.weights[PASS_WEIGHT] >= best)
        best = where(passes, scoring.weights[PASS_WEIGHT], best)
    for offer in range(OFFERS):
        if is_offered(plan, offer):
            for piece in range(PIECES):
                moves.legal[offer * PIECES + piece] &= (scoring.score[offer * PIECES + piece] == best) | slips
    return passes & ~slips


@step
def score_moves(plan: Plan, lanes: Lanes, view: View, moves: Moves, scoring: Scoring) -> None:
    """Piece by piece, which keeps few values alive at once."""
    if uses(plan, 1 << CHASE | 1 << LEAVE_CHASE | 1 << HUNT):
        find_quarry(plan, lanes.at, view, scoring.quarry)
    if uses(plan, 1 << THREATS_LEFT | 1 << DANGER_LEFT | 1 << THREATS_ENTERED | 1 << DANGER_ENTERED):
        find_hunters(plan, lanes, view, scoring)
    own_moves = min(plan.offers, SUM + plan.sum_is_own_move)
    for offer in range(own_moves * uses(plan, 1 << VICTIM_PROGRESS)):
        find_victims(plan, lanes.at, view, moves, offer * PIECES, scoring.victim)
    for piece in range(PIECES):
        leaving = score_leaving(plan, lanes, view, scoring, piece)
        for offer in range(own_moves):
            landing = score_landing(plan, lanes, view, scoring, moves, offer, piece)
            scoring.score[offer * PIECES + piece] = leaving + landing
        if own_moves < plan.offers:  # a sum that only enters makes the first die's entry
            scoring.score[SUM * PIECES + piece] = scoring.score[piece]
    if uses(plan, 1 << LARGER_DIE):
        smallest = min(moves.using[FIRST_DIE] - 1, moves.using[LAST_DIE] - 1) + 1  # 0, which is no die, wraps round
        for move in range(plan.offers * PIECES):
            scoring.score[move] += worth(plan, scoring.weights, LARGER_DIE, moves.using[move // PIECES] > smallest)


@step
def score_leaving(plan: Plan, lanes: Lanes, view: View, scoring: Scoring, piece: int) -> Words:
    """The features of where the piece stands, which are the same for any die."""
    origin, weights, exposure = lanes.at[piece], scoring.weights, every(0, uint8)
    if uses(plan, 1 << THREATS_LEFT | 1 << DANGER_LEFT):
        exposure = exposure_of(plan, lanes, view, scoring, piece, origin)
    score = (
        (weight_of(plan, weights, PROGRESS) + times(plan, weights, DANGER_LEFT, exposure)) * as_score(origin)
        + times(plan, weights, THREATS_LEFT, exposure)
        + worth(plan, weights, ENTER, origin == YARD)
        + worth(plan, weights, IN_STRETCH, origin > plan.lap)
        + worth(plan, weights, LEAVE_SAFE, shelters(plan, origin))
        + worth(plan, weights, BREAK_BLOCKADE, in_pair(plan, lanes.at, piece, origin))
    )
    if uses(plan, 1 << LEAVE_CHASE):
        score += worth(plan, weights, LEAVE_CHASE, chases(plan, lanes, scoring.quarry, origin))
    return score


@step
def score_landing(
    plan: Plan, lanes: Lanes, view: View, scoring: Scoring, moves: Moves, offer: int, piece: int
) -> Words:
    move, weights, exposure, chasing = offer * PIECES + piece, scoring.weights, every(0, uint8), no_lane()
    origin, target = lanes.at[piece], end_of(plan, moves, move)
    if uses(plan, 1 << THREATS_ENTERED | 1 << DANGER_ENTERED):
        exposure = exposure_of(plan, lanes, view, scoring, piece, target)
    if uses(plan, 1 << CHASE | 1 << HUNT):
        chasing = chases(plan, lanes, scoring.quarry, target)
    score = (
        times(plan, weights, DANGER_ENTERED, exposure) * as_score(target)
        + times(plan, weights, THREATS_ENTERED, exposure)
        + worth(plan, weights, CAPTURE, moves.captures[move] != 0)
        + times(plan, weights, VICTIM_PROGRESS, scoring.victim[move])
        + worth(plan, weights, HOME, comes_home(plan, origin, target))
        + worth(plan, weights, REACH_STRETCH, (origin <= plan.lap) & (target > plan.lap))
        + worth(plan, weights, REACH_SAFE, shelters(plan, target))
        + worth(plan, weights, MAKE_BLOCKADE, in_pair(plan, lanes.at, piece, target))
        + worth(plan, weights, CHASE, chasing)
    )
    if plan.features_used >> SENT_BACK:
        score += score_gains(plan, lanes, weights, moves, move, origin, chasing)
    return score


@step
def score_gains(
    plan: Plan, lanes: Lanes, weights: Rows, moves: Moves, move: int, origin: Bytes, chasing: Mask
) -> Words:
    """The features of what a move wins or loses besides its squares, which most tables do not weigh."""
    target, captures = end_of(plan, moves, move), moves.captures[move] != 0
    gain = as_score(max(target, origin) - origin)
    score = (
        worth(plan, weights, SENT_BACK, target == YARD)
        + times(plan, weights, SETBACK, where(target <= plan.lap, max(target, origin) - target, 0))
        + weight_of(plan, weights, GAIN) * gain
    )
    if plan.jumps:
        score += weights[JUMP] * as_score(moves.target[move] - min(moves.target[move], moves.landing[move]))
    if plan.locks:
        score += where(
            is_locked(lanes, 0), worth(plan, weights, UNLOCK, captures) + worth(plan, weights, HUNT, chasing), 0
        )
    if plan.rounds:
        home = where(comes_home(plan, origin, target), plan.home_points, 0)
        score += weights[POINTS] * (gain + as_score(home) + as_score(where(captures, plan.capture_points, 0)))
    return score


@step
def exposure_of(plan: Plan, lanes: Lanes, view: View, scoring: Scoring, piece: int, place: Bytes) -> Bytes:
    """Where the square or a pair protects a piece, only an entry that captures still threatens it."""
    by_entry = every(0, uint8)
    if plan.entry_captures or not (plan.safe_squares & 1):
        by_entry = where(no_yard_aims_at(plan, scoring, place), 0, 1)
    alone, threats = is_alone(plan, lanes.at, piece, place), count_threats(plan, lanes, scoring, place)
    exposure = where(on_track(plan, place), min(threats + by_entry, MOST_THREATS), 0)
    exposed = is_open(plan, place) & alone
    if plan.own_start_safe:
        exposed &= place != START
    if not plan.entry_captures:
        return where(exposed, exposure, 0)
    barred = ~alone if plan.two_per_square else ~alone & allows_blockade(plan, place) if plan.blockades else no_lane()
    return where(exposed, exposure, where(barred | ~on_track(plan, place), 0, by_entry))


@step
def is_alone(plan: Plan, at: Rows, piece: int, place: Bytes) -> Mask:
    """For a place on the track: that the piece has no partner there with which it makes a pair under these rules."""
    if not plan.blockades | plan.pairs_safe | plan.two_per_square:
        return ~no_lane()
    alone = no_other_is_on(at, 0, piece, place)
    return alone if plan.pairs_safe | plan.two_per_square else alone | ~allows_blockade(plan, place)


@step
def in_pair(plan: Plan, at: Rows, piece: int, place: Bytes) -> Mask:
    return on_track(plan, place) & ~is_alone(plan, at, piece, place)


@step
def weight_of(plan: Plan, weights: Rows, feature: int) -> Words:
    """Plainly 0 if nobody weighs the feature, so that a kernel with the plan compiled in drops its work."""
    return weights[feature] if uses(plan, 1 << feature) else as_score(0)


@step
def worth(plan: Plan, weights: Rows, feature: int, present: Mask) -> Words:
    return where(present, weight_of(plan, weights, feature), 0)


@step
def times(plan: Plan, weights: Rows, feature: int, value: Bytes) -> Words:
    return weight_of(plan, weights, feature) * as_score(value)
