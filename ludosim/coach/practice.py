"""How `expert` learns: TD(λ) (Sutton) in self-play, from nothing.

The kernel plays a fixed number of games side by side for a few moments, and sums their errors into a gradient of whole
numbers. One step of RMSProp (Tieleman and Hinton) follows, and the result is the mean of the last steps' weights.

It is the same on every machine. Sums are of whole numbers, and a float only ever meets one other, in operations that
IEEE 754 rounds exactly.
"""

from dataclasses import dataclass, field
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.blocks import Blocks
from ludosim.engine.experts import Mind
from ludosim.engine.job import Job
from ludosim.engine.layout import UNFINISHED, WINNER
from ludosim.engine.machine_code import compile_own
from ludosim.engine.plan import DEALT, PRACTISE
from ludosim.engine.play import Brake, Stopped, make_request, play_games
from ludosim.game.dice import GOLDEN_GAMMA, mix
from ludosim.players import network
from ludosim.players.expert import Expert
from ludosim.players.network import ERROR_BITS, PLACE, PLACES, ROWS, UNITS, WEIGHT_BITS
from ludosim.rules.ruleset import with_changes
from ludosim.rules.settings import MOST_PIECES
from ludosim.rules.table import Table

_LANES, _MOMENTS, _STEPS_TO_A_MOMENT = 128, 16, 3
_FEWEST_MOMENTS, _MOST_MOMENTS = 60, 500  # for each game of practice, however short or long the games are
_MAX_ROLLS = 5000  # in place of the rules' own, which would hide the end of a game or change nothing
_RATE, _DECAY, _FLOOR, _LARGEST = 0.003, 0.99, 0.14, 7.0
_PASSES_FROM, _AVERAGED_FROM = 0.2, 0.6  # shares of the practice
_GAMES_FOR_A_TOWER = 0, 50_000, 200_000, 500_000
_REPAYS_A_KERNEL = 200_000  # games
_MODESTY = np.float32(0.96)  # a side that TD(λ) gives 80% wins about 78%, and this mends it
_TRIAL_GAMES = 1024  # of passing against not passing
_TRACES = 0.5, 0.2  # λ at first, and from halfway

# A place's row is the sum of three, of which the first two learn from many more positions: one for the place, one
# in proportion to its progress, and its own. These two kinds follow the network's rows.
_OF_PLACES, _OF_RANKS, _ALL_ROWS = ROWS, ROWS + PLACES, ROWS + PLACES + MOST_PIECES
_BY_RANK = slice(PLACE, PLACE + MOST_PIECES * PLACES)


@dataclass(frozen=True)
class Practice:
    """A task for a thread or a cluster's worker."""

    table: Table
    games: int
    done: list[float] = field(default_factory=lambda: [0.0], compare=False)  # the share so far, for this machine to see

    @property
    def towers(self) -> int:
        """More repay longer practice, and each slows the expert down. Two sides leave time for a second."""
        return max(sum(self.games >= games for games in _GAMES_FOR_A_TOWER), 1 + (self.table.sides == 2))

    @property
    def job(self) -> Job:
        table = self.table.with_rules(with_changes(self.table.rules, {"max_rolls": _MAX_ROLLS}))
        return Job(table, (Expert(bytes(2 * self.towers * ROWS * UNITS)),) * table.players, rotate=False, seed=0)

    def perform(self, brake: Brake | None = None) -> bytes:
        """Self-play can talk itself into waiting. Then it begins again, as a player that always moves."""
        expert = self._learn(brake, network.patience(self.table))
        if not self.table.rules.must_move and self._loses_by_passing(expert, brake):
            expert = self._learn(brake, patience=0).never_passing()
        return expert.network

    def _loses_by_passing(self, expert: Expert, brake: Brake | None) -> bool:
        """Against itself when it does not, by more than two standard errors."""
        table, games = self.job.table, min(self.games, _TRIAL_GAMES)
        job = Job(table, table.by_side([expert, *[expert.never_passing()] * table.sides]), rotate=True, seed=0)
        winners = play_games(job, range(games), brake=brake).table[WINNER].tolist()
        won = [job.seated(game)[side] % table.sides == 0 for game, side in enumerate(winners) if side != UNFINISHED]
        lack = len(won) - table.sides * sum(won)
        return lack > 0 and lack**2 > 4 * len(won) * (table.sides - 1)

    def _learn(self, brake: Brake | None, patience: int) -> Expert:
        job, blocks = self.job, Blocks.for_games(_LANES)
        if self.games >= _REPAYS_A_KERNEL:
            compile_own(job.plan, job.parts)
        request = make_request(job, range(2**31 - 1), blocks, brake=brake, refills=False)
        stepping = request._replace(most_steps=_STEPS_TO_A_MOMENT)
        mind, learner = (
            Mind(job, job.plan, stepping, job.experts[:1], PRACTISE, _MOMENTS),
            _Learner(self.table, self.towers * UNITS),
        )
        for step in count():
            moments = step * _LANES * _MOMENTS / self.games
            played = int(request.progress[DEALT] - _LANES) / self.games
            done = self.done[0] = max(min(played, moments / _FEWEST_MOMENTS), moments / _MOST_MOMENTS)
            if done >= 1 and learner.averaged:
                break
            if request.brake[0]:
                raise Stopped
            trace = _TRACES[0] + (_TRACES[1] - _TRACES[0]) * min(2 * done, 1)
            mind.networks[0], mind.gradient[:] = learner.rows(learner.weights), 0
            mind.set(first_moment=step * _MOMENTS % (_MOMENTS + 1), trace=round(256 * trace))
            mind.set(patience=patience * (done > _PASSES_FROM))
            mind()
            learner.step(mind.gradient, mind.networks[0], _RATE / (1 + 3 * done), done > _AVERAGED_FROM)
        weights = (learner.total / learner.averaged).astype(np.float32)
        weights[network.OUTPUT] *= _MODESTY
        return Expert(learner.rows(weights).astype("<i2").tobytes())


