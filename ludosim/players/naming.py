"""A player that is built on another, and its short form: `expert:practice=200k` is `{base: expert, practice: 200k}`.

Each `read_` function raises a ValueError that completes a sentence about the key.
"""

from collections.abc import Mapping

from ludosim import limits
from ludosim.spelling import as_word, quote, read_count, read_share, suggest

BASE = "base"
CHANGES = PRACTICE, SEED, LOOKAHEAD, MISTAKES = "practice", "seed", "lookahead", "mistakes"
MOST_LOOKAHEAD = 2  # rolls


def split_short_form(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The base's name, which may have colons of its own, and the changes as they were typed."""
    parts, changes = text.split(":"), list[tuple[str, str]]()
    while len(parts) > 1 and "=" in parts[-1]:
        key, _, value = parts.pop().partition("=")
        changes.insert(0, (key.strip(), value.strip()))
    return ":".join(parts).strip(), changes


def read_change(key: str, value: object) -> float:
    if key == MISTAKES:
        return read_share(value)
    if key not in CHANGES:
        raise ValueError(f"cannot stand beside a base, which takes no weights. {suggest(key, CHANGES)}")
    count = read_count(value)
    if key == PRACTICE and not limits.LEAST_PRACTICE <= count <= limits.MOST_PRACTICE:
        raise ValueError(f"must be from {limits.LEAST_PRACTICE:,} to {limits.MOST_PRACTICE:,} games, not {count:,}.")
    if key == SEED and not 0 <= count <= limits.SEED:
        raise ValueError(f"must be from 0 to {limits.SEED:,}, not {count:,}.")
    if key == LOOKAHEAD and not 0 <= count <= MOST_LOOKAHEAD:
        raise ValueError(f"must be from 0 to {MOST_LOOKAHEAD} rolls, not {count:,}.")
    return count


def read_changes(typed: list[tuple[str, object]] | list[tuple[str, str]]) -> dict[str, float]:
    changes: dict[str, float] = {}
    for spelled, value in typed:
        key = as_word(spelled)
        try:
            if key in changes:
                raise ValueError("is given twice. Keep one.")
            changes[key] = read_change(key, value)
        except ValueError as error:
            raise ValueError(f"names a player whose {quote(spelled)} {error}") from None
    return changes


def short_form(base: str, changes: Mapping[str, float]) -> str:
    """The one spelling of a player, which is its name in reports."""
    return ":".join([base, *(f"{key}={_written(key, changes[key])}" for key in CHANGES if key in changes)])


def _written(key: str, value: float) -> str:
    if key == MISTAKES:
        return f"{100 * value:.10g}%"
    for size, letter in (10**6, "M"), (10**3, "k"):
        if value and value % size == 0:
            return f"{value // size}{letter}"
    return str(value)
