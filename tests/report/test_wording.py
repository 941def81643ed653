"""Sentences and cells that once misled."""

import time

import pytest

from ludosim.cli.progress import ProgressBar
from ludosim.config.load import load_experiment
from ludosim.pipeline import carry_out
from ludosim.report.cautions import design_notes
from ludosim.report.names import title_of
from ludosim.rules.settings import change_label
from ludosim.runs.observer import Observer
from ludosim.runs.workers import worker_pool
from ludosim.studies import report_of
from ludosim.studies.effects import effects_experiment
from tests.summaries import outcome_of


def test_games_that_never_end_are_the_verdict_and_those_cut_short_are_not_called_so():
    variants = ["ludo-quick", "ludo-quick:locked_piece=waits"]
    report = report_of(outcome_of(variants=variants, players=2, games=4000))
    unfinished = report.comparison.variants[1].completion.unfinished
    assert report.answer.startswith(f"In “{variants[1]}”, some games never end: {unfinished} of 4,000 games had")
    assert "No sizable change" not in report.answer and "too few" not in report.answer
    assert "some games are cut short" in report_of(outcome_of(rules="ludo-28:max_rolls=200", games=200)).answer


def test_must_move_is_said_to_change_nothing_only_if_nobody_passes_at_any_table():
    config = {"variants": ["ludo-quick", "ludo-quick:must_move=false"]}
    assert design_notes(load_experiment(config).experiment) == []
    (note,) = design_notes(load_experiment(config | {"measures": "basic"}).experiment)
    assert "must_move changes none of these games" in note
    for asked, is_tried in ({}, False), ({"cross_check": "expert"}, True):
        source = load_experiment({"rules": "ludo-quick"} | asked).experiment
        names = [variant.name for variant in effects_experiment(source, source.variants[0]).variants]
        assert ("must_move=false" in names) == is_tried


def test_where_passing_pays_the_verdict_leads_with_it_and_nothing_calls_the_games_the_same(monkeypatch):
    monkeypatch.setattr("ludosim.engine.lessons.DEFAULT_PRACTICE", 5000)
    checked = {"measures": "all", "skill": "none", "cross_check": "expert", "strategy": "mixed"}
    report = report_of(
        outcome_of(variants=["ludo-quick", "ludo-quick:must_move=false"], players=2, games=300, **checked)
    )
    assert report.answer.startswith("In “ludo-quick:must_move=false”, passing pays")
    assert "depends on who plays" not in report.answer and "very games" not in str(report.findings())


def test_changed_rules_never_bear_their_presets_name_alone():
    report = report_of(outcome_of(rules="ludo-quick:safe_squares=8:entry_rolls=1,2,3,4,5,6", games=100))
    assert report.scorecard().rows[0].title == report.title == "ludo-quick with 2 changes"
    assert "start squares are no longer safe" in report.game


@pytest.mark.parametrize(
    "key, before, after, words",
    [
        ("safe_squares", (0, 8), (8,), "Start squares are no longer safe"),
        ("safe_squares", (0,), (0, 8), "Squares 8 past each start are safe too"),
        ("safe_squares", (0, 8), (), "No safe squares"),
        ("entry_rolls", (6,), (1, 6), "Enter on a 1 too"),
        ("entry_rolls", (6,), (5,), "Enter on a 5"),
        ("extra_roll_on", ("capture", "six"), ("six",), "No longer roll again on a capture"),
    ],
)
def test_a_change_is_worded_as_a_change(key, before, after, words):
    assert change_label(key, before, after) == words


def test_a_studys_variant_is_titled_by_what_it_changes():
    source = load_experiment({"rules": "ludo-quick"}).experiment
    assert title_of(effects_experiment(source, source.variants[0]).variant("safe_squares=8")) == (
        "Start squares are no longer safe"
    )


def test_a_whole_number_has_the_decimals_of_its_column():
    variants = {"all": {"pieces": 2}, "some": {"pieces": 2, "rounds": 20}}
    card = report_of(
        outcome_of(rules="ludo-28", cross_check=None, variants=variants, games=300, measures="all", skill="none")
    ).scorecard()
    at = [column.title for column in card.columns].index("Winner's pieces home")
    whole, other = (row.cells[at].text for row in card.rows)
    assert whole.startswith("2.0") and "." in other


def test_a_runs_games_are_one_stretch_of_progress():
    class Counting(Observer):
        def __init__(self):
            self.expected, self.done = [], 0

        def expect(self, games):
            self.expected.append(games)

        def advance(self, games):
            self.done += games

    config = {"rules": "ludo-28", "games": 200, "skill": {"player": "mixed", "against": ["fast", "random"]}}
    with worker_pool(1, None, observer := Counting()) as workers:
        carry_out(load_experiment(config | {"cross_check": "none"}).experiment, None, False, workers, observer)
    assert observer.expected == [observer.done] == [4 * 200]


def test_a_search_tells_its_games_and_guesses_no_time(capsys, monkeypatch):
    monkeypatch.setattr(time, "monotonic", iter([0.0, 20.0]).__next__)
    bar = ProgressBar()
    bar.expect_at_most(60_000_000)
    bar.advance(64), bar.advance(64)
    monkeypatch.undo()
    assert capsys.readouterr().err == "128 games played, of at most 60,000,000\n"
