"""The search for the rules that meet some goals with the fewest changes. `docs/design.md` tells the method."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ludosim import limits
from ludosim.analysis.estimates import Z
from ludosim.analysis.goals import check_goals, goal_fault
from ludosim.config.load import Flag, load_with_draft
from ludosim.config.tree import Remarks
from ludosim.errors import InputError
from ludosim.experiment import SAMPLE, Experiment
from ludosim.report.names import title_of
from ludosim.rules.ruleset import ImpossibleRules
from ludosim.rules.settings import plain_value
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers
from ludosim.sources import sources_of
from ludosim.spelling import counted
from ludosim.studies.design.changes import Candidate, Changes, one_fewer
from ludosim.studies.design.readings import Finalist, Reading, SearchLog, Tried, aims_of
from ludosim.studies.design.search import Search
from ludosim.studies.design.space import Space, read_space
from ludosim.studies.design.trials import HOPELESS, SURE, Trial, Trials

DEFAULT_BUDGET = 100_000_000
SMALLEST_BUDGET = 10_000
_SEARCH_SHARE = 0.6  # of the budget, at most
_FEWEST_CONFIRMING = 20_000  # games
_POWER = 2.6  # standard errors of slack beyond those that a goal needs to be met


def _check(experiment: Experiment, space: Space) -> None:
    if not aims_of(experiment):
        raise InputError('design needs goals. Add some under `goals:`, or give one such as --goal "minutes_p90 <= 12".')
    if experiment.games < SMALLEST_BUDGET:
        raise InputError(
            f"games is the whole budget of a design, and {experiment.games:,} is too few. "
            f"Give at least {SMALLEST_BUDGET:,}, or leave it out for {DEFAULT_BUDGET:,}."
        )
    variants = [space.baseline]
    for key, values in space.choices.items():
        for value in values:
            with suppress(ImpossibleRules):
                variants.append(space.variant({key: value}))
    check_goals(replace(experiment, variants=tuple(variants)))


def search_seed(seed: int) -> int:
    """The confirmation plays the user's seed. This one is far from it, and from any that they would try next."""
    return (seed + 0x9E3779B97F4A7C15) % (limits.SEED + 1)


class Design(NamedTuple):
    experiment: Experiment  # of the baseline alone, and its `games` is the budget
    space: Space

    def search(self, folder: Path | None, workers: Workers, observer: Observer) -> Experiment:
        """The finalists beside the baseline, with their number of games fixed."""
        experiment, space = self
        searched = replace(experiment, seed=search_seed(experiment.seed), games=int(_SEARCH_SHARE * experiment.games))
        trials = Trials(searched, Changes(space, experiment.anyone_passes(space.baseline)), folder, workers, observer)

        def tell(best: Trial) -> None:
            standing = "Best" if best.is_inside else "Nearest"
            _, changed = replace(experiment, variants=(space.baseline, best.variant)).variants
            observer.tell(f"{standing} so far, of {len(trials.played):,} tried: {title_of(changed)}.")

        if trials.learned_aims:
            observer.tell("The most promising candidates learn their own players, which takes most of the time.")
        observer.expect_at_most(searched.games)
        try:
            chosen = Search(trials).run(tell)
        finally:
            trials.journal.save()
        variants = (space.baseline, *(trial.variant for trial in chosen if trial.candidate))
        log = _log_of(trials, chosen).model_dump(mode="json")
        confirming = replace(experiment, variants=variants, study="design", search_log=log)
        games = _games_to_confirm(confirming, chosen, experiment.games - trials.games)
        observer.tell(f"Confirming {counted(len(chosen), 'finalist')} on {games:,} fresh games each.")
        return replace(confirming, games=games)


def load_design(
    config: Path | Mapping[str, Any],
    observer: Observer,
    flags: Sequence[Flag] = (),
    searched: Sequence[str] = (),
    variant: str | None = None,
) -> Design:
    """Raises an InputError for all that can be found wrong without a game."""
    (experiment, warnings), draft = load_with_draft(config, flags, {"games": DEFAULT_BUDGET}, goal_fault)
    if precision := (draft.top | draft.flags).get("precision"):
        message = "precision has no use in a design, which plays as many games as its goals need. Remove it."
        raise InputError(precision.origin.prefix(message))
    baseline = experiment.variant(variant)
    space = read_space(draft, baseline, searched, remarks := Remarks())
    experiment = experiment.of_one(baseline)
    for warning in *warnings, *remarks.warnings.values():
        observer.warn(warning)
    _check(experiment, space)
    name = experiment.name if "name" in draft.top | draft.flags else f"design of {experiment.name}"
    return Design(replace(experiment, name=name, variants=(space.baseline,)), space)


def _log_of(trials: Trials, chosen: Sequence[Trial]) -> SearchLog:
    def outcome(candidate: Candidate) -> Reading | Literal["refused", "untried"]:
        if candidate in trials.played:
            return trials.played[candidate].reading
        return "refused" if candidate in trials.refused else "untried"

    def finalist(trial: Trial) -> Finalist:
        changes = {key: plain_value(value) for key, value in trials.changes.spelled(trial.candidate).items()}
        without = dict(zip(changes, map(outcome, one_fewer(trial.candidate)), strict=True))
        return Finalist(name=trial.variant.name, changes=changes, without=without)

    space = trials.changes.space
    left = space.by_size()
    for candidate in *trials.refused, *(each for each, trial in trials.played.items() if trial.slack < HOPELESS):
        left[len(candidate)] -= 1
    return SearchLog(
        combinations=space.combinations,
        games=trials.games,
        refused=len(trials.refused),
        tried=[Tried(changes=trial.size, reading=trial.reading) for trial in trials.played.values()],
        finalists=list(map(finalist, chosen)),
        is_spent=trials.is_spent,
        ruled_out=next((size for size, count in enumerate(left) if count), len(left)),
        keys=space.most_changes,
        is_limited=space.most_changes < len(space.choices),
    )


def _games_to_confirm(experiment: Experiment, chosen: Sequence[Trial], budget: int) -> int:
    """Enough for the closest finalist to show that it meets its goals, if the budget allows. It is a round number."""
    most_growth = 8 if any(trial.slack >= SURE for trial in chosen) else 32

    def needed(trial: Trial) -> float:
        slack = max(trial.slack - 0.5, 1e-3)  # it was picked for doing well, which is partly luck
        return trial.reading.games * min(((Z + _POWER) / slack) ** 2, most_growth)

    def games_in_all(games: int) -> int:
        sources = (sources_of(replace(experiment, games=games), variant) for variant in experiment.variants)
        return sum(source.games for each in sources for name, source in each.items() if name != SAMPLE)

    wanted = max([_FEWEST_CONFIRMING, *(needed(trial) for trial in chosen if trial.slack >= 0)])
    games = max(bisect_right(range(1, int(wanted) + 10_000), budget, key=games_in_all), 1)
    return games - games % int(10 ** min(len(str(games)) - 1, 4))
