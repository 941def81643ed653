"""The players and settings that are remembered from one day to the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import PlainSerializer, PlainValidator

from ludosim.rules.ruleset import Rules, as_mapping, as_stored_rules
from ludosim.rules.table import Table
from ludosim.tui.state.players import Player, fault_in_players, reseat

FirstDie = Literal["higher", "lower", "top"]
Pace = Literal["slow", "normal", "fast", "instant"]


def _read_rules(stored: object) -> Rules:
    if isinstance(stored, Rules):
        return stored
    if not isinstance(stored, Mapping):
        raise ValueError("rules are written setting by setting")
    return as_stored_rules(stored)


# Every setting is written out, so a file means the same game even after its preset has changed.
StoredRules = Annotated[Rules, PlainValidator(_read_rules), PlainSerializer(as_mapping)]


@dataclass(frozen=True)
class Setup:
    """What a game starts from."""

    rules: StoredRules
    players: tuple[Player, ...]

    def __post_init__(self) -> None:
        self.table()  # refuses seats that the board does not have
        if not any(player.human for player in self.players):
            raise ValueError(fault_in_players(self.players))

    @classmethod
    def default(cls) -> "Setup":
        rules = Rules()
        return cls(rules, reseat((), Table(rules).seats))

    def table(self) -> Table:
        return Table(self.rules, seats=[player.seat for player in self.players])

    def fitted(self, rules: Rules, count: int | None = None, seats: Sequence[int] | None = None) -> "Setup":
        """These players under other rules, or in another number. A full board stays full."""
        if count is None and seats is None:
            if rules.arms == self.rules.arms:
                return replace(self, rules=rules)
            if len(self.players) < self.rules.arms:
                count = min(len(self.players), rules.arms)
        return Setup(rules, reseat(self.players, Table(rules, count, seats).seats))


@dataclass(frozen=True)
class Manner:
    """The settings that change no rule."""

    first_die: FirstDie = "higher"
    center_shows_mover: bool = True
    pace: Pace = "normal"


@dataclass(frozen=True)
class Preferences:
    setup: Setup = field(default_factory=Setup.default)  # of the next game
    manner: Manner = Manner()
