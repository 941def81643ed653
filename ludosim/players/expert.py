"""`expert` in the readable game: it plays the move after which its network gives it the best chance."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludosim.game.dice import odds_of, possible_rolls
from ludosim.game.ending import points_by_side
from ludosim.game.moves import Move
from ludosim.game.options import Options, find_options, first_of_each_kind
from ludosim.game.state import State
from ludosim.game.turn import apply_move, apply_pass, apply_roll
from ludosim.players import network
from ludosim.players.inputs import Inputs, inputs_of
from ludosim.players.network import (
    ALL_ROLLS,
    CERTAIN,
    FINISHERS_MERIT,
    HEADER,
    ROLL_BITS,
    WIDEST,
    odds,
    patience,
    stall_breaker,
)
from ludosim.players.player import Choice, Player
from ludosim.rules.settings import MOST_PIECES
from ludosim.rules.table import Table


@dataclass(frozen=True)
class Expert(Player):
    network: bytes = field(repr=False)  # as `network.py` lays it out
    lookahead: int = field(default=0, kw_only=True)  # rolls

    @classmethod
    def of(cls, towers: NDArray[Any], passes: bool = True) -> "Expert":
        header = HEADER.pack(network.MAGIC, network.FORMAT, len(towers), network.ROWS, network.UNITS, passes)
        return cls(header + towers.astype("<i2").tobytes())

    @cached_property
    def towers(self) -> NDArray[np.int16]:
        """Indexed [tower, row, unit]."""
        _, _, *shape, _ = HEADER.unpack_from(self.network)
        return np.frombuffer(self.network[HEADER.size :], "<i2").reshape(shape)

    @property
    def passes(self) -> bool:
        return bool(HEADER.unpack_from(self.network)[-1])

    def identity(self) -> dict[str, Any]:
        digest = {"network": hashlib.sha256(self.network).hexdigest()[:20]}
        return digest | {"lookahead": self.lookahead} if self.lookahead else digest

    def best(self, state: State, moves: Sequence[Move], may_pass: bool) -> list[Choice]:
        return [self._best(state, moves, may_pass, self.lookahead)]

    def chances(self, state: State) -> tuple[float, ...]:
        """Each player's chance of winning, which partners share. With a move to make, that after its own choice."""
        if state.must_roll:
            return self._by_player(state)
        options = find_options(state)
        return self.chances_after(state, self.best(state, options.moves, options.may_pass)[0])

    def chances_after(self, state: State, choice: Choice) -> tuple[float, ...]:
        return self._by_player(_after(state, choice))

    def _best_of(self, state: State, options: Options) -> Sequence[Choice]:
        """In play, as against advice, it also sees to it that the game ends."""
        distinct, most_rolls = first_of_each_kind(options.moves), patience(state.table)
        if len(distinct) == 1 and not options.may_pass:
            return options.moves
        if state.rolls > 2 * most_rolls and stall_breaker(state.rolls) < MOST_PIECES:
            return [distinct[min(stall_breaker(state.rolls), len(distinct) - 1)]]
        return self.best(state, distinct, options.may_pass and state.rolls <= most_rolls)

    def _best(self, state: State, moves: Sequence[Move], may_pass: bool, lookahead: int) -> Choice:
        choices: list[Choice] = [*first_of_each_kind(moves)]
        if may_pass and self.passes:
            choices.append(None)
        if len(choices) == 1:
            return choices[0]
        risks = {choice: self._risk(state, choice) for choice in choices}
        choices.sort(key=risks.__getitem__)
        least = risks[choices[0]]
        close = [choice for choice in choices if risks[choice] <= least + (least >> network.CLOSE_BITS)]
        if not lookahead or len(close) == 1:
            return choices[0]

        def worth(choice: Choice) -> int:
            chances = self._looking_ahead(_after(state, choice), lookahead, state.finished)
            chance = chances[state.table.side_of(state.turn.player)]
            return chance if choice else chance - (chance >> network.PASSING_BITS)

        return max(close, key=worth)

    def _by_player(self, state: State) -> tuple[float, ...]:
        chances = self._looking_ahead(state, self.lookahead, ()) if self.lookahead else self._chances(state, ())
        return state.table.by_side([chance / CERTAIN for chance in chances])

    def _looking_ahead(self, state: State, rolls: int, placed: Sequence[int]) -> list[int]:
        """The mean of the chances, once this roll and so many more have been played with no look ahead."""
        while not (state.over or state.must_roll):
            options = find_options(state)
            state = _after(state, self._best(state, options.moves, options.may_pass, 0))
        if not rolls:
            return self._chances(state, placed)
        sums, is_handicapped = [0] * state.table.sides, state.turn.player == state.table.handicapped
        for faces, odds_by_die in zip(*rolls_and_odds(state.table), strict=True):
            rolled = state if state.over else apply_roll(_with_rolls_to_spare(state), faces).state
            for side, chance in enumerate(self._looking_ahead(rolled, rolls - 1, placed)):
                sums[side] += (chance >> ROLL_BITS) * odds_by_die[is_handicapped]
        return [_fraction(each, ALL_ROLLS * (CERTAIN >> ROLL_BITS)) for each in sums]

    def _chances(self, state: State, placed: Sequence[int]) -> list[int]:
        """Each side's chance of the best place that the `placed` sides have left, of CERTAIN."""
        ratings = {side: rating for side, rating in enumerate(self._ratings(state)) if side not in placed}
        best_merit, strongest = max(ratings.values())
        shares = [0] * state.table.sides
        for side, (merit, strength) in ratings.items():
            if merit == best_merit:
                shares[side] = odds(strongest - strength) >> 3
        return [_fraction(share, sum(shares)) for share in shares]

    def _risk(self, state: State, choice: Choice) -> int:
        """The odds against the mover's taking the best place that is still to be had."""
        after, side = _after(state, choice), state.table.side_of(state.turn.player)
        ratings, risk = self._ratings(after), 0
        own_merit, own = ratings[side]
        if choice is None and not own_merit:
            own -= network.PASSING_COSTS
        for rival, (merit, strength) in enumerate(ratings):
            if rival != side and rival not in after.finished:
                lead = (own_merit - merit) * WIDEST if own_merit or merit else own - strength
                risk += odds(max(-WIDEST, min(lead, WIDEST)) + WIDEST) >> 3
        return risk

    def _ratings(self, state: State) -> list[tuple[int, int]]:
        """Each side's merit, or else its strength. One that has resigned is beyond hope."""
        table, inputs, points = state.table, inputs_of(state), points_by_side(state)
        found = []
        for side in range(table.sides):
            staying = [player for player in table.members(side) if state.position[player]]
            if side in state.finished:
                found.append((FINISHERS_MERIT - state.finished.index(side), 0))
            elif not staying:
                found.append((0, -CERTAIN))
            elif 0 < table.rules.rounds == state.rounds:
                found.append((points[side] + network.SCORERS_MERIT, 0))
            else:
                found.append((0, sum(self._strength(inputs[player]) for player in staying)))
        return found

    def _strength(self, inputs: Inputs) -> int:
        """The sums wrap as the kernel's do, though a learned network stays far from that."""
        towers, amounts = self.towers, np.array(inputs.amounts, np.int32)[:, None]
        scaled = towers[:, network.SCALED : network.TURN] * amounts >> network.AMOUNT_BITS
        sums = (towers[:, inputs.picks].sum(axis=1) + scaled.sum(axis=1)).astype(np.int16)
        totals = (np.maximum(sums, 0).astype(np.int64) * towers[:, network.OUTPUT]).sum(axis=1).astype(np.int32)
        return int((totals >> 2 * network.WEIGHT_BITS - network.STRENGTH_BITS).sum())


def rolls_in_order(table: Table) -> bool:
    """Whether it matters which of two dice is the first: pity changes only that one."""
    return any(own.pity_rolls for own in table.own_rules)


@lru_cache(64)
def rolls_and_odds(table: Table) -> tuple[list[tuple[int, ...]], list[tuple[int, ...]]]:
    """Every roll, and its odds of ALL_ROLLS: with the common dice, and with the handicapped player's."""
    in_order = rolls_in_order(table)
    rolls, columns = possible_rolls(table.rules.dice, in_order), []
    for rules in table.rules, table.own_rules[table.handicapped]:
        column = [round(ALL_ROLLS * odds_of(faces, rules.die_weights, in_order)) for faces in rolls]
        column[column.index(max(column))] += ALL_ROLLS - sum(column)
        columns.append(column)
    return rolls, list(zip(*columns, strict=True))


def _fraction(part: int, whole: int) -> int:
    return int(part / whole * CERTAIN)


def _with_rolls_to_spare(state: State) -> State:
    return state._replace(rolls=-1)


def _after(state: State, choice: Choice) -> State:
    state = _with_rolls_to_spare(state)
    return (apply_pass(state) if choice is None else apply_move(state, choice)).state
