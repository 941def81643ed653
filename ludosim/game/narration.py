"""Events as plain sentences, for logs and replays."""

from collections.abc import Sequence
from typing import assert_never

from ludosim.game import events
from ludosim.game.moves import Move
from ludosim.game.state import Result
from ludosim.rules.settings import YARD
from ludosim.rules.table import Table
from ludosim.spelling import counted, join_words

_SENT_BACK = {
    "send_back": "the piece last moved",
    "send_back_leader": "the most advanced piece",
    "send_back_all": "every piece that is not home",
}


def place_name(table: Table, progress: int) -> str:
    return "the yard" if progress == YARD else "the center" if progress == table.board.center else str(progress)


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def side_name(table: Table, side: int, names: Sequence[str]) -> str:
    return join_words(names[player] for player in table.members(side))


def describe_move(table: Table, move: Move, names: Sequence[str]) -> str:
    """Such as `from 28 to 30, capturing a piece of Green`."""
    parts = [f"from {place_name(table, move.origin)} to {place_name(table, move.landing)}"]
    if YARD < move.landing < move.origin <= table.board.lap:
        parts.append("going round")
    if move.jump:
        parts.append(
            "a jump on the spot" if move.jump == move.landing else f"jumping to {place_name(table, move.jump)}"
        )
    if move.captured:
        victims = join_words(dict.fromkeys(names[victim.player] for victim in move.captured))
        count = "a piece" if len(move.captured) == 1 else counted(len(move.captured), "piece")
        parts.append(f"capturing {count} of {victims}")
    if move.comes_home:
        parts.append("and so going home" if move.captured and table.rules.captor_goes_home else "coming home")
    if move.sent_back:
        parts.append("and a protected piece sends it back to the yard")
    return ", ".join(parts)


def narrate(table: Table, event: events.Event, names: Sequence[str]) -> str:
    match event:
        case events.RolledOff(faces):
            return "Roll-off: " + ", ".join(f"{names[player]} {face}" for player, face in faces.items()) + "."
        case events.TurnBegan(player):
            return f"{names[player]}'s turn."
        case events.Rolled(player, dice, bottoms, out_of_pity):
            more = f", and plays the bottoms too: {join_words(bottoms)}" if bottoms else ""
            pity = f" The {dice[0]} is given out of pity." if out_of_pity else ""
            return f"{names[player]} rolls {join_words(dice)}{more}.{pity}"
        case events.ThirdSix(player, sent_back, undone):
            penalty = (
                f"{_SENT_BACK[table.rules.three_sixes]} goes back to the yard" if sent_back else "the roll is lost"
            )
            return f"{names[player]} has a third six: {'the whole turn is undone' if undone else penalty}."
        case events.ThirdDoubles(player, sent_back):
            penalty = "the most advanced piece goes back to the yard" if sent_back else "the roll is lost"
            return f"{names[player]} has third doubles: {penalty}."
        case events.Moved(player, move):
            using = f"the bonus of {move.using}" if move.is_bonus else f"the {move.using}"
            return f"{names[player]} plays {using} {describe_move(table, move, names)}."
        case events.NoMoves(player, dice, bonus):
            unused = f"bonus of {bonus}" if bonus else join_words(dice if len(dice) <= 2 else sorted({*dice}), "or")
            return f"No Moves! {names[player]} cannot play the {unused}."
        case events.Passed(player):
            return f"{names[player]} passes."
        case events.Resigned(player):
            return f"{names[player]} resigns."
        case events.Finished(player, place):
            return f"{names[player]} has finished{f', in {ordinal(place)} place' if place else ''}."
        case events.Ended(result):
            return _ending(table, result, names)
    assert_never(event)


def _ending(table: Table, result: Result, names: Sequence[str]) -> str:
    if not isinstance(result, tuple):
        lacks = "No winner" if table.rules.places == 1 else "No end"
        return f"{lacks} after {counted(table.rules.max_rolls, 'roll')}: the game is unfinished."
    first, *others = (side_name(table, result.index(place), names) for place in sorted(result))
    rest = "".join(f" {ordinal(place).capitalize()}: {name}." for place, name in enumerate(others, 2))
    return f"{first} win{'' if table.rules.teams else 's'}!{rest if table.ranks else ''}"
