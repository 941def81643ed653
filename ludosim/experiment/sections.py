"""A section's entries, and what to say of a key that does not belong in it."""

from collections.abc import Iterator, Sequence

from ludosim.experiment.keys import RULE_KEYS, RUN_KEYS, TOP_KEYS
from ludosim.experiment.source import Node, Origin, Remarks
from ludosim.rules.table import not_own
from ludosim.spelling import as_word, quote, suggest


def entries_of(node: Node, path: str, remarks: Remarks) -> list[tuple[str, Node]]:
    if isinstance(node.value, dict):
        return list(node.value.items())
    if node.value not in (None, []):
        cure = "Remove the dashes." if isinstance(node.value, list) else "Put a colon and a space after each key."
        remarks.mistake(node.origin, f"{path} must be lines of key: value, not {quote(node.value)}. {cure}")
    return []


def known_entries(
    entries: Sequence[tuple[str, Node]], keys: Sequence[str], path: str, remarks: Remarks
) -> Iterator[tuple[str, Node]]:
    """Each under the one spelling of its key."""
    seen: dict[str, Origin] = {}
    for spelled, node in entries:
        key = spelled if spelled in keys else as_word(spelled)
        if key not in keys:
            remarks.mistake(node.origin, f"{path}{quote(spelled)} {_misplaced(key, node, keys)}")
        elif key in seen:
            first = f"the key on line {seen[key].line}" if seen[key].line else f"an earlier {key}"
            remarks.mistake(node.origin, f"{path}{quote(spelled)} is a duplicate of {first}. Keep one.")
        else:
            seen[key] = node.origin
            yield key, node


def _misplaced(key: str, node: Node, keys: Sequence[str]) -> str:
    """Why a key does not belong among `keys`, and the cure."""
    at_top = "variants" in keys
    if node.value is None and key.removeprefix("handicap.").isdigit():
        return "is not a key. Inside { }, a comma ends a value: write a list as [1, 6] and a number without commas."
    if key.startswith("handicap."):
        return not_own(key.removeprefix("handicap."))
    if at_top and key in RULE_KEYS:
        return "is a rule, and cannot stand at the top level. Indent it under `rules:`."
    if key == "rules" and "seating" in keys:
        return "has no place here. Give `preset` and the settings directly."
    if key in RUN_KEYS and not node.origin.line:
        flag = f"--set {key}={quote(node.value)}"
        return f"is the same for every variant. Give it as {flag}, or at the top level of a config."
    if key in TOP_KEYS:
        return "does not belong here. Move it to the top level of the config."
    if ":" in key or "=" in key:
        return "is not a key. Write key: value, with a space after the colon."
    if at_top and (cure := suggest(key, (*keys, *RULE_KEYS))).startswith("Did"):
        return f"is not a key. {cure}"
    return f"is not a {'key' if at_top else 'setting'}. {suggest(key, keys)}"
