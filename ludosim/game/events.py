"""What happens in a game, in the order that it happens. Players count from 0."""

from dataclasses import dataclass

from ludosim.game.moves import Move
from ludosim.game.position import Piece
from ludosim.game.state import Result, State


@dataclass(frozen=True)
class RolledOff:
    """One round of the roll-off for first player, or for the places of sides that are tied."""

    faces: dict[int, int]  # by player


@dataclass(frozen=True)
class TurnBegan:
    player: int
    state: State


@dataclass(frozen=True)
class Rolled:
    player: int
    dice: tuple[int, ...]
    bottoms: tuple[int, ...] = ()  # that are played too
    out_of_pity: bool = False  # the first die was given


@dataclass(frozen=True)
class ThirdSix:
    player: int
    sent_back: Piece | None  # of several, the most advanced
    undone: bool = False


@dataclass(frozen=True)
class ThirdDoubles:
    player: int
    sent_back: Piece | None


@dataclass(frozen=True)
class Moved:
    player: int
    move: Move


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
class Finished:
    """A player has finished, and the game goes on."""

    player: int
    place: int | None  # None while their partner has not


@dataclass(frozen=True)
class Ended:
    result: Result

    @property
    def winner(self) -> int | None:
        """The winning side, which is also its first player."""
        return self.result.index(1) if isinstance(self.result, tuple) else None


Event = (
    RolledOff | TurnBegan | Rolled | ThirdSix | ThirdDoubles | Moved | NoMoves | Passed | Resigned | Finished | Ended
)
