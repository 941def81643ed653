"""The rules that the Settings dialog offers by name, and the settings that they stand for."""

from typing import Literal, NamedTuple

from ludosim.rules.ruleset import Rules, changes_from, with_changes
from ludosim.rules.settings import label_of
from ludosim.rules.table import Handicap

Doubles = Literal["none", "first_doubles", "doubles"]
_DOUBLES: tuple[Doubles, ...] = ("doubles", "first_doubles")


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
    changes = [label_of(key, value) for key, value in changes_from(Rules(rules.preset), rules).items()]
    return changes + [f"{label_of(key, value)}, for {first_player} only" for key, value in handicap]
