"""Which single change of a setting would leave fewer of a log's games with a fault."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from ludosim.errors import InputError
from ludosim.rules.presets import presets
from ludosim.rules.ruleset import Rules, with_changes
from ludosim.rules.settings import FACES, KINDS, SETTINGS, alternatives, label_of, written
from ludosim.studies.review.following import UNCLEAR, Follower

_TRIED_ON = 48  # faulty games of each batch. A change that mends none of them is tried no further.
# These allow the same moves, whatever their values.
_NO_MATTER = ("first_player", "die_weights", "max_rolls", "home_points", "capture_points")


class Explanation(NamedTuple):
    faults: int  # games that still have one
    freedom: float  # of two changes that mend as much, the one that allows fewer other moves is the likelier
    key: str
    value: object

    @property
    def text(self) -> str:
        return f"{self.key}={written(self.value)}"

    @property
    def label(self) -> str:
        return label_of(self.key, self.value)


def explain(
    followed: Sequence[Follower], each_of: Callable[..., Iterator[Explanation | None]] = map
) -> list[Explanation]:
    """The best first. `each_of` may be a pool's `map`."""
    faults, rules = sum(int(each.is_faulty.sum()) for each in followed), followed[0].table.rules

    def tried(change: tuple[str, object]) -> Explanation | None:
        with suppress(InputError):
            changed = with_changes(rules, dict([change]))
            if any(_mends_one(each, changed) for each in sorted(followed, key=lambda f: -f.is_faulty.sum())[:3]):
                again = [Follower(each.log, each.table.with_rules(changed), each.games).follow() for each in followed]
                left = sum(int(each.is_faulty.sum()) for each in again)
                return Explanation(left, round(sum(each.freedom for each in again), 6), *change)
        return None

    found = filter(None, each_of(tried, _changes(rules) if faults else ()))
    return sorted((each for each in found if each.faults < faults), key=lambda each: each[:2])


def fitting_preset(followed: Follower) -> str | None:
    """The preset that most of a sample of these games follow, if there is one."""
    games, faults = followed.games[:_TRIED_ON], {}
    for name in presets():
        with suppress(InputError):
            trial = Follower(followed.log, followed.table.with_rules(Rules(name)), games).follow()
            if 2 * (left := int((trial.ending >= UNCLEAR).sum())) < len(games):
                faults[name] = left, trial.freedom
    return min(faults, key=faults.__getitem__, default=None)


def _mends_one(followed: Follower, rules: Rules) -> bool:
    faulty = np.flatnonzero(followed.is_faulty)
    if not len(some := faulty[:: max(len(faulty) // _TRIED_ON, 1)]):
        return False
    trial = Follower(followed.log, followed.table.with_rules(rules), followed.games[some])
    return not trial.follow(followed.row[some] + 1).is_faulty.all()


def _changes(rules: Rules) -> Iterator[tuple[str, object]]:
    """The values that people play with, those of the presets, and each list with one member more or fewer."""
    members: dict[str, Sequence[Any]]
    members, known = (
        {"safe_squares": range(rules.arm_length), "entry_rolls": range(1, FACES + 1), "stacks_on": KINDS},
        list(map(Rules, presets())),
    )
    for key in (key for key in SETTINGS if key not in _NO_MATTER):
        own = getattr(rules, key)
        toggled = (tuple(sorted({*own} ^ {member})) for member in members.get(key, ()))
        values = dict.fromkeys([*alternatives(rules, key), *toggled, *(getattr(each, key) for each in known)])
        yield from ((key, value) for value in values if value != own)
