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
    practice: int = 0  # an expert's games of self-play, if not the default

    @property
    def name(self) -> str:
        """What the result is kept under. A setting at its neutral value has no say."""
        return self.name_with()

    def name_with(self, **changes: object) -> str:
        settings = deciding_settings(self.table.rules) | changes
        if self.kind == EXPERT:
            settings |= {"max_rolls": None, PRACTICE: self.practice}  # it practises under a limit of its own
        text = json.dumps([settings, self.table.seats], sort_keys=True)
        return f"{self.kind}@{hashlib.sha256(text.encode()).hexdigest()[:16]}"


@dataclass(frozen=True)
class Roster:
    """Everyone who can be named. `coach.Coach` adds what the lessons give."""

    own: Mapping[str, Definition] = field(default_factory=dict)
    pinned: Mapping[str, Written] = field(default_factory=dict)  # stock weights that a config fixes, or were found
    bots: Mapping[str, "Bot"] = field(default_factory=dict)
    networks: Mapping[str, bytes] = field(default_factory=dict, repr=False, compare=False)  # by their lessons' names

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*stock_strategies(), *self.own, *self.bots]))

    def read_name(self, typed: object) -> str:
        """The strategy's name as it was defined, or a ValueError that completes a sentence about the key."""
        text = typed.strip() if isinstance(typed, str) else quote(typed)
        if name := find_name(text, self.own) or find_name(text, [*self.names, *self.pinned]):
            return name
        cure = (
            "Write expert, which learns any rules."
            if as_word(text).startswith(f"{EXPERT}@")
            else suggest(text, self.names)
        )
        raise ValueError(f"names {quote(typed)}, which is no strategy. {cure}")

    def lesson(self, name: str, table: Table) -> Lesson | None:
        """What the strategy still has to learn for this table."""
        lesson = self._lesson(name, table)
        return lesson if lesson and lesson.name not in self.pinned and lesson.name not in self.networks else None

    def having(self, learned: Mapping[Lesson, bytes]) -> "Roster":
        """With what these lessons gave: weights as JSON, or a network."""
        weights = {lesson.name: json.loads(result) for lesson, result in learned.items() if lesson.kind == TUNED}
        networks = {lesson.name: result for lesson, result in learned.items() if lesson.kind == EXPERT}
        return replace(self, pinned={**self.pinned, **weights}, networks={**self.networks, **networks})

    def as_stored_before_2(self, tables: Iterable[Table]) -> "Roster":
        """Weights that were tuned under a bounce with no effect are those of the same game without it."""
        lessons = (Lesson(TUNED, table) for table in tables if table.rules.finish == "home_stretch")
        names = {lesson.name: lesson.name_with(overshoot="bounce") for lesson in lessons}
        moved = {name: self.pinned[old] for name, old in names.items() if old in self.pinned}
        return replace(self, pinned={**moved, **self.pinned})

    def player(self, name: str, table: Table) -> Player:
        """Its lesson, if it has one, must have been learned."""
        if name in self.bots:
            return self.bots[name]
        if (lesson := self._lesson(name, table)) and lesson.kind == EXPERT:
            from ludosim.players.expert import Expert  # it brings NumPy, which `rules` and `moves` start faster without

            return Expert(self.networks[lesson.name], mistakes=self._mistakes(name))
        return replace(scale(self.written(name, table) or {}, table.rules), mistakes=self._mistakes(name))

    def nature(self, name: str, table: Table) -> object:
        """Equal for two strategies that play alike wherever their rules give the same games."""
        lesson = self._lesson(name, table)
        return (lesson.practice, self._mistakes(name)) if lesson and lesson.kind == EXPERT else self.player(name, table)

    def written(self, name: str, table: Table) -> Written | None:
        """The weights behind a strategy, if it is made of weights."""
        if listed := self.pin(name, table):
            return self.pinned[listed] if listed in self.pinned else stock_weights()[listed]
        return self.own.get(self.root(name))

    def pin(self, name: str, table: Table) -> str | None:
        """The name under which the stock weights behind a strategy are listed, if there are any."""
        root = self.root(name)
        if root in self.own or root in self.bots or self.has_network(name, table):
            return None
        return Lesson(TUNED, table).name if root == TUNED else _expert_of(table) if root == EXPERT else root

    def has_network(self, name: str, table: Table) -> bool:
        """Where a stored run pinned weights as its expert, those play."""
        return self.is_stock(self.root(name), EXPERT) and _expert_of(table) not in self.pinned

    def anyone_passes(self, names: Iterable[str], table: Table) -> bool:
        """Whether one of these ever ends a turn with moves left. Without that, `must_move` changes no game."""
        roots = set(map(self.root, names))
        weighs = any(PASS in self.own.get(root, self.pinned.get(root, {})) for root in roots)
        return weighs or any(root in self.bots or self.has_network(root, table) for root in roots)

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

    def _lesson(self, name: str, table: Table) -> Lesson | None:
        lineage = self._lineage(name)
        if not (self.has_network(name, table) or self.is_stock(lineage[-1], TUNED)):
            return None
        practice = next(filter(None, (self.own[each].get(PRACTICE) for each in lineage[:-1])), 0)
        return Lesson(lineage[-1], Table(table.rules, seats=table.seats) if table.handicap else table, practice)

    def _mistakes(self, name: str) -> int:
        flawless = math.prod(1 - self.own[each].get(MISTAKES, 0) for each in self._lineage(name)[:-1])
        return as_mistakes(1 - flawless)

    def _lineage(self, name: str) -> list[str]:
        lineage = [name]
        while BASE in self.own.get(lineage[-1], {}):
            lineage.append(self.own[lineage[-1]][BASE])
        return lineage


def _expert_of(table: Table) -> str:
    return f"{EXPERT}@{table.rules.preset}"


@cache
def _stock() -> dict[str, Any]:
    return packaged_yaml(__package__, "stock.yaml")


@cache
def stock_weights() -> dict[str, Written]:
    weighed = {name: entry["weights"] for name, entry in _stock().items() if "weights" in entry}
    return {name: {key: float(weight) for key, weight in weights.items()} for name, weights in weighed.items()}


def stock_strategies() -> dict[str, str]:
    """Each one's name, with a line about it."""
    return {name: entry["about"] for name, entry in _stock().items()}


def is_reserved(name: str) -> bool:
    return find_name(name, stock_strategies()) is not None or is_pin(as_word(name))


def is_pin(name: str) -> bool:
    """Whether weights can be pinned under it, besides the stock strategies' own names."""
    return re.fullmatch(rf"{TUNED}@[0-9a-f]{{16}}|{EXPERT}@[\w-]+", name) is not None
