"""How `expert` learns: TD(λ) (Sutton) in self-play, from nothing.

The kernel plays a fixed number of games side by side for a few moments, and sums their errors into a gradient of whole
numbers. One step of RMSProp (Tieleman and Hinton) follows, and the result is the mean of the last steps' weights.

It is the same on every machine. Sums are of whole numbers, and a float only ever meets one other, in operations that
IEEE 754 rounds exactly.
"""

from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.blocks import Blocks
from ludosim.engine.experts import ExpertCall, as_towers
from ludosim.engine.job import Job
from ludosim.engine.layout import UNFINISHED, WINNER
from ludosim.engine.machine_code import compile_own
from ludosim.engine.plan import DEALT, PRACTICE
from ludosim.engine.play import Brake, Stopped, make_request, play_games
from ludosim.game.dice import GOLDEN_GAMMA, mix
from ludosim.players import network
from ludosim.players.expert import Expert
from ludosim.players.network import ERROR_BITS, OUTPUT, PLACE, PLACES, ROWS, SLAB_UNITS, UNITS, WEIGHT_BITS
from ludosim.rules.ruleset import with_changes
from ludosim.rules.settings import MOST_PIECES
from ludosim.rules.table import Table

_LANES, _MOMENTS, _STEPS_TO_A_MOMENT = 128, 16, 3
_FEWEST_MOMENTS, _MOST_MOMENTS = 60, 500  # for each game of practice, however short or long the games are
_MAX_ROLLS = 5000  # in place of the rules' own, which would hide the end of a game or change nothing
_RATE, _DECAY, _FLOOR, _LARGEST = 0.003, 0.99, 0.14, 7.0
_SLOWING = 3
_PASSES_FROM, _AVERAGED_FROM = 0.2, 0.6  # shares of the practice
_TRACES = 0.5, 0.2  # λ at first, and from halfway
_ERRORS_USED = 0.6
_OWN_RATE, _AMOUNT_RATE = 0.3, 8
_GROUP_RATES: dict[int, float] = {}
_PER_WEIGHT = False
_MISTAKES = 0
_GAMES_FOR_A_SLAB = 0, 100_000, 500_000
_REPAYS_A_KERNEL = 200_000  # games
_TRIAL_GAMES = 1024  # of passing against not passing

# A place's row is the sum of three, of which the first two learn from many more positions: one for the place, one
# in proportion to its progress, and its own. These two kinds follow the network's rows.
_OF_PLACES, _OF_RANKS, _ALL_ROWS = ROWS, ROWS + PLACES, ROWS + PLACES + MOST_PIECES
_BY_RANK = slice(PLACE, PLACE + MOST_PIECES * PLACES)


@dataclass(frozen=True)
class Practice:
    """A task for a thread or a cluster's worker."""

    table: Table
    games: int
    seed: int = 0
    done: list[float] = field(default_factory=lambda: [0.0], compare=False)  # the share so far, for this machine to see

    @property
    def slabs(self) -> int:
        """More repay longer practice, and each slows the expert down. Two sides leave time for a second."""
        return sum(self.games >= games for games in _GAMES_FOR_A_SLAB) + (self.table.sides == 2)

    @property
    def job(self) -> Job:
        table = self.table.with_rules(with_changes(self.table.rules, {"max_rolls": _MAX_ROLLS}))
        expert = replace(Expert.of(np.zeros((2 * self.slabs, ROWS, UNITS))), mistakes=_MISTAKES)
        return Job(table, (expert,) * table.players, False, self.seed)

    def perform(self, brake: Brake | None = None) -> bytes:
        """Self-play can talk itself into waiting. Then it begins again, as a player that always moves."""
        expert = self._learn(brake, passes=True)
        if not self.table.rules.must_move and self._loses_by_passing(expert, brake):
            expert = self._learn(brake, passes=False)
        return expert.network

    def _loses_by_passing(self, expert: Expert, brake: Brake | None) -> bool:
        """Against itself when it does not, by more than two standard errors."""
        table, games = self.job.table, min(self.games, _TRIAL_GAMES)
        rivals = [Expert.of(expert.towers, passes=False)] * table.sides
        job = Job(table, table.by_side([expert, *rivals]), rotate=True, seed=0)
        winners = play_games(job, range(games), brake=brake).table[WINNER].tolist()
        won = [job.seated(game)[side] % table.sides == 0 for game, side in enumerate(winners) if side != UNFINISHED]
        lack = len(won) - table.sides * sum(won)
        return lack > 0 and lack**2 > 4 * len(won) * (table.sides - 1)

    def _learn(self, brake: Brake | None, passes: bool) -> Expert:
        job, blocks = self.job, Blocks.for_games(_LANES)
        if self.games >= _REPAYS_A_KERNEL:
            compile_own(job.plan, job.parts)
        request = make_request(job, range(2**31 - 1), blocks, brake=brake, refills=False)
        call = ExpertCall(job, job.plan, request._replace(most_steps=_STEPS_TO_A_MOMENT), PRACTICE, _MOMENTS)
        learner, least_error = _Learner(self.table, self.slabs, self.seed), 16.0
        for step in count():
            moments = step * _LANES * _MOMENTS / self.games
            played = int(request.progress[DEALT] - _LANES) / self.games
            done = self.done[0] = max(min(played, moments / _FEWEST_MOMENTS), moments / _MOST_MOMENTS)
            if done >= 1 and learner.averaged:
                break
            if request.brake[0]:
                raise Stopped
            trace = _TRACES[0] + (_TRACES[1] - _TRACES[0]) * min(2 * done, 1)
            call.weights[0][:], call.gradient[:], call.errors_used[0] = learner.rows(learner.weights), 0, 0
            call.set(first_moment=step * _MOMENTS, trace=round(256 * trace), least_error=int(least_error))
            call.set(patience=network.patience(self.table) if passes and done > _PASSES_FROM else 0)
            call()
            used = int(call.errors_used[0])
            wanted = _ERRORS_USED * _LANES * _MOMENTS * self.table.players
            least_error = min(max(least_error * (0.75 + 0.25 * used / wanted), 1), 2**ERROR_BITS)
            learner.step(call.gradient, call.weights[0], used, _RATE / (1 + _SLOWING * done), done > _AVERAGED_FROM)
        return Expert.of(as_towers(learner.rows(learner.total / np.float32(learner.averaged))), passes)


