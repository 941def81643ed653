"""How many games an exact binomial test needs to tell a win rate from a fair share."""

import math
from itertools import count
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray
from scipy import special

from ludosim.analysis.estimates import ALPHA, Z

POWER = 0.8
_MOST_EXACT = 100_000  # beyond this many games, the normal approximation is within 1%
_BLOCK = 64


def games_to_show(rate: float, fair: float) -> int:
    """The fewest games in which wins at `rate` reach the test's upper tail, of ALPHA / 2, with a chance of POWER."""
    spread = Z * math.sqrt(fair * (1 - fair)) + NormalDist().inv_cdf(POWER) * math.sqrt(rate * (1 - rate))
    roughly = (spread / (rate - fair)) ** 2
    if roughly > _MOST_EXACT:
        return math.ceil(roughly)
    # Wins are whole numbers, so the power rises in a sawtooth, and only a scan finds where it first suffices.
    blocks = (np.arange(first, first + _BLOCK) for first in count(max(int(roughly - math.sqrt(roughly)), 1), _BLOCK))
    enough = (games[special.bdtrc(_most_by_luck(games, fair), games, rate) >= POWER] for games in blocks)
    return next(int(games[0]) for games in enough if games.size)


def _most_by_luck(games: NDArray[np.int64], fair: float) -> NDArray[np.int64]:
    """The most wins that the test still puts down to luck."""
    roughly = games * fair + Z * np.sqrt(games * fair * (1 - fair))
    wins: NDArray[np.int64] = np.clip(roughly - 2, 0, games).astype(np.int64)
    while (too_low := special.bdtrc(wins, games, fair) > ALPHA / 2).any():
        wins += too_low
    return wins
