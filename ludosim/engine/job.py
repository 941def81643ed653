"""A job: everything that decides a series of games, and its translation for the kernel."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.layout import PARKED, Plan
from ludosim.game.match import Turn
from ludosim.game.position import Position, starting_position
from ludosim.rules.settings import MOST_PIECES
from ludosim.rules.table import Table
from ludosim.strategies.weights import Weights


class Opening(NamedTuple):
    """A moment, after a move or between rolls, from which to play on."""

    position: Position
    turn: Turn


class KernelInput(NamedTuple):
    plan: Plan
    starts: NDArray[np.uint8]  # [player]
    position: NDArray[np.uint8]  # [player, piece]
    weights: NDArray[np.int16]  # [strategy, weight]
    strategy_at: NDArray[np.uint8]  # [seating, player]


@dataclass(frozen=True)
class Job:
    table: Table
    players: tuple[Weights, ...]  # as listed
    rotate: bool
    seed: int
    opening: Opening | None = None

    @property
    def seatings(self) -> NDArray[np.uint8]:
        """Which listed player has each seat. Game n takes row n modulo their number."""
        return _rotations(self.table.players) if self.rotate else np.arange(self.table.players, dtype=np.uint8)[None]

    def seated(self, game: int) -> list[int]:
        return [int(listed) for listed in self.seatings[game % len(self.seatings)]]

    @cached_property
    def kernel_input(self) -> KernelInput:
        table = self.table
        position, turn = self.opening or (starting_position(table), Turn(0))
        distinct = list(dict.fromkeys(self.players))
        parked = (PARKED,) * (MOST_PIECES - table.rules.pieces)
        return KernelInput(
            plan=self._plan(distinct, turn),
            starts=np.array(table.starts, np.uint8),
            position=np.array([group + parked for group in position], np.uint8),
            weights=np.array([(*w.features, w.passing or 0, w.passing is not None) for w in distinct], np.int16),
            strategy_at=np.array([distinct.index(weights) for weights in self.players], np.uint8)[self.seatings],
        )

    def _plan(self, distinct: list[Weights], turn: Turn) -> Plan:
        table, rules = self.table, self.table.rules
        gaps = {(start - table.starts[player - 1]) % table.board.track for player, start in enumerate(table.starts)}
        return Plan(
            players=table.players,
            uneven_seats=len(gaps) > 1,
            arm_length=rules.arm_length,
            track=table.board.track,
            lap=table.board.lap,
            center=table.board.center,
            home=table.board.home,
            last=table.board.last,
            safe_squares=_bits(rules.safe_squares),
            parked=MOST_PIECES - rules.pieces,
            pieces_needed=table.pieces_needed,
            roll_off=rules.first_player == "highest_roll" and self.opening is None,
            dice=rules.dice,
            entry_rolls=_bits(rules.entry_rolls),
            entry_tries=rules.entry_tries,
            again_on_six="six" in rules.extra_roll_on,
            again_on_doubles="doubles" in rules.extra_roll_on,
            again_on_first_doubles="first_doubles" in rules.extra_roll_on,
            again_on_capture="capture" in rules.extra_roll_on,
            again_on_home="home" in rules.extra_roll_on,
            third_six_is_lost=rules.three_sixes != "allowed",
            third_six_sends_back=rules.three_sixes == "send_back",
            six_counts=rules.six_counts,
            must_open_blockade=rules.must_open_blockade and rules.blockades != "none",
            must_enter=rules.must_enter,
            must_clear_start=rules.must_clear_start,
            must_capture=rules.must_capture,
            one_per_color=rules.square_holds == "one_per_color",
            two_per_square=rules.square_holds == "two",
            blockades=rules.blockades != "none",
            own_blockades_stop=rules.blockades == "everyone",
            pairs_safe=rules.pairs_safe,
            entry_evicts=table.board.evicts,
            capture_bonus=rules.capture_bonus,
            home_bonus=rules.home_bonus,
            bounces=table.board.bounces,
            jump_in_stretch=rules.jump_in_stretch,
            max_rolls=rules.max_rolls,
            strategies=0 if all(weights.is_random for weights in distinct) else len(distinct),
            seatings=len(self.seatings),
            features_used=_bits(index for w in distinct for index, weight in enumerate(w.features) if weight),
            anyone_passes=not rules.must_move and any(weights.passing is not None for weights in distinct),
            mover=turn.player,
            turn_rolls=min(turn.rolls, rules.entry_tries + 1),
            sixes=min(turn.sixes, 2),
            spare_die=sum(turn.dice),
            bonus=turn.bonus,
            extra_roll=turn.extra_roll,
            last_moved=0 if turn.last_moved is None else turn.last_moved.number + 1,
            watched=False,
            groups=1,
        )


def _bits(members: Iterable[int]) -> int:
    return sum(1 << member for member in set(members))


@cache
def _rotations(players: int) -> NDArray[np.uint8]:
    """Every order of the players. The shift round the table varies fastest, the neighbors from block to block."""
    circles = np.array([(0, *others) for others in permutations(range(1, players))], np.uint8)
    # Striding by the golden ratio spreads the neighbors evenly in a run too short to see every order.
    stride = next(step for step in range(int(0.618 * len(circles)), 10**6) if math.gcd(step, len(circles)) == 1)
    circles = circles[np.arange(len(circles)) * stride % len(circles)]
    return np.stack([np.roll(circles, shift, axis=1) for shift in range(players)], axis=1).reshape(-1, players)
