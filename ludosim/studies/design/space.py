"""`search`: what a design may change, and the variant that any of those changes make."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ludosim import limits
from ludosim.config.keys import HANDICAP_KEYS, LIST_KEYS, SEARCH_KEYS, Keys
from ludosim.config.parser import parse
from ludosim.config.reader import Draft
from ludosim.config.tree import Node, Remarks
from ludosim.config.values import Layer, Typed, ValueReader
from ludosim.config.variants import keys_behind, make_variant
from ludosim.errors import InputError, Origin
from ludosim.experiment import Variant
from ludosim.players.roster import Roster
from ludosim.rules.fields import check_field
from ludosim.rules.guessing import suggest_setting
from ludosim.rules.presets import presets, read_preset
from ludosim.rules.ruleset import Rules
from ludosim.rules.settings import SETTINGS, Settings, alternatives, written
from ludosim.rules.table import not_own
from ludosim.spelling import as_word, quote, read_list

_FLAG = Origin("--search")
MOST_CHANGES_TO_AIM = 3  # by default, with a goal to maximize or minimize
_OF_THE_TABLE, _BOARD = ("arms", "teams"), ("arm_length", "skipped", "home_stretch")
_FORMS = "Write a list such as [2, 3, 4], or a range such as 7..13."
_RANGE = re.compile(r"(\d{1,9}) *(?:\.\.+|…|to|[-–—]) *(\d{1,9})(?: *(?:by|step) *(\d{1,9}))?", re.IGNORECASE)


@dataclass(frozen=True)
class Space:
    baseline: Variant
    choices: dict[str, list[Any]]  # each key's values besides the baseline's own
    draft: Draft
    typed: Layer  # the keys that make the baseline
    most_changes: int

    def by_size(self) -> list[int]:
        """The number of candidates with 0, 1, 2 … changes."""
        counts = [1]
        for values in self.choices.values():
            counts = [same + fewer * len(values) for same, fewer in zip([*counts, 0], [0, *counts], strict=True)]
        return counts[: self.most_changes + 1]

    @property
    def combinations(self) -> int:
        return sum(self.by_size())

    def variant(self, changes: Mapping[str, Any]) -> Variant:
        """As the config would make it, had it these changes. Raises ImpossibleRules."""
        if not changes:
            return self.baseline
        name = ", ".join(f"{key}={written(value)}" for key, value in changes.items())
        values, replaced = dict(changes), {*changes}
        if "players" in changes:  # the last listed strategy fills any further seats
            listed = self.baseline.players
            values["players"] = tuple(listed[min(at, len(listed) - 1)] for at in range(changes["players"]))
            replaced.add("seats")
        if "preset" in changes:  # it replaces the rules, but for those of the table and of the flags
            values = {key: getattr(self.baseline.rules, key) for key in _OF_THE_TABLE} | values
            replaced |= {key for key in SETTINGS if key not in self.draft.flags}
        typed = {key: entry for key, entry in self.typed.items() if key not in replaced}
        typed |= {key: Typed(value, Origin()) for key, value in values.items()}
        variant = make_variant(typed, name, "", {})
        return (
            variant
            if len(variant.players) == len(self.baseline.players)
            else replace(variant, baseline=self.baseline.name)
        )


def read_space(draft: Draft, baseline: Variant, flags: Sequence[str], remarks: Remarks) -> Space:
    """A flag adds a key to the config's `search`, or replaces its values. Warnings are left in `remarks`."""
    listed: dict[str, list[Any]] = {}
    entries = [*_entries(draft.search, remarks), *(_flag(text, remarks) for text in flags)]
    for spelled, node in entries:
        key = as_word(spelled)
        try:
            if key not in SEARCH_KEYS:
                raise ValueError(_not_searched(key))
            if key in listed and node.origin != _FLAG:
                raise ValueError("is given twice. Keep one.")
            if not ValueReader(remarks, Roster()).refuses_thousands(key, node, f"search.{key}"):
                listed[key] = list(_values(key, node))
        except ValueError as error:
            remarks.mistake(node.origin, f"search.{quote(spelled)} {error}")
    remarks.raise_mistakes()
    listed = listed or _by_default(baseline.rules)
    others = {key: _besides(_own_value(baseline, key), listed[key]) for key in SEARCH_KEYS if key in listed}
    choices = {key: values for key, values in others.items() if values}
    if not choices:
        raise InputError(entries[0][1].origin.prefix("search has only the baseline's own values. Add some others."))
    if (count := sum(map(len, choices.values()))) > limits.VARIANTS:
        cure = "Give a range a step, such as 10..900 by 10."
        message = f"search has {count:,} values in all, over the limit of {limits.VARIANTS:,}. {cure}"
        raise InputError(entries[0][1].origin.prefix(message))
    typed = keys_behind(draft, baseline)
    name = "baseline" if baseline.name.partition("=")[0] in SEARCH_KEYS else baseline.name  # or two might share it
    limit, has_objective = (draft.top | draft.flags).get("most_changes"), any(goal.aim for goal in draft.goals)
    most = min(limit.value if limit else MOST_CHANGES_TO_AIM if has_objective else len(choices), len(choices))
    return Space(replace(baseline, name=name, family="", point={}, goals=(), baseline=""), choices, draft, typed, most)


