"""`strategies` and `stock_weights`, and the names of bots, which stand among the user's strategies."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ludosim import limits
from ludosim.config.tree import Node, Remarks
from ludosim.config.values import ValueReader, entries_of
from ludosim.errors import Origin
from ludosim.players.roster import (
    BASE,
    EXPERT,
    MISTAKES,
    PRACTICE,
    Definition,
    Roster,
    is_pin,
    is_reserved,
    stock_weights,
)
from ludosim.players.weights import Written, lost_to_rounding, read_weight
from ludosim.spelling import as_word, find_name, quote, read_count, read_share, suggest

if TYPE_CHECKING:
    from ludosim.engine.bots import Bots


def read_roster(strategies: Node, pinned: Node, bots: "Bots", values: ValueReader) -> Roster:
    remarks, entries = values.remarks, entries_of(strategies, "strategies", values.remarks)
    if len(entries) > limits.STRATEGIES:
        remarks.mistake(strategies.origin, f"strategies is over the limit of {limits.STRATEGIES}. Remove some.")
        entries = []
    sections: dict[str, Node] = {}
    for name, node in entries:
        # A stored run's config stays good, though a name in it has since become stock.
        if is_reserved(name) and not values.remarks.is_stored:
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
        if fault := _fault_in_lineage(name, own):
            remarks.mistake(node.origin, f"strategies.{quote(name)}{fault}")
            own[name] = {}
    return Roster(own, named.pinned, bots)


def _read_pinned(section: Node, remarks: Remarks) -> dict[str, Written]:
    pinned: dict[str, Written] = {}
    for typed, node in entries_of(section, "stock_weights", remarks):
        if name := typed if is_pin(typed) else find_name(typed, stock_weights()):
            pinned[name] = _weights(node, f"stock_weights.{name}", remarks)
        else:
            cure = suggest(typed, stock_weights())
            remarks.mistake(node.origin, f"stock_weights.{quote(typed)} is not a stock strategy of weights. {cure}")
    return pinned


def _definition(section: Node, path: str, named: Roster, remarks: Remarks) -> Definition:
    keys = set(map(as_word, section.value)) if isinstance(section.value, dict) else set()
    if not keys & {BASE, MISTAKES, PRACTICE}:
        return _weights(section, path, remarks)
    if BASE not in keys:
        remarks.mistake(section.origin, f"{path} has no base to build on. Add one, such as base: expert.")
        return {}
    definition: dict[str, Any] = {}
    for spelled, node in section.value.items():
        try:
            if as_word(spelled) in definition:
                raise ValueError(f"is a duplicate of {as_word(spelled)}. Keep one.")
            definition[as_word(spelled)] = _change(as_word(spelled), node.plain(), named)
        except ValueError as error:
            remarks.mistake(node.origin, f"{path}.{quote(spelled)} {error}")
    return definition if BASE in definition else {}


def _change(key: str, value: object, named: Roster) -> object:
    if key == BASE:
        if (base := named.read_name(value)) in named.bots:
            raise ValueError(f"cannot be the bot {quote(base)}. Let its own code make the mistakes.")
        return base
    if key == MISTAKES:
        return read_share(value)
    if key != PRACTICE:
        raise ValueError(f"cannot stand beside a base, which takes no weights. {suggest(key, (MISTAKES, PRACTICE))}")
    if not limits.LEAST_PRACTICE <= (games := read_count(value)) <= limits.MOST_PRACTICE:
        raise ValueError(f"must be from {limits.LEAST_PRACTICE:,} to {limits.MOST_PRACTICE:,} games, not {games:,}.")
    return games


def _fault_in_lineage(name: str, own: Mapping[str, Definition]) -> str | None:
    lineage = [name]
    while base := own.get(lineage[-1], {}).get(BASE):
        if base in lineage:
            circle = " → ".join(map(quote, [*lineage, base]))
            return f".base leads in a circle: {circle}. Build one of them on weights or a stock strategy."
        lineage.append(base)
    if PRACTICE in own[name] and lineage[-1] != EXPERT:
        return f".practice needs expert as its base, since {quote(lineage[-1])} does not practice. Remove it."
    return None


def _weights(section: Node, path: str, remarks: Remarks) -> dict[str, float]:
    weights: dict[str, float] = {}
    origins = {}
    for spelled, node in entries_of(section, path, remarks):
        try:
            feature, weight = read_weight(spelled, node.plain())
            if feature in weights:
                raise ValueError(f"is a duplicate of {feature}. Keep one.")
            weights[feature], origins[feature] = weight, node.origin
        except ValueError as error:
            remarks.mistake(node.origin, f"{path}.{quote(spelled)} {error}")
    for feature in lost_to_rounding(weights):
        message = f"{path}.{feature} is so small beside the other weights that it rounds to zero. Raise or remove it."
        (remarks.warn if remarks.is_stored else remarks.mistake)(origins[feature], message)
    return weights
