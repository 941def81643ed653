"""`tuned`: one player for each rules and seats, the same wherever it is found or kept."""

import json
import re
import shutil
from pathlib import Path

import pytest

import ludosim
from ludosim import Rules
from ludosim.coach.coach import ready_roster
from ludosim.coach.tuning import Tuning, _Playoff
from ludosim.players.roster import Lesson, Roster
from ludosim.rules.table import Table
from tests.players.test_expert import idler
from tests.summaries import outcome_of, row, run

SMALL = "ludo-28:pieces=2"
COMPARE = "compare", SMALL, "--players", 2, "--strategy", "tuned", "--games", 100, "--set", "measures=basic"
QUIETLY = "--no-report", "--json"
GOLDEN = {
    "capture": 100.0,
    "progress": 0.34,
    "enter": 83.33,
    "reach_stretch": 50.0,
    "in_stretch": -50.0,
    "danger_left": 1.66,
    "danger_entered": -1.66,
}


@pytest.fixture(autouse=True)
def cache(compiled, tmp_path, monkeypatch):
    monkeypatch.setenv("LUDOSIM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def searches(monkeypatch):
    """The tables that are searched for from now on."""
    tables, perform = [], Tuning.perform
    monkeypatch.setattr(Tuning, "perform", lambda self, brake: tables.append(self.table) or perform(self, brake))
    return tables


def tuned_weights():
    table = Table(Rules(SMALL), 2)
    return ready_roster(Roster(), [("tuned", table)]).written("tuned", table)


def test_the_weights_are_these_on_any_machine():
    """If this fails on purpose, raise METHOD_VERSION."""
    assert tuned_weights() == GOLDEN


def test_it_beats_mixed_on_rules_that_mixed_was_not_made_for():
    rules = "ludo-indian:pieces_to_win=1:pieces=3:pieces_out=3:arm_length=9"
    rows = run(rules=rules, players=["mixed", *["tuned:practice=4k"] * 3], games=2000)
    assert row(rows, "win_by_strategy", "mixed")["high"] < 0.2


@pytest.mark.parametrize("change", ["teams=true", "places=all", "rounds=15:capture_points=10", "must_move=false"])
def test_it_plays_teams_places_and_points_to_the_end(change):
    comparison = outcome_of(rules=f"{SMALL}:{change}", strategy="tuned", games=200).comparison
    weights = comparison.baseline.experiment.roster.written("tuned", comparison.baseline.variant.table)
    assert comparison.baseline["unfinished"].value == 0 and any(weights.values())


def test_weights_that_would_wait_for_ever_give_way_to_some_that_end_their_games():
    tuning, runner = Tuning(Table(Rules("ludo:pieces=2:max_rolls=2000"), 2), idler(), 600), {"progress": 100}
    assert _Playoff(tuning, None).best_of([{"pass": 100, "enter": 1}, runner], {}) == runner


def test_it_ends_its_games_where_mixed_stalls():
    rules, strategies = "ludo-28:entry_rolls=1,2,3,4,5,6:max_rolls=500", ["mixed", "tuned:practice=4k"]
    mixed, ours = outcome_of(rules=rules, sweep={"strategy": strategies}, games=2000).comparison.variants
    assert mixed.stalls and not ours.stalls


def test_only_the_rules_and_seats_decide_it(searches):
    variants = {
        "plain": {},
        "other company": {"players": ["tuned", "fast"]},
        "a handicap": {"handicap": {"pieces_out": 1}},
        "side by side": {"seats": [1, 2]},
    }
    played = outcome_of(rules=SMALL, players=2, strategy="tuned", variants=variants, games=10, seed=7).experiment
    weights = [played.roster.written("tuned", variant.table) for variant in played.variants]
    assert sorted(table.seats for table in searches) == [(1, 2), (1, 3)]
    assert weights[:3] == [tuned_weights()] * 3 and len(searches) == 2


def test_a_run_keeps_it_in_its_folder_its_config_and_the_cache(cli, cache, searches):
    first = cli(*COMPARE, *QUIETLY, "--out", "x")
    assert "once: tuned for 1 rule set" in first.err and Lesson("tuned", searches[0]).name in Path(
        "x/config.yaml"
    ).read_text("utf-8")
    assert cli(*COMPARE, *QUIETLY, "--out", "from the cache").json == first.json
    shutil.rmtree(cache)
    assert cli(*COMPARE, *QUIETLY, "--out", "x").json == first.json
    assert cli("run", "x/config.yaml", *QUIETLY, "--out", "from the config").json == first.json
    assert cli("replay", "x", "--game", 3, "--text").status == 0
    assert ludosim.load("x").summary.height == len(first.json) and len(searches) == 1
    assert cli("run", "x/config.yaml", *QUIETLY, "--set", "dice=2").status == 0 and len(searches) == 2


@pytest.mark.parametrize("damage", ["cut", "changed", "unwritable"])
def test_a_bad_cache_costs_a_search_and_nothing_else(cache, searches, damage):
    before = tuned_weights()
    (file,) = cache.glob("players/tuned*")
    if damage == "unwritable":
        shutil.rmtree(cache)
        cache.write_text("a file in the way")
    else:
        content = file.read_bytes()
        file.write_bytes(content[:20] if damage == "cut" else content.replace(b"100.0", b"10.0"))
    assert tuned_weights() == before and len(searches) == 2


def test_a_search_that_is_stopped_leaves_a_folder_that_resumes(cli, cache, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("ludosim.coach.tuning._imitate", interrupt)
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


def test_tune_can_begin_from_it_and_takes_one_budget_from_the_command_and_from_python(cli, config):
    path = config(f"rules: {SMALL}\nplayers: 2\ngames: 4000")
    printed = cli("tune", path, "--start", "tuned", "--json").json
    assert printed == ludosim.tune(path, start="tuned") and 3000 < printed["games"] <= 4000


def test_tune_finds_the_mistakes_for_a_win_rate_or_gives_the_range(cli):
    flags = "tune", "ludo-28", "--start", "mixed", "--against", "random", "--games", "200k", "--out", "x", "--json"
    found = cli(*flags, "--win-rate", "32%").json
    assert (found["base"], "weights" in found) == ("mixed", False) and 0.3 < found["mistakes"] < 0.7
    rows = cli("run", "x/tuned.yaml", "--games", "100k", "--set", "measures=basic", *QUIETLY).json
    assert row(rows, "win_by_strategy", "trained")["value"] == pytest.approx(0.32, abs=0.01)
    refused = cli(*flags, "--win-rate", "90%")
    assert refused.status == 2 and re.search(r"out of reach.* from 2[45]\.\d% to 3[89]\.\d%", refused.err)


def test_every_command_can_use_it_for_the_price_of_one_search(cli, searches):
    table = SMALL, "--players", 2
    ranking = cli("tournament", *table, "--strategies", "random,tuned", "--games", 2000, "--no-report")
    assert "“tuned” ranks first" in ranking.prose
    moves = cli("moves", SMALL, "--position", "3,9/0,4", "--dice", 2, "--playouts", 50, "--strategy", "tuned", "--json")
    assert len([move["win"] for move in moves.json["moves"]]) == 2
    listed = cli("strategies", f"{SMALL}:players=2", "--json").json["strategies"]
    assert {each["name"]: each["weights"] for each in listed}["tuned"] == tuned_weights()
    checked = cli("compare", *table, "--set", "cross_check=tuned", "--set", "skill=none", "--games", 100, *QUIETLY).json
    assert row(checked, "rolls_under", "tuned")["n"] == 100 and len(searches) == 1


def test_effects_finds_each_rule_its_own(cli, searches, monkeypatch):
    monkeypatch.setattr("ludosim.studies.effects.SETTINGS", ["dice"])
    cli("effects", *COMPARE[1:], *QUIETLY)
    assert sorted(table.rules.dice for table in searches) == [1, 2]


def test_checking_a_config_and_listing_the_strategies_search_nothing(cli, config, searches):
    assert cli("run", config("strategy: tuned"), "--check").status == cli("strategies").status == 0
    assert searches == []
