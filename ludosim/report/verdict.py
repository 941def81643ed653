"""The answer, in at most three sentences: who meets the goals, or else what changes most."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.goals import judge_all, meets_all
from ludosim.analysis.measures import Measured
from ludosim.report import findings as tell
from ludosim.report.changes import LENGTH, Change, changes_of, is_judged, with_both_ends
from ludosim.report.gauges import fair_share, gauge, given, has_one_size
from ludosim.report.goals import all_goals, best_first, bounds_text, gauge_of, told, value_text
from ludosim.report.names import quoted, some
from ludosim.report.numbers import bound
from ludosim.report.report import Finding
from ludosim.report.who_plays import check_of
from ludosim.spelling import join_words

MOST_SENTENCES = 3
_MOST_WORDS = 75  # with the question and who played, the scorecard then begins within 120
_MOST_NAMED = 3
_MOST_CLAUSES = 2
_LONG_NAME = 15  # words, after which a sentence has room for one clause
_WORTH_TELLING = 0.01


def verdict(comparison: Comparison) -> list[Finding]:
    if not any(map(is_judged, comparison.variants)):
        missed = [Finding("No goal can be shown to be met.")] if comparison.baseline.experiment.goals else []
        return [tell.too_few(comparison.baseline), *missed]
    if comparison.baseline.experiment.goals:
        return _checked(comparison, briefly(_on_goals(comparison)))
    told = _on_changes(comparison) if comparison.others else _on_one(comparison, comparison.baseline)
    return _checked(comparison, briefly(told))


def _checked(comparison: Comparison, told: list[Finding]) -> list[Finding]:
    """A dependence on who plays takes the place of the last sentences. That a finding holds is told if it fits."""
    check, depends = check_of(comparison, told) or (None, False)
    if check is None:
        return told
    if not depends:
        return briefly([*told, check])
    while len(told) > 1 and check not in briefly([*told, check]):
        told = told[:-1]
    return [*told, check]


def briefly(sentences: Iterable[Finding]) -> list[Finding]:
    kept = list(islice(sentences, MOST_SENTENCES))
    while len(kept) > 1 and sum(len(finding.text.split()) for finding in kept) > _MOST_WORDS:
        kept.pop()
    return kept


def _on_one(comparison: Comparison, measured: Measured) -> Iterator[Finding]:
    length, fairness = list(tell.length(measured)), [f for f in tell.fairness(comparison, measured) if f.metrics]
    yield from islice(tell.who_wins(measured), 1)
    # A game for points has a set length, so its fairness is the news.
    yield from fairness + length if measured.variant.rules.rounds else length + fairness
    yield from tell.feel(measured)


def _on_changes(comparison: Comparison) -> Iterator[Finding]:
    baseline = comparison.baseline
    if not is_judged(baseline):
        yield tell.too_few(baseline)
        yield Finding("It is the baseline, so no change is ranked.")
        return
    yield from _on_first_players(comparison)
    largest = _largest_changes(comparison)
    for place, changes in enumerate(largest):
        yield tell.of_changes(changes, named=place == 0 or len(comparison.others) > 1)
    if not largest:
        yield _on_no_change(comparison)
    elif largest[0][0].gauge.metric != LENGTH and (most := _most_change_in_length(comparison)):
        yield Finding(f"A game's length changes by under {most}%.", None, (LENGTH,))
    if stalling := [quoted(measured.variant) for measured in comparison.others if not is_judged(measured)]:
        yield Finding(f"In {some(stalling)}, too few games finished to say anything.")
    if fair := tell.fairness_of_all(comparison):
        yield fair
    elif len(comparison.others) == 1:
        for finding in islice(tell.fairness(comparison, comparison.others[0]), 1):
            yield finding if largest else _placed(finding)


def _placed(finding: Finding) -> Finding:
    assert finding.measured
    return finding._replace(text=f"In {quoted(finding.measured.variant)}, {finding.text[0].lower()}{finding.text[1:]}")


def _on_first_players(comparison: Comparison) -> Iterator[Finding]:
    """With a handicap or unlike players, the question is how often that player wins."""
    for each in given(comparison.variants, ("win_by_player", "1")):
        known = [measured for measured in comparison.variants if each.read(measured).value is not None]
        known.sort(key=lambda measured: (each.read(measured).value or 0) / measured.variant.table.fair_share)
        if len(known) == 1:
            yield from map(_placed, islice(tell.who_wins(known[0]), 1))
        elif known:
            least, most = (f"{each.text(each.read(m))} with {quoted(m.variant)}" for m in (known[0], known[-1]))
            fair = f", where {fair_share(known[0])} is fair" if has_one_size(known) else ""
            names = {measured.variant.strategy_names[0] for measured in known}
            who = f" (“{names.pop()}”)" if len(names) == 1 else ""
            yield Finding(f"Player 1{who} wins from {least} to {most}{fair}.", None, (each.metric,))


def _largest_changes(comparison: Comparison) -> list[list[Change]]:
    """The largest in each measure, and in length either way, with those of one variant together."""
    changes = [change for measured in comparison.others for change in changes_of(comparison, measured)]
    largest: dict[tuple[str, bool], Change] = {}
    dwarfed = max((change.size for change in changes), default=0) / 10
    for change in sorted(changes, key=lambda change: (change.gauge.metric != LENGTH, -change.size)):
        least = _WORTH_TELLING if change.gauge.metric == LENGTH else max(_WORTH_TELLING, dwarfed)
        if change.size >= least and change.gauge.metric != "win_by_player":
            largest.setdefault((change.gauge.metric, change.rises and change.gauge.metric == LENGTH), change)
    groups: list[list[Change]] = []
    for change in largest.values():
        if room := [group for group in groups if group[0].measured is change.measured and len(group) < _MOST_CLAUSES]:
            room[0].append(change)
        elif (
            all(group[0].measured is not change.measured for group in groups)
            or len(groups) == len(comparison.others) == 1
        ):
            groups.append([change])
    return groups


def _most_change_in_length(comparison: Comparison) -> str:
    ranked = gauge(LENGTH).ranked(comparison)
    return bound(*(change for _, change in ranked)) if ranked else ""


def _on_no_change(comparison: Comparison) -> Finding:
    if len(comparison.others) == 1 and (sameness := tell.likeness(comparison, comparison.others[0])):
        return sameness
    most = _most_change_in_length(comparison)
    within = f": a game's length changes by under {most}%" if most else ""
    return Finding(f"No sizable change from {quoted(comparison.baseline.variant)} was found{within}.", None, (LENGTH,))


def _on_goals(comparison: Comparison) -> Iterator[Finding]:
    ranked, goals = best_first(comparison.variants), comparison.baseline.experiment.goals
    meeting, best = list(filter(meets_all, ranked)), ranked[0]
    if not meeting:
        yield from _on_nearest(comparison, best)
    elif len(goals) == 1 and comparison.others and len(meeting) <= _MOST_NAMED:
        yield from _on_one_goal(meeting, ranked[len(meeting) :])
    elif len(meeting) > _MOST_NAMED:
        count = f"All {len(ranked)}" if meeting == ranked else f"{len(meeting)} of the {len(ranked)}"
        which = _spelled_out(best) if len(goals) == 1 else ""
        yield Finding(f"{count} variants meet {all_goals(best.experiment)}{which}.")
        yield _described(comparison, best, f"The shortest of them is {quoted(best.variant)}:")
        yield from _on_baseline(comparison)
    else:
        names = join_words(quoted(measured.variant) for measured in meeting)
        only = "Only " if len(meeting) == 1 < len(ranked) else ""
        yield Finding(f"{only}{names} {'meets' if len(meeting) == 1 else 'meet'} {all_goals(best.experiment)}.")
        yield _described(comparison, best, f"With {quoted(best.variant)}," if len(meeting) > 1 else "There,")
        yield from _on_baseline(comparison)


def _spelled_out(measured: Measured) -> str:
    (goal,) = measured.experiment.goals
    each = gauge_of(goal, measured.experiment)
    said = each.say(bounds_text(goal, each))
    return " that " + re.sub(r"(within|at most) at most", r"\1", said)


def _on_one_goal(meeting: Sequence[Measured], others: Sequence[Measured]) -> Iterator[Finding]:
    metrics = (meeting[0].experiment.goals[0].metric,)
    names = join_words(map(_with_value, meeting))
    yield Finding(f"The goal{_spelled_out(meeting[0])} is met by {names}.", None, metrics)
    yield from _on_the_rest(others)


def _on_the_rest(variants: Sequence[Measured]) -> Iterator[Finding]:
    """Those that do not meet the one goal, from the nearest."""
    for status, verb in ("missed", "missed by"), ("undecided", "undecided for"):
        these = [measured for measured in variants if judge_all(measured)[0].status == status]
        if len(these) > _MOST_NAMED:
            yield Finding(f"It is {verb} {len(these)}, from {_with_value(these[0])} to {_with_value(these[-1])}.")
        elif these:
            yield Finding(f"It is {verb} {join_words(map(_with_value, these))}.")


def _with_value(measured: Measured) -> str:
    (judgement,) = judge_all(measured)
    each = gauge_of(judgement.goal, measured.experiment)
    value = "stalls" if measured.stalls else each.with_unit(value_text(judgement, each))
    return f"{quoted(measured.variant)} ({value})"


def _on_nearest(comparison: Comparison, nearest: Measured) -> Iterator[Finding]:
    judgements, name = judge_all(nearest), quoted(nearest.variant)
    short = sorted((j for j in judgements if j.status != "met"), key=lambda j: (j.status != "missed", -j.miss))
    is_open = all(judgement.status == "undecided" for judgement in short)
    worst = [judgement for judgement in short if is_open or judgement.status == "missed"]
    del worst[1 if len(name.split()) > _LONG_NAME else _MOST_CLAUSES :]
    reasons = ", and ".join(told(judgement, nearest.experiment) for judgement in worst)
    metrics = tuple(judgement.goal.metric for judgement in worst)
    if comparison.others:
        yield Finding(f"No variant {'is shown to meet' if is_open else 'meets'} {all_goals(nearest.experiment)}.")
        count = f", with {len(judgements) - len(short)} of {len(judgements)} met" if len(judgements) > 1 else ""
        yield Finding(f"The nearest is {name}{count}: {reasons}.", nearest, metrics)
    elif len(judgements) > 1:
        yield Finding(f"{name} meets {len(judgements) - len(short)} of the {len(judgements)} goals.")
        yield Finding(f"{'Undecided' if is_open else 'Not met'}: {reasons}.", nearest, metrics)
    else:
        yield Finding(
            f"{name} {'is not shown to meet' if is_open else 'misses'} the goal: {reasons}.", nearest, metrics
        )
    if is_open and all(judgement.estimates for judgement in short):
        yield Finding("That is too close to call, and more games may decide it.")
    elif len(judgements) == 1 and len(comparison.others) > 1:
        farthest = [measured for measured in best_first(comparison.variants) if not measured.stalls][-1]
        if farthest is not nearest:
            yield Finding(f"The farthest is {_with_value(farthest)}.")


def _described(comparison: Comparison, measured: Measured, opening: str) -> Finding:
    """Its length, and its values in the goals."""
    experiment, baseline = measured.experiment, comparison.baseline
    has_length = any(goal.metric.startswith("minutes") for goal in experiment.goals)
    typical = gauge("minutes_median")
    both_ends = typical.differs(comparison, measured) and with_both_ends(typical, measured, baseline)
    clauses = [] if has_length else [both_ends or typical.told(measured)]
    for judgement in judge_all(measured):
        each = gauge_of(judgement.goal, experiment)
        clauses.append(each.say(value_text(judgement, each)))
    *first, last = clauses[: _MOST_CLAUSES + (len(opening.split()) <= _LONG_NAME)]
    text = f"{opening} {', '.join([*first, f'and {last}' if first else last])}."
    return Finding(text, measured, tuple(goal.metric for goal in experiment.goals))


def _on_baseline(comparison: Comparison) -> Iterator[Finding]:
    baseline = comparison.baseline
    missed = [judgement for judgement in judge_all(baseline) if judgement.status == "missed"]
    if missed and not baseline.stalls:
        worst = max(missed, key=lambda judgement: judgement.miss)
        text = f"The baseline falls short: {told(worst, baseline.experiment)}."
        yield Finding(text, baseline, (worst.goal.metric,))