def _by_default(rules: Rules) -> dict[str, list[Any]]:
    """The presets on the same board, and what `effects` tries but for the table: its users know who will play."""
    alike = [
        name for name, each in presets().items() if all(each.settings[key] == getattr(rules, key) for key in _BOARD)
    ]
    return {"preset": alike} | {key: list(alternatives(rules, key)) for key in SETTINGS if key not in _OF_THE_TABLE}


def _entries(section: Node, remarks: Remarks) -> Iterator[tuple[str, Node]]:
    if isinstance(section.value, dict):
        for key, node in section.value.items():
            if as_word(key) == "handicap" and isinstance(node.value, dict):
                yield from ((f"handicap.{own}", values) for own, values in node.value.items())
            else:
                yield key, node
    elif isinstance(section.value, list):
        for item in section.value:
            yield from _entries(item, remarks)
    elif section.value is not None:
        cure = "Write lines such as pieces: [2, 3, 4]"
        remarks.mistake(section.origin, f"search must give each key its values, not {quote(section.value)}. {cure}")


def _flag(text: str, remarks: Remarks) -> tuple[str, Node]:
    key, equals, values = (part.strip() for part in text.partition("="))
    if not equals:
        raise InputError(f"--search: write KEY=VALUES, such as pieces=2,3,4 or arm_length=7..13, not {quote(text)}.")
    if not values.startswith("["):
        return key, Node(values, _FLAG)
    is_nested = as_word(key) not in LIST_KEYS or "[" in values[1:].partition("]")[0]
    parsed = parse(f"values: {values if is_nested else f'[{values}]'}", _FLAG.source, remarks)
    return key, parsed.value["values"]._replace(origin=_FLAG)


def _not_searched(key: str) -> str:
    if key == "handicap":
        return "cannot be searched whole. Search its settings, such as handicap.pieces_out: 0..3"
    if key.startswith("handicap."):
        return not_own(key.removeprefix("handicap."))
    if key in Keys.model_fields:
        return "cannot be searched. A search changes the preset, settings, the number of players, and handicaps."
    return f"is not a setting. {suggest_setting(key, SEARCH_KEYS)}"


def _values(key: str, node: Node) -> Iterator[Any]:
    typed = node.plain()
    items: Sequence[Any]
    if isinstance(typed, str) and typed.strip():
        is_one = key == "jumps" or (key in LIST_KEYS and not re.search("[,;]", typed))
        items = [typed] if is_one else read_list(typed) or [typed]
    elif isinstance(typed, dict) and key != "jumps":
        raise ValueError(f"cannot be a section. {_FORMS}")
    else:
        items = [typed] if isinstance(typed, dict) else read_list(typed)
    if not items:
        raise ValueError(f"has no values. {_FORMS}")
    if key in LIST_KEYS and len(items) > 1 and not any(isinstance(item, list) for item in items):
        cure = "Write [[1], [6]] for two values, or [[1, 6]] for one."
        raise ValueError(f"needs a list of lists, because {key} takes a list. {cure}")
    if key == "preset":
        yield from map(read_preset, items)
        return
    model = Keys if key == "players" else Settings
    for item in items:
        for value in [item] if key == "jumps" or key in LIST_KEYS else _spread(item):
            yield check_field(model, key.removeprefix("handicap."), value)


def _spread(item: Any) -> Sequence[Any]:
    """The values of a range, or else the item alone."""
    if not isinstance(item, str) or not (found := _RANGE.fullmatch(item.strip())):
        return [item]
    first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
    if first > last:
        raise ValueError(f"is an empty range: {quote(item)}. Put the lower end first: {last}..{first}")
    if not step:
        raise ValueError(f"has a step of 0: {quote(item)}. Make it 1 or more.")
    if len(values := range(first, last + 1, step)) > limits.VARIANTS:
        raise ValueError(f"is over the limit of {limits.VARIANTS:,} values. Give it a step, such as 10..900 by 10.")
    return values


def _own_value(baseline: Variant, key: str) -> Any:
    if key == "players":
        return baseline.table.players
    rules = baseline.table.own_rules[0] if key in HANDICAP_KEYS else baseline.rules
    return getattr(rules, key.removeprefix("handicap."))


def _besides(own: Any, values: list[Any]) -> list[Any]:
    return [value for value in dict.fromkeys(values) if value != own]
