"""Who sits at a board: the players, their seats, their sides, and each one's own settings.

Players count from 0 in seat order. Track squares are numbered clockwise from 0, which is the first arm's start.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from ludosim.errors import InputError
from ludosim.rules.board import Board
from ludosim.rules.fields import check_field
from ludosim.rules.ruleset import ImpossibleRules, Rules, with_changes
from ludosim.rules.settings import OWN_SETTINGS, SETTINGS, START, Settings, pieces_needed
from ludosim.rules.validation import Clash, impossible_table
from ludosim.spelling import as_word, join_words, quote, suggest

Value = TypeVar("Value")
Handicap = tuple[tuple[str, object], ...]  # settings and their values, in the order of OWN_SETTINGS


@dataclass(init=False, unsafe_hash=True)
class Table:
    """These four fields decide a table, and all else follows from them. Nothing changes once it is made."""

    rules: Rules
    seats: tuple[int, ...]  # the arm of each player, from 1
    handicap: Handicap = ()
    handicapped: int = 0  # the player who has it

    def __init__(
        self,
        rules: Rules,
        players: int | None = None,
        seats: Sequence[int] | None = None,
        handicap: Mapping[str, object] | Handicap = (),
        handicapped: int = 0,
    ) -> None:
        """Without `seats`, the players spread out evenly. Raises ImpossibleRules if they cannot play."""
        if players is None:
            players = rules.arms if seats is None else len(seats)
        if clashes := list(impossible_table(rules, players, seats)):
            raise ImpossibleRules(clashes)
        self.rules, self.board, self.players = rules, Board(rules), players
        self.seats = tuple(seats or (player * rules.arms // players + 1 for player in range(players)))
        self.starts = tuple((seat - 1) * rules.arm_length for seat in self.seats)
        self.sides = players // 2 if rules.teams else players
        self.places_needed = self.sides - 1 if rules.places == "all" else min(rules.places, self.sides - 1)
        self.handicap = read_handicap(dict(handicap))
        self.handicapped = handicapped
        own = _with_handicap(rules, self.handicap)
        self.own_rules = tuple(own if player == handicapped else rules for player in range(players))
        self.pieces_needed = tuple(map(pieces_needed, self.own_rules))

    @property
    def fair_share(self) -> float:
        """How often any one player wins a fair game."""
        return 1 / self.sides

    @property
    def ranks(self) -> bool:
        """Whether the game is played for more than its first place, or for points."""
        return self.rules.places != 1 or self.rules.rounds > 0

    @property
    def counts_captures(self) -> bool:
        """Whether a player's captures so far decide anything."""
        return self.rules.capture_to_finish or self.rules.capture_points > 0

    def side_of(self, player: int) -> int:
        return player % self.sides

    def members(self, side: int) -> range:
        return range(side, self.players, self.sides)

    def by_side(self, values: Sequence[Value]) -> tuple[Value, ...]:
        """Each player's value, from each side's."""
        return tuple(values[self.side_of(player)] for player in range(self.players))

    def partner_of(self, player: int) -> int:
        """Without teams, the player themself."""
        return (player + self.sides) % self.players

    def are_opposed(self, one: int, other: int) -> bool:
        return (one - other) % self.sides != 0

    def square(self, player: int, progress: int) -> int:
        """The track square under a piece that is on the track."""
        return (self.starts[player] + progress - START) % self.board.track

    def progress_at(self, player: int, square: int) -> int:
        """The progress of this player's piece on a track square. Above `lap` for a square that it skips."""
        return (square - self.starts[player]) % self.board.track + START

    def with_rules(self, rules: Rules) -> "Table":
        """The same players under other rules. On another number of arms they spread out afresh."""
        return Table(rules, self.players, self.seats if rules.arms == self.rules.arms else None, self.handicap)

    def seating(self, listed: Sequence[int]) -> "Table":
        """The table of a game in which these listed players take the seats. The first listed has the handicap."""
        return Table(self.rules, self.players, self.seats, self.handicap, listed.index(0)) if self.handicap else self


def read_handicap(typed: Mapping[str, object]) -> Handicap:
    values = {}
    for spelled, value in typed.items():
        try:
            values[as_word(spelled)] = read_own_setting(as_word(spelled), value)
        except ValueError as error:
            raise InputError(f"handicap.{quote(spelled)} {error}") from None
    return tuple((key, values[key]) for key in OWN_SETTINGS if key in values)


def read_own_setting(key: str, value: object) -> object:
    """The clean value, or a ValueError whose text completes a sentence that begins with the key."""
    if key not in OWN_SETTINGS:
        raise ValueError(not_own(key))
    return check_field(Settings, key, value)


def not_own(key: str) -> str:
    """Why a handicap cannot have this key."""
    if key in SETTINGS:
        return f"cannot be one player's own. A handicap can change {join_words(OWN_SETTINGS, 'or')}."
    return f"is not a setting. {suggest(key, OWN_SETTINGS)}"


def _with_handicap(rules: Rules, handicap: Handicap) -> Rules:
    try:
        return with_changes(rules, dict(handicap)) if handicap else rules
    except ImpossibleRules as error:
        keys = ("handicap", *(f"handicap.{key}" for key, _ in handicap))
        raise ImpossibleRules(
            [Clash((*keys, *clash.keys), f"with the handicap, {clash.message}") for clash in error.clashes]
        ) from None
