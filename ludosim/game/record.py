"""What is counted in one game, by a plain reading of its events. The fast engine must give the same."""

from itertools import pairwise
from typing import NamedTuple

from ludosim.game.ending import points_by_side
from ludosim.game.events import Finished, Moved, Rolled, TurnBegan
from ludosim.game.match import Match
from ludosim.game.state import Result

LONGEST_WAIT = 127  # turns before a first entry; longer waits count as this


class Record(NamedTuple):
    result: Result
    first_player: int
    rolls: int
    turns: int
    captures: int
    dead_rolls: int
    moves: int
    choices: int  # moves picked from two or more distinct ones
    later_rolls: int  # after the first side finished
    later_moves: int
    waits: tuple[int, ...]  # each player's turns, up to and including that of the first entry
    tied: bool  # the first place was rolled off
    winners_home: int  # with rounds: the winning side's pieces


def record_of(match: Match) -> Record:
    """Of a game that is over."""
    state, events = match.state, match.events
    moves = [event.move for event in events if isinstance(event, Moved)]
    won_at = next((at for at, event in enumerate(events) if isinstance(event, Finished) and event.place), len(events))
    points = points_by_side(state)
    winners = state.table.members(state.winner) if state.table.rules.rounds and state.winner is not None else ()
    assert state.result is not None
    return Record(
        result=state.result,
        first_player=state.first_player,
        rolls=state.rolls,
        turns=sum(isinstance(event, TurnBegan) for event in events),
        captures=sum(len(move.captured) for move in moves),
        dead_rolls=sum(isinstance(roll, Rolled) and not isinstance(then, Moved) for roll, then in pairwise(events)),
        moves=len(moves),
        choices=match.choices,
        later_rolls=sum(isinstance(event, Rolled) for event in events[won_at:]),
        later_moves=sum(isinstance(event, Moved) for event in events[won_at:]),
        waits=tuple(_wait(match, player) for player in range(state.table.players)),
        tied=state.places is not None and not state.finished and points.count(max(points)) > 1,
        winners_home=sum(at >= state.table.board.home for player in winners for at in state.position[player]),
    )


def _wait(match: Match, player: int) -> int:
    if match.table.own_rules[player].pieces_out:
        return 0
    turns = 0
    for event in match.events:
        if isinstance(event, Moved) and event.player == player:
            break
        turns += isinstance(event, TurnBegan) and event.player == player
    return min(turns, LONGEST_WAIT)
