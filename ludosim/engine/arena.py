"""Games side by side that stop wherever the caller plays. Nothing reaches a lane from here unless it is legal."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.blocks import Blocks, block_type, call_kernel
from ludosim.engine.job import Job
from ludosim.engine.layout import ANSWER, ASKED, ASKED_AFTER_ROLL, CALLER, IDLE, NEW, PASS_MOVE, STATUS
from ludosim.engine.opening import Opening
from ludosim.engine.plan import Request
from ludosim.engine.play import ready_call
from ludosim.engine.snapshot import Indexes, Snapshot, moves_by_action
from ludosim.game.state import State
from ludosim.spelling import quote


class BadActions(Exception):
    """Its text completes "gave"."""

    def __init__(self, text: str, row: int | None = None) -> None:
        super().__init__(text)
        self.row = row


class Arena:
    def __init__(self, job: Job, blocks: Blocks, request: Request, watched: bool = False) -> None:
        self.job, self.blocks, self.request = job, blocks, request
        self.advance = ready_call(job, request, watched)
        self.moves = moves_by_action(job)

    def status(self) -> NDArray[np.uint8]:
        return np.asarray(self.blocks.lanes.turn[:, STATUS].ravel())

    def asked(self, caller: int) -> Indexes:
        """`caller` is the first listed player, from 1, who has this bot."""
        status, lanes = self.status(), self.blocks.lanes
        waits = (status == ASKED) | (status == ASKED_AFTER_ROLL)
        return np.flatnonzero(waits & (lanes.carried[:, CALLER].ravel() == caller))

    def snapshot(self) -> Snapshot:
        return Snapshot(self.job, self.blocks, self.request.first_game)

    def answer(self, lanes: Indexes, given: object) -> None:
        """All of them, or none and BadActions."""
        actions = read_actions(given, len(lanes))
        known = (actions >= 0) & (actions < len(self.moves))
        moves, first_row = self.moves.take(actions, mode="clip"), self.blocks.addresses(lanes)
        legal = known & (self.blocks.memory.take(first_row + self.blocks.offset("legal", moves)) != 0)
        if not legal.all():
            row = int(legal.argmin())
            allowed = np.flatnonzero(self.blocks.memory.take(first_row[row] + self.blocks.offset("legal", self.moves)))
            raise BadActions(f"the action {actions[row]}, where only {', '.join(map(str, allowed))} are legal", row)
        self.blocks.memory[first_row + self.blocks.offset("turn", ANSWER)] = moves + 1

    def deal(self, lanes: Indexes, numbers: Any) -> None:
        block, lane = np.divmod(lanes, self.blocks.width)
        self.blocks.lanes.number[block, 0, lane], self.blocks.lanes.turn[block, STATUS, lane] = numbers, NEW

    def deal_at(self, lane: int, number: int, state: State) -> None:
        """The game of this number goes on from `state`. No other lane may be waiting to be dealt."""
        self.deal(np.array([lane]), number)
        block = self.blocks.memory[lane // self.blocks.width * block_type().itemsize :]
        plan = replace(self.job, opening=Opening(state)).plan
        call_kernel(plan, self.request._replace(lanes=block, blocks=1, most_steps=0))

    def leave_only_the_pass(self, lanes: Indexes) -> None:
        """For lanes that are idle, since no learner can draw from a mask with nothing in it."""
        assert (self.status()[lanes] == IDLE).all()
        block, lane = np.divmod(lanes, self.blocks.width)
        self.blocks.lanes.legal[block, :, lane] = 0
        self.blocks.lanes.legal[block, PASS_MOVE, lane] = 1


def read_actions(given: object, count: int) -> NDArray[np.int64]:
    """A copy, which its giver can no longer change."""
    try:
        actions = np.asarray(given)
    except Exception as error:  # whatever the object's own conversion raises
        raise BadActions(f"a {type(given).__name__} that is no array of actions ({error})") from None
    if actions.dtype.kind not in "iu":
        what = quote(given) if actions.ndim == 0 else f"values of type {actions.dtype}"
        raise BadActions(f"{what}, where actions are whole numbers")
    if actions.shape != (count,):
        raise BadActions(f"the shape {actions.shape}, where one action for each decision has ({count},)")
    return actions.astype(np.int64)
