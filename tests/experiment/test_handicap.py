import pytest

from ludosim import InputError
from ludosim.config.load import load_experiment
from ludosim.config.writer import config_text


def handicaps(source):
    return [dict(variant.table.handicap) for variant in load_experiment(source).experiment.variants]


@pytest.mark.parametrize(
    "text",
    [
        "rules: ludo-indian\nhandicap: {pieces_out: 2}",
        "rules: ludo-indian\nhandicap:\n  Pieces-Out: '2'",
        "rules: ludo-indian\nhandicap.pieces_out: 2",
        "rules: ludo-indian:handicap.pieces_out=2",
        "variants: [ludo-indian:handicap.pieces_out=2]",
        "rules: ludo-indian\nsweep: {handicap.pieces_out: [2]}",
    ],
)
def test_every_way_to_give_one(config, text):
    assert handicaps(config(text)) == [{"pieces_out": 2}]


def test_a_key_adds_to_a_handicap_and_a_whole_one_replaces_it(config):
    variants = "{a: {}, b: {handicap.entry_rolls: [1, 6]}, c: {handicap: {pity_rolls: 2}}, d: {handicap: none}}"
    path = config(f"handicap: {{pieces_out: 1}}\nvariants: {variants}")
    expected = [{"pieces_out": 1}, {"pieces_out": 1, "entry_rolls": (1, 6)}, {"pity_rolls": 2}, {}]
    assert handicaps(path) == expected
    assert handicaps(config(config_text(load_experiment(path).experiment), "written.yaml")) == expected


@pytest.mark.parametrize(
    "text, message",
    [
        ("seed: 1\nhandicap:\n  dice: 2", r"yaml:3: handicap.dice cannot be one player's own. .* pieces_out"),
        ("variants: [ludo:handicap.arms=5]", "cannot be one player's own"),
        ("handicap: {piece_out: 1}", "Did you mean pieces_out"),
        ("handicap: {entry_rolls: 1,6}", "a comma ends a value"),
        ("handicap: 2", "Write settings"),
        ("seed: 1\nhandicap: {pieces_out: 2}", "yaml:2: with the handicap, pieces_out: 2 is more than the start"),
        ("sweep: {handicap.entry_rolls: [1, 6]}", "needs a list of lists"),
        ("rules: ludo:teams=true\nplayers: 3", "yaml:2: teams: true needs 4, 6 or 8 players"),
    ],
)
def test_a_table_that_cannot_be_gets_its_line_and_cure(config, text, message):
    with pytest.raises(InputError, match=message):
        load_experiment(config(text))


def test_a_variant_may_keep_a_name_that_became_a_key():
    (variant,) = load_experiment({"variants": {"teams": "ludo:dice=2"}}).experiment.variants
    assert (variant.name, variant.rules.dice) == ("teams", 2)
