"""Checking a config's keys and values, each by itself."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ludosim import limits
from ludosim.config.keys import HANDICAP_KEYS, RULE_KEYS, RUN_KEYS, SKILL_KEYS, TOP_KEYS, Keys, read_name, read_question
from ludosim.config.tree import Node, Remarks
from ludosim.errors import InputError, Origin
from ludosim.formats import FORMAT
from ludosim.players.roster import Roster
from ludosim.rules.fields import check_field
from ludosim.rules.guessing import likeliest, suggest_setting
from ludosim.rules.presets import read_preset
from ludosim.rules.ruleset import split_rules
from ludosim.rules.settings import SETTINGS, Settings
from ludosim.rules.table import not_own, read_own_setting
from ludosim.spelling import as_word, guess, quote, read_count, read_list, read_word, suggest

_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([, ])[0-9]{3}(?:\1[0-9]{3})*")


def thousands_in(node: Node) -> tuple[list[str], list[str]] | None:
    """Both readings of a list such as `1,500, 20,250`, whose commas could as well be marks of thousands."""
    text = node.value
    if isinstance(text, list) and all(isinstance(item.value, str) and item.value.isdecimal() for item in text):
        text = "".join(("," if item.is_joined else ", ") + item.value for item in text)
    if not isinstance(text, str):
        return None
    groups = [group for group in re.split(r", +|; *", text.strip("[] ")) if group]
    if not all(re.fullmatch("[0-9]{1,20}", group) or _THOUSANDS.fullmatch(group) for group in groups):
        return None
    split = re.findall("[0-9]+", text)
    return (split, [re.sub("[, ]", "", group) for group in groups]) if len(split) > len(groups) else None


class Typed(NamedTuple):
    value: Any  # checked, or FAULTY
    origin: Origin


FAULTY = object()
Layer = dict[str, Typed]


@dataclass(frozen=True)
class ValueReader:
    """What is wrong goes into the remarks, and the value is then FAULTY."""

    remarks: Remarks
    roster: Roster

    def layer(self, entries: Sequence[tuple[str, Node]], keys: Sequence[str], path: str) -> Layer:
        return {
            key: self.value(key, node, path + key) for key, node in known_entries(entries, keys, path, self.remarks)
        }

    def changes(self, node: Node, keys: Sequence[str], path: str) -> Layer:
        """A section of changes, or its short form, such as `ludo:dice=2`."""
        prefix = f"{path}." if node.origin.line or not isinstance(node.value, str) else ""
        if not isinstance(node.value, str):
            return self.layer(entries_of(node, path, self.remarks), keys, prefix)
        try:
            preset, changes = split_rules(node.value)
        except InputError as error:
            self.remarks.mistake(node.origin, str(error))
            return {"preset": Typed(FAULTY, node.origin)}
        named = [] if node.value.startswith(":") else [("preset", preset)]  # changes to a config file name none
        entries = [(key, Node(value, node.origin)) for key, value in (*named, *changes.items())]
        return self.layer(entries, keys, prefix)

    def value(self, key: str, node: Node, path: str) -> Typed:
        if key == "handicap" and isinstance(node.value, dict):
            return self._handicap(node, path.removesuffix(key))
        if key == "skill" and isinstance(node.value, dict):
            parts = [(f"skill.{part}", each) for part, each in node.value.items()]
            return Typed(self.layer(parts, SKILL_KEYS, ""), node.origin)
        try:
            value = self.checked(key, node.plain())
        except ValueError as error:
            self.remarks.mistake(node.origin, f"{path} {error}")
            return Typed(FAULTY, node.origin)
        return Typed(value, node.origin)

    def is_valid(self, key: str, value: Any) -> bool:
        try:
            self.checked(key, value)
        except ValueError:
            return False
        return True

    def checked(self, key: str, value: Any) -> Any:
        if key in (*SETTINGS, *HANDICAP_KEYS) and (value is None or not str(value).strip()):
            raise ValueError("is blank. Give it a value, which for a list may be none, or else remove it.")
        if key == "name":
            return read_name(value)
        if key == "question":
            return read_question(value)
        if key == "preset":
            return read_preset(value)
        if key == "format" and read_count(value) > FORMAT:
            raise ValueError(
                f"is {quote(value)}, from a newer ludosim; this one reads up to {FORMAT}. Upgrade ludosim."
            )
        if key in ("strategy", "skill.player"):
            return self.roster.read_name(value)
        if key == "cross_check":
            return tuple(dict.fromkeys(self.roster.read_name(name) for name in read_list(value or None)))
        if key == "skill":
            if value is not False and read_word(value) != "none":
                raise ValueError(f"cannot be {quote(value)}. Write skill: {{player: expert, against: mixed}}, or none.")
            return None
        if key == "skill.against":
            if names := self.checked("cross_check", value):
                return names
            raise ValueError("is empty. Name a strategy, or write skill: none.")
        if key == "handicap":
            if value is not None and read_word(value) != "none":
                cure = "Write settings, such as handicap: {pieces_out: 2}, or handicap.pieces_out=2 in a flag."
                raise ValueError(f"cannot be {quote(value)}. {cure}")
            return ()
        if key in HANDICAP_KEYS:
            return read_own_setting(key.removeprefix("handicap."), value)
        if key == "players" and (
            isinstance(value, list) or re.search(r"[^\W\d_]", value if isinstance(value, str) else "")
        ):
            names = read_list(value)
            if len(names) < 2:
                raise ValueError(f"must be a number, or a list with a strategy for each player, not {quote(value)}.")
            return tuple(self.roster.read_name(name) for name in names)
        return check_field(Settings if key in SETTINGS else Keys, key, value)

    def accepts_name(self, name: str, origin: Origin, section: str, longest: int = limits.NAME_CHARACTERS) -> bool:
        try:
            read_name(name, longest)
        except ValueError as error:
            self.remarks.mistake(origin, f"the name {quote(name)} in {section} {error}")
            return False
        return True

    def refuses_thousands(self, key: str, node: Node, path: str) -> bool:
        """In a list of the key's values."""
        split, whole = thousands_in(node) or ([], [])
        is_padded = any(len(number) > 1 and number.startswith("0") for number in split)
        if not whole or not (is_padded or all(self.is_valid(key, number) for number in whole)):
            return False
        cure = " or ".join(quote(f"[{', '.join(numbers)}]") for numbers in ([whole] if is_padded else [whole, split]))
        self.remarks.mistake(node.origin, f"{path} is ambiguous: in a list, a comma ends a value. Write {cure}.")
        return True

    def _handicap(self, section: Node, path: str) -> Typed:
        own = self.layer([(f"handicap.{key}", node) for key, node in section.value.items()], HANDICAP_KEYS, path)
        if len(own) < len(section.value) or any(entry.value is FAULTY for entry in own.values()):
            return Typed(FAULTY, section.origin)
        return Typed(tuple((key.removeprefix("handicap."), entry.value) for key, entry in own.items()), section.origin)


