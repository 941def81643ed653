"""The names of strategies, stock or the user's own, and the player that each stands for at a table."""

import hashlib
import json
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from ludosim.files import packaged_yaml
from ludosim.players.features import PASS
from ludosim.players.player import Player, as_mistakes
from ludosim.players.weights import Written, scale
from ludosim.rules.settings import deciding_settings
from ludosim.rules.table import Table
from ludosim.spelling import as_word, find_name, quote, suggest

if TYPE_CHECKING:
    from ludosim.engine.bots import Bot

EXPERT, TUNED, SENSIBLE = "expert", "tuned", "mixed"
BASE, MISTAKES, PRACTICE = "base", "mistakes", "practice"

Definition = Mapping[str, Any]  # a strategy of one's own: its weights, or else a BASE and what it changes


class Lesson(NamedTuple):
    """What a strategy must learn before it can play: once for each rules and seats."""

    kind: str
    table: Table

    @property
    def name(self) -> str:
        """What the result is kept under. A setting at its neutral value has no say."""
        text = json.dumps([deciding_settings(self.table.rules), self.table.seats], sort_keys=True)
        return f"{self.kind}@{hashlib.sha256(text.encode()).hexdigest()[:16]}"


@dataclass(frozen=True)
class Roster:
    """Everyone who can be named. `coach.Coach` adds what the lessons give."""

    own: Mapping[str, Definition] = field(default_factory=dict)
    pinned: Mapping[str, Written] = field(default_factory=dict)  # stock weights that a config fixes, or were found
    bots: Mapping[str, "Bot"] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*stock_strategies(), *self.own, *self.bots]))

    def read_name(self, typed: object) -> str:
        """The strategy's name as it was defined, or a ValueError that completes a sentence about the key."""
        text = typed.strip() if isinstance(typed, str) else quote(typed)
        if name := find_name(text, self.own) or find_name(text, [*self.names, *self.pinned, *stock_weights()]):
            return name
        raise ValueError(f"names {quote(typed)}, which is no strategy. {suggest(text, self.names)}")

    def lesson(self, name: str, table: Table) -> Lesson | None:
        """What the strategy still has to learn for this table."""
        root = self.root(name)
        lesson = Lesson(root, Table(table.rules, seats=table.seats)) if self.is_stock(root, TUNED) else None
        return lesson if lesson and lesson.name not in self.pinned else None

    def player(self, name: str, table: Table) -> Player:
        """Its lesson, if it has one, must have been learned."""
        if name in self.bots:
            return self.bots[name]
        return replace(scale(self.written(name, table) or {}, table.rules), mistakes=self._mistakes(name))

    def nature(self, name: str, table: Table) -> object:
        """Equal for two strategies that play alike."""
        return self.player(name, table)

    def written(self, name: str, table: Table) -> Written | None:
        """The weights behind a strategy, if it is made of weights."""
        root = self.root(name)
        if listed := self.pin(name, table):
            return self.pinned[listed] if listed in self.pinned else stock_weights()[listed]
        return self.own.get(root)

    def pin(self, name: str, table: Table) -> str | None:
        """The name under which the stock weights behind a strategy are listed, if there are any."""
        root = self.root(name)
        if root in self.own or root in self.bots:
            return None
        return {TUNED: Lesson(TUNED, table).name, EXPERT: f"{EXPERT}@{table.rules.preset}"}.get(root, root)

    def anyone_passes(self, names: Iterable[str]) -> bool:
        """Whether one of these ever ends a turn with moves left. Without that, `must_move` changes no game."""
        roots = set(map(self.root, names))
        return any(root in self.bots or PASS in self.own.get(root, self.pinned.get(root, {})) for root in roots)

    def has_network(self, name: str, table: Table) -> bool:
        return False

    def only(self, names: Iterable[str]) -> "Roster":
        """Without those of the user's own that these do not need."""
        needed = {each for name in names for each in self._lineage(name)}
        return replace(self, own={name: each for name, each in self.own.items() if name in needed})

    def root(self, name: str) -> str:
        """The strategy that this one is built on in the end, which may be itself."""
        return self._lineage(name)[-1]

    def is_stock(self, name: str, kind: str) -> bool:
        """A stored run may have had its own strategy under a name that is stock today."""
        return name == kind and name not in self.own

    def _mistakes(self, name: str) -> int:
        flawless = math.prod(1 - self.own[each].get(MISTAKES, 0) for each in self._lineage(name)[:-1])
        return as_mistakes(1 - flawless)

    def _lineage(self, name: str) -> list[str]:
        lineage = [name]
        while BASE in self.own.get(lineage[-1], {}):
            lineage.append(self.own[lineage[-1]][BASE])
        return lineage


@cache
def _stock() -> dict[str, Any]:
    return packaged_yaml(__package__, "stock.yaml")


@cache
def stock_weights() -> dict[str, Written]:
    weighed = {name: entry["weights"] for name, entry in _stock().items() if "weights" in entry}
    weighed |= {f"{EXPERT}@{preset}": each for preset, each in packaged_yaml(__package__, "experts.yaml").items()}
    return {name: {key: float(weight) for key, weight in weights.items()} for name, weights in weighed.items()}


def stock_strategies() -> dict[str, str]:
    """Each one's name, with a line about it."""
    return {name: entry["about"] for name, entry in _stock().items()}


def is_reserved(name: str) -> bool:
    return find_name(name, stock_strategies()) is not None or is_pin(as_word(name))


def is_pin(name: str) -> bool:
    """Whether weights can be pinned under it, besides the stock strategies' own names."""
    return re.fullmatch(rf"{TUNED}@[0-9a-f]{{16}}|{EXPERT}@[\w-]+", name) is not None
