"""A whole `tune`: from what was asked for, to its JSON and a config with the new strategy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from ludosim.analysis.comparison import estimate_json
from ludosim.analysis.estimates import rounded
from ludosim.config.keys import default, read_name
from ludosim.errors import InputError
from ludosim.experiment.model import Experiment, Variant
from ludosim.experiment.writer import config_text
from ludosim.files import file_name, write_atomically
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers
from ludosim.spelling import find_name, quote
from ludosim.strategies.stock import is_stock
from ludosim.strategies.weights import Strategy
from ludosim.studies.tune import Tuned, check_budget, tune
from ludosim.studies.tuned import Tuner


@dataclass(frozen=True)
class Tuning:
    source: Experiment
    picked: Variant
    name: str
    start: str
    against: Sequence[str]
    self_play: bool
    budget: int

    def check(self, dashes: str = "--") -> None:
        """`dashes` is how the user writes an argument's name."""
        if len(self.against) >= (sides := self.picked.table.sides):
            raise InputError(f"{dashes}against lists {len(self.against)}, but there are {sides - 1} other sides.")
        try:
            read_name(self.name)
        except ValueError as error:
            raise InputError(f"{dashes}name {error}") from None
        if is_stock(self.name) or find_name(self.name, [self.start, *self.against]):
            raise InputError(f"{dashes}name cannot be {quote(self.name)}, which is another strategy's. Give a new one.")
        check_budget(self.budget, dashes)

    def search(self, workers: Workers, observer: Observer) -> Tuned:
        table, tuner = self.picked.table, Tuner(workers, observer)
        first, *others = (tuner.strategy(each, table, self.source.weights) for each in (self.start, *self.against))
        return tune(table, first, None if self.self_play else others, self.budget, self.source.seed, workers, observer)

    def json(self, tuned: Tuned) -> dict[str, Any]:
        gain = tuned.gain
        against_start = {
            "start_value": tuned.start_wins.value,
            "diff": gain.value,
            "diff_low": gain.low,
            "diff_high": gain.high,
        }
        return {
            "strategy": self.name,
            "weights": tuned.weights,
            "start": self.start,
            "against": [opponent.name for opponent in tuned.opponents],
            **estimate_json(tuned.wins),
            **{key: rounded(number) for key, number in against_start.items()},
            "unfinished": tuned.completion.unfinished,
            "start_unfinished": tuned.start_completion.unfinished,
            "games": tuned.games,
        }

    def write_config(self, tuned: Tuned, folder: Path) -> Path:
        """The table that it was judged at. An earlier result is never overwritten."""
        name, source, table = self.name, self.source, self.picked.table
        own = {opponent.name: opponent.written for opponent in tuned.opponents if opponent.name in source.strategies}
        players = table.by_side([Strategy(name, tuned.weights), *tuned.opponents])
        variant = Variant(self.picked.name, table, players, "rotate")
        plain_run = replace(source, name=name, games=default("games"), study="run")
        text = config_text(replace(plain_run, variants=(variant,), strategies={name: tuned.weights, **own}))
        paths = (folder / f"{file_name(name)}{f'-{number}' if number > 1 else ''}.yaml" for number in count(1))
        path = next(path for path in paths if not path.exists() or path.read_bytes() == text.encode())
        write_atomically(path, text)
        return path
