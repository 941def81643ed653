"""A whole run, from an experiment to its folder. The command line and the Python API both come through here."""

from pathlib import Path

from ludosim.analysis.goals import check_goals
from ludosim.engine.bots import Bots
from ludosim.experiment.model import Experiment
from ludosim.report.publish import check_replaceable, publish, withdraw
from ludosim.runs.bots import WithBots, check_seated, with_editions
from ludosim.runs.folder import begin_run, finish_run, is_finished, locked, taken_over
from ludosim.runs.manifest import manifest_of, read_manifest, read_stored
from ludosim.runs.observer import Observer
from ludosim.runs.outcome import Outcome, load_outcome, play_experiment
from ludosim.runs.workers import Workers
from ludosim.studies.tuned import Tuner


def carry_out(
    experiment: Experiment,
    folder: Path | None,
    with_page: bool,
    workers: Workers,
    observer: Observer,
    bots: Bots | None = None,
    same_bots: bool = False,
) -> Outcome:
    """With no folder, nothing is read or written."""
    check_goals(experiment)
    check_seated(experiment)
    workers = WithBots(workers, bots, observer) if bots else workers
    if folder is None:
        return play_experiment(manifest_of(Tuner(workers, observer).seat(experiment)), None, workers, observer)
    with taken_over(folder):
        outcome = play_into(folder, experiment, workers, observer, same_bots)
        publish(outcome, folder, with_page)
        finish_run(folder, outcome.manifest)
    return outcome


def play_into(
    folder: Path, experiment: Experiment, workers: Workers, observer: Observer, same_bots: bool = False
) -> Outcome:
    """Makes the folder this run's, and plays the games that it lacks. The caller has taken it over."""
    tuner = Tuner(workers, observer, folder)
    manifest = manifest_of(with_editions(tuner.seat(experiment), folder, same_bots, observer))
    if is_finished(folder, manifest):
        check_replaceable(folder)
    else:
        withdraw(folder)  # first, or a kill would leave the last run's report beside this run's config
    begin_run(folder, manifest)
    tuner.keep()
    return play_experiment(manifest, folder, workers, observer)


def report_again(folder: Path, observer: Observer) -> Outcome:
    """Plays nothing."""
    read_stored(folder)  # before the lock, which would make a folder that is not there
    with locked(folder):
        outcome = load_outcome(read_manifest(folder), folder, observer)
        publish(outcome, folder, with_page=True)
    return outcome
