"""All that decides a game's future, but for its dice. `turn.py` leads from one state to the next.

A rule that must remember something gets a field here. The text form, and so saves, copies and playouts, follow.
"""

from typing import Annotated, Literal, NamedTuple

from ludosim.game.position import Position, has_finished, starting_position
from ludosim.rules.table import Table

Player = Annotated[int, "written from 1"]
Sides = Annotated[tuple[int, ...], "written from 1"]
Counts = tuple[int, ...]

UNFINISHED: Literal["unfinished"] = "unfinished"
Result = tuple[int, ...] | Literal["unfinished"]  # each side's place from 1, or stopped at max_rolls


class Turn(NamedTuple):
    player: Player
    helping: bool = False  # the turn was that of the player's finished partner
    turn_rolls: int = 0
    sixes: int = 0  # rolls in a row that showed a six
    doubles: int = 0  # rolls in a row that were doubles
    dice: Counts = ()  # still unplayed
    bonus: int = 0  # due now
    extra_roll: bool = False  # earned by this roll
    last_moved: int = 0  # the piece's number from 1
    blockades: Counts = ()  # where each piece was in a blockade at the roll, or 0; only if blockades may not travel
    began_at: Position = ()  # what `undo` restores ...
    began_with: int = 0  # ... with the player's captures


class State(NamedTuple):
    table: Table
    position: Position
    turn: Turn
    first_player: Player
    captures: Counts  # by player, where the table counts them
    dry: Counts  # each player's dry rolls in a row, where they have pity_rolls
    finished: Sides  # in the order in which they did
    rolls: int = 0
    rounds: int = 0  # that are over, where they are limited
    result: Result | None = None  # None while the game goes on

    @property
    def over(self) -> bool:
        return self.result is not None

    @property
    def must_roll(self) -> bool:
        return not (self.over or self.turn.dice or self.turn.bonus)

    @property
    def places(self) -> tuple[int, ...] | None:
        """By side. None until the end, and in an unfinished game."""
        return self.result if isinstance(self.result, tuple) else None

    @property
    def winner(self) -> int | None:
        """The winning side, which is also its first player."""
        return self.places.index(1) if self.places else None

    @property
    def playing(self) -> list[int]:
        """The players who have not resigned."""
        return [player for player, group in enumerate(self.position) if group]

    def has_finished(self, player: int) -> bool:
        return has_finished(self.table, self.position, player)

    def takes_turns(self, player: int) -> bool:
        return bool(self.position[player]) and not self.has_finished(player)

    def is_locked(self, player: int) -> bool:
        return self.table.rules.capture_to_finish and not self.captures[player]

    def with_turn(self, **changes: object) -> "State":
        return self._replace(turn=self.turn._replace(**changes))  # type: ignore[arg-type]


def opening_state(table: Table, player: int, position: Position | None = None, captures: Counts = ()) -> State:
    """`player` is about to roll, and began the game. Sides that have finished in `position` did so in seat order."""
    position, nothing = position or starting_position(table), (0,) * table.players
    finished = tuple(side for side in range(table.sides) if side_has_finished(table, position, side))
    counted = captures if captures and table.counts_captures else nothing
    return State(table, position, Turn(player), player, counted, nothing, finished)


def side_has_finished(table: Table, position: Position, side: int) -> bool:
    """A player who has resigned is not waited for."""
    staying = [player for player in table.members(side) if position[player]]
    return bool(staying) and all(has_finished(table, position, player) for player in staying)
