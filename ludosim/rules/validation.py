"""Settings that contradict each other, and settings that can have no effect."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ludosim.rules.settings import LONGEST_TRACK, MOST_PIECES, Settings, pieces_needed, written


class Clash(NamedTuple):
    keys: tuple[str, ...]  # the key at fault comes first
    message: str


def impossible(rules: Settings) -> Iterator[Clash]:
    """Why no game can be played under these settings."""
    if rules.arms * rules.arm_length > LONGEST_TRACK:
        yield Clash(
            ("arm_length", "arms"),
            f"arms: {rules.arms} and arm_length: {rules.arm_length} make a track of {rules.arms * rules.arm_length} "
            f"squares, and the most is {LONGEST_TRACK}. Lower arm_length to {LONGEST_TRACK // rules.arms}.",
        )
    for key, farthest in ("skipped", rules.skipped), ("safe_squares", max(rules.safe_squares, default=0)):
        if farthest >= rules.arm_length:
            yield Clash(
                (key, "arm_length"),
                f"{_setting(rules, key)} does not fit arm_length: {rules.arm_length}. "
                f"Keep {key} below {rules.arm_length}.",
            )
    for key, count in ("pieces_out", rules.pieces_out), ("pieces_to_win", pieces_needed(rules)):
        if count > rules.pieces:
            yield Clash((key, "pieces"), f"{key}: {count} is more than pieces: {rules.pieces}. Lower {key}.")
    room, limiting_key = _room(rules)
    if rules.pieces_out > room:
        yield Clash(
            ("pieces_out", limiting_key),
            f"pieces_out: {rules.pieces_out} is more than the start square holds with "
            f"{_setting(rules, limiting_key)}. Lower pieces_out to {room}.",
        )
    if rules.finish == "home_stretch" and pieces_needed(rules) > room * rules.home_stretch:
        yield Clash(
            ("home_stretch", "finish", "pieces_to_win", "pieces", limiting_key),
            f"home_stretch: {rules.home_stretch} has room for {room * rules.home_stretch} with "
            f"{_setting(rules, limiting_key)}, but finish: home_stretch with {_setting(rules, 'pieces_to_win')} "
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


def without_effect(rules: Settings) -> Iterator[Clash]:
    """Rules that are on but can never apply. Each names the rule and then what disables it."""
    extra = rules.extra_roll_on
    lone_piece = "pieces" if rules.pieces == 1 else None
    no_pairs = lone_piece or ("square_holds" if rules.square_holds == "one_per_color" else None)
    no_blockades = no_pairs or ("blockades" if rules.blockades == "none" else None)
    pairs_out_of_reach = "blockades" if rules.blockades != "none" else None
    pairs_fill_square = "square_holds" if rules.square_holds == "two" else None
    evicts = rules.entry_evicts and rules.square_holds == "two"
    no_captures = "safe_squares" if len(rules.safe_squares) == rules.arm_length and not evicts else None
    first_home_wins = (lone_piece or "pieces_to_win") if pieces_needed(rules) == 1 else None
    one_die = "dice" if rules.dice == 1 else None
    repeats = {"six", "capture", "home"} | ({"doubles"} if rules.dice == 2 else set())
    no_third_roll = "extra_roll_on" if not repeats.intersection(extra) and rules.entry_tries < 3 else None

    for key, value, is_on, obstacle in (
        ("extra_roll_on", "doubles", "doubles" in extra, one_die),
        ("extra_roll_on", "first_doubles", "first_doubles" in extra, one_die),
        ("extra_roll_on", "first_doubles", {"first_doubles", "doubles"} <= {*extra} and not one_die, "extra_roll_on"),
        ("extra_roll_on", "capture", "capture" in extra, no_captures),
        ("extra_roll_on", "home", "home" in extra, first_home_wins),
        ("three_sixes", None, rules.three_sixes != "allowed", no_third_roll),
        ("must_open_blockade", None, rules.must_open_blockade, no_blockades),
        ("must_enter", None, rules.must_enter and rules.must_move, lone_piece),
        ("must_clear_start", None, rules.must_clear_start, lone_piece),
        ("must_capture", None, rules.must_capture, no_captures),
        ("blockades", None, rules.blockades != "none", no_pairs),
        ("pairs_safe", None, rules.pairs_safe, no_pairs or pairs_out_of_reach or pairs_fill_square or no_captures),
        ("entry_evicts", None, rules.entry_evicts, None if rules.square_holds == "two" else "square_holds"),
        ("capture_bonus", None, rules.capture_bonus > 0, no_captures),
        ("home_bonus", None, rules.home_bonus > 0, first_home_wins),
        ("overshoot", None, rules.overshoot == "bounce", "finish" if rules.finish == "home_stretch" else None),
        ("jump_in_stretch", None, not rules.jump_in_stretch, lone_piece),
    ):
        if is_on and obstacle:
            rule = f"{key}: {value}" if value else _setting(rules, key)
            yield Clash((key, obstacle), f"{rule} has no effect with {_setting(rules, obstacle)}.")


def _room(rules: Settings) -> tuple[int, str]:
    """How many pieces of one color a square holds, and the key that decides it."""
    if rules.square_holds != "any":
        return 1 if rules.square_holds == "one_per_color" else 2, "square_holds"
    return (2, "blockades") if rules.blockades == "everyone" else (MOST_PIECES, "square_holds")


def _setting(rules: Settings, key: str) -> str:
    return f"{key}: {written(getattr(rules, key))}"
