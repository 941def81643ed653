"""Reading a config's tree into a draft, section by section. `variants.py` then combines its layers."""

import re
from collections.abc import Collection, Sequence

from ludosim import limits
from ludosim.experiment.doubts import cut_short_form, is_preset
from ludosim.experiment.draft import FAULTY, Claim, Draft, Typed
from ludosim.experiment.goals import read_goals
from ludosim.experiment.keys import HANDICAP_KEYS, RULE_KEYS, RUN_KEYS, SECTIONS, TOP_KEYS, VARIANT_KEYS
from ludosim.experiment.sections import entries_of, known_entries
from ludosim.experiment.source import Node, Origin, Remarks
from ludosim.experiment.strategies import read_stock_weights, read_strategies
from ludosim.experiment.sweep import read_sweep
from ludosim.experiment.values import ValueReader
from ludosim.experiment.writer import flow
from ludosim.spelling import as_word, quote

# Editors name their schema in the first, and the others are a place for anchors.
_IGNORED = re.compile(r"\$schema|x-.*")


def read_draft(
    config: Node, flags: Sequence[tuple[str, Node]], remarks: Remarks, long_names: bool, bots: Collection[str] = ()
) -> Draft:
    typed = [(key, node) for key, node in entries_of(config, "The config", remarks) if not _IGNORED.fullmatch(key)]
    entries = dict(known_entries(typed, TOP_KEYS, "", remarks))
    sections = {key: entries.pop(key, Node(None, config.origin)) for key in SECTIONS}
    strategies = read_strategies(sections["strategies"], bots, ValueReader(remarks, {}, long_names))
    values = ValueReader(remarks, strategies, long_names)
    draft = Draft(
        strategies=strategies,
        stock_weights=read_stock_weights(sections["stock_weights"], remarks),
        top={key: values.value(key, node, key) for key, node in entries.items()},
        rules=values.changes(sections["rules"], (*RULE_KEYS, *HANDICAP_KEYS), "rules"),
        flags=values.layer([flag for flag in flags if flag[0] != "goal"], (*RUN_KEYS, *VARIANT_KEYS), ""),
        goals=read_goals(sections["goals"], [node for key, node in flags if key == "goal"], remarks),
        search=sections["search"],
    )
    _read_variants(sections["variants"], draft, values)
    draft.sweep = read_sweep(sections["sweep"], values)
    return draft


def _read_variants(section: Node, draft: Draft, values: ValueReader) -> None:
    for name, node in _variant_entries(section, values.remarks):
        if name in draft.variants:
            values.remarks.mistake(node.origin, f"two variants are named {quote(name)}. Rename or remove one.")
        elif values.accepts_name(name, node.origin, "variants"):
            draft.variants[name] = {}
            if _is_a_variant(name, node, values.remarks):
                draft.variants[name] = values.changes(node, VARIANT_KEYS, f"variants.{quote(name)}")
                if not node.value and (claim := _claim(name, node.origin, values)):
                    draft.claims[name] = claim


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


def _claim(name: str, origin: Origin, values: ValueReader) -> Claim | None:
    """For a name such as `parchis`, `ludo:dice=2` or `dice=2`."""
    key, equals, value = name.partition("=")
    if equals and as_word(key) in VARIANT_KEYS and values.is_valid(key := as_word(key), value):
        section = f"{{{key}: [{value}]}}" if "," in value else f"{{{key}: {value}}}"
        return Claim({key: Typed(values.checked(key, value), origin)}, origin, f"{flow(name)}: {section}")
    preset, *changes = name.split(":")
    if not is_preset(preset) or not all("=" in change for change in changes):
        return None
    trial = ValueReader(Remarks(), values.strategies)
    keys = trial.changes(Node(name, origin), VARIANT_KEYS, "")
    if trial.remarks.mistakes:
        keys["preset"] = Typed(FAULTY, origin)
    return Claim(keys, origin, f"{flow(name)}: {flow(name)}")
