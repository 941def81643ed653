"""A job: everything that decides a series of games."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.object_code import EXPERT, GAME
from ludosim.engine.opening import Opening
from ludosim.engine.plan import Plan
from ludosim.engine.planning import make_plan
from ludosim.game.match import Match
from ludosim.game.moves import Move
from ludosim.game.state import State
from ludosim.players.expert import Expert
from ludosim.players.player import Choice, Player
from ludosim.rules.table import Table


@dataclass(frozen=True)
class Job:
    table: Table
    players: tuple[Player, ...]  # as listed
    rotate: bool
    seed: int
    opening: Opening | None = None

    @property
    def seatings(self) -> NDArray[np.uint8]:
        """Which listed player has each seat. Game n takes row n modulo their number."""
        players = self.table.players
        return _rotations(players, self.table.sides) if self.rotate else np.arange(players, dtype=np.uint8)[None]

    def seated(self, game: int) -> list[int]:
        return [int(listed) for listed in self.seatings[game % len(self.seatings)]]

    @property
    def experts(self) -> list[Expert]:
        return [player for player in self.players if isinstance(player, Expert)]

    @property
    def parts(self) -> tuple[str, ...]:
        """Of the kernel, that it needs."""
        return (GAME, EXPERT) if self.experts else (GAME,)

    def in_seats(self, game: int) -> list[Player]:
        return [self.players[listed] for listed in self.seated(game)]

    def match(self, game: int) -> Match:
        """The start of one of these games, in the readable engine."""
        begun = Match.begin(self.table.seating(self.seated(game)), self.seed, game)
        return Match(self.opening.state, self.opening.dice or begun.dice) if self.opening else begun

    @cached_property
    def plan(self) -> Plan:
        return make_plan(self.table, self.players, self.seatings, self.opening)


@dataclass(frozen=True)
class Caller(Player):
    """The seat of a program that drives the games itself."""

    def identity(self) -> dict[str, Any]:
        return {}

    def best(self, state: State, moves: Sequence[Move], may_pass: bool) -> list[Choice]:
        return list(moves)


CALLER = Caller()


def job_of_callers(table: Table, opening: Opening | None = None) -> Job:
    return Job(table, (CALLER,) * table.players, False, 0, opening)


@cache
def _rotations(players: int, sides: int) -> NDArray[np.uint8]:
    """Every order of the players that keeps partners opposite.

    The shift round the table varies fastest, the neighbors from block to block.
    """
    circles = np.array([(0, *others) for others in permutations(range(1, players))], np.uint8)
    circles = circles[(circles % sides == np.roll(circles, sides, axis=1) % sides).all(axis=1)]
    # Striding by the golden ratio spreads the neighbors evenly in a run too short to see every order.
    stride = next(step for step in range(int(0.618 * len(circles)), 10**6) if math.gcd(step, len(circles)) == 1)
    circles = circles[np.arange(len(circles)) * stride % len(circles)]
    return np.stack([np.roll(circles, shift, axis=1) for shift in range(players)], axis=1).reshape(-1, players)
