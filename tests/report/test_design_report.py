"""How a design's answer is told."""

import pytest

from ludosim.experiment import Goal
from ludosim.report.gauges import gauge
from ludosim.report.names import title_of
from ludosim.report.page import page_text
from ludosim.studies.design.readings import Figure, GoalReading
from ludosim.studies.design.report import _reading_cell
from tests.design.test_design import QUICK, designed


@pytest.mark.parametrize(
    "figure, text", [(Figure(12.3, 0.1), "12.3 ✗"), (Figure(25.3, 0.1), "25 ✗"), (Figure(11.6, 3), "12 ± 3 ?")]
)
def test_a_reading_has_the_digits_that_explain_its_sign(figure, text):
    goal = Goal(metric="minutes", of=None, least=None, most=12)
    assert _reading_cell(GoalReading(figure, figure, 0), goal, gauge("minutes")).in_short == text


def test_a_finalist_has_one_number_all_through_the_page():
    report = designed(QUICK | {"goals": {"rolls": "at most 38"}})
    page = page_text(report, [])
    baseline = title_of(report.comparison.baseline.variant)
    assert len(report.answers) > 1 and f"<h3><bdi>{baseline}</bdi> (the baseline)" in page
    for rank, answer in enumerate(report.answers, 1):
        assert f"<h3>{rank}. <bdi>{title_of(answer.measured.variant)}</bdi>" in page
