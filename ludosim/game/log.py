"""A game as the rows of a log: one for each roll, and one for each further move of that roll.

`rows_of` writes events as rows, and `read_row` turns a row back into events. Players and pieces count from 1 here.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ludosim.game.events import Event, Moved, Rolled
from ludosim.game.moves import Move
from ludosim.game.narration import describe_move, place_name
from ludosim.game.options import Options, find_options, on_offer
from ludosim.game.state import State
from ludosim.game.turn import Step, apply_move, apply_pass, apply_roll
from ludosim.spelling import join_words

COLUMNS = ("player", "roll", "piece", "from", "using", "to")  # of a row, as a file names them


class Row(NamedTuple):
    player: int
    roll: tuple[int, ...] = ()
    piece: int | None = None
    origin: int | None = None
    using: int | None = None
    target: int | None = None


class Fault(Exception):
    """Why the rules do not allow a row, and the state in which they do not."""

    def __init__(self, state: State, reason: str) -> None:
        super().__init__(reason)
        self.state = state


def rows_of(events: Iterable[Event], earlier: Iterable[Row] = ()) -> list[Row]:
    """All else follows from the rules, and a pass from a move that is not there."""
    rows = list(earlier)
    for event in events:
        if isinstance(event, Rolled):
            rows.append(Row(event.player + 1, event.dice))
        elif isinstance(event, Moved):
            move, roll = event.move, rows.pop().roll if rows and rows[-1].origin is None else ()
            rows.append(Row(event.player + 1, roll, move.piece.number + 1, move.origin, move.using, move.target))
    return rows


def read_row(state: State, row: Row) -> Iterator[Step]:
    """The steps that the row stands for: a pass that ends the last roll, its own roll, and its move. Raises Fault."""
    if row.roll and not (state.over or state.must_roll):
        _check_pass(state, find_options(state))
        yield (step := apply_pass(state))
        state = step.state
    _check_turn(state, row)
    if row.roll:
        before = state
        yield (step := apply_roll(state, row.roll))
        if row.origin is not None and not step.options.moves:
            raise Fault(before, _why_no_move(before, step, row))
        state = step.state
    if row.origin is not None:
        yield apply_move(state, _logged_move(state, row))


def _check_pass(state: State, options: Options) -> None:
    if not options.may_pass:
        move, names = options.moves[0], [f"player {player + 1}" for player in range(state.table.players)]
        duty = join_words(options.duties or ["these rules make you move when you can"])
        way = describe_move(state.table, move, names)
        raise Fault(state, f"The {move.using} was not played, though it could be, {way}: {duty}.")


def _check_turn(state: State, row: Row) -> None:
    turn, dice = state.turn, state.table.rules.dice
    if state.over:
        raise Fault(state, "The game is over, but the log goes on.")
    if not row.roll and state.must_roll:
        raise Fault(state, f"Player {row.player} moves with no die or bonus left. Player {turn.player + 1} must roll.")
    if row.player != turn.player + 1:
        has = "has another roll" if turn.turn_rolls and row.roll else "has the turn"
        raise Fault(
            state, f"Player {row.player} {'rolls' if row.roll else 'moves'}, but player {turn.player + 1} {has}."
        )
    if row.roll and len(row.roll) != dice:
        raise Fault(state, f"The roll has {'one face' if dice == 2 else 'two faces'}, and the rules have dice: {dice}.")


def _why_no_move(before: State, rolled: Step, row: Row) -> str:
    """The roll was over at once, so the moves are judged as if it were in hand."""
    faces = next(event.dice + event.bottoms for event in rolled.events if isinstance(event, Rolled))
    try:
        _logged_move(before.with_turn(dice=faces), row)
    except Fault as fault:
        return str(fault)
    return f"The roll of {join_words(row.roll)} is the third of its kind in a row, which these rules do not play."


def _logged_move(state: State, row: Row) -> Move:
    table, options, origin = state.table, find_options(state), row.origin or 0
    if origin not in state.position[state.turn.player]:
        raise Fault(state, f"Player {row.player} has no piece {'on' if origin else 'in'} {place_name(table, origin)}.")
    if row.using not in (None, *on_offer(state)):
        raise Fault(state, f"There is no {row.using} to play, only {join_words(dict.fromkeys(on_offer(state)))}.")
    legal = [move for move in options.moves if move.origin == origin and row.using in (None, move.using)]
    if fitting := [move for move in legal if row.target in (None, move.target)]:
        return next((move for move in fitting if move.piece.number + 1 == row.piece), fitting[0])
    if legal:
        using, reason = legal[0].using, f"it ends on {place_name(table, legal[0].target)}, not on {row.target}"
    else:
        refusal = next(each for each in options.refusals if each.origin == origin and row.using in (None, each.using))
        using, reason = refusal.using, refusal.reason
    raise Fault(state, f"With the {using}, from {place_name(table, origin)}: {reason}.")
