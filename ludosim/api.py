"""`ludosim.run`, `load`, `design`, `tournament`, `tune`, `export` and `review`."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl

from ludosim.analysis.goals import goal_fault
from ludosim.config.load import load_experiment
from ludosim.engine.bots import read_bots
from ludosim.engine.decisions import Decisions
from ludosim.errors import InputError, RunError
from ludosim.experiment import Experiment
from ludosim.files import split_config
from ludosim.game.ruling import read_seats
from ludosim.pipeline import carry_out
from ludosim.players.roster import Bots
from ludosim.report.publish import variants_frame
from ludosim.rules.ruleset import Rules, as_rules
from ludosim.rules.table import Table
from ludosim.runs.manifest import read_manifest
from ludosim.runs.observer import Observer
from ludosim.runs.outcome import Outcome, load_outcome
from ludosim.runs.workers import worker_pool
from ludosim.spelling import quote
from ludosim.studies import report_of
from ludosim.studies.tournament import DEFAULT_GAMES, Standings, tournament_experiment

FilePath = str | os.PathLike[str]
Config = FilePath | Mapping[str, Any]
Player = str | Mapping[str, Any]  # a name, a short form, or a dict with a base
Log = FilePath | pl.DataFrame | pl.LazyFrame
Functions = Mapping[str, Callable[[Decisions], Any]]


class Results:
    """What `run` and `load` give.

    `summary` has the rows of `--json`, `variants` has a row of settings for each variant, and `complete` is false
    for a folder whose run was cut short. Jupyter shows its verdict and scorecard.
    """

    def __init__(self, outcome: Outcome) -> None:
        self._outcome = outcome
        self.summary: pl.DataFrame = outcome.comparison.frame()
        self.variants: pl.DataFrame = variants_frame(outcome.experiment)
        self.complete: bool = outcome.shortfall() is None

    def games(self, variant: str | None = None) -> pl.LazyFrame:
        """A row for each game of a variant, by default the baseline. The run needs `keep_games: true`."""
        games = self._outcome.ledger_of(self._outcome.experiment.variant(variant)).kept_games()
        if games is None:
            raise InputError("This run kept no games. Set keep_games: true, and run it again.")
        return games

    def _repr_html_(self) -> str:
        """Jupyter shows the verdict and the scorecard."""
        from ludosim.report.page import notebook_text

        return notebook_text(report_of(self._outcome))

    def _repr_markdown_(self) -> str:
        from ludosim.report.page import markdown_text

        return markdown_text(report_of(self._outcome))

    def __repr__(self) -> str:
        return f"Results of {self._outcome.experiment.name!r}, with this summary:\n{self.summary}"


def run(
    config: Config,
    *,
    out: FilePath | None = None,
    report: bool = True,
    threads: int | None = None,
    scheduler: str | None = None,
    bots: Functions | None = None,
    same_bots: bool = False,
) -> Results:
    """Plays a config file, or a dict of the same keys.

    It writes files only if given `out`, a run's folder, where `report=False` leaves out the page and figures.
    `scheduler` is a Dask scheduler's address. Bad input raises `InputError`, and warnings go to `warnings`.
    `bots` has functions that the config names as strategies. Their games in `out` count only with `same_bots`.
    """
    observer, checked = Observer(), read_bots({} if bots is None else bots)
    experiment = _read_config(config, observer, checked)
    with worker_pool(threads, scheduler, observer) as workers:
        return _results(carry_out(experiment, _folder(out), report, workers, observer, same_bots), observer)


def load(folder: FilePath) -> Results:
    """The results in a run's folder. It plays nothing and writes nothing."""
    _refuse_a_fork()
    observer, path = Observer(), Path(folder).expanduser().absolute()
    return _results(load_outcome(read_manifest(path), path, observer), observer)


def design(
    config: Config,
    *,
    out: FilePath | None = None,
    report: bool = True,
    threads: int | None = None,
    scheduler: str | None = None,
) -> list[dict[str, Any]]:
    """The rules that meet a config's `goals` with the fewest changes, as `ludosim design --json` lists them.

    The arguments are those of `run`, and the config's `games` is the whole budget.
    """
    from ludosim.studies.design import load_design

    observer = Observer()
    design = load_design(_source(config), observer)
    with worker_pool(threads, scheduler, observer) as workers:
        outcome = carry_out(design.experiment, _folder(out), report, workers, observer, search=design.search)
    _caution(outcome, observer)
    return report_of(outcome).json()


def tournament(
    config: Config,
    *,
    strategies: Player | Sequence[Player] | None = None,
    variant: str | None = None,
    out: FilePath | None = None,
    report: bool = True,
    threads: int | None = None,
    scheduler: str | None = None,
    bots: Functions | None = None,
    same_bots: bool = False,
) -> list[dict[str, Any]]:
    """The rows of `ludosim tournament --json`. By default the stock strategies, the config's own and the bots play."""
    observer, checked = Observer(), read_bots({} if bots is None else bots)
    source = _read_config(config, observer, checked, games=DEFAULT_GAMES)
    experiment = tournament_experiment(source, source.variant(variant), source.named("strategies", strategies))
    with worker_pool(threads, scheduler, observer) as workers:
        outcome = carry_out(experiment, _folder(out), report, workers, observer, same_bots)
    _caution(outcome, observer)
    return Standings.of(outcome.comparison).rows()


