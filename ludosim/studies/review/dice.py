"""Whether anyone's dice differ from those of the rules.

Each test counts rolls whose odds were known before they came, so it holds however the players choose, and however
imperfect the judge is. Together the tests accuse honest dice in at most one log of twenty, by Bonferroni's rule.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import special

from ludosim.analysis.estimates import ALPHA, POWER
from ludosim.engine.stepper import Array
from ludosim.rules.settings import FACES, SIX
from ludosim.studies.review.judging import EVENTS, IDLE_SIX, Findings
from ludosim.studies.review.log import Log

UNFAIR, NO_SIGN, NOT_TESTED = "unfair", "no sign of bias", "not tested"
LUCK, DROUGHT = "luck", 6  # rolls in a row with no 6
_FEWEST_SWINGS = 20  # a sum of luck that a handful of rolls decide is far from normal
_LEAST_ALLOWANCE = 0.01  # below this, the tests could show too little for "no sign of bias" to mean anything


class Test(NamedTuple):
    """Each array has an entry for each name, and a last one for everyone together."""

    kind: str
    tries: Array
    seen: Array
    due: Array
    p: Array  # two-sided, and NaN where there is nothing to test


@dataclass(frozen=True)
class DiceTests:
    tests: dict[str, Test]
    allowance: Array  # by name: the chance of the outcomes by which all its games may have been picked, or else 1
    one_sided: list[int]  # the names that won every game or lost every game, and whose games are set apart for it
    lacks_idle_sixes: bool

    @classmethod
    def of(cls, log: Log, findings: Findings, face_odds: Array, outings: pl.DataFrame) -> "DiceTests":
        """`face_odds` is indexed [player, face from 0]. `outings` is as `_picked_games` takes it.

        Games that may have been picked by their outcome are left out. A name that has no others is tested on them,
        since any outcome of chance q makes a false accusation at most 1/q times as likely.
        """
        steps = np.flatnonzero(findings.was_rolled)
        idle = _event(log, findings, IDLE_SIX, steps)
        is_short = (2 * idle.seen < idle.due) | ((idle.seen < idle.due) & (idle.p < ALPHA))
        # Where sixes that moved nothing are missing, only the moments with no such six can be trusted.
        steps = steps[~((is_short[log.name[steps]] | is_short[-1]) & (findings.odds[IDLE_SIX][steps] > 0))]
        one_sided, chances = _picked_games(outings, len(log.games))
        is_picked = chances[log.game[steps]] < 1
        has_others = _by_name(log, log.name[steps[~is_picked]]) > 0
        tests = {}
        for free, picked in zip(
            *(_tests(log, findings, face_odds, steps[part]) for part in (~is_picked, is_picked)), strict=True
        ):
            tests[free.kind] = Test(free.kind, *np.where(has_others, free[1:], picked[1:]))
        played = outings.unique(["name", "game"])
        logs = _by_name(log, played["name"].to_numpy(), np.log(chances)[played["game"]])
        logs[-1] = np.log(chances).sum()
        is_lacking = (4 * idle.seen < idle.due) & (idle.p < ALPHA / len(idle.p) / 10)
        return cls(tests, np.where(has_others, 1, np.exp(logs)), one_sided, bool(is_lacking.any()))

    @cached_property
    def levels(self) -> Array:
        return self.allowance * ALPHA / max(sum(int(np.isfinite(test.p).sum()) for test in self.tests.values()), 1)

    @cached_property
    def failed(self) -> dict[int, list[Test]]:
        """By name, with the clearest first."""
        found: dict[int, list[Test]] = {}
        for _, name, kind in sorted(
            (test.p[name], int(name), test.kind)
            for test in self.tests.values()
            for name in np.flatnonzero(test.p < self.levels)
        ):
            found.setdefault(name, []).append(self.tests[kind])
        return found

    def verdict(self, name: int) -> str:
        """That of everyone together is unfair if anyone's is."""
        if name in self.failed or (self.failed and name == len(self.allowance) - 1):
            return UNFAIR
        return NO_SIGN if self.tests["6"].tries[name] and self.allowance[name] > _LEAST_ALLOWANCE else NOT_TESTED

    def smallest_shown(self, kind: str) -> Array:
        """By name: the share of rolls from which such a bias would be found four times in five, or NaN for none."""
        test = self.tests[kind]
        with np.errstate(invalid="ignore", divide="ignore"):
            # On the arcsine scale, a share's error is the same whatever the share.
            step = (special.ndtri(POWER) - special.ndtri(self.levels / 2)) / (2 * np.sqrt(test.tries))
            angle = np.arcsin(np.sqrt(test.due / test.tries)) + step
        return np.where(angle < np.pi / 2, np.sin(np.minimum(angle, np.pi / 2)) ** 2, np.nan)


