"""Goals and pace: how they are typed, judged and stored."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import ludosim
from ludosim.analysis.goals import judge
from ludosim.config.load import Flag, load_experiment
from ludosim.experiment import Goal
from ludosim.runs import outcome as outcomes
from ludosim.studies import report_of
from tests.summaries import outcome_of, row, run

SMALL = {"rules": "ludo-28:pieces=2", "games": 2000}


@pytest.mark.parametrize(
    ("least", "most", "forms"),
    [
        (4, None, ["{min: 4}", "at least 4", '">= 4"', "≥ 4", "At Least 4 captures", "over 4"]),
        (None, 12, ["{max: 12}", "at most 12", '"<= 12"', "<=12", "under 12", "{Max: 12.0}", "{max:12}"]),
        (4, 8, ["{min: 4, max: 8}", "4 to 8", "4..8", "4-8", "4–8", "between 4 and 8", "[4, 8]"]),
        (-0.02, 0.011, ["{min: -2%, max: 1.1%}", "-2% to 1.1%", "-2 to 1.1 %", "-0.02 to 0.011", "−2% to +1.1%"]),
    ],
)
def test_every_typed_form_gives_one_goal(least, most, forms, config):
    wanted = (Goal("captures", None, least, most),)
    for form in forms:
        assert load_experiment(config(f"goals:\n  captures: {form}\n")).experiment.goals == wanted, form
        for joint in [] if form[0] in '["' else [": ", " "] if form[0].isascii() and form[0].islower() else [": "]:
            assert load_experiment({}, [Flag("--goal", "goal", f"captures{joint}{form}")]).experiment.goals == wanted


@pytest.mark.parametrize(
    ("form", "cure"),
    [("-0.5 to 0.5%", "Write the min as -0.5% or -50%"), ("{max: 1,5}", "has a comma in a number, before 5")],
)
def test_a_bound_that_reads_two_ways_is_refused(form, cure, config):
    with pytest.raises(ludosim.InputError, match=f"config.yaml:2: goals.first_player_edge .*{cure}"):
        load_experiment(config(f"goals:\n  first_player_edge: {form}\n"))


def test_a_flag_adds_a_goal_or_sets_its_bound():
    typed = ["captures<=9", "win_by_order.1 24% to 26%", "1 <= turns <= 2"]
    experiment, _ = load_experiment({"goals": {"captures": "4 to 8"}}, [Flag("--goal", "goal", each) for each in typed])
    assert experiment.goals == (
        Goal("captures", None, 4, 9),
        Goal("win_by_order", "1", 0.24, 0.26),
        Goal("turns", None, 1, 2),
    )


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("minuts_p90: at most 12", "Did you mean minutes_p90?"),
        ("captures: {min: 8, max: 4}", "Swap them: 4 to 8"),
        ("win_by_order: {max: 26}", "Write 26% or 0.26."),
        ("first_player_edge: -2 to 2", "Write -2% or -0.02."),
        ("first_player_edge: at most 2", "Write 2% or 0.02."),
        ("unfinished_share: at most 1", "Write 1% or 0.01."),
        ("win_by_order: maximize", "Name it, as in win_by_order.1"),
        ("skill_elo: maximize", "Set measures: all"),
        ("tie_share: at most 5%", "it needs `rounds`"),
        ("win_by_player.1: at most 5%", "it needs a `handicap`"),
        ("captures: at least 4%", "without the % sign"),
        ("captures: 4", "Write at least 4"),
        ("captures: {least: 4}", "takes one min and one max"),
        ("captures: at least many", "must be a finite number"),
        ("captures.1: at least 4", "has only one row"),
        ("win_by_order.5: at least 4%", "Use one of: 1, 2, 3, 4."),
        ("skill_edge: at least 4%", "Set measures: all"),
    ],
)
def test_a_bad_goal_gets_its_line_and_cure_before_any_play(line, cure, cli, config):
    done = cli("run", config(f"measures: basic\ngoals:\n  {line}\n"))
    assert done.status == 2 and "config.yaml:3: goals." in done.err and cure in done.err
    assert not Path("reports").exists()


def test_a_goal_is_judged_by_its_whole_interval():
    measured = outcome_of(**SMALL).comparison.baseline
    rolls = measured["rolls"]
    bounds = [rolls.high + 1e-6, rolls.value, rolls.low - 1e-6]
    assert [judge(measured, Goal("rolls", most=most)).status for most in bounds] == ["met", "undecided", "missed"]
    assert [judge(measured, Goal("rolls", least=least)).status for least in bounds] == ["missed", "undecided", "met"]
    assert judge(measured, Goal("rolls", most=rolls.value / 2)).miss == pytest.approx(1)
    assert judge(measured, Goal("unfinished", most=0)).status == "met"


@pytest.mark.filterwarnings("ignore:“stalls”")
def test_rows_carry_their_goals_word_and_a_stalling_variant_misses_all():
    goals = {"win_by_order": "10% to 40%", "win_by_order.2": "at least 39%"}
    rows = run(**SMALL, goals=goals, variants={"a": {}, "stalls": {"max_rolls": 100}})
    assert [row(rows, "win_by_order", of)["goal"] for of in "1234"] == ["met", "missed", "met", "met"]
    assert row(rows, "win_by_order", "1", "stalls")["goal"] == "missed" and row(rows, "rolls")["goal"] is None


def test_required_goals_set_the_exit_status_and_the_folder_keeps_them(cli, config):
    path = config("question: >\n  Short\n  enough?\nrules: ludo-28\ngames: 500\nseconds_per_move: 2\nmeasures: basic\n")
    assert cli("run", path, "--require-goals").status == 2
    assert cli("run", path, "--no-report", "--require-goals", "--goal", "minutes <= 1").status == 3
    rows = cli("run", path, "--no-report", "--require-goals", "--goal", "minutes <= 999", "--json").json
    assert [each["metric"] for each in rows if "goal" in each] == ["minutes"]
    stored = ludosim.load("reports/config")._outcome.experiment
    assert (stored.question, stored.seconds_per_move) == ("Short enough?", 2)
    written = load_experiment(Path("reports/config/config.yaml")).experiment
    assert replace(written, variants=stored.variants, roster=stored.roster) == stored
    assert stored.goals == (Goal("minutes", most=999),)
    assert json.loads(Path("reports/config/summary.json").read_text()) == rows


def test_minutes_are_those_of_each_games_rolls_and_moves():
    results = ludosim.run({**SMALL, "measures": "basic", "keep_games": True, "seconds_per_move": 2.5})
    games, rows = results.games().collect(), results.summary.to_dicts()
    minutes = (4 * games["rolls"] + 2.5 * games["moves"]).to_numpy() / 60
    assert row(rows, "minutes")["value"] == pytest.approx(minutes.mean())
    for suffix, level in ("median", 0.5), ("p90", 0.9), ("p99", 0.99):
        assert row(rows, f"minutes_{suffix}")["value"] == pytest.approx(
            np.quantile(minutes, level, method="inverted_cdf")
        )


def test_a_new_pace_plays_at_most_the_first_games_again(tmp_path, monkeypatch):
    played, play = [], outcomes.play_missing

    def spy(ledgers, *rest):
        played.append(sum(len(chunk.games) for ledger in ledgers for chunk in ledger.missing()))
        play(ledgers, *rest)

    monkeypatch.setattr(outcomes, "play_missing", spy)
    config = {"rules": "ludo-28:pieces=1", "players": 2, "games": 101_000, "measures": "basic"}
    for pace in 0, 1, 3:
        results = ludosim.run({**config, "seconds_per_move": pace}, out=tmp_path, report=False)
    assert played == [101_000, 100_000, 0]
    assert results.summary.equals(ludosim.run({**config, "seconds_per_move": 3}).summary)


@pytest.mark.parametrize("typed", ["maximize skill_elo", "skill_elo: Maximise", "maximize: skill_elo"])
def test_a_goal_may_be_to_maximize(typed, config):
    wanted = Goal("skill_elo", aim="maximize")
    assert load_experiment({}, [Flag("--goal", "goal", typed)]).experiment.objective == wanted
    assert load_experiment(config(f"goals:\n  {typed}")).experiment.objective == wanted


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("goals: {rolls: minimize, captures: maximize}", "second goal to maximize or minimize, beside rolls"),
        ("variants: {a: {goals: {rolls: minimize}}}", "Move it to the goals at the top level"),
        ("variants: {a: {}, b: {baseline: aa}}", "baseline names aa, which is no variant"),
        ("skill: {against: [fast, mxed]}", "skill.against names mxed, which is no strategy. Did you mean mixed?"),
        ("skill: {player: fast, against: fast}", "the player itself"),
        ("skill: {players: fast}", "skill has a `player`"),
        ("skill: mixed", "Write skill: {player: expert, against: mixed}"),
        ("goals: {rolls_under.fast: at most 9}", "needs fast in `cross_check`"),
        ("goals: {skill_win_rate_against.fast: at least 9%}", "needs fast in `skill.against`"),
        ("goals: {skill_elo: at least 9}\nskill: none", "left out by skill: none"),
    ],
)
def test_a_bad_objective_baseline_or_skill_is_refused_before_any_play(text, cure, cli, config):
    done = cli("run", config(text))
    assert done.status == 2 and "config.yaml:1: " in done.err and cure in done.err and not Path("reports").exists()


def test_an_objective_orders_those_that_meet_the_other_goals():
    goals = {"rolls": "at most 200", "captures": "maximize"}
    report = report_of(outcome_of(rules="ludo-28", games=500, goals=goals, sweep={"pieces": [4, 1, 2, 3]}))
    assert [each.name for each in report.scorecard().rows] == [f"pieces={count}" for count in (3, 2, 1, 4)]
    assert "that meet the goal, “3 pieces each” has the highest “Captures”" in report.answer
    assert {each["goal"] for each in report.json() if each["metric"] == "captures"} == {"objective"}


def test_a_variants_own_goals_and_baseline_are_judged_and_stored(cli, config):
    path = config(
        "games: 300\nmeasures: basic\nrules: ludo-28\ngoals: {rolls: at most 999, first_player_edge: at most 150%}\n"
        "variants:\n  a: {}\n  b: {preset: ludo, pieces: 2, goals: {rolls: at most 5, turns: at least 1}}\n"
        "  c: {preset: ludo, pieces: 1, baseline: B}\n"
    )
    rows = cli("run", path, "--out", "x", "--no-report", "--json").json
    assert [row(rows, "rolls", variant=name)["goal"] for name in "abc"] == ["met", "missed", "met"]
    assert [row(rows, "turns", variant=name).get("goal") for name in "abc"] == [None, "met", None]
    b, c = (row(rows, "rolls", variant=name) for name in "bc")
    assert c["diff"] == pytest.approx(c["value"] - b["value"])
    assert cli("report", "x", "--json").json == rows == cli("run", "x/config.yaml", "--no-report", "--json").json
