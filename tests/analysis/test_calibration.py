"""Do 95% intervals cover the truth 95% of the time, and do fair games go unaccused?"""

from functools import cache
from itertools import permutations

import numpy as np
import pytest
from scipy import stats

from ludosim.analysis.estimates import games_to_show, relative_change
from ludosim.report.verdict import verdict
from ludosim.studies.tournament import Standings
from tests.summaries import outcome_of, replications

# One piece each and every square safe: the players never meet, so the answer can be computed exactly.
RACE = {"arms": 2, "arm_length": 5, "skipped": 0, "home_stretch": 3, "pieces": 1, "safe_squares": [0, 1, 2, 3, 4]}
CENTER = 14
REPLICATIONS = 600


def turns_to_finish(entry_rolls, center=CENTER):
    """The chance that a lone piece needs exactly 1, 2, ... turns."""
    step = np.zeros((center + 1, center + 1))
    for at in range(center):
        for face in range(1, 7):
            step[at, int(face in entry_rolls) if at == 0 else at + face if at + face <= center else at] += 1 / 6
    where, chances = np.eye(center + 1)[0], []
    for _ in range(500):
        where = where @ step
        chances.append(where[center])
    return np.array(chances)


@cache
def truth(entry_rolls):
    """The first player's win rate, and the mean number of rolls."""
    chances = turns_to_finish(entry_rolls)
    turn, at_least = np.arange(1, len(chances) + 1), chances[::-1].cumsum()[::-1]
    first_wins, second_wins = chances * at_least, chances * (at_least - chances)
    return first_wins.sum(), (first_wins * (2 * turn - 1) + second_wins * 2 * turn).sum()


def covers(estimate, true):
    return estimate.low <= true <= estimate.high


def test_intervals_cover_the_truth():
    (rate, mean), (other_rate, other_mean) = truth((6,)), truth((1, 6))
    variants, covered = {"six": {}, "one or six": {"entry_rolls": [1, 6]}}, []
    for comparison in replications(REPLICATIONS, rules=RACE, variants=variants, games=1500):
        base, other = comparison.variants
        pairs = (
            (base.family("win_by_order")["1"], rate),
            (base["rolls"], mean),
            (comparison.change(other, "rolls"), other_mean - mean),
            (comparison.change(other, "win_by_order", "1"), other_rate - rate),
            (relative_change(other["rolls"], base["rolls"]), other_mean / mean - 1),
        )
        covered.append([covers(*pair) for pair in pairs])
    coverage = np.mean(covered, axis=0)
    assert ((coverage >= 0.92) & (coverage <= 0.98)).all(), coverage


@pytest.mark.parametrize("change, metric", [({"places": "all"}, "place_by_order"), ({"teams": True}, "win_by_order")])
def test_intervals_cover_a_mean_place_and_a_teams_win_rate(change, metric):
    """Four players who never meet finish in the order of the turns that they need, the earlier mover first."""
    now = turns_to_finish((6,), center=18)
    by_now = now.cumsum()
    before = by_now - now
    # The first team wins if the second is not done before the last turn that the first needs.
    by_first, by_third = now * before * (1 - before**2), by_now * now * (1 - by_now * before)
    true = 1 + 3 * (now * before).sum() if metric == "place_by_order" else (by_first + by_third).sum()
    rules = RACE | {"arms": 4, "arm_length": 4, "safe_squares": [0, 1, 2, 3], "home_stretch": 1} | change
    estimates = [each.baseline.family(metric)["1"] for each in replications(400, rules=rules, games=600)]
    assert 0.92 <= np.mean([covers(estimate, true) for estimate in estimates]) <= 0.98


