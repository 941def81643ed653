"""The value of the setting `jumps`, and how people type it."""

import re
from collections.abc import Mapping
from typing import Any, NoReturn

from pydantic_core import CoreSchema, core_schema

from ludosim.spelling import quote, read_count, read_word

MOST_JUMPS = 16
_PAIR = re.compile(r"(\d+)\s*(?:[-–—:=]?>|[-–—:→]|to)\s*(\d+)")
_FORM = "Write pairs of a near and a far square, such as {5: 12, 12: 18} or 5-12,12-18."


class Jumps(dict[int, int]):
    """The far square of each near one. It cannot change, so that rules stay hashable."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Jumps, (dict(self),)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(read_jumps)

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("rules cannot be changed; make new ones")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


def read_jumps(value: object) -> Jumps:
    jumps: dict[int, int] = {}
    for typed in _pairs(value):
        try:
            near, far = map(read_count, typed)
        except ValueError:
            raise ValueError(f"cannot have {quote(typed[0])}: {quote(typed[1])}. {_FORM}") from None
        if near in jumps:
            raise ValueError(f"has two jumps from {near}. Keep one.")
        if near < 2 or far < 1:
            raise ValueError(f"cannot go from {near} to {far}. A jump leaves from 2 or later, and ends on 1 or later.")
        jumps[near] = far
    if len(jumps) > MOST_JUMPS:
        raise ValueError(f"has {len(jumps)} pairs, and the most is {MOST_JUMPS}. Remove some.")
    return Jumps(sorted(jumps.items()))


def _pairs(value: object) -> list[tuple[object, object]]:
    if isinstance(value, Mapping):
        # YAML reads {5:12} and {5-12} as a key with no value.
        return [pair for near, far in value.items() for pair in (_pairs(near) if far is None else [(near, far)])]
    if isinstance(value, list | tuple):
        return [pair for item in value for pair in _pairs(item)]
    if value is None or read_word(value) == "none":
        return []
    if not isinstance(value, str) or _PAIR.sub("", value).strip("{}[],; "):
        raise ValueError(f"cannot be {quote(value)}. {_FORM}")
    return _PAIR.findall(value)
