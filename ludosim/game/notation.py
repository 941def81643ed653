"""A state as text, and back: its position, and `name=value` for each part that is not as in a new game.

    0,0,5,40x1/0,0,0,0 turn_rolls=2 sixes=2 dice=3 bonus=20 extra_roll=1 last_moved=4 rolls=2

The parts are the fields of `State` and `Turn`. One that a text lacks has its neutral value, so old texts stay good.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple, get_type_hints

from ludosim.errors import InputError
from ludosim.game.ending import sides_to_go
from ludosim.game.options import find_options
from ludosim.game.position import Position, check_position, parse_position, write_position
from ludosim.game.state import UNFINISHED, Counts, Player, Result, Sides, State, Turn, opening_state, side_has_finished
from ludosim.rules.rolls import could_be_unplayed
from ludosim.rules.settings import LONGEST_BONUS
from ludosim.rules.table import Table
from ludosim.spelling import quote, suggest

NO_MOVE = "has a roll with no move"
_IN_THE_POSITION = ("table", "position", "captures", "turn")


class _Form(NamedTuple):
    write: Callable[[Any], str]
    read: Callable[[str], Any]


def _count(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 7):
        raise ValueError
    return int(text)


def _list_of(item: _Form) -> _Form:
    return _Form(
        lambda items: ",".join(map(item.write, items)),
        lambda text: tuple(map(item.read, filter(None, text.split(",")))),
    )


_COUNT, _PLAYER = _Form(str, _count), _Form(lambda player: str(player + 1), lambda text: _count(text) - 1)
_COUNTS = _list_of(_COUNT)
_FORMS: dict[object, _Form] = {
    int: _COUNT,
    bool: _Form(lambda flag: str(int(flag)), lambda text: bool(_count(text))),
    Player: _PLAYER,
    Counts: _COUNTS,
    Sides: _list_of(_PLAYER),
    Position: _Form(lambda position: write_position(position, in_order=True), lambda text: parse_position(text)[0]),
    Result | None: _Form(
        lambda result: result if result == UNFINISHED else _COUNTS.write(result),
        lambda text: text if text == UNFINISHED else _COUNTS.read(text),
    ),
}


def write_state(state: State) -> str:
    parts, neutral = _parts(state), _parts(opening_state(state.table, 0, state.position))
    changed = (f"{name}={_forms()[name].write(value)}" for name, value in parts.items() if value != neutral[name])
    return " ".join([write_position(state.position, state.captures, in_order=True), *changed])


def read_state(table: Table, text: object) -> State:
    """Refuses a state that the rules cannot hold. It need not be reachable."""
    first, *words = text.split() if isinstance(text, str) and text.strip() else [text]
    position, captures = parse_position(first)
    values = dict(map(_read_part, map(str, words)))
    check_position(table, position, may_be_over="result" in values, may_resign=True)
    state = opening_state(table, 0, position, captures)
    state = state.with_turn(**{name: values.pop(name) for name in Turn._fields if name in values})._replace(**values)
    if fault := next(_faults(state), None):
        raise InputError(f"state {fault}. Give the text as a game wrote it, under the same rules.")
    return state


def _parts(state: State) -> dict[str, Any]:
    values = state.turn._asdict() | state._asdict()
    return {name: values[name] for name in _forms()}


@cache
def _forms() -> dict[str, _Form]:
    kinds = get_type_hints(Turn, include_extras=True) | get_type_hints(State, include_extras=True)
    return {name: _FORMS[kind] for name, kind in kinds.items() if name not in _IN_THE_POSITION}


def _read_part(word: str) -> tuple[str, Any]:
    name, _, text = word.partition("=")
    if name not in _forms():
        raise InputError(f"state has no part {quote(name)}. {suggest(name, _forms())}")
    try:
        return name, _forms()[name].read(text)
    except ValueError:
        raise InputError(f"state cannot have {quote(word)}. Give the text as a game wrote it.") from None


def _faults(state: State) -> Iterator[str]:
    """The engines trust a state, so whatever could trip them is refused here. Each check relies on those before it."""
    table, rules, turn = state.table, state.table.rules, state.turn
    if not {turn.player, state.first_player} <= {*range(table.players)} or len(state.dry) != table.players:
        yield "does not agree on the players"
    if sorted(state.finished) != [
        side for side in range(table.sides) if side_has_finished(table, state.position, side)
    ]:
        yield "does not agree on who has finished"
    if state.places is not None and sorted(state.places) != list(range(1, table.sides + 1)):
        yield "does not give each side a place"
    if state.over:
        if turn.dice or turn.bonus:
            yield "is over, but has something left to play"
        return
    if not state.takes_turns(turn.player) or not sides_to_go(state):
        yield "has a mover who is out of the game"
    if turn.helping and not (rules.teams and state.has_finished(table.partner_of(turn.player))):
        yield "has a helper with no finished partner"
    if state.rolls > rules.max_rolls - state.must_roll or state.rounds >= max(rules.rounds, 1):
        yield "has run out of rolls or rounds"
    if any(dry > own.pity_rolls for dry, own in zip(state.dry, table.own_rules, strict=True)):
        yield "has more dry rolls than pity_rolls"
    if (turn.sixes > 2 and rules.three_sixes != "allowed") or (turn.doubles > 2 and rules.three_doubles != "allowed"):
        yield "has a third roll that these rules do not play"
    if turn.last_moved > rules.pieces or len(turn.blockades) not in (0, rules.pieces):
        yield "names a piece that the mover does not have"
    if max(turn.blockades, default=0) > table.board.last:
        yield "has a blockade off the board"
    if turn.bonus > LONGEST_BONUS or (turn.dice and not could_be_unplayed(rules, turn.dice)):
        yield "has dice or a bonus that these rules do not give"
    if bool(turn.began_at) != (rules.three_sixes == "undo" and turn.turn_rolls > 0):
        yield "does not agree on how its turn began"
    if turn.began_at:
        check_position(table, turn.began_at, may_resign=True)
        if any(bool(then) != bool(now) for then, now in zip(turn.began_at, state.position, strict=True)):
            yield "does not agree on who has resigned"
    if not state.must_roll and not (turn.turn_rolls and find_options(state).moves):
        yield NO_MOVE
