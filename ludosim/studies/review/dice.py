"""Whether anyone's dice differ from those of the rules.

Each test counts rolls whose odds were known before they came, so it holds however the players choose, and however
imperfect `expert` is. Together the tests accuse honest dice in at most one log of twenty, by Bonferroni's rule.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import special

from ludosim.analysis.estimates import ALPHA, POWER
from ludosim.rules.settings import FACES, SIX
from ludosim.studies.review.following import Array
from ludosim.studies.review.judging import EVENTS, Findings
from ludosim.studies.review.reading import Log

UNFAIR, NO_SIGN, NOT_TESTED = "unfair", "no sign of bias", "not tested"
LUCK, DROUGHT = "luck", 6  # dice in a row with no 6
_FEWEST_SWINGS = 20  # a sum of luck that a handful of rolls decide is far from normal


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

    @classmethod
    def of(cls, log: Log, findings: Findings, face_odds: Array) -> "DiceTests":
        """`face_odds` is indexed [player, face from 0]."""
        return cls({test.kind: test for test in _tests(log, findings, face_odds)})

    @property
    def level(self) -> float:
        return ALPHA / max(sum(int(np.isfinite(test.p).sum()) for test in self.tests.values()), 1)

    def failed(self) -> dict[int, list[Test]]:
        """By name, with the clearest first."""
        found: dict[int, list[Test]] = {}
        level = self.level
        for _, name, kind in sorted(
            (test.p[name], int(name), test.kind)
            for test in self.tests.values()
            for name in np.flatnonzero(test.p < level)
        ):
            found.setdefault(name, []).append(self.tests[kind])
        return found

    def smallest_shown(self, kind: str) -> Array:
        """By name: the share of rolls from which such a bias would be found four times in five, or NaN for none."""
        test = self.tests[kind]
        with np.errstate(invalid="ignore", divide="ignore"):
            # On the arcsine scale, a share's error is the same whatever the share.
            step = (special.ndtri(POWER) - special.ndtri(self.level / 2)) / (2 * np.sqrt(test.tries))
            angle = np.arcsin(np.sqrt(test.due / test.tries)) + step
        return np.where(angle < np.pi / 2, np.sin(np.minimum(angle, np.pi / 2)) ** 2, np.nan)


def _tests(log: Log, findings: Findings, face_odds: Array) -> Iterator[Test]:
    def by_name(names: Array, values: Array | None = None) -> Array:
        sums = np.bincount(names, values, len(log.names))
        return np.append(sums, sums.sum()).astype(float)

    def binomial(kind: str, names: Array, hits: Array, odds: Array) -> Test:
        """With unlike odds the count varies less than a binomial of their mean does (Hoeffding), so this is safe."""
        tries, seen, due = by_name(names), by_name(names, hits), by_name(names, odds)
        count, mean = tries.astype(int), (due / np.maximum(tries, 1)).clip(0, 1)
        tail = np.minimum(special.bdtr(seen, count, mean), special.bdtrc(seen - 1, count, mean))
        return Test(kind, tries, seen, due, np.where(tries > 0, np.minimum(2 * tail, 1), np.nan))

    rows = np.flatnonzero(findings.was_rolled)
    rows = rows[np.argsort(log.game[rows].astype(np.int64) * len(face_odds) + log.player[rows], kind="stable")]
    owner, faces = rows.repeat(2), log.faces[rows].ravel()
    owner, faces = owner[faces > 0], faces[faces > 0]
    names, players, place = log.name[owner], log.player[owner], np.arange(len(faces))
    for face in range(1, FACES + 1):
        yield binomial(str(face), names, faces == face, face_odds[players, face - 1])
    begins = (np.diff(log.game[owner], prepend=-1) != 0) | (np.diff(players, prepend=-1) != 0)
    last = np.roll(faces, 1)
    without = place - np.maximum.accumulate(np.where(begins | (last == SIX), place, 0))
    yield binomial("repeat", names[~begins], (faces == last)[~begins], face_odds[players, last - 1][~begins])
    for kind, chosen in ("again", ~begins & (last == SIX)), ("drought", without >= DROUGHT):
        yield binomial(kind, names[chosen], faces[chosen] == SIX, face_odds[players[chosen], SIX - 1])
    for kind, offered, odds in zip(EVENTS, findings.offered, findings.odds, strict=True):
        chosen = rows[(odds[rows] > 0) & (odds[rows] < 1 - 1e-6)]
        yield binomial(kind, log.name[chosen], offered[chosen], odds[chosen])
    luck, variance, fourth = (by_name(log.name[rows], each[rows]) for each in findings.own_luck)
    is_normal = variance**2 > _FEWEST_SWINGS * fourth
    p = np.where(is_normal, 2 * special.ndtr(-abs(luck) / np.sqrt(np.where(is_normal, variance, 1))), np.nan)
    yield Test(LUCK, by_name(log.name[rows]), luck, np.zeros_like(luck), p)
