"""How a design's answer is told."""

import pytest

from ludosim.experiment import Goal
from ludosim.report.gauges import gauge
from ludosim.studies.design.readings import GoalReading
from ludosim.studies.design.report import reading_cell
from tests.design.test_design import SMALL, designed


@pytest.mark.parametrize(
    ("value", "margin", "text"), [(12.3, 0.1, "12.3 ✗"), (25.3, 0.1, "25 ✗"), (11.6, 3, "12 ± 3 ?")]
)
def test_a_reading_has_the_digits_that_explain_its_sign(value, margin, text):
    goal = Goal("minutes", most=12)
    assert reading_cell(GoalReading(value, value, margin, 0), goal, gauge("minutes")).in_short == text


def test_another_preset_is_spelled_out_as_rules_for_a_player():
    config = SMALL | {"rules": "ludo-indian", "goals": {"rolls": "at most 150"}, "search": {"preset": ["ludo-quick"]}}
    report = designed(config)
    assert report.answer.startswith("Play with 1 change: the rules of ludo-quick.")
    assert "1 piece home" in " ".join(report.findings()[0].findings)
    assert [row.title for row in report.scorecard().rows] == ["1. ludo-quick", "ludo-indian"]
