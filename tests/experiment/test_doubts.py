"""Valid configs that may not mean what they say get a warning, and those that do keep their meaning."""

import pytest

from ludosim.config.load import Flag, load_experiment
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
    experiment, (warning,) = load_experiment(config(f"variants:\n  ludo: {nothing}\n  {name}: {nothing}"))
    assert "config.yaml:3: " in warning and experiment.variants[1].rules == experiment.variants[0].rules
    mended, warnings = load_experiment(config(f"variants:\n  {warning.partition('write: ')[2]}"))
    assert (warnings, mended.variants[0].name, mended.variants[0].spelled_out()[key]) == ([], name, value)


@pytest.mark.parametrize(
    "text, warning",
    [
        ("rules: parchis\nvariants: {ludo: , parchis: }", ":2: variants.ludo has nothing under it"),
        ("variants:\n  - parchis:\nsweep: {dice: [1, 2]}", ":2: variants.parchis has nothing under it"),
        ("variants:\n  ludo:dise=2:", ":2: variants.ludo:dise=2 has nothing under it"),
        ("rules:\n  preset: parchis\n  safe_squares:", ":3: rules.safe_squares is blank, so it is set to none"),
        ("rules: parchis\nvariants:\n  a:\n    extra_roll_on:", ":4: variants.a.extra_roll_on is blank"),
        ("rules: parchis:safe_squares=", ":1: rules.safe_squares is blank"),
        ("sweep: {max_rolls: [1,500]}", ":1: sweep.max_rolls is read as [1, 500]. Write it so, or else as [1500]."),
        ("sweep: {max_rolls: [50,100, 200]}", "is read as [50, 100, 200]"),
    ],
)
def test_one_warning_names_the_line(config, text, warning):
    (given,) = load_experiment(config(text)).warnings
    assert warning in given


def test_a_blank_flag_gets_a_warning():
    (given,) = load_experiment({"rules": "parchis"}, [Flag("--set", "safe_squares", "")]).warnings
    assert given.startswith("--set: safe_squares is blank")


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
