from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ludosim import Game, InputError, Rules
from ludosim.game.dice import Dice
from ludosim.game.ruling import read_question
from ludosim.players.features import FEATURES, GAINS, PASS, Feature, features_of
from ludosim.players.player import as_mistakes
from ludosim.players.roster import Roster, stock_weights
from ludosim.players.weights import HIGHEST_SCORE, read_weight, scale
from ludosim.rules.table import Table
from tests.summaries import row, run


@given(st.dictionaries(st.sampled_from([*FEATURES, PASS]), st.floats(-1e300, 1e300) | st.floats(-9, 9)))
def test_no_weights_can_overflow_a_lane(written):
    weights = scale(written)
    extremes = [weight * feature.most for weight, feature in zip(weights.features, FEATURES.values(), strict=True)]
    assert sum(term for term in extremes if term > 0) <= HIGHEST_SCORE
    assert sum(term for term in extremes if term < 0) >= -HIGHEST_SCORE
    assert abs(weights.passing or 0) <= HIGHEST_SCORE


def test_only_the_proportions_of_weights_matter():
    assert scale({"capture": 10, "progress": 0.1}) == scale({"capture": 1e-8, "progress": 1e-10})


@pytest.mark.parametrize(
    "rules, position, dice, origin, expected",
    [
        ("ludo", "0,0,0,28/0,0,0,4", (2,), 28, {"capture": 1, "victim_progress": 4, "progress": 28, "leave_chase": 1}),
        # The opponent on 2 is 2 and 5 behind. The one on 1 is 3 and 6 behind.
        ("ludo", "0,0,0,30/0,0,1,2", (3,), 30, {"threats_left": 2, "threats_entered": 2, "danger_entered": 66}),
        ("ludo", "0,0,0,24/0,0,0,0", (3,), 24, {"threats_entered": 1, "danger_entered": 27}),  # an entry could hit it
        ("ludo", "0,0,0,27/50,57,57,57", (1,), 27, {"threats_left": 0}),  # it turns into its stretch first
        ("parchis", "0,0,0,39/0,0,0,4", (3,), 39, {"reach_safe": 1, "threats_left": 1, "threats_entered": 0}),
        ("parchis", "0,5,5,9/0,0,0,0", (4,), 5, {"make_blockade": 1, "break_blockade": 1}),
        ("ludo:dice=2", "0,0,0,51/0,0,0,0", (6, 2), 51, {"home": 1, "reach_stretch": 1, "larger_die": 1}),
        # The opponent on 2 is 3 behind the star on 5, which jumps to their 12. That is our 38.
        ("ludo-danish", "0,0,0,34/0,0,0,2", (4,), 34, {"jump": 6, "gain": 10, "threats_entered": 0}),
        ("ludo-danish", "0,0,0,28/0,0,0,2", (3,), 28, {"jump": 7, "threats_entered": 1, "danger_entered": 38}),
        ("ludo-danish", "0,0,0,7/0,0,0,35", (2,), 7, {"sent_back": 1, "setback": 7, "reach_safe": 0, "gain": 0}),
        ("ludo-danish", "0,0,24,27/0,0,0,0", (3,), 24, {"make_blockade": 1, "threats_entered": 1}),  # by an entry
        ("ludo-quick", "0,0,0,28/0,0,0,4", (2,), 28, {"unlock": 1}),
        ("ludo-quick", "0,0,0,45/0,0,0,30", (5,), 45, {"hunt": 1}),  # by going round
        ("ludo-quick", "0,0,0,45x1/0,0,0,30", (5,), 45, {"hunt": 0, "chase": 0}),
        ("ludo-points", "0,0,0,54/0,0,0,0", (3,), 54, {"points": 59}),
        ("ludo:teams=true", "0,0,0,28/0,0,0,9/0,0,1,6/0,0,0,9", (2,), 28, {"threats_entered": 0, "chase": 0}),
    ],
)
def test_features_of_a_move(rules, position, dice, origin, expected):
    question = read_question({"rules": rules, "position": position, "player": 1, "dice": dice})
    move = next(move for move in question.options.moves if move.origin == origin)
    assert features_of(question.state(), move).items() >= expected.items()


def test_a_later_feature_changes_no_weights_that_do_not_use_it(monkeypatch):
    rules, mixed = Rules("parchis"), stock_weights()["mixed"]
    before = scale(mixed, rules)
    for features in FEATURES, GAINS:
        monkeypatch.setitem(features, "dummy", Feature(5000, "Shows with jumps.", lambda rules: rules.jumps))
    assert scale(mixed, rules).features == scale(mixed | {"dummy": 9}, rules).features == (*before.features, 0)
    assert scale(mixed | {"dummy": 9}, Rules("ludo-danish")).features[-1] > 0


@pytest.mark.parametrize(
    "rules, position, dice, origin",
    [
        ("ludo-danish", "0,0,7,20/0,0,0,35", 2, 20),  # not onto the guarded globe
        ("ludo-quick", "0,0,22,41/0,0,0,4", 3, 22),  # locked, it closes in; ...
        ("ludo-quick", "0,0,22,41x1/0,0,0,4", 3, 41),  # ... unlocked, it runs
    ],
)
def test_mixed_understands_globes_and_locks(rules, position, dice, origin):
    game = Game(rules, position=position)
    game.roll(dice)
    assert game.suggest("mixed").origin == origin


