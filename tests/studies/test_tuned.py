"""`tuned`: one player for each rules and seats, the same wherever it is found or kept."""

import json
import shutil
from pathlib import Path

import pytest

import ludosim
from ludosim import Rules
from ludosim.rules.table import Table
from ludosim.runs import dispatch
from ludosim.runs.observer import Observer
from ludosim.runs.workers import worker_pool
from ludosim.strategies.stock import tuned_name
from ludosim.studies import tuned
from ludosim.studies.self_play import Effort, find_weights
from ludosim.studies.tuned import tuned_strategy
from tests.summaries import outcome_of, row, run

SMALL = "ludo-28:pieces=2"
COMPARE = "compare", SMALL, "--players", 2, "--strategy", "tuned", "--games", 100, "--set", "measures=basic"
QUIETLY = "--no-report", "--json"
GOLDEN = {
    "capture": 53.07,
    "victim_progress": 2.1,
    "progress": 0.49,
    "enter": 100.0,
    "reach_stretch": -0.92,
    "in_stretch": -57.41,
    "threats_left": -12.8,
    "threats_entered": -36.36,
    "danger_left": 1.84,
    "danger_entered": -1.54,
    "chase": 11.75,
    "leave_chase": -10.23,
}


@pytest.fixture(autouse=True)
def cache(compiled, tmp_path, monkeypatch):
    monkeypatch.setenv("LUDOSIM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def searches(monkeypatch):
    """The tables that are searched for from now on."""
    tables = []
    monkeypatch.setattr(tuned, "find_weights", lambda table, *rest: tables.append(table) or find_weights(table, *rest))
    return tables


def found(table, effort, threads=1):
    with worker_pool(threads, None, Observer()) as workers:
        return find_weights(table, effort, workers, Observer())


def test_the_weights_are_these_on_any_machine_threads_and_chunks(monkeypatch):
    table, effort = Table(Rules(SMALL), 2), Effort(steps=6, games=256)
    assert found(table, effort) == GOLDEN
    monkeypatch.setattr(dispatch, "FIRST_CHUNK", 200)
    assert found(table, effort, threads=2) == GOLDEN


def test_it_beats_expert_away_from_the_experts_preset():
    rules = "ludo-indian:pieces_to_win=1:pieces=3:pieces_out=3:arm_length=9"
    strategies = {"found": found(Table(Rules(rules)), Effort(steps=6, games=256))}
    with pytest.warns(UserWarning, match="was tuned for"):
        rows = run(rules=rules, strategies=strategies, players=["expert", *["found"] * 3], games=2000)
    assert row(rows, "win_by_strategy", "expert")["high"] < 0.2


@pytest.mark.parametrize("change", ["teams=true", "places=all", "rounds=15:capture_points=10", "must_move=false"])
def test_it_plays_teams_places_and_points_and_never_passes(change):
    comparison = outcome_of(rules=f"{SMALL}:{change}", strategy="tuned", games=200).comparison
    player = comparison.baseline.variant.players[0]
    assert comparison.baseline["unfinished"].value == 0 and any(player.written.values()) and not player.passes


def test_it_ends_its_games_where_mixed_stalls(monkeypatch):
    monkeypatch.setattr(tuned, "EFFORT", Effort(steps=3, games=256))
    rules = "ludo-28:entry_rolls=1,2,3,4,5,6:max_rolls=500"
    mixed, ours = outcome_of(rules=rules, sweep={"strategy": ["mixed", "tuned"]}, games=2000).comparison.variants
    assert mixed.stalls and not ours.stalls


def test_only_the_rules_and_seats_decide_it(searches):
    variants = {
        "plain": {},
        "other company": {"players": ["tuned", "fast"]},
        "a handicap": {"handicap": {"pieces_out": 1}},
        "side by side": {"seats": [1, 2]},
    }
    played = outcome_of(rules=SMALL, players=2, strategy="tuned", variants=variants, games=10, seed=7).experiment
    weights = [variant.players[0].written for variant in played.variants]
    assert [table.seats for table in searches] == [(1, 3), (1, 2)]
    assert weights[:3] == [tuned_strategy(Rules(SMALL), (1, 3)).written] * 3 and len(searches) == 2


def test_a_run_keeps_it_in_its_folder_its_config_and_the_cache(cli, cache, searches):
    first = cli(*COMPARE, *QUIETLY, "--out", "x")
    assert "Finding tuned" in first.err and tuned_name(searches[0]) in Path("x/config.yaml").read_text("utf-8")
    assert cli(*COMPARE, *QUIETLY, "--out", "from the cache").json == first.json
    shutil.rmtree(cache)
    assert cli(*COMPARE, *QUIETLY, "--out", "x").json == first.json
    assert cli("run", "x/config.yaml", *QUIETLY, "--out", "from the config").json == first.json
    assert cli("replay", "x", "--game", 3, "--text").status == 0
    assert ludosim.load("x").summary.height == len(first.json) and len(searches) == 1
    assert cli("run", "x/config.yaml", *QUIETLY, "--set", "dice=2").status == 0 and len(searches) == 2


@pytest.mark.parametrize("damage", ["cut", "changed", "unwritable"])
def test_a_bad_cache_costs_a_search_and_nothing_else(cache, searches, damage):
    before = tuned_strategy(Rules(SMALL), (1, 3))
    (file,) = cache.glob("tuned/*")
    if damage == "unwritable":
        shutil.rmtree(cache)
        cache.write_text("a file in the way")
    else:
        text = file.read_text()
        file.write_text(text[:20] if damage == "cut" else text.replace("100.0", "10.0"))
    assert tuned_strategy(Rules(SMALL), (1, 3)) == before and len(searches) == 2


def test_a_search_that_is_stopped_leaves_a_folder_that_resumes(cli, cache, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("ludosim.studies.self_play._safest", interrupt)
        assert cli(*COMPARE, *QUIETLY, "--out", "x").status == 130
    resumed = cli(*COMPARE, *QUIETLY, "--out", "x").json
    shutil.rmtree(cache)
    assert cli(*COMPARE, *QUIETLY, "--out", "unbroken").json == resumed


def test_a_manifest_without_its_weights_is_damaged(cli):
    cli(*COMPARE, *QUIETLY, "--out", "x")
    stored = json.loads(Path("x/manifest.json").read_bytes())
    stored["experiment"]["stock_weights"] = {}
    Path("x/manifest.json").write_text(json.dumps(stored))
    assert "is damaged" in cli("report", "x").err


@pytest.mark.parametrize("name", ["tuned", "Tuned"])
def test_the_users_own_strategy_of_that_name_wins(searches, name):
    own = run(rules=SMALL, strategies={name: {"progress": 1}}, strategy="tuned", games=200)
    assert row(own, "rolls") == row(run(rules=SMALL, strategy="fast", games=200), "rolls") and searches == []


def test_every_command_can_use_it_for_the_price_of_one_search(cli, searches):
    table = SMALL, "--players", 2
    ranking = cli("tournament", *table, "--strategies", "random,tuned", "--games", 2000, "--no-report")
    assert "“tuned” ranks first" in ranking.prose and "What “tuned” learned: It values" in ranking.prose
    moves = cli("moves", SMALL, "--position", "3,9/0,4", "--dice", 2, "--playouts", 50, "--strategy", "tuned", "--json")
    assert len([move["win"] for move in moves.json["moves"]]) == 2
    listed = cli("strategies", f"{SMALL}:players=2", "--json").json["strategies"]
    assert {each["name"]: each["weights"] for each in listed}["tuned"] == tuned_strategy(Rules(SMALL), (1, 3)).written
    checked = cli("compare", *table, "--set", "cross_check=tuned", "--games", 100, *QUIETLY).json
    assert row(checked, "rolls_under", "tuned")["n"] == 100 and len(searches) == 1


def test_effects_finds_each_rule_its_own(cli, searches, monkeypatch):
    monkeypatch.setattr("ludosim.studies.effects.SETTINGS", ["dice"])
    cli("effects", *COMPARE[1:], *QUIETLY)
    assert [table.rules.dice for table in searches] == [1, 2]


def test_checking_a_config_and_listing_the_strategies_search_nothing(cli, config, searches):
    assert cli("run", config("strategy: tuned"), "--check").status == cli("strategies").status == 0
    assert searches == []
