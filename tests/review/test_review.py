"""A whole review: the dice, luck and mistakes, the fitted players, and the folder."""

import json
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import ludosim
from benchmarks.logs import simulated_log
from ludosim.coach.coach import expert_of
from ludosim.config.load import load_experiment
from ludosim.engine.job import Job
from ludosim.players.player import as_mistakes
from ludosim.rules.table import Table
from tests.logs import log_of_games
from tests.tables import ROOT, job_for

RULES = "ludo-indian:pieces=2"
TABLE = Table(ludosim.Rules(RULES), 2)


def logged(games, seed=0, strategies=("mixed", "mixed"), **options):
    return simulated_log(TABLE, games, seed, strategies, **options)


def test_honest_dice_give_no_luck_and_careless_play_loses_more(monkeypatch):
    monkeypatch.setattr("ludosim.engine.lessons.DEFAULT_PRACTICE", 5_000)
    found = ludosim.review(logged(400, strategies=["mixed", "random"]), RULES)
    careful, careless = found["players"]
    assert (found["games"], found["complete"], found["faults"], found["dice"]) == (400, 400, [], "no sign of bias")
    assert careful["wins"] + careless["wins"] == 400 and careful["luck"]["low"] < 0 < careful["luck"]["high"]
    assert careful["loss"]["high"] < careless["loss"]["low"] and careless["mistakes"] == pytest.approx(1, abs=0.1)


def test_a_favored_player_is_found_though_their_faces_are_even(cli):
    log = logged(300, favor=0.1)
    counts = log.filter(player=1)["roll"].value_counts()["count"]
    assert counts.std() < 3 * np.sqrt(counts.mean())
    log.write_csv("log.csv")
    told = cli("review", "log.csv", "--rules", RULES, "--no-report").prose
    assert "The dice of Player 1 are unfair: the roll could capture in" in told
    found = json.loads(Path("reports/review-of-log/review.json").read_text())
    assert [each["dice"] for each in found["players"]] == ["unfair", "no sign of bias"]


def test_dice_that_the_rules_load_or_give_out_of_pity_are_not_accused(cli):
    rules = "ludo-28:pieces=2:dice=2:die_weights=1,1,1,1,3,1:pity_rolls=1"
    cli("compare", rules, "--players", 2, "--games", 30, "--set", "measures=basic", "--no-report", "--out", "run")
    Path("log.csv").write_text("".join(cli("replay", "run", "--game", game, "--log").out for game in range(30)))
    assert ludosim.review("log.csv", rules)["dice"] == "no sign of bias"


@pytest.mark.parametrize("kept", [pl.col("from").is_not_null(), pl.col("from").is_null() | (pl.col("from") > 0)])
def test_a_log_that_lacks_rolls_is_never_called_rigged(kept):
    log = logged(200).filter(kept)
    with pytest.warns(UserWarning, match="incomplete") if log["from"].null_count() == 0 else nullcontext():
        found = ludosim.review(log, RULES)
    assert {found["dice"], *(each["dice"] for each in found["players"])} == {"not tested"}


def test_the_fitted_strategy_is_the_one_that_played(tmp_path):
    found = ludosim.review(logged(600, strategies=["aggressive"] * 2, mistakes=0.3), RULES, out=tmp_path, report=False)
    assert found["logged"]["weights"].keys() <= {"capture", "victim_progress"}
    assert found["logged"]["mistakes"] == pytest.approx(0.3, abs=0.08)
    experiment, warnings = load_experiment(tmp_path / "players.yaml")
    assert (list(experiment.variants[0].players), experiment.variants[0].table, warnings) == (
        ["logged"] * 2,
        TABLE,
        [],
    )


def test_a_fault_exits_3_and_names_stay_text(cli):
    name = "=1+<b>[red]\x1b[2J$x$"
    log = logged(6).with_columns(name=pl.when(player=1).then(pl.lit(name))).with_row_index()
    log.with_columns(player=pl.when(index=0).then(2).otherwise("player")).write_csv("log.csv")
    done, folder = cli("review", "log.csv", "--rules", RULES), Path("reports/review-of-log")
    assert (
        done.status == 3 and "1 of the 6 games breaks" in done.prose and "[red]" in done.out and "\x1b" not in done.out
    )
    assert not any("\x1b" in path.read_text("utf-8") for path in folder.glob("*.*"))
    assert "<b>" not in (folder / "report.html").read_text("utf-8") and (folder / "figures/chances.png").exists()
    assert "'=1+" in (folder / "by-name.csv").read_text("utf-8") and pl.read_csv(folder / "faults.csv").height == 1


def test_a_simulated_game_is_reviewed_from_its_folder_and_that_folder_is_left_alone(cli):
    cli("compare", RULES, "--players", 2, "--games", 9, "--set", "measures=basic", "--no-report", "--out", "run")
    found = cli("review", "run", "--game", 4, "--json", "--no-report").json
    winner = cli("replay", "run", "--game", 4, "--json").json["winner"]
    assert [each["wins"] for each in found["players"]] == [winner == 1, winner == 2]
    assert found["players"][0]["luck"]["value"] == pytest.approx(-found["players"][1]["luck"]["value"], abs=1e-3)
    assert "left alone" in cli("review", "run", "--game", 4, "--out", "run").err


