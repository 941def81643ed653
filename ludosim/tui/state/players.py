"""The people and computers at the board, and which combinations of them can play."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from rich.cells import cell_len, set_cell_size

from ludosim.rules.colors import SEAT_COLORS
from ludosim.spelling import join_words, printable

DEFAULT_STRATEGY = "mixed"
FEWEST_PLAYERS = 2
FEWEST_IN_TEAMS = 4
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


def fault_in_players(players: Sequence[Player], teams: bool = False) -> str | None:
    """Why these players cannot start a game, and how to mend it."""
    if len(players) < FEWEST_PLAYERS:
        return "A game needs at least two players. Set another seat to Human or Computer."
    if teams and (len(players) < FEWEST_IN_TEAMS or len(players) % 2):
        return f"Teams need 4, 6 or 8 players, not {len(players)}. Change a seat, or turn Teams off in Settings."
    if not any(player.human for player in players):
        return "At least one player must be human. Set a seat to Human."
    labels = [player.label for player in players]
    if twice := next((label for label in labels if labels.count(label) > 1), None):
        return f"Two players are called {twice}. Give one of them another name."
    return None


def fault_in_resigning(sides: Collection[Collection[Player]], leaving: Collection[Player]) -> str | None:
    """Why these players cannot resign, and how to mend it. `sides` has those who are still in the game."""
    staying = [side for side in sides if not set(side) <= set(leaving)]
    if not leaving:
        return "Nobody is picked. Pick the players who resign."
    # A partner who played on alone would win with half the pieces.
    if split := next((side for side in staying if set(side) & set(leaving)), None):
        return f"Partners resign together. Pick both {join_words(player.label for player in split)}, or neither."
    if len(staying) < FEWEST_PLAYERS:
        return f"At least two {'teams' if max(map(len, sides)) > 1 else 'players'} must stay in the game. Pick fewer."
    if not any(player.human for side in staying for player in side):
        return "At least one human must stay in the game. Leave one unpicked."
    return None
