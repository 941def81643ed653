"""Reading a config's tree into a draft, section by section. `variants.py` then combines its layers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ludosim import limits
from ludosim.config.goals import read_goals
from ludosim.config.keys import (
    HANDICAP_KEYS,
    LIST_KEYS,
    RULE_KEYS,
    RUN_KEYS,
    SECTIONS,
    SKILL_KEYS,
    TOP_KEYS,
    VARIANT_KEYS,
)
from ludosim.config.strategies import read_roster
from ludosim.config.tree import Node, Remarks
from ludosim.config.values import FAULTY, Layer, Typed, ValueReader, entries_of, known_entries
from ludosim.config.writer import flow
from ludosim.errors import Origin
from ludosim.experiment import Goal
from ludosim.players.roster import Bots, Roster
from ludosim.rules.presets import presets
from ludosim.spelling import as_word, find_name, quote, read_list

# Editors name their schema in the first, and the others are a place for anchors.
_IGNORED = re.compile(r"\$schema|x-.*")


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
    own_goals: dict[str, list[Goal]] = field(default_factory=dict)  # by variant
    baselines: dict[str, Typed] = field(default_factory=dict)
    sweep: dict[str, list[Typed]] = field(default_factory=dict)
    goals: list[Goal] = field(default_factory=list)
    search: Node = field(default=Node(None, Origin()))  # unchecked, since only `design` reads it
    roster: Roster = field(default_factory=Roster)


def read_draft(config: Node, flags: Sequence[tuple[str, Node]], remarks: Remarks, bots: Bots) -> Draft:
    typed = [(key, node) for key, node in entries_of(config, "The config", remarks) if not _IGNORED.fullmatch(key)]
    entries = dict(known_entries(typed, TOP_KEYS, "", remarks))
    sections = {key: entries.pop(key, Node(None, config.origin)) for key in SECTIONS}
    roster = read_roster(sections["strategies"], sections["stock_weights"], bots, ValueReader(remarks, Roster()))
    values = ValueReader(remarks, roster)
    draft = Draft(
        roster=roster,
        top={key: values.value(key, node, key) for key, node in entries.items()},
        rules=values.changes(sections["rules"], (*RULE_KEYS, *HANDICAP_KEYS), "rules"),
        flags=values.layer([flag for flag in flags if flag[0] != "goal"], (*RUN_KEYS, *SKILL_KEYS, *VARIANT_KEYS), ""),
        goals=read_goals(sections["goals"], [node for key, node in flags if key == "goal"], remarks),
        search=sections["search"],
    )
    _read_variants(sections["variants"], draft, values)
    draft.sweep = read_sweep(sections["sweep"], values)
    return draft


def _read_variants(section: Node, draft: Draft, values: ValueReader) -> None:
    longest = limits.SWEPT_NAME_CHARACTERS if "format" in draft.top else limits.NAME_CHARACTERS
    for name, node in _variant_entries(section, values.remarks):
        if name in draft.variants:
            values.remarks.mistake(node.origin, f"two variants are named {quote(name)}. Rename or remove one.")
        elif values.accepts_name(name, node.origin, "variants", longest):
            draft.variants[name] = {}
            if _is_a_variant(name, node, values.remarks):
                node = _without_own_keys(name, node, draft, values.remarks)
                draft.variants[name] = values.changes(node, VARIANT_KEYS, f"variants.{quote(name)}")
                # A run spells its first variant out under `rules`, whatever that one is named.
                is_spelled_out = "format" in draft.top and len(draft.variants) == 1
                if not (node.value or is_spelled_out) and (claim := _claim(name, node.origin, values)):
                    draft.claims[name] = claim


def _without_own_keys(name: str, node: Node, draft: Draft, remarks: Remarks) -> Node:
    """A variant's `goals` and `baseline` change no game, and go into the draft by themselves."""
    if not isinstance(node.value, dict):
        return node
    own = [(key, each) for key, each in node.value.items() if as_word(key) in ("goals", "baseline")]
    for key, each in known_entries(own, ("goals", "baseline"), f"variants.{quote(name)}.", remarks):
        if key == "goals":
            draft.own_goals[name] = read_goals(each, [], remarks)
        elif each.value is not None:
            draft.baselines[name] = Typed(each.plain(), each.origin)
    return node._replace(value={key: each for key, each in node.value.items() if key not in dict(own)})


