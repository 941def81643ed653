"""A config as a tree of values that know where they were typed, and the list of what is wrong with it."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ludosim import limits
from ludosim.errors import InputError, Origin
from ludosim.rules.ruleset import Rules, as_mapping

_MOST_MISTAKES = 200


class Node(NamedTuple):
    """`value` is a dict or list of nodes, None, or a scalar. A file's scalars stay text until their key is known."""

    value: Any
    origin: Origin
    is_joined: bool = False  # only a comma, with no space, parts it from the unquoted text before it

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        return [node.plain() for node in self.value] if isinstance(self.value, list) else self.value

    def changed_to(self, value: Any) -> "Node":
        """The tree of this plain value, in which whatever was here before keeps its line."""
        if value == self.plain():
            return self
        if not (isinstance(value, dict) and isinstance(self.value, dict)):
            return from_python(value, self.origin)
        absent = Node(None, self.origin)
        return Node({key: self.value.get(key, absent).changed_to(item) for key, item in value.items()}, self.origin)


@dataclass
class Remarks:
    """Mistakes and warnings, gathered so that the user sees them all at once. Each is said once."""

    mistakes: dict[tuple[Origin, str], str] = field(default_factory=dict)
    warnings: dict[tuple[Origin, str], str] = field(default_factory=dict)

    def mistake(self, origin: Origin, message: str, context: str = "") -> None:
        self.mistakes.setdefault((origin, message), origin.prefix(context + message))
        if len(self.mistakes) == _MOST_MISTAKES:
            self.raise_mistakes()

    def warn(self, origin: Origin, message: str, context: str = "") -> None:
        self.warnings.setdefault((origin, message), origin.prefix(context + message))

    def raise_mistakes(self) -> None:
        lines = [self.mistakes[key] for key in sorted(self.mistakes, key=lambda key: key[0].line)]
        if len(lines) >= _MOST_MISTAKES:
            lines.append(f"Stopped after {_MOST_MISTAKES} mistakes. Check that this is a ludosim config.")
        if lines:
            raise InputError("\n".join(lines))


def from_python(value: object, origin: Origin) -> Node:
    return _wrap(value, origin, 0, iter(range(limits.VALUES)))


def _wrap(value: Any, origin: Origin, depth: int, allowance: Iterator[int]) -> Node:
    if depth > limits.NESTING or next(allowance, None) is None:
        raise InputError(f"The config is over the limit of {limits.NESTING} levels or {limits.VALUES:,} values.")
    if isinstance(value, Rules):
        value = as_mapping(value)
    elif hasattr(value, "tolist"):  # NumPy's arrays and numbers
        value = value.tolist()
    if isinstance(value, Mapping):
        entries = {str(key): _wrap(item, origin, depth + 1, allowance) for key, item in value.items()}
        if len(entries) < len(value):
            raise InputError("Two keys of the config read the same as text, such as 2 and '2'. Rename one.")
        return Node(entries, origin)
    if isinstance(value, list | tuple | range | set | frozenset):
        return Node([_wrap(item, origin, depth + 1, allowance) for item in value], origin)
    return Node(os.fspath(value) if isinstance(value, os.PathLike) else value, origin)
