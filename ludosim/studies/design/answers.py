"""What a search tried, and its confirmed finalists in their order. The manifest holds the log, for the report."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ValidationError

from ludosim.analysis.comparison import Comparison, estimate_json
from ludosim.analysis.estimates import ALPHA, difference
from ludosim.analysis.goals import covered, judge_all, meets_all, misses_under, objective_of, standing
from ludosim.analysis.measures import Measured
from ludosim.errors import InputError
from ludosim.experiment import Experiment, Variant
from ludosim.rules.ruleset import in_short
from ludosim.rules.settings import plain_value, written
from ludosim.runs.outcome import Outcome
from ludosim.studies.design.changes import Candidate, one_fewer
from ludosim.studies.design.readings import Reading
from ludosim.studies.design.trials import HOPELESS, Trial, Trials


class Finalist(BaseModel):
    name: str  # of its variant
    changes: dict[str, Any]
    # For each key, the search's reading of the other changes alone.
    without: dict[str, Reading | Literal["refused", "untried"]]


class SearchLog(BaseModel):
    combinations: int
    games: int
    refused: int
    tried: list[tuple[int, Reading]]  # each with its number of changes
    finalists: list[Finalist]
    is_spent: bool  # the budget ended it
    ruled_out: int  # every candidate with fewer changes than this was refused, or clearly missed
    keys: int  # the most changes that a candidate could have
    is_limited: bool = False  # by `most_changes`


def read_log(experiment: Experiment) -> SearchLog:
    try:
        return SearchLog.model_validate_json(experiment.search_log)
    except ValidationError:
        raise InputError("manifest.json: `search_log` is damaged. Run the design into this folder again.") from None


def log_of(trials: Trials, chosen: list[Trial]) -> SearchLog:
    def outcome(candidate: Candidate) -> Reading | Literal["refused", "untried"]:
        if candidate in trials.played:
            return trials.played[candidate].reading
        return "refused" if candidate in trials.refused else "untried"

    def finalist(trial: Trial) -> Finalist:
        changes = trials.changes.spelled(trial.candidate)
        return Finalist(
            name=trial.variant.name,
            changes={key: plain_value(value) for key, value in changes.items()},
            without=dict(zip(changes, map(outcome, one_fewer(trial.candidate)), strict=True)),
        )

    space = trials.changes.space
    return SearchLog(
        combinations=space.combinations,
        games=trials.games,
        refused=len(trials.refused),
        tried=[(trial.size, trial.reading) for trial in trials.played.values()],
        finalists=list(map(finalist, chosen)),
        is_spent=trials.is_spent,
        ruled_out=_ruled_out(trials),
        keys=space.most_changes,
        is_limited=space.most_changes < len(space.choices),
    )


def _ruled_out(trials: Trials) -> int:
    by_size = trials.changes.space.by_size()
    for candidate in *trials.refused, *(each for each, trial in trials.played.items() if trial.slack < HOPELESS):
        by_size[len(candidate)] -= 1
    return next((size for size, left in enumerate(by_size) if left), len(by_size))


class Answer(NamedTuple):
    finalist: Finalist
    measured: Measured
    meets: bool
    miss: float

    @property
    def size(self) -> int:
        return len(self.finalist.changes)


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
    objective = answer.measured.experiment.objective
    aimed = covered(answer.measured, objective).items() if objective else ()
    return {
        "rank": rank,
        "meets": answer.meets,
        "changes": answer.finalist.changes,
        "rules": rules_text(answer.measured.variant, answer.finalist.changes),
        "goals": [
            {"metric": judgement.goal.metric, "of": of, **estimate_json(estimate), "goal": judgement.statuses[of]}
            for judgement in judge_all(answer.measured)
            for of, estimate in judgement.estimates.items()
        ]
        + [
            {"metric": objective.metric, "of": of, **estimate_json(e), "goal": "objective"}
            for of, e in aimed
            if objective
        ],
        "misses_under": list(misses_under(answer.measured)) if answer.meets else [],
    }


def rules_text(variant: Variant, changes: dict[str, Any]) -> str:
    """As a RULES argument. It says who plays only where that is one of the changes."""
    players = variant.players if variant.has_unlike_players else variant.table.players
    table = [f"players={written(players)}"] if "players" in changes else []
    handicap = [f"handicap.{key}={written(value)}" for key, value in variant.table.handicap]
    return ":".join([*in_short(variant.rules), *table, *handicap])


def conflicts(log: SearchLog, goals: int) -> Iterator[tuple[int, ...]]:
    """The smallest sets of goals, by number, whose values no candidate had all inside."""
    reached = {
        frozenset(at for at, each in enumerate(reading.goals) if each and not each.miss) for _, reading in log.tried
    }
    found: list[set[int]] = []
    for size in range(1, min(goals, 4) + 1):
        for some in map(set, combinations(range(goals), size)):
            if not any(some <= each for each in reached) and not any(fewer <= some for fewer in found):
                found.append(some)
                yield tuple(sorted(some))