def tune(
    config: Config,
    *,
    against: Player | Sequence[Player] | None = None,
    self_play: bool = False,
    win_rate: float | str | None = None,
    start: Player | None = None,
    name: str | None = None,
    variant: str | None = None,
    out: FilePath | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
) -> dict[str, Any]:
    """What `ludosim tune --json` prints. The config's `games` is the whole budget. `out` gets the new config."""
    from ludosim.studies.tune import Tuning, default_budget

    observer = Observer()
    source = _read_config(config, observer, games=default_budget(win_rate))
    tuning = Tuning(source, source.variant(variant), name, start, against, self_play, win_rate, dashes="")
    with worker_pool(threads, scheduler, observer) as workers:
        return tuning.carry_out(_folder(out), workers, observer).json()


def export(
    config: Config,
    *,
    out: FilePath,
    levels: Mapping[str, float | str] | None = None,
    against: Player | Sequence[Player] | None = None,
    strategy: Player | None = None,
    variant: str | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
) -> dict[str, Any]:
    """Writes the expert into `out` as a JavaScript module, and gives what `ludosim export --json` prints.

    `levels` has a win rate for each name, such as `{"easy": 0.25}`. The config's `games` is each level's budget.
    """
    from ludosim.studies.export import DEFAULT_GAMES, Export

    if not isinstance(levels, Mapping | None):
        raise InputError(f'levels must be a dict such as {{"easy": 0.25}}, not {quote(levels)}.')
    observer = Observer()
    source = _read_config(config, observer, games=DEFAULT_GAMES)
    exporting = Export(source, source.variant(variant), (levels or {}).items(), strategy, against, dashes="")
    with worker_pool(threads, scheduler, observer) as workers:
        return exporting.carry_out(Path(out).expanduser().absolute(), workers, observer).summary()


def review(
    log: Log | Sequence[Log],
    rules: Rules | Config,
    *,
    columns: Mapping[str, str] | None = None,
    players: int | None = None,
    seats: Sequence[int] | None = None,
    judge: Player = "expert",
    out: FilePath | None = None,
    report: bool = True,
    threads: int | None = None,
) -> dict[str, Any]:
    """What `ludosim review --json` prints, for a log's path, a polars frame, or a list of them.

    `rules` are as a `Game` takes them, or a config file. `columns` has the log's own names, such as `{"roll": "dice"}`.
    """
    from ludosim.studies.review.publishing import carry_out_review  # a plain run starts faster without
    from ludosim.studies.review.reading import read_log

    logs: list[Any] = list(log) if isinstance(log, list | tuple) else [log]
    if not logs or not all(isinstance(each, str | os.PathLike | pl.DataFrame | pl.LazyFrame) for each in logs):
        raise InputError("log must be a file's path, a polars frame, or a list of them.")
    is_file = isinstance(rules, os.PathLike) or (isinstance(rules, str) and split_config(rules) is not None)
    observer = Observer()
    experiment = _read_config(rules if is_file else {"rules": as_rules(rules)}, observer)  # type: ignore[arg-type]
    table = experiment.variants[0].table
    if seats or players not in (None, table.players):
        table = Table(table.rules, players, read_seats(seats), table.handicap)
    (judging,) = experiment.named("judge", [judge])
    sources = [each if isinstance(each, pl.DataFrame | pl.LazyFrame) else Path(each).expanduser() for each in logs]
    found, is_fixed = read_log(sources, columns, rules=table.rules), bool(players or seats)
    with worker_pool(threads, None, observer) as workers:
        told = carry_out_review(
            found, table, is_fixed, _folder(out), report, workers, observer, judging, experiment.roster
        )
    for caution in told.cautions():
        observer.warn(caution)
    return told.json()


def _read_config(config: Config, observer: Observer, bots: Bots | None = None, **defaults: Any) -> Experiment:
    experiment, warnings = load_experiment(_source(config), defaults=defaults, goal_fault=goal_fault, bots=bots)
    for warning in warnings:
        observer.warn(warning)
    return experiment


@cache
def _first_process() -> int:
    return os.getpid()


def _refuse_a_fork() -> None:
    if _first_process() != os.getpid():
        raise RunError(
            "This process was forked after ludosim had run, and polars would wait for ever on threads that it lacks. "
            'Start it with spawn: multiprocessing.get_context("spawn").Pool()'
        )


def _source(config: Config) -> Path | Mapping[str, Any]:
    _refuse_a_fork()
    if not isinstance(config, str | os.PathLike | Mapping):
        raise InputError(f"config must be a file's path or a dict, not {quote(config)}.")
    return config if isinstance(config, Mapping) else Path(config).expanduser()


def _folder(out: FilePath | None) -> Path | None:
    return None if out is None else Path(out).expanduser().absolute()


def _caution(outcome: Outcome, observer: Observer) -> None:
    for caution in report_of(outcome).cautions():
        observer.warn(caution)


def _results(outcome: Outcome, observer: Observer) -> Results:
    _caution(outcome, observer)
    return Results(outcome)
