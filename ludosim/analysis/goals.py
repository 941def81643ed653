"""Whether a variant meets its goals, and whether the goals make sense for a run."""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ludosim.analysis.estimates import Estimate, rounded
from ludosim.analysis.measures import Measured
from ludosim.analysis.methods import Rows
from ludosim.analysis.metrics import METRICS
from ludosim.analysis.tally import NO_GAMES
from ludosim.config.tree import Remarks
from ludosim.experiment import AGAINST, OF_SKILL, OWN, UNDER, UNSKILLED, Experiment, Goal, Variant, side_name
from ludosim.players.roster import EXPERT
from ludosim.rules.settings import MOST_ARMS
from ludosim.sources import sources_of
from ludosim.spelling import find_name, quote, suggest

Status = Literal["met", "undecided", "missed"]
_OF_LISTED_PLAYERS = "win_by_player", "win_by_strategy", "place_by_player"
_WORST_FIRST: tuple[Status, ...] = ("missed", "undecided", "met")
_SMALLEST_SCALE = {
    "share": 0.25,
    "number": 1.0,
    "count": 1.0,
    "elo": 25.0,
}  # or a miss of a bound near 0 would outweigh all others


class Judgement(NamedTuple):
    goal: Goal
    status: Status  # the worst of its rows'
    estimates: Rows  # the rows that it covers; none where the variant has no such row
    statuses: dict[str | None, Status]
    miss: float  # how far the worst value lies outside, relative to its bound; 0 inside, and infinite with no value


def judge(measured: Measured, goal: Goal) -> Judgement:
    rows = covered(measured, goal)
    statuses: dict[str | None, Status] = {of: _status(measured, goal, of) for of in rows}
    if measured.stalls:
        return Judgement(goal, "missed", rows, statuses, math.inf)
    miss = max((_miss(goal, estimate) for estimate in rows.values()), default=math.inf)
    return Judgement(goal, worst(statuses.values()) if rows else "undecided", rows, statuses, miss)


def judge_all(measured: Measured) -> list[Judgement]:
    return [judge(measured, goal) for goal in measured.goals]


def meets_all(measured: Measured) -> bool:
    return all(judgement.status == "met" for judgement in judge_all(measured))


def objective_of(measured: Measured) -> Estimate:
    """The value that is to be maximized or minimized. It has none where nothing can be concluded."""
    goal = measured.experiment.objective
    rows = covered(measured, goal) if goal else {}
    return next((row for of, row in rows.items() if goal and not measured.stalls_in(goal.metric, of)), Estimate(0))


def merit(goal: Goal, value: float | None) -> float:
    """The higher the better. The least of an edge is none, either way."""
    if value is None:
        return -math.inf
    return value if goal.aim == "maximize" else -abs(value) if METRICS[goal.metric].signed else -value


def misses_under(measured: Measured) -> dict[str, list[Judgement]]:
    """The strategies of the cross-check under which it clearly misses goals, and those goals. `expert` comes first.

    A goal about one of several unlike players has no meaning where all play alike.
    """
    experiment, variant = measured.experiment, measured.variant
    goals = [g for g in measured.goals if not (variant.has_unlike_players and g.metric in _OF_LISTED_PLAYERS)]
    missed = {}
    for name in sorted(experiment.cross_check, key=lambda name: (name != EXPERT, name == UNSKILLED)):
        played = measured.played.get(side_name(UNDER, name))
        if goals and played and played.variant.players != variant.players:
            replayed = Measured(experiment, played.variant, {OWN: played.tally})
            if found := [j for j in (judge(replayed, goal) for goal in goals) if j.status == "missed" and j.estimates]:
                missed[name] = found
    return missed


def standing(measured: Measured) -> tuple[bool, bool, float]:
    """Sorts first those that meet their goals, then those that do so for strong players too, then by the objective."""
    meets, objective = not measured.stalls and meets_all(measured), measured.experiment.objective
    if not meets:
        return True, False, 0.0
    return False, EXPERT in misses_under(measured), -merit(objective, objective_of(measured).value) if objective else 0


def worst(statuses: Iterable[Status]) -> Status:
    return min(statuses, key=_WORST_FIRST.index, default="met")


def scale_of(goal: Goal, bound: float) -> float:
    """What a distance from this bound is measured in."""
    return max(abs(bound), _SMALLEST_SCALE[METRICS[goal.metric].unit])


