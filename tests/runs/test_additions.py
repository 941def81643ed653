"""What later releases add (a tally, a side table, a setting, a key) leaves stored runs whole."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import ludosim
from ludosim.analysis import methods
from ludosim.analysis.counting import COUNTERS, summed
from ludosim.analysis.goals import goal_fault
from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import METRICS, Metric
from ludosim.analysis.tally import NotCounted
from ludosim.config.load import load_experiment
from ludosim.config.writer import config_text
from ludosim.engine import layout
from ludosim.experiment import OWN, SAMPLE, Goal
from ludosim.runs.digest import digest_of
from ludosim.runs.manifest import read_manifest
from tests.summaries import outcome_of, row, run
from tests.tables import ROOT

STORED = ROOT / "tests" / "runs" / "format-1"


@pytest.fixture
def old(cli, monkeypatch):
    """With the tallies of its time, so that only what a test adds is lacking."""
    monkeypatch.delitem(METRICS, "late_lead_changes")
    return Path(shutil.copytree(STORED, "old"))


@pytest.fixture
def chunks(monkeypatch):
    """Those that are played from now on."""
    played, play_chunk = [], ludosim.runs.chunk.play_chunk
    monkeypatch.setattr(
        "ludosim.runs.chunk.play_chunk", lambda chunk, brake: played.append(chunk) or play_chunk(chunk, brake)
    )
    return played


def add_metric(monkeypatch, counter=None, **details):
    """`dummy` counts the rolls again under a new name, so its right value is known."""
    monkeypatch.setitem(COUNTERS, "dummies", counter or summed(layout.ROLLS))
    metric = Metric("dummy", "Dummy", "{} dummies", "A dummy.", methods.mean("dummies"), **details)
    monkeypatch.setitem(METRICS, "dummy", metric)


def rerun(cli, folder, *flags):
    return cli("run", folder / "config.yaml", "--out", folder, "--no-report", "--json", *flags)


def digests(folder):
    return read_manifest(folder).data


@pytest.mark.parametrize("source", [{}, {"source": SAMPLE}], ids=["of all games", "sampled"])
def test_a_new_tally_is_lacking_from_an_old_folder_until_a_run_adds_it(cli, old, chunks, monkeypatch, source):
    before = ludosim.load(old).summary
    add_metric(monkeypatch, applies=lambda _, variant: variant.rules.dice == 2, **source)
    with pytest.warns(UserWarning, match="“Two dice”: the stored games lack dummy"):
        results = ludosim.load(old)
    assert results.summary.equals(before) and results.complete and chunks == []

    done = rerun(cli, old)
    assert "lack" not in done.err and digests(old) == digests(STORED)
    assert [(chunk.job.table.rules.dice, chunk.games, chunk.wants_rows) for chunk in chunks] == [(2, range(200), False)]
    assert row(done.json, "dummy", variant="dice=2")["value"] == row(done.json, "rolls", variant="dice=2")["value"]
    chunks.clear()
    assert rerun(cli, old).out == done.out and chunks == []
    assert ludosim.load(old).summary.filter(metric="dummy").height == 1


def test_a_new_tally_that_is_always_zero_is_known_to_have_been_counted(cli, old, chunks, monkeypatch):
    add_metric(monkeypatch, lambda batch: 0 * batch.finished())
    rerun(cli, old)
    chunks.clear()
    assert row(rerun(cli, old).json, "dummy")["value"] == 0 and chunks == []


def test_a_run_that_stops_while_adding_a_tally_loses_no_old_game(cli, old, monkeypatch):
    before = ludosim.load(old).summary
    add_metric(monkeypatch)
    assert rerun(cli, old, "--games", 100).status == 0
    shutil.copy(STORED / "manifest.json", old)  # as if it had stopped halfway through its 200
    with pytest.warns(UserWarning, match="lack dummy"):
        assert ludosim.load(old).summary.equals(before)


def test_a_tally_that_was_not_counted_never_reads_as_zero():
    with pytest.raises(NotCounted):
        outcome_of(games=10).comparison.baseline.tally.by_group("lead_changes")


def test_an_old_folder_has_no_cross_check_until_a_run_adds_only_that(cli, old, chunks):
    plain = run(rules="ludo-28", players=2, seed=3, games=200, strategy="fast", sweep={"dice": [1, 2]})
    assert ludosim.load(old).summary.filter(metric="rolls_under").is_empty()
    chunks.clear()
    under = row(
        cli("run", old / "config.yaml", "--out", old, "--no-report", "--json", "--set", "cross_check=fast").json,
        "rolls_under",
        "fast",
        "dice=2",
    )
    assert under | {"metric": "rolls", "of": None, "p_adjusted": 0} == row(plain, "rolls", None, "dice=2") | {
        "p_adjusted": 0
    }
    assert chunks and not {digest_of(chunk.job) for chunk in chunks} & {
        d for each in digests(STORED) for d in each.values()
    }


def test_a_metric_is_estimated_only_when_it_is_asked_for(monkeypatch):
    asked = []
    spy = METRICS["turns"].method.then(lambda estimate, played: asked.append(played.variant.name) or estimate)
    monkeypatch.setitem(METRICS, "turns", METRICS["turns"]._replace(method=spy))
    comparison = outcome_of(variants=["ludo-28", "ludo-28:dice=2"], games=100).comparison
    assert comparison.differs(comparison.others[0], "rolls") and asked == []
    assert comparison.baseline["turns"] is comparison.baseline["turns"] and asked == ["ludo-28"]


def test_what_an_old_manifest_lacks_is_neutral_and_not_its_presets(old):
    stored = json.loads((old / "manifest.json").read_bytes())
    for key in "study", "skipped", "keep_games", "seconds_per_roll":
        del stored["experiment"][key]
    del stored["experiment"]["variants"][0]["keys"]["extra_roll_on"]
    (old / "manifest.json").write_text(json.dumps(stored))
    experiment = read_manifest(old).experiment
    assert [variant.rules.extra_roll_on for variant in experiment.variants] == [ludosim.Rules().extra_roll_on, ("six",)]
    assert ludosim.Rules().extra_roll_on != ludosim.Rules("ludo-28").extra_roll_on
    neutral = experiment.study, experiment.skipped, experiment.keep_games, experiment.seconds_per_roll
    assert neutral == ("run", (), False, 6)


def test_an_old_config_keeps_the_pace_the_skill_and_the_goals_that_it_meant(old):
    with (old / "config.yaml").open("a") as text:
        text.write("goals:\n  skill_edge: {min: 1.0}\n  depth_edge: {min: 0.1}\n")
    experiment = load_experiment(old / "config.yaml", goal_fault=goal_fault).experiment
    assert (experiment.seconds_per_roll, experiment.seconds_per_move, experiment.cross_check) == (6, 0, ())
    assert (experiment.skilled, experiment.skill_against) == ("mixed", ("random",))
    assert experiment.goals == (Goal("skill_edge", least=1),) and "{min: 100%}" in config_text(experiment)


@pytest.mark.parametrize(("rounds", "is_kept"), [(10, True), (1000, False)])
def test_a_lead_that_was_judged_by_points_is_kept_only_if_every_game_ran_out_of_rounds(rounds, is_kept):
    measured = outcome_of(rules=f"ludo-28:rounds={rounds}", games=50, measures="all", skill="none", cross_check=None)
    (measured,) = measured.comparison.variants
    sample = measured.played[SAMPLE].tally
    tallies = {OWN: measured.tally, SAMPLE: replace(sample, counted=sample.counted - {"led_by_ending"})}
    stored = Measured(measured.experiment, measured.variant, tallies)
    assert bool(stored.rows("comeback_share")) == is_kept == ("comeback_share" not in stored.lacking)
