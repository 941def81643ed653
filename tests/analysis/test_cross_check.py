"""The cross-check: its rows, and what it says of who plays."""

import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from ludosim import InputError
from ludosim.analysis.comparison import Comparison
from ludosim.analysis.counting import tally_records
from ludosim.analysis.dependence import Dependence
from ludosim.analysis.measures import Measured
from ludosim.config.load import load_experiment
from ludosim.engine.play import play_games
from ludosim.experiment import OWN
from ludosim.report.cautions import cautions
from ludosim.runs.manifest import read_manifest
from ludosim.studies import report_of
from tests.summaries import outcome_of, row, run

QUICK = (
    "ludo-indian:first_player=highest_roll:pieces_to_win=1:pieces=3:pieces_out=3:arm_length=11:entry_rolls=1,6"
    ":extra_roll_on=six,capture"
)


WEIGHED = ["random", "fast", "mixed"]


def checked(**config):
    return outcome_of(**{"measures": "all", "skill": "none", "cross_check": WEIGHED} | config)


def all_told(outcome):
    report = report_of(outcome)
    return " ".join([report.answer, *(each for section in report.findings() for each in section.findings)])


def test_each_row_is_that_of_a_plain_run_of_its_table(monkeypatch):
    monkeypatch.setattr("ludosim.sources.CHECKED_GAMES", 200)
    game = {"rules": "ludo-28:teams=true", "seed": 5}
    rows = run(**game, strategy="defensive", handicap={"pieces_out": 1}, games=300, measures="all", cross_check=WEIGHED)
    under = run(**game, strategy="fast", handicap={"pieces_out": 1}, games=200)
    for metric in "rolls", "captures", "first_player_edge":
        assert row(rows, f"{metric}_under", "fast") | {"metric": metric, "of": None} == row(under, metric)
    for metric, others in ("skill_edge_of", "random"), ("challenger_edge", "defensive"):
        wins = row(run(**game, players=["fast", others] * 2, games=200), "win_by_strategy", "fast")["value"]
        assert row(rows, metric, "fast")["value"] == pytest.approx(2 * wins - 1)
    assert row(rows, "skill_edge_of", "random")["value"] == 0


@pytest.mark.parametrize("off", [{"cross_check": "none", "measures": "all"}, {"measures": "basic"}])
def test_it_can_be_turned_off_and_changes_no_other_row(off):
    config = {"rules": "ludo-28", "strategy": "mixed", "games": 100}
    without, rows = run(**config, **off), run(**config, measures="all")
    assert all(each in rows for each in without) and not any("under" in each["metric"] for each in without)
    with pytest.raises(InputError, match="is left out by"):
        run(**config, **off, goals={"rolls_under": "at least 10"})


def test_what_a_forced_capture_and_any_entry_do_depends_on_who_plays():
    variants = {"ludo": {}, "forced": {"must_capture": True}, "any": {"entry_rolls": [1, 2, 3, 4, 5, 6]}}
    outcome = checked(variants=variants, games=2000)
    effects = Dependence(outcome.comparison).effects
    forced, any_roll = (effects[measured, "rolls"] for measured in outcome.comparison.others)
    for spread, expected in (
        (forced, {"random": 0.2, "mixed": 0.004}),
        (any_roll, {"random": 0.54, "mixed": 4.02, "fast": -0.17}),
    ):
        assert spread.depends
        assert all(spread.values[name].low < value < spread.values[name].high for name, value in expected.items())
    assert re.search(
        r"“any” does to length .*: 5\d% more rolls with random players, \d{3}% more rolls with sensible ones",
        report_of(outcome).answer,
    )
    assert "sensible ones. The same goes for “forced”." in all_told(outcome)


