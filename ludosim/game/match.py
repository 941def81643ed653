"""A game in play: a state, the dice that drive it, and what has happened so far."""

from collections.abc import Collection

from ludosim.game import turn as steps
from ludosim.game.dice import Dice, roll_off
from ludosim.game.events import Event, NoMoves, RolledOff
from ludosim.game.moves import Move
from ludosim.game.options import Options, find_options
from ludosim.game.state import State, opening_state
from ludosim.rules.table import Table


class Match:
    """Call `roll` while the state must roll, and else `play` one of `options.moves` or `end_roll`, until it is over.

    Each thing on offer, be it a roll, a later die or a bonus, takes one word of the dice, as a step of the kernel
    does. Callers check their input: the methods here trust it.
    """

    def __init__(self, state: State, dice: Dice) -> None:
        self.state, self.dice = state, dice
        self.options = Options() if state.over else find_options(state)
        self.events: list[Event] = []
        self.choices = 0  # moves picked from two or more distinct ones

    @classmethod
    def begin(cls, table: Table, seed: int, number: int = 0) -> "Match":
        rounds = roll_off(seed, number, table.players) if table.rules.first_player == "highest_roll" else []
        first = max(rounds[-1], key=rounds[-1].__getitem__) if rounds else 0
        match = cls(opening_state(table, first), Dice.of_game(seed, number))
        match.events += map(RolledOff, rounds)
        return match

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def luck(self) -> int:
        """Breaks ties between the moves on offer."""
        return self.dice.peek(self.table.own_rules[self.state.turn.player]).luck

    def roll(self, given: tuple[int, ...] | None = None) -> None:
        """Rolls the dice, or takes the given faces in their place."""
        faces = given or self.dice.peek(self.table.own_rules[self.state.turn.player]).faces
        step = steps.apply_roll(self.state, faces, self.dice.lot)
        self._take(step, words=0 if step.options.moves else 1)

    def play(self, move: Move) -> None:
        self.choices += len(self.options.distinct_moves()) > 1
        step = steps.apply_move(self.state, move, self.dice.lot)
        self._take(step, words=1 + sum(isinstance(event, NoMoves) for event in step.events))

    def end_roll(self) -> None:
        self._take(steps.apply_pass(self.state, self.dice.lot), words=1)

    def resign(self, players: Collection[int]) -> None:
        step = steps.apply_resignation(self.state, players, self.dice.lot)
        self._take(step, words=int(bool(self.options.moves) and step.state.turn != self.state.turn))

    def _take(self, step: steps.Step, words: int) -> None:
        self.state, self.options = step.state, step.options
        self.events += step.events
        for _ in range(words):
            self.dice = self.dice.after()