def entries_of(node: Node, path: str, remarks: Remarks) -> list[tuple[str, Node]]:
    if isinstance(node.value, dict):
        return list(node.value.items())
    if node.value not in (None, []):
        cure = "Remove the dashes." if isinstance(node.value, list) else "Put a colon and a space after each key."
        remarks.mistake(node.origin, f"{path} must be lines of key: value, not {quote(node.value)}. {cure}")
    return []


def known_entries(
    entries: Sequence[tuple[str, Node]], keys: Sequence[str], path: str, remarks: Remarks
) -> Iterator[tuple[str, Node]]:
    """Each under the one spelling of its key."""
    seen: dict[str, Origin] = {}
    for spelled, node in entries:
        key = spelled if spelled in keys else as_word(spelled)
        if key not in keys:
            remarks.mistake(node.origin, f"{path}{quote(spelled)} {_misplaced(key, node, keys)}")
        elif key in seen:
            first = f"the key on line {seen[key].line}" if seen[key].line else f"an earlier {key}"
            remarks.mistake(node.origin, f"{path}{quote(spelled)} is a duplicate of {first}. Keep one.")
        else:
            seen[key] = node.origin
            yield key, node


def _misplaced(key: str, node: Node, keys: Sequence[str]) -> str:
    """Why a key does not belong among `keys`, and the cure."""
    at_top = "variants" in keys
    if node.value is None and key.removeprefix("handicap.").isdigit():
        return "is not a key. Inside { }, a comma ends a value: write a list as [1, 6] and a number without commas."
    if key.startswith("handicap."):
        return not_own(key.removeprefix("handicap."))
    if at_top and key in RULE_KEYS:
        return "is a rule, and cannot stand at the top level. Indent it under `rules:`."
    if key == "rules" and "seating" in keys:
        return "has no place here. Give `preset` and the settings directly."
    if key.startswith("skill."):
        return "is not a key. skill has a `player`, and the strategies that it plays `against`."
    if key in RUN_KEYS and not node.origin.line:
        flag = f"--set {key}={quote(node.value)}"
        return f"is the same for every variant. Give it as {flag}, or at the top level of a config."
    if key in TOP_KEYS:
        return "does not belong here. Move it to the top level of the config."
    if ":" in key or "=" in key:
        return "is not a key. Write key: value, with a space after the colon."
    if not at_top:
        return f"is not a setting. {suggest_setting(key, keys, node.plain())}"
    if cure := guess(key, keys):
        return f"is not a key. {cure}"
    if likeliest(key):
        return f"is not a key. If it is a rule, indent it under `rules:`. {suggest_setting(key, value=node.plain())}"
    return f"is not a key. {suggest(key, [each for each in keys if '.' not in each])}"
