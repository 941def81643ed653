"""How a config's layers combine."""

import jsonschema
import pytest
from ruamel.yaml import YAML

from ludosim.config.load import Flag, load_experiment
from ludosim.config.schema import json_schema
from ludosim.config.writer import config_text
from tests.tables import ROOT

SHIPPED = [*sorted((ROOT / "configs").glob("*.yaml")), ROOT / "ludosim" / "config" / "starter.yaml"]


def variants(config, **flags):
    loaded = load_experiment(config, [Flag(f"--{key}", key, value) for key, value in flags.items()])
    return {variant.name: variant for variant in loaded.experiment.variants}


def test_defaults(config):
    experiment, _ = load_experiment(config("rules: parchis", "house.yaml"))
    assert (experiment.name, experiment.games, experiment.seed) == ("house", 1_000_000, 0)
    assert (experiment.seconds_per_roll, experiment.seconds_per_move) == (4, 2)
    assert (experiment.skilled, experiment.cross_check) == ("expert", ("random", "mixed", "expert"))
    assert [(v.name, v.players, v.seating) for v in experiment.variants] == [("parchis", ("mixed",) * 4, "rotate")]


def test_later_wins():
    config = {
        "rules": {"preset": "parchis", "six_counts": 8, "home_bonus": 1, "capture_bonus": 1, "entry_tries": 2},
        "variants": {"a": {"capture_bonus": 3, "entry_tries": 4}, "b": {}},
        "sweep": {"entry_tries": [5]},
    }
    rules = variants(config, home_bonus=2, capture_bonus=2)["a, entry_tries=5"].rules
    assert (rules.arm_length, rules.six_counts, rules.home_bonus, rules.capture_bonus, rules.entry_tries) == (
        17,
        8,
        2,
        3,
        5,
    )


def test_a_variants_preset_replaces_all_of_rules_but_not_the_flags():
    rules = variants({"rules": "parchis:pieces=2", "variants": {"other": {"preset": "ludo"}}}, dice=2)["other"].rules
    assert (rules.preset, rules.pieces, rules.dice) == ("ludo", 4, 2)


def test_a_later_strategy_or_list_of_players_wins():
    found = variants(
        {"players": ["fast", "mixed"], "variants": {"a": {}, "b": {"strategy": "expert"}, "c": {"players": 3}}}
    )
    assert [list(v.players) for v in found.values()] == [["fast", "mixed"], ["expert"] * 2, ["mixed"] * 3]


def test_a_sweep_skips_and_lists_what_is_impossible():
    experiment, _ = load_experiment({"sweep": {"pieces_out": [1, 2], "entry_rolls": [[6], [1, 6]]}})
    assert [v.name for v in experiment.variants] == ["pieces_out=1, entry_rolls=6", "pieces_out=1, entry_rolls=1,6"]
    assert [line.partition(": ")[0] for line in experiment.skipped] == [
        "pieces_out=2, entry_rolls=6",
        "pieces_out=2, entry_rolls=1,6",
    ]


def test_precision_fixes_the_games_and_a_flag_overrides_it():
    assert load_experiment({"precision": "0.1%"}).experiment.games == 960_365
    assert load_experiment({"precision": "0.1%"}, [Flag("--games", "games", "5k")]).experiment.games == 5000


@pytest.mark.parametrize(
    "text, flags, warning",
    [
        ("rules:\n  extra_roll_on: first_doubles", [], ":2: extra_roll_on: first_doubles has no effect with dice: 1."),
        ("variants:\n  a: {dice: 1}\n  b:", [Flag("--set", "dice", "2")], ":2: a variant overrides the flag for dice."),
    ],
)
def test_warnings_name_their_line(config, text, flags, warning):
    (given,) = load_experiment(config(text), flags).warnings
    assert warning in given


def test_a_variant_that_agrees_with_the_flags_gets_no_warning():
    flags = [Flag("--players", "players", "2"), Flag("--strategy", "strategy", "fast")]
    assert load_experiment({"variants": {"a": {"players": ["fast", "fast"]}}}, flags).warnings == []


def test_a_presets_own_setting_gets_no_warning():
    assert load_experiment({"rules": "parchis:square_holds=one_per_color"}).warnings == []


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.name)
def test_a_shipped_config_is_clean_fits_the_schema_and_spells_out_alike(path, config):
    experiment, warnings = load_experiment(path)
    assert warnings == []
    spelled = config(config_text(experiment))
    assert config_text(load_experiment(spelled).experiment) == config_text(experiment)
    for each in path, spelled:
        jsonschema.validators.validator_for(json_schema())(json_schema()).validate(YAML(typ="safe").load(each))


def test_the_schema_refuses_a_wrong_key_or_value():
    for wrong in {"dice": 2}, {"rules": {"dice": 3}}, {"variants": {"a": {"finish": "end"}}}:
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(wrong, json_schema())
