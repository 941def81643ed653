"""What is counted in one game, by a plain reading of its events. The fast engine must give the same."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ludosim.game.bots import take_step
from ludosim.game.events import Moved, Rolled, ThirdSix, TurnBegan
from ludosim.game.match import Match
from ludosim.game.position import Position, starting_position, with_piece_at
from ludosim.rules.settings import YARD
from ludosim.rules.table import Table
from ludosim.strategies.weights import Weights

LONGEST_WAIT = 127  # turns before a first entry; longer waits count as this


class Record(NamedTuple):
    winner: int | None
    first_player: int
    rolls: int
    turns: int
    captures: int
    dead_rolls: int
    moves: int
    choices: int  # moves picked from two or more distinct ones
    waits: tuple[int, ...]  # each player's turns, up to and including that of the first entry


class Drama(NamedTuple):
    """The sampled measures of a finished game."""

    lead_changes: int
    comeback: bool
    margin: int
    capture_squares: Counter[int]


def play_out(match: Match, weights: Sequence[Weights]) -> Match:
    """Plays to the end. `weights` has each player's strategy."""
    while not match.over:
        take_step(match, weights[match.turn.player])
    return match


def record_of(match: Match) -> Record:
    events = match.events
    moves = [event for event in events if isinstance(event, Moved)]
    return Record(
        winner=match.winner,
        first_player=match.first_player,
        rolls=match.rolls,
        turns=sum(isinstance(event, TurnBegan) for event in events),
        captures=sum(len(event.move.captured) for event in moves),
        dead_rolls=sum(isinstance(roll, Rolled) and not isinstance(then, Moved) for roll, then in pairwise(events)),
        moves=len(moves),
        choices=sum(event.had_choice for event in moves),
        waits=tuple(_wait(match, player) for player in range(match.table.players)),
    )


def drama_of(match: Match) -> Drama:
    table = match.table
    goal = table.pieces_needed * table.board.home
    position = starting_position(table)
    leaders: list[int] = []  # whoever led alone when a turn ended
    first_halfway = None
    squares: Counter[int] = Counter()
    for event in match.events:
        if isinstance(event, TurnBegan):
            leaders += _sole_leader(table, position)
        elif isinstance(event, ThirdSix) and event.sent_back:
            position = with_piece_at(position, event.sent_back, YARD)
        elif isinstance(event, Moved):
            position = event.move.position
            squares.update([table.square(event.player, event.move.target)] * len(event.move.captured))
            if first_halfway is None and 2 * _standings(table, position)[event.player] >= goal:
                first_halfway = event.player
    leaders += _sole_leader(table, position)
    return Drama(
        lead_changes=sum(before != after for before, after in pairwise(leaders)),
        comeback=first_halfway != match.winner,
        margin=goal - sorted(_standings(table, position))[-2],
        capture_squares=squares,
    )


def _wait(match: Match, player: int) -> int:
    if match.table.rules.pieces_out:
        return 0
    turns = 0
    for event in match.events:
        if isinstance(event, Moved) and event.player == player:
            break
        turns += event == TurnBegan(player)
    return min(turns, LONGEST_WAIT)


def _standings(table: Table, position: Position) -> list[int]:
    """How far each player has come: the progress, up to home, of as many of their best pieces as it takes to win."""
    return [sum(min(at, table.board.home) for at in sorted(group)[-table.pieces_needed :]) for group in position]


def _sole_leader(table: Table, position: Position) -> list[int]:
    standings = _standings(table, position)
    leaders = [player for player, standing in enumerate(standings) if standing == max(standings)]
    return leaders if len(leaders) == 1 else []
