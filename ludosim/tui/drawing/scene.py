"""One moment of a game, with all that it takes to draw it. Play and replay both show scenes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ludosim.game.events import Event, Moved
from ludosim.game.moves import Move
from ludosim.game.position import Position
from ludosim.game.state import State
from ludosim.rules.table import Table
from ludosim.tui.state.log import Entry
from ludosim.tui.state.players import Player
from ludosim.tui.state.tray import Tray


@dataclass(frozen=True)
class Choice:
    """What a human may do now."""

    moves: Sequence[Move]  # with the selected die, or the bonus
    die: int | None  # the selected one; None for a bonus
    cursor: int  # the number of the piece that Enter moves
    has_sum: bool = False  # that can be selected
    chances: Mapping[Move | None, float] = field(default_factory=dict)  # after each move, once a hint is asked for


@dataclass(frozen=True)
class Scene:
    state: State
    players: Sequence[Player]
    tray: Tray
    viewer: int  # the player whose progress numbers the squares
    log: Sequence[Entry]
    news: Sequence[Event] = ()  # what has just happened
    faces: Sequence[Sequence[int]] = ()
    choice: Choice | None = None
    center_shows_mover: bool = True
    chances: Sequence[float] = ()  # each player's, of winning

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def position(self) -> Position:
        return self.state.position

    @property
    def mover(self) -> int:
        return self.tray.player

    @property
    def moves(self) -> Sequence[Move]:
        return self.choice.moves if self.choice else ()

    @property
    def last_move(self) -> Move | None:
        return next((event.move for event in self.news if isinstance(event, Moved)), None)

    def player_at(self, seat: int) -> int | None:
        return self.table.seats.index(seat) if seat in self.table.seats else None

    def is_playing(self, seat: int) -> bool:
        player = self.player_at(seat)
        return player is not None and bool(self.position[player])

    def pieces_home(self, player: int) -> int:
        return sum(progress >= self.table.board.home for progress in self.position[player])
