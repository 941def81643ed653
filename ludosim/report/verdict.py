"""The answer in a few sentences, which always tell of length and fairness, and what else is worth knowing."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.estimates import ALPHA, difference
from ludosim.analysis.goals import judge_all, meets_all, objective_of, standing
from ludosim.analysis.measures import Measured
from ludosim.experiment import Goal
from ludosim.report.cautions import no_winner
from ludosim.report.changes import is_judged, length, on_length, on_the_rest
from ludosim.report.fairness import fairness, has_unfair_seats, on_fairness, seats, who_wins
from ludosim.report.gauges import fair_share, gauge, is_lopsided
from ludosim.report.goals import all_goals, best_first, gauge_of, told
from ludosim.report.names import quoted, sentence, some_titles
from ludosim.report.numbers import plain
from ludosim.report.skill import skill_or_luck
from ludosim.report.who_plays import on_effects, on_levels, on_misses, on_passing, passing_pays
from ludosim.rules.settings import NEUTRAL
from ludosim.spelling import join_words

_FAR_BEYOND = 20  # times the usual length: a game that is not over by then is taken never to end
_MOST_CLAUSES = 3


def verdict(comparison: Comparison) -> Iterator[str]:
    judged, named = list(filter(is_judged, comparison.variants)), len(comparison.variants) > 1
    if unjudged := [measured for measured in comparison.variants if not is_judged(measured)]:
        others = some_titles(measured.variant for measured in unjudged[1:]) if unjudged[1:] else ""
        yield _why_unjudged(unjudged[0]) + (f" Nothing is concluded of {others} either." if others else "")
    if not judged:
        return
    changed = [each for each in comparison.changed if is_judged(each) and is_judged(comparison.baseline_of(each))]
    yield from islice(on_passing(comparison, changed), 1)
    subject = judged[0]
    if comparison.baseline.experiment.every_goal:
        ranked = best_first([each for each in comparison.variants if each.goals or each.experiment.objective])
        subject = ranked[0] if is_judged(ranked[0]) else subject
        yield from _on_goals(ranked)
        yield from length_and_fairness(comparison, subject)
        yield from islice(chain(on_misses(subject, named), on_levels(comparison, subject)), 1)
        return
    yield from _on_player_1(judged, named)
    if changed:
        yield from on_length(comparison, changed)
        yield from on_the_rest(comparison, changed)
        yield on_fairness(comparison, changed)
        yield from islice(on_effects(comparison), 1)
    else:
        yield from length_and_fairness(comparison, subject)
        yield from () if named else skill_or_luck(subject, named)
        yield from islice(on_levels(comparison, subject), 1)


def length_and_fairness(comparison: Comparison, measured: Measured) -> list[str]:
    """Of one variant: as changes, if it has a baseline to be compared with."""
    if not is_judged(measured):
        return []
    if measured in comparison.changed and is_judged(comparison.baseline_of(measured)):
        return [*on_length(comparison, [measured]), on_fairness(comparison, [measured])]
    named = len(comparison.variants) > 1
    return [length(measured, named), fairness(comparison, measured, named)]


def further_findings(comparison: Comparison) -> Iterator[str]:
    """What no column shows. One that holds for several variants is said once."""
    judged = list(filter(is_judged, comparison.variants))
    if same := [
        each for each in comparison.changed if comparison.has_same_moves(each) and not passing_pays(comparison, each)
    ]:
        is_identical = all(comparison.has_same_moves(each, by_seat=True) for each in same)
        seated = "" if is_identical else ", though not always from the same seats"
        yield f"{some_titles(each.variant for each in same)} played the baseline's very games{seated}."
    if comparison.variants[1:] and (unfair := [each for each in judged if has_unfair_seats(comparison, each)]):
        too = f" The same goes for {some_titles(each.variant for each in unfair[1:])}." if unfair[1:] else ""
        yield f"In {quoted(unfair[0].variant)}, {seats(unfair[0])}.{too}"
    for measured in judged[:1]:
        yield from on_effects(comparison) if comparison.changed else on_levels(comparison, measured)


def _why_unjudged(measured: Measured) -> str:
    name, (games, unfinished), most = quoted(measured.variant), measured.completion, measured.variant.rules.max_rolls
    if not measured.stalls:
        return f"In {name}, too few games finished to say how long or how fair it is."
    usual = measured["rolls"].value
    if most >= (NEUTRAL["max_rolls"] if usual is None else _FAR_BEYOND * usual):
        fate = "some games never end" if unfinished < games else "no game ever ends"
    else:
        fate = f"{'some' if unfinished < games else 'all'} games are cut short by max_rolls"
    return (
        f"In {name}, {fate}: {no_winner(measured.completion, most)} ({plain(measured['unfinished_share'], 'share')})."
    )


def _on_player_1(variants: Sequence[Measured], named: bool) -> Iterator[str]:
    """With a handicap or unlike players, the question is how often that player wins, at tables of each size."""
    each, by_size = gauge("win_by_player", "1"), dict[int, list[Measured]]()
    uneven = [measured for measured in variants if measured.variant.is_uneven]
    for measured in sorted(list(filter(is_lopsided, uneven)) or uneven[:1], key=lambda m: each.read(m).value or 0):
        by_size.setdefault(measured.variant.table.sides, []).append(measured)
    for _, (least, *others) in sorted(by_size.items()):
        if others:
            ends = " to ".join(f"{each.text(each.read(end))} with {quoted(end.variant)}" for end in (least, others[-1]))
            yield f"Player 1 wins from {ends}, where {fair_share(least)} is fair."
        else:
            yield sentence((f"in {quoted(least.variant)}, " if named else "") + who_wins(least))


def _on_goals(ranked: Sequence[Measured]) -> Iterator[str]:
    best, meeting = ranked[0], [measured for measured in ranked if not measured.stalls and meets_all(measured)]
    is_shared = len({measured.goals for measured in ranked}) == 1
    goals = all_goals(best.goals) if is_shared else "their goals" if meeting[1:] else "its goals"
    if not meeting:
        yield from _on_the_nearest(ranked, goals)
    elif objective := best.experiment.objective:
        yield from _on_the_objective(objective, meeting, f" that meet {goals}" if best.goals else "")
    else:
        values = join_words(told(judgement, best) for judgement in judge_all(best)[:_MOST_CLAUSES])
        if meeting[1:]:
            yield f"{some_titles((each.variant for each in meeting), 3)} meet {goals}."
            yield f"With {quoted(best.variant)}, {values}."
        else:
            yield f"{'Only ' if ranked[1:] else ''}{quoted(best.variant)} meets {goals}: {values}."


def _on_the_objective(objective: Goal, meeting: Sequence[Measured], among: str) -> Iterator[str]:
    best, each, value = meeting[0], gauge_of(objective, meeting[0]), objective_of(meeting[0])
    if value.value is None:
        yield f"None of the variants{among} has a value for “{each.title}”."
        return
    peers = [measured for measured in meeting if standing(measured)[1] == standing(best)[1]]
    if peers != meeting:
        among += " for strong players too"
    most = "highest" if objective.aim == "maximize" else "lowest"
    yield f"Of the variants{among}, {quoted(best.variant)} has the {most} “{each.title}”: {each.say(value)}."
    for rival in peers[1:2]:
        p = difference(value, objective_of(rival)).p
        if objective_of(rival).value is not None and (p is None or p >= ALPHA):
            yield f"{quoted(rival.variant)} may be as good."


def _on_the_nearest(ranked: Sequence[Measured], goals: str) -> Iterator[str]:
    nearest, name = ranked[0], quoted(ranked[0].variant)
    unmet = [judgement for judgement in judge_all(nearest) if judgement.status != "met"]
    missed = sorted((each for each in unmet if each.status == "missed"), key=lambda each: -each.miss)
    reasons = join_words(told(judgement, nearest) for judgement in (missed or unmet)[:_MOST_CLAUSES])
    if ranked[1:]:
        yield f"No variant {'meets' if missed else 'is shown to meet'} {goals}. The nearest is {name}: {reasons}."
    else:
        yield f"{name} {'falls short' if missed else f'is not shown to meet {goals}'}: {reasons}."
    if not missed and all(judgement.estimates for judgement in unmet):
        yield "That is too close to call, and more games may decide it."
