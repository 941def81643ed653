import pickle
import random

import pytest

from ludosim import InputError, Rules
from ludosim.config.load import load_experiment
from ludosim.engine.play import play_games
from ludosim.rules.doubts import endless, without_effect
from ludosim.rules.presets import presets
from ludosim.rules.ruleset import with_changes
from ludosim.rules.settings import SETTINGS, alternatives, label_of, plain_values
from ludosim.rules.table import Table
from ludosim.rules.words import in_words
from tests.tables import job_for, random_rules


def sentences(rules):
    return [sentence for section in in_words(rules).values() for sentence in section]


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
        ("parchis:captured_to=start", "captured_to square_holds"),
        ("ludo-points:pieces_out=1:stacks_on=plain", "captured_to stacks_on"),
        ("ludo-german:captor_goes_home=true", "captor_goes_home finish"),
        ("ludo:skipped=13", "skipped arm_length"),
        ("parchis:arm_length=12", "safe_squares arm_length"),
        ("ludo:pieces=2:pieces_to_win=3", "pieces_to_win pieces"),
        ("ludo:pieces_out=2", "pieces_out square_holds"),
        ("parchis:pieces_out=3", "pieces_out square_holds"),
        ("ludo-quick:stacks_on=plain,stretch", "pieces_out stacks_on"),
        ("ludo-indian:stacks_on=safe:finish=home_stretch:home_stretch=3", "home_stretch stacks_on"),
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
        ("ludo:stacks_on=safe", ("stacks_on", "square_holds")),
        ("ludo-british:blockades_in_stretch=false", ("blockades_in_stretch", "blockades")),
        ("ludo-british:pair_landing=forbidden", ("pair_landing", "blockades")),
        ("ludo-indian:stacks_on=safe,stretch", ("pairs_safe", "stacks_on")),
        ("parchis:doubles_open_blockade=true", ("doubles_open_blockade", "dice")),
        ("ludo:extra_roll_needs_move=true", ("extra_roll_needs_move", "extra_roll_on")),
        ("ludo:entry_rolls=1:entry_advances=true", ("entry_advances", "entry_rolls")),
        ("ludo:lone_piece=sums", ("lone_piece", "dice")),
        ("parchis:blockades=none", ("must_open_blockade", "blockades")),
    ],
)
def test_a_setting_with_no_effect_names_both_keys(rules, keys):
    assert [clash.keys for clash in without_effect(Rules(rules))] == [keys]


def test_no_preset_gets_a_warning_when_it_is_spelled_out():
    for name, preset in presets().items():
        assert load_experiment({"rules": {"preset": name, **preset.settings}}).warnings == []


def test_a_setting_said_to_have_no_effect_changes_no_game():
    rng, off, checked = random.Random(0), Rules("ludo"), set()
    for _ in range(500):
        rules = random_rules(rng)
        for clash in without_effect(rules):
            key = clash.keys[0]
            value = getattr(off, key)
            if key == "extra_roll_on":
                value = [earner for earner in rules.extra_roll_on if earner != clash.message.split()[1]]
            tables = (job_for(r, 4 if rules.teams else None) for r in (rules, plain_values(rules) | {key: value}))
            on, without = (play_games(job, range(32)).table for job in tables)
            assert (on == without).all(), (clash, rules)
            checked.add(key)
    assert len(checked) >= 25


