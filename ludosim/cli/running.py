"""What the commands that fill a run's folder have in common: playing, and showing the outcome."""

import webbrowser
from pathlib import Path
from typing import NamedTuple

import typer

from ludosim.analysis.goals import meets_all
from ludosim.cli.progress import crew
from ludosim.cli.streams import complain, print_json
from ludosim.engine.bots import Bots
from ludosim.errors import InputError
from ludosim.experiment.model import Experiment
from ludosim.experiment.notes import some_names
from ludosim.pipeline import carry_out
from ludosim.report.cautions import cautions
from ludosim.report.console import make_console
from ludosim.report.publish import PAGE
from ludosim.report.studies import report_of
from ludosim.report.terminal import print_summary
from ludosim.runs.folder import default_folder
from ludosim.runs.outcome import Outcome
from ludosim.spelling import printable

GOALS_NOT_MET = 3


class Output(NamedTuple):
    folder: Path | None
    no_report: bool
    as_json: bool
    open_page: bool
    require_goals: bool = False

    def check(self) -> None:
        if self.open_page and self.no_report:
            raise InputError("--open has no page to open with --no-report. Drop one of them.")


def play_and_show(
    experiment: Experiment,
    threads: int | None,
    scheduler: str | None,
    output: Output,
    bots: Bots | None = None,
    same_bots: bool = False,
) -> None:
    output.check()
    if output.require_goals and not experiment.goals:
        raise InputError('--require-goals has no goals to require. Add one, such as --goal "minutes_p90 <= 12".')
    folder = output.folder or default_folder(experiment.name)
    for line in experiment.skipped:
        complain(f"Skipped {line}")
    vouch = ", with --same-bots" if bots and not same_bots else ""
    resume = f"Stopped. What was played is saved in {folder}. Run the same command to resume{vouch}."
    with crew(threads, scheduler, resume) as (workers, observer):
        outcome = carry_out(experiment, folder, not output.no_report, workers, observer, bots, same_bots)
    show(outcome, folder, output)
    if output.require_goals and (short := [m.variant.name for m in outcome.comparison.variants if not meets_all(m)]):
        complain(f"Not every goal is met by {some_names(short)}.")
        raise typer.Exit(GOALS_NOT_MET)


def show(outcome: Outcome, folder: Path, output: Output) -> None:
    for caution in cautions(outcome):
        complain(f"Warning: {caution}")
    if output.as_json:
        print_json(report_of(outcome).json())
    else:
        print_summary(make_console(), outcome)
    where = f"Results: {folder}" if output.no_report else f"Report: {folder / PAGE}"
    if output.as_json:
        complain(where)
    else:
        print(f"\n{printable(where)}")
    if output.open_page and not webbrowser.open((folder / PAGE).resolve().as_uri()):
        complain("Warning: no browser was found. Open the report by hand.")
