"""`python -m benchmarks.players [PART ...]`: how strong `tuned` is, and what it and the cross-check cost."""

import argparse
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from unittest import mock

from benchmarks.figures import Figure, table
from ludosim.analysis.measures import Completion
from ludosim.coach.coach import EFFORT
from ludosim.coach.search import find_weights
from ludosim.config.load import load_experiment
from ludosim.engine.job import Job
from ludosim.experiment import CHECKED_GAMES
from ludosim.pipeline import carry_out
from ludosim.players.roster import stock_weights
from ludosim.players.weights import Weights, scale
from ludosim.rules.ruleset import as_rules, in_short
from ludosim.rules.table import Table
from ludosim.runs.dispatch import tally_jobs
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers, worker_pool
from tests.tables import random_table

SOLVED = "ludo-28:pieces=2", 2  # the best possible play beats `random` 61.4% of the time
TIMED = SOLVED, ("ludo", 4), ("parchis", 4), ("ludo-quick", 4)
RULE_SETS = 20


def costs(workers: Workers) -> Iterator[Figure]:
    """Processor time, so that other work on the machine counts for little. A run includes its summary's rows.

    The cross-check plays the same games in any run of CHECKED_GAMES or more, so it is timed in the shortest, where
    the run's own noise does not drown it.
    """
    for rules, players in TIMED:
        config = {"rules": rules, "players": players, "strategy": "mixed", "games": "1M"}
        off = {"cross_check": "none"}
        short = [_run(config | changes | {"games": CHECKED_GAMES}, workers) for changes in ({}, off) * 3]
        added = (min(short[::2]) - min(short[1::2])) / _run(config | off, workers)
        yield Figure(f"`{rules}`: what the cross-check adds to 1M games", 100 * added, "%", most=25)
        bare = _run(config | {"measures": "basic", "games": "4M"}, workers)
        search = _run(config | {"measures": "basic", "strategy": "tuned", "games": 1}, workers)
        yield Figure("... finding `tuned` against 4M games of `mixed`", search / bare, most=1)


def solved(workers: Workers) -> Iterator[Figure]:
    two = Table(as_rules(SOLVED[0]), SOLVED[1])
    wins = _wins(two, _tuned(two, workers), scale({}), 2_000_000, 1, workers)
    yield Figure(f"`tuned` against `random` on `{SOLVED[0]}`, for two", 100 * wins, "%", least=59.5)


def random_rules(workers: Workers) -> Iterator[Figure]:
    """Every stock strategy tries, and the best two are measured afresh, or the maximum would be mostly luck."""
    worst = -100.0
    for each in islice(_playable_tables(workers), RULE_SETS):
        tuned = _tuned(each, workers)
        stock = {name: scale(written, each.rules) for name, written in stock_weights().items()}
        trials = {name: _wins(each, weights, tuned, 8_400, 1, workers) for name, weights in stock.items()}
        best = sorted(trials, key=trials.__getitem__)[-2:]
        wins, name = max((_wins(each, stock[name], tuned, 84_000, 2, workers), name) for name in best)
        points = 100 * (wins - each.fair_share)
        print(f"{points:+.2f} for {name} at seats {each.seats} of {':'.join(in_short(each.rules))}", flush=True)
        worst = max(worst, points)
    yield Figure(
        f"A stock strategy's most over a fair share, on {RULE_SETS} random rule sets", worst, " points", most=1
    )


def _playable_tables(workers: Workers) -> Iterator[Table]:
    """Those on which `mixed` has choices to make, and ends its games."""
    rng = random.Random(2026)
    while True:
        drawn = random_table(rng, max_rolls=3000)  # type: ignore[no-untyped-call]
        each = Table(drawn.rules, seats=drawn.seats)
        job = Job(each, (scale(stock_weights()["mixed"], each.rules),) * each.players, False, 0)
        (tally,) = tally_jobs([job], 1000, workers, Observer())
        if tally.total("choices") and not Completion.of(tally).stalls:
            yield each


def _tuned(each: Table, workers: Workers) -> Weights:
    return scale(find_weights(each, EFFORT, workers, Observer()), each.rules)


def _wins(each: Table, one: Weights, others: Weights, games: int, seed: int, workers: Workers) -> float:
    job = Job(each, each.by_side([one, *[others] * each.sides]), True, seed)
    (tally,) = tally_jobs([job], games, workers, Observer())
    return int(tally.by_group("wins_by_player", each.players)[0].sum()) / games


def _run(config: dict[str, object], workers: Workers) -> float:
    with tempfile.TemporaryDirectory() as empty, mock.patch("ludosim.coach.coach._cache", lambda: Path(empty)):
        began = time.process_time()
        assert carry_out(load_experiment(config).experiment, None, False, workers, Observer()).comparison.rows
        return time.process_time() - began


def main() -> None:
    parts: dict[str, Callable[[Workers], Iterator[Figure]]] = {"costs": costs, "solved": solved, "random": random_rules}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(parts)}; default: all")
    names = parser.parse_args().parts or list(parts)
    if unknown := set(names) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    with worker_pool(1, None, Observer()) as workers:
        _wins(Table(as_rules("ludo")), scale({}), scale({}), 1, 0, workers)  # loads the kernel
        print(table([[figure for name in names for figure in parts[name](workers)]]))


if __name__ == "__main__":
    main()