def test_a_quick_mode_that_fast_players_would_take_over_is_flagged(cli):
    outcome = checked(rules=QUICK, strategy="mixed", games=8000)
    rows = outcome.comparison.rows
    assert row(rows, "captures")["value"] == pytest.approx(8.2, abs=0.1)
    assert row(rows, "captures_under", "fast")["value"] == pytest.approx(1.7, abs=0.05)
    assert row(rows, "rolls_under", "fast")["value"] / row(rows, "rolls")["value"] == pytest.approx(0.5, abs=0.03)
    for metric, wins in ("challenger_edge", 0.47), ("first_player_edge_under", 0.28):
        assert row(rows, metric, "fast")["low"] < 4 * wins - 1 < row(rows, metric, "fast")["high"]
    assert "Who plays matters to length" in report_of(outcome).answer
    assert cautions(outcome) == []


def test_the_verdict_checks_the_variant_that_it_names():
    variants, goals = ["ludo-28", "ludo-28:dice=2"], {"minutes_p90": "at most 17"}
    told = report_of(checked(variants=variants, goals=goals, seconds_per_roll=6, seconds_per_move=0, games=4000))
    assert (
        "“ludo-28:dice=2” meets the goal" in told.answer
        and "misses with sensible players" in told.scorecard().rows[0].tag
    )
    assert "With sensible players “ludo-28:dice=2” falls short: 9 in 10 games end within" in told.answer


def test_a_dependence_on_random_players_alone_is_not_told():
    outcome = checked(rules="ludo-british", strategy="mixed", cross_check=["random"], games=1000)
    assert any(spread.depends for spread in Dependence(outcome.comparison).levels.values())
    assert "random" not in all_told(outcome)


def test_the_command_that_the_page_suggests_keeps_the_baseline_the_goals_and_the_seating(cli, config):
    text = "games: 50\nmeasures: basic\nseating: fixed\ngoals: {rolls: at most 99}\nrules: ludo-28:pieces=1\n"
    cli("run", config(text + "variants: {a: {}, b: {players: 2, handicap: {pieces_out: 1}}}"), "--out", ".x")
    (command,) = re.findall(r"<pre>ludosim (.*--strategy.*)</pre>", Path(".x/report.html").read_text("utf-8"))
    assert cli(*shlex.split(command.replace("config.yaml", ".x/config.yaml")), "--no-report").status == 0
    before, after = (read_manifest(Path(folder)).experiment for folder in (".x", "with-experts"))
    assert after.variants == tuple(replace(v, players=("expert",) * len(v.players)) for v in before.variants)
    assert after.goals == before.goals
    cli("run", config(text + "sweep: {strategy: [fast, random]}"), "--out", ".x")
    assert "--strategy" not in Path(".x/report.html").read_text("utf-8")


def test_a_sound_table_gets_no_warning_and_an_effect_that_holds_is_no_news():
    outcome = checked(rules="ludo-28", strategy="mixed", variants={"four": {}, "other": {"six_counts": 7}}, games=2000)
    assert cautions(outcome) == []
    assert not Dependence(outcome.comparison).effects[outcome.comparison.others[0], "rolls"].depends
    assert "who plays" not in all_told(outcome).lower()


def test_a_strategy_that_stalls_is_left_out_of_the_range():
    variants = {"six": {}, "any": {"entry_rolls": [1, 2, 3, 4, 5, 6]}}
    outcome = checked(rules="ludo-28:max_rolls=900", strategy="fast", variants=variants, games=500)
    assert "mixed" not in Dependence(outcome.comparison).effects[outcome.comparison.others[0], "rolls"].values
    assert any("games that check who plays were unfinished" in caution for caution in cautions(outcome))


def test_effects_shows_the_range_for_each_rule(cli, monkeypatch):
    monkeypatch.setattr("ludosim.studies.effects.SETTINGS", ["must_capture"])
    assert re.search(
        r"[-+]?\d% to \+\d+% .* depends",
        cli("effects", "ludo", "--games", 1000, "--strategy", "random", "--set", "skill=none", "--no-report").prose,
    )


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
        claims += any(spread.depends for spread in effects.values())
    assert claims <= 0.08 * 300
