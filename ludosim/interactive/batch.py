"""`ludosim.Batch`: many games on the kernel, for a learner that owns the loop."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ludosim.engine.decisions import Decisions
from ludosim.errors import InputError
from ludosim.game.notation import read_state
from ludosim.game.state import State
from ludosim.interactive.rows import AnyRules, Players, Rows, Unshared, read_job


class Batch(Unshared):
    """`size` games, each waiting for a decision of yours.

    >>> batch = Batch("ludo", 1024, players=[None, "mixed", "mixed", "mixed"], seed=1)
    >>> decisions = batch.reset()
    >>> decisions, rewards, done = batch.step(decisions.legal.argmax(axis=1))

    `players` has a strategy for each seat, or None where you play. By default you play them all. After a step,
    `truncated` says which of the games that are done stopped at `max_rolls`, and `final` has their last positions.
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
        self.final: NDArray[np.int16] = self._rows.positions(self._rows.all[:0])

    def reset(self, seed: int | None = None, states: Iterable[str | None] | None = None) -> Decisions:
        """Each row starts its next game, or with a `seed` the first game of that seed.

        `states` has one for each row, as `Game.state` and `decisions.state` give them, or None for a new game.
        """
        given = {} if states is None else self._read_states(states)
        if seed is not None:
            self._rows.reseed(seed)
        self._rows.restart_at(given)
        self.truncated, self.final = np.zeros_like(self.truncated), np.zeros_like(self.final)
        return self._rows.decisions()

    def step(self, actions: ArrayLike) -> tuple[Decisions, NDArray[np.float32], NDArray[np.bool_]]:
        """Returns the next decisions, each player's reward, and where a game ended. Such a row is in its next game."""
        done = self._rows.play(self._rows.all, actions)
        rewards, self.truncated = self._rows.results(done)
        self.final = self._rows.positions(np.flatnonzero(done))
        self._rows.restart(np.flatnonzero(done))
        return self._rows.decisions(), rewards, done

    def _read_states(self, states: Iterable[str | None]) -> dict[int, State]:
        texts = list(states) if isinstance(states, Iterable) and not isinstance(states, str) else []
        if len(texts) != self._rows.size:
            raise InputError(f"states must be a list of {self._rows.size:,}: a state's text or None for each row.")
        found = {}
        for row, text in ((row, text) for row, text in enumerate(texts) if text is not None):
            try:
                found[row] = read_state(self._rows.job.table, text)
            except InputError as error:
                raise InputError(f"states[{row}]: {error}") from None
            if found[row].over or not all(found[row].position):
                raise InputError(f"states[{row}]: the game is over, or a player has resigned. Give an earlier state.")
        return found
