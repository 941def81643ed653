"""A state of the readable game as the first values of a lane."""

from collections.abc import Sequence
from typing import NamedTuple

from ludosim.engine import layout
from ludosim.game.dice import Dice
from ludosim.game.state import State
from ludosim.rules.settings import MOST_ARMS, YARD


class Opening(NamedTuple):
    """A moment from which to play on. Without `dice`, each game has its own."""

    state: State
    dice: Dice | None = None


def first_pieces(state: State) -> list[tuple[int, ...]]:
    return [_with_parked(group) for group in state.position]


def first_turn(state: State) -> list[int]:
    turn, rows = state.turn, [0] * layout.TURN_ROWS
    for row, value in {
        layout.MOVER: turn.player,
        layout.FIRST_MOVER: state.first_player,
        layout.HELPING: turn.helping,
        layout.TURN_ROLLS: min(turn.turn_rolls, state.table.rules.entry_tries + 1),
        layout.SIXES: min(turn.sixes, 2),
        layout.DOUBLES: min(turn.doubles, 2),
        layout.BONUS: turn.bonus,
        layout.EXTRA_ROLL: turn.extra_roll,
        layout.LAST_MOVED: turn.last_moved,
        layout.BEGAN_WITH: turn.began_with % 256,
        layout.BEGAN_WITH_HIGH: turn.began_with // 256 % 256,
        layout.SIDES_FINISHED: len(state.finished),
        **dict(enumerate(turn.dice, layout.DICE)),
        **dict(enumerate(turn.blockades, layout.BLOCKADES)),
    }.items():
        rows[row] = value
    return rows


def first_carried(state: State, strategies: Sequence[int], callers: Sequence[int]) -> dict[int, list[int]]:
    """Each player's value in the rows that this game needs. A row that is left out stays 0, and costs nothing."""
    table, rules, players = state.table, state.table.rules, range(state.table.players)
    rows: list[tuple[int, object, Sequence[int]]] = [
        (layout.STRATEGY, any(strategies), strategies),
        (layout.CALLER, any(callers), callers),
        (layout.HANDICAPPED, table.handicap, [player == table.handicapped for player in players]),
        (layout.WAITED, True, [0 if set(group) == {YARD} else layout.HAS_ENTERED for group in state.position]),
        (layout.DRY, any(own.pity_rolls for own in table.own_rules), state.dry),
        (layout.FINISHED, rules.teams or table.ranks, [_finished_as(state, player) for player in players]),
        (layout.CAPTURED, table.counts_captures, [count % 256 for count in state.captures]),
        (layout.CAPTURED_HIGH, table.counts_captures, [count // 256 % 256 for count in state.captures]),
    ]
    for piece, column in enumerate(zip(*map(_with_parked, state.turn.began_at or state.position), strict=True)):
        rows.append((layout.BEGAN_AT + piece * MOST_ARMS, rules.three_sixes == "undo", column))
    return {row // MOST_ARMS: list(values) for row, is_needed, values in rows if is_needed}


def _with_parked(group: tuple[int, ...]) -> tuple[int, ...]:
    return group + (layout.PARKED,) * (layout.PIECES - len(group))


def _finished_as(state: State, player: int) -> int:
    side = state.table.side_of(player)
    return state.finished.index(side) + 1 if side in state.finished else int(state.has_finished(player))
