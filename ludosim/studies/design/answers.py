"""A design's confirmed finalists, in their order."""

from dataclasses import replace
from typing import Any, NamedTuple

from ludosim.analysis.comparison import Comparison, estimate_json
from ludosim.analysis.estimates import ALPHA, Estimate, difference
from ludosim.analysis.goals import covered, judge_all, meets_all, misses_under, objective_of, standing
from ludosim.analysis.measures import Measured
from ludosim.rules.ruleset import in_short
from ludosim.rules.settings import written
from ludosim.runs.outcome import Outcome
from ludosim.studies.design.readings import Finalist, SearchLog, read_log


class Answer(NamedTuple):
    finalist: Finalist
    measured: Measured
    meets: bool
    miss: float

    @property
    def size(self) -> int:
        return len(self.finalist.changes)

    @property
    def rules_argument(self) -> str:
        """As RULES on the command line. It says who plays only where that is one of the changes."""
        variant = self.measured.variant
        players = variant.players if variant.has_unlike_players else variant.table.players
        table = [f"players={written(players)}"] if "players" in self.finalist.changes else []
        handicap = [f"handicap.{key}={written(value)}" for key, value in variant.table.handicap]
        return ":".join([*in_short(variant.rules), *table, *handicap])


def answers(comparison: Comparison, log: SearchLog) -> list[Answer]:
    """Those that meet the goals, for strong players too, then by the objective, and then by fewest changes.

    None stalls, and none holds fewer changes that do as well.
    """
    by_name = {measured.variant.name: measured for measured in comparison.variants}
    confirmed = [(finalist, by_name.get(finalist.name)) for finalist in log.finalists]
    found = [
        Answer(finalist, measured, meets_all(measured), sum(judgement.miss for judgement in judge_all(measured)))
        for finalist, measured in confirmed
        if measured and not measured.stalls
    ]

    def is_needless(answer: Answer) -> bool:
        fewer = (other for other in found if other.meets and other.size < answer.size)
        within = (other for other in fewer if other.finalist.changes.items() <= answer.finalist.changes.items())
        return any(not _is_better(answer.measured, other.measured) for other in within)

    return sorted((a for a in found if not is_needless(a)), key=lambda a: (standing(a.measured), a.size, a.miss))


def _is_better(one: Measured, other: Measured) -> bool:
    """In how it stands to the goals, or clearly in the objective."""
    ours, theirs = standing(one), standing(other)
    if ours[:2] != theirs[:2]:
        return ours < theirs
    return ours < theirs and (difference(objective_of(one), objective_of(other)).p or 0) < ALPHA


def only_offered(outcome: Outcome) -> Outcome:
    """The baseline and the answers in their order, without the finalists that the confirmation made needless."""
    experiment, manifest = outcome.experiment, outcome.manifest
    found = answers(outcome.comparison, read_log(experiment))
    kept = list(dict.fromkeys([0, *(outcome.comparison.variants.index(answer.measured) for answer in found)]))
    offered = replace(experiment, variants=tuple(experiment.variants[at] for at in kept))
    manifest = manifest._replace(experiment=offered, data=[manifest.data[at] for at in kept])
    return Outcome(manifest, [outcome.ledgers[at] for at in kept]) if found else outcome


def answer_json(rank: int, answer: Answer) -> dict[str, Any]:
    measured = answer.measured
    rows: list[tuple[str, str | None, Estimate, str]] = [
        (judgement.goal.metric, of, estimate, judgement.statuses[of])
        for judgement in judge_all(measured)
        for of, estimate in judgement.estimates.items()
    ]
    if objective := measured.experiment.objective:
        rows += ((objective.metric, of, each, "objective") for of, each in covered(measured, objective).items())
    return {
        "rank": rank,
        "meets": answer.meets,
        "changes": answer.finalist.changes,
        "rules": answer.rules_argument,
        "goals": [{"metric": metric, "of": of, **estimate_json(each), "goal": goal} for metric, of, each, goal in rows],
        "misses_under": list(misses_under(measured)) if answer.meets else [],
    }
