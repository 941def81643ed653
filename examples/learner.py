"""Learns to play `ludo` from nothing but wins and losses, and then meets three `random` players, as `fast` does.

    python examples/learner.py

The policy is a softmax over each move's weighted features, and the method is REINFORCE.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import ludosim

RULES = "ludo"
OPPONENTS = ["random"] * 3
RATE = 0.15


def learn(steps: int = 4_000, size: int = 2_048, seed: int = 0) -> NDArray[np.float32]:
    batch, rng = ludosim.Batch(RULES, size, players=[None, *OPPONENTS], seed=seed), np.random.default_rng(seed)
    decisions, rows = batch.reset(), np.arange(size)
    count = decisions.features.shape[2]
    weights, largest = np.zeros(count, np.float32), np.ones(count, np.float32)
    credit = np.zeros((size, count), np.float32)  # how each game's choices so far would change the weights
    gradient, power, win_rate = np.zeros(count), np.zeros(count), 0.25

    for step in range(1, steps + 1):
        features = decisions.features.astype(np.float32)
        largest = np.maximum(largest, features.max(axis=(0, 1)))
        scores = np.where(decisions.legal, np.einsum("naf,f->na", features, weights), -np.inf)
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        actions = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)  # a draw with those chances
        credit += features[rows, actions] - np.einsum("naf,na->nf", features, chances)

        decisions, rewards, done = batch.step(actions)
        surprise = rewards[done, 0] - win_rate
        gradient += surprise @ credit[done]
        win_rate += surprise.sum() / max(size, 1_000)
        credit[done] = 0
        if step % 20 == 0:  # each feature takes steps of its own size, as in RMSProp
            power = 0.9 * power + 0.1 * gradient**2
            weights += RATE * gradient / (np.sqrt(power) + 1e-9) / largest
            gradient[:] = 0
    return weights


def win_rates(weights: NDArray[np.float32], games: int = 20_000) -> dict[str, float]:
    """On games of another seed, through all the seats."""

    def learner(decisions: Any) -> Any:
        return np.where(decisions.legal, decisions.features @ weights, -np.inf).argmax(axis=1)

    variants = {name: {"players": [name, *OPPONENTS]} for name in ("fast", "learner")}
    config = {"rules": RULES, "games": games, "seed": 1, "measures": "basic", "variants": variants}
    rows = ludosim.run(config, bots={"learner": learner}, threads=1).summary.filter(metric="win_by_strategy")
    return {name: rows.filter(of=name)["value"].item() for name in variants}


if __name__ == "__main__":
    for name, rate in win_rates(learn()).items():
        print(f"{name} wins {rate:.1%} against three random players.")
