"""Whole-game statistics against those of a separate, plain C implementation of the rules."""

import math

import pytest

from ludosim.analysis.estimates import Z
from tests.summaries import row, run
from tests.tables import read_cases

FIGURES = read_cases("figures.jsonl")
SINGLE = "rolls", "turns", "captures", "dead_rolls", "tie_share"


@pytest.mark.parametrize("case", FIGURES, ids=lambda case: f"{case['rules']} {case['players']}")
def test_agrees_within_4_combined_standard_errors(case):
    table = {"players": case["players"], "handicap": case.get("handicap"), "seating": "fixed"}
    rows = run(rules=case["rules"], **table, games=case["games"], seed=1)
    expected = {(metric, None): case[metric] for metric in SINGLE if metric in case}
    for metric in "win_by_order", "win_by_seat", "place_by_order":
        expected |= {(metric, str(place)): figure for place, figure in enumerate(case.get(metric, ()), 1)}
    assert case.keys() <= {"rules", "games", "unfinished", *table, *(metric for metric, _ in expected)}
    assert row(rows, "unfinished")["value"] == case["unfinished"]
    for key, (mean, error) in expected.items():
        ours = row(rows, *key)
        our_error = (ours["high"] - ours["low"]) / 2 / Z
        assert abs(ours["value"] - mean) <= 4 * math.hypot(error, our_error), key
