"""Who sits at a board: the players, their seats and their sides.

Players count from 0 in seat order. Track squares are numbered clockwise from 0, which is the first arm's start.
"""

from collections.abc import Sequence

from ludosim.errors import InputError
from ludosim.rules.board import Board
from ludosim.rules.ruleset import Rules
from ludosim.rules.settings import START, pieces_needed
from ludosim.rules.validation import impossible_table


class Table:
    def __init__(self, rules: Rules, players: int | None = None, seats: Sequence[int] | None = None) -> None:
        """`seats` counts from 1, as users write it. Without it, the players spread out evenly."""
        if players is None:
            players = rules.arms if seats is None else len(seats)
        if clashes := list(impossible_table(rules, players, seats)):
            raise InputError("\n".join(clash.message for clash in clashes))
        self.rules, self.board = rules, Board(rules)
        self.players = players
        self.seats = tuple(seats or (player * rules.arms // players + 1 for player in range(players)))
        self.starts = tuple((seat - 1) * rules.arm_length for seat in self.seats)
        self.sides = players
        self.pieces_needed = pieces_needed(rules)

    @property
    def fair_share(self) -> float:
        """How often any one player wins a fair game."""
        return 1 / self.sides

    def side_of(self, player: int) -> int:
        return player % self.sides

    def square(self, player: int, progress: int) -> int:
        """The track square under a piece that is on the track."""
        return (self.starts[player] + progress - START) % self.board.track

    def progress_at(self, player: int, square: int) -> int:
        """The progress of this player's piece on a track square. Above `lap` for a square that it skips."""
        return (square - self.starts[player]) % self.board.track + START