def test_games_may_have_different_numbers_of_players():
    three = simulated_log(Table(TABLE.rules, 3), 2, 0, ["mixed"] * 3).with_columns(pl.col("game") + 10)
    found = ludosim.review(pl.concat([logged(3), three]), RULES)
    assert (found["complete"], [each["games"] for each in found["players"]]) == (5, [5, 5, 2])


@pytest.mark.parametrize(
    "change, options, message",
    [(pl.col("player") + 3, {}, "the board has 4 seats"), (pl.int_range(pl.len()) % 3, {"players": 2}, "is 2")],
)
def test_players_that_do_not_fit_the_table_are_refused(change, options, message):
    with pytest.raises(ludosim.InputError, match=message):
        ludosim.review(logged(3).with_columns(player=change), RULES, **options)


def test_the_example_shows_what_the_manual_says():
    found = ludosim.review(ROOT / "examples" / "games.csv", "ludo-indian:overshoot=bounce")
    assert (found["faults"], [each["name"] for each in found["players"] if each["dice"] == "unfair"]) == ([], ["bot"])


@pytest.mark.parametrize("mistakes", [0, 0.4])
def test_mistakes_is_the_share_that_expert_made(mistakes):
    table = Table(ludosim.Rules("ludo:pieces=3:arm_length=6"), 2)  # where it may pass
    player = replace(expert_of(table), mistakes=as_mistakes(mistakes))
    log = log_of_games(Job(table, (player,) * 2, False, 0), 25 if mistakes else 4, ["both"] * 2)
    (found,) = ludosim.review(log, table.rules)["players"]
    assert found["mistakes"] == pytest.approx(mistakes, abs=0.1 if mistakes else 0.001)


def test_a_log_of_another_preset_is_told_so(cli):
    simulated_log(Table(ludosim.Rules("ludo-german"), 2), 3, 0, ["mixed"] * 2).write_csv("log.csv")
    assert (
        "With the preset ludo-german in their place, no game would"
        in cli("review", "log.csv", "--rules", RULES, "--no-report").prose
    )


def test_a_seat_counts_once_whatever_names_it_has():
    log = logged(1).with_columns(name=pl.when(pl.int_range(pl.len()) == 0).then(pl.lit("ANA")).otherwise(pl.lit("Ana")))
    with pytest.warns(UserWarning, match="second name within a game, 1 time, first on line 1"):
        assert [(each["name"], each["wins"]) for each in ludosim.review(log, RULES)["players"]] == [("Ana", 1)]


def test_the_order_of_two_dice_does_not_matter():
    log = simulated_log(Table(ludosim.Rules("ludo:pieces=2:dice=2"), 2), 60, 0, ["mixed"] * 2)
    higher_first = log.with_columns(pl.col("roll").str.split(" ").list.sort(descending=True).list.join(" "))
    found = ludosim.review(higher_first, "ludo:pieces=2:dice=2")
    assert (
        found["dice"] == "no sign of bias"
        and found["players"] == ludosim.review(log, "ludo:pieces=2:dice=2")["players"]
    )


def test_games_picked_by_their_outcome_accuse_no_one(cli):
    logged(400).filter(pl.last("player").over("game") == 2).write_csv("log.csv")
    assert "not tested: Player 1 lost every game" in cli("review", "log.csv", "--rules", RULES, "--no-report").prose


def test_a_gross_bias_is_found_though_it_won_every_game():
    log = log_of_games(job_for(ludosim.Rules(RULES, die_weights=[1, 1, 1, 1, 9, 2]), ["mixed"] * 2), 20)
    found = ludosim.review(log.filter(pl.last("player").over("game") == 1), RULES)
    assert found["players"][0]["dice"] == "unfair"


def test_unplayable_sixes_that_are_left_out_make_a_log_incomplete_and_no_more():
    def without_them(log):
        with pytest.warns(UserWarning, match="incomplete"):
            return ludosim.review(log.filter((pl.col("roll") != 6) | pl.col("from").is_not_null()), RULES)

    found = without_them(logged(300))
    assert (found["incomplete_log"], found["faults"], found["dice"]) == (True, [], "no sign of bias")
    assert without_them(logged(300, favor=0.2))["players"][0]["dice"] == "unfair"


def test_a_second_review_loses_neither_edits_nor_the_first(cli):
    logged(4).write_csv("log.csv")
    review, folder = ["review", "log.csv", "--rules", RULES, "--no-report"], Path("reports/review-of-log")
    cli(*review)
    cli(*review)
    assert [path.name for path in folder.glob("players*")] == ["players.yaml"]
    (folder / "players.yaml").write_text("mine")
    assert "players-2.yaml" in cli(*review).err and (folder / "players.yaml").read_text() == "mine"
    assert cli(*review, "--game", 1).status == cli(*review, "--game", 1, "--out", folder).status == 0
    assert json.loads((folder / "review.json").read_text())["games"] == 4
