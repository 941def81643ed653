"""`expert` in the readable game: it plays the move after which its network gives it the best chance."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludosim.game.ending import points_by_side
from ludosim.game.moves import Move
from ludosim.game.options import find_options, first_of_each_kind
from ludosim.game.state import State
from ludosim.game.turn import apply_move, apply_pass
from ludosim.players import network
from ludosim.players.inputs import Inputs, inputs_of
from ludosim.players.network import CERTAIN, MERIT_BITS, PASSING_COSTS, WIDEST, fidget, odds, patience
from ludosim.players.player import Choice, Player
from ludosim.rules.settings import MOST_PIECES


@dataclass(frozen=True)
class Expert(Player):
    network: bytes = field(repr=False)  # its towers' rows of weights, as little-endian 16-bit integers
    lookahead: int = field(default=0, kw_only=True)  # rolls

    @cached_property
    def towers(self) -> NDArray[np.int16]:
        return np.frombuffer(self.network, "<i2").reshape(-1, network.ROWS, network.UNITS)

    @property
    def passes(self) -> bool:
        return bool(self.towers[0, network.SPARE, 0] != network.NEVER_PASSES)

    def never_passing(self) -> "Expert":
        towers = self.towers.copy()
        towers[0, network.SPARE, 0] = network.NEVER_PASSES
        return Expert(towers.tobytes())

    def identity(self) -> dict[str, Any]:
        return {"network": hashlib.sha256(self.network).hexdigest()[:20]}

    def best(self, state: State, moves: Sequence[Move], may_pass: bool) -> list[Choice]:
        distinct = first_of_each_kind(moves)
        if len(distinct) == 1 and not may_pass:
            return list(moves)
        most_rolls, skips = patience(state.table), fidget(state.rolls)
        if state.rolls > 2 * most_rolls and skips < MOST_PIECES:
            return [distinct[min(skips, len(distinct) - 1)]]
        may_pass = may_pass and self.passes and state.rolls <= most_rolls
        choices: list[Choice] = [*distinct, *[None] * may_pass]
        return [min(choices, key=lambda choice: self._risk(state, choice))]

    def chances(self, state: State) -> tuple[float, ...]:
        """Each player's chance of winning, which partners share. With a move to make, that after its own choice."""
        if state.over:
            return tuple(float(state.table.side_of(player) == state.winner) for player in range(state.table.players))
        if state.must_roll:
            return self._chances(state)
        options = find_options(state)
        return self.chances_after(state, self.best(state, options.moves, options.may_pass)[0])

    def chances_after(self, state: State, choice: Choice) -> tuple[float, ...]:
        return self._chances(_after(state, choice))

    def strengths(self, state: State) -> list[int]:
        """By side. One that has resigned is beyond hope."""
        table, inputs, points = state.table, inputs_of(state), points_by_side(state)
        found = []
        for side in range(table.sides):
            staying = [player for player in table.members(side) if state.position[player]]
            if side in state.finished:
                found.append(network.FINISHERS_MERIT - state.finished.index(side) << MERIT_BITS)
            elif staying and 0 < table.rules.rounds == state.rounds:
                found.append(points[side] + network.SCORERS_MERIT << MERIT_BITS)
            else:
                found.append(sum(self._strength(inputs[player]) for player in staying) if staying else -CERTAIN)
        return found

    def _chances(self, state: State) -> tuple[float, ...]:
        strengths = self.strengths(state)
        shares = [odds(max(strengths) - strength) for strength in strengths]
        return state.table.by_side([share / sum(shares) for share in shares])

    def _risk(self, state: State, choice: Choice) -> int:
        """The odds against the mover's taking the best place that is still to be had."""
        after, side = _after(state, choice), state.table.side_of(state.turn.player)
        strengths = self.strengths(after)
        own = strengths[side] - PASSING_COSTS * (choice is None and not after.over)
        leads = (own - each for rival, each in enumerate(strengths) if rival != side and rival not in after.finished)
        return sum(odds(max(-WIDEST, min(lead, WIDEST)) + WIDEST) >> 3 for lead in leads)

    def _strength(self, inputs: Inputs) -> int:
        """The sums wrap as the kernel's do, though a learned network stays far from that."""
        towers, amounts = self.towers, np.array(inputs.amounts, np.int32)[:, None]
        scaled = towers[:, network.SCALED : network.TURN] * amounts >> network.AMOUNT_BITS
        sums = (towers[:, inputs.picks].sum(axis=1) + scaled.sum(axis=1)).astype(np.int16)
        totals = (np.maximum(sums, 0).astype(np.int64) * towers[:, network.OUTPUT]).sum(axis=1).astype(np.int32)
        return int((totals >> 2 * network.WEIGHT_BITS - network.STRENGTH_BITS).sum())


def _after(state: State, choice: Choice) -> State:
    """As if the game had rolls to spare."""
    state = state._replace(rolls=0)
    return (apply_pass(state) if choice is None else apply_move(state, choice)).state
