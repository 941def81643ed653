"""Combining a config's layers into variants. Later wins: preset, `rules`, flags, variant, sweep."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from ludosim import limits
from ludosim.config.keys import HANDICAP_KEYS, VARIANT_KEYS, default
from ludosim.config.reader import Claim, Draft
from ludosim.config.tree import Remarks
from ludosim.config.values import FAULTY, Layer, Typed
from ludosim.errors import Origin
from ludosim.experiment import Variant
from ludosim.rules.doubts import counted_from_one, cure_for, endless, without_effect
from ludosim.rules.presets import DEFAULT_PRESET
from ludosim.rules.ruleset import ImpossibleRules, Rules
from ludosim.rules.settings import SETTINGS, written
from ludosim.rules.table import Table
from ludosim.rules.validation import Clash
from ludosim.spelling import find_name, quote, suggest


def build_variants(draft: Draft, remarks: Remarks) -> tuple[list[Variant], list[str]]:
    """The variants, and a line for each impossible combination of a sweep."""
    families = draft.variants or {"": {}}
    count = len(families) * math.prod(map(len, draft.sweep.values()))
    if count > limits.VARIANTS:
        message = f"sweep makes {count:,} variants, over the limit of {limits.VARIANTS:,}. Sweep fewer values."
        remarks.mistake(next(iter(draft.sweep.values()))[0].origin, message)
        return [], []

    variants: dict[str, Variant] = {}
    skipped: list[tuple[str, Layer, Clash]] = []
    overridden: dict[str, list[Origin]] = {}
    for (family, changes), values in product(families.items(), product(*draft.sweep.values())):
        swept = dict(zip(draft.sweep, values, strict=True))
        typed = _combine(draft, changes, swept, remarks)
        for key, origin in _overridden_flags(draft, typed):
            overridden.setdefault(key, []).append(origin)
        if any(entry.value is FAULTY for entry in typed.values()):
            continue
        point = {key: written(entry.value) for key, entry in swept.items()}
        name = ", ".join(filter(None, [family, *(f"{key}={value}" for key, value in point.items())]))
        try:
            variant = make_variant(typed, name, family, point)
        except ImpossibleRules as error:
            skipped += [(name, typed, clash) for clash in (error.clashes[:1] if swept else error.clashes)]
            continue
        if variants.setdefault(variant.name, variant) is not variant:
            remarks.mistake(values[0].origin, f"two variants are named {quote(name)}. Remove the repeated value.")
        if (claim := draft.claims.get(family)) and not _bears_out(variant, claim):
            remarks.mistake(
                claim.origin,
                f"variants.{quote(family)} has nothing under it, so it would not play what its name says. "
                f"Rename it, or write: {claim.cure}",
            )
        for clash in without_effect(variant.rules):
            if clash.keys[0] in typed and clash not in without_effect(Rules(variant.rules.preset)):
                message = f"{clash.message} {cure_for(variant.rules, clash)}"
                remarks.warn(typed[clash.keys[0]].origin, message, _context(name))
        if "safe_squares" in typed and (doubt := counted_from_one(variant.rules)):
            remarks.warn(typed["safe_squares"].origin, doubt)
        if "places" in typed and variant.rules.places != 1 and variant.table.sides == 2:
            message = "with two sides the first place decides the other, so places changes no game."
            remarks.warn(typed["places"].origin, message, _context(name))
        for clash in (clash for own in dict.fromkeys(variant.table.own_rules) for clash in endless(own)):
            remarks.warn(_latest_origin(typed, clash), clash.message, _context(name))

    for key, origins in overridden.items():
        if len(origins) == count:
            remarks.mistake(origins[0], f"every variant overrides the flag for {key}. Remove this, or the flag.")
        for origin in origins if len(origins) < count else ():
            remarks.warn(origin, f"a variant overrides the flag for {key}. The flag holds for the others.")
    if not (draft.sweep and variants):
        for name, typed, clash in skipped:
            remarks.mistake(_latest_origin(typed, clash), clash.message, _context(name))
    listed = [_with_own_keys(variant, variants, draft, remarks) for variant in variants.values()]
    return listed, [f"{name}: {clash.message}" for name, _, clash in skipped]


def _with_own_keys(variant: Variant, variants: dict[str, Variant], draft: Draft, remarks: Remarks) -> Variant:
    """In a sweep, a baseline that names a variant means that one at the same values."""
    goals, baseline = tuple(draft.own_goals.get(variant.family, ())), ""
    for goal in goals:
        if goal.aim:
            cure = "Move it to the goals at the top level."
            remarks.mistake(goal.origin, f"goals.{quote(goal.key)}: {goal.aim} orders all the variants. {cure}")
    if typed := draft.baselines.get(variant.family):
        names = {**variants, **{each.family: each for each in variants.values() if each.point == variant.point}}
        if found := find_name(str(typed.value), names):
            baseline = names[found].name
        elif not find_name(str(typed.value), draft.variants):  # or else it is impossible there, and is told as such
            cure = suggest(typed.value, draft.variants)
            remarks.mistake(typed.origin, f"baseline names {quote(typed.value)}, which is no variant. {cure}")
    return replace(variant, goals=goals, baseline=baseline)


def keys_behind(draft: Draft, variant: Variant) -> Layer:
    """Those from which one of the draft's variants was made."""
    swept = {
        key: next(entry for entry in draft.sweep[key] if written(entry.value) == value)
        for key, value in variant.point.items()
    }
    return _combine(draft, draft.variants.get(variant.family, {}), swept, Remarks())


