"""`ludosim.Batch`: many games on the kernel, for a learner that owns the loop."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ludosim.engine.decisions import Decisions
from ludosim.interactive.rows import AnyRules, Players, Rows, read_job


class Batch:
    """`size` games, each waiting for a decision of yours.

    >>> batch = Batch("ludo", 1024, players=[None, "mixed", "mixed", "mixed"], seed=1)
    >>> decisions = batch.reset()
    >>> decisions, rewards, done = batch.step(decisions.legal.argmax(axis=1))

    `players` has a strategy for each seat, or None where you play. By default you play them all. After a step,
    `truncated` says which of the games that are done stopped at `max_rolls`.
    """

    def __init__(
        self,
        rules: AnyRules,
        size: int,
        *,
        players: Players = None,
        seed: int | None = None,
        seats: Sequence[int] | None = None,
        handicap: Mapping[str, object] | None = None,
    ) -> None:
        self._rows = Rows(read_job(rules, players, seats, handicap), size, seed)
        self.truncated: NDArray[np.bool_] = np.zeros(self._rows.size, np.bool_)

    def reset(self, seed: int | None = None) -> Decisions:
        """Each row starts its next game, or with a `seed` the first game of that seed."""
        if seed is not None:
            self._rows.reseed(seed)
        self._rows.restart(self._rows.all)
        self.truncated = np.zeros(self._rows.size, np.bool_)
        return self._rows.decisions()

    def step(self, actions: ArrayLike) -> tuple[Decisions, NDArray[np.float32], NDArray[np.bool_]]:
        """Returns the next decisions, each player's reward, and where a game ended. Such a row is in its next game."""
        done = self._rows.play(self._rows.all, actions)
        rewards, self.truncated = self._rows.results(done)
        self._rows.restart(np.flatnonzero(done))
        return self._rows.decisions(), rewards, done
