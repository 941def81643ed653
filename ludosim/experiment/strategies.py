"""`strategies` and `stock_weights`, and the names of bots, which stand among the user's strategies."""

from collections.abc import Collection, Mapping

from ludosim import limits
from ludosim.config.tree import Node, Remarks
from ludosim.config.values import ValueReader, entries_of
from ludosim.errors import Origin
from ludosim.spelling import find_name, quote, suggest
from ludosim.strategies.stock import BOT, is_stock, is_tuned_name, stock_strategies, stock_weights
from ludosim.strategies.weights import Strategy, read_weight

Weighed = dict[str, Mapping[str, float]]


def read_strategies(section: Node, bots: Collection[str], values: ValueReader) -> Weighed:
    remarks, entries = values.remarks, entries_of(section, "strategies", values.remarks)
    if len(entries) > limits.STRATEGIES:
        remarks.mistake(section.origin, f"strategies is over the limit of {limits.STRATEGIES}. Remove some.")
        entries = []
    own: Weighed = {}
    for name, node in entries:
        if is_stock(name):
            remarks.mistake(node.origin, f"strategies.{quote(name)} is a stock strategy's name. Rename yours.")
        elif twin := find_name(name, own):
            remarks.mistake(node.origin, f"strategies.{quote(name)} reads the same as {twin}. Rename one.")
        elif values.accepts_name(name, node.origin, "strategies"):
            own[name] = _weights(name, node, f"strategies.{quote(name)}", remarks)
    for name in bots:
        if is_stock(name) or find_name(name, [*own, *stock_strategies()]):
            remarks.mistake(Origin(), f"The bot {quote(name)} has the name of a strategy. Rename it.")
        elif values.accepts_name(name, Origin(), "bots"):
            own[name] = BOT
    return own


def read_stock_weights(section: Node, remarks: Remarks) -> Weighed:
    pinned: Weighed = {}
    for typed, node in entries_of(section, "stock_weights", remarks):
        if name := typed if is_tuned_name(typed) else find_name(typed, stock_weights()):
            pinned[name] = _weights(name, node, f"stock_weights.{name}", remarks)
        else:
            cure = suggest(typed, stock_weights())
            remarks.mistake(node.origin, f"stock_weights.{quote(typed)} is not a stock strategy. {cure}")
    return pinned


def _weights(name: str, section: Node, path: str, remarks: Remarks) -> dict[str, float]:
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
    for feature in Strategy(name, weights).lost_to_rounding():
        message = f"{path}.{feature} is so small beside the other weights that it rounds to zero. Raise it."
        remarks.warn(origins[feature], message)
    return weights
