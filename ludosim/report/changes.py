"""How a variant differs from its baseline, a clause for each measure, with both ends.

A clause claims a difference only if it survives Holm's correction.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import Estimate
from ludosim.analysis.measures import Measured
from ludosim.report.gauges import Gauge, gauge, given, has_one_size, scorecard_gauges
from ludosim.report.names import kind_of_player
from ludosim.report.numbers import plain, size_of, told_apart

LENGTH = "minutes"
_ALSO_TOLD = ("late_lead_changes", None), ("first_entry_turns_p90", None)


class Change(NamedTuple):
    measured: Measured
    gauge: Gauge
    clause: str
    size: float  # about the relative change, weighted so that the measures compare
    rises: bool


def is_judged(measured: Measured) -> bool:
    return not measured.stalls and measured["rolls"].margin is not None


def changes_of(comparison: Comparison, measured: Measured) -> list[Change]:
    """The length first, and then the largest first. Who wins is left to `fairness.py`."""
    pair = [comparison.baseline_of(measured), measured]
    if not all(map(is_judged, pair)):
        return []
    told_elsewhere = "minutes_median", "minutes_p90", "win_by_order", "win_by_player", "place_by_order"
    unfit = "skill_elo" if has_one_size(pair) else "skill_win_rate"
    gauges = [each for each in scorecard_gauges(pair) if each.metric not in (*told_elsewhere, unfit)]
    others = (change for each in [*gauges, *given(pair, *_ALSO_TOLD)] for change in _change(comparison, measured, each))
    return [
        *_length(comparison, measured),
        *_playing_on(comparison, measured),
        *sorted(others, key=lambda change: -change.size),
    ]


def with_both_ends(each: Gauge, measured: Measured, baseline: Measured) -> str | None:
    """None if the two would read the same."""
    new, old = each.read(measured), each.read(baseline)
    now, before = told_apart(new, old, each.unit, each.signed, each.declared.places)
    if new.value is None or old.value is None or now == before:
        return None
    if now == "0" and each.declared.at_zero:
        return each.say(now)
    if each.metric == "skill_win_rate" and baseline.rival != measured.rival:
        before += f" against {kind_of_player(baseline.rival, baseline.experiment)} ones"
    return f"{each.about(measured).say(now)}, {'up' if new.value > old.value else 'down'} from {before}"


def _change(comparison: Comparison, measured: Measured, each: Gauge) -> Iterator[Change]:
    baseline = comparison.baseline_of(measured)
    if each.differs(comparison, measured) and (clause := with_both_ends(each, measured, baseline)):
        new, old = (each.read(one).value or 0 for one in (measured, baseline))
        floor = {"share": 0.05, "elo": 100}.get(each.unit, 1)  # or a change near 0 would dwarf all others
        size = abs(math.log(max(new + floor, 0.01) / max(old + floor, 0.01)))
        yield Change(measured, each, clause, each.declared.weight * size, new > old)


def _playing_on(comparison: Comparison, measured: Measured) -> Iterator[Change]:
    """A baseline that ends with its first winner has no such wait to compare with."""
    each = gauge("minutes_after_winner", None, measured)
    if (wait := each.read(measured).value) and not comparison.baseline_of(measured).rows(each.metric):
        yield Change(measured, each, each.told(measured), wait / (measured[LENGTH].value or wait), True)


def _length(comparison: Comparison, measured: Measured) -> Iterator[Change]:
    length, baseline = gauge(LENGTH), comparison.baseline_of(measured)
    change = length.change(comparison, measured)
    if not length.differs(comparison, measured) or not change.value:
        return
    rises, typical = change.value > 0, gauge("minutes_median")
    new, old = typical.read(measured), typical.read(baseline)
    now, before = told_apart(new, old, "number", False, None)
    has_ends = now != before and ((new.value or 0) > (old.value or 0)) == rises
    ends = f"typically {now} minutes, {'up' if rises else 'down'} from {before}" if has_ends else ""
    clause = f"games are {_percent(change)} {'longer' if rises else 'shorter'}"
    yield Change(measured, length, f"{clause} ({ends})" if ends else clause, abs(math.log1p(change.value)), rises)


def _percent(change: Estimate) -> str:
    text = plain(size_of(change), "share")
    return "under 1%" if float(text.strip("%").replace(",", "")) == 0 else text
