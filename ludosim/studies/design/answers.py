"""The confirmed finalists in their order, and what the whole search says of the goals."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

from ludosim.analysis.comparison import Comparison, estimate_json
from ludosim.analysis.goals import Judgement, judge, judge_all, meets_all
from ludosim.analysis.measures import Measured
from ludosim.experiment.model import OWN, UNDER, Variant, kind_of
from ludosim.rules.ruleset import in_short
from ludosim.rules.settings import written
from ludosim.runs.outcome import Outcome
from ludosim.studies.design.log import Finalist, SearchLog, read_log

_OF_LISTED_PLAYERS = "win_by_player", "win_by_strategy", "place_by_player"


class Answer(NamedTuple):
    finalist: Finalist
    measured: Measured
    meets: bool
    miss: float

    @property
    def size(self) -> int:
        return len(self.finalist.changes)


def answers(comparison: Comparison, log: SearchLog) -> list[Answer]:
    """Those that meet the goals, and then by fewest changes. None stalls, or holds fewer changes that meet them."""
    by_name = {measured.variant.name: measured for measured in comparison.variants}
    confirmed = [(finalist, by_name.get(finalist.name)) for finalist in log.finalists]
    found = [
        Answer(finalist, measured, meets_all(measured), sum(judgement.miss for judgement in judge_all(measured)))
        for finalist, measured in confirmed
        if measured and not measured.stalls
    ]

    def is_needless(answer: Answer) -> bool:
        fewer = (other for other in found if other.meets and other.size < answer.size)
        return any(other.finalist.changes.items() <= answer.finalist.changes.items() for other in fewer)

    return sorted((each for each in found if not is_needless(each)), key=lambda a: (not a.meets, a.size, a.miss))


def only_offered(outcome: Outcome) -> Outcome:
    """The baseline and the answers in their order, without the finalists that the confirmation made needless."""
    experiment, manifest = outcome.experiment, outcome.manifest
    found = answers(outcome.comparison, read_log(experiment))
    kept = list(dict.fromkeys([0, *(outcome.comparison.variants.index(answer.measured) for answer in found)]))
    offered = replace(experiment, variants=tuple(experiment.variants[at] for at in kept))
    manifest = manifest._replace(experiment=offered, data=[manifest.data[at] for at in kept])
    return Outcome(manifest, [outcome.ledgers[at] for at in kept]) if found else outcome


def answer_json(rank: int, answer: Answer) -> dict[str, Any]:
    return {
        "rank": rank,
        "meets": answer.meets,
        "changes": answer.finalist.changes,
        "rules": rules_text(answer.measured.variant, answer.finalist.changes),
        "goals": [
            {"metric": judgement.goal.metric, "of": of, **estimate_json(estimate), "goal": judgement.statuses[of]}
            for judgement in judge_all(answer.measured)
            for of, estimate in judgement.estimates.items()
        ],
        "misses_under": list(misses_under(answer.measured)) if answer.meets else [],
    }


def rules_text(variant: Variant, changes: dict[str, Any]) -> str:
    """As a RULES argument. It says who plays only where that is one of the changes."""
    players = variant.strategy_names if variant.has_unlike_players else variant.table.players
    table = [f"players={written(players)}"] if "players" in changes else []
    handicap = [f"handicap.{key}={written(value)}" for key, value in variant.table.handicap]
    return ":".join([*in_short(variant.rules), *table, *handicap])


def misses_under(measured: Measured) -> dict[str, list[Judgement]]:
    """The strategies of the cross-check under which it clearly misses goals, and those goals.

    A goal about one of several unlike players has no meaning where all play alike.
    """
    experiment, variant = measured.experiment, measured.variant
    goals = [g for g in experiment.goals if not (variant.has_unlike_players and g.metric in _OF_LISTED_PLAYERS)]
    missed = {}
    for name, played in measured.played.items():
        if kind_of(name) == UNDER and played.variant.strategy_names != variant.strategy_names:
            replayed = Measured(experiment, played.variant, {OWN: played.tally})
            if found := [j for j in (judge(replayed, goal) for goal in goals) if j.status == "missed" and j.estimates]:
                missed[name.partition(":")[2]] = found
    return missed


def conflicts(log: SearchLog, goals: int) -> Iterator[tuple[int, ...]]:
    """The smallest sets of goals, by number, whose values no candidate had all inside."""
    reached = {frozenset(at for at, each in enumerate(reading.goals) if not each.miss) for _, reading in log.tried}
    found: list[set[int]] = []
    for size in range(1, min(goals, 4) + 1):
        for some in map(set, combinations(range(goals), size)):
            if not any(some <= each for each in reached) and not any(fewer <= some for fewer in found):
                found.append(some)
                yield tuple(sorted(some))
