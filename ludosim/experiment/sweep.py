"""`sweep`: the values that each of its keys goes through."""

from ludosim import limits
from ludosim.experiment.draft import Typed
from ludosim.experiment.keys import LIST_KEYS, VARIANT_KEYS
from ludosim.experiment.sections import entries_of, known_entries
from ludosim.experiment.source import Node
from ludosim.experiment.values import ValueReader
from ludosim.spelling import read_list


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
