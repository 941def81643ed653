"""What a bot is given: a batch of moments at which it must choose, as arrays."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludosim.engine import layout
from ludosim.engine.evaluator import Evaluator, Successors, after_moves
from ludosim.engine.features import read_features
from ludosim.engine.layout import PIECES
from ludosim.engine.lessons import stock_expert
from ludosim.engine.snapshot import POSITION_TABLES, Indexes, Snapshot
from ludosim.game.notation import write_state
from ludosim.game.state import State, Turn
from ludosim.rules.ruleset import Rules
from ludosim.rules.settings import MOST_ARMS, MOST_DICE

Numbers = NDArray[np.int16]


def _of_turn(row: int, plus: int = 0) -> "cached_property[Numbers]":
    return cached_property(lambda self: self._read("turn", [row])[:, 0] + plus)


def _of_players(row: int) -> "cached_property[Numbers]":
    return cached_property(lambda self: self._carried(row))


class Decisions:
    """Each array has a row for each decision, is made when first read, and is the reader's to keep or change.

    Wherever there is a column for each player, the mover comes first and the others in the order of play.
    """

    def __init__(self, snapshot: Snapshot, lanes: Indexes) -> None:
        self._snapshot, self._lanes, self._table = snapshot, lanes, snapshot.job.table

    def __len__(self) -> int:
        return len(self._lanes)

    def __repr__(self) -> str:
        return f"<{len(self):,} decisions among {len(self._snapshot.moves)} actions>"

    @property
    def rules(self) -> Rules:
        return self._table.rules

    @cached_property
    def legal(self) -> NDArray[np.bool_]:
        return self._legal.copy().T

    @cached_property
    def using(self) -> Numbers:
        return self._of_moves("using", self._snapshot.moves[:-1] // PIECES)

    @cached_property
    def origin(self) -> Numbers:
        return self._of_moves("at", self._snapshot.moves[:-1] % PIECES)

    @cached_property
    def target(self) -> Numbers:
        return self._of_moves("target", self._snapshot.moves[:-1])

    @cached_property
    def captures(self) -> Numbers:
        return self._of_moves("captures", self._snapshot.moves[:-1])

    @cached_property
    def features(self) -> Numbers:
        found = read_features(self._snapshot, self._lanes) * self._legal[:-1]
        return np.pad(found, [(0, 0), (0, 1), (0, 0)]).T

    @cached_property
    def after(self) -> Numbers:
        """The position after each action, with the mover first."""
        games, decision, _ = self._successors
        seats = (self._movers[decision, None] + np.arange(self._table.players)) % self._table.players
        pieces = games.positions()[games.all[:, None], seats, : self.rules.pieces]
        return self._by_action(pieces.astype(np.int16))

    @cached_property
    def again(self) -> NDArray[np.bool_]:
        """Whether the mover then goes on, with a die, a bonus or a roll."""
        games = self._successors.games
        return self._by_action((games.turn(layout.TURN_ROLLS) != 0) & ~games.is_over())

    @cached_property
    def chances(self) -> NDArray[np.float64]:
        """The mover's chance of winning after each action, as `expert` sees it."""
        games, decision, _ = self._successors
        by_player = Evaluator(self._table, stock_expert(self._table)).chances(games.copy(games.all))
        return self._by_action(by_player[games.all, self._movers[decision]])

    @cached_property
    def position(self) -> Numbers:
        return self._of_pieces("at", 0, PIECES, 1)

    @cached_property
    def dice(self) -> Numbers:
        return self._read("turn", slice(layout.DICE, layout.DICE + MOST_DICE))

    @cached_property
    def game(self) -> NDArray[np.int64]:
        return self._snapshot.read("number", [0], self._lanes).ravel().astype(np.int64) + self._snapshot.first_game

    bonus = _of_turn(layout.BONUS)
    player = _of_turn(layout.MOVER, plus=1)
    first_player = _of_turn(layout.FIRST_MOVER, plus=1)
    helping = _of_turn(layout.HELPING)
    turn_rolls = _of_turn(layout.TURN_ROLLS)
    sixes = _of_turn(layout.SIXES)
    doubles = _of_turn(layout.DOUBLES)
    extra_roll = _of_turn(layout.EXTRA_ROLL)
    last_moved = _of_turn(layout.LAST_MOVED)
    dry = _of_players(layout.DRY)
    finished = _of_players(layout.FINISHED)
    handicapped = _of_players(layout.HANDICAPPED)

    @cached_property
    def start(self) -> Numbers:
        """How many squares each player's start is ahead of the mover's."""
        players, starts = self._table.players, np.array(self._table.starts, np.int16)
        seated = (self._read("turn", [layout.MOVER]) + np.arange(players)) % players
        return np.asarray((starts[seated] - starts[seated[:, :1]]) % self._table.board.track)

    @cached_property
    def captured(self) -> NDArray[np.int32]:
        return _joined(self._carried(layout.CAPTURED), self._carried(layout.CAPTURED_HIGH))

    @cached_property
    def blockades(self) -> Numbers:
        return self._read("turn", slice(layout.BLOCKADES, layout.BLOCKADES + self.rules.pieces))

    @cached_property
    def began_at(self) -> Numbers:
        return self._of_pieces("carried", layout.BEGAN_AT, 1, MOST_ARMS)

    @cached_property
    def began_with(self) -> NDArray[np.int32]:
        return _joined(*self._read("turn", [layout.BEGAN_WITH, layout.BEGAN_WITH_HIGH]).T)

    @cached_property
    def rounds(self) -> Numbers:
        return self._read("rounds", [0])[:, 0]

    @cached_property
    def rolls(self) -> NDArray[np.int32]:
        return self._snapshot.read("rolls", [0], self._lanes).ravel().astype(np.int32)

    def state(self, index: int) -> str:
        """One decision as text that a `Game` accepts."""
        return write_state(state_of(self, index))

    @cached_property
    def _successors(self) -> Successors:
        positions = {name: self._snapshot.read(name, slice(None), self._lanes).T for name in POSITION_TABLES}
        return after_moves(self._table, positions)

    @cached_property
    def _movers(self) -> Numbers:
        return self._read("turn", [layout.MOVER])[:, 0]

    def _by_action(self, values: NDArray[Any]) -> NDArray[Any]:
        """From one for each successor to [decision, action], with 0 where the action is not legal."""
        _, decision, move = self._successors
        spread = np.zeros((len(self), len(self._snapshot.moves), *values.shape[1:]), values.dtype)
        spread[decision, np.searchsorted(self._snapshot.moves, move)] = values
        return spread

    @cached_property
    def _legal(self) -> NDArray[np.bool_]:
        return self._snapshot.read("legal", self._snapshot.moves, self._lanes).view(np.bool_)

    def _read(self, table: str, rows: Any) -> Numbers:
        return self._snapshot.read(table, rows, self._lanes).astype(np.int16).T

    def _carried(self, row: int) -> Numbers:
        return self._read("carried", slice(row, row + self._table.players))

    def _of_moves(self, table: str, rows: Any) -> Numbers:
        found = np.zeros(self._legal.shape, np.int16)
        np.multiply(self._snapshot.read(table, rows, self._lanes), self._legal[:-1], out=found[:-1])
        return found.T

    def _of_pieces(self, table: str, first: int, player_step: int, piece_step: int) -> Numbers:
        rows = first + np.add.outer(
            np.arange(self._table.players) * player_step, np.arange(self.rules.pieces) * piece_step
        )
        return self._read(table, rows.ravel()).reshape(len(self), *rows.shape)


