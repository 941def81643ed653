"""Rows of games on the kernel, each played up to its next decision. `Batch` and the environments are built on it."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ludosim import limits
from ludosim.engine import layout
from ludosim.engine.arena import Arena, BadActions
from ludosim.engine.blocks import Blocks
from ludosim.engine.bots import where_asked
from ludosim.engine.decisions import Decisions, part_of
from ludosim.engine.job import CALLER, Job
from ludosim.engine.play import make_request
from ludosim.engine.snapshot import Indexes
from ludosim.errors import InputError
from ludosim.game.ruling import read_between, read_mapping, read_seats
from ludosim.game.state import State
from ludosim.interactive.players import Strategy, read_player, read_seed
from ludosim.rules.ruleset import Rules, as_rules
from ludosim.rules.settings import MOST_ARMS
from ludosim.rules.table import Table
from ludosim.spelling import quote

AnyRules = Rules | str | Mapping[str, object]
Players = Sequence[Strategy | None] | int | None

GAME_NUMBERS = 2**31 - 1  # a lane's number has 32 bits, so they start again after this many
_MOST_WITHOUT_A_CHOICE = 2_000  # games in a row


def read_job(
    rules: AnyRules, players: Players, seats: Sequence[int] | None, handicap: Mapping[str, object] | None
) -> Job:
    """The caller has each seat whose player is None, and all of them where `players` is no list."""
    if isinstance(players, str | Mapping) or not isinstance(players, Sequence | int | None):
        raise InputError(f'players must be a list such as [None, "mixed"], not {quote(players)}.')
    count = len(players) if isinstance(players, Sequence) else players
    table = Table(as_rules(rules), count, read_seats(seats), read_mapping("handicap", handicap))
    listed = players if isinstance(players, Sequence) else [None] * table.players
    if all(player is not None for player in listed):
        raise InputError("players leaves you no seat. Put None for each one that you play.")
    return Job(table, tuple(CALLER if each is None else read_player(each, table) for each in listed), False, 0)


class Unshared:
    """Even a shallow copy has games of its own."""

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(deepcopy(vars(self)))
        return twin


class Rows:
    """Row i plays the games i, i + size, i + 2 * size and so on. A game that has no decision in it is skipped."""

    def __init__(self, job: Job, size: int, seed: int | None) -> None:
        self.job, self.size = job, read_between("size", size, 1, limits.BATCH_GAMES)
        self.all, self.stride = np.arange(self.size), self.size
        self.reseed(seed)

    def __getstate__(self) -> dict[str, Any]:
        """The kernel holds addresses, and another machine may have another width of lanes."""
        return vars(self) | {"_arena": self._arena.blocks.columns(self.all)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._arena = self._empty_arena()
        self._arena.blocks.fill(self.all, state["_arena"])

    def reseed(self, seed: int | None) -> None:
        self._seed, self.next_games, self.has_begun = read_seed(seed), self.all.copy(), False
        self._arena = self._empty_arena()

    def _empty_arena(self) -> Arena:
        blocks, job = Blocks.for_games(self.size), replace(self.job, seed=self._seed)
        blocks.lanes.turn[:, layout.STATUS] = layout.IDLE
        return Arena(job, blocks, make_request(job, range(GAME_NUMBERS), blocks, refills=False))

    @property
    def actions(self) -> int:
        return len(self._arena.moves)

    def restart(self, rows: Indexes) -> None:
        for _ in range(_MOST_WITHOUT_A_CHOICE):
            if not len(rows):
                self.has_begun = True
                return
            self._arena.deal(rows, self.next_games[rows] % GAME_NUMBERS)
            self.next_games[rows] += self.stride
            self._arena.advance()
            rows = rows[self._arena.status()[rows] == layout.IDLE]
        raise InputError(f"You had no choice to make in {_MOST_WITHOUT_A_CHOICE:,} games in a row. Try more pieces.")

    def restart_at(self, states: Mapping[int, State]) -> None:
        """Every row starts its next game, and these from their own state."""
        for row, state in states.items():
            self._arena.deal_at(row, self.next_games[row] % GAME_NUMBERS, state)
            self.next_games[row] += self.stride
        self._arena.advance()
        self.restart(np.flatnonzero(self._over() | ~np.isin(self.all, list(states))))

    def positions(self, rows: Indexes) -> NDArray[np.int16]:
        """[row, player in seat order, piece] for these rows, and 0 for the others."""
        table, found = self.job.table, self._arena.blocks.columns(rows, ("at", "turn"))
        turned = (np.arange(table.players) - found["turn"][:, [layout.MOVER]]) % table.players
        pieces = found["at"].reshape(-1, MOST_ARMS, layout.PIECES)[:, :, : table.rules.pieces]
        positions = np.zeros((self.size, table.players, table.rules.pieces), np.int16)
        positions[rows] = np.take_along_axis(pieces, turned[:, :, None], axis=1)
        return positions

    def play(self, rows: Indexes, actions: object) -> NDArray[np.bool_]:
        """Returns which of all the rows have no game going on. Bad actions change nothing."""
        self.check_begun()
        try:
            self._arena.answer(rows, actions)
        except BadActions as fault:
            if fault.row is None:
                raise InputError(f"step was given {fault}.") from None
            culprit = part_of(self.decisions(), [int(rows[fault.row])])
            raise InputError(f"step was given {fault}, for row {rows[fault.row]} {where_asked(culprit)}") from None
        self._arena.advance()
        return self._over()

    def check_begun(self) -> None:
        if not self.has_begun:
            raise InputError("No game has begun. Call reset() first.")

    def decisions(self) -> Decisions:
        if len(idle := np.flatnonzero(self._over())):
            self._arena.leave_only_the_pass(idle)
        return Decisions(self._arena.snapshot(), self.all)

    def results(self, over: NDArray[np.bool_]) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Each player's reward in the rows that are over, and which of those stopped at `max_rolls`."""
        table, rows = self.job.table, np.flatnonzero(over)
        records, sides = self._arena.request.records[:, rows], np.array(table.by_side(range(table.sides)))
        unfinished = records[layout.WINNER] == layout.UNFINISHED
        if table.ranks and table.rules.places != 1:
            earned = (table.sides - records[layout.PLACES + sides].T.astype(int)) / (table.sides - 1)
        else:
            earned = records[layout.WINNER, :, None] == sides
        rewards, truncated = np.zeros((self.size, table.players), np.float32), np.zeros(self.size, np.bool_)
        rewards[rows], truncated[rows] = earned * ~unfinished[:, None], unfinished
        return rewards, truncated

    def _over(self) -> NDArray[np.bool_]:
        return np.asarray(self._arena.status()[: self.size] == layout.IDLE)
