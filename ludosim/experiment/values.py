"""Checking a config's values, each by itself."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ludosim.errors import InputError
from ludosim.experiment.doubts import thousands_in
from ludosim.experiment.draft import FAULTY, Layer, Typed
from ludosim.experiment.keys import HANDICAP_KEYS, Keys, read_name, read_question
from ludosim.experiment.sections import entries_of, known_entries
from ludosim.experiment.source import Node, Origin, Remarks
from ludosim.rules.fields import check_field
from ludosim.rules.presets import read_preset
from ludosim.rules.ruleset import split_rules
from ludosim.rules.settings import SETTINGS, Settings
from ludosim.rules.table import read_own_setting
from ludosim.spelling import quote, read_list, read_word
from ludosim.strategies.stock import WeightsByName, read_strategy_name


@dataclass(frozen=True)
class ValueReader:
    """What is wrong goes into the remarks, and the value is then FAULTY."""

    remarks: Remarks
    strategies: WeightsByName  # the user's own
    long_names: bool = False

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
        entries = [(key, Node(value, node.origin)) for key, value in (("preset", preset), *changes.items())]
        return self.layer(entries, keys, prefix)

    def value(self, key: str, node: Node, path: str) -> Typed:
        if key == "handicap" and isinstance(node.value, dict):
            return self._handicap(node, path.removesuffix(key))
        try:
            value = self.checked(key, node.plain())
        except ValueError as error:
            self.remarks.mistake(node.origin, f"{path} {error}")
            return Typed(FAULTY, node.origin)
        if key in SETTINGS and (node.value is None or (isinstance(node.value, str) and not node.value.strip())):
            self.remarks.warn(node.origin, f"{path} is blank, so it is set to none. Write none, or else remove it.")
        return Typed(value, node.origin)

    def is_valid(self, key: str, value: Any) -> bool:
        try:
            self.checked(key, value)
        except ValueError:
            return False
        return True

    def checked(self, key: str, value: Any) -> Any:
        if key == "name":
            return read_name(value, self.long_names)
        if key == "question":
            return read_question(value)
        if key == "preset":
            return read_preset(value)
        if key == "strategy":
            return read_strategy_name(value, self.strategies)
        if key == "cross_check":
            return tuple(dict.fromkeys(read_strategy_name(name, self.strategies) for name in read_list(value or None)))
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
            return tuple(read_strategy_name(name, self.strategies) for name in names)
        return check_field(Settings if key in SETTINGS else Keys, key, value)

    def accepts_name(self, name: str, origin: Origin, section: str) -> bool:
        try:
            read_name(name, self.long_names)
        except ValueError as error:
            self.remarks.mistake(origin, f"the name {quote(name)} in {section} {error}")
            return False
        return True

    def refuses_thousands(self, key: str, node: Node, path: str) -> bool:
        """In a list of the key's values. It warns instead where the separate values may well be what was meant."""
        found = thousands_in(node)
        if not found or not (found.has_padding or all(self.is_valid(key, number) for number in found.whole)):
            return False
        split, whole = (quote(f"[{', '.join(numbers)}]") for numbers in found)
        if found.split_is_unlikely:
            cure = f"Write {whole}" if found.has_padding else f"Write {whole} or {split}"
            self.remarks.mistake(node.origin, f"{path} is ambiguous: in a list, a comma ends a value. {cure}.")
        else:
            self.remarks.warn(node.origin, f"{path} is read as {split}. Write it so, or else as {whole}.")
        return found.split_is_unlikely

    def _handicap(self, section: Node, path: str) -> Typed:
        own = self.layer([(f"handicap.{key}", node) for key, node in section.value.items()], HANDICAP_KEYS, path)
        if len(own) < len(section.value) or any(entry.value is FAULTY for entry in own.values()):
            return Typed(FAULTY, section.origin)
        return Typed(tuple((key.removeprefix("handicap."), entry.value) for key, entry in own.items()), section.origin)