class _Learner:
    def __init__(self, table: Table, slabs: int, seed: int) -> None:
        noise = _noise((slabs, PLACE + MOST_PIECES, SLAB_UNITS), seed)
        self.weights = np.zeros((slabs, _ALL_ROWS, SLAB_UNITS), np.float32)
        self.weights[:, :PLACE] = noise[:, :PLACE] * np.float32(0.05)
        self.weights[:, network.SCALED : network.TURN] *= 10
        self.weights[:, _OF_RANKS:] = noise[:, PLACE:] / 2
        self.weights[:, OUTPUT] = np.resize([0.5, -0.5], SLAB_UNITS)
        self._rates = np.ones((_ALL_ROWS, 1), np.float32)
        self._rates[OUTPUT], self._rates[_BY_RANK] = 1.5, _OWN_RATE
        self._rates[network.SCALED : network.TURN] = self._rates[_OF_RANKS:] = _AMOUNT_RATE
        for (a, b), r in _GROUP_RATES.items():
            self._rates[a:b] = r
            if not r:
                self.weights[:, a:b] = 0
        last, places = table.board.last, np.arange(PLACES)
        self._progress = np.where(places <= last, (places - last // 2) * 128 // last, 0)  # in 256ths
        self._spread, self._weight_of_spread = np.zeros_like(self.weights), 0.0
        self.total, self.averaged = np.zeros_like(self.weights), 0

    def rows(self, weights: NDArray[np.float32]) -> NDArray[np.float32]:
        """The network's, as whole numbers."""
        rows = weights[:, :ROWS].copy()
        by_rank = rows[:, _BY_RANK].reshape(len(rows), MOST_PIECES, PLACES, -1)
        by_rank += weights[:, None, _OF_PLACES:_OF_RANKS]
        by_rank += (self._progress.astype(np.float32) / 256)[:, None] * weights[:, _OF_RANKS:, None]
        rows *= 1 << WEIGHT_BITS
        return np.rint(rows, out=rows)

    def step(
        self, errors: NDArray[np.int32], rows: NDArray[np.int16], used: int, rate: float, is_averaged: bool
    ) -> None:
        """`errors` has, for each row, the sum of the errors of the units that were above 0."""
        change = np.empty_like(self.weights)
        change[:, :ROWS] = errors
        by_rank = errors[:, _BY_RANK].reshape(len(rows), MOST_PIECES, PLACES, -1)
        change[:, _OF_PLACES:_OF_RANKS], change[:, _OF_RANKS:] = by_rank.sum(axis=1), self._progress @ by_rank >> 8
        change[:, OUTPUT] = np.einsum("sru,sru->su", errors, rows, dtype=np.int64) >> WEIGHT_BITS
        self._weight_of_spread = self._weight_of_spread * _DECAY + 1
        self._spread *= np.float32(_DECAY)
        self._spread += change * change if _PER_WEIGHT else (change * change).mean(axis=(0, 2), keepdims=True)
        sizes = np.sqrt(self._spread / np.float32(self._weight_of_spread))
        sizes += np.float32(2 * _FLOOR * 2**ERROR_BITS)
        change /= sizes
        change *= self._rates * np.float32(rate)
        change[:, network.SCALED :] *= 2 * self.weights[:, OUTPUT, None]
        self.weights += change
        np.clip(self.weights, -_LARGEST, _LARGEST, out=self.weights)
        if is_averaged:
            self.total += self.weights
            self.averaged += 1


def _noise(shape: tuple[int, ...], seed: int) -> NDArray[np.float32]:
    """From -1 to 1, by SplitMix64, since NumPy's generators may change."""
    draws = [mix(mix(seed) + index * GOLDEN_GAMMA) >> 48 for index in range(1, np.prod(shape).item() + 1)]
    return np.array(np.reshape(draws, shape) / 2**15 - 1, np.float32)
