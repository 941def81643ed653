"""No study ranks, or concludes from, games that stall or were never played."""

import json
import shutil
from pathlib import Path

from ludosim.analysis.estimates import Estimate
from ludosim.analysis.measures import Completion
from ludosim.studies import report_of
from ludosim.studies.playouts import Worth, has_clear_best, has_leader, ranked
from tests.summaries import outcome_of

TOURNAMENT = "tournament", "--strategies", "random,mixed,fast", "--games", 300, "--out", "x"
MOVES = "moves", "--position", "0,0,9,28/0,0,0,4", "--dice", 2, "--playouts", 300


def test_one_game_in_a_thousand_may_be_unfinished():
    assert [Completion(*counts).stalls for counts in [(0, 0), (1000, 1), (999, 1)]] == [False, False, True]


def test_a_tournament_of_stalled_pairings_ranks_no_one(cli):
    done = cli(*TOURNAMENT, "ludo:max_rolls=300")
    assert "No strategy is ranked" in done.prose and "%" not in done.prose.partition("a pairing.")[2]
    assert "had no winner after 300 rolls" in done.err and not list(Path("x/figures").iterdir())
    rows = cli(*TOURNAMENT, "ludo:max_rolls=300", "--json", "--no-report").json
    assert len(rows) == 9 and {(row["rank"], row["value"]) for row in rows} == {(None, None)}


def test_an_interrupted_tournament_ranks_only_whole_rows_and_counts_the_games_that_it_has(cli):
    whole = cli(*TOURNAMENT, "ludo-28", "--json", "--no-report").json
    last = json.loads(Path("x/manifest.json").read_bytes())["experiment"]["variants"][-1]
    shutil.rmtree(Path("x/data", last["data"]["games"]))
    done = cli("report", "x")
    assert "Only 1,500 of the 1,800 games planned" in done.prose and "“fast” cannot be ranked" in done.prose
    scores = {row["strategy"]: row["value"] for row in whole if row["against"] is None}
    assert [(r["rank"], r["strategy"], r["value"]) for r in cli("report", "x", "--json").json if not r["against"]] == [
        (1, "mixed", scores["mixed"]),
        (2, "random", scores["random"]),
        (None, "fast", None),
    ]


def test_tune_tells_of_unfinished_games_and_gives_no_verdict(cli):
    done = cli("tune", "ludo:max_rolls=1", "--games", "1k", "--json")
    assert "50 of 50 games had no winner after 1 roll" in done.err
    assert [done.json[key] for key in ("unfinished", "start_unfinished", "diff")] == [50, 50, None]


def test_playouts_that_stall_have_no_chance_and_no_leader(cli):
    for rules in "ludo:max_rolls=1", "ludo:max_rolls=150":
        told = cli(*MOVES, rules).prose
        assert "Too many playouts were unfinished" in told and "%" not in told and "leads" not in told
        assert {move["win"] for move in cli(*MOVES, rules, "--json").json["moves"]} == {None}


def test_only_a_move_that_wins_at_once_is_best_beside_one_that_stalls():
    stalling = Worth(None, Estimate(2), Completion(100, 98))
    poor, winning = (Worth(None, e, Completion(100, 0)) for e in (Estimate(100, 0, 0, 0.04), Estimate(100, 1, 1, 1)))
    assert ranked([stalling, poor]) == [poor, stalling] and not has_leader([stalling, poor])
    assert has_leader([stalling, winning]) and has_clear_best([stalling, winning])


def test_a_run_that_stalls_concludes_nothing():
    outcome = outcome_of(
        rules="ludo:max_rolls=400", players=["fast", "random", "random", "random"], measures="all", games=300
    )
    assert outcome.comparison.baseline["rolls"].n > 30
    report = report_of(outcome)
    (only,) = report.verdict()
    assert only.startswith("In “ludo with 1 change”, some games are cut short by max_rolls: 156 of 300 games")
    assert report.findings() == []
    assert {score.text for score in report.scorecard().rows[0].cells} == {"–"}


def test_effects_of_a_baseline_that_stalls_ranks_and_draws_nothing(cli):
    done = cli("effects", "ludo-28:max_rolls=200", "--games", 100, "--set", "measures=basic", "--out", "x")
    assert "some games are cut short" in done.prose and "shorter" not in done.prose
    assert not list(Path("x/figures").iterdir())
