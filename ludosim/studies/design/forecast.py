"""Which untried candidates are likeliest to meet the goals, by what each change has done so far.

On a log scale, changes roughly add up. So a candidate is forecast from a tried neighbor, plus or minus one change, with
a doubt that grows with how much its changes might interact.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ludosim.analysis.estimates import Z
from ludosim.analysis.methods import ELO
from ludosim.analysis.metrics import METRICS
from ludosim.experiment import Goal
from ludosim.studies.design.changes import Candidate, one_fewer, without
from ludosim.studies.design.readings import Reading
from ludosim.studies.design.trials import Trial, Trials

Floats = NDArray[np.float64]

_MOST_GROWN, _MOST_VARIED = 120, 12  # of the nearest trials: those that get one more change, and another for one
_UNKNOWN_DOUBT, _UNKNOWN_PENALTY = 0.3**2, 3.0  # for a change that has never been seen at work
_UNLIKELY = 4.0  # a surprise
_MOST_RANKED = 2000


class Guess(NamedTuple):
    """Along the last axis are each goal's lowest and highest row."""

    mean: Floats
    variance: Floats


class Scales:
    """Turns readings into the numbers that add up."""

    def __init__(self, goals: Sequence[Goal]) -> None:
        self._goals = goals
        ends = (
            [float(self._scaled(goal, goal.bounds[side])) if side in goal.bounds else endless for goal in goals]
            for side, endless in (("min", -np.inf), ("max", np.inf))
        )
        self._least, self._most = (
            np.repeat(end, 2) + widening for end, widening in zip(ends, (-1e-3, 1e-3), strict=True)
        )
        self._guesses: dict[Reading, Guess] = {}

    def guess(self, reading: Reading) -> Guess:
        if reading not in self._guesses:
            values, lows, highs = np.array([
                self._scaled(goal, [value, value - margin, value + margin])
                for goal, each in zip(self._goals, reading.known, strict=True)
                for value, margin in (each.lowest, each.highest)
            ]).T  # fmt: skip
            self._guesses[reading] = Guess(values, ((highs - lows) / (2 * Z)) ** 2)
        return self._guesses[reading]

    def surprise(self, guess: Guess) -> Floats:
        """Minus the log of the chance to be inside every goal. The logistic's long tails allow for a poor guess."""
        spread = 0.55 * np.sqrt(guess.variance) + 1e-3
        low, high = (self._least - guess.mean) / spread, (self._most - guess.mean) / spread
        each = np.logaddexp(0, low) + np.logaddexp(0, -high) - np.log(-np.expm1(low - high))
        return np.asarray(each.sum(axis=-1) / 2)

    @staticmethod
    def _scaled(goal: Goal, values: ArrayLike) -> Floats:
        metric, numbers = METRICS[goal.metric], np.asarray(values, np.float64)
        if metric.signed:
            return np.asarray(np.log1p(np.maximum(numbers, -0.99)))
        if metric.unit == "elo":
            return numbers / ELO
        size = max(map(abs, goal.bounds.values()), default=0) or 0.1
        floored = np.maximum(numbers, 0) + 0.02 * size
        return np.asarray(np.log(floored / np.maximum(1.1 - floored, 0.01) if metric.unit == "share" else floored))


