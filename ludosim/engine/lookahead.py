"""Where each move on offer would lead: it is played in a copy of its lane, up to the next choice or roll."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.blocks import Blocks, Columns, call_kernel
from ludosim.engine.job import Job
from ludosim.engine.layout import (
    ANSWER,
    IDLE,
    MOVER,
    PIECES,
    STATUS,
    STEPS_TO_SETTLE,
    TURN_ROLLS,
)
from ludosim.engine.play import make_request
from ludosim.engine.snapshot import POSITION_TABLES, moves_by_action

SEEN_TABLES = (*POSITION_TABLES, "legal")


class Lookahead:
    """Of lanes that are asked. The arrays are indexed [lane, action], and are 0 for an action that is not legal."""

    def __init__(self, job: Job, columns: Columns) -> None:
        """`columns` has the SEEN_TABLES."""
        moves = moves_by_action(job)
        self._job, self._legal = job, columns["legal"][:, moves] != 0
        lanes, actions = np.nonzero(self._legal)
        tried = {name: columns[name][lanes] for name in POSITION_TABLES}
        tried["turn"][:, ANSWER], self._movers = moves[actions] + 1, tried["turn"][:, MOVER].copy()
        tried["turn"][:, ANSWER] *= tried["turn"][:, STATUS] != IDLE
        self._blocks = Blocks.for_games(len(lanes) + 1)
        self._blocks.lanes.turn[:, STATUS], self._blocks.lanes.rolls_allowed[:] = IDLE, 1  # they roll no dice
        self._blocks.fill(np.arange(len(lanes)), tried)
        request = make_request(job, range(0), self._blocks, refills=False)._replace(most_steps=STEPS_TO_SETTLE)
        call_kernel(job.plan._replace(stepped=True), request)

    def positions(self) -> NDArray[np.int16]:
        """With a further [player, piece], where the one who moved still comes first."""
        table, after = self._job.table, self._after("at", "turn")
        turned = (np.arange(table.players) + self._movers[:, None] - after["turn"][:, [MOVER]]) % table.players
        at = after["at"].reshape(len(turned), -1, PIECES)[:, :, : table.rules.pieces]
        return self._by_action(np.take_along_axis(at, turned[:, :, None], axis=1).astype(np.int16))

    def goes_on(self) -> NDArray[np.bool_]:
        """Whether the turn does, with a die, a bonus or a roll."""
        turn = self._after("turn")["turn"]
        return self._by_action((turn[:, TURN_ROLLS] != 0) & (turn[:, STATUS] != IDLE))

    def _after(self, *tables: str) -> Columns:
        return self._blocks.columns(np.arange(len(self._movers)), tables)

    def _by_action(self, values: NDArray[Any]) -> NDArray[Any]:
        spread = np.zeros((*self._legal.shape, *values.shape[1:]), values.dtype)
        spread[self._legal] = values
        return spread
