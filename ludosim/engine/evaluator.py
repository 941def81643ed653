"""The one evaluator: for a batch of positions, the rolls that can come, where the moves lead, and each one's chance.

Positions are the columns that `Stepper.copy` gives. Endings are exact, and a tie on points is worth its share.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ludosim.engine.blocks import Columns
from ludosim.engine.experts import ExpertCall, chances_in
from ludosim.engine.job import Job
from ludosim.engine.layout import ANSWER, CALLER, PASS_MOVE, PIECES
from ludosim.engine.plan import PLAY
from ludosim.engine.stepper import Array, Stepper
from ludosim.game.dice import odds_of
from ludosim.game.options import find_options
from ludosim.game.state import State
from ludosim.players.expert import Expert, rolls_and_odds, rolls_in_order
from ludosim.players.network import CERTAIN
from ludosim.players.player import Choice
from ludosim.rules.table import Table


class Successors(NamedTuple):
    """A game for each legal move of some positions, in which that move has been played."""

    games: Stepper
    position: Array  # that each came from
    move: Array


def after_moves(table: Table, positions: Columns) -> Successors:
    """Each move is played up to the next choice or roll."""
    asked = _stepper(table, positions)
    asked.ask_again()
    position, move = np.nonzero(asked.legal_moves(asked.all).legal & asked.is_asked()[:, None])
    games = _stepper(table, {name: column[position] for name, column in positions.items()})
    games.play(games.all, move)
    return Successors(games, position, move)


class Evaluator:
    """An expert's view of positions at one table, with its look ahead. It makes no mistakes, and is never impatient."""

    def __init__(self, table: Table, expert: Expert) -> None:
        self.table, self.expert = table, replace(expert, mistakes=0)
        self._job = Job(table, (self.expert,) * table.players, False, 0)
        rolls, in_order = rolls_and_odds(table)[0], rolls_in_order(table)
        self.rolls = np.array([(*faces, 0)[:2] for faces in rolls])  # [roll, die], with 0 for a second that is lacking
        self.odds = np.array(  # [player, roll]
            [[float(odds_of(faces, own.die_weights, in_order)) for faces in rolls] for own in table.own_rules]
        )

    def roll_numbers(self, faces: Array) -> Array:
        """Where each of these rolls, indexed [roll, die], stands among `rolls`."""
        listed = faces if rolls_in_order(self.table) else np.sort(faces, axis=1)[:, ::-1]
        return np.asarray((listed[:, None] == self.rolls).all(axis=2).argmax(axis=1))

    def after_rolls(self, positions: Columns) -> Stepper:
        """A game for each position and each of `rolls`, in that order, in which that roll has come."""
        repeated = {name: column.repeat(len(self.rolls), axis=0) for name, column in positions.items()}
        games = _stepper(self.table, repeated)
        games.roll(games.all, np.tile(self.rolls, (len(positions["at"]), 1)))
        return games

    def chances(self, positions: Columns) -> Array:
        """Each player's chance of winning as a position stands, indexed [position, player]. Partners share theirs."""
        games = _stepper(self.table, positions)
        by_side = chances_in(self._job, self._job.plan, games.request)[games.all] / CERTAIN
        return np.asarray(by_side[:, self.table.by_side(range(self.table.sides))])

    def move_chances(self, positions: Columns) -> Array:
        """The chances after each move, indexed [position, move, player]. NaN where the move is not legal."""
        games, position, move = after_moves(self.table, positions)
        found = np.full((len(positions["at"]), PASS_MOVE + 1, self.table.players), np.nan)
        found[position, move] = self.chances(games.copy(games.all))
        return found

    def best_moves(self, positions: Columns) -> Array:
        """The move that the expert plays in each position, or -1 where there is none to make."""
        games = _stepper(self.table, positions)
        games.ask_again()
        games.blocks.lanes.carried[:, CALLER] = 1
        ExpertCall(self._job, self._job.plan._replace(stepped=True), games.request, PLAY, rounds=1)()
        return np.asarray(games.turn(ANSWER).astype(int) - 1)

    def chances_with_best_move(self, positions: Columns) -> Array:
        """As `chances`, but where there is a move to make, those after the expert's."""
        games, moves = _stepper(self.table, positions), self.best_moves(positions)
        games.play(np.flatnonzero(moves >= 0), moves[moves >= 0])
        return self.chances(games.copy(games.all))

    def of_state(self, state: State) -> tuple[float, ...]:
        """Each player's chance in one game, after the expert's move if there is one to make."""
        if state.over:
            return tuple(float(self.table.side_of(player) == state.winner) for player in range(self.table.players))
        if _has_empty_seat(state):
            return self.expert.chances(state)
        return tuple(self.chances_with_best_move(_position_of(state))[0].tolist())

    def of_choices(self, state: State) -> dict[Choice, float]:
        """The mover's chance after each legal move of one game, and under None after a pass, if that is allowed."""
        options, mover = find_options(state), state.turn.player
        choices: list[Choice] = [*options.moves, None] if options.may_pass else [*options.moves]
        if _has_empty_seat(state):
            return {choice: self.expert.chances_after(state, choice)[mover] for choice in choices}
        game = Stepper(self.table, 1, start=state)
        chances, moves = self.move_chances(game.copy(game.all))[0, :, mover], game.legal_moves(game.all)
        by_die = {(moves.using[0, move], move % PIECES): move for move in range(PASS_MOVE) if moves.legal[0, move]}
        return {each: float(chances[by_die[each.using, each.piece.number] if each else PASS_MOVE]) for each in choices}


def at_its_best(table: Table, expert: Expert) -> Evaluator:
    """With the longest look ahead that answers at once for a single game."""
    return Evaluator(table, replace(expert, lookahead=2 if table.rules.dice == 1 else 1))


def _stepper(table: Table, positions: Columns) -> Stepper:
    return Stepper(table, len(positions["at"]), positions)


def _position_of(state: State) -> Columns:
    game = Stepper(state.table, 1, start=state)
    return game.copy(game.all)


def _has_empty_seat(state: State) -> bool:
    """Only a person resigns, so only the readable game knows of it."""
    return not all(state.position)
