"""The chance that a candidate meets some goals, by what the trials so far have shown.

On a log scale, changes roughly add up. So a value is the baseline's, plus an effect for each change and a smaller one
for each pair. Where players must learn, it is the screen's hint, plus what like candidates had over theirs.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from ludosim.analysis.estimates import Z
from ludosim.analysis.goals import scale_of
from ludosim.analysis.methods import ELO
from ludosim.analysis.metrics import METRICS
from ludosim.experiment import Goal
from ludosim.studies.design.changes import Candidate
from ludosim.studies.design.readings import Reading
from ludosim.studies.design.trials import Trials

Floats = NDArray[np.float64]


class Guess(NamedTuple):
    mean: Floats
    variance: Floats


def scaled(goal: Goal, values: ArrayLike) -> Floats:
    """A goal's values on the scale where changes add up."""
    metric, numbers = METRICS[goal.metric], np.asarray(values, np.float64)
    if metric.signed:
        return np.asarray(np.log1p(np.maximum(numbers, -0.99)))
    if metric.unit == "elo":
        return numbers / ELO
    floored = np.maximum(numbers, 0) + 0.02 * scale_of(goal, max(goal.bounds.values(), default=0))
    return np.asarray(np.log(floored / np.maximum(1.1 - floored, 0.01) if metric.unit == "share" else floored))


def observed(goals: Sequence[Goal], readings: Sequence[Reading]) -> Guess:
    """A row for each reading, and a column for each goal: its row that does worst."""
    found = Guess(*np.empty((2, len(readings), len(goals))))
    for at, goal in enumerate(goals):
        column = filter(None, (reading.goals[at] for reading in readings))
        values, margins = np.array([(each.worst(goal), each.margin) for each in column]).reshape(-1, 2).T
        found.mean[:, at] = scaled(goal, values)
        found.variance[:, at] = ((scaled(goal, values + margins) - found.mean[:, at]) / Z) ** 2 + 1e-8
    return found


def regression(among_seen: Floats, with_seen: Floats, prior: Floats, seen: Guess) -> Guess:
    """A Gaussian process. It takes the covariances of what was seen, those of the unknowns with it, and their own."""
    weights = with_seen @ np.linalg.inv(among_seen + np.diag(seen.variance))
    return Guess(weights @ seen.mean, np.maximum(prior - np.ravel((with_seen * weights).sum(axis=1)), 0))


