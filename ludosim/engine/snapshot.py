"""A copy of what the players can see in some blocks of lanes. It has no dice but those that were rolled."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.blocks import Blocks
from ludosim.engine.job import Job
from ludosim.engine.layout import PASS_MOVE, PIECES, ROLLS

Indexes = NDArray[np.intp]  # of lanes, counted through all the blocks

POSITION_TABLES = ("at", "turn", "carried", "rounds")
_OFFER_TABLES = ("legal", "using", "target", "captures")


def moves_by_action(job: Job) -> NDArray[np.intp]:
    """The caller's actions leave out the pieces and offers that the rules lack."""
    pieces = range(job.table.rules.pieces)
    return np.array([*(offer * PIECES + piece for offer in range(job.plan.offers) for piece in pieces), PASS_MOVE])


class Snapshot:
    def __init__(self, job: Job, blocks: Blocks, first_game: int) -> None:
        self.job, self.first_game = job, first_game
        self._tables = {
            name: getattr(blocks.lanes, name).copy() for name in (*POSITION_TABLES, *_OFFER_TABLES, "number")
        }
        self._tables["rolls"] = blocks.lanes.totals[:, ROLLS : ROLLS + 1].copy()

    @cached_property
    def moves(self) -> NDArray[np.intp]:
        return moves_by_action(self.job)

    def read(self, table: str, rows: Any, lanes: Indexes) -> NDArray[Any]:
        """A new array, indexed [row, lane]. `rows` is a slice or a list."""
        chosen = self._tables[table][:, rows]
        return np.asarray(chosen.transpose(1, 0, 2).reshape(chosen.shape[1], -1).take(lanes, axis=1))