def _combine(draft: Draft, changes: Layer, swept: Layer, remarks: Remarks) -> Layer:
    """Each key's winning value, with the latest last."""
    later = [{key: entry for key, entry in draft.flags.items() if key in VARIANT_KEYS}, changes, swept]
    rules = {} if any("preset" in layer for layer in later) else draft.rules
    table = {key: entry for key, entry in draft.top.items() if key in VARIANT_KEYS}
    typed: Layer = {}
    for layer in rules, table, *later:
        if "strategy" in layer and "players" in layer and isinstance(layer["players"].value, tuple):
            remarks.mistake(layer["strategy"].origin, "strategy contradicts the list of players beside it. Keep one.")
        typed = {key: entry for key, entry in typed.items() if key not in layer} | layer
    return typed


def _overridden_flags(draft: Draft, typed: Layer) -> Iterator[tuple[str, Origin]]:
    for key, flag in ((key, flag) for key, flag in draft.flags.items() if key in VARIANT_KEYS):
        outcome = {typed[key].value}
        if key == "players" and isinstance(typed[key].value, tuple):
            outcome.add(len(typed[key].value))
        if key == "strategy" and _list_wins(typed):
            outcome = {flag.value} if set(typed["players"].value) == {flag.value} else set()
        if flag.value not in outcome:
            yield key, (typed["players"] if typed[key] is flag else typed[key]).origin


def _list_wins(typed: Layer) -> bool:
    """Whether a list of players stands, rather than a later strategy for everyone."""
    latest = [key for key in typed if key in ("players", "strategy")][-1:]
    return latest == ["players"] and isinstance(typed["players"].value, tuple)


def make_variant(typed: Layer, name: str, family: str, point: dict[str, str]) -> Variant:
    values: dict[str, Any] = {key: entry.value for key, entry in typed.items()}
    rules = Rules(values.get("preset", DEFAULT_PRESET), **{key: values[key] for key in SETTINGS if key in values})
    seats = values.get("seats") or None
    players = values.get("players", len(seats) if seats else rules.arms)
    count = len(players) if isinstance(players, tuple) else players
    names = players if _list_wins(typed) else [values.get("strategy", default("strategy"))] * count
    table = Table(rules, count, seats, _handicap(values))
    seating = values.get("seating", default("seating"))
    return Variant(name or rules.preset, table, tuple(names), seating, family, point)


def _handicap(values: dict[str, Any]) -> dict[str, object]:
    """A whole `handicap` replaces what came before it, and one of its keys changes that key."""
    handicap: dict[str, object] = {}
    for key, value in values.items():
        if key == "handicap":
            handicap = dict(value)
        elif key in HANDICAP_KEYS:
            handicap[key.removeprefix("handicap.")] = value
    return handicap


def _bears_out(variant: Variant, claim: Claim) -> bool:
    names = tuple(variant.players)
    table: dict[str, tuple[object, ...]] = {
        "players": (names, len(names)),
        "strategy": () if variant.has_unlike_players else names,
        "seats": (variant.table.seats, ()),
        "seating": (variant.seating,),
        **{f"handicap.{key}": (value,) for key, value in variant.table.handicap},
    }
    return all(
        key in variant.point or entry.value in (table[key] if key in table else [getattr(variant.rules, key, None)])
        for key, entry in claim.keys.items()
    )


def _latest_origin(typed: Layer, clash: Clash) -> Origin:
    """The line to mend is that of the last typed among the keys that clash."""
    blamed: list[Typed] = [entry for key, entry in typed.items() if key in clash.keys] or list(typed.values())
    return blamed[-1].origin


def _context(name: str) -> str:
    return f"in {quote(name)}, " if name else ""
