"""What the commands that fill a run's folder have in common: playing, and showing the outcome."""

import webbrowser
from pathlib import Path

import typer

from ludosim.analysis.goals import meets_all
from ludosim.cli import GOALS_NOT_MET
from ludosim.cli.flags import Running
from ludosim.cli.progress import watched_pool
from ludosim.cli.streams import print_aside, print_json, warn
from ludosim.console import make_console
from ludosim.errors import InputError
from ludosim.experiment import Experiment
from ludosim.pipeline import carry_out
from ludosim.report.names import some_titles
from ludosim.report.publish import PAGE
from ludosim.report.report import Report
from ludosim.report.terminal import print_summary
from ludosim.runs.folder import default_folder
from ludosim.spelling import printable
from ludosim.studies import report_of


def play_and_show(
    experiment: Experiment,
    running: Running,
    require_goals: bool = False,
    same_bots: bool = False,
) -> None:
    if require_goals and not experiment.goals:
        raise InputError('--require-goals has no goals to require. Add one, such as --goal "minutes_p90 <= 12".')
    folder = running.out or default_folder(experiment.name)
    for line in experiment.skipped:
        print_aside(f"Skipped {line}")
    resume = how_to_resume(folder, ", with --same-bots" if experiment.roster.bots and not same_bots else "")
    with watched_pool(running.threads, running.scheduler, resume) as (workers, observer):
        outcome = carry_out(experiment, folder, not running.no_report, workers, observer, same_bots)
    show(report_of(outcome), folder, running)
    if require_goals and (short := [m.variant for m in outcome.comparison.variants if not meets_all(m)]):
        print_aside(f"Not every goal is met by {some_titles(short)}.")
        raise typer.Exit(GOALS_NOT_MET)


def how_to_resume(folder: Path, addition: str = "") -> str:
    return f"Stopped. What was played is saved in {folder}. Run the same command to resume{addition}."


def show(report: Report, folder: Path, running: Running) -> None:
    for caution in report.cautions():
        warn(caution)
    if running.as_json:
        print_json(report.json())
    else:
        print_summary(make_console(), report)
    where = f"Results: {folder}" if running.no_report else f"Report: {folder / PAGE}"
    if running.as_json:
        print_aside(where)
    else:
        print(f"\n{printable(where)}")
    if running.open_page and not webbrowser.open((folder / PAGE).resolve().as_uri()):
        warn("no browser was found. Open the report by hand.")
