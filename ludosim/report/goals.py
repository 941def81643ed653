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


def value_text(judgement: Judgement, each: Gauge) -> str:
    """The value, or the range of several. It has the digits to show on which side of a bound it lies."""
    known = sorted((e for e in judgement.estimates.values() if e.value is not None), key=lambda e: e.value or 0)
    ends = dict.fromkeys(beside_bounds(estimate, judgement.goal, each) for estimate in known[:1] + known[-1:])
    return " to ".join(ends) or MISSING


def told(judgement: Judgement, measured: Measured, with_goal: bool = True) -> str:
    each = gauge_of(judgement.goal, measured)
    if math.isinf(judgement.miss):
        return f"“{each.title}” has no value"
    return each.say(value_text(judgement, each)) + (
        f" (goal: {bounds_text(judgement.goal, each)})" if with_goal else ""
    )


def aim_words(goal: Goal, experiment: Experiment) -> str:
    """Such as "the highest “Skill, in Elo”"."""
    return f"the {'highest' if goal.aim == 'maximize' else 'lowest'} “{gauge_of(goal, experiment).title}”"


def best_first(variants: Sequence[Measured]) -> list[Measured]:
    """Those that meet every goal, by the objective or from the shortest game, and then the others, from the nearest."""

    def rank(measured: Measured) -> tuple[object, ...]:
        judgements, minutes = judge_all(measured), measured["minutes"].value or math.inf
        unmet, is_judged = sum(j.status != "met" for j in judgements), measured.goals or measured.experiment.objective
        miss = sum(j.miss for j in judgements if j.estimates or measured.variant.name not in measured.experiment.spared)
        return not is_judged, measured.stalls, *standing(measured), miss, unmet, minutes

    return sorted(variants, key=rank)


def beside_bounds(estimate: Estimate, goal: Goal, each: Gauge) -> str:
    def side(number: float) -> list[int]:
        return [(number > bound + 1e-9) - (number < bound - 1e-9) for bound in goal.bounds.values()]

    tries = [each.text(estimate, places) for places in (None, 1, 2, 3)]
    scale = 100 if each.unit == "share" else 1
    true = (
        text for text in tries if side(float(text.strip("%").replace(",", "")) / scale) == side(estimate.value or 0)
    )
    return next(true, tries[0])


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