class _Learner:
    def __init__(self, table: Table, units: int) -> None:
        """The towers stand side by side here."""
        self.weights = np.zeros((_ALL_ROWS, units), np.float32)
        self.weights[:PLACE] = _noise(0, PLACE, units) * np.float32(0.05)
        self.weights[network.SCALED : network.TURN] *= 10
        self.weights[_OF_RANKS:] = _noise(PLACE, MOST_PIECES, units) / 2
        self.weights[network.OUTPUT] = np.resize([0.5, -0.5], units)
        self._rates = np.ones(_ALL_ROWS)
        self._rates[network.OUTPUT], self._rates[_BY_RANK] = 1.5, 0.3
        self._rates[network.SCALED : network.TURN] = self._rates[_OF_RANKS:] = 15
        last, places = table.board.last, np.arange(PLACES)
        self._progress = np.where(places <= last, (places - last // 2) * 128 // last, 0)  # in 256ths
        self._spread, self._weight_of_spread = np.zeros(_ALL_ROWS), 0.0
        self.total, self.averaged = np.zeros(self.weights.shape), 0

    def rows(self, weights: NDArray[np.float32]) -> NDArray[np.float32]:
        """The network's, as whole numbers, by tower."""
        rows = weights[:ROWS].copy()
        by_rank = rows[_BY_RANK].reshape(MOST_PIECES, PLACES, -1)
        by_rank += weights[_OF_PLACES:_OF_RANKS]
        by_rank += (self._progress.astype(np.float32) / 256)[:, None] * weights[_OF_RANKS:, None]
        rows *= 1 << WEIGHT_BITS
        return np.rint(rows, out=rows).reshape(ROWS, -1, UNITS).transpose(1, 0, 2)

    def step(self, errors: NDArray[np.int32], rows: NDArray[np.int16], rate: float, is_averaged: bool) -> None:
        """`errors` has, for each row, the sum of the errors of the units that were above 0."""
        sums = np.empty(self.weights.shape, np.int64)
        sums[:ROWS].reshape(ROWS, -1, UNITS)[:] = errors.transpose(1, 0, 2)
        by_rank = sums[_BY_RANK].reshape(MOST_PIECES, PLACES, -1)
        sums[_OF_PLACES:_OF_RANKS], sums[_OF_RANKS:] = by_rank.sum(axis=0), self._progress @ by_rank >> 8
        sums[network.OUTPUT] = np.einsum("tru,tru->tu", errors, rows, dtype=np.int64).ravel() >> WEIGHT_BITS
        self._spread = self._spread * _DECAY + np.einsum("ru,ru->r", sums, sums)
        self._weight_of_spread = self._weight_of_spread * _DECAY + sums.shape[1]
        sizes = np.sqrt(self._spread / self._weight_of_spread) + 2 * _FLOOR * 2**ERROR_BITS
        change = sums.astype(np.float32)
        change *= (self._rates * rate / sizes).astype(np.float32)[:, None]
        change[network.SCALED :] *= 2 * self.weights[network.OUTPUT]
        self.weights += change
        np.clip(self.weights, -_LARGEST, _LARGEST, out=self.weights)
        if is_averaged:
            self.total += self.weights
            self.averaged += 1


def _noise(first: int, rows: int, units: int) -> NDArray[np.float32]:
    """From -1 to 1, by SplitMix64, since NumPy's generators may change."""
    draws = [mix(index * GOLDEN_GAMMA) >> 48 for index in range(first * units + 1, (first + rows) * units + 1)]
    return np.array(np.reshape(draws, (rows, units)) / 2**15 - 1, np.float32)
