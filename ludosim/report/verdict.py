"""The answer, in a few sentences: who meets the goals, or else what changes most. Then fairness, and who plays."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import ALPHA, difference
from ludosim.analysis.goals import judge_all, meets_all, objective_of, standing
from ludosim.analysis.measures import Measured
from ludosim.experiment import Goal
from ludosim.report import findings as tell
from ludosim.report.changes import LENGTH, Change, changes_of, is_judged, with_both_ends
from ludosim.report.fairness import fairer, fairness, who_wins
from ludosim.report.gauges import fair_share, gauge, is_lopsided
from ludosim.report.goals import aim_words, all_goals, best_first, bounds_text, gauge_of, told, value_text
from ludosim.report.names import lowered, quoted, some
from ludosim.report.numbers import bound, exact
from ludosim.report.report import Finding
from ludosim.report.who_plays import on_misses, on_the_changes, on_the_winner
from ludosim.spelling import join_words

MOST_SENTENCES = 4
_MOST_WORDS = 100
_MOST_NAMED = 3
_MOST_CLAUSES = 2
_LONG_NAME = 15  # words, after which a sentence has room for one clause
_OF_FAIRNESS = "win_by_order", "win_by_seat", "first_player_edge"
_WORTH_TELLING = 0.01


def verdict(comparison: Comparison) -> list[Finding]:
    first, experiment = comparison.baseline, comparison.baseline.experiment
    if not any(map(is_judged, comparison.variants)):
        return [tell.too_few(first), *([Finding("No goal can be shown to be met.")] if experiment.every_goal else [])]
    if experiment.every_goal:
        ranked = best_first([each for each in comparison.variants if each.goals or experiment.objective])
        meeting = [measured for measured in ranked if not measured.stalls and meets_all(measured)]
        named = meeting[:_MOST_NAMED] if len(meeting) <= _MOST_NAMED and not experiment.objective else meeting[:1]
        misses = (miss for each in named for miss in on_misses(each, len(comparison.variants) > 1, among_people=True))
        check = next(misses, None) or on_the_winner(comparison, ranked[0])
        compared = [each for each in named or ranked if each in comparison.others][: len(named) or 1]
        is_on_fairness = any(goal.metric in _OF_FAIRNESS for goal in experiment.every_goal)
        shift = fairer(comparison, comparison.changed if is_on_fairness else compared)
        return briefly(_on_goals(comparison, ranked, meeting), shift, check)
    if len(comparison.variants) == 1:
        return briefly(_on_one(comparison, first), on_the_winner(comparison, first))
    changes = list(_on_changes(comparison))
    return briefly(changes, fairer(comparison, comparison.changed), on_the_changes(comparison, changes[:2]))


def briefly(sentences: Iterable[Finding], *closing: Finding | None) -> list[Finding]:
    """The first sentence, as many more as fit, and then the closing ones, which are never left out."""
    last = list(filter(None, closing))
    kept = list(islice(sentences, MOST_SENTENCES - len(last)))
    while len(kept) > 2 and sum(len(finding.text.split()) for finding in kept + last) > _MOST_WORDS:
        kept.pop()
    return kept + last


def _on_one(comparison: Comparison, measured: Measured) -> Iterator[Finding]:
    length, fair = list(tell.length(measured)), [f for f in fairness(comparison, measured) if f.metrics]
    yield from islice(who_wins(measured), 1)
    # A game for points has a set length, so its fairness is the news.
    yield from fair[:1] + length[:1] if measured.variant.rules.rounds else length[:1] + fair[:1]
    yield from (*tell.skill(measured), *length[1:], *tell.early_win(measured), *fair[1:])


def _on_changes(comparison: Comparison) -> Iterator[Finding]:
    if comparison.baselines and not any(map(is_judged, comparison.baselines)):
        yield tell.too_few(comparison.baselines[0])
        yield Finding("It is the baseline, so no change is ranked.")
        return
    unjudged = [measured for measured in comparison.variants if not is_judged(measured)]
    if len(comparison.variants) == 2:  # it is all that there is to say
        yield from map(tell.too_few, unjudged)
    yield from (finding for measured in comparison.changed for finding in tell.passing(comparison, measured))
    yield from _on_first_players(comparison)
    largest = _largest_changes(comparison)
    for place, changes in enumerate(largest):
        yield tell.of_changes(comparison, changes, named=place == 0 or len(comparison.variants) > 2)
    if len(comparison.variants) > 2:
        yield from _on_unjudged(unjudged)
    if not largest and any(map(is_judged, comparison.changed)):
        yield _on_no_change(comparison, but_for=unjudged)
    alone = [each for each in comparison.standards if each not in comparison.baselines and is_judged(each)]
    yield from (_placed(next(tell.length(measured))) for measured in alone)
    yield from (_placed(next(fairness(comparison, measured))) for measured in alone)


def _on_unjudged(variants: Sequence[Measured]) -> Iterator[Finding]:
    yield from map(tell.too_few, variants[:1])
    if others := [quoted(measured.variant) for measured in variants[1:]]:
        yield Finding(f"Nothing is concluded of {some(others)} either.")


def _placed(finding: Finding) -> Finding:
    assert finding.measured
    return finding._replace(text=f"In {quoted(finding.measured.variant)}, {lowered(finding.text)}")


def _on_first_players(comparison: Comparison) -> Iterator[Finding]:
    """With a handicap or unlike players, the question is how often that player wins, at tables of each size."""
    each, by_size = gauge("win_by_player", "1"), dict[int, list[Measured]]()
    uneven = [measured for measured in comparison.variants if each.read(measured).value is not None]
    for measured in sorted(filter(is_lopsided, uneven), key=lambda measured: each.read(measured).value or 0):
        by_size.setdefault(measured.variant.table.sides, []).append(measured)
    for known in [by_size[size] for size in sorted(by_size)] or ([uneven[:1]] if uneven else []):
        if len(known) == 1:
            yield from map(_placed, islice(who_wins(known[0]), 1))
            continue
        least, most = (f"{each.text(each.read(m))} with {quoted(m.variant)}" for m in (known[0], known[-1]))
        lineups = {" with ".join(f"“{name}”" for name in measured.variant.lineups[0]) for measured in known}
        who = f" ({lineups.pop()})" if len(lineups) == 1 else ""
        text = f"Player 1{who} wins from {least} to {most}, where {fair_share(known[0])} is fair."
        yield Finding(text, None, (each.metric,))


def _largest_changes(comparison: Comparison) -> list[list[Change]]:
    """From each baseline, the largest in each measure, and in length either way, with those of one variant together."""
    changes = [change for measured in comparison.changed for change in changes_of(comparison, measured)]
    largest: dict[tuple[Measured, str, bool], Change] = {}
    dwarfed = max((change.size for change in changes), default=0) / 10
    for change in sorted(changes, key=lambda change: (change.gauge.metric != LENGTH, -change.size)):
        is_length = change.gauge.metric == LENGTH
        if change.size >= _WORTH_TELLING and (is_length or change.size >= dwarfed):
            key = comparison.baseline_of(change.measured), change.gauge.metric, change.rises and is_length
            largest.setdefault(key, change)
    groups: list[list[Change]] = []
    for change in largest.values():
        own = [group for group in groups if group[0].measured is change.measured]
        if room := [group for group in own if len(group) < _MOST_CLAUSES]:
            room[0].append(change)
        elif not own:  # its length comes first, though another's changes more
            length = [c for c in changes if c.measured is change.measured and c.gauge.metric == LENGTH and c.size > 0.1]
            groups.append([*length, change] if change not in length else [change])
        elif len(groups) == len(comparison.changed) == 1:
            groups.append([change])
    firsts = {comparison.baseline_of(group[0].measured): group for group in reversed(groups)}
    return sorted(groups, key=lambda group: group not in firsts.values())


def _on_no_change(comparison: Comparison, but_for: Sequence[Measured]) -> Finding:
    if len(comparison.changed) == 1 and (sameness := tell.likeness(comparison, comparison.changed[0])):
        return sameness
    ranked = [change for _, change in gauge(LENGTH).ranked(comparison)]
    within = f": a game's length changes by under {bound(*ranked)}%" if ranked else ""
    baselines = some([quoted(measured.variant) for measured in comparison.baselines])
    return Finding(
        f"No {'other ' if but_for else ''}sizable change from {baselines} was found{within}.", None, (LENGTH,)
    )


def _on_goals(comparison: Comparison, ranked: list[Measured], meeting: list[Measured]) -> Iterator[Finding]:
    best, is_shared = ranked[0], len({measured.goals for measured in ranked}) == 1
    goals = all_goals(best.goals) if is_shared else "their goals"
    if not meeting:
        yield from _on_nearest(ranked, goals)
    elif objective := best.experiment.objective:
        yield from _on_the_best(objective, meeting, f" that meet {goals}" if any(each.goals for each in ranked) else "")
    elif is_shared and len(best.goals) == 1 < len(ranked) and len(meeting) <= _MOST_NAMED:
        names = join_words(map(_with_value, meeting))
        yield Finding(f"The goal{_spelled_out(best)} is met by {names}.", None, (best.goals[0].metric,))
        yield from _on_the_rest(ranked[len(meeting) :])
    elif len(meeting) > _MOST_NAMED:
        count = f"All {len(ranked)}" if meeting == ranked else f"{len(meeting)} of the {len(ranked)}"
        which = _spelled_out(best).removesuffix(",") if is_shared and len(best.goals) == 1 else ""
        yield Finding(f"{count} variants meet {goals}{which}.")
        shortest = min(meeting, key=lambda measured: measured["minutes"].value or 0) is best
        opening = "The shortest of them" + ("" if shortest else " that holds for strong players too")
        yield _described(comparison, best, f"{opening} is {quoted(best.variant)}:")
    else:
        names, only = (
            join_words(quoted(each.variant) for each in meeting),
            "Only " if len(meeting) == 1 < len(ranked) else "",
        )
        yield Finding(f"{only}{names} {f'meet {goals}' if meeting[1:] else f'meets {all_goals(best.goals)}'}.")
        for measured in meeting[: 1 if is_shared else None]:
            yield _described(comparison, measured, f"With {quoted(measured.variant)}," if meeting[1:] else "There,")
    if meeting and (len(best.goals) > 1 or len(meeting) > _MOST_NAMED or not is_shared):
        short = [each for each in ranked if not is_shared or each is comparison.baseline_of(best)]
        yield from islice((finding for measured in short for finding in _falling_short(measured)), 1)


def _on_the_best(objective: Goal, meeting: Sequence[Measured], among: str) -> Iterator[Finding]:
    best, each = meeting[0], gauge_of(objective, meeting[0])
    if objective_of(best).value is None:
        yield Finding(f"No variant{among.replace(' meet ', ' meets ')} has a value for “{each.title}”.")
        return
    if len({standing(measured)[1] for measured in meeting}) > 1:
        among += " for strong players too"
    aim, said = aim_words(objective, best.experiment), each.say(each.text(objective_of(best)))
    yield Finding(f"Of the variants{among}, {quoted(best.variant)} has {aim}: {said}.", best, (objective.metric,))
    for rival in meeting[1:2]:
        if standing(rival)[1] == standing(best)[1] and objective_of(rival).value is not None:
            is_clear = (difference(objective_of(best), objective_of(rival)).p or 0) < ALPHA
            is_clear &= None not in (objective_of(best).margin, objective_of(rival).margin)
            named = f"{quoted(rival.variant)} ({each.with_unit(each.text(objective_of(rival)))})"
            doubt = "" if is_clear else ", which may be as good"
            yield Finding(f"The next is {named}{doubt}.", None, (objective.metric,))


def _spelled_out(measured: Measured) -> str:
    (goal,) = measured.goals
    each = gauge_of(goal, measured.experiment)
    if each.signed or goal.most == 0:
        return f" for “{each.title}”, {bounds_text(goal, each)},"
    is_said = goal.least is None and each.is_ceiling
    return f" that {each.say(exact(goal.most or 0, each.unit) if is_said else bounds_text(goal, each))}"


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
    each = gauge_of(judgement.goal, measured)
    value = "stalls" if measured.stalls else each.with_unit(value_text(judgement, each))
    return f"{quoted(measured.variant)} ({value})"


def _on_nearest(ranked: Sequence[Measured], goals: str) -> Iterator[Finding]:
    nearest = ranked[0]
    judgements, name = judge_all(nearest), quoted(nearest.variant)
    short = sorted((j for j in judgements if j.status != "met"), key=lambda j: (j.status != "missed", -j.miss))
    is_open = all(judgement.status == "undecided" for judgement in short)
    worst = [judgement for judgement in short if is_open or judgement.status == "missed"]
    del worst[1 if len(name.split()) > _LONG_NAME else _MOST_CLAUSES :]
    reasons = ", and ".join(told(judgement, nearest) for judgement in worst)
    metrics, met = tuple(judgement.goal.metric for judgement in worst), len(judgements) - len(short)
    if len(ranked) > 1:
        yield Finding(f"No variant {'is shown to meet' if is_open else 'meets'} {goals.replace('their', 'its')}.")
        count = f", with {met} of {len(judgements)} met" if len(judgements) > 1 else ""
        yield Finding(f"The nearest is {name}{count}: {reasons}.", nearest, metrics)
    elif len(judgements) > 1:
        yield Finding(f"{name} meets {met} of the {len(judgements)} goals.")
        yield Finding(f"{'Undecided' if is_open else 'Not met'}: {reasons}.", nearest, metrics)
    else:
        yield Finding(
            f"{name} {'is not shown to meet' if is_open else 'misses'} the goal: {reasons}.", nearest, metrics
        )
    if is_open and all(judgement.estimates for judgement in short):
        yield Finding("That is too close to call, and more games may decide it.")
    elif nearest.variant.goals:
        yield from (finding for measured in ranked[1:2] for finding in _falling_short(measured))


def _described(comparison: Comparison, measured: Measured, opening: str) -> Finding:
    """Its length, and its values in the goals."""
    typical, clauses = gauge("minutes_median"), [told(each, measured, with_goal=False) for each in judge_all(measured)]
    if not any(goal.metric.startswith("minutes") for goal in measured.goals):
        changed = typical.differs(comparison, measured)
        both_ends = changed and with_both_ends(typical, measured, comparison.baseline_of(measured))
        clauses.insert(0, both_ends or typical.told(measured))
    *first, last = clauses[: _MOST_CLAUSES + (len(opening.split()) <= _LONG_NAME)]
    text = f"{opening} {', '.join([*first, f'and {last}' if first else last])}."
    return Finding(text, measured, tuple(goal.metric for goal in measured.goals))


def _falling_short(measured: Measured) -> Iterator[Finding]:
    missed = [judgement for judgement in judge_all(measured) if judgement.status == "missed"]
    if missed and not measured.stalls:
        worst = max(missed, key=lambda judgement: judgement.miss)
        text = f"{quoted(measured.variant)} falls short: {told(worst, measured)}."
        yield Finding(text, measured, (worst.goal.metric,))
