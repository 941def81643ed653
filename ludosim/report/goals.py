"""Goals in words, and variants in the order of how well they serve a designer."""

import math
from collections.abc import Sequence

from ludosim.analysis.estimates import Estimate
from ludosim.analysis.goals import Judgement, judge_all, standing
from ludosim.analysis.measures import Measured
from ludosim.experiment import Experiment, Goal
from ludosim.report.gauges import Gauge, gauge, has_one_size
from ludosim.report.numbers import MISSING, exact
from ludosim.spelling import find_name

_LENGTHS = "minutes_median", "minutes_p90", "minutes", "minutes_p99"


def gauge_of(goal: Goal, about: Experiment | Measured) -> Gauge:
    experiment = about.experiment if isinstance(about, Measured) else about
    return gauge(goal.metric, goal.of and (find_name(goal.of, experiment.roster.names) or goal.of), about)


def bounds_on(each: Gauge, measured: Measured) -> dict[str, float]:
    """Those of the goal that covers it, if any does."""
    goals = (goal for goal in measured.goals if goal.metric == each.metric and goal.of in (None, each.of))
    return next((goal.bounds for goal in goals), {})


def all_goals(goals: Sequence[Goal]) -> str:
    return {1: "the goal", 2: "both goals"}.get(len(goals), f"all {len(goals)} goals")


def bounds_text(goal: Goal, each: Gauge) -> str:
    least, most = (None if bound is None else exact(bound, each.unit) for bound in (goal.least, goal.most))
    return f"{least} to {most}" if least and most else f"at least {least}" if least else f"at most {most}"


def in_signs(goal: Goal, each: Gauge) -> str:
    """Its bounds, for a column's heading."""
    if len(goal.bounds) == 2:
        return bounds_text(goal, each)
    ((side, bound),) = goal.bounds.items()
    return f"{'≥' if side == 'min' else '≤'}{exact(bound, each.unit)}"


def value_text(judgement: Judgement, each: Gauge) -> str:
    """The value, or the range of several."""
    return " to ".join(dict.fromkeys(beside_bounds(end, judgement.goal, each) for end in _ends(judgement))) or MISSING


def told(judgement: Judgement, measured: Measured, with_goal: bool = True) -> str:
    each, ends = gauge_of(judgement.goal, measured), _ends(judgement)
    if math.isinf(judgement.miss) or not ends:
        return f"“{each.title}” has no value"
    clause = each.say(*ends, places=_places_beside(ends, judgement.goal, each))
    return f"{clause} (goal: {bounds_text(judgement.goal, each)})" if with_goal else clause


def _ends(judgement: Judgement) -> list[Estimate]:
    known = sorted((e for e in judgement.estimates.values() if e.value is not None), key=lambda e: e.value or 0)
    return known[:1] + known[-1:]


def best_first(variants: Sequence[Measured]) -> list[Measured]:
    """Those that meet every goal, by the objective or from the shortest game, and then the others, from the nearest."""

    def rank(measured: Measured) -> tuple[object, ...]:
        judgements, minutes = judge_all(measured), measured["minutes"].value or math.inf
        unmet, is_judged = sum(j.status != "met" for j in judgements), measured.goals or measured.experiment.objective
        miss = sum(j.miss for j in judgements if j.estimates or measured.variant.name not in measured.experiment.spared)
        return not is_judged, measured.stalls, *standing(measured), miss, unmet, minutes

    return sorted(variants, key=rank)


def beside_bounds(estimate: Estimate, goal: Goal, each: Gauge) -> str:
    return each.text(estimate, _places_beside([estimate], goal, each))


def _places_beside(estimates: Sequence[Estimate], goal: Goal, each: Gauge) -> int | None:
    """The decimals that show on which side of each bound the values lie."""

    def sides(number: float) -> list[int]:
        return [(number > bound + 1e-9) - (number < bound - 1e-9) for bound in goal.bounds.values()]

    for places in None, 1, 2, 3:
        if all(sides(each.shown(estimate, places)) == sides(estimate.value or 0) for estimate in estimates):
            return places
    return None


def axes_of(variants: Sequence[Measured]) -> tuple[Gauge, Gauge]:
    """Length and skill, in the metrics that the goals use."""
    experiment = variants[0].experiment
    wanted = [goal.metric for goal in experiment.every_goal]
    length = next((metric for metric in wanted if metric in _LENGTHS), _LENGTHS[0])
    skill = next((metric for metric in wanted if metric in ("skill_elo", "skill_edge")), "")
    skill = skill or ("skill_win_rate" if has_one_size(variants) else "skill_elo")
    return gauge(length, None, experiment), gauge(skill, None, experiment)


def best_tradeoffs(variants: Sequence[Measured]) -> list[Measured]:
    """From the shortest game: each rewards skill clearly more than any that is shorter."""
    length, skill = axes_of(variants)
    known = [measured for measured in variants if None not in (length.read(measured).value, skill.read(measured).low)]
    best: list[Measured] = []
    for measured in sorted(known, key=lambda m: (length.read(m).value or 0, -(skill.read(m).value or 0))):
        if not best or (skill.read(measured).low or 0) > (skill.read(best[-1]).value or 0):
            best.append(measured)
    return best
