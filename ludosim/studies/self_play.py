"""The search behind `tuned`: simultaneous perturbation (Spall) in self-play, from the best stock strategy.

Each step nudges every weight up or down at random, seats that player against its mirror image, and moves toward the
one that wins. The result is the same on every machine: the search's point and its updates are whole numbers, its luck
is SplitMix64, and weights are written with single divisions and products, which IEEE 754 rounds exactly.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from ludosim.analysis.measures import STALLING_SHARE
from ludosim.engine.job import Job
from ludosim.game.dice import GOLDEN_GAMMA, mix
from ludosim.rules.table import Table
from ludosim.runs.dispatch import tally_jobs
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers
from ludosim.strategies.features import DISTINCT
from ludosim.strategies.stock import stock_weights
from ludosim.strategies.weights import scale
from ludosim.studies.space import as_written, feature_units

Written = Mapping[str, float]
Point = list[int]

_REFERENCE = "mixed"
_LARGEST = 2**16  # a point's largest coordinate
_NUDGES = 6  # in each step
_SHORTLIST = 4
_FINALISTS = 3
_LONGEST_GAME = 1000  # rolls. Longer games are played in smaller numbers.


class Effort(NamedTuple):
    steps: int
    games: int  # of each table, where they are no longer than those of `mixed`

    @property
    def tables(self) -> int:
        """About how many a search plays, which is for a progress bar."""
        return len(starts()) + _SHORTLIST**2 + self.steps * _NUDGES + 2 * _FINALISTS * (_FINALISTS + 2)


class _Result(NamedTuple):
    wins: list[int]  # by side, as listed
    games: int
    unfinished: int
    choices: int
    rolls: int

    @property
    def lead(self) -> int:
        """Of the even sides over the odd ones. A last side without a pair is left out."""
        return sum(one - other for one, other in zip(self.wins[::2], self.wins[1::2], strict=False))

    @property
    def stalling(self) -> Fraction:
        """The unfinished share, or 0 where that is well below what counts as stalling."""
        share = Fraction(self.unfinished, self.games)
        return share if share > STALLING_SHARE / 2 else Fraction(0)


def starts() -> dict[str, Written]:
    """Every preset's expert is among them, so the preset's name has no say."""
    return {name: weights for name, weights in stock_weights().items() if weights and DISTINCT not in weights}


def find_weights(table: Table, effort: Effort, workers: Workers, observer: Observer) -> dict[str, float]:
    """Advances the observer by `effort.tables * effort.games`. It never passes, so it cannot stall that way."""
    arena, reference = _Arena(table, effort, workers, observer), starts()[_REFERENCE]
    (pilot,) = arena.play([[reference]], Fraction(1, 4))
    found = reference
    if pilot.choices or pilot.unfinished:
        arena.set_pace(pilot)
        shortlist = _best_starts(arena, reference)
        found = _safest(arena, _climb(arena, shortlist[0], effort.steps), shortlist)
    arena.advance(effort.tables)
    return as_written({name: weight for name, weight in found.items() if name in feature_units(table)})


class _Arena:
    """Plays tables on fresh dice, and fewer games of them as the games grow longer."""

    def __init__(self, table: Table, effort: Effort, workers: Workers, observer: Observer) -> None:
        self.table, self._effort, self._workers, self._observer = table, effort, workers, observer
        self._draws, self._tables_left = count(1), effort.tables
        self._rolls_allowed = self._rolls = _LONGEST_GAME

    def draw(self) -> int:
        return mix(next(self._draws) * GOLDEN_GAMMA)

    def set_pace(self, pilot: _Result) -> None:
        self._rolls_allowed = min(pilot.rolls // pilot.games + 1, _LONGEST_GAME)

    def duel(self, one: Written, other: Written, between: Written) -> list[Written]:
        return [one, other] * (self.table.sides // 2) + [between]

    def play(self, lineups: Sequence[Sequence[Written]], size: Fraction | int = 1) -> list[_Result]:
        """A lineup has each side's weights, and its last fills the rest. All get the same dice."""
        table, seed = self.table, self.draw()
        wanted = size * self._effort.games * Fraction(min(self._rolls_allowed, self._rolls), self._rolls)
        games = math.ceil(wanted / table.players) * table.players  # everyone sits in each seat equally often
        jobs = []
        for lineup in lineups:
            sides = [scale(written, table.rules) for written in lineup]
            jobs.append(Job(table, table.by_side(sides + sides[-1:] * table.sides), rotate=True, seed=seed))
        results = []
        for tally in tally_jobs(jobs, games, self._workers, Observer()):
            wins = tally.by_group("wins_by_player", table.players).sum(axis=1).tolist()[: table.sides]
            unfinished = games - tally.total("finished")
            rolls = tally.total("rolls") + unfinished * table.rules.max_rolls
            results.append(_Result(wins, games, unfinished, tally.total("choices"), rolls))
        self._rolls = sum(result.rolls for result in results) // (games * len(jobs)) + 1
        self.advance(math.ceil(size * len(jobs)))
        return results

    def advance(self, tables: int) -> None:
        if tables := min(tables, self._tables_left):
            self._tables_left -= tables
            self._observer.advance(tables * self._effort.games)


