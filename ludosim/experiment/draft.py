"""A config between its text and its variants."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ludosim.experiment.goals import Goal
from ludosim.experiment.source import Node, Origin


class Typed(NamedTuple):
    value: Any  # checked, or FAULTY
    origin: Origin


FAULTY = object()
Layer = dict[str, Typed]


class Claim(NamedTuple):
    """What the name of a variant with no changes says that it plays."""

    keys: Layer
    origin: Origin
    cure: str  # the line that would play it


@dataclass
class Draft:
    """A config whose values are each valid, and not yet combined."""

    top: Layer = field(default_factory=dict)
    rules: Layer = field(default_factory=dict)
    flags: Layer = field(default_factory=dict)
    variants: dict[str, Layer] = field(default_factory=dict)
    claims: dict[str, Claim] = field(default_factory=dict)
    sweep: dict[str, list[Typed]] = field(default_factory=dict)
    goals: list[Goal] = field(default_factory=list)
    search: Node = field(default=Node(None, Origin()))  # unchecked, since only `design` reads it
    strategies: dict[str, Mapping[str, float]] = field(default_factory=dict)
    stock_weights: dict[str, Mapping[str, float]] = field(default_factory=dict)
