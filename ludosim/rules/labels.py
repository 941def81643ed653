"""Plain words for those values of settings that need more than a fixed text."""

from collections.abc import Callable, Iterable, Mapping, Sequence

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
    places = ["starts"] * (0 in distances) + ([f"squares {join_words(beyond)} past each start"] if beyond else [])
    return f"Safe {' and '.join(places)}" if places else "No safe squares"


def pieces_to_win(count: int | str) -> str:
    return "Win with all pieces home" if isinstance(count, str) else f"Win with {counted(count, 'piece')} home"


def entry_rolls(faces: Sequence[int]) -> str:
    return "Enter on any roll" if len(faces) == 6 else f"Enter on {join_words((f'a {face}' for face in faces), 'or')}"


def extra_roll_on(earners: Sequence[str]) -> str:
    named = [text for earner, text in EARNERS.items() if earner in earners]
    return f"Roll again on {join_words(named, 'or')}" if named else "No extra rolls"


def on_kinds(kinds: Iterable[str]) -> str:
    return join_words(KINDS[kind] for kind in kinds)


def stacks_on(kinds: Sequence[str]) -> str:
    return "Stack on any square" if len(kinds) == len(KINDS) else f"Stack only {on_kinds(kinds)}"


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
