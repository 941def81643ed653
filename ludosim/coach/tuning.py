"""How `tuned` learns: it takes the weights that give least away in an expert's own decisions, by the expert's chances.

They are found by a coordinate search, and then polished in play. Sums are of whole numbers, and IEEE 754 rounds the
rest exactly, so the result is the same on every machine.
"""

import json
import math
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludosim.coach.search import as_written, feature_units
from ludosim.engine.blocks import Blocks
from ludosim.engine.decisions import Decisions
from ludosim.engine.evaluator import Evaluator
from ludosim.engine.job import Job
from ludosim.engine.layout import ANSWER, IDLE, NEW, STATUS, UNFINISHED, WINNER
from ludosim.engine.play import Brake, Stopped, make_request, play_games, ready_call
from ludosim.engine.practice import MAX_ROLLS
from ludosim.engine.snapshot import POSITION_TABLES
from ludosim.engine.stepper import Stepper
from ludosim.game.dice import mix
from ludosim.players.expert import Expert
from ludosim.players.features import DISTINCT, FEATURES, PASS
from ludosim.players.network import patience
from ludosim.players.roster import SENSIBLE, stock_weights
from ludosim.players.weights import Written, scale
from ludosim.rules.ruleset import with_changes
from ludosim.rules.table import Table

_LANES = 256
_LARGEST = 2**12  # a weight, in the units of its feature
_ILLEGAL = -(2**30)
_STRIDES = 4, 8, 8, 16, 16, 32, 32, 64  # parts of the largest weight, for each pass over the features
_CHANCE_BITS = 16
_DECISIONS_FOR_A_GAME = 6  # a trial in play has a game for so many examples
_LONG = 900  # beyond this patience, games are played in smaller numbers
_PUSH, _MOST_PUSHES = 20, 4  # of a largest weight of 100
_CLEARLY = 2.5  # standard errors


@dataclass(frozen=True)
class Tuning:
    """A task for a thread or a cluster's worker."""

    table: Table
    expert: Expert
    decisions: int
    seed: int = 0
    done: list[float] = field(default_factory=lambda: [0.0], compare=False)

    @property
    def job(self) -> Job:
        table = self.table.with_rules(with_changes(self.table.rules, {"max_rolls": MAX_ROLLS}))
        return Job(table, (self.expert,) * table.players, False, mix(self.seed + 2))

    def perform(self, brake: Brake | None = None) -> bytes:
        """The weights, as JSON."""
        units, examples = feature_units(self.table), _examples(self.job, self.decisions, brake)
        moving = _imitate(examples, stock_weights()[SENSIBLE], units)
        candidates = [moving]
        if examples.legal[-1].any() and self.expert.passes:
            candidates.insert(0, _imitate(examples, {**moving, PASS: -50}, units | {PASS: 1}))
        stock = (weights for weights in stock_weights().values() if weights and DISTINCT not in weights)
        candidates += (as_written({name: each[name] for name in each if name in units}) for each in stock)
        return json.dumps(_Playoff(self, brake).best_of(candidates, units)).encode()


