"""`tuned`, each variant's own player: taken from a config, a run's folder or the user's cache, or else searched for."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ludosim.experiment.model import Experiment, Variant
from ludosim.files import cache_folder, write_atomically
from ludosim.rules.ruleset import Rules
from ludosim.rules.table import Table
from ludosim.runs.folder import DATA
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers, worker_pool
from ludosim.spelling import counted
from ludosim.strategies.stock import TUNED, WeightsByName, strategy_at, tuned_name
from ludosim.strategies.weights import Strategy
from ludosim.studies.self_play import Effort, Written, find_weights, starts
from ludosim.version import BEHAVIOR

EFFORT = Effort(steps=54, games=3072)
SEARCH_VERSION = 1  # rises whenever the search would find other weights


def tuned_strategy(rules: Rules, seats: Sequence[int] | None = None, observer: Observer | None = None) -> Strategy:
    """For a caller with no workers of its own. By default every arm has a player."""
    observer = observer or Observer()
    with worker_pool(None, None, observer) as workers:
        return Tuner(workers, observer).strategy(TUNED, Table(rules, seats=seats), {})


class Tuner:
    def __init__(self, workers: Workers, observer: Observer, folder: Path | None = None) -> None:
        """`folder` is a run's."""
        self._workers, self._observer = workers, observer
        self._in_folder = [folder / DATA / TUNED] if folder else []
        self._found: dict[str, Written] = {}

    def strategy(self, name: str, table: Table, own: WeightsByName) -> Strategy:
        """Any strategy, ready to play at this table."""
        if name == TUNED and TUNED not in own and tuned_name(table) not in own:
            self._find([table])
        return strategy_at(name, table, {**self._found, **own})

    def has(self, table: Table) -> bool:
        """Whether this table's `tuned` is to be had with no search."""
        name = tuned_name(table)
        stored = (_read(place, name) for place in (*self._in_folder, _cache()))
        if name not in self._found and (weights := next(filter(None, stored), None)):
            self._found[name] = weights
        return name in self._found

    def seat(self, experiment: Experiment) -> Experiment:
        """The experiment with the weights of each variant's `tuned`, wherever it plays."""
        tables = [variant.table for variant in experiment.variants if experiment.has_tuned(variant)]
        if not tables:
            return experiment
        self._find(table for table in tables if tuned_name(table) not in experiment.stock_weights)
        experiment = replace(experiment, stock_weights={**self._found, **experiment.stock_weights})
        weights = experiment.weights

        def seated(variant: Variant) -> Variant:
            tuned = strategy_at(TUNED, variant.table, weights)
            return replace(variant, players=tuple(tuned if each.name == TUNED else each for each in variant.players))

        return replace(experiment, variants=tuple(map(seated, experiment.variants)))

    def keep(self) -> None:
        """In the run's folder, which must have its manifest by then."""
        for place in self._in_folder:
            for name, weights in self._found.items():
                _write(place, name, weights)

    def _find(self, tables: Iterable[Table]) -> None:
        missing = {tuned_name(each): Table(each.rules, seats=each.seats) for each in tables if not self.has(each)}
        if missing:
            self._observer.tell(f"Finding {TUNED} by self-play for {counted(len(missing), 'rule set')}, once.")
            self._observer.expect(len(missing) * EFFORT.tables * EFFORT.games)
        for name, table in missing.items():
            self._found[name] = find_weights(table, EFFORT, self._workers, self._observer)
            with suppress(OSError):  # an unwritable cache costs the next run a search, and nothing else
                _write(_cache(), name, self._found[name])


def _cache() -> Path:
    return cache_folder() / TUNED


def _file(place: Path, name: str) -> Path:
    search = json.dumps([SEARCH_VERSION, BEHAVIOR, EFFORT, starts()])
    return place / f"{name}-{_checksum(search)}.json"


def _checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _read(place: Path, name: str) -> Written | None:
    """None if it is not there, or is damaged."""
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        stored = json.loads(_file(place, name).read_bytes())
        if stored["checksum"] == _checksum(json.dumps([name, stored["weights"]])):
            return dict(stored["weights"])
    return None


def _write(place: Path, name: str, weights: Written) -> None:
    if _read(place, name) != weights:
        place.mkdir(parents=True, exist_ok=True)
        stored = {"weights": weights, "checksum": _checksum(json.dumps([name, weights]))}
        write_atomically(_file(place, name), json.dumps(stored) + "\n")
