"""`Rules`: a preset with changes, checked so that a game can be played under it."""

import re
from collections.abc import Mapping
from typing import Any

from ludosim.errors import InputError
from ludosim.rules.fields import check_field
from ludosim.rules.guessing import suggest_setting
from ludosim.rules.presets import DEFAULT_PRESET, presets, read_preset
from ludosim.rules.settings import SETTINGS, Settings, plain_values, written
from ludosim.rules.validation import Clash, impossible, on_one_arm
from ludosim.spelling import as_word, counted, quote

# A player's own short form may stand as a value, as in ludo:strategy=expert:lookahead=1.
_NEXT_CHANGE = re.compile(r":(?! *(?:practice|lookahead|mistakes) *=)", re.IGNORECASE)


class ImpossibleRules(InputError):
    """Keeps the keys that clash, so that a config's reader can name their lines."""

    def __init__(self, clashes: list[Clash]) -> None:
        super().__init__("\n".join(clash.message for clash in clashes))
        self.clashes = clashes

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.clashes,)


class Rules(Settings):
    """An immutable rule set, with one attribute for each setting.

    `Rules("parchis", dice=2)` and `Rules("parchis:dice=2")` are the same game.
    """

    preset: str

    def __init__(self, preset: str = DEFAULT_PRESET, **changes: object) -> None:
        name, inline = split_rules(preset) if isinstance(preset, str) else (preset, {})
        typed = _checked({"preset": name, **inline}) | _checked(changes)
        values = presets()[typed["preset"]].settings | typed
        if "safe_squares" in typed:
            values["safe_squares"] = on_one_arm(typed["safe_squares"], values["arms"], values["arm_length"])
        super().__init__(**values)
        if clashes := list(impossible(self)):
            raise ImpossibleRules(clashes)


def as_rules(rules: object) -> Rules:
    """From `Rules`, text such as `ludo:dice=2`, or a mapping of settings with an optional `preset`."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return Rules(rules)
    if isinstance(rules, Mapping):
        return Rules(**_checked(rules))
    raise InputError(f"rules must be a preset's name or a mapping of settings, not {quote(rules)}.")


def split_rules(text: str) -> tuple[str, dict[str, str]]:
    """`ludo:dice=2:entry_rolls=1,6` as its preset and its changes, none of them checked."""
    name, colon, rest = text.partition(":")
    parts = _NEXT_CHANGE.split(rest) if colon else []
    changes: dict[str, str] = {}
    for part in parts:
        key, equals, value = part.partition("=")
        if not equals:
            raise InputError(f"{quote(text)}: write each change as KEY=VALUE, such as ludo:dice=2, not {quote(part)}.")
        if as_word(key) in changes:
            raise InputError(f"{quote(text)}: {quote(key)} is given twice. Keep one.")
        changes[as_word(key)] = value
    return name, changes


def changes_from(base: Settings, rules: Settings) -> dict[str, Any]:
    """The settings of `rules` that differ from those of `base`."""
    return {key: getattr(rules, key) for key in SETTINGS if getattr(rules, key) != getattr(base, key)}


def with_changes(rules: Rules, changes: Mapping[str, object]) -> Rules:
    """Checked afresh, which pydantic's `model_copy` would skip."""
    return Rules(rules.preset, **{**changes_from(Rules(rules.preset), rules), **changes})


def as_mapping(rules: Rules) -> dict[str, object]:
    """The preset and every setting, as `as_rules` reads them back."""
    return {"preset": rules.preset, **plain_values(rules)}


def in_short(rules: Rules) -> list[str]:
    """The preset, and `key=value` for each change from it."""
    changes = changes_from(Rules(rules.preset), rules)
    return [rules.preset, *(f"{key}={written(value)}" for key, value in changes.items())]


def title_of_rules(rules: Rules) -> str:
    """Such as `ludo`, or `ludo with 2 changes`: changed rules never bear a preset's name alone."""
    changes = changes_from(Rules(rules.preset), rules)
    return f"{rules.preset} with {counted(len(changes), 'change')}" if changes else rules.preset


def _checked(typed: Mapping[str, object]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    mistakes = []
    for spelled, value in typed.items():
        key = spelled if spelled in SETTINGS else as_word(spelled)
        try:
            if key not in (*SETTINGS, "preset"):
                raise ValueError(f"is not a setting. {suggest_setting(key, value=value)}")
            values[key] = read_preset(value) if key == "preset" else check_field(Settings, key, value)
        except ValueError as error:
            mistakes.append(f"{quote(spelled)} {error}")
    if mistakes:
        raise InputError("\n".join(mistakes))
    return values
