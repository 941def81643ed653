"""What was stored under a setting whose meaning has grown since is played as it was then."""

import json
import shutil
from pathlib import Path

import yaml

import ludosim
from tests.tables import ROOT

# From 1.1.0, where `tuned` played `ludo-28:overshoot=bounce`, which did not bounce. Never write it again.
STORED = ROOT / "tests" / "runs" / "format-2-bounce"


def rolls_of(folder):
    return ludosim.load(folder).games().collect()["rolls"].to_list()


def test_a_run_that_did_not_bounce_replays_and_runs_again_as_it_was_played(cli):
    shutil.copytree(STORED, "old")
    stored = rolls_of("old")
    assert [cli("replay", "old", "--game", game, "--json").json["rolls"] for game in range(5)] == stored[:5]
    assert cli("run", "old/config.yaml", "--out", "again", "--no-report").status == 0
    assert rolls_of("again") == stored


def test_the_same_rules_bounce_today_and_take_none_of_the_old_games_for_theirs(cli, config):
    weights = next(iter(yaml.safe_load((STORED / "config.yaml").read_bytes())["stock_weights"].values()))
    again = {"rules": "ludo-28:overshoot=bounce", "players": ["same", "random"], "strategies": {"same": weights}}
    again |= {"name": "ludo-28:overshoot=bounce", "games": 20, "measures": "basic", "keep_games": True}
    for folder in "old", "new":
        shutil.copytree(STORED, folder)
    assert cli("run", config(json.dumps(again)), "--out", "new", "--no-report").status == 0
    assert rolls_of("new") != rolls_of("old")
    assert cli("replay", "new", "--game", 0, "--json").json["rolls"] == rolls_of("new")[0]
    assert cli("run", Path("new/config.yaml"), "--out", "again", "--no-report").status == 0
    assert rolls_of("again") == rolls_of("new")
