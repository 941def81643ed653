"""Finding strong weights with CMA-ES (Hansen), with the learning-rate adaptation of Nomura, Akimoto and Ono."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np
from cmaes import CMA
from numpy.typing import NDArray

from ludosim.analysis.estimates import ALPHA, Difference, Estimate, difference
from ludosim.analysis.measures import Completion
from ludosim.analysis.methods import win_rate
from ludosim.analysis.tally import Tally
from ludosim.engine.job import Job
from ludosim.errors import InputError
from ludosim.game.dice import GOLDEN_GAMMA, mix
from ludosim.rules.table import Table
from ludosim.runs.dispatch import tally_jobs
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers
from ludosim.strategies.features import PASS
from ludosim.strategies.weights import Strategy, Weights, scale
from ludosim.studies.space import as_written, feature_units

DEFAULT_BUDGET = 30_000_000
SMALLEST_BUDGET = 1_000
_POPULATION = 16
_GAMES_PER_CANDIDATE = 8192
_FEWEST_GENERATIONS = 50
_FIRST_STEP = 0.25
_JUDGING_SHARE = 0.1
_MOST_JUDGING_GAMES = 500_000


@dataclass(frozen=True)
class Tuned:
    weights: dict[str, float]  # as rounded, and as judged
    opponents: tuple[Strategy, ...]  # whom it was judged against, one for each other side
    wins: Estimate  # of all games, unfinished ones too
    start_wins: Estimate  # of the strategy that the search began from, in the same games
    games: int
    completion: Completion  # of the games that judged it
    start_completion: Completion

    @property
    def stalls(self) -> bool:
        return self.completion.stalls or self.start_completion.stalls

    @property
    def gain(self) -> Difference:
        return Difference() if self.stalls else difference(self.wins, self.start_wins)

    @property
    def is_clear(self) -> bool:
        """Whether it differs from the strategy that the search began from."""
        return self.gain.p is not None and self.gain.p < ALPHA


def check_budget(budget: int, dashes: str) -> None:
    if budget < SMALLEST_BUDGET:
        raise InputError(f"{dashes}games is the whole budget, and tuning needs at least {SMALLEST_BUDGET:,}. Try 10M.")


def tune(
    table: Table,
    start: Strategy,
    opponents: Sequence[Strategy] | None,
    budget: int,
    seed: int,
    workers: Workers,
    observer: Observer,
) -> Tuned:
    """With no opponents, the search plays against its own best guess, and its result is judged against `start`."""
    judging = min(int(budget * _JUDGING_SHARE / 2), _MOST_JUDGING_GAMES)
    searching = budget - 2 * judging
    games = min(searching // (_POPULATION * _FEWEST_GENERATIONS), _GAMES_PER_CANDIDATE)
    generations = searching // (_POPULATION * games)
    total = generations * _POPULATION * games + 2 * judging
    observer.expect(total)

    def contest(candidates: Sequence[Weights], rivals: Sequence[Weights], round_: int, count: int) -> list[Tally]:
        """The candidates of one round get the same dice, and no other round gets them."""
        fresh_seed = mix(mix(seed) + (round_ + 1) * GOLDEN_GAMMA)
        jobs = [
            Job(table, table.by_side([candidate, *rivals]), rotate=True, seed=fresh_seed) for candidate in candidates
        ]
        return tally_jobs(jobs, count, workers, observer)

    def wins(tally: Tally) -> Estimate:
        """Among all games, so that stalling a lost one earns nothing."""
        return win_rate(tally, table, "wins_by_player", among="games")

    space = _Space(table, start.written)
    seated = tuple(islice(cycle(opponents or [start]), table.sides - 1))
    fixed_rivals = [opponent.weights(table.rules) for opponent in seated]
    search = CMA(space.start, _FIRST_STEP, seed=seed % 2**32, population_size=_POPULATION, lr_adapt=True)
    for generation in range(generations):
        points = [search.ask() for _ in range(_POPULATION)]
        rivals = fixed_rivals if opponents else [scale(space.weights(search.mean), table.rules)] * len(seated)
        rates = map(
            wins, contest([scale(space.weights(point), table.rules) for point in points], rivals, generation, games)
        )
        search.tell([(point, -(rate.value or 0.0)) for point, rate in zip(points, rates, strict=True)])

    weights = as_written(space.weights(search.mean))
    found, begun = contest(
        [scale(weights, table.rules), start.weights(table.rules)], fixed_rivals, generations, judging
    )
    return Tuned(weights, seated, wins(found), wins(begun), total, Completion.of(found), Completion.of(begun))


class _Space:
    def __init__(self, table: Table, start: Mapping[str, float]) -> None:
        self._units = feature_units(table)
        # A strategy that passes can stall a game, so only one that began with the weight keeps it.
        if PASS in start and not table.rules.must_move:
            self._units[PASS] = 1.0
        point = np.array([start.get(name, 0.0) * unit for name, unit in self._units.items()])
        self.start = point / (np.abs(point).max() or 1.0)

    def weights(self, point: NDArray[np.float64]) -> dict[str, float]:
        return {name: float(x) / unit for (name, unit), x in zip(self._units.items(), point, strict=True)}
