"""The names of strategies, stock or the user's own, and the player that each stands for at a table."""

import hashlib
import json
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

from ludosim import limits
from ludosim.files import packaged_yaml
from ludosim.players.features import PASS
from ludosim.players.naming import (
    BASE,
    CHANGES,
    LOOKAHEAD,
    MISTAKES,
    PRACTICE,
    SEED,
    read_changes,
    short_form,
    split_short_form,
)
from ludosim.players.player import Player, as_mistakes
from ludosim.players.weights import Written, scale
from ludosim.rules.settings import deciding_settings
from ludosim.rules.table import Table
from ludosim.spelling import as_word, find_name, quote, suggest

EXPERT, TUNED, SENSIBLE = "expert", "tuned", "mixed"
LEARNERS = EXPERT, TUNED

Definition = Mapping[str, Any]  # a strategy's weights, or else a BASE and what it changes
Bots = Mapping[str, Player]  # the user's Python functions, by name


class Lesson(NamedTuple):
    """What a strategy must learn before it can play: once for each rules and seats."""

    kind: str
    table: Table
    practice: int = 0  # an expert's games of self-play, if not the default
    seed: int = 0  # another one gives another run of the learning

    @property
    def name(self) -> str:
        """What the result is kept under, in stored runs too. A setting at its neutral value has no say."""
        settings = deciding_settings(self.table.rules)
        if self.kind == EXPERT:
            settings |= {"max_rolls": None, PRACTICE: self.practice}  # it practises under a limit of its own
        elif self.practice:
            settings |= {PRACTICE: self.practice}
        if self.seed:
            settings |= {SEED: self.seed}
        return lesson_name(self.kind, settings, self.table.seats)


def lesson_name(kind: str, settings: Mapping[str, object], seats: tuple[int, ...]) -> str:
    text = json.dumps([settings, seats], sort_keys=True)
    return f"{kind}@{hashlib.sha256(text.encode()).hexdigest()[:16]}"


