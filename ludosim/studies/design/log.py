"""What a search tried, as its report needs it. A run's manifest holds it, so the report can be built again."""

from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from ludosim.errors import InputError
from ludosim.experiment.model import Experiment
from ludosim.rules.settings import plain_value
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
    keys: int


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
        keys=len(space.choices),
    )


def _ruled_out(trials: Trials) -> int:
    by_size = [1]  # the number of candidates with 0, 1, 2 … changes
    for values in trials.changes.space.choices.values():
        by_size = [same + fewer * len(values) for same, fewer in zip([*by_size, 0], [0, *by_size], strict=True)]
    for candidate in *trials.refused, *(each for each, trial in trials.played.items() if trial.slack < HOPELESS):
        by_size[len(candidate)] -= 1
    return next((size for size, left in enumerate(by_size) if left), len(by_size))
