"""A name, a short form and a dict stand for the same player, wherever a strategy can stand."""

import json
from pathlib import Path

import pytest

import ludosim
from ludosim.interactive.players import read_player
from ludosim.players.player import as_mistakes
from ludosim.players.roster import Lesson, Roster
from ludosim.rules.table import Table

SMALL = "ludo-28:pieces=2"
QUICK = {"rules": SMALL, "games": 60, "measures": "basic"}
ERRING = "mixed:mistakes=20%"


def rolls(**keys):
    return ludosim.run(QUICK | keys).summary.filter(metric="rolls")["value"].to_list()


@pytest.mark.parametrize(
    "typed",
    [
        "expert:practice=200k:lookahead=1",
        " Expert : Lookahead = 1 : practice=200000",
        {"base": "expert", "practice": "200k", "lookahead": 1},
        {"base": "expert:lookahead=1", "practice": 200_000},
    ],
)
def test_a_player_has_one_spelling(typed):
    assert Roster().read_name(typed) == "expert:practice=200k:lookahead=1"


@pytest.mark.parametrize(
    "typed, fault",
    [
        ("expert:lookahead=3", "lookahead must be from 0 to 2"),
        ("mixed:lookahead=1", "lookahead needs expert as its base"),
        ("fast:practice=1k", "practice needs expert or tuned as its base"),
        ("expert:lookahed=1", "Did you mean lookahead"),
        ("expert:lookahead", "KEY=VALUE"),
        ("exprt:lookahead=1", "Did you mean expert"),
        ("mixed:mistakes=20", "Write 20%"),
        ("mixed:mistakes=1%:mistakes=2%", "given twice"),
        ({"mistakes": 0.1}, "has no base"),
    ],
)
def test_a_wrong_player_is_refused_alike_in_a_config_and_a_game(typed, fault):
    with pytest.raises(ludosim.InputError, match=fault):
        rolls(strategy=typed)
    with pytest.raises(ludosim.InputError, match=fault):
        ludosim.Game(SMALL).suggest(typed)


def test_every_form_plays_the_same_games_in_a_config():
    built = {"base": "mixed", "mistakes": "20%"}
    expected = rolls(strategies={"mine": built}, strategy="mine")
    assert expected != rolls(strategy="mixed")
    assert rolls(strategy=ERRING) == rolls(strategy=built) == rolls(players=[built, ERRING] * 2) == expected
    assert rolls(variants=[f"{SMALL}:strategy={ERRING}"]) == rolls(sweep={"strategy": [built]}) == expected


def test_a_player_inherits_from_its_base_and_may_override_it():
    table = Table(ludosim.Rules(SMALL), 2)
    player = read_player({"base": "hard", "practice": 100, "lookahead": 2, "mistakes": 0.5}, table)
    assert (player.lookahead, player.mistakes) == (2, as_mistakes(1 - 0.9 * 0.5))
    roster = Roster({"deep": {"base": "expert", "lookahead": 2}})
    assert roster.nature("deep:lookahead=0", table) == roster.nature("expert", table) != roster.nature("deep", table)


def test_a_game_and_a_batch_take_every_form():
    game, brief = ludosim.Game(SMALL, 2, position="3,9/0,5"), {"base": "expert", "practice": 100}
    assert game.chances(brief) == game.chances("expert:practice=100") != game.chances()
    with pytest.raises(ludosim.InputError, match="built on expert"):
        game.chances("mixed")
    assert len(ludosim.Batch(SMALL, 4, players=[None, brief, "easy", ERRING]).reset()) == 4


def test_a_run_of_short_forms_and_levels_is_stored_replayed_and_run_again(cli):
    flags = "--games", 50, "--set", "measures=basic", "--no-report", "--json", "--out"
    goal = "--goal", f"win_by_strategy.{ERRING} >= 1%"
    first = cli("compare", SMALL, "--players", f"Hard,{ERRING}", *goal, *flags, "x").json
    assert {row["of"] for row in first if row["metric"] == "win_by_strategy"} == {"hard", ERRING}
    assert json.loads(Path("x/manifest.json").read_bytes())["experiment"]["strategies"]["hard"]["mistakes"] == 0.1
    assert cli("run", "x/config.yaml", *flags, "y").json == first == cli("report", "x", "--json").json
    assert cli("replay", "x", "--game", 0, "--json").json["rolls"]


def test_a_strategy_of_ones_own_comes_before_a_level():
    assert rolls(strategies={"Easy": {"progress": 1}}, strategy="easy") == rolls(strategy="fast")


@pytest.mark.parametrize(
    "name, again",
    [("mixed", "mixed"), ("hard", "hard:seed=1"), ("expert:seed=3:lookahead=1", "expert:seed=4:lookahead=1")],
)
def test_a_player_that_learns_has_a_name_for_another_run_of_that(name, again):
    assert Roster().relearned(name, 1) == again == Roster().read_name(again)


def test_the_pinned_weights_of_one_run_of_the_learning_are_not_those_of_another():
    table = Table(ludosim.Rules(SMALL), 2)
    roster = Roster(pinned={Lesson("tuned", table).name: {"capture": 1}})
    assert not roster.lesson("tuned", table) and roster.lesson("tuned:seed=1", table)
