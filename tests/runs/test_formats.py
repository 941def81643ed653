"""What an earlier release stored is played as it was then."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

import ludosim
from ludosim.config.load import Flag, load_experiment
from ludosim.formats import FORMAT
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


def without_lines(folder, *beginnings):
    lines = (STORED.with_name(folder) / "config.yaml").read_text("utf-8").splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith(beginnings))


@pytest.mark.parametrize("deleted", ["skill:", "#", "seed:", "  lone_piece:"])
def test_no_one_line_decides_how_a_stored_config_is_read(config, deleted):
    for folder, overshoot in ("format-2-bounce", "forbidden"), ("format-3", "bounce"):
        experiment = load_experiment(config(without_lines(folder, deleted))).experiment
        assert experiment.variants[0].rules.overshoot == overshoot


def test_a_stored_config_that_was_edited_gets_every_check_on_its_own_line(config):
    text = without_lines("format-1", "#").replace("variants:\n", "variants:\n  ludo-28: {}\n  parchis:\n")
    with pytest.raises(ludosim.InputError) as refused:
        load_experiment(config(text.replace("  greedy:", "  mixed: {enter: 1}\n  greedy:")))
    lines = str(refused.value).splitlines()
    assert "config.yaml:44: variants.parchis has nothing under it" in lines[0] and "stock strategy's name" in lines[1]


def test_a_config_of_a_newer_format_is_refused():
    with pytest.raises(ludosim.InputError, match="from a newer ludosim"):
        load_experiment({"format": FORMAT + 1})


def test_a_setting_that_came_later_is_neutral_whatever_its_preset_has_today(config):
    text = without_lines("format-1", "#").replace("ludo-28", "ludo-points")
    assert load_experiment(config(text)).experiment.variants[0].rules.rounds == 0 < ludosim.Rules("ludo-points").rounds


def test_a_strategy_whose_name_has_become_stock_plays_its_own_weights_at_any_table(config):
    path = config(without_lines("format-1", "#").replace("greedy", "tuned"))
    experiment = load_experiment(path, [Flag("--set", "pieces", "2")]).experiment
    table = experiment.variants[0].table
    assert experiment.roster.written("tuned", table) == {"capture": 10, "progress": 0.1}
    assert experiment.roster.written("expert", table)["capture"] == 24.35


def test_each_preset_keeps_the_weights_that_were_its_expert():
    stored = yaml.safe_load(without_lines("format-1", "#"))
    stored["variants"] = {"a": {}, "b": stored["rules"] | {"preset": "ludo", "pieces": 2}}
    stored["stock_weights"]["expert@ludo"] = {"capture": 1}
    experiment = load_experiment(stored).experiment
    assert [experiment.roster.written("expert", each.table)["capture"] for each in experiment.variants] == [24.35, 1]


def test_a_run_of_ludo_points_from_before_pieces_restarted_plays_as_it_did(cli):
    """Release 2.0.0 wrote it, with the preset in `rules` and in a variant of its own. Never write it again."""
    shutil.copytree(STORED.with_name("points-2.0.0"), "old")
    assert cli("run", "old/config.yaml", "--out", "again", "--no-report").status == 0
    old, again = (ludosim.load(folder).games().collect() for folder in ("old", "again"))
    assert again["captures"].to_list() == old["captures"].to_list()
    assert cli("replay", "old", "--game", 0, "--json").json["captures"] == old["captures"][0]
    today = "compare", "ludo-points", "--games", 20, "--set", "keep_games=true", "--set", "measures=basic"
    assert cli(*today, "--seed", 1, "--out", "today", "--no-report").status == 0
    assert ludosim.load("today").games().collect()["captures"].to_list() != old["captures"].to_list()[:20]
