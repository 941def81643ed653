"""Games on the kernel that the caller takes through one roll or move at a time."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.blocks import Blocks, Call, Columns
from ludosim.engine.job import job_of_callers
from ludosim.engine.layout import (
    ANSWER,
    ASKED,
    ASKED_AFTER_ROLL,
    GIVEN,
    IDLE,
    MOVER,
    MOVES_ON_OFFER,
    PASS_MOVE,
    PIECES,
    PLAYING,
    STATUS,
)
from ludosim.engine.opening import Opening
from ludosim.engine.play import make_request
from ludosim.engine.snapshot import POSITION_TABLES, Indexes, Snapshot
from ludosim.game.state import State
from ludosim.rules.settings import MOST_ARMS
from ludosim.rules.table import Table

_NO_CAP = 2**30  # `max_rolls` is no rule that an app could break
_OFFER_OF_MOVE, PIECE_OF_MOVE = np.divmod(np.arange(MOVES_ON_OFFER), PIECES)

Array = NDArray[Any]


class LegalMoves(NamedTuple):
    """The moves open to some lanes. Each array is indexed [lane, move], and only `legal` has a column for the pass."""

    legal: Array
    using: Array
    origin: Array
    target: Array
    captures: Array


class Stepper:
    """Games side by side that roll only the faces that they are given, and play only the moves that they are told."""

    def __init__(self, table: Table, count: int, columns: Columns | None = None, start: State | None = None) -> None:
        """The games go on from `columns`, or else all begin at `start`."""
        self.job, self.all = job_of_callers(table, start and Opening(start)), np.arange(count)
        self.blocks = Blocks.for_games(count)
        self.request = make_request(self.job, range(self.blocks.size), self.blocks, refills=False)
        self.advance = Call(self.job.plan._replace(stepped=True, max_rolls=_NO_CAP), self.request)
        if columns:
            self.blocks.lanes.turn[:, STATUS], self.blocks.lanes.rolls_allowed[:] = IDLE, 255
            self.blocks.fill(self.all, columns)
        else:
            self.advance()

    def turn(self, row: int) -> Array:
        return np.asarray(self.blocks.lanes.turn[:, row].ravel()[: len(self.all)])

    def is_asked(self) -> Array:
        status = self.turn(STATUS)
        return np.asarray((status == ASKED) | (status == ASKED_AFTER_ROLL))

    def copy(self, lanes: Indexes) -> Columns:
        return self.blocks.columns(lanes, POSITION_TABLES)

    def legal_moves(self, lanes: Indexes) -> LegalMoves:
        block, lane = np.divmod(lanes, self.blocks.width)
        legal, using, target, captures = self.blocks.columns(lanes, ("legal", "using", "target", "captures")).values()
        origin = self.blocks.lanes.at[block, :PIECES, lane]
        return LegalMoves(legal != 0, using[:, _OFFER_OF_MOVE], origin[:, PIECE_OF_MOVE], target, captures)

    def roll(self, lanes: Indexes, faces: Array) -> None:
        self._set(lanes, GIVEN + 1, faces[..., 1])
        self._set(lanes, GIVEN, faces[..., 0])
        self.advance()

    def play(self, lanes: Indexes, moves: Any) -> None:
        self._set(lanes, ANSWER, moves + 1)
        self.advance()

    def copy_in(self, lanes: Indexes, columns: Columns) -> None:
        self.blocks.fill(lanes, columns)

    def is_over(self) -> Array:
        return np.asarray(self.turn(STATUS) == IDLE)

    def movers(self) -> Array:
        return self.turn(MOVER)

    def ask_again(self) -> None:
        """Works out the legal moves afresh, since a copy of a lane lacks them."""
        self._set(np.flatnonzero(~self.is_over()), STATUS, PLAYING)
        self.advance()

    def positions(self) -> Array:
        """Each piece's progress, indexed [lane, player in seat order, piece]."""
        players, turned = self.job.table.players, self.blocks.columns(self.all, ["at"])["at"]
        order = (np.arange(players) - self.turn(MOVER)[:, None].astype(int)) % players
        return np.take_along_axis(turned.reshape(len(self.all), MOST_ARMS, PIECES), order[:, :, None], axis=1)

    def snapshot(self) -> Snapshot:
        return Snapshot(self.job, self.blocks, 0)

    def _set(self, lanes: Indexes, row: int, values: Any) -> None:
        self.blocks.memory[self.blocks.addresses(lanes) + self.blocks.offset("turn", row)] = values


def equivalent_moves(offers: LegalMoves, moves: Array) -> Array:
    """The legal moves that differ from each lane's own in nothing but the piece's number, as [lane, move or pass]."""
    own, is_pass = np.minimum(moves, PASS_MOVE - 1)[:, None], moves[:, None] == PASS_MOVE
    using, origin = (each == np.take_along_axis(each, own, axis=1) for each in (offers.using, offers.origin))
    return np.asarray(np.hstack([using & origin & ~is_pass, is_pass]) & offers.legal)
