"""A question about one position, as `ludosim moves` takes it, and the answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ludosim.errors import InputError
from ludosim.game.moves import Move
from ludosim.game.options import Options, find_options
from ludosim.game.position import check_position, parse_position
from ludosim.game.state import State, opening_state
from ludosim.game.turn import take_up_dice
from ludosim.rules.rolls import could_be_unplayed
from ludosim.rules.ruleset import Rules, as_rules
from ludosim.rules.settings import FACES, LONGEST_BONUS
from ludosim.rules.table import Table
from ludosim.spelling import quote, read_count, read_list, suggest

_KEYS = ("rules", "position", "player", "seats", "handicap", "dice", "bonus", "strategy")
_IGNORED = ("name", "id", "moves", "may_pass")


@dataclass(frozen=True)
class Question:
    before: State  # the player is about to roll
    dice: tuple[int, ...]
    bonus: int

    @property
    def table(self) -> Table:
        return self.before.table

    @property
    def player(self) -> int:
        return self.before.turn.player

    def state(self, sixes_before: int = 0) -> State:
        """With the dice or the bonus in hand. They were rolled in this position, after so many sixes."""
        tops = self.dice if len(self.dice) <= 2 else self.dice[:1] * 2
        state = self.before.with_turn(turn_rolls=sixes_before, sixes=sixes_before)
        return take_up_dice(state, tops, self.dice).with_turn(bonus=self.bonus)

    @cached_property
    def options(self) -> Options:
        return find_options(self.state())

    def answer(self) -> dict[str, Any]:
        return {"moves": list(map(move_as_json, self.options.distinct_moves())), "may_pass": self.options.may_pass}


def move_as_json(move: Move) -> dict[str, Any]:
    return {
        "using": move.using,
        "from": move.origin,
        "to": move.target,
        "captures": len(move.captured),
        "position": move.position_text,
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
    players = len(parse_position(typed["position"])[0])
    table = Table(rules, players, read_seats(typed.get("seats")), read_mapping("handicap", typed.get("handicap")))
    return Question(
        read_opening(table, typed["position"], typed["player"]),
        dice=() if dice is None else read_dice(dice, rules),
        bonus=0 if bonus is None else read_between("bonus", bonus, 1, LONGEST_BONUS),
    )


def read_opening(table: Table, position: object, player: object) -> State:
    """`player` counts from 1, and is about to roll."""
    places, captures = parse_position(position)
    check_position(table, places)
    state = opening_state(table, read_between("player", player, 1, table.players) - 1, places, captures)
    if state.has_finished(state.turn.player):
        raise InputError(f"player {player} has finished in this position, and moves no more. Give another player.")
    return state


def read_mapping(key: str, value: object) -> Mapping[str, object]:
    if value is not None and not isinstance(value, Mapping):
        raise InputError(f'{key} must be settings and their values, such as {{"pieces_out": 1}}, not {quote(value)}.')
    return value or {}


def read_between(key: str, value: object, least: int, most: int) -> int:
    number: int = _read(key, read_count, value)
    if not least <= number <= most:
        raise InputError(f"{key} must be from {least:,} to {most:,}, not {quote(value)}.")
    return number


def read_seats(value: object) -> list[int] | None:
    return [_read("seats", read_count, seat) for seat in read_list(value)] or None


def read_dice(value: object, rules: Rules) -> tuple[int, ...]:
    faces = [read_between("a die", face, 1, FACES) for face in read_list(value)]
    dice = tuple(sorted(faces, key=faces.index))
    if dice and could_be_unplayed(rules, dice):
        return dice
    if rules.dice == 2 and rules.doubles_play_bottoms and dice:
        raise InputError("dice lists more than 2, which must be doubles and their bottoms, such as 2,2,5,5.")
    allowed = "1, or set dice=2 in the rules" if rules.dice == 1 else "1 or 2"
    raise InputError(f"dice lists {len(faces)}, but the rules have dice: {rules.dice}. List {allowed}.")


def _read(key: str, reader: Callable[[object], Any], value: object) -> Any:
    try:
        return reader(value)
    except ValueError as error:
        raise InputError(f"{key} {error}") from None
