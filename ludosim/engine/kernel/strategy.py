"""Scoring the legal moves by the mover's weights, and keeping the best. Twin of `game/features.py` and `bots.py`."""

from numba import int16, uint8

from ludosim.engine.kernel.board import allows_blockade, another_is_on, is_offered, on_track, shelters
from ludosim.engine.kernel.lanes import Bytes, Mask, Words, convert, every, lowest_bit, no_lane, step, where
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.players import is_locked
from ludosim.engine.kernel.scratch import Minds, Moves, Sight
from ludosim.engine.kernel.threats import count_threats, find_chases, find_quarry, yards_aiming_at
from ludosim.engine.layout import (
    DISTINCT,
    FIRST_DIE,
    LAST_DIE,
    OFFERS,
    PASS_WEIGHT,
    PASSES,
    PIECES,
    STRATEGY,
    WEIGHTS,
    Lanes,
)
from ludosim.engine.plan import Plan
from ludosim.rules.settings import YARD
from ludosim.strategies.features import FEATURES
from ludosim.strategies.weights import HIGHEST_SCORE

(
    CAPTURE, VICTIM_PROGRESS, PROGRESS, ENTER, HOME, REACH_STRETCH, IN_STRETCH, REACH_SAFE, LEAVE_SAFE, MAKE_BLOCKADE,
    BREAK_BLOCKADE, LARGER_DIE, THREATS_LEFT, THREATS_ENTERED, DANGER_LEFT, DANGER_ENTERED, CHASE, LEAVE_CHASE,
    SENT_BACK, SETBACK, GAIN, JUMP, UNLOCK, HUNT, POINTS,
) = range(len(FEATURES))  # fmt: skip

ILLEGAL = -HIGHEST_SCORE - 1


@step
def uses(plan: Plan, features: int) -> bool:
    """Whether anyone weighs one of these features, which are bits."""
    return plan.features_used & features != 0


@step
def needs_victims(plan: Plan) -> bool:
    return uses(plan, 1 << CAPTURE | 1 << VICTIM_PROGRESS | 1 << UNLOCK | 1 << POINTS)


@step
def load_weights(plan: Plan, lanes: Lanes, weights: Rows) -> None:
    """Gives each lane the weights of its mover."""
    wanted = plan.features_used | plan.anyone_passes * (1 << PASS_WEIGHT | 1 << PASSES)
    wanted |= plan.anyone_is_distinct << DISTINCT
    for strategy in range(plan.strategies):
        plays, left = lanes.carried[STRATEGY] == strategy, wanted
        while left:
            row = lowest_bit(left)
            weights[row] = where(plays, plan.weights[strategy * WEIGHTS + row], weights[row])
            left &= left - 1


@step
def keep_best_moves(plan: Plan, lanes: Lanes, sight: Sight, moves: Moves, minds: Minds, may_pass: Mask) -> Mask:
    """Leaves only the moves with the highest score legal. Returns where passing scores as high."""
    score_moves(plan, lanes, sight, moves, minds)
    best = every(ILLEGAL, int16)
    for offer in range(OFFERS):
        if is_offered(plan, offer):
            for piece in range(PIECES):
                move = offer * PIECES + piece
                best = max(best, where(moves.legal[move], minds.score[move], ILLEGAL))
    passes = no_lane()
    if plan.anyone_passes:
        passes = may_pass & (best != ILLEGAL) & (minds.weights[PASSES] != 0) & (minds.weights[PASS_WEIGHT] >= best)
        best = where(passes, minds.weights[PASS_WEIGHT], best)
    for offer in range(OFFERS):
        if is_offered(plan, offer):
            for piece in range(PIECES):
                moves.legal[offer * PIECES + piece] &= minds.score[offer * PIECES + piece] == best
    return passes


@step
def score_moves(plan: Plan, lanes: Lanes, sight: Sight, moves: Moves, minds: Minds) -> None:
    at, weights = lanes.at, minds.weights
    threats, chases, leaving = rows(PIECES, at[0]), rows(PIECES, no_lane()), rows(PIECES, weights[0])
    if uses(plan, 1 << CHASE | 1 << LEAVE_CHASE | 1 << HUNT):
        find_quarry(plan, at, sight, minds.quarry)

    if uses(plan, 1 << THREATS_LEFT | 1 << DANGER_LEFT):
        count_threats(plan, lanes, sight, at, 0, threats)
    if uses(plan, 1 << LEAVE_CHASE):
        find_chases(plan, lanes, minds.quarry, at, 0, chases)
    for piece in range(PIECES):
        leaving[piece] = score_leaving(plan, lanes, sight, weights, piece, threats[piece], chases[piece])

    for offer in range(plan.offers):
        first = offer * PIECES
        if uses(plan, 1 << THREATS_ENTERED | 1 << DANGER_ENTERED):
            count_threats(plan, lanes, sight, moves.target, first, threats)
        if uses(plan, 1 << CHASE | 1 << HUNT):
            find_chases(plan, lanes, minds.quarry, moves.target, first, chases)
        smallest = min(moves.using[FIRST_DIE] - 1, moves.using[LAST_DIE] - 1) + 1  # 0, which is no die, wraps round
        larger_die = worth(weights[LARGER_DIE], moves.using[offer] > smallest)
        for piece in range(PIECES):
            landing = score_landing(plan, lanes, sight, weights, moves, first, piece, threats[piece], chases[piece])
            minds.score[first + piece] = leaving[piece] + landing + larger_die
        if plan.features_used >> SENT_BACK:
            for piece in range(PIECES):
                minds.score[first + piece] += score_gains(plan, lanes, weights, moves, first, piece, chases[piece])


