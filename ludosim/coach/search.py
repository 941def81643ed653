"""The search for weights behind `tune`: simultaneous perturbation (Spall).

Each step nudges every weight up or down at random, tries that player beside its mirror image, and moves toward the one
that wins. The result is the same on every machine: the search's point and its updates are whole numbers, its luck is
SplitMix64, and weights are written with single divisions and products, which IEEE 754 rounds exactly.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from ludosim.engine.job import Job
from ludosim.game.dice import GOLDEN_GAMMA, mix
from ludosim.players.features import FEATURES, MOST_THREATS, PASS
from ludosim.players.player import Player
from ludosim.players.weights import Written, lost_to_rounding, scale
from ludosim.rules.table import Table
from ludosim.runs.dispatch import tally_jobs
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers

Point = list[int]
Lineup = Sequence[Written | Player]  # of the sides. Its last fills the rest.

NUDGES = 6  # in each step
_LARGEST = 2**16  # a point's largest coordinate
_LONGEST_GAME = 1000  # rolls. Longer games are played in smaller numbers.


class _Result(NamedTuple):
    wins: list[int]  # by side, as listed
    games: int
    rolls: int

    @property
    def lead(self) -> int:
        """Of the even sides over the odd ones. A last side without a pair is left out."""
        return sum(one - other for one, other in zip(self.wins[::2], self.wins[1::2], strict=False))


class Trials:
    """Plays tables on fresh dice, and fewer games of them as the games grow longer."""

    def __init__(self, table: Table, games: int, tables: int, seed: int, workers: Workers, observer: Observer) -> None:
        """About so many `tables` of so many `games` are to come."""
        self.table, self._games, self._workers, self._observer = table, games, workers, observer
        self._draws, self._tables_left, self.played = count(mix(seed) + 1), tables, 0
        self._rolls = _LONGEST_GAME

    def draw(self) -> int:
        return mix(next(self._draws) * GOLDEN_GAMMA)

    def duel(self, one: Written, other: Written, between: Written) -> list[Written]:
        return [one, other] * (self.table.sides // 2) + [between]

    def play(self, lineups: Sequence[Lineup]) -> list[_Result]:
        """All get the same dice."""
        table, seed = self.table, self.draw()
        wanted = self._games * Fraction(min(_LONGEST_GAME, self._rolls), self._rolls)
        games = math.ceil(wanted / table.players) * table.players  # everyone sits in each seat equally often
        jobs = []
        for lineup in lineups:
            sides = [each if isinstance(each, Player) else scale(each, table.rules) for each in lineup]
            jobs.append(Job(table, table.by_side(sides + sides[-1:] * table.sides), rotate=True, seed=seed))
        results = []
        for tally in tally_jobs(jobs, games, self._workers, Observer()):
            wins = tally.by_group("wins_by_player", table.players).sum(axis=1).tolist()[: table.sides]
            unfinished = games - tally.total("finished")
            rolls = tally.total("rolls") + unfinished * table.rules.max_rolls
            results.append(_Result(wins, games, rolls))
        self._rolls = sum(result.rolls for result in results) // (games * len(jobs)) + 1
        self.played += games * len(jobs)
        self.advance(len(jobs))
        return results

    def advance(self, tables: int) -> None:
        if tables := min(tables, self._tables_left):
            self._tables_left -= tables
            self._observer.advance(tables * self._games)


def climb(trials: Trials, start: Written, steps: int, opponents: Sequence[Player] = ()) -> Written:
    """The mean of the way's last third. With no opponents, it is self-play."""
    # A strategy that passes can stall a game, so only one that began with the weight keeps it.
    units = feature_units(trials.table) | ({PASS: 1.0} if PASS in start and not trials.table.rules.must_move else {})

    def written(point: Point) -> Written:
        return as_written({name: x / unit for (name, unit), x in zip(units.items(), point, strict=True)})

    point = _rescaled([round(start.get(name, 0.0) * unit * _LARGEST) for name, unit in units.items()])
    way = []
    for step in range(steps):
        # Nudges and strides shrink as the search goes on, and a large weight gets a larger nudge.
        left = 2 * steps - step * 3 // 2
        reach = [(_LARGEST // 8 + abs(x) // 4) * left // (2 * steps) for x in point]
        signs = [trials.draw() for _ in range(NUDGES)]
        nudges = [[size if bits >> at & 1 else -size for at, size in enumerate(reach)] for bits in signs]
        sides = [
            [written([x + sign * dx for x, dx in zip(point, nudge, strict=True)]) for sign in (1, -1)]
            for nudge in nudges
        ]
        if opponents:
            wins = [result.wins[0] for result in trials.play([[each, *opponents] for pair in sides for each in pair])]
            leads = [up - down for up, down in zip(wins[::2], wins[1::2], strict=True)]
        else:
            leads = [result.lead for result in trials.play([trials.duel(a, b, written(point)) for a, b in sides])]
        spread = math.isqrt(sum(lead * lead for lead in leads)) + 1
        pulls = [sum(lead * dx for lead, dx in zip(leads, column, strict=True)) for column in zip(*nudges, strict=True)]
        point = _rescaled([x + pull * 2 // (5 * spread) for x, pull in zip(point, pulls, strict=True)])
        way.append(point)
    return written([sum(column) for column in zip(*way[-math.ceil(steps / 3) :], strict=True)])


def _rescaled(point: Point) -> Point:
    largest = max(map(abs, point)) or 1
    return [x * _LARGEST // largest for x in point]


def feature_units(table: Table) -> dict[str, float]:
    """The features that can matter under these rules, in units that make a step in any of them count about alike."""
    rules = table.rules
    # What a move gains follows from its die and from `progress`, unless rules set the two apart.
    gain_counts = any(FEATURES[name].shows(rules) for name in ("jump", "setback", "points"))
    tells_more = {"home": rules.finish == "center", "gain": gain_counts}
    return {
        name: 1.0 if feature.most <= MOST_THREATS else table.board.lap / 2
        for name, feature in FEATURES.items()
        if feature.shows(rules) and tells_more.get(name, True)
    }


def as_written(weights: Written) -> dict[str, float]:
    """The largest becomes 100, and all get two decimals."""
    largest = max(map(abs, weights.values())) or 1.0
    short = {name: round(100 * weight / largest, 2) for name, weight in weights.items()}
    lost = lost_to_rounding(short)
    return {name: weight for name, weight in short.items() if name == PASS or (weight and name not in lost)}
