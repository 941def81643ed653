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
from ludosim.engine.experts import ExpertCall, as_towers, chances_in
from ludosim.engine.job import Job
from ludosim.engine.layout import IDLE, STATUS, UNFINISHED, WINNER
from ludosim.engine.machine_code import compile_own
from ludosim.engine.plan import DEALT, PRACTICE
from ludosim.engine.play import Brake, Stopped, make_request, play_games, ready_call
from ludosim.game.dice import GOLDEN_GAMMA, mix
from ludosim.players import network
from ludosim.players.expert import Expert
from ludosim.players.network import ERROR_BITS, OUTPUT, PLACE, PLACES, ROWS, SLAB_UNITS, UNITS, WEIGHT_BITS
from ludosim.players.player import as_mistakes
from ludosim.rules.ruleset import with_changes
from ludosim.rules.settings import MOST_PIECES
from ludosim.rules.table import Table

_LANES, _MOMENTS, _STEPS_TO_A_MOMENT = 128, 16, 6
_FEWEST_MOMENTS, _MOST_MOMENTS = 70, 350  # for each game of practice, however short or long the games are
MAX_ROLLS = 5000  # in place of the rules' own, which would hide the end of a game or change nothing
_RATE, _DECAY, _FLOOR, _LARGEST = 0.003, 0.99, 0.2, 7.0
_PASSES_FROM, _AVERAGED_FROM = 0.2, 0.6  # shares of the practice
_TRACES = 0.45, 0.15  # λ at first, and from halfway
_ERRORS_USED = 0.6  # the share that the kernel's lot is steered to
_MISTAKES = 0.025  # so that it also meets positions that it would not choose
_GAMES_FOR_A_SLAB = 0, 100_000, 500_000
_REPAYS_A_KERNEL = 200_000  # games
_TRIAL_GAMES = 1024  # of passing against not passing
_CONFIDENCES = 0.8, 1.05  # the factors of the strengths between which calibration interpolates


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
        table = self.table.with_rules(with_changes(self.table.rules, {"max_rolls": MAX_ROLLS}))
        expert = replace(Expert.of(np.zeros((2 * self.slabs, ROWS, UNITS))), mistakes=as_mistakes(_MISTAKES))
        return Job(table, (expert,) * table.players, False, self.seed)

    def perform(self, brake: Brake | None = None) -> bytes:
        """Self-play can talk itself into waiting. Then it begins again, as a player that always moves."""
        expert, games = self._learn(brake, passes=True)
        if not self.table.rules.must_move and self._loses_by_passing(expert, brake):
            expert, games = self._learn(brake, passes=False)
        return self._calibrated(expert, games // 8 + 1, brake).network

    def _calibrated(self, expert: Expert, games: int, brake: Brake | None) -> Expert:
        """With its strengths scaled so that, in fresh games of its own, it wins as often as its chances say.

        Then the chance that it gave the winner equals, on average, the sum of its squared chances.
        """
        job = Job(self.job.table, (expert,) * self.table.players, False, mix(self.seed + 1))
        blocks = Blocks.for_games(games)
        request = make_request(job, range(games), blocks, brake=brake, refills=False)
        play_on = ready_call(job, request._replace(most_steps=network.patience(self.table) // 16 + 1))
        scaled = [replace(job, players=(_with_confidence(expert, each),) * len(job.players)) for each in _CONFIDENCES]
        given, squared = np.zeros((2, 2, games, self.table.sides), np.int64)
        play_on()
        while (playing := blocks.lanes.turn[:, STATUS].ravel()[:games] != IDLE).any() and not request.brake[0]:
            chances = np.array(
                [chances_in(each, job.plan, request)[:games][playing] >> 15 for each in scaled], np.int64
            )
            given[:, playing] += chances << 15
            squared[:, playing] += chances * chances
            play_on()
        if request.brake[0]:
            raise Stopped
        winners = request.records[WINNER, :games]
        (finished,) = np.nonzero(winners != UNFINISHED)
        timid, bold = (given[:, finished, winners[finished]] - squared[:, finished].sum(axis=2)).sum(axis=1).tolist()
        if timid <= bold:
            return expert
        found = _CONFIDENCES[0] + (_CONFIDENCES[1] - _CONFIDENCES[0]) * timid / (timid - bold)
        trust = len(finished) / (len(finished) + 500)  # a few games say little
        return _with_confidence(expert, 1 + (min(max(found, 0.6), 1.2) - 1) * trust)

    def _loses_by_passing(self, expert: Expert, brake: Brake | None) -> bool:
        """Against itself when it does not, by more than two standard errors."""
        table, games = self.job.table, min(self.games, _TRIAL_GAMES)
        rivals = [Expert.of(expert.towers, passes=False)] * table.sides
        job = Job(table, table.by_side([expert, *rivals]), rotate=True, seed=0)
        winners = play_games(job, range(games), brake=brake).table[WINNER].tolist()
        won = [job.seated(game)[side] % table.sides == 0 for game, side in enumerate(winners) if side != UNFINISHED]
        lack = len(won) - table.sides * sum(won)
        return lack > 0 and lack**2 > 4 * len(won) * (table.sides - 1)

    def _learn(self, brake: Brake | None, passes: bool) -> tuple[Expert, int]:
        """Also returns how many games it began."""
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
            rows = call.weights[0][:, learner.picked] = learner.rows(learner.weights)
            call.gradient[:], call.errors_used[0] = 0, 0
            call.set(first_moment=step * _MOMENTS, trace=round(256 * trace), least_error=int(least_error))
            call.set(patience=network.patience(self.table) if passes and done > _PASSES_FROM else 0)
            call()
            used = int(call.errors_used[0])
            wanted = _ERRORS_USED * _LANES * _MOMENTS * self.table.players
            least_error = min(max(least_error * (0.75 + 0.25 * used / wanted), 1), 2**ERROR_BITS)
            errors = call.gradient.take(learner.picked, axis=1)
            learner.step(errors, rows, _RATE / (1 + 3 * done), done > _AVERAGED_FROM)
        call.weights[0][:, learner.picked] = learner.rows(learner.total / np.float32(learner.averaged))
        return Expert.of(as_towers(call.weights[0]), passes), int(request.progress[DEALT])


def _with_confidence(expert: Expert, factor: float) -> Expert:
    towers = expert.towers.copy()
    towers[:, OUTPUT] = np.rint(towers[:, OUTPUT] * factor)
    return Expert.of(towers, expert.passes)


class _Learner:
    """The weights of the rows that these rules can pick, in the order of `picked`, and then two further kinds.

    A place's row is the sum of three, of which the first two learn from many more positions: one for the place, one
    in proportion to its progress, and its own.
    """

    def __init__(self, table: Table, slabs: int, seed: int) -> None:
        last, has_walls = table.board.last, table.rules.blockades != "none"
        places = [*range(last + 1), PLACES - 1]
        by_rank = [PLACE + rank * PLACES + place for rank in range(MOST_PIECES) for place in places]
        self.picked = np.array([*range(PLACE), *by_rank, *range(network.HUNTER, ROWS if has_walls else network.WALL)])
        self._by_rank = slice(PLACE, PLACE + len(by_rank))
        self._of_places, self._of_ranks = slice(len(self.picked), -MOST_PIECES), slice(-MOST_PIECES, None)
        self._progress = np.array([(place - last // 2) * 128 // last for place in places[:-1]] + [0])  # in 256ths

        noise = _noise((slabs, PLACE + MOST_PIECES, SLAB_UNITS), seed)
        self.weights = np.zeros((slabs, len(self.picked) + len(places) + MOST_PIECES, SLAB_UNITS), np.float32)
        self.weights[:, :PLACE] = noise[:, :PLACE] * np.float32(0.05)
        self.weights[:, network.SCALED : network.TURN] *= 10
        self.weights[:, self._of_ranks] = noise[:, PLACE:] / 2
        self.weights[:, OUTPUT] = np.resize([0.5, -0.5], SLAB_UNITS)
        self._rates = np.ones_like(self.weights[0])
        self._rates[OUTPUT], self._rates[self._by_rank] = 1.5, 0.3
        self._rates[network.SCALED : network.TURN] = self._rates[self._of_ranks] = 12
        self._spread, self._weight_of_spread = np.zeros_like(self.weights), 0.0
        self.total, self.averaged = np.zeros_like(self.weights), 0

    def rows(self, weights: NDArray[np.float32]) -> NDArray[np.int16]:
        """The network's `picked` rows."""
        rows = weights[:, : len(self.picked)].copy()
        by_rank = rows[:, self._by_rank].reshape(len(rows), MOST_PIECES, -1, SLAB_UNITS)
        by_rank += weights[:, None, self._of_places]
        by_rank += (self._progress.astype(np.float32) / 256)[:, None] * weights[:, self._of_ranks, None]
        rows *= 1 << WEIGHT_BITS
        return np.rint(rows, out=rows).astype(np.int16)

    def step(self, errors: NDArray[np.int32], rows: NDArray[np.int16], rate: float, is_averaged: bool) -> None:
        """`errors` has, for each row, the sum of the errors of the units that were above 0."""
        change = np.empty_like(self.weights)
        change[:, : len(self.picked)] = errors
        by_rank = errors[:, self._by_rank].reshape(len(rows), MOST_PIECES, -1, SLAB_UNITS)
        change[:, self._of_places] = by_rank.sum(axis=1, dtype=np.int32)
        change[:, self._of_ranks] = self._progress @ by_rank >> 8
        change[:, OUTPUT] = np.einsum("sru,sru->su", errors, rows, dtype=np.int64) >> WEIGHT_BITS
        self._weight_of_spread = self._weight_of_spread * _DECAY + 1
        self._spread *= np.float32(_DECAY)
        self._spread += change * change
        root = np.sqrt(np.float32(self._weight_of_spread))
        sizes = np.sqrt(self._spread)
        sizes += root * np.float32(_FLOOR * 2**ERROR_BITS)
        change /= sizes
        change *= self._rates
        change[:, OUTPUT] *= root * np.float32(rate)
        change[:, OUTPUT + 1 :] *= root * np.float32(2 * rate) * self.weights[:, OUTPUT, None]
        self.weights += change
        np.clip(self.weights, -_LARGEST, _LARGEST, out=self.weights)
        if is_averaged:
            self.total += self.weights
            self.averaged += 1


def _noise(shape: tuple[int, ...], seed: int) -> NDArray[np.float32]:
    """From -1 to 1, by SplitMix64, since NumPy's generators may change."""
    draws = [mix(mix(seed) + index * GOLDEN_GAMMA) >> 48 for index in range(1, np.prod(shape).item() + 1)]
    return np.array(np.reshape(draws, shape) / 2**15 - 1, np.float32)
