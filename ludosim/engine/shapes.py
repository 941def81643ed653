"""Which fields of a plan a compiled kernel has as constants. All kernels come from one source, and play alike.

A rule that is off at run time still costs a branch, and crowds the registers. So the usual games get a kernel without
the rarer rules, and a long job gets one of its own, as do many short ones that are akin.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, get_type_hints

from ludosim.engine.layout import WAITED
from ludosim.engine.object_code import EXPERT, GAME, NOT_FIXED
from ludosim.engine.plan import Plan, Rare, Regional
from ludosim.players.features import FEATURES, GAINS
from ludosim.players.roster import stock_weights
from ludosim.rules.settings import MOST_ARMS


class Shape(NamedTuple):
    part: str
    fixed: tuple[int, ...]  # a value for each field of the plan, or NOT_FIXED

    def fits(self, plan: Plan) -> bool:
        return all(value in (NOT_FIXED, field) for value, field in zip(self.fixed, plan, strict=True))


_KINDS = get_type_hints(Plan, include_extras=True)
_CLASSIC = {name: 0 for name, kind in _KINDS.items() if kind == Rare}
_NOT_REGIONAL = {name: 0 for name, kind in _KINDS.items() if kind == Regional}
_COMMON = _CLASSIC | {"players": 4, "sides": 4, "dice": 1, "most_dice": 1, "offers": 1, "uneven_seats": 0}
_PLAIN = _COMMON | _NOT_REGIONAL | {"entry_tries": 1, "jump_in_stretch": 1}
# Jobs that differ only in these can share a kernel of their own, and would gain nothing from having them fixed.
_NEVER_FIXED = ("seatings", "rolls_before", "rounds_before", "lot", "max_rolls", "stepped")
# Plans are akin that share these and a shared shape. What they have in common besides then goes a long way.
_OF_KIN = ("players", "dice", "strategies", "asks", "watched", "track", "lap", "last")
_NUMBERS = [name for name, kind in get_type_hints(Plan).items() if kind is int and name not in _NEVER_FIXED]


def shared_shapes(part: str = GAME) -> list[Shape]:
    """The fastest first. The last fits every plan."""
    return [_shape(part, each) for each in _shared()[part]]


def shared_shape(plan: Plan, part: str = GAME) -> Shape:
    fitting = (each for each in _shared()[part] if all(getattr(plan, name) == value for name, value in each.items()))
    return _shape(part, next(fitting))


def own_shape(plan: Plan, part: str = GAME) -> Shape:
    return common_shape([plan], part)


def common_shape(plans: Sequence[Plan], part: str = GAME) -> Shape:
    """With all that these plans agree on."""
    values = {name: {int(getattr(plan, name)) for plan in plans} for name in _NUMBERS}
    return _shape(part, {name: min(some) for name, some in values.items() if len(some) == 1})


def kinship(plan: Plan) -> tuple[object, ...]:
    return shared_shape(plan), *(getattr(plan, name) for name in _OF_KIN)


@cache
def _shared() -> dict[str, list[dict[str, int]]]:
    alike = _PLAIN | {"carried": 1 << WAITED // MOST_ARMS, "anyone_passes": 0, "anyone_slips": 0}
    of_mixed = sum(1 << bit for bit, name in enumerate(FEATURES) if name in stock_weights()["mixed"].keys() - GAINS)
    all_random, all_mixed = {"strategies": 0, "features_used": 0}, {"strategies": 1, "features_used": of_mixed}
    asks = {"asks": 1}
    return {
        GAME: [alike | all_random, alike | all_mixed, _COMMON, _COMMON | asks, _CLASSIC, _CLASSIC | asks, {}],
        EXPERT: [_COMMON | asks, {}],
    }


def _shape(part: str, fixed: dict[str, int]) -> Shape:
    return Shape(part, tuple(fixed.get(name, NOT_FIXED) for name in Plan._fields))
