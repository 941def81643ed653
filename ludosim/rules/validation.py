"""Settings that contradict each other, or the table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ludosim.rules.settings import (
    LONGEST_TRACK,
    MOST_PIECES,
    NEUTRAL,
    Settings,
    blockade_kinds,
    declared,
    not_neutral,
    pieces_needed,
    start_kind,
    written,
)


class Clash(NamedTuple):
    keys: tuple[str, ...]  # the key at fault comes first
    message: str


def impossible(rules: Settings) -> Iterator[Clash]:
    """Why no game can be played under these settings."""
    for key in not_neutral(rules):
        for other, needed in declared(key).needs(rules).items():
            if getattr(rules, other) != needed:
                cure = f"Write `{other}: {written(needed)}`, or `{key}: {written(NEUTRAL[key])}`."
                yield Clash((key, other), f"{as_typed(rules, key)} does not go with {as_typed(rules, other)}. {cure}")
    if rules.arms * rules.arm_length > LONGEST_TRACK:
        yield Clash(
            ("arm_length", "arms"),
            f"arms: {rules.arms} and arm_length: {rules.arm_length} make a track of {rules.arms * rules.arm_length} "
            f"squares, and the most is {LONGEST_TRACK}. Lower arm_length to {LONGEST_TRACK // rules.arms}.",
        )
    for key, farthest in ("skipped", rules.skipped), ("safe_squares", max(rules.safe_squares, default=0)):
        if farthest >= rules.arm_length:
            cure = f"Keep {key} below {rules.arm_length}."
            if key == "safe_squares" and len(rules.safe_squares) >= rules.arms:
                cure += " They are distances from each start, which is 0, and so they repeat on every arm."
            yield Clash(
                (key, "arm_length"), f"{as_typed(rules, key)} does not fit arm_length: {rules.arm_length}. {cure}"
            )
    lap = rules.arms * rules.arm_length - rules.skipped
    last = lap + rules.home_stretch + (rules.finish == "center")
    if beyond := [f"{near}-{far}" for near, far in rules.jumps.items() if near > lap or far > last]:
        yield Clash(
            ("jumps", "arm_length", "arms", "skipped", "home_stretch", "finish"),
            f"jumps: {written(beyond)} does not fit this board, whose lap ends on {lap} and last place is {last}. "
            f"Let each jump leave from at most {lap}, and end on at most {last}.",
        )
    for key, count in ("pieces_out", rules.pieces_out), ("pieces_to_win", pieces_needed(rules)):
        if count > rules.pieces:
            yield Clash((key, "pieces"), f"{key}: {count} is more than pieces: {rules.pieces}. Lower {key}.")
    room, limiting_key = _room(rules, start_kind(rules))
    if rules.pieces_out > room:
        yield Clash(
            ("pieces_out", limiting_key),
            f"pieces_out: {rules.pieces_out} is more than the start square holds with "
            f"{as_typed(rules, limiting_key)}. Lower pieces_out to {room}.",
        )
    room, limiting_key = _room(rules, "stretch")
    if rules.finish == "home_stretch" and pieces_needed(rules) > room * rules.home_stretch:
        yield Clash(
            ("home_stretch", "finish", "pieces_to_win", "pieces", limiting_key),
            f"home_stretch: {rules.home_stretch} has room for {room * rules.home_stretch} with "
            f"{as_typed(rules, limiting_key)}, but finish: home_stretch with {as_typed(rules, 'pieces_to_win')} "
            f"needs room for {pieces_needed(rules)}. Lengthen home_stretch or lower pieces_to_win.",
        )


def impossible_table(rules: Settings, players: int, seats: Sequence[int] | None) -> Iterator[Clash]:
    """Why these players cannot sit at this board. `seats` counts from 1."""
    if players < 2:
        yield Clash(("players",), f"players: {players} is too few. A game needs at least 2.")
    if players > rules.arms:
        yield Clash(
            ("players", "arms"), f"players: {players} is more than arms: {rules.arms}. Lower players or raise arms."
        )
    if rules.teams and (players < 4 or players % 2):
        yield Clash(
            ("teams", "players", "arms", "seats"),
            f"teams: true needs 4, 6 or 8 players, and players is {players}. Change players, or set teams: false.",
        )
    if seats is None:
        return
    if len(seats) != players:
        yield Clash(
            ("seats", "players"), f"seats lists {len(seats)} but players is {players}. Give each player a seat."
        )
    if list(seats) != sorted(set(seats)):
        yield Clash(("seats",), f"seats: {written(seats)} must be ascending, with no seat twice, such as [1, 2].")
    if not all(1 <= seat <= rules.arms for seat in seats):
        yield Clash(
            ("seats", "arms"), f"seats: {written(seats)} does not fit arms: {rules.arms}. Use 1 to {rules.arms}."
        )


def on_one_arm(squares: Sequence[int], arms: int, arm_length: int) -> Sequence[int]:
    """The distances from a start, where `squares` lists a whole track's, from 0, alike on every arm."""
    first_arm = [square for square in squares if square < arm_length]
    repeats = list(squares) == [arm * arm_length + square for arm in range(arms) for square in first_arm]
    # A list that begins with 1 more likely counts the starts from 1 than protects the squares after them.
    return first_arm if repeats and first_arm[:1] != [1] else squares


def _room(rules: Settings, kind: str) -> tuple[int, str]:
    """How many pieces of one color a square of this kind holds, and the key that decides it."""
    if rules.square_holds == "one_per_color":
        return 1, "square_holds"
    if kind not in rules.stacks_on:
        return 1, "stacks_on"
    if rules.square_holds == "two":
        return 2, "square_holds"
    stops_own = rules.blockades == "everyone" and kind in blockade_kinds(rules)
    return (2, "blockades") if stops_own else (MOST_PIECES, "square_holds")


def as_typed(rules: Settings, key: str) -> str:
    return f"{key}: {written(getattr(rules, key))}"
