"""`strategies` and `stock_weights`, and the names of bots, which stand among the user's strategies."""

from typing import Any

from ludosim import limits
from ludosim.config.tree import Node, Remarks
from ludosim.config.values import ValueReader, entries_of
from ludosim.errors import Origin
from ludosim.players.naming import BASE, CHANGES, read_change
from ludosim.players.roster import Bots, Definition, Roster, is_lesson_name, is_reserved, stock_strategies
from ludosim.players.weights import Written, lost_to_rounding, read_weight
from ludosim.spelling import as_word, find_name, quote, suggest


def read_roster(strategies: Node, pinned: Node, bots: Bots, values: ValueReader) -> Roster:
    remarks, entries = values.remarks, entries_of(strategies, "strategies", values.remarks)
    if len(entries) > limits.STRATEGIES:
        remarks.mistake(strategies.origin, f"strategies is over the limit of {limits.STRATEGIES}. Remove some.")
        entries = []
    sections: dict[str, Node] = {}
    for name, node in entries:
        if is_reserved(name):
            remarks.mistake(node.origin, f"strategies.{quote(name)} is a stock strategy's name. Rename yours.")
        elif twin := find_name(name, sections):
            remarks.mistake(node.origin, f"strategies.{quote(name)} reads the same as {twin}. Rename one.")
        elif values.accepts_name(name, node.origin, "strategies"):
            sections[name] = node
    for name in bots:
        if is_reserved(name) or find_name(name, sections):
            remarks.mistake(Origin(), f"The bot {quote(name)} has the name of a strategy. Rename it.")
        values.accepts_name(name, Origin(), "bots")

    named = Roster({name: {} for name in sections}, _read_pinned(pinned, remarks), bots)
    own = {name: _definition(node, f"strategies.{quote(name)}", named, remarks) for name, node in sections.items()}
    for name, node in sections.items():
        if fault := Roster(own, bots=bots).fault_of(name):
            remarks.mistake(node.origin, f"strategies.{quote(name)}.{fault}")
            own[name] = {}
    return Roster(own, named.pinned, bots)


def _read_pinned(section: Node, remarks: Remarks) -> dict[str, Written]:
    pinned: dict[str, Written] = {}
    for typed, node in entries_of(section, "stock_weights", remarks):
        if name := typed if is_lesson_name(typed) else find_name(typed, stock_strategies()):
            pinned[name] = _weights(node, f"stock_weights.{name}", remarks)
        else:
            cure = suggest(typed, stock_strategies())
            remarks.mistake(node.origin, f"stock_weights.{quote(typed)} is not a stock strategy. {cure}")
    return pinned


def _definition(section: Node, path: str, named: Roster, remarks: Remarks) -> Definition:
    keys = set(map(as_word, section.value)) if isinstance(section.value, dict) else set()
    if not keys & {BASE, *CHANGES}:
        weights = _weights(section, path, remarks)
        for feature in lost_to_rounding(weights):
            origin = next(node.origin for key, node in section.value.items() if as_word(key) == feature)
            fault = "is so small beside the other weights that it rounds to zero. Raise or remove it."
            remarks.mistake(origin, f"{path}.{feature} {fault}")
        return weights
    if BASE not in keys:
        remarks.mistake(section.origin, f"{path} has no base to build on. Add one, such as base: expert.")
        return {}
    definition: dict[str, Any] = {}
    for spelled, node in section.value.items():
        key, value = as_word(spelled), node.plain()
        try:
            if key in definition:
                raise ValueError(f"is a duplicate of {key}. Keep one.")
            definition[key] = named.spelling_of(value) if key == BASE else read_change(key, value)
        except ValueError as error:
            remarks.mistake(node.origin, f"{path}.{quote(spelled)} {error}")
    return definition if BASE in definition else {}


def _weights(section: Node, path: str, remarks: Remarks) -> dict[str, float]:
    weights: dict[str, float] = {}
    for spelled, node in entries_of(section, path, remarks):
        try:
            feature, weight = read_weight(spelled, node.plain())
            if feature in weights:
                raise ValueError(f"is a duplicate of {feature}. Keep one.")
            weights[feature] = weight
        except ValueError as error:
            remarks.mistake(node.origin, f"{path}.{quote(spelled)} {error}")
    return weights