def goal_fault(goal: Goal) -> str | None:
    """What is wrong with a goal in any run, with the cure."""
    if (metric := METRICS.get(goal.metric)) is None:
        return f"is not a metric. {suggest(goal.metric, METRICS)}"
    if goal.in_percent and metric.unit != "share":
        return "is a number, not a share. Write it without the % sign."
    if goal.aim and metric.row and goal.of is None:
        return f"has several rows, and only one can be the best. Name it, as in {goal.metric}.1: {goal.aim}"
    least, most = (-1, MOST_ARMS - 1) if metric.signed else (0, 1)
    for bound in goal.bounds.values():
        if metric.unit == "share" and abs(bound) >= 1 and not goal.in_percent and least <= bound / 100 <= most:
            return f"is a share, so {bound:g} means {100 * bound:g}%. Write {bound:g}% or {bound / 100:g}."
        if metric.unit == "share" and not least <= bound <= most:
            return f"is a share, and cannot be {100 * bound:g}%. Keep it from {least:.0%} to {most:.0%}."
    return None


def check_goals(experiment: Experiment) -> None:
    """Raises an InputError for each goal that no variant has a row for. It plays nothing."""
    remarks = Remarks()
    for goal in experiment.every_goal:
        if fault := goal_fault(goal) or _absence(experiment, goal):
            remarks.mistake(goal.origin, f"goals.{quote(goal.key)} {fault}")
    remarks.raise_mistakes()


def _absence(experiment: Experiment, goal: Goal) -> str | None:
    offered: dict[str | None, Estimate] = {}
    for variant in experiment.variants:
        if not goal.aim and goal not in experiment.goals_of(variant) and goal not in experiment.goals:
            continue
        if covered(unplayed := _unplayed(experiment, variant), goal):
            return None
        offered |= unplayed.rows(goal.metric)
    metric = METRICS[goal.metric]
    if None in offered:
        return f"has only one row. Write {goal.metric}."
    if metric.sampled and not experiment.sampled:
        return "is left out by measures: basic. Set measures: all, or remove the goal."
    if metric.source in OF_SKILL and not experiment.skilled:
        return "is left out by skill: none. Remove that line, or the goal."
    key, listed = (
        ("cross_check", experiment.cross_check) if metric.checks else ("skill.against", experiment.skill_tables)
    )
    named = find_name(goal.of or "", experiment.roster.names)
    if (metric.checks or metric.source == AGAINST) and named and named not in listed:
        return f"needs {named} in `{key}`. Add it there, or remove the goal."
    if offered:
        return f"is not one of the rows of {goal.metric}. {suggest(goal.of, map(str, offered))}"
    if metric.checks and not experiment.cross_check:
        return "is left out by cross_check: none. Name some strategies there, or remove the goal."
    needs = metric.needs or "`players` who all play alike, and another strategy in `cross_check`"
    return f"is not measured for these rules and players: it needs {needs}. Set that, or remove the goal."


def _unplayed(experiment: Experiment, variant: Variant) -> Measured:
    return Measured(experiment, variant, dict.fromkeys(sources_of(experiment, variant), NO_GAMES))


def covered(measured: Measured, goal: Goal) -> Rows:
    if goal.of is None:
        return measured.rows(goal.metric)
    family = measured.family(goal.metric)
    of = find_name(goal.of, family)
    return {} if of is None else {of: family[of]}


def _status(measured: Measured, goal: Goal, of: str | None) -> Status:
    if measured.stalls:
        return "missed"
    estimate = measured.rows(goal.metric)[of]
    is_exact = METRICS[goal.metric].unit == "count" and estimate.n > 0
    low, high = map(rounded, (estimate.value, estimate.value) if is_exact else (estimate.low, estimate.high))
    if low is None or high is None or measured.stalls_in(goal.metric, of):
        return "undecided"
    least, most = goal.bounds.get("min", -math.inf), goal.bounds.get("max", math.inf)
    return "met" if least <= low and high <= most else "missed" if high < least or low > most else "undecided"


def _miss(goal: Goal, estimate: Estimate) -> float:
    if (value := rounded(estimate.value)) is None:
        return math.inf
    nearest = min(max(value, goal.bounds.get("min", -math.inf)), goal.bounds.get("max", math.inf))
    return abs(value - nearest) / scale_of(goal, nearest)
