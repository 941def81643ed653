"""The dice are tested in the readable game; the lockstep tests hold the kernel's to them."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy.special import chdtrc

from ludosim import Rules
from ludosim.game.dice import GOLDEN_GAMMA, Dice, mix, pick, roll_off


def draws(dice, count, rules=None):
    rules = rules or Rules()
    for _ in range(count):
        yield dice.peek(rules)
        dice = dice.after()


def assert_uniform(outcomes, kinds):
    counts = Counter(outcomes)
    expected = counts.total() / kinds
    assert len(counts) == kinds
    assert chdtrc(kinds - 1, sum((count - expected) ** 2 / expected for count in counts.values())) > 0.001


def test_the_generators_give_their_published_outputs():
    assert mix(GOLDEN_GAMMA) == 0xE220A8397B1DCDAF  # SplitMix64 from 0
    dice = Dice((1, 2, 3, 4), lot=0)
    for word in 641, 1573767, 3222811527, 3517856514:
        assert dice.word == word and dice.after().before() == dice
        dice = dice.after()


def test_every_face_and_every_pair_in_a_row_is_equally_likely():
    faces = [draw.faces[0] for draw in draws(Dice.of_game(0, 0), 120_000)]
    assert_uniform(faces, 6)
    assert_uniform(list(pairwise(faces))[::2], 36)


def test_two_dice_and_the_tie_break_are_independent():
    assert_uniform(
        [(faces, pick(luck, 7)) for faces, luck in draws(Dice.of_game(1, 0), 100_000, Rules(dice=2))], 36 * 7
    )


@pytest.mark.parametrize("weights", [(1, 1, 1, 1, 1, 2), (100, 0, 37, 1, 0, 62)])
def test_loaded_faces_follow_their_weights_apart_from_each_other_and_the_tie_break(weights):
    count, total = 60_000, sum(weights)
    drawn = draws(Dice.of_game(2, 0), count, Rules(dice=2, die_weights=weights))
    seen = Counter((*faces, pick(luck, 3)) for faces, luck in drawn)
    faces = [face for face in range(1, 7) if weights[face - 1]]
    expected = {
        (a, b, tie): count * weights[a - 1] * weights[b - 1] / total**2 / 3
        for a in faces
        for b in faces
        for tie in range(3)
    }
    assert seen.keys() <= expected.keys()
    assert chdtrc(len(expected) - 1, sum((seen[key] - mean) ** 2 / mean for key, mean in expected.items())) > 0.001


def test_equal_weights_are_the_fair_die():
    dice = Dice.of_game(3, 0)
    assert list(draws(dice, 50, Rules(die_weights=[7] * 6))) == list(draws(dice, 50))


@pytest.mark.parametrize(
    "stream", [lambda n: (n, 0), lambda n: (0, n), lambda n: (n, 30_000 - n)], ids=["seeds", "games", "both"]
)
def test_nearby_seeds_and_game_numbers_are_uncorrelated(stream):
    games, rules = [Dice.of_game(*stream(n)) for n in range(30_000)], Rules()
    faces = np.array([[draw.faces[0] for draw in draws(dice, 3, rules)] for dice in games])
    for roll in faces.T:
        assert_uniform(zip(roll[::2], roll[1::2], strict=True), 36)
        for lag in 1, 2, 61, 64:
            assert abs(np.corrcoef(roll[:-lag], roll[lag:])[0, 1]) < 4 / np.sqrt(len(roll))


@pytest.mark.parametrize("players", [2, 3, 8])
def test_the_roll_off_is_fair_and_only_the_highest_roll_again(players):
    roll_offs = [roll_off(5, number, players) for number in range(10_000)]
    assert_uniform([max(rounds[-1], key=rounds[-1].get) for rounds in roll_offs], players)
    for rounds in roll_offs:
        for before, after in pairwise(rounds):
            assert list(after) == [player for player, face in before.items() if face == max(before.values())]