class Forecast:
    def __init__(self, trials: Trials) -> None:
        """There must be a usable trial."""
        self._trials, self._count = trials, len(trials.changes)
        self._rows = {trial.candidate: row for row, trial in enumerate(trials.usable)}
        self._seen = observed(trials.screen.aims, [trial.screened for trial in trials.usable])
        self._start = self._seen.mean[0] if () in self._rows else np.median(self._seen.mean, axis=0)
        # How far each change moves each value, by the smallest two trials that differ in it alone.
        self._reach = np.full((self._count, len(self._start)), 0.3)
        for candidate in sorted(self._rows, key=len, reverse=True):
            for change in candidate:
                fewer = tuple(other for other in candidate if other != change)
                if fewer in self._rows or not fewer:
                    before = self._seen.mean[self._rows[fewer]] if fewer in self._rows else self._start
                    self._reach[change] = np.abs(self._seen.mean[self._rows[candidate]] - before)
        self._reach += 0.3 * self._reach.mean(axis=1, keepdims=True)

    def log_chances(self, candidates: Sequence[Candidate], goals: Sequence[Goal], blur: float = 0.0) -> Floats:
        """Of being inside the bounds of `goals`, one for each aim. `blur` adds doubt, so that near misses count."""
        screened, total = self._screened(candidates), np.zeros(len(candidates))
        for at, (aim, goal) in enumerate(zip(self._trials.aims, goals, strict=True)):
            if not goal.bounds:
                continue
            guess = Guess(screened.mean[:, at], screened.variance[:, at])
            if aim in self._trials.learned_aims:
                guess = self._learned(candidates, screened.mean, at)
            least = scaled(aim, goal.bounds["min"]) - 1e-3 if "min" in goal.bounds else -np.inf
            most = scaled(aim, goal.bounds["max"]) + 1e-3 if "max" in goal.bounds else np.inf
            spread = 0.55 * np.sqrt(guess.variance + blur**2) + 1e-4  # of a logistic, whose tails allow a poor guess
            low, high = (least - guess.mean) / spread, (most - guess.mean) / spread
            total += np.log(-np.expm1(low - high)) - np.logaddexp(0, low) - np.logaddexp(0, -high)
        return total.round(4)

    def _screened(self, candidates: Sequence[Candidate]) -> Guess:
        """What the screen would read, or has read."""
        rows = np.array([self._rows.get(candidate, -1) for candidate in candidates])
        found = Guess(self._seen.mean[rows], self._seen.variance[rows])
        if untried := [candidate for candidate in candidates if candidate not in self._rows]:
            terms = self._terms(untried)
            found.mean[rows < 0] = self._start + terms @ self._effects.mean
            found.variance[rows < 0] = terms @ self._effects.variance
        return found

    def _terms(self, candidates: Sequence[Candidate]) -> sparse.csr_array:
        """A row for each, with a 1 for each pair of its changes. A change's own effect is its pair with itself."""
        pairs = [list(combinations_with_replacement(candidate, 2)) for candidate in candidates]
        columns = [one * self._count + other for each in pairs for one, other in each]
        starts = np.cumsum([0, *map(len, pairs)])
        return sparse.csr_array((np.ones(len(columns)), columns, starts), shape=(len(candidates), self._count**2))

    @cached_property
    def _effects(self) -> Guess:
        """A row for each term. Two changes may interact by about a third of the smaller one's effect."""
        terms = self._terms(list(self._rows))
        used, effects = np.unique(terms.indices), Guess(*np.zeros((2, self._count**2, len(self._start))))
        terms, sizes = terms[:, used], np.array(list(map(len, self._rows)))
        for at, reach in enumerate(self._reach.T):
            prior = (0.3 * np.minimum.outer(reach, reach)) ** 2 + (0.02 * np.maximum.outer(reach, reach)) ** 2
            np.fill_diagonal(prior, (2 * reach + 0.01) ** 2)
            effects.variance[:, at] = prior.ravel()
            with_seen = (terms * effects.variance[used, at]).T.tocsr()
            noise = self._seen.variance[:, at] + (sizes > 2) * 0.1 * (terms @ np.triu(prior, 1).ravel()[used])
            seen = Guess(self._seen.mean[:, at] - self._start[at], noise)
            found = regression((terms @ with_seen).toarray(), with_seen, effects.variance[used, at], seen)
            effects.mean[used, at], effects.variance[used, at] = found
        return effects

    def _learned(self, candidates: Sequence[Candidate], screened: Floats, at: int) -> Guess:
        """Candidates are alike if they change the same keys, or if the screen reads like values for them."""
        learned = {trial.candidate: trial.learned for trial in self._trials.usable if trial.learned}
        if not learned:
            return Guess(screened[:, at], np.full(len(candidates), 0.1))
        own, hints = observed(self._trials.aims, list(learned.values())), self._screened(list(learned)).mean
        over = own.mean[:, at] - hints[:, at]
        size = max(over.std(), 2 * own.variance[:, at].mean() ** 0.5, 0.05) ** 2
        traits = (np.vstack([hints, screened]) - hints.mean(axis=0)) / (self._seen.mean.std(axis=0) + 0.01)
        changes = self._terms([*learned, *candidates])[:, :: self._count + 1]
        keys = np.array(self._trials.changes.keys)
        kinship = changes[: len(learned)] @ (0.1 * (keys[:, None] == keys) + 0.05 * np.eye(self._count))
        products, lengths = traits @ traits[: len(learned)].T / traits.shape[1], (traits**2).mean(axis=1)
        nearness = np.exp(products - (lengths[:, None] + lengths[: len(learned)]) / 2)
        covariance = size * (changes @ kinship.T + 0.5 * (products + nearness))
        prior = size * (0.15 * changes.sum(axis=1) + 0.5 * (lengths + 1) + 0.05)
        seen = Guess(over - over.mean(), own.variance[:, at] + 0.05 * size)
        found = regression(covariance[: len(learned)], covariance[len(learned) :], prior[len(learned) :], seen)
        return Guess(screened[:, at] + over.mean() + found.mean, found.variance)
