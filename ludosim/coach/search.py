"""The search for weights, behind `tuned` and `tune`: simultaneous perturbation (Spall).

Each step nudges every weight up or down at random, tries that player beside its mirror image, and moves toward the one
that wins. The result is the same on every machine: the search's point and its updates are whole numbers, its luck is
SplitMix64, and weights are written with single divisions and products, which IEEE 754 rounds exactly.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from ludosim.analysis.measures import STALLING_SHARE
from ludosim.engine.job import Job
from ludosim.game.dice import GOLDEN_GAMMA, mix
from ludosim.players.features import DISTINCT, FEATURES, MOST_THREATS, PASS
from ludosim.players.player import Player
from ludosim.players.roster import SENSIBLE, stock_weights
from ludosim.players.weights import Written, lost_to_rounding, scale
from ludosim.rules.table import Table
from ludosim.runs.dispatch import tally_jobs
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers

Point = list[int]
Lineup = Sequence[Written | Player]  # of the sides. Its last fills the rest.

NUDGES = 6  # in each step
_LARGEST = 2**16  # a point's largest coordinate
_SHORTLIST = 4
_FINALISTS = 3
_LONGEST_GAME = 1000  # rolls. Longer games are played in smaller numbers.
# Kinds of strong play that are far from any stock strategy's, as changes to the sensible one.
_STYLES: dict[str, Written] = {
    "hunter": {"capture": 35, "victim_progress": 1.2, "enter": 70, "progress": 0, "chase": 12, "leave_chase": -10},
    "runner": {"enter": 10, "progress": 1.5, "home": 80, "in_stretch": 0, "chase": 8, "leave_chase": -8},
    "herder": {"enter": 90, "progress": -0.3, "in_stretch": -60, "chase": 10, "leave_chase": -10},
}


class Effort(NamedTuple):
    steps: int
    games: int  # of each table, where they are no longer than those of `mixed`

    @property
    def tables(self) -> int:
        """About how many a search plays, which is for a progress bar."""
        return len(starts()) + _SHORTLIST**2 + self.steps * NUDGES + 2 * _FINALISTS * (_FINALISTS + 2)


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
    stock = {name: weights for name, weights in stock_weights().items() if weights and DISTINCT not in weights}
    return stock | {name: {**stock[SENSIBLE], **changes} for name, changes in _STYLES.items()}


def find_weights(table: Table, effort: Effort, workers: Workers, observer: Observer) -> dict[str, float]:
    """Advances the observer by `effort.tables * effort.games`. It never passes, so it cannot stall that way."""
    trials, reference = Trials(table, effort.games, effort.tables, 0, workers, observer), starts()[SENSIBLE]
    (pilot,) = trials.play([[reference]], Fraction(1, 4))
    found = reference
    if pilot.choices or pilot.unfinished:
        trials.set_pace(pilot)
        shortlist = _best_starts(trials, reference)
        found = _safest(trials, climb(trials, shortlist[0], effort.steps), shortlist)
    trials.advance(effort.tables)
    return as_written({name: weight for name, weight in found.items() if name in feature_units(table)})


class Trials:
    """Plays tables on fresh dice, and fewer games of them as the games grow longer."""

    def __init__(self, table: Table, games: int, tables: int, seed: int, workers: Workers, observer: Observer) -> None:
        """About so many `tables` of so many `games` are to come."""
        self.table, self._games, self._workers, self._observer = table, games, workers, observer
        self._draws, self._tables_left, self.played = count(mix(seed) + 1), tables, 0
        self._rolls_allowed = self._rolls = _LONGEST_GAME

    def draw(self) -> int:
        return mix(next(self._draws) * GOLDEN_GAMMA)

    def set_pace(self, pilot: _Result) -> None:
        self._rolls_allowed = min(pilot.rolls // pilot.games + 1, _LONGEST_GAME)

    def duel(self, one: Written, other: Written, between: Written) -> list[Written]:
        return [one, other] * (self.table.sides // 2) + [between]

    def play(self, lineups: Sequence[Lineup], size: Fraction | int = 1) -> list[_Result]:
        """All get the same dice."""
        table, seed = self.table, self.draw()
        wanted = size * self._games * Fraction(min(self._rolls_allowed, self._rolls), self._rolls)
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
            results.append(_Result(wins, games, unfinished, tally.total("choices"), rolls))
        self._rolls = sum(result.rolls for result in results) // (games * len(jobs)) + 1
        self.played += games * len(jobs)
        self.advance(math.ceil(size * len(jobs)))
        return results

    def advance(self, tables: int) -> None:
        if tables := min(tables, self._tables_left):
            self._tables_left -= tables
            self._observer.advance(tables * self._games)


def _best_starts(trials: Trials, reference: Written) -> list[Written]:
    """The stock strategies that do best against `mixed`, ranked by how they do against each other."""
    every = list(starts().values())
    results = trials.play([trials.duel(each, reference, reference) for each in every])
    ranked = sorted(range(len(every)), key=lambda at: -results[at].lead)
    best = [every[at] for at in ranked[:_SHORTLIST]]
    pairs = [(one, other) for one in range(len(best)) for other in range(one + 1)]
    duels = dict(zip(pairs, trials.play([trials.duel(best[a], best[b], best[b]) for a, b in pairs]), strict=True))

    def standing(at: int) -> tuple[Fraction, int]:
        leads = (result.lead * ((at == a) - (at == b)) for (a, b), result in duels.items())
        return duels[at, at].stalling, -sum(leads)

    return [best[at] for at in sorted(range(len(best)), key=standing)]


def climb(trials: Trials, start: Written, steps: int, opponents: Sequence[Player] = ()) -> list[Written]:
    """The mean of the way's last third, and then that of its middle third. With no opponents, it is self-play."""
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
    third = math.ceil(steps / 3)
    return [
        written([sum(column) for column in zip(*part, strict=True)])
        for part in (way[-third:], way[-2 * third :][:third])
    ]


def _rescaled(point: Point) -> Point:
    largest = max(map(abs, point)) or 1
    return [x * _LARGEST // largest for x in point]


def _safest(trials: Trials, found: Sequence[Written], shortlist: Sequence[Written]) -> Written:
    """Of those that stall least, the one whose table gives least away. A later one must be clearly better."""
    finalists = [*found, shortlist[0]]
    rivals = [found[0], *shortlist[:_FINALISTS]]
    results = trials.play([[rival, each] for each in finalists for rival in (each, *rivals)], 2)
    standings = []
    for place, finalist in enumerate(finalists):
        own, *met = results[place * (len(rivals) + 1) :][: len(rivals) + 1]
        given_away = max(result.wins[0] for rival, result in zip(rivals, met, strict=True) if rival is not finalist)
        standings.append((own.stalling, given_away + math.isqrt(own.games) * bool(place), place))
    if min(standings)[0]:
        return _least_stalling(trials, finalists[min(standings)[2]])
    return finalists[min(standings)[2]]


def _least_stalling(trials: Trials, found: Written) -> Written:
    """Where strong play does not end its games: the strongest of the strategies that end the most."""
    every = [found, *starts().values()]
    stalling = [result.stalling for result in trials.play([[each] for each in every], Fraction(1, 2))]
    sound = [each for each, share in zip(every, stalling, strict=True) if share == min(stalling)]
    leads = [result.lead for result in trials.play([trials.duel(each, found, found) for each in sound])]
    return sound[leads.index(max(leads))]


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
