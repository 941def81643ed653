"""Following a log's games on the kernel, side by side, up to each one's end or first fault. Twin of `game/log.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.blocks import Columns
from ludosim.engine.decisions import state_of
from ludosim.engine.layout import (
    IDLE,
    MOVER,
    PASS_MOVE,
    PIECES,
    STATUS,
    TIED,
    WINNER,
)
from ludosim.engine.snapshot import Indexes
from ludosim.engine.stepper import PIECE_OF_MOVE, Stepper, equivalent_moves
from ludosim.game.log import Fault, read_row
from ludosim.game.position import write_position
from ludosim.game.state import State, opening_state
from ludosim.rules.table import Table
from ludosim.studies.review.reading import NONE, Log

# How a game's log ends. SKIPPED is the fault of a move that had to be made. UNCLEAR is a row that fits two moves.
CUT_SHORT, COMPLETE, UNCLEAR, ILLEGAL, SKIPPED = range(5)

Array = NDArray[Any]
# It is shown the rows, and the lanes before them: with the move that each then plays, or None where they roll.
Watcher = Callable[[Indexes, Columns, Array | None], None]


@dataclass
class Follower:
    """Each array has an entry for each of `games`."""

    log: Log
    table: Table
    games: Indexes
    watch: Watcher | None = None
    start: State | None = None  # of a log's only game, if that is not the usual one

    def __post_init__(self) -> None:
        self.row = self.log.bounds[self.games]  # the next to follow, or the one at fault
        self.ending = np.full(len(self.games), CUT_SHORT)
        self.freedom = 0.0  # the logarithm of the number of ways in which these rolls could have been played
        self._labels = np.full((len(self.games), self.table.players, PIECES), NONE)  # each piece's, once it is known
        firsts = np.minimum(self.log.player[self.row], self.table.players - 1)
        self.lanes = Stepper(self.table, len(self.games), start=self.start or opening_state(self.table, 0))
        for first in set(firsts.tolist()) - {0} if self.start is None else ():
            lanes, other = (
                np.flatnonzero(firsts == first),
                Stepper(self.table, 1, start=opening_state(self.table, first)),
            )
            self.lanes.copy_in(lanes, other.copy(np.zeros_like(lanes)))

    def follow(self, until: Indexes | None = None) -> "Follower":
        """To the games' ends, or else up to these rows."""
        stops = self.log.bounds[self.games + 1] if until is None else until
        while len(live := np.flatnonzero((self.row < stops) & (self.ending == CUT_SHORT))):
            before = self.lanes.positions() if self.log.needs_labels else None
            self._follow_a_row(live)
            if before is not None:
                self._forget_twins(before, self.lanes.positions())
        if until is None:
            waiting = np.flatnonzero(self.lanes.is_asked() & (self.ending == CUT_SHORT))
            self.lanes.play(
                waiting[self.lanes.legal_moves(waiting).legal[:, PASS_MOVE]], PASS_MOVE
            )  # it may end the game
            self.ending[(self.ending == CUT_SHORT) & (self.lanes.turn(STATUS) == IDLE)] = COMPLETE
        return self

    @property
    def is_faulty(self) -> Array:
        return np.asarray(self.ending >= ILLEGAL)

    def winners(self) -> Array:
        """The side, or NONE. Only the log can say who won the roll-off that settles a tie."""
        records = self.lanes.request.records[:, : len(self.games)].astype(int)
        rolled_off = self.log.roll_off[self.log.bounds[self.games + 1] - 1]
        tie = np.where(rolled_off > 0, (rolled_off - 1) % self.table.sides, NONE)
        return np.where(self.ending == COMPLETE, np.where(records[TIED], tie, records[WINNER]), NONE)

    def faults(self) -> list[dict[str, Any]]:
        """The readable game says why, from where the lanes stand just before each fault."""
        faulty, log, found = np.flatnonzero(self.is_faulty), self.log, []
        before = Follower(log, self.table, self.games[faulty]).follow(self.row[faulty])
        decisions, is_over = before.lanes.decisions(before.lanes.all), before.lanes.turn(STATUS) == IDLE
        for lane, (index, ending) in enumerate(zip(self.row[faulty], self.ending[faulty], strict=True)):
            state, row = state_of(decisions, lane)._replace(table=self.table, rolls=0), log.row(index)
            state = state._replace(result="unfinished") if is_over[lane] else state
            try:
                if row.origin is None and log.has_move[index] and row.player <= self.table.players:
                    labels = before._labels[lane, row.player - 1, : self.table.rules.pieces].tolist()
                    label = log.label[index] if log.label[index] in labels else NONE
                    if label not in labels:
                        raise Fault(state, f"Player {row.player} moves more than {len(labels)} different pieces.")
                    row = row._replace(origin=state.position[row.player - 1][labels.index(label)])
                list(read_row(state, row))
                raise Fault(state, "That piece cannot make this move.")
            except Fault as fault:
                where = {"game": log.games[log.game[index]], "line": int(log.line[index - (ending == SKIPPED)])}
                position = write_position(fault.state.position, fault.state.captures)
                found.append(where | {"reason": str(fault), "position": position})
        return found

    def _follow_a_row(self, live: Indexes) -> None:
        log, lanes = self.log, self.lanes
        rolls = log.faces.take(self.row, 0, mode="clip")[:, 0] > 0
        if len(passing := live[rolls[live] & lanes.is_asked()[live]]):
            legal = lanes.legal_moves(passing).legal
            self.ending[passing[~legal[:, PASS_MOVE]]] = SKIPPED
            passing = passing[legal[:, PASS_MOVE]]
            self._play(passing, self.row[passing] - 1, np.full(len(passing), PASS_MOVE), legal[legal[:, PASS_MOVE]])
            live = live[self.ending[live] == CUT_SHORT]
        rows = self.row[live]
        fits = (lanes.turn(STATUS)[live] != IDLE) & (lanes.turn(MOVER)[live] == log.player[rows])
        live = self._unless(live, fits & (~rolls[live] | ((log.faces[rows, 1] > 0) == (self.table.rules.dice == 2))))
        if len(rolling := live[rolls[live]]):
            if self.watch:
                self.watch(self.row[rolling], lanes.copy(rolling), None)
            lanes.roll(rolling, log.faces[self.row[rolling]])
        moving = live[log.has_move[self.row[live]]]
        if len(moving := self._unless(moving, lanes.is_asked()[moving])):
            self._move(moving)
        self.row[live[self.ending[live] == CUT_SHORT]] += 1

    def _move(self, moving: Indexes) -> None:
        log, rows, offers = self.log, self.row[moving], self.lanes.legal_moves(moving)
        fits = offers.legal[:, :PASS_MOVE].copy()
        for logged, offered in (log.origin, offers.origin), (log.using, offers.using), (log.target, offers.target):
            fits &= (logged[rows, None] == NONE) | (logged[rows, None] == offered)
        if self.log.has_labels:
            labels, label = self._labels[moving, log.player[rows]][:, PIECE_OF_MOVE], log.label[rows, None]
            is_its = (labels == np.where((labels == label).any(axis=1, keepdims=True), label, NONE)) | (label == NONE)
            # Beside `from`, a label only picks among pieces that stand together.
            fits &= is_its | ((log.origin[rows, None] != NONE) & ~(fits & is_its).any(axis=1, keepdims=True))
        moves = fits.argmax(axis=1)
        self.ending[moving[(fits & ~equivalent_moves(offers, moves)[:, :PASS_MOVE]).any(axis=1)]] = UNCLEAR
        self._unless(moving, fits.sum(axis=1) > 0)
        sound = self.ending[moving] == CUT_SHORT
        self._labels[moving[sound], log.player[rows[sound]], PIECE_OF_MOVE[moves[sound]]] = log.label[rows[sound]]
        self._play(moving[sound], rows[sound], moves[sound], offers.legal[sound])

    def _play(self, lanes: Indexes, rows: Indexes, moves: Array, legal: Array) -> None:
        ways = legal.sum(axis=1)
        self.freedom += float(np.log(ways).sum())
        if self.watch:
            self.watch(rows[ways > 1], self.lanes.copy(lanes[ways > 1]), moves[ways > 1])
        self.lanes.play(lanes, moves)

    def _unless(self, lanes: Indexes, allowed: Array) -> Indexes:
        self.ending[lanes[~allowed]] = ILLEGAL
        return lanes[allowed]

    def _forget_twins(self, before: Array, after: Array) -> None:
        """Where one of two pieces on a square was sent back, the log's author may have picked the other."""
        gone = (before != after) & (after == 0)
        for lane, player, piece in zip(*np.nonzero(gone), strict=True):
            stayed = after[lane, player] == before[lane, player, piece]
            if stayed.any():
                self._labels[lane, player, stayed] = self._labels[lane, player, piece] = NONE
