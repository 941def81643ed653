"""`sweep`: the values that each of its keys goes through."""

from ludosim import limits
from ludosim.experiment.doubts import thousands_in
from ludosim.experiment.draft import Typed
from ludosim.experiment.keys import LIST_KEYS, VARIANT_KEYS
from ludosim.experiment.sections import entries_of, known_entries
from ludosim.experiment.source import Node
from ludosim.experiment.values import ValueReader
from ludosim.spelling import quote, read_list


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
    elif not _refuses_thousands(key, node, values):
        return items
    return []


def _refuses_thousands(key: str, node: Node, values: ValueReader) -> bool:
    """Warns instead where the separate values may well be what was meant."""
    found, remarks = thousands_in(node), values.remarks
    if not found or not (found.has_padding or all(values.is_valid(key, number) for number in found.whole)):
        return False
    split, whole = (quote(f"[{', '.join(numbers)}]") for numbers in found)
    if found.split_is_unlikely:
        cure = f"Write {whole}" if found.has_padding else f"Write {whole} or {split}"
        remarks.mistake(node.origin, f"sweep.{key} is ambiguous: in a list, a comma ends a value. {cure}.")
    else:
        remarks.warn(node.origin, f"sweep.{key} is read as {split}. Write it so, or else as {whole}.")
    return found.split_is_unlikely
