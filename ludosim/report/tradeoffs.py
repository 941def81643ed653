"""The best trade-offs between a short game and one that rewards skill."""

from collections.abc import Sequence

from ludosim.analysis.measures import Measured
from ludosim.report.gauges import Gauge, gauge, has_one_size

_LENGTHS = "minutes_median", "minutes_p90", "minutes", "minutes_p99"


def axes_of(variants: Sequence[Measured]) -> tuple[Gauge, Gauge]:
    """Length and skill, in the metrics that the goals use."""
    experiment = variants[0].experiment
    wanted = [goal.metric for goal in experiment.goals]
    length = next((metric for metric in wanted if metric in _LENGTHS), _LENGTHS[0])
    skill = "skill_win_rate" if has_one_size(variants) and "skill_edge" not in wanted else "skill_edge"
    return gauge(length, None, experiment.variants), gauge(skill, None, experiment.variants)


def best_tradeoffs(variants: Sequence[Measured]) -> list[Measured]:
    """From the shortest game: each rewards skill clearly more than any that is shorter."""
    length, skill = axes_of(variants)
    known = [measured for measured in variants if None not in (length.read(measured).value, skill.read(measured).low)]
    best: list[Measured] = []
    for measured in sorted(known, key=lambda m: (length.read(m).value or 0, -(skill.read(m).value or 0))):
        if not best or (skill.read(measured).low or 0) > (skill.read(best[-1]).value or 0):
            best.append(measured)
    return best
