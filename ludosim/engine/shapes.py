"""Which fields of a plan a compiled kernel has as constants. All kernels come from one source, and play alike.

A rule that is off at run time still costs a branch, and crowds the registers. So the usual games get a kernel without
the rarer rules, and a long job gets one of its own.
"""

from typing import get_type_hints

from ludosim.engine.object_code import NOT_FIXED
from ludosim.engine.plan import Plan

Shape = tuple[int, ...]  # a value for each field of the plan, or NOT_FIXED

_RARER_RULES = (
    "jumps", "partner", "handicap", "loaded", "has_pity", "again_on_one", "again_on_jump", "third_six_undoes",
    "third_doubles_are_lost", "no_blockades_on_safe", "no_blockades_on_others", "blockades_stay", "overtaking_barred",
    "locks", "goes_round", "own_start_safe", "guarded", "entry_captures", "counts_captures", "goes_on", "ranks",
    "helps", "rounds", "anyone_is_distinct", "asks", "has_dice",
)  # fmt: skip
_CLASSIC = dict.fromkeys(_RARER_RULES, 0)
_COMMON = _CLASSIC | {"players": 4, "sides": 4, "dice": 1, "most_dice": 1, "offers": 1, "uneven_seats": 0}
_SHARED: tuple[dict[str, int], ...] = (_COMMON, _COMMON | {"asks": 1}, _CLASSIC, {})  # the fastest first
# Jobs that differ only in these can share a kernel of their own, and would gain nothing from having them fixed.
_NEVER_FIXED = ("seatings", "rolls_before", "rounds_before", "lot", "max_rolls")
_NUMBERS = [name for name, kind in get_type_hints(Plan).items() if kind is int and name not in _NEVER_FIXED]


def _shape(fixed: dict[str, int]) -> Shape:
    return tuple(fixed.get(name, NOT_FIXED) for name in Plan._fields)


SHARED_SHAPES = tuple(map(_shape, _SHARED))


def shared_shape(plan: Plan) -> Shape:
    return _shape(next(each for each in _SHARED if all(getattr(plan, name) == value for name, value in each.items())))


def own_shape(plan: Plan) -> Shape:
    return _shape({name: int(getattr(plan, name)) for name in _NUMBERS})
