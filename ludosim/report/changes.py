"""A game's length, and what else a variant changes. A difference is told only if it survives Holm's correction."""

import math
from collections.abc import Iterator, Sequence

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import Estimate
from ludosim.analysis.measures import Measured
from ludosim.report.gauges import Gauge, gauge, has_one_size
from ludosim.report.names import kind_of_player, quoted, sentence, some_titles
from ludosim.report.numbers import bound, plain, size_of

LENGTH = "minutes"
_LEAST_TOLD = 0.005  # of a change in length
_WORTH_TELLING = 0.02  # of another change, weighted against one in length
_WEIGHTS = {"skill_win_rate": 1.5, "skill_elo": 0.5, "captures": 0.4, "comeback_share": 0.8}


def is_judged(measured: Measured) -> bool:
    return not measured.stalls and measured["rolls"].margin is not None


def with_both_ends(each: Gauge, measured: Measured, baseline: Measured) -> str | None:
    """None if the two would read the same."""
    new, old = each.read(measured), each.read(baseline)
    places = each.places_apart(new, old)
    if new.value is None or old.value is None or each.shown(new, places) == each.shown(old, places):
        return None
    before = each.text(old, places)
    if each.metric == "skill_win_rate" and baseline.rival != measured.rival:
        before += f" against {kind_of_player(baseline.rival, baseline.experiment)} ones"
    return f"{each.told(measured, places)}, {'up' if new.value > old.value else 'down'} from {before}"


def length(measured: Measured, named: bool) -> str:
    """The 9 in 10 is left out where a goal has told it."""
    is_told = any(goal.metric == "minutes_p90" for goal in measured.goals)
    gauges = map(gauge, ["minutes_median"] if is_told else ["minutes_median", "minutes_p90"])
    known = [each for each in gauges if each.read(measured).value is not None] or [gauge(LENGTH)]
    told = ", and ".join(each.told(measured) for each in known)
    return sentence(f"in {quoted(measured.variant)}, {told}" if named else told)


def on_length(comparison: Comparison, variants: Sequence[Measured]) -> Iterator[str]:
    """Of these changed variants: the one that lengthens its baseline most and the one that shortens it most."""
    wanted, each = set(variants), gauge(LENGTH)
    ranked = [(measured, change) for measured, change in each.ranked(comparison) if measured in wanted]
    largest: dict[tuple[Measured, bool], str] = {}
    for measured, change in ranked:
        key = comparison.baseline_of(measured), (change.value or 0) > 0
        if key not in largest and each.differs(comparison, measured) and abs(change.value or 0) >= _LEAST_TOLD:
            largest[key] = f"With {_versus(comparison, measured)}, {_longer_or_shorter(measured, key[0], change)}."
    if largest:
        yield from list(largest.values())[: 2 if len(comparison.baselines) == 1 else 3]
    elif ranked:
        names = some_titles(measured.variant for measured, _ in ranked)
        most = bound(*(change for _, change in ranked))
        yield f"With {names}, these players' games are about as long: the change is under {most}%."
    else:
        yield length(variants[0], named=True)


def _longer_or_shorter(measured: Measured, baseline: Measured, change: Estimate) -> str:
    typical, rises = gauge("minutes_median"), (change.value or 0) > 0
    new, old = typical.read(measured), typical.read(baseline)
    told = f"games are {plain(size_of(change), 'share')} {'longer' if rises else 'shorter'}"
    places = typical.places_apart(new, old)
    gap = typical.shown(new, places) - typical.shown(old, places)
    if None in (new.value, old.value) or not gap or (gap > 0) != rises:
        return told
    now, before = typical.in_words(new, places), typical.text(old, places)
    return f"{told} (typically {now} minutes, {'up' if rises else 'down'} from {before})"


def on_the_rest(comparison: Comparison, variants: Sequence[Measured]) -> Iterator[str]:
    """The one largest change in skill, captures or comebacks. `on_length` has named a lone variant."""
    sizes: dict[tuple[Measured, Gauge], float] = {}
    for measured in variants:
        baseline = comparison.baseline_of(measured)
        skill = "skill_win_rate" if has_one_size([measured, baseline]) else "skill_elo"
        for each in map(gauge, [skill, "captures", "comeback_share"]):
            if each.differs(comparison, measured):
                floor = {"share": 0.05, "elo": 100}.get(each.unit, 1)  # or a change near 0 would dwarf all others
                new, old = (max(each.read(one).value or 0, 0) + floor for one in (measured, baseline))
                sizes[measured, each] = _WEIGHTS[each.metric] * abs(math.log(new / old))
    if max(sizes.values(), default=0) >= _WORTH_TELLING:
        measured, each = max(sizes, key=sizes.__getitem__)
        if clause := with_both_ends(each, measured, comparison.baseline_of(measured)):
            yield sentence(f"with {_versus(comparison, measured)}, {clause}" if variants[1:] else clause)


def _versus(comparison: Comparison, measured: Measured) -> str:
    """Its name, and its baseline's where that is not plainly the first variant."""
    if comparison.baselines == [comparison.baseline]:
        return quoted(measured.variant)
    return f"{quoted(measured.variant)} in place of {quoted(comparison.baseline_of(measured).variant)}"
