import pickle
import random

import pytest

from ludosim import InputError, Rules
from ludosim.engine.play import play_games
from ludosim.rules.presets import presets
from ludosim.rules.settings import SETTINGS, plain_values
from ludosim.rules.table import Table
from ludosim.rules.validation import without_effect
from ludosim.rules.words import sentences
from tests.tables import job_for, random_rules


def test_the_short_form_and_keywords_give_one_immutable_value():
    rules = Rules("Parchís:dice=2:entry-rolls=6,1")
    assert rules == Rules("parchis", dice=2, entry_rolls=[1, 6]) == pickle.loads(pickle.dumps(rules))
    assert len({rules, Rules("parchis", dice=2, entry_rolls=(1, 6))}) == 1
    with pytest.raises(ValueError, match="frozen"):
        rules.dice = 1


@pytest.mark.parametrize("players, arms, seats", [(2, 4, (1, 3)), (3, 4, (1, 2, 3)), (3, 8, (1, 3, 6))])
def test_players_spread_round_the_board(players, arms, seats):
    assert Table(Rules(arms=arms), players).seats == seats


@pytest.mark.parametrize(
    "rules, keys",
    [
        ("ludo:arms=8:arm_length=18", "arms arm_length"),
        ("ludo:skipped=13", "skipped arm_length"),
        ("parchis:arm_length=12", "safe_squares arm_length"),
        ("ludo:pieces=2:pieces_to_win=3", "pieces_to_win pieces"),
        ("ludo:pieces_out=2", "pieces_out square_holds"),
        ("parchis:pieces_out=3", "pieces_out square_holds"),
        ("ludo-28:home_stretch=3", "home_stretch finish pieces_to_win"),
        ("ludo-british:blockades=everyone:finish=home_stretch:home_stretch=1", "home_stretch blockades"),
    ],
)
def test_an_impossible_game_names_its_keys(rules, keys):
    with pytest.raises(InputError) as refusal:
        Rules(rules)
    assert all(f"{key}: " in str(refusal.value) for key in keys.split())


@pytest.mark.parametrize(
    "rules, keys",
    [
        ("ludo:extra_roll_on=first_doubles", ("extra_roll_on", "dice")),
        ("ludo:blockades=everyone", ("blockades", "square_holds")),
        ("ludo:three_sixes=forfeit", ("three_sixes", "extra_roll_on")),
        ("ludo-british:entry_evicts=true", ("entry_evicts", "square_holds")),
        ("ludo-28:overshoot=bounce", ("overshoot", "finish")),
        ("parchis:blockades=none", ("must_open_blockade", "blockades")),
    ],
)
def test_a_setting_with_no_effect_names_both_keys(rules, keys):
    assert [clash.keys for clash in without_effect(Rules(rules))] == [keys]


def test_no_preset_has_a_setting_without_effect():
    assert [clash for preset in presets() for clash in without_effect(Rules(preset))] == []


def test_a_setting_said_to_have_no_effect_changes_no_game():
    rng, off, checked = random.Random(0), Rules("ludo"), set()
    for _ in range(1500):
        rules = random_rules(rng)
        for clash in without_effect(rules):
            key = clash.keys[0]
            value = getattr(off, key)
            if key == "extra_roll_on":
                value = [earner for earner in rules.extra_roll_on if earner != clash.message.split()[1]]
            on, without = (play_games(job_for(r), range(64)).table for r in (rules, plain_values(rules) | {key: value}))
            assert (on == without).all(), (clash, rules)
            checked.add(key)
    assert len(checked) >= 12


@pytest.mark.parametrize("key", SETTINGS)
def test_every_setting_shows_in_the_words(key):
    rng, base = random.Random(1), Rules("parchis")
    while True:
        try:
            changed = Rules("parchis", **{key: getattr(random_rules(rng), key)})
        except InputError:
            continue
        if changed != base and changed.pieces_to_win != 4:
            break
    assert sentences(changed) != sentences(base)


def test_the_words_say_plainly_that_ludo_has_no_extra_roll():
    assert "A 6 does not earn another roll." in sentences(Rules("ludo"))
    assert "You roll again after rolling a 6, even if you could not move." in sentences(Rules("ludo-british"))
