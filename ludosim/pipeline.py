"""A whole run, from an experiment to its folder. The command line and the Python API both come through here."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from ludosim.analysis.goals import check_goals, judge_all
from ludosim.analysis.metrics import METRICS
from ludosim.coach.coach import Coach, still_to_learn
from ludosim.engine.practice import Practice
from ludosim.errors import InputError
from ludosim.experiment import SAMPLED_GAMES, Experiment
from ludosim.report.first_look import first_look
from ludosim.report.publish import check_replaceable, is_published, publish, withdraw
from ludosim.runs.bots import WithBots, check_seated, with_editions
from ludosim.runs.folder import DATA, begin_run, finish_run, is_finished, locked, prove_writable, taken_over
from ludosim.runs.manifest import FILE, manifest_of, read_manifest, read_stored
from ludosim.runs.observer import Observer
from ludosim.runs.outcome import Outcome, load_outcome, play_experiment
from ludosim.runs.workers import Workers
from ludosim.sources import CHECKED_GAMES, MOST_LEARNED_UNASKED, without_unasked_experts
from ludosim.studies import report_class, report_of

Search = Callable[[Path | None, Workers, Observer], Experiment]


def carry_out(
    experiment: Experiment,
    folder: Path | None,
    with_page: bool,
    workers: Workers,
    observer: Observer,
    same_bots: bool = False,
    search: Search | None = None,
) -> Outcome:
    """With no folder, nothing is read or written. A study's `search` finds the experiment that is then played."""
    if not search:
        check_goals(experiment)
        experiment = _sparing(without_unasked_experts(experiment), workers, observer)
        if observer.is_watched:
            _first_look(experiment, folder, workers, observer)
    check_seated(experiment)
    workers = WithBots(workers, observer) if experiment.roster.bots else workers
    coach = Coach(workers, observer, folder)
    if folder is None:
        experiment = search(None, workers, observer) if search else experiment
        played = play_experiment(manifest_of(coach.seat(experiment)), None, workers, observer)
        return report_class(experiment.study).narrowed(played)
    with taken_over(folder):
        if search:
            if not (folder / FILE).exists():  # so that the folder is known for a run's, should this one stop
                begin_run(folder, manifest_of(coach.seat(experiment)))
            prove_writable(folder / DATA)
            experiment = search(folder, workers, observer)
        manifest = manifest_of(with_editions(coach.seat(experiment), folder, same_bots, observer))
        if was_finished := is_finished(folder, manifest):
            check_replaceable(folder)
        else:
            withdraw(folder)  # first, or a kill would leave the last run's report beside this run's config
        begin_run(folder, manifest)
        coach.keep()
        played = play_experiment(manifest, folder, workers, observer)
        if (outcome := report_class(experiment.study).narrowed(played)) is not played:
            begin_run(folder, outcome.manifest)
        report = report_of(outcome)
        if not (with_page and was_finished and is_published(report, folder)):
            publish(report, folder, with_page)
        finish_run(folder, outcome.manifest)
    return outcome


def _first_look(experiment: Experiment, folder: Path | None, workers: Workers, observer: Observer) -> None:
    """Tells of length and fairness before the players that only measure skill have learned."""
    brief = replace(experiment, sampled=False, keep_games=False, games=min(experiment.games, SAMPLED_GAMES))
    if len(brief.variants) > MOST_LEARNED_UNASKED or brief.roster.bots or still_to_learn(brief, folder):
        return
    if lessons := still_to_learn(experiment, folder):
        own = (brief.job(variant) for variant in brief.variants)
        workers.expect([*own, *(Practice(lesson.table, 1).job for lesson in lessons)])
        comparison = play_experiment(manifest_of(brief), None, workers, observer).comparison
        for line in first_look(comparison):
            observer.tell(line)


def _sparing(experiment: Experiment, workers: Workers, observer: Observer) -> Experiment:
    """Among many variants, a few games of each show which miss a goal anyway. Those learn no expert."""
    variants, table = experiment.variants, experiment.variants[0].table
    is_cheap = not any(experiment.roster.lesson(name, table) for variant in variants for name in variant.players)
    has_goals = any(goal.bounds and not METRICS[goal.metric].sampled for goal in experiment.every_goal)
    if len(variants) <= MOST_LEARNED_UNASKED or not (
        experiment.skilled and experiment.is_expert(experiment.skilled, table)
    ):
        return experiment
    if not (experiment.sampled and is_cheap and has_goals) or experiment.roster.bots:
        return experiment
    brief = replace(experiment, sampled=False, keep_games=False, games=min(experiment.games, CHECKED_GAMES))
    tried = play_experiment(manifest_of(brief), None, workers, observer).comparison
    missing = (each for each in tried.changed if any(judgement.status == "missed" for judgement in judge_all(each)))
    return replace(experiment, spared=tuple(each.variant.name for each in missing if each not in tried.baselines))


def report_again(folder: Path, observer: Observer, must_write: bool = True) -> tuple[Outcome, bool]:
    """Plays nothing. Also returns whether the report was written."""
    read_stored(folder)  # before the lock, which would make a folder that is not there
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(folder, "report on a copy of it, or give --json, which need write nothing"))
        except InputError:
            if must_write:
                raise
            return load_outcome(read_manifest(folder), folder, observer), False
        outcome = load_outcome(read_manifest(folder), folder, observer)
        publish(report_of(outcome), folder, with_page=True)
    return outcome, True
