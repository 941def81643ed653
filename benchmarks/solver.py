"""Exact chances in small games for two, by value iteration. It shares no code with either engine.

It plays the family of `ludo-german` and `ludo-28` with one or two pieces: a 6 enters and rolls again, a move is
compulsory, no square is safe, a piece never lands on its own color, and the stretch must be filled.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from ludosim import Rules
from ludosim.rules.ruleset import changes_from

_PRECISION = 1e-9
# The settings in which a game may differ from `ludo-28`. The figures are by who moves first, so that is free.
_KNOWN = {
    "arms",
    "arm_length",
    "home_stretch",
    "pieces",
    "pieces_out",
    "must_enter",
    "must_clear_start",
    "first_player",
}


class Solution(NamedTuple):
    """Each array has the chance of the player who is about to roll, by [their two pieces, the other's two]."""

    best: NDArray[np.float64]  # of one who plays as well as can be
    rival: NDArray[np.float64]
    opening: tuple[int, ...]

    def wins(self, first: bool) -> float:
        """The best player's chance, when they move first or second."""
        return float(self.best[self.opening] if first else 1 - self.rival[self.opening])

    def play(self, decisions: Any) -> Any:
        """The best play, as a bot."""
        own, other = np.moveaxis(np.sort(decisions.after)[..., [0, -1]], (2, 3), (0, 1))
        chances = np.where(decisions.again, self.best[(*own, *other)], 1 - self.rival[(*other, *own)])
        return np.where(decisions.legal, chances, -1).argmax(axis=1)


def solve(rules: Rules, against_random: bool = False) -> Solution:
    """A single piece is kept as two that move together."""
    unknown = changes_from(Rules("ludo-28"), rules).keys() - _KNOWN
    if unknown or rules.pieces > 2 or rules.pieces_out > 1 or rules.arms % 2:
        raise ValueError(f"The solver cannot play these rules: {', '.join(sorted(unknown)) or 'their pieces or arms'}.")
    track = rules.arms * rules.arm_length
    best = np.full((track + rules.home_stretch + 1,) * 4, 0.5)
    rival = best.copy() if against_random else best
    game = track, rules.pieces, rules.must_enter, rules.must_clear_start
    while _sweep(best, rival, False, *game) + (against_random and _sweep(rival, best, True, *game)) > _PRECISION:
        pass
    first = (rules.pieces_out,) * 2 if rules.pieces == 1 else (0, rules.pieces_out)
    return Solution(best, rival, first * 2)


@njit  # type: ignore[untyped-decorator]
def _sweep(own: Any, other: Any, at_random: bool, track: int, pieces: int, enters: bool, clears: bool) -> float:
    """Late positions first, since the others depend on them. Returns the largest change."""
    change, places = 0.0, range(len(own) - 1, -1, -1)
    groups = [(low, high) for high in places for low in places if low == high or (low < high and pieces == 2)]
    for a, b in groups:
        for c, d in groups:
            chance = 0.0 if c > track else 1.0
            if a <= track and c <= track:
                chance = 0.0
                for die in range(1, 7):
                    chance += _after_roll(own, other, at_random, track, pieces, enters, clears, a, b, c, d, die) / 6
            change, own[a, b, c, d] = max(change, abs(chance - own[a, b, c, d])), chance
    return change


@njit  # type: ignore[untyped-decorator]
def _after_roll(
    own: Any, other: Any, at_random: bool, track: int, pieces: int, enters: bool, clears: bool,
    a: int, b: int, c: int, d: int, die: int,
) -> float:  # fmt: skip
    duty, total, most, count = 0, 0.0, 0.0, 0
    for at, rest in (a, b), (b, a):
        to = at + die if at else int(die == 6)
        if to == 0 or to >= len(own) or (to == rest and pieces == 2):
            continue
        hit = (to - 1 + track // 2) % track + 1 if to <= track else -1
        low, high = (min(to, rest), max(to, rest)) if pieces == 2 else (to, to)
        e, f = 0 if c == hit else c, 0 if d == hit else d
        e, f = min(e, f), max(e, f)
        chance = own[low, high, e, f] if die == 6 else 1 - other[e, f, low, high]
        urgency = 2 if enters and at == 0 else int(clears and at == 1 and rest == 0)
        if urgency > duty:
            duty, total, most, count = urgency, 0.0, 0.0, 0
        if urgency == duty:
            total, most, count = total + chance, max(most, chance), count + 1
    if not count:
        return float(own[a, b, c, d] if die == 6 else 1 - other[c, d, a, b])
    return total / count if at_random else most
