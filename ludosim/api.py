"""`ludosim.run` and `ludosim.load`."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl

from ludosim.analysis.goals import goal_fault
from ludosim.errors import InputError
from ludosim.experiment.load import load_experiment
from ludosim.pipeline import carry_out
from ludosim.report.brief import brief_of
from ludosim.report.cautions import cautions
from ludosim.report.markdown import MOST_ROWS, markdown_text
from ludosim.report.studies import report_of
from ludosim.report.summaries import variants_frame
from ludosim.runs.manifest import read_manifest
from ludosim.runs.observer import Observer
from ludosim.runs.outcome import Outcome, load_outcome
from ludosim.runs.workers import hire
from ludosim.spelling import quote

FilePath = str | os.PathLike[str]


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
        from ludosim.report.templates import template

        return template("notebook.html").render(brief=brief_of(report_of(self._outcome)), most_rows=MOST_ROWS)

    def _repr_markdown_(self) -> str:
        return markdown_text(brief_of(report_of(self._outcome)), cautions(self._outcome))

    def __repr__(self) -> str:
        return f"Results of {self._outcome.experiment.name!r}, with this summary:\n{self.summary}"


def run(
    config: FilePath | Mapping[str, Any],
    *,
    out: FilePath | None = None,
    report: bool = True,
    threads: int | None = None,
    scheduler: str | None = None,
) -> Results:
    """Plays a config file, or a dict of the same keys.

    It writes files only if given `out`, a run's folder, where `report=False` leaves out the page and figures.
    `scheduler` is a Dask scheduler's address. Bad input raises `InputError`, and warnings go to `warnings`.
    """
    if not isinstance(config, str | os.PathLike | Mapping):
        raise InputError(f"config must be a file's path or a dict, not {quote(config)}.")
    observer = Observer()
    source = config if isinstance(config, Mapping) else Path(config).expanduser()
    experiment, warnings = load_experiment(source, goal_fault=goal_fault)
    for warning in warnings:
        observer.warn(warning)
    with hire(threads, scheduler, observer) as workers:
        folder = None if out is None else Path(out).expanduser().absolute()
        return _results(carry_out(experiment, folder, report, workers, observer), observer)


def load(folder: FilePath) -> Results:
    """The results in a run's folder. It plays nothing and writes nothing."""
    observer, path = Observer(), Path(folder).expanduser().absolute()
    return _results(load_outcome(read_manifest(path), path, observer), observer)


def _results(outcome: Outcome, observer: Observer) -> Results:
    for caution in cautions(outcome, of_chance=False):
        observer.warn(caution)
    return Results(outcome)
