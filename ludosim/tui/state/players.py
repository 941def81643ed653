"""The people and computers at the board, and which combinations of them can play."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from rich.cells import cell_len, set_cell_size

from ludosim.rules.colors import SEAT_COLORS
from ludosim.spelling import printable

DEFAULT_STRATEGY = "mixed"
FEWEST_PLAYERS = 2
_LABEL_WIDTH = 24


@dataclass(frozen=True)
class Player:
    seat: int  # from 1, as in `Board.seats`
    name: str = ""  # without one, a player goes by the seat's color
    human: bool = False
    strategy: str = DEFAULT_STRATEGY

    @property
    def color(self) -> str:
        return SEAT_COLORS[self.seat - 1].name

    @property
    def label(self) -> str:
        """The name, safe to show and short enough for a sentence."""
        return clip(printable(self.name), _LABEL_WIDTH) or self.color

    @property
    def kind(self) -> str:
        return "human" if self.human else "computer"


def clip(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, width - 1).rstrip() + "…"


def reseat(players: Sequence[Player], seats: Sequence[int]) -> tuple[Player, ...]:
    """These players, in order, on those seats. Computers fill what is left, and a human always stays."""
    staying = list(players[: len(seats)])
    if not any(player.human for player in staying):
        staying[:1] = [next((player for player in players if player.human), Player(1, human=True))]
    newcomers = [Player(seat) for seat in seats[len(staying) :]]
    return tuple(replace(player, seat=seat) for player, seat in zip(staying + newcomers, seats, strict=True))


def fault_in_players(players: Sequence[Player]) -> str | None:
    """Why these players cannot start a game, and how to mend it."""
    if len(players) < FEWEST_PLAYERS:
        return "A game needs at least two players. Set another seat to Human or Computer."
    if not any(player.human for player in players):
        return "At least one player must be human. Set a seat to Human."
    labels = [player.label for player in players]
    if twice := next((label for label in labels if labels.count(label) > 1), None):
        return f"Two players are called {twice}. Give one of them another name."
    return None


def fault_in_resigning(playing: Collection[Player], leaving: Collection[Player]) -> str | None:
    """Why these players cannot resign, and how to mend it."""
    staying = [player for player in playing if player not in leaving]
    if not leaving:
        return "Nobody is picked. Pick the players who resign."
    if len(staying) < FEWEST_PLAYERS:
        return "At least two players must stay in the game. Pick fewer."
    if not any(player.human for player in staying):
        return "At least one human must stay in the game. Leave one unpicked."
    return None
