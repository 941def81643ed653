"""A strategy that plays as a log's players did: weights, and a share of mistakes.

A softmax of the scores, mixed with random moves, gives the weights by maximum likelihood. A strategy then plays the
best score, so even a tiny weight would decide every tie. Only the features that explain the choices that way are kept.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize, special

from ludosim.engine.stepper import Array
from ludosim.players.features import FEATURES, PASS
from ludosim.players.weights import Written, lost_to_rounding

_NAMES = (*FEATURES, PASS)
_HELD_OUT = 5  # one game in so many
_FEWEST_HELD_OUT = 30  # choices
_MOST_CHOICES = 40_000
_UNLIKELY = 1e-4  # the chance of a choice that the strategy would never make
_SHARES = np.linspace(0, 1, 201)


class Choices(NamedTuple):
    game: Array
    features: Array  # [choice, action, feature]. The pass is the last action.
    legal: Array  # [choice, action]
    chosen: Array  # [choice, action]: the logged move, and its likes
    is_experts: Array  # `expert` would have chosen the same

    def part(self, rows: Array) -> "Choices":
        return Choices(*(each[rows] for each in self))

    def picks(self, weights: Written) -> Array:
        """How likely a strategy with these weights is to make each logged choice."""
        scores = self.features @ np.array([weights.get(name, 0) for name in FEATURES], np.float32)
        scores[:, -1] = weights.get(PASS, -np.inf)
        scores[~self.legal] = -np.inf
        best = scores >= scores.max(axis=1, keepdims=True) - 1e-4
        return np.asarray((best & self.chosen).sum(axis=1) / best.sum(axis=1))


class Fit(NamedTuple):
    weights: dict[str, float]
    mistakes: float
    choices: int  # that it was fitted to
    agreement: dict[str, float]  # on the games that were held out, by strategy. Empty if those are too few.


def fit(parts: Sequence[Choices], others: dict[str, Written]) -> Fit:
    """`others` are the strategies to compare it with."""
    if not parts:
        return Fit({}, 0.0, 0, {})
    every = Choices(*map(np.concatenate, zip(*parts, strict=True)))
    is_held_out = np.unique(every.game, return_inverse=True)[1] % _HELD_OUT == _HELD_OUT - 1
    rows = np.flatnonzero(~is_held_out)
    taught, tested = every.part(rows[:: -(-len(rows) // _MOST_CHOICES)]), every.part(is_held_out)
    weights, mistakes = _pruned(taught, _soft_weights(taught))
    agreement = {}
    if len(tested.game) >= _FEWEST_HELD_OUT:
        agreement = {name: float(tested.picks(each).mean()) for name, each in ({"logged": weights} | others).items()}
        agreement["expert"] = float(tested.is_experts.mean())
    return Fit(weights, mistakes, len(taught.game), agreement)


def _soft_weights(choices: Choices) -> dict[str, float]:
    """Those that matter most come first."""
    legal, passes = choices.legal.copy(), np.zeros((*choices.legal.shape, 1), np.float32)
    legal[:, -1] &= choices.chosen[:, -1].any()
    passes[:, -1] = 1
    choice, action = np.nonzero(legal)
    starts = np.searchsorted(choice, np.arange(len(legal)))
    values = np.hstack([choices.features[choice, action], passes[choice, action]]).astype(float)
    values -= (np.add.reduceat(values, starts) / legal.sum(axis=1)[:, None])[choice]
    spread = values.std(axis=0)
    used, is_chosen, at_random = np.flatnonzero(spread > 1e-9), choices.chosen[choice, action], choices.picks({})
    values = values[:, used] / spread[used]

    def cost(point: Array) -> tuple[float, Array]:
        weights, share = point[:-1], special.expit(point[-1])
        scores = np.einsum("af,f->a", values, weights)
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[choice])
        odds /= np.add.reduceat(odds, starts)[choice]
        soft = np.add.reduceat(odds * is_chosen, starts)
        likelihood = (1 - share) * soft + share * at_random + _UNLIKELY
        slope = np.einsum("a,af->f", odds * (is_chosen - soft[choice]) * ((1 - share) / likelihood)[choice], values)
        of_share = share * (1 - share) * ((at_random - soft) / likelihood).sum()
        # A slight pull toward 0 keeps the weights finite where the choices are flawless.
        total = np.log(likelihood).sum() - 0.01 * weights @ weights
        return -total / len(legal), -np.append(slope - 0.02 * weights, of_share) / len(legal)

    start = np.append(np.zeros(len(used)), -1.0)
    found = optimize.minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x[:-1]
    largest = max(abs(found / spread[used]), default=0) or 1
    order = np.argsort(-abs(found))
    return {_NAMES[used[at]]: float(f"{100 * found[at] / spread[used[at]] / largest:.3g}") for at in order}


def _pruned(choices: Choices, weights: dict[str, float]) -> tuple[dict[str, float], float]:
    """The best subset by Schwarz's criterion that adding or dropping one feature at a time finds, and its mistakes."""
    at_random = choices.picks({})

    def scored(names: frozenset[str]) -> tuple[float, float, list[str]]:
        picks = choices.picks({name: weights[name] for name in names})
        pairs, counts = np.unique(picks + 1j * at_random, return_counts=True)
        fits = np.log(np.outer(1 - _SHARES, pairs.real) + np.outer(_SHARES, pairs.imag) + _UNLIKELY) @ counts
        return fits.max() - len(names) * np.log(len(picks)) / 2, -float(_SHARES[fits.argmax()]), sorted(names)

    best = max(scored(frozenset(list(weights)[:count])) for count in range(len(weights) + 1))
    while True:
        other = max((scored(frozenset(best[2]) ^ {name}) for name in weights), default=best)
        if other <= best:
            break
        best = other
    kept = {name: weight for name, weight in weights.items() if name in best[2]}
    lost, mistakes = lost_to_rounding(kept), round(abs(best[1]), 3)
    return {name: weight for name, weight in kept.items() if name not in lost}, mistakes
