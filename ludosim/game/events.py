"""What happens in a game, in the order that it happens. Players count from 0."""

from dataclasses import dataclass

from ludosim.game.moves import Move
from ludosim.game.position import Piece


@dataclass(frozen=True)
class RolledOff:
    """One round of the roll-off for first player."""

    faces: dict[int, int]  # by player


@dataclass(frozen=True)
class TurnBegan:
    player: int


@dataclass(frozen=True)
class Rolled:
    player: int
    dice: tuple[int, ...]


@dataclass(frozen=True)
class ThirdSix:
    player: int
    sent_back: Piece | None


@dataclass(frozen=True)
class Moved:
    player: int
    move: Move
    had_choice: bool  # there were two or more distinct moves


@dataclass(frozen=True)
class NoMoves:
    """The dice that are lost, or else the bonus that lapses."""

    player: int
    dice: tuple[int, ...]
    bonus: int


@dataclass(frozen=True)
class Passed:
    player: int


@dataclass(frozen=True)
class Resigned:
    player: int


@dataclass(frozen=True)
class Ended:
    winner: int | None  # None at max_rolls


Event = RolledOff | TurnBegan | Rolled | ThirdSix | Moved | NoMoves | Passed | Resigned | Ended