@step
def score_leaving(
    plan: Plan, lanes: Lanes, sight: Sight, weights: Rows, piece: int, threats: Bytes, chases: Mask
) -> Words:
    """The features of where the piece stands, which are the same for any die."""
    origin = lanes.at[piece]
    safe, paired = shelters(plan, origin), in_pair(plan, lanes.at, piece, origin)
    exposure = wide(exposure_of(plan, lanes, sight, origin, threats, safe, paired))
    return (
        weights[PROGRESS] * wide(origin)
        + worth(weights[ENTER], origin == YARD)
        + worth(weights[IN_STRETCH], origin > plan.lap)
        + worth(weights[LEAVE_SAFE], safe)
        + worth(weights[BREAK_BLOCKADE], paired)
        + exposure * (weights[THREATS_LEFT] + weights[DANGER_LEFT] * wide(origin))
        + worth(weights[LEAVE_CHASE], chases)
    )


@step
def score_landing(
    plan: Plan,
    lanes: Lanes,
    sight: Sight,
    weights: Rows,
    moves: Moves,
    first: int,
    piece: int,
    threats: Bytes,
    chases: Mask,
) -> Words:
    origin, target, victim = lanes.at[piece], moves.target[first + piece], moves.victim[first + piece]
    safe, paired = shelters(plan, target), in_pair(plan, lanes.at, piece, target)
    exposure = wide(exposure_of(plan, lanes, sight, target, threats, safe, paired))
    return (
        worth(weights[CAPTURE], victim != 0)
        + weights[VICTIM_PROGRESS] * wide(victim)
        + worth(weights[HOME], (origin < plan.home) & (target >= plan.home))
        + worth(weights[REACH_STRETCH], (origin <= plan.lap) & (target > plan.lap))
        + worth(weights[REACH_SAFE], safe)
        + worth(weights[MAKE_BLOCKADE], paired)
        + exposure * (weights[THREATS_ENTERED] + weights[DANGER_ENTERED] * wide(target))
        + worth(weights[CHASE], chases)
    )


@step
def score_gains(plan: Plan, lanes: Lanes, weights: Rows, moves: Moves, first: int, piece: int, chases: Mask) -> Words:
    """The features of what a move wins or loses besides its squares, which most tables do not weigh."""
    origin, target, captures = lanes.at[piece], moves.target[first + piece], moves.victim[first + piece] != 0
    gain = wide(max(target, origin) - origin)
    score = (
        worth(weights[SENT_BACK], target == YARD)
        + weights[SETBACK] * wide(where(target <= plan.lap, max(target, origin) - target, 0))
        + weights[GAIN] * gain
    )
    if plan.jumps:
        score += weights[JUMP] * wide(target - min(target, moves.landing[first + piece]))
    if plan.locks:
        score += worth(worth(weights[UNLOCK], captures) + worth(weights[HUNT], chases), is_locked(lanes, 0))
    if plan.rounds:
        home = where((origin < plan.home) & (target >= plan.home), plan.home_points, 0)
        score += weights[POINTS] * (gain + wide(home) + wide(where(captures, plan.capture_points, 0)))
    return score


@step
def exposure_of(
    plan: Plan, lanes: Lanes, sight: Sight, place: Bytes, threats: Bytes, safe: Mask, paired: Mask
) -> Bytes:
    """Where the square or a pair protects a piece, only an entry that captures still threatens it."""
    if not plan.entry_captures:
        return where(safe | paired, 0, threats)
    barred = paired if plan.two_per_square else paired & allows_blockade(plan, place) if plan.blockades else no_lane()
    by_entry = where(barred, every(0, uint8), yards_aiming_at(plan, lanes, sight, place))
    return where(safe | paired, by_entry, threats)


@step
def in_pair(plan: Plan, at: Rows, piece: int, progress: Bytes) -> Mask:
    if not plan.blockades | plan.pairs_safe | plan.two_per_square:
        return no_lane()
    paired = on_track(plan, progress) & another_is_on(at, 0, piece, progress)
    return paired if plan.pairs_safe | plan.two_per_square else paired & allows_blockade(plan, progress)


@step
def wide(value: Bytes) -> Words:
    return convert(value, int16)


@step
def worth(weight: Words, present: Mask) -> Words:
    return where(present, weight, 0)
