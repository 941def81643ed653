"""Following a log's games on the kernel, side by side, up to each one's end or first fault. Twin of `game/log.py`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ludosim.engine.blocks import Columns
from ludosim.engine.decisions import Decisions, state_of
from ludosim.engine.layout import PASS_MOVE, PIECES, TIED, WINNER
from ludosim.engine.snapshot import Indexes
from ludosim.engine.stepper import PIECE_OF_MOVE, Array, Stepper, equivalent_moves
from ludosim.game.log import Fault, read_row
from ludosim.game.position import write_position
from ludosim.game.state import State, opening_state
from ludosim.rules.settings import SIX
from ludosim.rules.table import Table
from ludosim.spelling import quote
from ludosim.studies.review.log import NONE, Log

# How a game's log ends. LEFT is a lost turn, a player who left or a six that is not in the log. UNCLEAR is a row
# that fits two moves. The last two are faults, and SKIPPED is that of a move that had to be made.
CUT_SHORT, COMPLETE, LEFT, UNCLEAR, ILLEGAL, SKIPPED = range(6)

# It is shown the steps, and the lanes before them: with the move that each then plays, or None where they roll.
Watcher = Callable[[Indexes, Columns, Array | None], None]


@dataclass
class Follower:
    """Each array has an entry for each of `games`."""

    log: Log
    table: Table
    games: Indexes
    watch: Watcher | None = None
    start: State | None = None  # of a log's only game, if that is not the usual one
    prepared: Stepper | None = None  # lanes that stand at the games' starts, perhaps under other rules

    def __post_init__(self) -> None:
        self.step = self.log.bounds[self.games]  # the next to follow, or the one at fault
        self.ending = np.full(len(self.games), CUT_SHORT)
        self.freedom = np.zeros(len(self.games))  # the logarithm of the number of ways to play these rolls
        self._labels = np.full((len(self.games), self.table.players, PIECES), NONE)  # each piece's, once it is known
        self.lanes = self.prepared or self._at_start()

    def _at_start(self) -> Stepper:
        lanes = Stepper(self.table, len(self.games), start=self.start or opening_state(self.table, 0))
        firsts = self.log.player[self.step]
        if self.start is None:
            for first in set(firsts.tolist()) - {0}:
                own, other = np.flatnonzero(firsts == first), opening_state(self.table, first)
                lanes.copy_in(own, Stepper(self.table, 1, start=other).copy(np.zeros_like(own)))
        return lanes

    def follow(self, until: Indexes | None = None) -> "Follower":
        """To the games' ends, or else up to these steps."""
        stops = self.log.bounds[self.games + 1] if until is None else until
        while len(live := np.flatnonzero((self.step < stops) & (self.ending == CUT_SHORT))):
            before = self.lanes.positions() if self.log.needs_pieces else None
            self._follow_a_step(live)
            if before is not None:
                self._forget_twins(before, self.lanes.positions())
        if until is None:
            waiting = np.flatnonzero(self.lanes.is_asked() & (self.ending == CUT_SHORT))
            may_pass = self.lanes.legal_moves(waiting).legal[:, PASS_MOVE]
            self.lanes.play(waiting[may_pass], PASS_MOVE)  # it may end the game
            self.ending[(self.ending == CUT_SHORT) & self.lanes.is_over()] = COMPLETE
        return self

    @property
    def is_faulty(self) -> Array:
        return np.asarray(self.ending >= ILLEGAL)

    def winners(self) -> Array:
        """The side, or NONE. Only the log can say who won the roll-off that settles a tie."""
        log, records = self.log, self.lanes.request.records[:, : len(self.games)].astype(int)
        winners = np.where(self.ending == COMPLETE, records[WINNER], NONE)
        for lane in np.flatnonzero((self.ending == COMPLETE) & (records[TIED] > 0)):
            player = log.players_of(self.games[lane]).get(log.steps["roll_off"][int(self.step[lane]) - 1])
            winners[lane] = NONE if player is None else self.table.side_of(player)
        return winners

    def faults(self) -> list[dict[str, Any]]:
        """The readable game says why, from where the lanes stand just before each fault."""
        faulty, log, found = np.flatnonzero(self.is_faulty), self.log, []
        before = Follower(log, self.table, self.games[faulty]).follow(self.step[faulty])
        decisions, is_over = Decisions(before.lanes.snapshot(), before.lanes.all), before.lanes.is_over()
        for lane, (step, ending) in enumerate(zip(self.step[faulty], self.ending[faulty], strict=True)):
            state, row = state_of(decisions, lane)._replace(table=self.table, rolls=0), log.row(step)
            state = state._replace(result="unfinished") if is_over[lane] else state
            try:
                if row.origin is None and log.has_move[step]:
                    labels = before._labels[lane, row.player - 1, : self.table.rules.pieces].tolist()
                    label = log.piece[step] if log.piece[step] in labels else NONE
                    if label not in labels:
                        raise Fault(state, f"Player {row.player} moves more than {len(labels)} different pieces.")
                    row = row._replace(origin=state.position[row.player - 1][labels.index(label)])
                list(read_row(state, row))
                raise Fault(state, "That piece cannot make this move.")
            except Fault as fault:
                where = {"file": log.files[log.file[step]]} if len(log.files) > 1 else {}
                where |= {"game": log.games[log.game[step]], "line": int(log.line[step - (ending == SKIPPED)])}
                reason = _in_the_logs_words(str(fault), log.players_of(log.game[step]))
                position = write_position(fault.state.position, fault.state.captures)
                found.append(where | {"reason": reason, "position": position})
        return found

    def _follow_a_step(self, live: Indexes) -> None:
        log, lanes = self.log, self.lanes
        rolls = log.faces.take(self.step, 0, mode="clip")[:, 0] > 0
        if len(passing := live[rolls[live] & lanes.is_asked()[live]]):
            legal = lanes.legal_moves(passing).legal
            may_pass = legal[:, PASS_MOVE]
            self._end_out_of_turn(passing[~may_pass], SKIPPED)
            passing = passing[may_pass]
            self._play(passing, self.step[passing] - 1, np.full(len(passing), PASS_MOVE), legal[may_pass])
            live = live[self.ending[live] == CUT_SHORT]
        live = self._unless(live, ~lanes.is_over()[live])
        has_turn = lanes.movers()[live] == log.player[self.step[live]]
        self._end_out_of_turn(live[~has_turn], ILLEGAL)
        live = live[has_turn]
        live = self._unless(live, ~rolls[live] | ((log.faces[self.step[live], 1] > 0) == (self.table.rules.dice == 2)))
        if len(rolling := live[rolls[live]]):
            if self.watch:
                self.watch(self.step[rolling], lanes.copy(rolling), None)
            lanes.roll(rolling, log.faces[self.step[rolling]])
        moving = live[log.has_move[self.step[live]]]
        if len(moving := self._unless(moving, lanes.is_asked()[moving])):
            self._move(moving)
        self.step[live[self.ending[live] == CUT_SHORT]] += 1

    def _end_out_of_turn(self, lanes: Indexes, fault: int) -> None:
        """Ends the games whose mover is passed over. It is no fault if they lost their turn, or left."""
        if not len(lanes):
            return
        log, steps, games, movers = self.log, self.step[lanes], self.games[lanes], self.lanes.movers()[lanes]
        last = log.last_steps[games, movers]
        # At a game's very end, a missing extra roll looks the same as leaving in the middle of a turn.
        has_left = (last != NONE) & (last < steps) & ((last < steps - 1) | (log.bounds[games + 1] - steps > 2))
        is_excused = (has_left & (log.faces[steps, 0] > 0)) | (log.after_lost_turn[steps] > 0)
        if fault == ILLEGAL and log.lacks_idle_sixes:
            self.lanes.roll(lanes, np.array([SIX, 0]))
            is_excused |= ~self.lanes.is_asked()[lanes]
        self.ending[lanes] = np.where(is_excused, LEFT, fault)

    def _move(self, moving: Indexes) -> None:
        log, steps, offers = self.log, self.step[moving], self.lanes.legal_moves(moving)
        fits = offers.legal[:, :PASS_MOVE].copy()
        for logged, offered in (log.origin, offers.origin), (log.using, offers.using), (log.target, offers.target):
            fits &= (logged[steps, None] == NONE) | (logged[steps, None] == offered)
        if log.has_pieces:
            labels, label = self._labels[moving, log.player[steps]][:, PIECE_OF_MOVE], log.piece[steps, None]
            is_its = (labels == np.where((labels == label).any(axis=1, keepdims=True), label, NONE)) | (label == NONE)
            # Beside `from`, a label only picks among pieces that stand together.
            fits &= is_its | ((log.origin[steps, None] != NONE) & ~(fits & is_its).any(axis=1, keepdims=True))
        moves = fits.argmax(axis=1)
        self.ending[moving[(fits & ~equivalent_moves(offers, moves)[:, :PASS_MOVE]).any(axis=1)]] = UNCLEAR
        self._unless(moving, fits.sum(axis=1) > 0)
        sound = self.ending[moving] == CUT_SHORT
        self._labels[moving[sound], log.player[steps[sound]], PIECE_OF_MOVE[moves[sound]]] = log.piece[steps[sound]]
        self._play(moving[sound], steps[sound], moves[sound], offers.legal[sound])

    def _play(self, lanes: Indexes, steps: Indexes, moves: Array, legal: Array) -> None:
        ways = legal.sum(axis=1)
        self.freedom[lanes] += np.log(ways)
        if self.watch:
            self.watch(steps[ways > 1], self.lanes.copy(lanes[ways > 1]), moves[ways > 1])
        self.lanes.play(lanes, moves)

    def _unless(self, lanes: Indexes, allowed: Array) -> Indexes:
        self.ending[lanes[~allowed]] = ILLEGAL
        return lanes[allowed]

    def _forget_twins(self, before: Array, after: Array) -> None:
        """Where one of two pieces on a square was sent back, the log's author may have picked the other."""
        lane, player, piece = np.nonzero((before != after) & (after == 0))
        twin, other = np.nonzero(after[lane, player] == before[lane, player, piece][:, None])
        self._labels[lane[twin], player[twin], other] = self._labels[lane[twin], player[twin], piece[twin]] = NONE


def _in_the_logs_words(reason: str, players: dict[str, int]) -> str:
    called = {str(player + 1): quote(word) for word, player in players.items()}
    return re.sub(r"(?<=[Pp]layer )\d", lambda number: called.get(number[0], number[0]), reason)
