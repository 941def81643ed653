"""A whole design, from its config to its folder. The command line and `ludosim.design` both come through here."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ludosim.analysis.goals import check_goals, goal_fault
from ludosim.config.load import Flag, load_with_draft
from ludosim.config.search import Space, read_space
from ludosim.config.tree import Remarks
from ludosim.errors import InputError
from ludosim.experiment.model import Experiment
from ludosim.experiment.writer import config_text
from ludosim.files import json_text, write_atomically
from ludosim.pipeline import carry_out, play_into
from ludosim.report.names import title_of
from ludosim.report.publish import publish
from ludosim.report.studies import report_of
from ludosim.runs import manifest
from ludosim.runs.folder import DATA, begin_run, finish_run, prove_writable, taken_over
from ludosim.runs.observer import Observer
from ludosim.runs.outcome import Outcome
from ludosim.runs.workers import Workers
from ludosim.studies.design.answers import only_offered
from ludosim.studies.design.study import DEFAULT_BUDGET, check_design, search_for
from ludosim.studies.tuned import Tuner

BEST, CANDIDATES = "best.yaml", "candidates.json"


def load_design(
    config: Path | Mapping[str, Any],
    observer: Observer,
    flags: Sequence[Flag] = (),
    searched: Sequence[str] = (),
    variant: str | None = None,
) -> tuple[Experiment, Space]:
    """Raises an InputError for all that can be found wrong without a game."""
    (experiment, warnings), draft = load_with_draft(config, flags, {"games": DEFAULT_BUDGET}, goal_fault)
    for warning in warnings:
        observer.warn(warning)
    if precision := (draft.top | draft.flags).get("precision"):
        message = "precision has no use in a design, which plays as many games as its goals need. Remove it."
        raise InputError(precision.origin.prefix(message))
    space = read_space(draft, experiment.variant(variant), searched, remarks := Remarks())
    for warning in remarks.warnings.values():
        observer.warn(warning)
    check_design(experiment, space)
    if "name" not in draft.top | draft.flags:
        experiment = replace(experiment, name=f"design of {experiment.name}")
    return experiment, space


def carry_out_design(
    experiment: Experiment, space: Space, folder: Path | None, with_page: bool, workers: Workers, observer: Observer
) -> Outcome:
    """With no folder, nothing is read or written."""
    if folder is None:
        confirming = search_for(experiment, space, None, workers, observer, title_of)
        return only_offered(carry_out(confirming, None, False, workers, observer))
    with taken_over(folder):
        if not (folder / manifest.FILE).exists():  # so that the folder is known for a run's, should this one stop
            baseline = Tuner(workers, observer).seat(replace(experiment, variants=(space.baseline,)))
            begin_run(folder, manifest.manifest_of(baseline))
        prove_writable(folder / DATA)
        confirming = search_for(experiment, space, folder, workers, observer, title_of)
        for name in BEST, CANDIDATES:
            (folder / name).unlink(missing_ok=True)
        check_goals(confirming)
        outcome = only_offered(play_into(folder, confirming, workers, observer))
        begin_run(folder, outcome.manifest)  # which now has only the answers, in their order
        publish(outcome, folder, with_page)
        # Under a name of its own, or running it would replace this report.
        write_atomically(folder / BEST, config_text(replace(outcome.experiment, name=f"best of {experiment.name}")))
        write_atomically(folder / CANDIDATES, json_text(report_of(outcome).json()))
        finish_run(folder, outcome.manifest)
    return outcome
