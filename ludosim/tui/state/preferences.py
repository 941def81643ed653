"""The players and settings that are remembered from one day to the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from pydantic import PlainSerializer, PlainValidator

from ludosim.formats import FORMAT
from ludosim.rules.ruleset import Rules, as_mapping, as_rules, changes_from, with_changes
from ludosim.rules.settings import change_label, label_of, plain_value
from ludosim.rules.table import Handicap, Table, read_handicap
from ludosim.tui.state.players import FEWEST_IN_TEAMS, Player, fault_in_players, reseat

FirstDie = Literal["higher", "lower", "top"]
Pace = Literal["slow", "normal", "fast", "instant"]
Doubles = Literal["none", "first_doubles", "doubles"]
_DOUBLES: tuple[Doubles, ...] = ("doubles", "first_doubles")


def _read_rules(stored: object) -> Rules:
    if isinstance(stored, Rules):
        return stored
    if not isinstance(stored, Mapping):
        raise ValueError("rules are written setting by setting")
    return as_rules(stored)


def _read_handicap(stored: object) -> Handicap:
    if not isinstance(stored, Mapping):
        raise ValueError("a handicap is written setting by setting")
    return read_handicap(stored)


def _write_handicap(handicap: Handicap) -> object:
    return plain_value(dict(handicap))


StoredHandicap = Annotated[Handicap, PlainValidator(_read_handicap), PlainSerializer(_write_handicap)]
# Every setting is written out, so a file means the same game even after its preset has changed.
StoredRules = Annotated[Rules, PlainValidator(_read_rules), PlainSerializer(as_mapping)]


@dataclass(frozen=True)
class Setup:
    """What a game starts from."""

    rules: StoredRules
    players: tuple[Player, ...]
    handicap: StoredHandicap = ()  # of the first player

    def __post_init__(self) -> None:
        self.table()  # refuses seats that the board does not have
        if not any(player.human for player in self.players):
            raise ValueError(fault_in_players(self.players))

    @classmethod
    def default(cls) -> "Setup":
        rules = Rules()
        return cls(rules, reseat((), Table(rules).seats))

    def table(self) -> Table:
        return Table(self.rules, seats=[player.seat for player in self.players], handicap=self.handicap)

    def fitted(
        self, rules: Rules, handicap: Handicap, count: int | None = None, seats: Sequence[int] | None = None
    ) -> "Setup":
        """These players under other rules, or in another number."""
        if count is None and seats is None:
            count = self._count_under(rules)
            if (count, rules.arms) == (len(self.players), self.rules.arms):
                return Setup(rules, self.players, handicap)
        return Setup(rules, reseat(self.players, Table(rules, count, seats).seats), handicap)

    def _count_under(self, rules: Rules) -> int:
        """A full board stays full, and teams are made up to an even number."""
        count = len(self.players) if len(self.players) < self.rules.arms else rules.arms
        if rules.teams and rules.arms >= FEWEST_IN_TEAMS:
            return min(max(count + count % 2, FEWEST_IN_TEAMS), rules.arms - rules.arms % 2)
        return min(count, rules.arms)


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
    format: int = field(default=FORMAT, init=False)


class HouseRules(NamedTuple):
    dice: int
    enter_on_one: bool
    doubles: Doubles
    finish: str
    teams: bool

    @classmethod
    def of(cls, rules: Rules) -> "HouseRules":
        doubles: Doubles = next((kind for kind in _DOUBLES if kind in rules.extra_roll_on), "none")
        return cls(rules.dice, 1 in rules.entry_rolls, doubles, rules.finish, rules.teams)

    def applied_to(self, rules: Rules) -> Rules:
        """Raises InputError if the result cannot be played."""
        if self == HouseRules.of(rules):
            return rules
        other_faces = [face for face in rules.entry_rolls if face != 1]
        other_earners = [earner for earner in rules.extra_roll_on if earner not in _DOUBLES]
        changes = {
            "dice": self.dice,
            "entry_rolls": [1, *other_faces] if self.enter_on_one else other_faces or Rules(rules.preset).entry_rolls,
            "extra_roll_on": other_earners if self.doubles == "none" else [*other_earners, self.doubles],
            "finish": self.finish,
            "teams": self.teams,
        }
        return with_changes(rules, changes)


def custom_rules(rules: Rules, handicap: Handicap, first_player: str) -> list[str]:
    """In plain words, all that is not as the preset has it."""
    preset = Rules(rules.preset)
    changes = [change_label(key, getattr(preset, key), value) for key, value in changes_from(preset, rules).items()]
    return changes + [f"{label_of(key, value)}, for {first_player} only" for key, value in handicap]