@dataclass(frozen=True)
class Roster:
    """Everyone who can be named. `coach.Coach` adds what the lessons give."""

    own: Mapping[str, Definition] = field(default_factory=dict)
    # Weights that play in a stock strategy's place: under its name at any table, or under a lesson's at that one.
    pinned: Mapping[str, Written] = field(default_factory=dict)
    bots: Bots = field(default_factory=dict)
    networks: Mapping[str, bytes] = field(default_factory=dict, repr=False, compare=False)  # by their lessons' names

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*stock_strategies(), *levels(), *self.own, *self.bots]))

    def read_name(self, typed: object) -> str:
        """The name of a player, from a name, a short form or a mapping with a base.

        Raises a ValueError that completes a sentence about the key.
        """
        name = self.spelling_of(typed)
        if fault := self.fault_of(name):
            raise ValueError(f"names {quote(name)}, whose {fault}")
        return name

    def spelling_of(self, typed: object) -> str:
        """As `read_name`, but for the checks that need every definition to be known."""
        further: list[tuple[str, object]] = []
        if isinstance(typed, Mapping):
            further = [(key, value) for key, value in typed.items() if as_word(key) != BASE]
            if len(further) == len(typed):
                raise ValueError("has no base to build on. Add one, or define weights under `strategies` by a name.")
            typed = next(value for key, value in typed.items() if as_word(key) == BASE)
        text = typed.strip() if isinstance(typed, str) else quote(typed)
        base, changes = (text, []) if self._find(text) else split_short_form(text)
        if not (name := self._find(base)):
            is_in_short = base.rpartition(":")[2].strip().startswith(CHANGES) or self._find(base.partition(":")[0])
            cure = "Write each change as KEY=VALUE, as in expert:lookahead=1." if is_in_short else ""
            raise ValueError(f"names {quote(base)}, which is no strategy. {cure or suggest(base, self.names)}")
        return short_form(name, read_changes([*changes, *further]))

    def fault_of(self, name: str) -> str | None:
        """What is wrong with the way that a player is built. It begins with the key to mend."""
        try:
            *built, root = self._lineage(name)
        except ValueError as circle:
            return str(circle)
        if built and root in self.bots:
            return f"base cannot be the bot {quote(root)}. Let its own code make the mistakes."
        for key, bases in (PRACTICE, LEARNERS), (SEED, LEARNERS), (LOOKAHEAD, (EXPERT,)):
            if root not in bases and any(key in self.definition(each) for each in built):
                return f"{key} needs {' or '.join(bases)} as its base, and {quote(root)} is none. Remove it."
        return None

    def relearned(self, name: str, seed: int) -> str:
        """The name of the same player after another run of its learning, if it has any."""
        if not seed or not any(self.is_learner(name, kind) for kind in LEARNERS):
            return name
        changes = {} if name in self.names else self.definition(name)
        later = (self._inherited(name, SEED) + seed) % (limits.SEED + 1)
        return short_form(changes.get(BASE, name), {**changes, SEED: later})

    def definition(self, name: str) -> Definition:
        """Empty for a bot, and for a stock strategy that is built on no other."""
        if name in self.own or name in self.bots:
            return self.own.get(name, {})
        if name in levels():
            return levels()[name]
        base, changes = split_short_form(name)
        return {BASE: base, **read_changes(changes)} if changes else {}

    def lesson(self, name: str, table: Table) -> Lesson | None:
        """What the strategy still has to learn for this table."""
        lesson = self._lesson(name, table)
        return lesson if lesson and lesson.name not in self.networks else None

    def having(self, learned: Mapping[Lesson, bytes]) -> "Roster":
        """With what these lessons gave: weights as JSON, or a network."""
        weights = {lesson.name: json.loads(result) for lesson, result in learned.items() if lesson.kind == TUNED}
        networks = {lesson.name: result for lesson, result in learned.items() if lesson.kind == EXPERT}
        return replace(self, pinned={**self.pinned, **weights}, networks={**self.networks, **networks})

    def player(self, name: str, table: Table) -> Player:
        """Its lesson, if it has one, must have been learned."""
        if name in self.bots:
            return self.bots[name]
        mistakes = self._mistakes(name)
        if (lesson := self._lesson(name, table)) and lesson.kind == EXPERT:
            from ludosim.players.expert import Expert  # it brings NumPy, which `rules` and `moves` start faster without

            return Expert(self.networks[lesson.name], mistakes=mistakes, lookahead=self._inherited(name, LOOKAHEAD))
        return replace(scale(self.written(name, table) or {}, table.rules), mistakes=mistakes)

    def nature(self, name: str, table: Table) -> object:
        """Equal for two strategies that play alike wherever their rules give the same games."""
        if self.has_network(name, table):
            return *(self._inherited(name, key) for key in (PRACTICE, SEED, LOOKAHEAD)), self._mistakes(name)
        return self.player(name, table)

    def written(self, name: str, table: Table) -> Written | None:
        """The weights behind a strategy, if it is made of weights."""
        if listed := self.pin(name, table):
            return self.pinned[listed] if listed in self.pinned else stock_weights()[listed]
        return self.own.get(self.root(name))

    def pin(self, name: str, table: Table) -> str | None:
        """The name under which the stock weights behind a strategy are listed, if there are any."""
        root = self.root(name)
        if root in self.own or root in self.bots:
            return None
        if root not in LEARNERS:
            return root
        of_table = Lesson(root, table, self._inherited(name, PRACTICE), self._inherited(name, SEED)).name
        if listed := next((each for each in (of_table, root) if each in self.pinned), None):
            return listed
        return of_table if root == TUNED else None

    def has_network(self, name: str, table: Table) -> bool:
        return self.is_learner(name, EXPERT) and not (self.pinned and self.pin(name, table))

    def is_learner(self, name: str, kind: str) -> bool:
        """Whether a strategy is built on this one of the LEARNERS, with no weights in its place at every table."""
        return self.root(name) == kind and kind not in self.own and kind not in self.pinned

    def anyone_passes(self, names: Iterable[str], table: Table) -> bool:
        """Whether one of these ever ends a turn with moves left."""
        return any(self._passes(name, table) for name in set(names))

    def only(self, names: Iterable[str]) -> "Roster":
        """Without those of the user's own that these do not need."""
        needed = {each for name in names for each in self._lineage(name)}
        return replace(self, own={name: each for name, each in self.own.items() if name in needed})

    def definitions(self, names: Iterable[str]) -> dict[str, Definition]:
        """The user's own, and the levels that these need: what is stored, so that it outlives a change to a level."""
        needed = (each for name in names for each in self._lineage(name) if each not in self.bots)
        return {**self.own, **{name: self.definition(name) for name in needed if name in levels()}}

    def root(self, name: str) -> str:
        """The strategy that this one is built on in the end, which may be itself."""
        return self._lineage(name)[-1]

    def _find(self, text: str) -> str | None:
        return find_name(text, [*self.own, *self.bots]) or find_name(text, self.names)

    def _passes(self, name: str, table: Table) -> bool:
        if name in self.bots or self.has_network(name, table) or self.lesson(name, table):
            return True
        return PASS in (self.written(name, table) or {})

    def _lesson(self, name: str, table: Table) -> Lesson | None:
        root = self.root(name)
        if root not in LEARNERS or not self.is_learner(root, root) or self.pin(name, table) in self.pinned:
            return None
        without_handicap = Table(table.rules, seats=table.seats) if table.handicap else table
        return Lesson(root, without_handicap, self._inherited(name, PRACTICE), self._inherited(name, SEED))

    def _inherited(self, name: str, key: str) -> int:
        """The value that the nearest of a player and its bases gives, or 0."""
        definitions = map(self.definition, self._lineage(name)[:-1])
        return int(next((each[key] for each in definitions if key in each), 0))

    def _mistakes(self, name: str) -> int:
        flawless = math.prod(1 - self.definition(each).get(MISTAKES, 0) for each in self._lineage(name)[:-1])
        return as_mistakes(1 - flawless)

    def _lineage(self, name: str) -> list[str]:
        """The player, its base, that one's base, and so on."""
        lineage = [name]
        while base := self.definition(lineage[-1]).get(BASE):
            if base in lineage:
                circle = " → ".join(map(quote, [*lineage, base]))
                raise ValueError(f"base leads in a circle: {circle}. Build one of them on weights or a stock strategy.")
            lineage.append(base)
        return lineage


@cache
def _stock() -> dict[str, Any]:
    return packaged_yaml(__package__, "stock.yaml")


@cache
def stock_weights() -> dict[str, Written]:
    weighed = {name: entry["weights"] for name, entry in _stock().items() if "weights" in entry}
    return {name: {key: float(weight) for key, weight in weights.items()} for name, weights in weighed.items()}


def stock_strategies() -> dict[str, str]:
    """Each one's name, with a line about it. The levels are not among them."""
    return {name: entry["about"] for name, entry in _stock().items() if BASE not in entry}


@cache
def levels() -> dict[str, Definition]:
    """Stock opponents for people. A user's own strategy of such a name comes first."""
    return {name: entry for name, entry in _stock().items() if BASE in entry}


def is_reserved(name: str) -> bool:
    return find_name(name, stock_strategies()) is not None or is_lesson_name(as_word(name))


def is_lesson_name(name: str) -> bool:
    return re.fullmatch(rf"({TUNED}|{EXPERT})@[0-9a-f]{{16}}", name) is not None
