"""The cross-check: its rows, and what it says of who plays."""

import re
import shlex
from dataclasses import replace

import numpy as np
import pytest

from ludosim import InputError, Rules
from ludosim.analysis.comparison import Comparison
from ludosim.analysis.counting import tally_records
from ludosim.analysis.dependence import Dependence
from ludosim.analysis.measures import Measured
from ludosim.analysis.tally import GROUPS
from ludosim.config.load import load_experiment
from ludosim.engine import layout
from ludosim.engine.play import play_games
from ludosim.experiment import OWN
from ludosim.report.cautions import cautions
from ludosim.report.learned import priorities
from ludosim.rules.table import Table
from ludosim.studies import report_of
from tests.summaries import outcome_of, row, run

QUICK = (
    "ludo-indian:first_player=highest_roll:pieces_to_win=1:pieces=3:pieces_out=3:arm_length=11:entry_rolls=1,6"
    ":extra_roll_on=six,capture"
)


def checked(**config):
    return outcome_of(measures="all", **config)


def all_told(outcome):
    return " ".join(paragraph.text for paragraph in report_of(outcome).findings())


@pytest.fixture
def no_depth(monkeypatch):
    """Its four tables are the costliest."""
    monkeypatch.setattr("ludosim.experiment.ONE_LINE", ())


@pytest.mark.filterwarnings("ignore:.*against a table of")
def test_each_row_is_that_of_a_plain_run_of_its_table(monkeypatch):
    monkeypatch.setattr("ludosim.experiment.CHECKED_GAMES", 200)
    game = {"rules": "ludo-28:teams=true", "seed": 5}
    rows = run(**game, strategy="defensive", handicap={"pieces_out": 1}, games=300, measures="all")
    under = run(**game, strategy="fast", handicap={"pieces_out": 1}, games=200)
    for metric in "rolls", "captures", "first_player_edge":
        assert row(rows, f"{metric}_under", "fast") | {"metric": metric, "of": None} == row(under, metric)
    for metric, others in ("skill_edge_of", "random"), ("challenger_edge", "defensive"):
        wins = row(run(**game, players=["fast", others] * 2, games=200), "win_by_strategy", "fast")["value"]
        assert row(rows, metric, "fast")["value"] == pytest.approx(2 * wins - 1)
    assert row(rows, "skill_edge_of", "random")["value"] == 0


def test_depth_is_chosen_on_some_games_and_measured_on_the_others():
    measured = checked(rules="ludo-28", games=610, players=2).comparison.baseline
    chooses = np.arange(610) % GROUPS % 4 == 0
    won = {}
    for name, source in measured.sources.items():
        if name.startswith("depth:"):
            job = measured.experiment.job(source.variant)
            winners = play_games(job, range(610)).table[layout.WINNER]
            won[tuple(source.variant.strategy_names)] = np.array(
                [job.seated(n)[at] == 0 for n, at in enumerate(winners)]
            )
    best = {
        simple: max(("mixed", "expert"), key=lambda thinker, simple=simple: won[thinker, simple][chooses].sum())
        for simple in ("fast", "aggressive")
    }
    simple = min(best, key=lambda simple: won[best[simple], simple][chooses].sum())
    assert measured["depth_edge"].n == (~chooses).sum()
    assert measured["depth_edge"].value == pytest.approx(2 * won[best[simple], simple][~chooses].mean() - 1)


@pytest.mark.parametrize("off", [{"cross_check": "none", "measures": "all"}, {"measures": "basic"}])
def test_it_can_be_turned_off_and_changes_no_other_row(off):
    config = {"rules": "ludo-28", "strategy": "mixed", "games": 100}
    without, rows = run(**config, **off), run(**config, measures="all")
    assert all(each in rows for each in without) and not any("under" in each["metric"] for each in without)
    with pytest.raises(InputError, match="is left out by"):
        run(**config, **off, goals={"depth_edge": "at least 10%"})


