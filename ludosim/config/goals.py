"""Goals, in all the ways that people type them. `analysis/goals.py` knows the metrics, and judges them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal

from ludosim.config.tree import Node, Remarks
from ludosim.experiment import Goal
from ludosim.players.naming import CHANGES
from ludosim.spelling import as_word, quote, read_number

_LONGEST = 200
_FORMS = "Write at least 4, at most 12, 4 to 8, {min: 4, max: 8}, maximize or minimize."
_AT_LEAST = r">=|=>|≥|>|at[ _-]least|min(?:imum)?:?|over|above|more than"
_AT_MOST = r"<=|=<|≤|<|at[ _-]most|max(?:imum)?:?|under|below|less than|fewer than|up to"
_RANGE = re.compile(r"(?:between |from )?(.+?) ?(?:to|and|\.\.+|[–—]|(?<=[\d% ])-) ?(.+)")
_CHANGE = rf":(?:{'|'.join(CHANGES)})=[^ :<>=≤≥]+"  # of a player in short, whose row a goal may name
_LINE = re.compile(
    rf"((?>{_CHANGE}|.)+?)(?!{_CHANGE})"
    rf"(?: ?(?::|=(?![<>])) ?| ?(?=[<>≤≥=])| (?={_AT_LEAST}|{_AT_MOST}|between|from|[-+.\d]))(.+)"
)
_ENCLOSED = re.compile(r"([-+.\d]+ ?%?) ?(?:<=?|≤) ?([a-zA-Z].*?) ?(?:<=?|≤) ?(.+)")
_SIDES = {"min": 0, "minimum": 0, "at_least": 0, "max": 1, "maximum": 1, "at_most": 1}

_Bounds = list[Any]  # the least and the most as typed, with None for an open end


def read_goals(section: Node, flags: Sequence[Node], remarks: Remarks) -> list[Goal]:
    """A flag adds a goal, or sets the bounds that it gives of one that is there."""
    goals: dict[str, Goal] = {}
    for key, node in [*_entries(section, remarks), *(entry for flag in flags for entry in _line(flag, remarks))]:
        try:
            goal = _goal(key, node)
            if goal.aim:
                if other := goals.get(""):
                    cure = f"Give one of them a bound, such as {goal.key}: at least ..."
                    raise ValueError(f"is a second goal to maximize or minimize, beside {other.key}. {cure}")
                goals[""] = goal
                continue
            if earlier := goals.get(goal.key):
                if node.origin.line and earlier.bounds.keys() & goal.bounds.keys():
                    raise ValueError(f"is a duplicate of the goal on line {earlier.origin.line}. Keep one.")
                bounds = earlier.bounds | goal.bounds
                in_percent = goal.in_percent or (earlier.in_percent and max(map(abs, goal.bounds.values())) < 1)
                goal = replace(goal, least=bounds.get("min"), most=bounds.get("max"), in_percent=in_percent)
            if goal.least is not None and goal.most is not None and goal.least > goal.most:
                least, most = (f"{100 * b:g}%" if goal.in_percent else f"{b:g}" for b in (goal.least, goal.most))
                raise ValueError(f"has a min of {least}, above its max of {most}. Swap them: {most} to {least}")
            goals[goal.key] = goal
        except ValueError as error:
            remarks.mistake(node.origin, f"goals.{quote(key)} {error}")
    return list(goals.values())


def _entries(section: Node, remarks: Remarks) -> Iterator[tuple[str, Node]]:
    if isinstance(section.value, dict):
        yield from section.value.items()
    elif isinstance(section.value, list):
        for item in section.value:
            yield from _entries(item, remarks)
    elif section.value is not None:
        yield from _line(section, remarks)


def _line(node: Node, remarks: Remarks) -> Iterator[tuple[str, Node]]:
    """A whole goal as text, such as `minutes_p90 <= 12`."""
    text = " ".join(str(node.value)[:_LONGEST].split())
    words = text.replace(":", " ").split()
    if len(words) > 1 and (_aim(words[0]) or _aim(words[-1])):
        aim, key = (words[0], words[1:]) if _aim(words[0]) else (words[-1], words[:-1])
        yield " ".join(key), Node(aim, node.origin)
    elif found := _ENCLOSED.fullmatch(text):
        yield found[2], Node(f"{found[1]} to {found[3]}", node.origin)
    elif found := _LINE.fullmatch(text):
        yield found[1], Node(found[2], node.origin)
    else:
        cure = 'Give a metric and a bound, in quotes, such as "minutes_p90 <= 12".'
        remarks.mistake(node.origin, f"{quote(node.value)} is not a goal. {cure}")


def _goal(key: str, node: Node) -> Goal:
    if _aim(key) and isinstance(node.value, str):  # as in maximize: skill_elo
        key, node = node.value, Node(key, node.origin)
    name, dot, of = key.partition(".")
    if aim := _aim(node.value):
        return Goal(as_word(name), of.strip() if dot else None, aim=aim, origin=node.origin)
    metric, typed = as_word(name), _bounds(node.plain())
    marked = [str(bound).rstrip().endswith("%") for bound in typed]
    if isinstance(node.value, str) and marked == [False, True] and typed[0] is not None:
        if 0 < abs(low := _number(typed[0], metric)) < 1:
            raise ValueError(f"is ambiguous: only its max has a % sign. Write the min as {low:g}% or {100 * low:g}%.")
        marked[0] = True  # as in 24 to 26%
    least, most = (
        None if bound is None else float(f"{_number(bound, metric) / (100 if is_percent else 1):.12g}") + 0.0
        for bound, is_percent in zip(typed, marked, strict=True)
    )
    return Goal(metric, of.strip() if dot else None, least, most, origin=node.origin, in_percent=any(marked))


def _aim(word: object) -> Literal["", "maximize", "minimize"]:
    spelled = word.strip().lower().replace("ise", "ize") if isinstance(word, str) else ""
    return "maximize" if spelled == "maximize" else "minimize" if spelled == "minimize" else ""


def _bounds(value: Any) -> _Bounds:
    if isinstance(value, dict):
        bounds: _Bounds = [None, None]
        for side, bound in value.items():
            if bound is None and side.isdigit():
                raise ValueError(f"has a comma in a number, before {quote(side)}. Write it like 1500 or 12.5.")
            if bound is None and ":" in side:  # as YAML reads {max:12}
                side, _, bound = side.partition(":")
            if as_word(side) not in _SIDES or bounds[_SIDES[as_word(side)]] is not None:
                raise ValueError(f"takes one min and one max, not {quote(side)}. {_FORMS}")
            bounds[_SIDES[as_word(side)]] = bound
    elif isinstance(value, list):
        bounds = value if len(value) == 2 else [None, None]
    else:
        bounds = _worded(" ".join(str(value)[:_LONGEST].lower().split()))
    if bounds == [None, None]:
        raise ValueError(f"must give a least or a most value, not {quote(value or None)}. {_FORMS}")
    return bounds


def _worded(text: str) -> _Bounds:
    if text.startswith("{") and text.endswith("}"):  # from a flag
        return _bounds({side: bound for side, _, bound in (part.partition(":") for part in text[1:-1].split(","))})
    if found := re.fullmatch(rf"(?:{_AT_LEAST}) ?(.+)", text):
        return [found[1], None]
    if found := re.fullmatch(rf"(?:{_AT_MOST}) ?(.+)", text):
        return [None, found[1]]
    found = _RANGE.fullmatch(text)
    return [found[1], found[2]] if found and re.search(r"\d", found[1]) else [None, None]


def _number(bound: Any, metric: str) -> float:
    """It may end in the metric's own unit, as `12 minutes` does."""
    text = quote(bound).strip().removesuffix("%")
    number, _, unit = text.rpartition(" ")
    return read_number(number if number and len(unit) > 2 and metric.startswith(unit.removesuffix("s")) else text)
