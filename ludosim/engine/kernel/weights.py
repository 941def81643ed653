"""The mover's weights, and which features anyone weighs."""

from ludosim.engine.kernel.lanes import lowest_bit, where
from ludosim.engine.kernel.memory import Rows
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import DISTINCT, MISTAKES, PASS_WEIGHT, PASSES, STRATEGY, WEIGHTS, Lanes
from ludosim.engine.plan import Plan
from ludosim.players.features import FEATURES

(
    CAPTURE, VICTIM_PROGRESS, PROGRESS, ENTER, HOME, REACH_STRETCH, IN_STRETCH, REACH_SAFE, LEAVE_SAFE, MAKE_BLOCKADE,
    BREAK_BLOCKADE, LARGER_DIE, THREATS_LEFT, THREATS_ENTERED, DANGER_LEFT, DANGER_ENTERED, CHASE, LEAVE_CHASE,
    SENT_BACK, SETBACK, GAIN, JUMP, UNLOCK, HUNT, POINTS,
) = range(len(FEATURES))  # fmt: skip


@step
def uses(plan: Plan, features: int) -> bool:
    """Whether anyone weighs one of these features, which are bits."""
    return plan.features_used & features != 0


@step
def weighs_captures(plan: Plan) -> bool:
    return uses(plan, 1 << CAPTURE | 1 << UNLOCK | 1 << POINTS)


@step
def load_weights(plan: Plan, lanes: Lanes, weights: Rows) -> None:
    """Gives each lane the weights of its mover."""
    wanted = plan.features_used | plan.anyone_passes * (1 << PASS_WEIGHT | 1 << PASSES)
    wanted |= plan.anyone_is_distinct << DISTINCT | plan.anyone_slips << MISTAKES
    for strategy in range(plan.strategies):
        plays, left = lanes.carried[STRATEGY] == strategy, wanted
        while left:
            row = lowest_bit(left)
            weights[row] = where(plays, plan.weights[strategy * WEIGHTS + row], weights[row])
            left &= left - 1