@pytest.mark.parametrize("strategy, captures", [("uniform", 1.1), ("random", 1.26)])
def test_the_captures_suffered_in_trouble(strategy, captures):
    rows = run(rules="ludo-28:first_player=first_seat", players=2, strategy=strategy, games=100_000)
    assert row(rows, "captures_suffered")["value"] == pytest.approx(
        captures, abs=0.05 if strategy == "uniform" else 0.01
    )


@pytest.mark.parametrize("name", ["uniform", "Tuned", "mixed", "expert@0123456789abcdef"])
def test_a_stock_name_is_not_the_users_to_take(name):
    with pytest.raises(InputError, match="is a stock strategy's name"):
        run(games=1, strategies={name: {"progress": 1}})


def test_no_mistakes_play_the_bases_games_and_all_mistakes_those_of_random():
    strategies = {"same": {"base": "mixed", "mistakes": 0}, "lost": {"base": "same", "mistakes": "100%"}}
    names = "mixed", "same", "random", "lost"
    mixed, same, random, lost = (
        row(run(strategies=strategies, strategy=name, games=300), "rolls")["value"] for name in names
    )
    assert mixed == same != random == lost


def test_mistakes_come_as_often_as_asked_whatever_the_die_shows():
    dice, rules, slips = Dice.of_game(1, 0), Rules(), Counter()
    for _ in range(60_000):
        slips[dice.peek(rules).faces, dice.after().peek(rules).faces] += dice.whim < as_mistakes(0.4)
        dice = dice.after()
    assert all(abs(count - 60_000 * 0.4 / 36) < 4 * (60_000 * 0.4 / 36) ** 0.5 for count in slips.values())


def test_mistakes_on_mistakes_add_up():
    roster = Roster({"a": {"base": "fast", "mistakes": 0.5}, "b": {"base": "a", "mistakes": 0.5}})
    assert roster.player("b", Table(Rules())).mistakes == as_mistakes(0.75)


@pytest.mark.parametrize(
    "strategies, message",
    [
        ({"easy": {"base": "exprt"}}, "easy.base names exprt, which is no strategy. Did you mean expert?"),
        ({"a": {"base": "b"}, "b": {"base": "a"}}, "a.base leads in a circle: a → b → a"),
        ({"easy": {"base": "mixed", "mistakes": 30}}, "mistakes is 30, but a share is at most 1. Write 30% or 0.3"),
        ({"easy": {"base": "mixed", "mistakes": "130%"}}, "must be from 0% to 100%"),
        ({"easy": {"mistakes": "30%"}}, "has no base"),
        ({"easy": {"base": "mixed", "capture": 1}}, "takes no weights"),
        ({"easy": {"base": "mixed", "practice": "1M"}}, "practice needs expert or tuned as its base"),
    ],
)
def test_a_badly_built_strategy_is_explained(strategies, message):
    with pytest.raises(InputError) as refusal:
        run(games=1, strategies=strategies)
    assert message in str(refusal.value)


def win_rate(preset, strategy):
    strategies = {"practised": {"base": "expert", "practice": 5000}}
    rows = run(rules=preset, strategies=strategies, players=[strategy, *["random"] * 3], games=60_000, seed=2026)
    return row(rows, "win_by_strategy", strategy)


@pytest.mark.parametrize("preset, hand_weighted", [("ludo", 0.576), ("parchis", 0.682), ("ludo-indian", 0.766)])
def test_mixed_reaches_its_targets(preset, hand_weighted):
    assert win_rate(preset, "mixed")["low"] > hand_weighted


@pytest.mark.parametrize("preset", ["parchis", "ludo-danish", "parcheesi", "ludo-quick", "ludo-points"])
def test_expert_beats_mixed_with_a_quarter_of_its_practice(preset):
    assert win_rate(preset, "practised")["low"] > win_rate(preset, "mixed")["high"]


def test_two_names_for_the_same_weights_tie():
    weights = {"capture": 3, "progress": 0.1}
    rows = run(strategies={"a": weights, "b": weights}, players=["a", "b", "random"], games=200_000)
    a, b = (row(rows, "win_by_strategy", name) for name in "ab")
    assert a["low"] < b["high"] and b["low"] < a["high"]


def test_a_pass_weight_makes_end_turn_measurable():
    variants = {"may pass": {}, "must move": {"must_move": True}}
    rows = run(strategies={"shy": {"danger_entered": -1, "pass": -1}}, strategy="shy", variants=variants, games=5000)
    assert row(rows, "rolls", variant="must move")["p_adjusted"] < 0.001
    with pytest.warns(UserWarning, match="must_move changes none"):
        rows = run(variants=variants, games=500)
    assert row(rows, "rolls", variant="must move")["diff_high"] == 0


def test_every_stock_weight_is_one_that_a_user_could_write():
    for weights in stock_weights().values():
        assert dict(read_weight(*entry) for entry in weights.items()) == weights
