"""Scoring the legal moves by the mover's weights, and keeping the best. Twin of `game/bots.py`."""

from typing import NamedTuple

from numba import int16

from ludosim.engine.kernel.board import another_is_on, in_play, is_safe, on_track
from ludosim.engine.kernel.lanes import Bytes, Mask, Words, convert, every, lowest_bit, no_lane, step, where
from ludosim.engine.kernel.memory import Pointer, Rows, rows
from ludosim.engine.kernel.state import MOST_DICE, PIECES, Games, Moves, Sight
from ludosim.engine.kernel.threats import count_threats, find_chases, find_quarry
from ludosim.engine.layout import PASS_WEIGHT, PASSES, WEIGHTS, Plan
from ludosim.rules.settings import YARD
from ludosim.strategies.features import FEATURES
from ludosim.strategies.weights import HIGHEST_SCORE

(
    CAPTURE, VICTIM_PROGRESS, PROGRESS, ENTER, HOME, REACH_STRETCH, IN_STRETCH, REACH_SAFE, LEAVE_SAFE, MAKE_BLOCKADE,
    BREAK_BLOCKADE, LARGER_DIE, THREATS_LEFT, THREATS_ENTERED, DANGER_LEFT, DANGER_ENTERED, CHASE, LEAVE_CHASE,
) = range(len(FEATURES))  # fmt: skip

ILLEGAL = -HIGHEST_SCORE - 1


class Minds(NamedTuple):
    weights: Rows  # the mover's
    quarry: Rows
    score: Rows


@step
def uses(plan: Plan, feature: int) -> bool:
    return plan.features_used & 1 << feature != 0


@step
def needs_victims(plan: Plan) -> bool:
    return uses(plan, CAPTURE) or uses(plan, VICTIM_PROGRESS)


@step
def load_weights(plan: Plan, games: Games, table: Pointer, weights: Rows) -> None:
    """Gives each lane the weights of its mover."""
    wanted = plan.features_used | plan.anyone_passes * (1 << PASS_WEIGHT | 1 << PASSES)
    for strategy in range(plan.strategies):
        plays, left = games.strategy[0] == strategy, wanted
        while left:
            row = lowest_bit(left)
            weights[row] = where(plays, table[strategy * WEIGHTS + row], weights[row])
            left &= left - 1


@step
def keep_best_moves(plan: Plan, games: Games, sight: Sight, moves: Moves, minds: Minds, may_pass: Mask) -> Mask:
    """Leaves only the moves with the highest score legal. Returns where passing scores as high."""
    score_moves(plan, games, sight, moves, minds)
    best = every(ILLEGAL, int16)
    for die in range(MOST_DICE):
        if in_play(plan, die):
            for piece in range(PIECES):
                move = die * PIECES + piece
                best = max(best, where(moves.legal[move], minds.score[move], ILLEGAL))
    passes = no_lane()
    if plan.anyone_passes:
        passes = may_pass & (best != ILLEGAL) & (minds.weights[PASSES] != 0) & (minds.weights[PASS_WEIGHT] >= best)
        best = where(passes, minds.weights[PASS_WEIGHT], best)
    for die in range(MOST_DICE):
        if in_play(plan, die):
            for piece in range(PIECES):
                moves.legal[die * PIECES + piece] &= minds.score[die * PIECES + piece] == best
    return passes


@step
def score_moves(plan: Plan, games: Games, sight: Sight, moves: Moves, minds: Minds) -> None:
    at, weights = games.at, minds.weights
    threats, chases, leaving = rows(PIECES, at[0]), rows(PIECES, no_lane()), rows(PIECES, weights[0])
    if uses(plan, CHASE) or uses(plan, LEAVE_CHASE):
        find_quarry(plan, at, sight, minds.quarry)

    if uses(plan, THREATS_LEFT) or uses(plan, DANGER_LEFT):
        count_threats(plan, games, at, 0, threats)
    if uses(plan, LEAVE_CHASE):
        find_chases(plan, at, minds.quarry, at, 0, chases)
    for piece in range(PIECES):
        leaving[piece] = score_leaving(plan, weights, at, piece, threats[piece], chases[piece])

    for die in range(plan.dice):
        first = die * PIECES
        if uses(plan, THREATS_ENTERED) or uses(plan, DANGER_ENTERED):
            count_threats(plan, games, moves.target, first, threats)
        if uses(plan, CHASE):
            find_chases(plan, at, minds.quarry, moves.target, first, chases)
        for piece in range(PIECES):
            landing = score_landing(plan, weights, at, moves, die, piece, threats[piece], chases[piece])
            minds.score[first + piece] = leaving[piece] + landing


@step
def score_leaving(plan: Plan, weights: Rows, at: Rows, piece: int, threats: Bytes, chases: Mask) -> Words:
    """The features of where the piece stands, which are the same for either die."""
    origin = at[piece]
    safe, paired = is_safe(plan, origin), in_pair(plan, at, piece, origin)
    exposure = wide(where(safe | paired, 0, threats))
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
    plan: Plan, weights: Rows, at: Rows, moves: Moves, die: int, piece: int, threats: Bytes, chases: Mask
) -> Words:
    origin, target, victim = at[piece], moves.target[die * PIECES + piece], moves.victim[die * PIECES + piece]
    safe, paired = is_safe(plan, target), in_pair(plan, at, piece, target)
    exposure = wide(where(safe | paired, 0, threats))
    return (
        worth(weights[CAPTURE], victim != 0)
        + weights[VICTIM_PROGRESS] * wide(victim)
        + worth(weights[HOME], (origin < plan.home) & (target >= plan.home))
        + worth(weights[REACH_STRETCH], (origin <= plan.lap) & (target > plan.lap))
        + worth(weights[REACH_SAFE], safe)
        + worth(weights[MAKE_BLOCKADE], paired)
        + worth(weights[LARGER_DIE], (moves.die[1] != 0) & (moves.die[die] > moves.die[1 - die]))
        + exposure * (weights[THREATS_ENTERED] + weights[DANGER_ENTERED] * wide(target))
        + worth(weights[CHASE], chases)
    )


@step
def in_pair(plan: Plan, at: Rows, piece: int, progress: Bytes) -> Mask:
    if plan.blockades or plan.pairs_safe or plan.two_per_square:
        return on_track(plan, progress) & another_is_on(at, 0, piece, progress)
    return no_lane()


@step
def wide(value: Bytes) -> Words:
    return convert(value, int16)


@step
def worth(weight: Words, present: Mask) -> Words:
    return where(present, weight, 0)
