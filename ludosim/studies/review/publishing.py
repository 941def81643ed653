"""A whole review, from a log to its folder. The command line and `ludosim.review` both come through here."""

from contextlib import nullcontext
from itertools import count
from pathlib import Path
from typing import cast

from ludosim.coach.coach import Coach
from ludosim.engine.job import job_of_callers
from ludosim.errors import InputError
from ludosim.files import write_atomically
from ludosim.players.expert import Expert
from ludosim.players.roster import EXPERT, Roster
from ludosim.report.publish import publish
from ludosim.rules.table import Table
from ludosim.runs.folder import locked
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers, prepare_kernel
from ludosim.spelling import quote
from ludosim.studies.review import review_log
from ludosim.studies.review.arranging import arrange
from ludosim.studies.review.explaining import explain
from ludosim.studies.review.log import Log
from ludosim.studies.review.report import PLAYERS, SUMMARY, ReviewReport


def carry_out_review(
    log: Log,
    table: Table,
    is_fixed: bool,
    folder: Path | None,
    with_page: bool,
    workers: Workers,
    observer: Observer,
    judge: object = EXPERT,
    roster: Roster | None = None,
) -> ReviewReport:
    """With no folder, nothing is written. `is_fixed` says that every game has the table's number of players."""
    is_used = folder and folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir())
    if folder and is_used and not (folder / SUMMARY).exists():
        raise InputError(f"{folder}: has files, but no review, so it is left alone. Give another folder with --out.")
    roster = roster or Roster()
    try:
        name = roster.read_name(judge)
    except ValueError as error:
        raise InputError(f"--judge {error}") from None
    if not roster.has_network(name, table):
        raise InputError(f"--judge: {quote(name)} gives no chances. Name an expert, such as expert:practice=200k.")
    prepare_kernel(job_of_callers(table), observer)
    arranged = arrange(log, table, is_fixed)
    with locked(folder) if folder else nullcontext():
        roster = Coach(workers, observer).prepare(roster, [(name, each) for each in arranged.tables])
        experts = {each: cast(Expert, roster.player(name, each)) for each in arranged.tables}
        review = review_log(arranged, explain(log, arranged, is_fixed), experts, workers.threads, observer)
        report = ReviewReport(review, name, _free_name(folder) if folder else PLAYERS)
        if folder:
            (folder / SUMMARY).touch()  # first, so that the folder is known for a review's
            publish(report, folder, with_page)
            write_atomically(folder / f".{report.players_file}", (folder / report.players_file).read_bytes())
    return report


def _free_name(folder: Path) -> str:
    """A name for the players' config that replaces no one's edits. A hidden copy tells what was written."""
    for number in count(1):
        name = PLAYERS if number == 1 else PLAYERS.replace(".", f"-{number}.")
        path, copy = folder / name, folder / f".{name}"
        if not path.exists() or (copy.exists() and copy.read_bytes() == path.read_bytes()):
            break
    return name
