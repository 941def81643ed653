"""The sampled measures of a finished game. All but the captures stop when the first place is decided."""

from collections import Counter
from typing import NamedTuple

from ludosim.game.ending import points_by_side
from ludosim.game.events import Moved, TurnBegan
from ludosim.game.match import Match
from ludosim.game.position import Position
from ludosim.game.state import State
from ludosim.rules.table import Table


class Drama(NamedTuple):
    lead_changes: int
    late_lead_changes: int  # from halfway on
    comeback: bool
    margin: int
    capture_squares: Counter[int]


def drama_of(match: Match) -> Drama:
    table = match.table
    by_points = not match.state.finished  # it ended by its rounds. One that a side finished was a race.
    leader: int | None = None  # the last side to lead alone when a turn ended
    halfway: int | None = None  # the one that led at halfway
    changes: list[bool] = []  # whether each was late
    merits = [0, 0]
    turns_begun = [event for event in match.events if isinstance(event, TurnBegan)]
    for event in *match.events, TurnBegan(0, match.state):
        if isinstance(event, Moved) and halfway is None and not by_points:
            side = table.side_of(event.player)
            goal = sum(table.pieces_needed[player] for player in table.members(side)) * table.board.home
            halfway = side if 2 * _to_go(table, event.move.position, side) <= goal else None
        elif isinstance(event, TurnBegan) and event is not turns_begun[0]:
            merits = _merits(event.state, by_points)
            if merits.count(max(merits)) == 1:
                before, leader = leader, merits.index(max(merits))
                if before not in (None, leader):
                    changes.append(halfway is not None)
            if event.state.finished or event.state.over:
                break
            if halfway is None and by_points and table.rules.rounds <= 2 * event.state.rounds:
                halfway = leader
    moves = [event.move for event in match.events if isinstance(event, Moved)]
    falls = (zip(move.captured, move.victims_at, strict=True) for move in moves)
    return Drama(
        lead_changes=len(changes),
        late_lead_changes=sum(changes),
        comeback=halfway not in (None, match.state.winner),
        margin=max(merits) - sorted(merits)[-2],
        capture_squares=Counter(table.square(victim.player, at) for fall in falls for victim, at in fall),
    )


def _merits(state: State, by_points: bool) -> list[int]:
    """The leader has the highest."""
    if by_points:
        return points_by_side(state)
    return [-_to_go(state.table, state.position, side) for side in range(state.table.sides)]


def _to_go(table: Table, position: Position, side: int) -> int:
    """The squares from home of as many of each player's best pieces as it takes to finish."""
    best = (at for player in table.members(side) for at in sorted(position[player])[-table.pieces_needed[player] :])
    return sum(max(table.board.home - at, 0) for at in best)
