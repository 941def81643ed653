"""What some games of a candidate say about the goals."""

import math
from typing import NamedTuple

from ludosim.analysis.estimates import Z, rounded
from ludosim.analysis.goals import Status, judge, misses_under, scale_of
from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import METRICS
from ludosim.experiment import Experiment, Goal
from ludosim.players.roster import EXPERT

_ONE_SIDED_WIDTH = 0.16  # of its scale: how wide a goal with one bound counts as, for the precision that it needs


class Figure(NamedTuple):
    value: float
    margin: float

    def slack(self, goal: Goal) -> float:
        """How far inside the goal it lies, in standard errors. It is negative outside."""
        inside = min(self.value - goal.bounds.get("min", -math.inf), goal.bounds.get("max", math.inf) - self.value)
        return inside * Z / self.margin if self.margin else math.copysign(math.inf, inside)

    def is_sharp(self, goal: Goal) -> bool:
        """Whether more games would only split hairs."""
        bounds = list(goal.bounds.values())
        width = bounds[1] - bounds[0] if len(bounds) == 2 else _ONE_SIDED_WIDTH * scale_of(goal, bounds[0])
        return self.margin <= width / 8


class GoalReading(NamedTuple):
    lowest: Figure  # of the rows that the goal covers
    highest: Figure
    miss: float

    def slack(self, goal: Goal) -> float:
        return min(self.lowest.slack(goal), self.highest.slack(goal))

    def status(self, goal: Goal) -> Status:
        slack = self.slack(goal)
        return "met" if slack >= Z else "missed" if slack < -Z else "undecided"

    def worst(self, goal: Goal) -> Figure:
        return min(self.lowest, self.highest, key=lambda figure: figure.slack(goal))


class Reading(NamedTuple):
    games: int
    stalls: bool = False
    # Empty if it stalls, or a goal has no value. None stands for one that waits for the candidate's own expert.
    goals: tuple[GoalReading | None, ...] = ()
    minutes: float = 0.0
    traits: tuple[float, ...] = ()  # cheap signs of how much skill it has
    holds: bool = True  # with strong players too, as far as is known

    @property
    def miss(self) -> float:
        return sum(each.miss if each else math.inf for each in self.goals) if self.goals else math.inf

    @property
    def known(self) -> list[GoalReading]:
        return list(filter(None, self.goals))


def aims_of(experiment: Experiment) -> tuple[Goal, ...]:
    """What a reading is of: the goals, and then the objective, which has no bounds."""
    return (*experiment.goals, *filter(None, [experiment.objective]))


def read(measured: Measured) -> Reading:
    games, judgements = measured.completion.games, [judge(measured, goal) for goal in aims_of(measured.experiment)]
    if any(measured.stalls_in(j.goal.metric, of) for j in judgements for of in j.estimates) or measured.stalls:
        return Reading(games, stalls=True)
    if any(math.isinf(judgement.miss) for judgement in judgements):
        return Reading(games)
    goals = []
    for judgement in judgements:
        is_exact = METRICS[judgement.goal.metric].unit == "count"
        figures = [
            # With too few games for an interval, the value itself is all the margin that is known.
            Figure(_tidy(row.value), 0.0 if is_exact else _tidy(row.value if row.margin is None else row.margin))
            for row in judgement.estimates.values()
        ]
        goals.append(GoalReading(min(figures), max(figures), _tidy(judgement.miss)))
    return Reading(
        games, False, tuple(goals), _tidy(measured["minutes"].value), holds=EXPERT not in misses_under(measured)
    )


def _tidy(number: float | None) -> float:
    return rounded(float(number or 0)) or 0.0