@pytest.mark.parametrize("games, given", [(50, (0, 0.02)), (150, (0.2, 0.8)), (500, (0.99, 1))])
def test_a_rule_that_seldom_applies_gets_a_sound_interval_or_none(games, given):
    """The truth is the mean over all the replications, whose error is a fourteenth of any one's."""
    rules, variants = RACE | {"extra_roll_on": ["six"]}, {"allowed": {}, "lost": {"three_sixes": "forfeit"}}
    comparisons = replications(200, rules=rules, variants=variants, games=games)
    for key in ("rolls",), ("win_by_order", "1"):
        changes = [comparison.change(comparison.others[0], *key) for comparison in comparisons]
        true, intervals = np.mean([c.value for c in changes]), [c for c in changes if c.low is not None]
        assert given[0] <= len(intervals) / 200 <= given[1]
        assert sum(not covers(change, true) for change in intervals) <= 0.08 * 200


def test_a_chance_tie_between_the_same_games_from_other_seats_keeps_its_interval():
    variants = {"first": {"first_player": "first_seat"}, "drawn": {"first_player": "highest_roll"}}
    comparisons = replications(300, rules=RACE, variants=variants, games=150)
    seat = [comparison.change(comparison.others[0], "win_by_seat", "1") for comparison in comparisons]
    ties = [change for change in seat if change.value == 0]
    assert len(ties) > 5 and all(change.high > 0.05 for change in ties)
    assert 0.92 <= np.mean([covers(change, 0.5 - truth((6,))[0]) for change in seat]) <= 0.98
    assert comparisons[0].change(comparisons[0].others[0], "rolls") == (0, 0, 0, 1)  # by symmetry, for certain


@pytest.mark.parametrize("fair", [1 / 2, 1 / 3, 1 / 4, 1 / 8])
def test_the_games_for_skill_to_show_are_the_fewest_with_which_an_exact_test_sees_it(fair):
    games = np.arange(1, 2500)
    most_by_luck = stats.binom.isf(0.025, games, fair)
    for rate in np.linspace(fair + 0.03, 1, 25):
        assert games_to_show(rate, fair) == games[stats.binom.sf(most_by_luck, games, rate) >= 0.8][0]


def test_the_games_for_skill_to_show_in_parchis_and_german_ludo():
    assert (games_to_show(0.795, 0.25), games_to_show(0.587, 0.25)) == (7, 18)


def test_findings_never_deny_what_they_claim_where_seat_and_order_are_one():
    comparisons = replications(100, rules=RACE | {"arms": 4}, games=600)
    told = [" ".join(verdict(comparison)) for comparison in comparisons]
    assert {(bool(c.first_player_matters), bool(c.seats_matter)) for c in comparisons} >= {(True, False), (False, True)}
    assert all(("No advantage" in text) != ("is fair." in text or "are unfair" in text) for text in told)


@pytest.mark.parametrize(
    "config, claims, denial",
    [
        ({}, ["seats are unfair"], "for any seat"),
        (
            {"variants": {"left": {"seats": [1, 2]}, "right": {"seats": [1, 4]}}},
            ["% longer", "% shorter"],
            "games are about as long",
        ),
    ],
    ids=["a fair game", "two games of one distribution"],
)
def test_false_alarms_are_rare(config, claims, denial):
    reports = [" ".join(verdict(each)) for each in replications(300, rules="ludo-28", games=2000, **config)]
    alarms = sum(any(claim in report for claim in claims) for report in reports)
    assert alarms + sum(denial in report for report in reports) == 300
    assert alarms <= 0.08 * 300


def test_a_real_bias_is_found():
    assert "seats are unfair" in " ".join(verdict(outcome_of(rules="parchis", players=3, games=200_000).comparison))


def test_a_tournaments_elo_covers_its_lead_over_the_weakest():
    """The truth is from 200 times the games. Two strategies are nearly the weakest."""
    keys = {"rules": "ludo-28:pieces=2", "players": 2}
    pairings = {f"{a} vs {b}": {"players": [a, b]} for a, b in permutations(["mixed", "fast", "random", "uniform"], 2)}
    true = Standings.of(outcome_of(**keys, variants=pairings, games=100_000, seed=10**6).comparison).elos
    found = [Standings.of(each).elos for each in replications(120, **keys, variants=pairings, games=500)]
    coverage = [np.mean([covers(elos[name], rating.value) for elos in found]) for name, rating in true.items()]
    assert min(coverage) >= 0.9 and coverage[0] <= 0.99, coverage
