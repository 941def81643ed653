"""What some games of a candidate say about the goals, and the log of a whole search, which the manifest keeps."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from ludosim.analysis.estimates import Z, rounded
from ludosim.analysis.goals import judge, misses_under
from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import METRICS
from ludosim.errors import InputError
from ludosim.experiment import Experiment, Goal
from ludosim.players.roster import EXPERT


@dataclass(frozen=True)
class GoalReading:
    lowest: float  # of the rows that the goal covers
    highest: float
    margin: float
    miss: float

    def worst(self, goal: Goal) -> float:
        return min(self.lowest, self.highest, key=lambda value: _inside(value, goal))

    def slack(self, goal: Goal) -> float:
        """How far inside the goal it lies, in standard errors. It is negative outside."""
        inside = _inside(self.worst(goal), goal)
        return inside * Z / self.margin if self.margin else math.copysign(math.inf, inside)


@dataclass(frozen=True)
class Reading:
    games: int
    stalls: bool = False
    # Empty if it stalls, or a goal has no value. None stands for one whose players have not learned these rules.
    goals: tuple[GoalReading | None, ...] = ()
    minutes: float = 0.0
    holds: bool = True  # with strong players too, as far as is known


class Tried(BaseModel):
    changes: int
    reading: Reading


class Finalist(BaseModel):
    name: str  # of its variant
    changes: dict[str, Any]
    without: dict[str, Reading | Literal["refused", "untried"]]  # for each key, the reading of the other changes alone


class SearchLog(BaseModel):
    combinations: int
    games: int
    refused: int
    tried: list[Tried]
    finalists: list[Finalist]
    is_spent: bool  # the budget ended it
    ruled_out: int  # every candidate with fewer changes than this was refused, or clearly missed
    keys: int  # the most changes that a candidate could have
    is_limited: bool = False  # by `most_changes`


def read_log(experiment: Experiment) -> SearchLog:
    try:
        return SearchLog.model_validate(experiment.search_log)
    except ValidationError:
        raise InputError("manifest.json: `search_log` is damaged. Run the design into this folder again.") from None


def aims_of(experiment: Experiment) -> tuple[Goal, ...]:
    """The goals, and then the objective, which has no bounds."""
    return (*experiment.goals, *filter(None, [experiment.objective]))


def read(measured: Measured, aims: Sequence[Goal]) -> Reading:
    games, judgements = measured.completion.games, [judge(measured, goal) for goal in aims]
    if measured.stalls or any(measured.stalls_in(j.goal.metric, of) for j in judgements for of in j.estimates):
        return Reading(games, stalls=True)
    if any(math.isinf(judgement.miss) for judgement in judgements):
        return Reading(games)
    goals = []
    for judgement in judgements:
        rows, is_exact = judgement.estimates.values(), METRICS[judgement.goal.metric].unit == "count"
        values = [_tidy(row.value) for row in rows]
        # With too few games for an interval, the value itself is all the margin that is known.
        margin = max(abs(_tidy(row.value if row.margin is None else row.margin)) for row in rows)
        goals.append(GoalReading(min(values), max(values), 0.0 if is_exact else margin, _tidy(judgement.miss)))
    return Reading(games, False, tuple(goals), _tidy(measured["minutes"].value), EXPERT not in misses_under(measured))


def _inside(value: float, goal: Goal) -> float:
    return min(value - goal.bounds.get("min", -math.inf), goal.bounds.get("max", math.inf) - value)


def _tidy(number: float | None) -> float:
    return rounded(float(number or 0)) or 0.0
