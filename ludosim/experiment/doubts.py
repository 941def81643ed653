"""Configs that are valid YAML, and may not mean what their author thinks."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ludosim.experiment.source import Node
from ludosim.rules.presets import presets
from ludosim.spelling import find_name

_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([, ])[0-9]{3}(?:\1[0-9]{3})*")


class Thousands(NamedTuple):
    """A list of numbers such as `1,500, 20,250`, read both ways."""

    split: list[str]
    whole: list[str]

    @property
    def has_padding(self) -> bool:
        return any(len(number) > 1 and number.startswith("0") for number in self.split)

    @property
    def split_is_unlikely(self) -> bool:
        """Nobody writes a value as 000, nor spaces a list unevenly and also puts it in no order."""
        values = list(map(int, self.split))
        return self.has_padding or (len(self.whole) > 1 and sorted(values) not in (values, values[::-1]))


def thousands_in(node: Node) -> Thousands | None:
    """Both readings, if the marks between a list's numbers could as well be marks of thousands."""
    text = node.value
    if isinstance(text, list) and all(isinstance(item.value, str) and item.value.isdecimal() for item in text):
        text = "".join(("," if item.is_joined else ", ") + item.value for item in text)
    if not isinstance(text, str):
        return None
    groups = [group for group in re.split(r", +|; *", text.strip("[] ")) if group]
    if not all(re.fullmatch("[0-9]{1,20}", group) or _THOUSANDS.fullmatch(group) for group in groups):
        return None
    split = re.findall("[0-9]+", text)
    return Thousands(split, [re.sub("[, ]", "", group) for group in groups]) if len(split) > len(groups) else None


def is_preset(name: str) -> bool:
    return find_name(name, presets()) is not None


def cut_short_form(entries: Sequence[tuple[str, Node]]) -> tuple[str, Node] | None:
    """A variant such as `ludo:entry_rolls=1,6` that brackets have cut in two at its comma, put together again."""
    for (_, before), (name, node) in pairwise(entries):
        is_stray = node.is_joined and node.value in (None, name) and not is_preset(name.partition(":")[0])
        if is_stray and isinstance(before.value, str) and "=" in before.value:
            return f"{before.value},{name}", node
    return None