@pytest.mark.parametrize("key", SETTINGS)
def test_every_setting_shows_in_the_words_and_has_a_label_for_each_value_worth_trying(key):
    base = Rules("parchis", dice=2, capture_to_finish=True, teams=True, rounds=30, pairs_safe=True)
    if key == "captured_to":
        base = Rules("ludo-british")
    values = [*alternatives(base, key)] or [getattr(base, key) // 2]
    assert len({label_of(key, value) for value in [*values, getattr(base, key)]}) == len(values) + 1
    assert sentences(with_changes(base, {key: values[-1]})) != sentences(base)


@pytest.mark.parametrize(
    "weights, label",
    [
        ((10, 10, 10, 10, 10, 11), "A die whose 6 comes up 10% more often than each other face"),
        ((1, 2, 2, 2, 2, 2), "A die whose 1 comes up 50% less often than each other face"),
        ((1, 1, 1, 1, 1, 3), "A die whose 6 comes up 3 times as often as each other face"),
        ((1, 1, 1, 1, 1, 0), "A die that never shows a 6"),
        ((1, 2, 3, 4, 5, 6), "A die loaded 1:2:3:4:5:6"),
    ],
)
def test_a_loaded_die_is_labelled_by_how_it_differs(weights, label):
    assert label_of("die_weights", weights) == label


@pytest.mark.parametrize(
    "typed, key, value",
    [
        ("extra_roll_on=6", "extra_roll_on", ("six",)),
        ("extra_roll_on=1,6,Jump", "extra_roll_on", ("jump", "one", "six")),
        ("safe_squares=0,8,13,21,26,34,39,47", "safe_squares", (0, 8)),
        ("jumps=12-18, 5->12", "jumps", {5: 12, 12: 18}),
        ("jumps=none", "jumps", {}),
        ("places=All", "places", "all"),
    ],
)
def test_values_as_people_type_them(typed, key, value):
    assert getattr(Rules(f"ludo:{typed}"), key) == value


@pytest.mark.parametrize("jumps", [{5: 12}, {"5": "12"}, ["5-12"], [{5: 12}], {"5:12": None}, "{5: 12}"])
def test_jumps_in_every_shape(jumps):
    assert Rules(jumps=jumps) == Rules("ludo:jumps=5-12") == pickle.loads(pickle.dumps(Rules(jumps=jumps)))


@pytest.mark.parametrize(
    "typed, cure",
    [
        ("jumps=5", "Write pairs"),
        ("jumps=1-9", "leaves from 2"),
        ("jumps=5-9,5-10", "two jumps from 5"),
        ("jumps=52-55", "at most 51"),
        ("finish=home_stretch:jumps=50-57", "at most 56"),
        ("die_weights=1,2", "Give each a weight"),
        ("die_weights=0,0,0,0,0,0", "cannot all be 0"),
        ("safe_squares=1,9,14,22,27,35,40,48", "distances from each start, which is 0"),
        ("safe_squares=0,8,13,21,26,34,39", "repeat on every arm"),
    ],
)
def test_a_bad_value_gets_its_cure(typed, cure):
    with pytest.raises(InputError, match=cure):
        Rules(f"ludo:{typed}")


@pytest.mark.parametrize(
    "rules, players, handicap, cure",
    [
        ("ludo:teams=true", 3, {}, "needs 4, 6 or 8 players"),
        ("ludo", 2, {"dice": 2}, "cannot be one player's own"),
        ("ludo", 2, {"piece_out": 1}, "Did you mean pieces_out"),
        ("ludo", 2, {"pieces_out": 2}, "with the handicap, pieces_out: 2 is more than the start square holds"),
    ],
)
def test_a_table_that_cannot_play_gets_its_cure(rules, players, handicap, cure):
    with pytest.raises(InputError, match=cure):
        Table(Rules(rules), players, handicap=handicap)


@pytest.mark.parametrize(
    "rules, doubt",
    [
        ("ludo:die_weights=1,1,1,1,1,0", "no piece can enter"),
        ("ludo:die_weights=1,1,1,1,1,0:pity_rolls=3", None),
        ("ludo:die_weights=1,1,1,1,1,0:dice=2:entry_by_sum=true", None),
        ("ludo:die_weights=1,0,0,0,0,1:extra_roll_on=1,6", "no turn can end"),
        ("ludo-british:die_weights=0,0,0,0,0,1", None),
        ("ludo-28:safe_squares=0,1,2,3,4,5,6:capture_to_finish=true", "nobody can finish"),
    ],
)
def test_games_that_cannot_end_are_pointed_out(rules, doubt):
    assert [doubt in clash.message for clash in endless(Rules(rules))] == [True] * bool(doubt)


def test_the_words_say_plainly_that_ludo_has_no_extra_roll():
    assert "A 6 does not earn another roll." in sentences(Rules("ludo"))
    assert "You roll again after rolling a 6, even if you could not move." in sentences(Rules("ludo-british"))