class Forecast:
    def __init__(self, trials: Trials, scales: Scales) -> None:
        """There must be a usable trial."""
        self._trials, self._scales = trials, scales
        self._keys = np.array(trials.changes.keys)
        self._seen = {trial.candidate: scales.guess(trial.reading) for trial in trials.usable}
        if () not in self._seen:  # the baseline stalls or has no value, so a typical trial stands in for it
            fewest = min(map(len, self._seen))
            typical = np.median([guess for candidate, guess in self._seen.items() if len(candidate) == fewest], axis=0)
            self._seen[()] = Guess(*typical)
        self._effects, self._is_known = self._single_effects()
        self._sizes = np.sqrt((self._effects.mean**2).mean(axis=1, keepdims=True))
        self._interactions: dict[int, Guess] = {}

    def likeliest(self, size: int) -> Iterator[Candidate]:
        """Candidates of so many changes, from the likeliest. Some may have been tried."""
        anchors = {trial.candidate: self._seen[trial.candidate] for trial in self._nearest(size - 1, _MOST_GROWN)}
        for fewer, guess in self._shrunk(size):
            anchors.setdefault(fewer, self._seen.get(fewer, guess))
        shrunk = list(self._shrunk(size + 1))
        scores = [self._scores(anchor, guess) for anchor, guess in anchors.items()]
        scores += [self._scales.surprise(guess)[None] for _, guess in shrunk]
        if not scores:
            return
        flat, bases, count = np.concatenate(scores).round(6), list(anchors), len(self._keys)
        for at in np.argsort(flat, kind="stable")[: _MOST_RANKED + size * len(self._trials.played)].tolist():
            if np.isinf(flat[at]):
                return
            is_grown = at < len(bases) * count
            yield tuple(sorted([*bases[at // count], at % count])) if is_grown else shrunk[at - len(bases) * count][0]

    def around(self, candidate: Candidate) -> Iterator[Candidate]:
        """Those with one change more, or another for one, that may well meet the goals, from the likeliest."""
        found: dict[Candidate, float] = {}
        for anchor in candidate, *one_fewer(candidate):
            if anchor in self._seen and len(anchor) < self._trials.changes.space.most_changes:
                scores = self._scores(anchor, self._seen[anchor]).round(6).tolist()
                found |= {tuple(sorted([*anchor, at])): score for at, score in enumerate(scores) if score < _UNLIKELY}
        yield from sorted(found, key=found.__getitem__)

    def _nearest(self, size: int, most: int) -> list[Trial]:
        alike = [trial for trial in self._trials.usable if trial.size == size]
        return sorted(alike, key=lambda trial: trial.reading.miss)[:most]

    def _shrunk(self, size: int) -> Iterator[tuple[Candidate, Guess]]:
        """The nearest trials of this size, each less one change."""
        for trial in self._nearest(size, _MOST_VARIED):
            whole = self._seen[trial.candidate]
            for change in trial.candidate:
                step = self._steps(fewer := without(trial.candidate, change))
                yield fewer, Guess(whole.mean - step.mean[change], whole.variance + step.variance[change])

    def _steps(self, anchor: Candidate) -> Guess:
        """What each change would do on top of these."""
        parts = [self._effects, *map(self._interaction, anchor)]
        return Guess(np.sum([part.mean for part in parts], axis=0), np.sum([part.variance for part in parts], axis=0))

    def _scores(self, anchor: Candidate, guess: Guess) -> Floats:
        steps, keys = self._steps(anchor), self._trials.changes.keys_of(anchor)
        scores = self._scales.surprise(Guess(guess.mean + steps.mean, guess.variance + steps.variance))
        scores[~self._is_known] += _UNKNOWN_PENALTY
        for change, key in enumerate(self._trials.changes.keys):
            refusal = self._trials.refused.get((change,))
            if key in keys or (refusal and refusal.cures.isdisjoint(keys)):
                scores[change] = np.inf
        return scores

    def _single_effects(self) -> tuple[Guess, NDArray[np.bool_]]:
        """Each change's effect, from the smallest two trials that differ in it alone."""
        shape = len(self._keys), len(self._seen[()].mean)
        effects, is_known = Guess(np.zeros(shape), np.full(shape, _UNKNOWN_DOUBT)), np.zeros(shape[0], np.bool_)
        for candidate in sorted(self._seen, key=len):
            for change in candidate:
                if not is_known[change] and (before := self._seen.get(without(candidate, change))):
                    after, is_known[change] = self._seen[candidate], True
                    effects.mean[change], effects.variance[change] = after.mean - before.mean, after.variance
        return effects, is_known

    def _interaction(self, change: int) -> Guess:
        """What this change adds to each other's effect: nothing, give or take, until the pair has been tried."""
        if change not in self._interactions:
            effects, sizes = self._effects.mean, self._sizes
            smaller = np.minimum(np.abs(effects), np.abs(effects[change]))
            doubt = (0.4 * smaller) ** 2 + 0.02 * sizes * sizes[change] + (0.02 * np.maximum(sizes, sizes[change])) ** 2
            mean = np.zeros_like(doubt)
            for other in np.flatnonzero(self._is_known & self._is_known[change]).tolist():
                if pair := self._seen.get((min(change, other), max(change, other))):
                    trust = doubt[other] / (doubt[other] + 3 * pair.variance + 1e-12)
                    mean[other] = trust * (pair.mean - self._seen[()].mean - effects[change] - effects[other])
                    doubt[other] *= 1 - 0.7 * trust
            self._interactions[change] = Guess(mean, doubt)
        return self._interactions[change]


def regression(changes: Floats, traits: Floats, values: Floats, noise: Floats) -> tuple[Floats, Floats]:
    """A Gaussian process: the mean and covariance of every candidate's value, given the `values` that are not NaN.

    Candidates are alike if they share changes, or have like traits.
    """
    traits = (traits - traits.mean(axis=0)) / (traits.std(axis=0) + 1e-9)
    products = traits @ traits.T / traits.shape[1]
    distances = products.diagonal() + products.diagonal()[:, None] - 2 * products
    prior = 1 + 0.2 * changes @ changes.T + 0.5 * products + 0.5 * np.exp(-distances / 2) + 0.05 * np.eye(len(values))
    if not (seen := ~np.isnan(values)).any():
        return np.zeros(len(values)), prior
    middle, spread = values[seen].mean(), max(values[seen].std(), 2 * noise[seen].mean(), 1e-9)
    weights = np.linalg.solve(prior[np.ix_(seen, seen)] + np.diag((noise[seen] / spread) ** 2), prior[seen]).T
    return middle + weights @ (values[seen] - middle), spread**2 * (prior - weights @ prior[seen])
