"""Events as plain sentences, for logs and replays."""

from collections.abc import Sequence
from typing import assert_never

from ludosim.game import events
from ludosim.game.moves import Move
from ludosim.rules.settings import YARD
from ludosim.rules.table import Table
from ludosim.spelling import counted, join_words


def place_name(table: Table, progress: int) -> str:
    return "the yard" if progress == YARD else "the center" if progress == table.board.center else str(progress)


def describe_move(table: Table, move: Move, names: Sequence[str]) -> str:
    """Such as `from 28 to 30, capturing a piece of Green`."""
    text = f"from {place_name(table, move.origin)} to {place_name(table, move.target)}"
    if move.captured:
        victims = join_words(dict.fromkeys(names[victim.player] for victim in move.captured))
        count = "a piece" if len(move.captured) == 1 else counted(len(move.captured), "piece")
        return f"{text}, capturing {count} of {victims}"
    return f"{text}, coming home" if move.comes_home else text


def narrate(table: Table, event: events.Event, names: Sequence[str]) -> str:
    match event:
        case events.RolledOff(faces):
            return "Roll-off: " + ", ".join(f"{names[player]} {face}" for player, face in faces.items()) + "."
        case events.TurnBegan(player):
            return f"{names[player]}'s turn."
        case events.Rolled(player, dice):
            return f"{names[player]} rolls {join_words(dice)}."
        case events.ThirdSix(player, sent_back):
            penalty = "the piece last moved goes back to the yard" if sent_back else "the roll is lost"
            return f"{names[player]} has a third six: {penalty}."
        case events.Moved(player, move):
            using = f"the bonus of {move.using}" if move.is_bonus else f"the {move.using}"
            return f"{names[player]} plays {using} {describe_move(table, move, names)}."
        case events.NoMoves(player, dice, bonus):
            unused = f"bonus of {bonus}" if bonus else join_words(dice, "or")
            return f"No Moves! {names[player]} cannot play the {unused}."
        case events.Passed(player):
            return f"{names[player]} passes."
        case events.Resigned(player):
            return f"{names[player]} resigns."
        case events.Ended(winner):
            unfinished = f"No winner after {counted(table.rules.max_rolls, 'roll')}: the game is unfinished."
            return unfinished if winner is None else f"{names[winner]} wins!"
    assert_never(event)