def _variant_entries(section: Node, remarks: Remarks) -> list[tuple[str, Node]]:
    if isinstance(section.value, list):
        entries = [entry for item in section.value for entry in _listed_variant(item, remarks)]
    else:
        entries = entries_of(section, "variants", remarks)
    if len(entries) > limits.VARIANTS:
        remarks.mistake(section.origin, f"variants is over the limit of {limits.VARIANTS:,}. Split them up.")
        return []
    if cut := cut_short_form(entries):
        cure = f'Put quotes around it: "{quote(cut[0])}"'
        remarks.mistake(cut[1].origin, f"inside brackets, a comma ends a variant. {cure}.")
        return []
    return entries


def _listed_variant(item: Node, remarks: Remarks) -> list[tuple[str, Node]]:
    if isinstance(item.value, str):
        return [(item.value, item)]
    entries = entries_of(item, "A variant", remarks)
    for key, node in entries:
        if as_word(key) == "name" and isinstance(node.value, str):
            cure = f"Write the name as the key of its changes, such as {quote(node.value)}: {{dice: 2}}"
            remarks.mistake(node.origin, f"a variant has no key `name`. {cure}")
            return []
    return entries


def _is_a_variant(name: str, node: Node, remarks: Remarks) -> bool:
    """Rather than a change with no variant around it."""
    key, colon, value = name.partition(":")
    scalar = node.value is not None and not isinstance(node.value, dict)
    if scalar and as_word(name) in VARIANT_KEYS and not is_preset(str(node.value).partition(":")[0]):
        cure = f"Indent it under a variant's name, such as: my-variant: {{{as_word(name)}: ...}}"
    elif node.value is None and colon and value[:1].strip() and as_word(key) in VARIANT_KEYS:
        cure = f"Put a space after the colon, and a name before it: my-variant: {{{key}: {quote(value)}}}"
    else:
        return True
    remarks.mistake(node.origin, f"variants.{quote(name)} is a change with no variant around it. {cure}")
    return False


def is_preset(name: str) -> bool:
    return find_name(name, presets()) is not None


def cut_short_form(entries: Sequence[tuple[str, Node]]) -> tuple[str, Node] | None:
    """A variant such as `ludo:entry_rolls=1,6` that brackets have cut in two at its comma, put together again."""
    for (_, before), (name, node) in pairwise(entries):
        is_stray = node.is_joined and node.value in (None, name) and not is_preset(name.partition(":")[0])
        if is_stray and isinstance(before.value, str) and "=" in before.value:
            return f"{before.value},{name}", node
    return None


def _claim(name: str, origin: Origin, values: ValueReader) -> Claim | None:
    """For a name such as `parchis`, `ludo:dice=2` or `dice=2`."""
    key, equals, value = name.partition("=")
    if equals and as_word(key) in VARIANT_KEYS and values.is_valid(key := as_word(key), value):
        section = f"{{{key}: [{value}]}}" if "," in value else f"{{{key}: {value}}}"
        return Claim({key: Typed(values.checked(key, value), origin)}, origin, f"{flow(name)}: {section}")
    preset, *changes = name.split(":")
    if not is_preset(preset) or not all("=" in change for change in changes):
        return None
    trial = ValueReader(Remarks(), values.roster)
    keys = trial.changes(Node(name, origin), VARIANT_KEYS, "")
    if trial.remarks.mistakes:
        keys["preset"] = Typed(FAULTY, origin)
    return Claim(keys, origin, f"{flow(name)}: {flow(name)}")


def read_sweep(section: Node, values: ValueReader) -> dict[str, list[Typed]]:
    entries = known_entries(entries_of(section, "sweep", values.remarks), VARIANT_KEYS, "sweep.", values.remarks)
    return {
        key: [values.value(key, item, f"sweep.{key}") for item in _swept(key, node, values)] for key, node in entries
    }


def _swept(key: str, node: Node, values: ValueReader) -> list[Node]:
    remarks = values.remarks
    if isinstance(node.value, list):
        items: list[Node] = node.value
    else:
        items = [Node(item, node.origin) for item in read_list(node.value) or [node.value] if item is not None]
    if not items:
        remarks.mistake(node.origin, f"sweep.{key} has no values. List some, such as [1, 2].")
    elif len(items) > limits.VARIANTS:
        remarks.mistake(node.origin, f"sweep.{key} is over the limit of {limits.VARIANTS:,} values. Trim it.")
    elif key == "handicap":
        cure = "Sweep one of its settings, such as handicap.pieces_out: [0, 1, 2]."
        remarks.mistake(node.origin, f"sweep.handicap cannot be swept whole. {cure}")
    elif key in LIST_KEYS and not any(isinstance(item.value, list) for item in items):
        cure = "Write [[1], [6]] for two variants, or [[1, 6]] for one."
        remarks.mistake(node.origin, f"sweep.{key} needs a list of lists, because {key} takes a list. {cure}")
    elif not values.refuses_thousands(key, node, f"sweep.{key}"):
        return items
    return []
