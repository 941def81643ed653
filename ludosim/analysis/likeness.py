"""How far two tables played the same games. Variants share their dice, so a rule may change few games, or none."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ludosim.analysis.estimates import are_too_few
from ludosim.analysis.methods import Played
from ludosim.analysis.tally import Tally
from ludosim.experiment.model import Variant
from ludosim.rules.doubts import without_effect
from ludosim.rules.settings import MOST_ARMS

_SUMS = "games", "finished", "rolls", "turns", "captures", "dead_rolls", "moves", "waits"

# The same games for certain; too few differing ones to judge a difference by; or enough.
Likeness = Literal["same", "close", "apart"]


def likeness_of(one: Played, other: Played, by_seat: bool) -> Likeness:
    differing = differing_groups(one.tally, other.tally, by_seat)
    if not are_too_few(differing, one.tally.by_group("games")[0]):
        return "apart"
    return "same" if not differing.any() and _cannot_differ(one, other, by_seat) else "close"


def differing_groups(one: Tally, other: Tally, by_seat: bool = False) -> NDArray[np.bool_]:
    """Games that differed anywhere would not agree in all these sums. `by_seat` also asks for the same winners."""
    differing = [one.by_group(name) != other.by_group(name) for name in _SUMS]
    if by_seat:
        differing.append(one.by_group("wins_by_seat", MOST_ARMS) != other.by_group("wins_by_seat", MOST_ARMS))
    return np.asarray(np.concatenate(differing).any(axis=0))


def _cannot_differ(one: Played, other: Played, by_seat: bool) -> bool:
    """Whether no game at all would differ, given that none of those played did."""
    ours, theirs = one.variant.spelled_out(), other.variant.spelled_out()
    changed = {key for key in ours.keys() | theirs.keys() if ours.get(key) != theirs.get(key)}
    jobs = one.variant.job(0), other.variant.job(0)
    same_players = (jobs[0].players, jobs[0].rotate) == (jobs[1].players, jobs[1].rotate)
    idle = {"preset", "players", "seating"}
    without = {clash.keys[0] for played in (one, other) for clash in without_effect(played.variant.rules)}
    idle |= {key for key in without if not isinstance(ours[key], list)}  # a list's other members may have an effect
    if one.table.pieces_needed == other.table.pieces_needed:
        idle.add("pieces_to_win")
    if not one.variant.anyone_passes:
        idle.add("must_move")
    if not by_seat and _is_symmetric(one.variant):
        idle.add("first_player")
    return same_players and changed <= idle


def _is_symmetric(variant: Variant) -> bool:
    """Whether the game looks the same from every seat."""
    table = variant.table
    gaps = {(seat - table.seats[player - 1]) % table.rules.arms for player, seat in enumerate(table.seats)}
    return len(gaps) == 1 and not variant.is_uneven
