"""The search for the rules that meet some goals with the fewest changes. `docs/design.md` tells the method."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ludosim import limits
from ludosim.analysis.goals import check_goals, goal_fault
from ludosim.analysis.metrics import METRICS
from ludosim.coach.coach import Coach
from ludosim.config.load import Flag, load_with_draft
from ludosim.config.tree import Remarks
from ludosim.errors import InputError
from ludosim.experiment import OWN, SAMPLE, UNSKILLED, Experiment, Goal
from ludosim.players.roster import EXPERT, SENSIBLE, TUNED, stock_weights
from ludosim.report.names import title_of
from ludosim.rules.ruleset import ImpossibleRules
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers
from ludosim.spelling import counted
from ludosim.studies.design.answers import log_of
from ludosim.studies.design.ascent import Ascent
from ludosim.studies.design.changes import Changes
from ludosim.studies.design.finalists import finalists, games_to_confirm
from ludosim.studies.design.judge import Judge, is_costly
from ludosim.studies.design.readings import aims_of
from ludosim.studies.design.search import Search
from ludosim.studies.design.space import Space, read_space
from ludosim.studies.design.trials import Journal, Trial, Trials

DEFAULT_BUDGET = 100_000_000
SMALLEST_BUDGET = 10_000
_SCREEN_SHARE = 0.8  # of the search's games, where some must be left for the experts
_SEARCH_SHARE = 0.6  # of the budget, at most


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
        (experiment, space), coach = self, Coach(workers, observer, folder)
        searched = _for_the_search(experiment, coach)
        journal, aims = Journal(searched, folder, observer), aims_of(experiment)
        costly = [goal for goal in aims if is_costly(searched, goal)]
        screen = _for_the_screen(searched, costly) if costly else searched
        trials = Trials(
            screen,
            Changes(space, searched.anyone_passes(space.baseline)),
            journal,
            workers,
            observer,
            with_traits=bool(costly),
        )

        def tell(best: Trial) -> None:
            standing = "Best" if best.slack >= 0 else "Nearest"
            _, changed = replace(experiment, variants=(space.baseline, best.variant)).variants
            observer.tell(f"{standing} so far, of {len(trials.played):,} tried: {title_of(changed)}.")

        observer.expect_at_most(searched.games)
        try:
            if costly or experiment.objective:
                judge = Judge(searched, coach, journal, workers, observer) if costly else None
                chosen = Ascent(aims, trials, judge, tell).run()
            else:
                Search(trials, tell).run()
                chosen = finalists(trials)
        finally:
            journal.save()
        variants = [trial.variant for trial in chosen if trial.candidate]
        log = log_of(trials, chosen).model_dump_json()
        confirming = replace(experiment, variants=(space.baseline, *variants), study="design", search_log=log)
        games = games_to_confirm(confirming, chosen, experiment.games - trials.games)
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


def _for_the_search(experiment: Experiment, coach: Coach) -> Experiment:
    """Tuning for each candidate would cost far more than its games, so the baseline's `tuned` plays them all."""
    roster, table = experiment.roster, experiment.variants[0].table
    if experiment.has_tuned(experiment.variants[0]):
        stand_in = coach.prepare(roster, [(TUNED, table)]).written(TUNED, table) or {}
        roster = replace(roster, pinned={**roster.pinned, TUNED: stand_in})
        coach.keep()
    budget = int(_SEARCH_SHARE * experiment.games)
    return replace(experiment, roster=roster, seed=search_seed(experiment.seed), games=budget)


def _for_the_screen(searched: Experiment, costly: Sequence[Goal]) -> Experiment:
    """No expert plays: a sensible player stands in for one, and meets simple tables for the candidate's traits."""

    def is_kept(goal: Goal) -> bool:
        return METRICS[goal.metric].source in (OWN, SAMPLE) or not (goal in costly or goal.is_on_skill)

    objective = searched.objective if searched.objective and is_kept(searched.objective) else None
    return replace(
        searched,
        roster=replace(searched.roster, pinned={**searched.roster.pinned, EXPERT: stock_weights()[SENSIBLE]}),
        goals=tuple(goal for goal in searched.goals if is_kept(goal)),
        objective=objective or Goal("rolls", aim="maximize"),  # a reading needs something to be of
        sampled=True,
        skilled=SENSIBLE,
        skill_against=(UNSKILLED, "fast"),
        games=int(_SCREEN_SHARE * searched.games),
    )