def _picked_games(outings: pl.DataFrame, games: int) -> tuple[list[int], Array]:
    """The names whose games may have been picked by their outcome, and for each game that outcome's chance, or 1.

    `outings` has a `game`, its `sides`, a `name` and whether that `seems_won`, which is null where no one can tell.
    """
    won = pl.col("seems_won")
    by_game = outings.group_by("name", "game").agg(won.max(), pl.first("sides"))
    fair = pl.when(won.max().over("name")).then(1 / pl.col("sides")).otherwise(1 - 1 / pl.col("sides"))
    by_name = by_game.with_columns(fair=fair).group_by("name")
    streaks = by_name.agg(
        "game",
        "fair",
        outcomes=won.drop_nulls().n_unique(),
        decided=won.count(),
        played=pl.len(),
        chance=pl.col("fair").filter(won.is_not_null()).product(),
    )
    # Among many names some have a short streak by chance. It counts if it is the whole log, or is unlikely.
    is_suspect = (pl.col("played") == games) | (pl.col("chance") * pl.len() < 2 * ALPHA)
    streaks = streaks.filter(is_suspect & (pl.col("outcomes") == 1) & (2 * pl.col("decided") >= pl.col("played")))
    streaks, chances = streaks.sort("played", "name", descending=[True, False]), np.ones(games)
    for own, fair_shares in streaks.select("game", "fair").iter_rows():
        # Half the fair share allows for players of unlike skill.
        chances[own] = np.minimum(chances[own], np.array(fair_shares) / 2)
    return streaks["name"].to_list(), chances


def _by_name(log: Log, names: Array, values: Array | None = None) -> Array:
    sums = np.bincount(names, values, len(log.names))
    return np.append(sums, sums.sum()).astype(float)


def _binomial(log: Log, kind: str, steps: Array, hits: Array, odds: Array) -> Test:
    """With unlike odds the count varies less than a binomial of their mean does (Hoeffding), so this is safe."""
    tries, seen, due = (_by_name(log, log.name[steps], values) for values in (None, hits, odds))
    count, mean = tries.astype(int), (due / np.maximum(tries, 1)).clip(0, 1)
    tail = np.minimum(special.bdtr(seen, count, mean), special.bdtrc(seen - 1, count, mean))
    return Test(kind, tries, seen, due, np.where(tries > 0, np.minimum(2 * tail, 1), np.nan))


def _event(log: Log, findings: Findings, kind: str, steps: Array) -> Test:
    odds = findings.odds[kind]
    steps = steps[(odds[steps] > 0) & (odds[steps] < 1 - 1e-6)]
    return _binomial(log, kind, steps, findings.offered[kind][steps], odds[steps])


def _tests(log: Log, findings: Findings, face_odds: Array, steps: Array) -> Iterator[Test]:
    """A die is compared only with the player's earlier rolls, since a log may list the dice of a roll in any order."""
    seats = log.game[steps].astype(np.int64) * len(face_odds) + log.player[steps]
    steps, seats = steps[np.argsort(seats, kind="stable")], np.sort(seats)
    faces, players, place = log.faces[steps], log.player[steps], np.arange(len(steps))

    def count(kind: str, rolls: Array, wanted: Array | int) -> Test:
        """Counts the dice of these rolls that show the face that is wanted of each roll."""
        roll, die = np.nonzero(rolls[:, None] & (faces > 0))
        face = np.broadcast_to(wanted, len(steps))[roll]
        return _binomial(log, kind, steps[roll], faces[roll, die] == face, face_odds[players[roll], face - 1])

    for face in range(1, FACES + 1):
        yield count(str(face), place >= 0, face)
    goes_on, last = np.diff(seats, prepend=-1) == 0, np.roll(faces.max(axis=1), 1)
    yield count("repeat", goes_on, last)
    yield count("again", goes_on & (last == SIX), SIX)
    yield count("drought", place - np.maximum.accumulate(np.where(goes_on & (last != SIX), 0, place)) >= DROUGHT, SIX)
    two = faces[:, 1] > 0
    yield _binomial(
        log, "doubles", steps[two], faces[two, 0] == faces[two, 1], (face_odds**2).sum(axis=1)[players[two]]
    )
    yield from (_event(log, findings, kind, steps) for kind in EVENTS if kind != IDLE_SIX)
    luck, variance, fourth = (_by_name(log, log.name[steps], each[steps]) for each in findings.own_luck)
    # A few large swings make up most of the sum, so its tails are those of Student's t rather than the normal's.
    with np.errstate(invalid="ignore", divide="ignore"):
        swings = variance**2 / fourth
        p = np.where(swings > _FEWEST_SWINGS, 2 * special.stdtr(2 * swings, -abs(luck) / np.sqrt(variance)), np.nan)
    yield Test(LUCK, _by_name(log, log.name[steps]), luck, np.zeros_like(luck), p)
