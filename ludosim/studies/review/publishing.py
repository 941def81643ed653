"""A whole review, from a log to its folder. The command line and `ludosim.review` both come through here."""

from contextlib import nullcontext
from pathlib import Path
from typing import cast

from ludosim.coach.coach import Coach
from ludosim.engine.bots import job_of_bots
from ludosim.errors import InputError
from ludosim.players.expert import Expert
from ludosim.players.roster import EXPERT, Roster
from ludosim.report.publish import publish
from ludosim.rules.table import Table
from ludosim.runs.folder import locked
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers, prepare_kernel
from ludosim.studies.review import review_log, tables_of
from ludosim.studies.review.reading import Log
from ludosim.studies.review.report import SUMMARY, ReviewReport


def carry_out_review(
    log: Log, table: Table, is_fixed: bool, folder: Path | None, with_page: bool, workers: Workers, observer: Observer
) -> ReviewReport:
    """With no folder, nothing is written. `is_fixed` says that every game has the table's number of players."""
    tables = tables_of(log, table, is_fixed)
    is_used = folder and folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir())
    if folder and is_used and not (folder / SUMMARY).exists():
        raise InputError(f"{folder}: has files, but no review, so it is left alone. Give another folder with --out.")
    with locked(folder) if folder else nullcontext():
        roster = Coach(workers, observer).prepare(Roster(), [(EXPERT, each) for each in tables])
        experts = {each: cast(Expert, roster.player(EXPERT, each)) for each in tables}
        for each in tables:
            prepare_kernel(job_of_bots(each), observer)
        report = ReviewReport(review_log(log, tables, experts, workers.threads, observer), f"Review of {log.source}")
        if folder:
            (folder / SUMMARY).touch()  # first, so that the folder is known for a review's
            publish(report, folder, with_page)
    return report
