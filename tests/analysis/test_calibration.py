"""Do 95% intervals cover the truth 95% of the time, and do fair games go unaccused?"""

from functools import cache

import numpy as np
import pytest

from ludosim.analysis.estimates import relative_change
from ludosim.report.findings import findings
from tests.summaries import outcome_of

# One piece each and every square safe: the players never meet, so the answer can be computed exactly.
RACE = {"arms": 2, "arm_length": 5, "skipped": 0, "home_stretch": 3, "pieces": 1, "safe_squares": [0, 1, 2, 3, 4]}
CENTER = 14
REPLICATIONS = 600


def turns_to_finish(entry_rolls):
    """The chance that a lone piece needs exactly 1, 2, ... turns."""
    step = np.zeros((CENTER + 1, CENTER + 1))
    for at in range(CENTER):
        for face in range(1, 7):
            step[at, int(face in entry_rolls) if at == 0 else at + face if at + face <= CENTER else at] += 1 / 6
    where, chances = np.eye(CENTER + 1)[0], []
    for _ in range(500):
        where = where @ step
        chances.append(where[CENTER])
    return np.array(chances)


@cache
def truth(entry_rolls):
    """The first player's win rate, and the mean number of rolls."""
    chances = turns_to_finish(entry_rolls)
    turn, at_least = np.arange(1, len(chances) + 1), chances[::-1].cumsum()[::-1]
    first_wins, second_wins = chances * at_least, chances * (at_least - chances)
    return first_wins.sum(), (first_wins * (2 * turn - 1) + second_wins * 2 * turn).sum()


def test_intervals_cover_the_truth():
    (rate, mean), (other_rate, other_mean) = truth((6,)), truth((1, 6))
    covered = []
    for seed in range(REPLICATIONS):
        variants = {"six": {}, "one or six": {"entry_rolls": [1, 6]}}
        comparison = outcome_of(rules=RACE, variants=variants, games=1500, seed=seed).comparison
        base, other = comparison.variants
        pairs = (
            (base.family("win_by_order")["1"], rate),
            (base["rolls"], mean),
            (comparison.change(other, "rolls"), other_mean - mean),
            (comparison.change(other, "win_by_order", "1"), other_rate - rate),
            (relative_change(other["rolls"], base["rolls"]), other_mean / mean - 1),
        )
        covered.append([estimate.low <= true <= estimate.high for estimate, true in pairs])
    coverage = np.mean(covered, axis=0)
    assert ((coverage >= 0.92) & (coverage <= 0.98)).all(), coverage


@pytest.mark.parametrize(
    "config, claims, denial",
    [
        ({}, ["The seats are unfair"], "No difference between the seats was found"),
        (
            {"variants": {"left": {"seats": [1, 2]}, "right": {"seats": [1, 4]}}},
            ["% longer", "% shorter"],
            "no change in a game's length was found",
        ),
    ],
    ids=["a fair game", "two games of one distribution"],
)
def test_false_alarms_are_rare(config, claims, denial):
    reports = [" ".join(findings(outcome_of(rules="ludo-28", games=2000, seed=seed, **config))) for seed in range(300)]
    alarms = sum(any(claim in report for claim in claims) for report in reports)
    assert alarms + sum(denial in report for report in reports) == 300
    assert alarms <= 0.08 * 300


def test_a_real_bias_is_found():
    assert "The seats are unfair" in " ".join(findings(outcome_of(rules="parchis", players=3, games=200_000)))
