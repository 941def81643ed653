"""Valid configs that may not mean what they say are refused with the cure, and those that do keep their meaning."""

import pytest
from jsonschema import Draft202012Validator

from ludosim import InputError
from ludosim.config.load import Flag, load_experiment
from ludosim.config.schema import json_schema
from ludosim.config.writer import config_text


@pytest.mark.parametrize("nothing", ["", "{}"])
@pytest.mark.parametrize(
    "name, key, value",
    [
        ("parchis", "preset", "parchis"),
        ("Ludo German", "preset", "ludo-german"),
        ("ludo:dice=2", "dice", 2),
        ("ludo:strategy=fast", "players", ["fast"] * 4),
        ("dice=2", "dice", 2),
        ("entry_rolls=1,6", "entry_rolls", [1, 6]),
    ],
)
def test_a_name_that_promises_rules_gets_the_line_that_plays_them(config, nothing, name, key, value):
    with pytest.raises(InputError, match=r"config\.yaml:3: ") as refusal:
        load_experiment(config(f"variants:\n  ludo: {nothing}\n  {name}: {nothing}"))
    mended, warnings = load_experiment(config(f"variants:\n  {str(refusal.value).partition('write: ')[2]}"))
    assert (warnings, mended.variants[0].name, mended.variants[0].spelled_out()[key]) == ([], name, value)


@pytest.mark.parametrize(
    "text, message",
    [
        ("rules: parchis\nvariants: {ludo: , parchis: }", ":2: variants.ludo has nothing under it"),
        ("variants:\n  - parchis:\nsweep: {dice: [1, 2]}", ":2: variants.parchis has nothing under it"),
        ("variants:\n  ludo:dise=2:", ":2: variants.ludo:dise=2 has nothing under it"),
        ("rules:\n  preset: parchis\n  safe_squares:", ":3: rules.safe_squares is blank"),
        ("rules: parchis\nvariants:\n  a:\n    extra_roll_on:", ":4: variants.a.extra_roll_on is blank"),
        ("rules: parchis:safe_squares=", ":1: rules.safe_squares is blank"),
        ("sweep: {max_rolls: [1,500]}", ":1: sweep.max_rolls is ambiguous"),
        ("sweep: {max_rolls: [50,100, 200]}", "Write [50100, 200] or [50, 100, 200]"),
        ("strategies:\n  a: {capture: 1, enter: 1e-9}", ":2: strategies.a.enter is so small"),
        ("handicap:\n  entry_rolls:", ":2: handicap.entry_rolls is blank"),
    ],
)
def test_what_may_be_another_experiment_is_refused(config, text, message):
    with pytest.raises(InputError) as refusal:
        load_experiment(config(text))
    assert message in str(refusal.value)


def test_a_blank_flag_is_refused():
    with pytest.raises(InputError, match="--set: safe_squares is blank"):
        load_experiment({"rules": "parchis"}, [Flag("--set", "safe_squares", "")])


def test_a_flag_that_holds_for_no_variant_is_refused():
    flags = [Flag("--strategy", "strategy", "fast")]
    with pytest.raises(InputError, match="every variant overrides the flag for strategy"):
        load_experiment({"sweep": {"strategy": ["random", "mixed"]}}, flags)
    assert len(load_experiment({"variants": {"a": {}, "b": {"strategy": "mixed"}}}, flags).warnings) == 1


def test_a_stored_config_plays_as_it_did_whatever_its_names(config):
    (variant,) = load_experiment(config("format: 4\nrules: ludo\nvariants:\n  parchis: {}")).experiment.variants
    assert variant.rules.preset == "ludo"


@pytest.mark.parametrize("typed", [{"rules": {"die_weights": [900] * 6}}, {"rules": {"dice": 0}}, {"players": 9}])
def test_an_editor_refuses_what_is_out_of_range(typed):
    assert not Draft202012Validator(json_schema()).is_valid(typed)


@pytest.mark.parametrize(
    "text, variants",
    [
        ("rules: parchis:dice=2\nvariants: {parchis: , 'parchis:dice=2': {}, 'ludo: a tribute': {}}", 3),
        ("variants: ['parchis:dice=2:players=2', ludo]", 2),
        ("rules: {preset: parchis, safe_squares: [], extra_roll_on: none}", 1),
        ("sweep: {max_rolls: [100,200,300]}", 3),
        ("sweep: {max_rolls: [1, 500, 20, 250]}", 4),
        ("sweep: {max_rolls: ['1,500', 20 250]}", 2),
        ("sweep:\n  max_rolls:\n    - 1,500\n    - 250", 2),
        ("sweep: {capture_bonus: [0,10,20], entry_rolls: [[6],[1,6]]}", 6),
    ],
)
def test_what_is_plain_gets_no_warning_nor_does_its_spelled_out_config(config, text, variants):
    experiment, warnings = load_experiment(config(text))
    assert (len(experiment.variants), warnings) == (variants, [])
    assert load_experiment(config(config_text(experiment))).warnings == []