def _best_starts(arena: _Arena, reference: Written) -> list[Written]:
    """The stock strategies that do best against `mixed`, ranked by how they do against each other."""
    every = list(starts().values())
    trials = arena.play([arena.duel(each, reference, reference) for each in every])
    ranked = sorted(range(len(every)), key=lambda at: -trials[at].lead)
    best = [every[at] for at in ranked[:_SHORTLIST]]
    pairs = [(one, other) for one in range(len(best)) for other in range(one + 1)]
    results = dict(zip(pairs, arena.play([arena.duel(best[a], best[b], best[b]) for a, b in pairs]), strict=True))

    def standing(at: int) -> tuple[Fraction, int]:
        leads = (result.lead * ((at == a) - (at == b)) for (a, b), result in results.items())
        return results[at, at].stalling, -sum(leads)

    return [best[at] for at in sorted(range(len(best)), key=standing)]


def _climb(arena: _Arena, start: Written, steps: int) -> list[Written]:
    """The mean of the way's last third, and then that of its middle third."""
    units = feature_units(arena.table)

    def written(point: Point) -> Written:
        return as_written({name: x / unit for (name, unit), x in zip(units.items(), point, strict=True)})

    point = _rescaled([round(start.get(name, 0.0) * unit * _LARGEST) for name, unit in units.items()])
    way = []
    for step in range(steps):
        # Nudges and strides shrink as the search goes on, and a large weight gets a larger nudge.
        left = 2 * steps - step * 3 // 2
        reach = [(_LARGEST // 8 + abs(x) // 4) * left // (2 * steps) for x in point]
        signs = [arena.draw() for _ in range(_NUDGES)]
        nudges = [[size if bits >> at & 1 else -size for at, size in enumerate(reach)] for bits in signs]
        sides = [
            [written([x + sign * dx for x, dx in zip(point, nudge, strict=True)]) for sign in (1, -1)]
            for nudge in nudges
        ]
        leads = [result.lead for result in arena.play([arena.duel(up, down, written(point)) for up, down in sides])]
        spread = math.isqrt(sum(lead * lead for lead in leads)) + 1
        pulls = [sum(lead * dx for lead, dx in zip(leads, column, strict=True)) for column in zip(*nudges, strict=True)]
        point = _rescaled([x + pull * 2 // (5 * spread) for x, pull in zip(point, pulls, strict=True)])
        way.append(point)
    third = math.ceil(steps / 3)
    return [
        written([sum(column) for column in zip(*part, strict=True)])
        for part in (way[-third:], way[-2 * third :][:third])
    ]


def _rescaled(point: Point) -> Point:
    largest = max(map(abs, point)) or 1
    return [x * _LARGEST // largest for x in point]


def _safest(arena: _Arena, found: Sequence[Written], shortlist: Sequence[Written]) -> Written:
    """Of those that stall least, the one whose table gives least away. A later one must be clearly better."""
    finalists = [*found, shortlist[0]]
    rivals = [found[0], *shortlist[:_FINALISTS]]
    results = arena.play([[rival, each] for each in finalists for rival in (each, *rivals)], 2)
    standings = []
    for place, finalist in enumerate(finalists):
        own, *met = results[place * (len(rivals) + 1) :][: len(rivals) + 1]
        given_away = max(result.wins[0] for rival, result in zip(rivals, met, strict=True) if rival is not finalist)
        standings.append((own.stalling, given_away + math.isqrt(own.games) * bool(place), place))
    if min(standings)[0]:
        return _least_stalling(arena, finalists[min(standings)[2]])
    return finalists[min(standings)[2]]


def _least_stalling(arena: _Arena, found: Written) -> Written:
    """Where strong play does not end its games: the strongest of the strategies that end the most."""
    every = [found, *starts().values()]
    stalling = [result.stalling for result in arena.play([[each] for each in every], Fraction(1, 2))]
    sound = [each for each, share in zip(every, stalling, strict=True) if share == min(stalling)]
    leads = [result.lead for result in arena.play([arena.duel(each, found, found) for each in sound])]
    return sound[leads.index(max(leads))]