def part_of(decisions: Decisions, rows: slice | list[int]) -> Decisions:
    """With arrays of its own, whatever was written into those of the whole."""
    return Decisions(decisions._snapshot, decisions._lanes[rows])


def state_of(decisions: Decisions, index: int) -> State:
    """The reverse of `opening.py`."""
    one, job = part_of(decisions, [index]), decisions._snapshot.job
    table, mover = job.table.seating(job.seated(int(one.game[0]))), int(one.player[0]) - 1

    def by_seat(values: NDArray[Any]) -> tuple[Any, ...]:
        return tuple(tuple(each) if isinstance(each, list) else each for each in np.roll(values[0], mover, 0).tolist())

    finished_as = by_seat(one.finished)
    order = {side: [finished_as[player] for player in table.members(side)] for side in range(table.sides)}
    turn = Turn(
        player=mover,
        helping=bool(one.helping[0]),
        turn_rolls=int(one.turn_rolls[0]),
        sixes=int(one.sixes[0]),
        doubles=int(one.doubles[0]),
        dice=tuple(filter(None, one.dice[0].tolist())),
        bonus=int(one.bonus[0]),
        extra_roll=bool(one.extra_roll[0]),
        last_moved=int(one.last_moved[0]),
        blockades=tuple(one.blockades[0].tolist()) if job.plan.blockades_stay else (),
        began_at=by_seat(one.began_at) if job.plan.third_six_undoes else (),
        began_with=int(one.began_with[0]),
    )
    return State(
        table=table,
        position=by_seat(one.position),
        turn=turn,
        first_player=int(one.first_player[0]) - 1,
        captures=by_seat(one.captured),
        dry=by_seat(one.dry),
        finished=tuple(sorted((side for side in order if all(order[side])), key=lambda side: max(order[side]))),
        rolls=int(one.rolls[0]),
        rounds=int(one.rounds[0]),
    )


def _joined(low: Numbers, high: Numbers) -> NDArray[np.int32]:
    return low + 256 * high.astype(np.int32)
