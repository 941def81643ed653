import pytest

from ludosim import InputError
from ludosim.config.load import load_experiment

PAIRINGS = "study: tournament\nvariants:\n  a: {players: [fast, mixed, mixed]}\n  b: {players: [mixed, fast, fast]}\n"


@pytest.mark.parametrize("text, study", [("seed: 1", "run"), ("study: Effects", "effects"), (PAIRINGS, "tournament")])
def test_a_config_says_what_kind_of_study_it_is(config, text, study):
    assert load_experiment(config(text)).experiment.study == study


@pytest.mark.parametrize(
    "text, fault",
    [
        ("study: tournament", "ludo is not one player against"),
        (PAIRINGS.replace("fast, fast", "fast, random"), "b is not one player against"),
        (PAIRINGS + "  c: {players: [fast, random, random]}", "mixed vs random is missing"),
        (PAIRINGS + "  c: {players: [mixed, fast, fast]}", "mixed vs fast is there twice"),
        (PAIRINGS.replace("b: {", "b: {dice: 2, "), "b has other rules or seats than a"),
        (PAIRINGS + "seating: fixed", "a does not rotate"),
    ],
)
def test_a_tournament_needs_every_pairing_once_at_one_table(config, text, fault):
    with pytest.raises(InputError, match=f"yaml:1: .*{fault}.*Remove `study`"):
        load_experiment(config(text))