class _Playoff:
    """Weights in play. A choice that costs little once can add up over a game, which imitation does not see."""

    def __init__(self, tuning: Tuning, brake: Brake | None) -> None:
        self._table, self._brake, self._seeds = tuning.table, brake, count(mix(tuning.seed + 3) >> 1)
        games = tuning.decisions // _DECISIONS_FOR_A_GAME * min(patience(self._table), _LONG) // patience(self._table)
        self._games = (games // self._table.players + 1) * self._table.players

    def best_of(self, candidates: list[Written], units: dict[str, float]) -> Written:
        """The first that ends its games, unless a later one clearly beats it. That one is then polished."""
        best = next((each for each in candidates if not self._unfinished(each)), None)
        if best is None:
            return min((each for each in candidates if PASS not in each), key=self._unfinished)
        for rival in candidates[candidates.index(best) + 1 :]:
            if self._lead(rival, best, self._games // 4 + 1) > _CLEARLY and not self._unfinished(rival):
                best = rival
        polished = best
        for name, unit in units.items():
            polished = self._pushed(polished, name, _PUSH / unit)
        return best if polished == best or self._unfinished(polished) else polished

    def _pushed(self, weights: Written, name: str, step: float) -> Written:
        """With one weight moved, for as long as that wins."""

        def moved(start: Written, by: float) -> Written:
            return as_written({**start, name: start.get(name, 0) + by})

        lead = self._lead(moved(weights, step), moved(weights, -step), self._games)
        for _ in range(_MOST_PUSHES if abs(lead) > _CLEARLY else 0):
            tried = moved(weights, math.copysign(step / 2, lead))
            if self._lead(tried, weights, 2 * self._games) < 1:
                break
            weights = tried
        return weights

    def _lead(self, one: Written, other: Written, games: int) -> float:
        """The wins of one less those of the other, in standard errors. A last side without a pair is left out."""
        wins = self._wins([one, other] * self._table.sides, games)
        ours, theirs = (sum(wins[first : self._table.sides // 2 * 2 : 2]) for first in (0, 1))
        return (ours - theirs) / math.sqrt(max(ours + theirs, 1))

    def _unfinished(self, weights: Written) -> float:
        """The share of its own games. Passing may stall only one in a thousand, and so gets a longer trial."""
        for games in self._games // 32 + 1, self._games * (2 if PASS in weights else 1):
            if lacking := games - sum(self._wins([weights] * self._table.sides, games)):
                return lacking / games
        return 0

    def _wins(self, lineup: list[Written], games: int) -> list[int]:
        table = self._table
        job = Job(table, table.by_side([scale(each, table.rules) for each in lineup]), True, next(self._seeds))
        winners = play_games(job, range(games), brake=self._brake).table[WINNER]
        (finished,) = np.nonzero(winners != UNFINISHED)
        listed = job.seatings[finished % len(job.seatings), winners[finished]]
        return list(np.bincount(listed % table.sides, minlength=table.sides).tolist())


class Examples(NamedTuple):
    """Decisions side by side. An action that is not legal has features of 0."""

    features: dict[str, NDArray[np.int32]]  # [action, decision], with one for the pass too
    legal: NDArray[np.bool_]
    loss: NDArray[np.int32]  # the chance that the action gives away, in 2**-_CHANCE_BITS


def _examples(job: Job, wanted: int, brake: Brake | None) -> Examples:
    """About so many decisions from all through the expert's own games."""
    table, expert, blocks = job.table, job.experts[0], Blocks.for_games(_LANES)
    request = make_request(job, range(2**31 - 1), blocks, brake=brake, refills=False)
    steps = patience(table) * _LANES // wanted + 1  # so that each lane goes through about two games
    play_on, found = ready_call(job, request._replace(most_steps=steps)), []
    for sample in range(1, wanted // _LANES + 2):
        play_on()
        found.append(blocks.columns(np.flatnonzero(blocks.lanes.turn[:, ANSWER].ravel()), POSITION_TABLES))
        # The kernel would deal games in an order that depends on the processor's lanes.
        over = blocks.lanes.turn[:, STATUS] == IDLE
        blocks.lanes.number[:, 0][over] = sample * _LANES + np.flatnonzero(over)
        blocks.lanes.turn[:, STATUS][over] = NEW
    if request.brake[0]:
        raise Stopped
    positions = {name: np.concatenate([each[name] for each in found]) for name in POSITION_TABLES}
    positions["turn"][:, ANSWER] = 0
    games = Stepper(table, len(positions["at"]), positions)
    games.ask_again()
    snapshot = games.snapshot()
    decisions = Decisions(snapshot, games.all)
    chances = Evaluator(table, expert).move_chances(positions)[games.all, :, games.movers()].T[snapshot.moves]
    whole = (np.nan_to_num(chances) * 2**_CHANCE_BITS).astype(np.int32)
    features = dict(zip(FEATURES, decisions.features.T.astype(np.int32), strict=True))
    features[PASS] = np.zeros_like(whole)
    features[PASS][-1] = 1
    return Examples(features, ~np.isnan(chances), whole.max(axis=0) - whole)


def _imitate(examples: Examples, start: Written, units: dict[str, float]) -> Written:
    """`units` has the features to weigh, and how much of each counts about as one of any other."""
    legal = examples.legal.copy()
    if PASS not in units:
        legal[-1] = False
    has_choice = legal.sum(axis=0) > 1
    legal, loss = legal.compress(has_choice, axis=1), examples.loss.compress(has_choice, axis=1)
    features = {name: examples.features[name].compress(has_choice, axis=1) * legal for name in units}
    largest = max(abs(start.get(name, 0)) * unit for name, unit in units.items()) or 1
    weights = {name: round(start.get(name, 0) / largest * _LARGEST) for name in units}
    scores = np.where(legal, sum(features[name] * weight for name, weight in weights.items()), _ILLEGAL).astype(
        np.int32
    )
    # Only where a feature tells the moves apart can its weight change the choice.
    telling = {name: np.flatnonzero((each != each.max(axis=0) * legal).any(axis=0)) for name, each in features.items()}
    for stride in _STRIDES:
        for name, unit in units.items():
            feature, at = features[name], telling[name]
            step = max(round(_LARGEST / unit / stride), 1)
            changes = [0, step, -step, 2 * step, -2 * step]
            own, scored, lost = (each.take(at, axis=1) for each in (feature, scores, loss))
            change = min(changes, key=lambda change: _given_away(scored + change * own, lost))
            weights[name] += change
            scores += change * feature
    return as_written(weights)


def _given_away(scores: NDArray[np.int32], loss: NDArray[np.int32]) -> int:
    """Moves that tie are drawn at random."""
    is_best = scores == scores.max(axis=0)
    return int(((loss * is_best).sum(axis=0, dtype=np.int32) // is_best.sum(axis=0, dtype=np.int32)).sum())
