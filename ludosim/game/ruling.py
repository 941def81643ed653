"""A question about one position, as `ludosim moves` takes it, and the answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ludosim.errors import InputError
from ludosim.game.moves import Move
from ludosim.game.options import Options, find_options
from ludosim.game.position import Position, check_position, parse_position, write_position
from ludosim.rules.ruleset import Rules, as_rules
from ludosim.rules.settings import LONGEST_BONUS
from ludosim.rules.table import Table
from ludosim.spelling import quote, read_count, read_list, suggest

_KEYS = ("rules", "position", "player", "seats", "dice", "bonus")
_IGNORED = ("name", "id", "moves", "may_pass")


@dataclass(frozen=True)
class Question:
    table: Table
    position: Position
    player: int  # from 0
    dice: tuple[int, ...]
    bonus: int

    @cached_property
    def options(self) -> Options:
        return find_options(self.table, self.position, self.player, self.dice, self.bonus)

    def answer(self) -> dict[str, Any]:
        return {"moves": list(map(move_as_json, self.options.distinct_moves())), "may_pass": self.options.may_pass}


def move_as_json(move: Move) -> dict[str, Any]:
    return {
        "using": move.using,
        "from": move.origin,
        "to": move.target,
        "captures": len(move.captured),
        "position": write_position(move.position),
    }


def read_question(typed: Mapping[str, object]) -> Question:
    for key in typed:
        if key not in _KEYS + _IGNORED:
            raise InputError(f"{quote(key)} is not a key. {suggest(key, _KEYS)}")
    for key in "rules", "position", "player":
        if typed.get(key) is None:
            raise InputError(f"{key} is missing. Give rules, position, player, and either dice or bonus.")
    dice, bonus = typed.get("dice"), typed.get("bonus")
    if (dice is None) == (bonus is None):
        raise InputError("Give either dice or bonus, and not both.")
    rules = as_rules(typed["rules"])
    position = parse_position(typed["position"])
    table = Table(rules, len(position), read_seats(typed.get("seats")))
    check_position(table, position)
    return Question(
        table,
        position,
        player=read_between("player", typed["player"], 1, table.players) - 1,
        dice=() if dice is None else read_dice(dice, rules),
        bonus=0 if bonus is None else read_between("bonus", bonus, 1, LONGEST_BONUS),
    )


def read_between(key: str, value: object, least: int, most: int) -> int:
    number: int = _read(key, read_count, value)
    if not least <= number <= most:
        raise InputError(f"{key} must be from {least:,} to {most:,}, not {quote(value)}.")
    return number


def read_seats(value: object) -> list[int] | None:
    return [_read("seats", read_count, seat) for seat in read_list(value)] or None


def read_dice(value: object, rules: Rules) -> tuple[int, ...]:
    faces = tuple(read_between("a die", face, 1, 6) for face in read_list(value))
    if not 1 <= len(faces) <= rules.dice:
        allowed = "1, or set dice=2 in the rules" if rules.dice == 1 else "1 or 2"
        raise InputError(f"dice lists {len(faces)}, but the rules have dice: {rules.dice}. List {allowed}.")
    return faces


def _read(key: str, reader: Callable[[object], Any], value: object) -> Any:
    try:
        return reader(value)
    except ValueError as error:
        raise InputError(f"{key} {error}") from None
