"""How `tuned` learns: it takes the weights that give least away in an expert's own decisions, by the expert's chances.

They are found by a coordinate search, and then tried in play against the stock strategies. All is in whole numbers, so
the result is the same on every machine.
"""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludosim.coach.search import as_written, feature_units
from ludosim.engine.blocks import Blocks
from ludosim.engine.decisions import Decisions
from ludosim.engine.evaluator import Evaluator
from ludosim.engine.job import Job
from ludosim.engine.layout import ANSWER, UNFINISHED, WINNER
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
_DECISIONS_FOR_A_TRIAL = 150  # so many examples for each player's share of the games of a trial
_LARGEST = 2**12  # a weight, in the units of its feature
_ILLEGAL = -(2**30)
_STRIDES = 4, 8, 8, 16, 16, 32, 32, 64  # parts of the largest weight, for each pass over the features
_CHANCE_BITS = 16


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
        return json.dumps(self._soundest(candidates, brake)).encode()

    def _soundest(self, candidates: list[Written], brake: Brake | None) -> Written:
        """The first that ends its games, unless a later one that does so too clearly beats it."""
        table, games = self.table, self.decisions // _DECISIONS_FOR_A_TRIAL * self.table.players + self.table.players

        def play(one: Written, others: Written, count: int) -> tuple[int, int]:
            """The first side's wins, and the unfinished games."""
            sides = [scale(one, table.rules), *[scale(others, table.rules)] * table.sides]
            job = Job(table, table.by_side(sides), True, mix(self.seed + 3))
            winners = play_games(job, range(count), brake=brake).table[WINNER]
            (finished,) = np.nonzero(winners != UNFINISHED)
            listed = job.seatings[finished % len(job.seatings), winners[finished]]
            return int((listed % table.sides == 0).sum()), count - len(finished)

        def stalling(weights: Written) -> int:
            """Passing can stall a game once in a thousand, and so needs a longer trial."""
            at_first = play(weights, weights, games // 8 + 1)[1]
            return 8 * at_first or play(weights, weights, games * (8 if PASS in weights else 1))[1]

        best = next((each for each in candidates if not stalling(each)), None)
        if best is None:
            return min((each for each in candidates if PASS not in each), key=stalling)
        for rival in candidates[candidates.index(best) + 1 :]:
            surplus = table.sides * play(rival, best, games)[0] - games
            if surplus > 0 and surplus**2 > 9 * games * (table.sides - 1) and not stalling(rival):
                best = rival
        return best


class Examples(NamedTuple):
    """Decisions side by side. An action that is not legal has features of 0."""

    features: dict[str, NDArray[np.int32]]  # [action, decision], with one for the pass too
    legal: NDArray[np.bool_]
    loss: NDArray[np.int32]  # the chance that the action gives away, in 2**-_CHANCE_BITS


def _examples(job: Job, count: int, brake: Brake | None) -> Examples:
    """About so many decisions from all through the expert's own games."""
    table, expert, blocks = job.table, job.experts[0], Blocks.for_games(_LANES)
    request = make_request(job, range(2**16), blocks, brake=brake)
    steps = patience(table) * _LANES // count + 1  # so that each lane goes through about two games
    play_on, found = ready_call(job, request._replace(most_steps=steps)), []
    for _ in range(-(-count // _LANES)):
        play_on()
        found.append(blocks.columns(np.flatnonzero(blocks.lanes.turn[:, ANSWER].ravel()), POSITION_TABLES))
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