def test_what_a_forced_capture_and_any_entry_do_depends_on_who_plays(no_depth):
    variants = {"ludo": {}, "forced": {"must_capture": True}, "any": {"entry_rolls": [1, 2, 3, 4, 5, 6]}}
    outcome = checked(variants=variants, games=2000)
    effects = Dependence(outcome.comparison).effects
    forced, any_roll = (effects[measured, "rolls"] for measured in outcome.comparison.others)
    for spread, expected in (
        (forced, {"random": 0.2, "mixed": 0.004}),
        (any_roll, {"random": 0.54, "mixed": 4.02, "fast": -0.17}),
    ):
        assert spread.kind == "depends"
        assert all(spread.values[name].low < value < spread.values[name].high for name, value in expected.items())
    assert re.search(
        r"“any” does to length depends on who plays: \d{3}% longer with “mixed”", report_of(outcome).answer
    )
    assert re.search(
        r"it does to length depends on who plays: (19|2[01])% longer with “random” players, no change",
        all_told(outcome),
    )


def test_a_quick_mode_that_fast_players_would_take_over_is_flagged(cli):
    outcome = checked(rules=QUICK, strategy="mixed", games=8000)
    rows = outcome.comparison.rows
    assert row(rows, "captures")["value"] == pytest.approx(8.2, abs=0.1)
    assert row(rows, "captures_under", "fast")["value"] == pytest.approx(1.7, abs=0.05)
    assert row(rows, "rolls_under", "fast")["value"] / row(rows, "rolls")["value"] == pytest.approx(0.5, abs=0.03)
    for metric, wins in ("challenger_edge", 0.47), ("first_player_edge_under", 0.28):
        assert row(rows, metric, "fast")["low"] < 4 * wins - 1 < row(rows, metric, "fast")["high"]
    assert "length depends on who plays" in report_of(outcome).answer
    beaten, shallow = cautions(outcome)
    assert re.search("one “fast” player wins 4[678]% against a table of “mixed”", beaten)
    assert "a one-line strategy is as good as any" in shallow
    for warning in beaten, shallow:
        command = shlex.split(warning.rpartition(": ludosim ")[2])
        assert Rules(command[1]) == Rules(QUICK) and command[-1].endswith("tuned")


def test_a_sound_table_gets_no_warning_and_a_finding_that_holds_says_so():
    outcome = checked(rules="ludo-28", strategy="mixed", variants={"four": {}, "other": {"six_counts": 7}}, games=2000)
    assert cautions(outcome) == []
    assert re.search("effect on length.* holds for “random”, “fast” and “mixed” players", all_told(outcome))


def test_a_strategy_that_stalls_is_left_out_of_the_range(no_depth):
    variants = {"six": {}, "any": {"entry_rolls": [1, 2, 3, 4, 5, 6]}}
    outcome = checked(rules="ludo-28:max_rolls=900", strategy="fast", variants=variants, games=500)
    assert "mixed" not in Dependence(outcome.comparison).effects[outcome.comparison.others[0], "rolls"].values
    assert any("games that check who plays were unfinished" in caution for caution in cautions(outcome))


def test_effects_shows_the_range_for_each_rule(cli, no_depth, monkeypatch):
    monkeypatch.setattr("ludosim.studies.effects.SETTINGS", ["must_capture"])
    assert re.search(r"0% to \+\d+% .* depends", cli("effects", "ludo", "--games", 1000, "--no-report").prose)


def test_with_no_choice_to_make_few_seeds_claim_a_dependence():
    """The tables get different dice here, or they would play the same games and nothing could go wrong."""
    config = {"rules": "ludo-28:pieces=1", "sweep": {"six_counts": [6, 7]}, "cross_check": ["fast"], "games": 122}
    experiment = load_experiment(config | {"players": 2}).experiment

    def measured(variant, seed):
        own, fast = (experiment.job(each) for each in (variant, variant.one_against("fast", "fast")))
        jobs = {OWN: replace(own, seed=seed), "under:fast": replace(fast, seed=seed + 300)}
        tallies = {name: tally_records(job, play_games(job, range(122))) for name, job in jobs.items()}
        return Measured(experiment, variant, tallies)

    claims = 0
    for seed in range(300):
        effects = Dependence(Comparison([measured(variant, seed) for variant in experiment.variants])).effects
        assert len(effects) == 3
        claims += any(spread.kind == "depends" for spread in effects.values())
    assert claims <= 0.08 * 300


@pytest.mark.parametrize(
    "weights, told",
    [
        ({"progress": 4, "danger_left": 0.1}, "values running far above safety, capturing and entering"),
        (
            {"capture": 90, "enter": 60, "progress": -2, "threats_left": 80},
            "values capturing most, and then entering, keeping its pieces together and safety",
        ),
    ],
)
def test_what_was_learned_is_told_in_words(weights, told):
    assert priorities(weights, Table(Rules())) == told
