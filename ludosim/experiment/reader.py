"""Checking each key and value of a config by itself. `variants.py` then combines them."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ludosim import limits
from ludosim.errors import InputError
from ludosim.experiment.doubts import cut_short_form, is_preset, thousands_in
from ludosim.experiment.goals import Goal, read_goals
from ludosim.experiment.keys import (
    HANDICAP_KEYS,
    LIST_KEYS,
    RUN_KEYS,
    SECTIONS,
    TABLE_KEYS,
    VARIANT_KEYS,
    Keys,
    read_name,
    read_question,
)
from ludosim.experiment.source import Node, Origin, Remarks
from ludosim.experiment.writer import flow
from ludosim.rules.fields import check_field
from ludosim.rules.presets import read_preset
from ludosim.rules.ruleset import split_rules
from ludosim.rules.settings import SETTINGS, Settings
from ludosim.rules.table import not_own, read_own_setting
from ludosim.spelling import as_word, find_name, quote, read_list, read_word, suggest
from ludosim.strategies.stock import BOT, is_stock, is_tuned_name, read_strategy_name, stock_strategies, stock_weights
from ludosim.strategies.weights import Strategy, read_weight

_TOP_KEYS = (*RUN_KEYS, *TABLE_KEYS, *HANDICAP_KEYS, *SECTIONS)
_RULE_KEYS = ("preset", *SETTINGS)
# Editors name their schema in the first, and the others are a place for anchors.
_IGNORED = re.compile(r"\$schema|x-.*")


class Typed(NamedTuple):
    value: Any  # checked, or FAULTY
    origin: Origin


FAULTY = object()
Layer = dict[str, Typed]


class Claim(NamedTuple):
    """What the name of a variant with no changes says that it plays."""

    keys: Layer
    origin: Origin
    cure: str  # the line that would play it


@dataclass
class Draft:
    """A config whose values are each valid, and not yet combined."""

    top: Layer = field(default_factory=dict)
    rules: Layer = field(default_factory=dict)
    flags: Layer = field(default_factory=dict)
    variants: dict[str, Layer] = field(default_factory=dict)
    claims: dict[str, Claim] = field(default_factory=dict)
    sweep: dict[str, list[Typed]] = field(default_factory=dict)
    goals: list[Goal] = field(default_factory=list)
    search: Node = field(default=Node(None, Origin()))  # unchecked, since only `design` reads it
    strategies: dict[str, Mapping[str, float]] = field(default_factory=dict)
    stock_weights: dict[str, Mapping[str, float]] = field(default_factory=dict)


def read_draft(
    config: Node, flags: Sequence[tuple[str, Node]], remarks: Remarks, long_names: bool, bots: Collection[str] = ()
) -> Draft:
    return _Reader(remarks, long_names).read(config, flags, bots)


class _Reader:
    def __init__(self, remarks: Remarks, long_names: bool = False) -> None:
        self.remarks, self.long_names = remarks, long_names
        self.draft = Draft()

    def read(self, config: Node, flags: Sequence[tuple[str, Node]], bots: Collection[str]) -> Draft:
        draft = self.draft
        typed = [(key, node) for key, node in self._section(config, "The config") if not _IGNORED.fullmatch(key)]
        entries = dict(self._known(typed, _TOP_KEYS, ""))
        sections = {key: entries.pop(key, Node(None, config.origin)) for key in SECTIONS}
        self._read_strategies(sections["strategies"])
        self._add_bots(bots)
        self._read_stock_weights(sections["stock_weights"])
        draft.top = {key: self._value(key, node, key) for key, node in entries.items()}
        draft.rules = self._changes(sections["rules"], (*_RULE_KEYS, *HANDICAP_KEYS), "rules")
        draft.flags = self._layer([flag for flag in flags if flag[0] != "goal"], (*RUN_KEYS, *VARIANT_KEYS), "")
        draft.goals = read_goals(sections["goals"], [node for key, node in flags if key == "goal"], self.remarks)
        draft.search = sections["search"]
        self._read_variants(sections["variants"])
        for key, node in self._known(self._section(sections["sweep"], "sweep"), VARIANT_KEYS, "sweep."):
            draft.sweep[key] = [self._value(key, item, f"sweep.{key}") for item in self._swept(key, node)]
        return draft

    def _section(self, node: Node, path: str) -> list[tuple[str, Node]]:
        if isinstance(node.value, dict):
            return list(node.value.items())
        if node.value not in (None, []):
            cure = "Remove the dashes." if isinstance(node.value, list) else "Put a colon and a space after each key."
            self.remarks.mistake(node.origin, f"{path} must be lines of key: value, not {quote(node.value)}. {cure}")
        return []

    def _known(self, entries: Sequence[tuple[str, Node]], keys: Sequence[str], path: str) -> Iterator[tuple[str, Node]]:
        seen: dict[str, Origin] = {}
        for spelled, node in entries:
            key = spelled if spelled in keys else as_word(spelled)
            if key not in keys:
                self.remarks.mistake(node.origin, f"{path}{quote(spelled)} {_misplaced(key, node, keys)}")
            elif key in seen:
                first = f"the key on line {seen[key].line}" if seen[key].line else f"an earlier {key}"
                self.remarks.mistake(node.origin, f"{path}{quote(spelled)} is a duplicate of {first}. Keep one.")
            else:
                seen[key] = node.origin
                yield key, node

    def _layer(self, entries: Sequence[tuple[str, Node]], keys: Sequence[str], path: str) -> Layer:
        return {key: self._value(key, node, path + key) for key, node in self._known(entries, keys, path)}

    def _changes(self, node: Node, keys: Sequence[str], path: str) -> Layer:
        """A section of changes, or its short form, such as `ludo:dice=2`."""
        prefix = f"{path}." if node.origin.line or not isinstance(node.value, str) else ""
        if not isinstance(node.value, str):
            return self._layer(self._section(node, path), keys, prefix)
        try:
            preset, changes = split_rules(node.value)
        except InputError as error:
            self.remarks.mistake(node.origin, str(error))
            return {"preset": Typed(FAULTY, node.origin)}
        entries = [(key, Node(value, node.origin)) for key, value in (("preset", preset), *changes.items())]
        return self._layer(entries, keys, prefix)

    def _value(self, key: str, node: Node, path: str) -> Typed:
        if key == "handicap" and isinstance(node.value, dict):
            return self._handicap(node, path.removesuffix(key))
        try:
            value = self._checked(key, node.plain())
        except ValueError as error:
            self.remarks.mistake(node.origin, f"{path} {error}")
            return Typed(FAULTY, node.origin)
        if key in SETTINGS and (node.value is None or (isinstance(node.value, str) and not node.value.strip())):
            self.remarks.warn(node.origin, f"{path} is blank, so it is set to none. Write none, or else remove it.")
        return Typed(value, node.origin)

    def _handicap(self, section: Node, path: str) -> Typed:
        own = self._layer([(f"handicap.{key}", node) for key, node in section.value.items()], HANDICAP_KEYS, path)
        if len(own) < len(section.value) or any(entry.value is FAULTY for entry in own.values()):
            return Typed(FAULTY, section.origin)
        return Typed(tuple((key.removeprefix("handicap."), entry.value) for key, entry in own.items()), section.origin)

    def _is_valid(self, key: str, value: Any) -> bool:
        try:
            self._checked(key, value)
        except ValueError:
            return False
        return True

    def _checked(self, key: str, value: Any) -> Any:
        if key == "name":
            return read_name(value, self.long_names)
        if key == "question":
            return read_question(value)
        if key == "preset":
            return read_preset(value)
        if key == "strategy":
            return read_strategy_name(value, self.draft.strategies)
        if key == "cross_check":
            return tuple(
                dict.fromkeys(read_strategy_name(name, self.draft.strategies) for name in read_list(value or None))
            )
        if key == "handicap":
            if value is not None and read_word(value) != "none":
                raise ValueError(f"cannot be {quote(value)}. Write settings, such as handicap.pieces_out=2.")
            return ()
        if key in HANDICAP_KEYS:
            return read_own_setting(key.removeprefix("handicap."), value)
        if key == "players" and (
            isinstance(value, list) or re.search(r"[^\W\d_]", value if isinstance(value, str) else "")
        ):
            names = read_list(value)
            if len(names) < 2:
                raise ValueError(f"must be a number, or a list with a strategy for each player, not {quote(value)}.")
            return tuple(read_strategy_name(name, self.draft.strategies) for name in names)
        return check_field(Settings if key in SETTINGS else Keys, key, value)

    def _name(self, name: str, node: Node, section: str) -> bool:
        try:
            read_name(name, self.long_names)
        except ValueError as error:
            self.remarks.mistake(node.origin, f"the name {quote(name)} in {section} {error}")
            return False
        return True

    def _read_variants(self, section: Node) -> None:
        if isinstance(section.value, list):
            entries = [entry for item in section.value for entry in self._listed_variant(item)]
        else:
            entries = self._section(section, "variants")
        if len(entries) > limits.VARIANTS:
            self.remarks.mistake(section.origin, f"variants is over the limit of {limits.VARIANTS:,}. Split them up.")
            return
        if cut := cut_short_form(entries):
            cure = f'Put quotes around it: "{quote(cut[0])}"'
            self.remarks.mistake(cut[1].origin, f"inside brackets, a comma ends a variant. {cure}.")
            return
        for name, node in entries:
            if name in self.draft.variants:
                self.remarks.mistake(node.origin, f"two variants are named {quote(name)}. Rename or remove one.")
            elif self._name(name, node, "variants"):
                self.draft.variants[name] = self._variant(name, node)

    def _listed_variant(self, item: Node) -> list[tuple[str, Node]]:
        if isinstance(item.value, str):
            return [(item.value, item)]
        entries = self._section(item, "A variant")
        for key, node in entries:
            if as_word(key) == "name" and isinstance(node.value, str):
                cure = f"Write the name as the key of its changes, such as {quote(node.value)}: {{dice: 2}}"
                self.remarks.mistake(node.origin, f"a variant has no key `name`. {cure}")
                return []
        return entries

    def _variant(self, name: str, node: Node) -> Layer:
        scalar = node.value is not None and not isinstance(node.value, dict)
        if scalar and as_word(name) in VARIANT_KEYS and not is_preset(str(node.value).partition(":")[0]):
            cure = f"Indent it under a variant's name, such as: my-variant: {{{as_word(name)}: ...}}"
            self.remarks.mistake(node.origin, f"variants.{name} is a change with no variant around it. {cure}")
            return {}
        key, colon, value = name.partition(":")
        if node.value is None and colon and value[:1].strip() and as_word(key) in VARIANT_KEYS:
            cure = f"Put a space after the colon, and a name before it: my-variant: {{{key}: {quote(value)}}}"
            self.remarks.mistake(node.origin, f"variants.{quote(name)} is a change with no variant around it. {cure}")
        elif not node.value and (claim := self._claim(name, node.origin)):
            self.draft.claims[name] = claim
        return self._changes(node, VARIANT_KEYS, f"variants.{quote(name)}")

    def _claim(self, name: str, origin: Origin) -> Claim | None:
        """For a name such as `parchis`, `ludo:dice=2` or `dice=2`."""
        key, equals, value = name.partition("=")
        if equals and as_word(key) in VARIANT_KEYS and self._is_valid(key := as_word(key), value):
            section = f"{{{key}: [{value}]}}" if "," in value else f"{{{key}: {value}}}"
            return Claim({key: Typed(self._checked(key, value), origin)}, origin, f"{flow(name)}: {section}")
        preset, *changes = name.split(":")
        if not is_preset(preset) or not all("=" in change for change in changes):
            return None
        trial = _Reader(Remarks())
        trial.draft.strategies = self.draft.strategies
        keys = trial._changes(Node(name, origin), VARIANT_KEYS, "")
        if trial.remarks.mistakes:
            keys["preset"] = Typed(FAULTY, origin)
        return Claim(keys, origin, f"{flow(name)}: {flow(name)}")

    def _swept(self, key: str, node: Node) -> list[Node]:
        if isinstance(node.value, list):
            items: list[Node] = node.value
        else:
            items = [Node(item, node.origin) for item in read_list(node.value) or [node.value] if item is not None]
        if not items:
            self.remarks.mistake(node.origin, f"sweep.{key} has no values. List some, such as [1, 2].")
        elif len(items) > limits.VARIANTS:
            self.remarks.mistake(node.origin, f"sweep.{key} is over the limit of {limits.VARIANTS:,} values. Trim it.")
        elif key == "handicap":
            cure = "Sweep one of its settings, such as handicap.pieces_out: [0, 1, 2]."
            self.remarks.mistake(node.origin, f"sweep.handicap cannot be swept whole. {cure}")
        elif key in LIST_KEYS and not any(isinstance(item.value, list) for item in items):
            cure = "Write [[1], [6]] for two variants, or [[1, 6]] for one."
            self.remarks.mistake(node.origin, f"sweep.{key} needs a list of lists, because {key} takes a list. {cure}")
        elif not self._refuses_thousands(key, node):
            return items
        return []

    def _refuses_thousands(self, key: str, node: Node) -> bool:
        """Warns instead where the separate values may well be what was meant."""
        found = thousands_in(node)
        if not found or not (found.has_padding or all(self._is_valid(key, number) for number in found.whole)):
            return False
        split, whole = (quote(f"[{', '.join(numbers)}]") for numbers in found)
        if found.split_is_unlikely:
            cure = f"Write {whole}" if found.has_padding else f"Write {whole} or {split}"
            self.remarks.mistake(node.origin, f"sweep.{key} is ambiguous: in a list, a comma ends a value. {cure}.")
        else:
            self.remarks.warn(node.origin, f"sweep.{key} is read as {split}. Write it so, or else as {whole}.")
        return found.split_is_unlikely

    def _read_strategies(self, section: Node) -> None:
        entries, own = self._section(section, "strategies"), self.draft.strategies
        if len(entries) > limits.STRATEGIES:
            self.remarks.mistake(section.origin, f"strategies is over the limit of {limits.STRATEGIES}. Remove some.")
            return
        for name, node in entries:
            if is_stock(name):
                self.remarks.mistake(node.origin, f"strategies.{quote(name)} is a stock strategy's name. Rename yours.")
            elif twin := find_name(name, own):
                self.remarks.mistake(node.origin, f"strategies.{quote(name)} reads the same as {twin}. Rename one.")
            elif self._name(name, node, "strategies"):
                own[name] = self._weights(name, node, f"strategies.{quote(name)}")

    def _add_bots(self, names: Collection[str]) -> None:
        own, node = self.draft.strategies, Node(None, Origin())
        for name in names:
            if is_stock(name) or find_name(name, [*own, *stock_strategies()]):
                self.remarks.mistake(node.origin, f"The bot {quote(name)} has the name of a strategy. Rename it.")
            elif self._name(name, node, "bots"):
                own[name] = BOT

    def _read_stock_weights(self, section: Node) -> None:
        for typed, node in self._section(section, "stock_weights"):
            if name := typed if is_tuned_name(typed) else find_name(typed, stock_weights()):
                self.draft.stock_weights[name] = self._weights(name, node, f"stock_weights.{name}")
            else:
                cure = suggest(typed, stock_weights())
                self.remarks.mistake(node.origin, f"stock_weights.{quote(typed)} is not a stock strategy. {cure}")

    def _weights(self, name: str, section: Node, path: str) -> dict[str, float]:
        weights: dict[str, float] = {}
        origins = {}
        for spelled, node in self._section(section, path):
            try:
                feature, weight = read_weight(spelled, node.plain())
                if feature in weights:
                    raise ValueError(f"is a duplicate of {feature}. Keep one.")
                weights[feature], origins[feature] = weight, node.origin
            except ValueError as error:
                self.remarks.mistake(node.origin, f"{path}.{quote(spelled)} {error}")
        for feature in Strategy(name, weights).lost_to_rounding():
            message = f"{path}.{feature} is so small beside the other weights that it rounds to zero. Raise it."
            self.remarks.warn(origins[feature], message)
        return weights


def _misplaced(key: str, node: Node, keys: Sequence[str]) -> str:
    """Why a key does not belong among `keys`, and the cure."""
    at_top = "variants" in keys
    if key.startswith("handicap."):
        return not_own(key.removeprefix("handicap."))
    if at_top and key in _RULE_KEYS:
        return "is a rule, and cannot stand at the top level. Indent it under `rules:`."
    if key == "rules" and "seating" in keys:
        return "has no place here. Give `preset` and the settings directly."
    if key in RUN_KEYS and not node.origin.line:
        flag = f"--set {key}={quote(node.value)}"
        return f"is the same for every variant. Give it as {flag}, or at the top level of a config."
    if key in _TOP_KEYS:
        return "does not belong here. Move it to the top level of the config."
    if node.value is None and key.isdigit():
        return "is not a key. Inside { }, a comma ends a value: write a list as [1, 6] and a number without commas."
    if ":" in key or "=" in key:
        return "is not a key. Write key: value, with a space after the colon."
    if at_top and (cure := suggest(key, (*keys, *_RULE_KEYS))).startswith("Did"):
        return f"is not a key. {cure}"
    return f"is not a {'key' if at_top else 'setting'}. {suggest(key, keys)}"
