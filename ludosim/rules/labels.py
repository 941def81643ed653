"""Plain words for those values of settings that need more than a fixed text."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ludosim.spelling import counted, join_words

EARNERS = {
    "six": "a 6",
    "one": "a 1",
    "doubles": "doubles",
    "first_doubles": "a turn's first doubles",
    "capture": "a capture",
    "home": "coming home",
    "jump": "a jump",
}
KINDS = {"plain": "on plain squares", "safe": "on safe squares", "stretch": "in the stretch"}


def count_or(none: str, some: str, noun: str) -> Callable[[int], str]:
    """`some` has a {} for the count and its noun."""
    return lambda count: some.format(counted(count, noun)) if count else none


def safe_squares(distances: Sequence[int]) -> str:
    beyond = [distance for distance in distances if distance]
    if not beyond:
        return "Safe starts" if distances else "No safe squares"
    return f"Safe {'starts and ' if 0 in distances else ''}squares {join_words(beyond)} past each start"


def _safe_squares_changed(distances: Sequence[int], are_added: bool) -> str:
    beyond = [distance for distance in distances if distance]
    named = ["start squares"] if 0 in distances else []
    if beyond:
        named.append(f"squares {join_words(beyond)} past each start")
    return f"{' and '.join(named).capitalize()} are {'safe too' if are_added else 'no longer safe'}"


def pieces_to_win(count: int | str) -> str:
    return "Win with all pieces home" if isinstance(count, str) else f"Win with {counted(count, 'piece')} home"


def entry_rolls(faces: Sequence[int]) -> str:
    return "Enter on any roll" if len(faces) == 6 else f"Enter on {join_words((f'a {face}' for face in faces), 'or')}"


def extra_roll_on(earners: Sequence[str]) -> str:
    named = [text for earner, text in EARNERS.items() if earner in earners]
    return f"Roll again on {join_words(named, 'or')}" if named else "No extra rolls"


def _entry_rolls_changed(faces: Sequence[int], are_added: bool) -> str:
    if len(faces) == 5 and are_added:
        return "Enter on any roll"
    named = join_words((f"a {face}" for face in faces), "or")
    return f"Enter on {named} too" if are_added else f"No longer enter on {named}"


def _extra_roll_on_changed(earners: Sequence[str], are_added: bool) -> str:
    named = join_words((text for earner, text in EARNERS.items() if earner in earners), "or")
    return f"Roll again on {named} too" if are_added else f"No longer roll again on {named}"


def on_kinds(kinds: Iterable[str]) -> str:
    return join_words(KINDS[kind] for kind in kinds)


def stacks_on(kinds: Sequence[str]) -> str:
    return "Stack on any square" if len(kinds) == len(KINDS) else f"Stack only {on_kinds(kinds)}"


def _stacks_on_changed(kinds: Sequence[str], are_added: bool) -> str:
    return f"Stack {on_kinds(kinds)} too" if are_added else f"No longer stack {on_kinds(kinds)}"


# For a setting that is a list: the words for some of its members being added, or else taken away.
OF_MEMBERS: dict[str, Callable[[Sequence[Any], bool], str]] = {
    "safe_squares": _safe_squares_changed,
    "entry_rolls": _entry_rolls_changed,
    "extra_roll_on": _extra_roll_on_changed,
    "stacks_on": _stacks_on_changed,
}


def jumps(pairs: Mapping[int, int]) -> str:
    if len(pairs) > 2:
        return f"{len(pairs)} jumps, the first from {min(pairs)} to {pairs[min(pairs)]}"
    return f"Jump {join_words(f'from {near} to {far}' for near, far in pairs.items())}" if pairs else "No jumps"


def die_weights(weights: Sequence[int]) -> str:
    usual = max(weights, key=weights.count)
    odd = [(face, weight) for face, weight in enumerate(weights, 1) if weight != usual]
    if not odd:
        return "A fair die"
    if len(odd) > 1 or not usual:
        return f"A die loaded {':'.join(map(str, weights))}"
    ((face, weight),) = odd
    if not weight:
        return f"A die that never shows a {face}"
    times = weight / usual
    often = (
        f"{times:.3g} times as often as"
        if times >= 2
        else f"{abs(times - 1):.0%} {'more' if times > 1 else 'less'} often than"
    )
    return f"A die whose {face} comes up {often} each other face"


def places(count: int | str) -> str:
    return {1: "Stop at the first winner", "all": "Play on for every place"}.get(count, f"Play on for {count} places")
