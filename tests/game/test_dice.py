"""The dice are tested in the readable game; the lockstep tests hold the kernel's to them."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy.special import chdtrc

from ludosim.game.dice import GOLDEN_GAMMA, Dice, mix, pick, roll_off


def assert_uniform(outcomes, kinds):
    counts = Counter(outcomes)
    expected = counts.total() / kinds
    assert len(counts) == kinds
    assert chdtrc(kinds - 1, sum((count - expected) ** 2 / expected for count in counts.values())) > 0.001


def test_the_generators_give_their_published_outputs():
    assert mix(GOLDEN_GAMMA) == 0xE220A8397B1DCDAF  # SplitMix64 from 0
    dice = Dice((1, 2, 3, 4))
    assert [dice._next_word() for _ in range(4)] == [641, 1573767, 3222811527, 3517856514]


def test_every_face_and_every_pair_in_a_row_is_equally_likely():
    dice = Dice.of_game(0, 0)
    faces = [dice.draw(1).faces[0] for _ in range(120_000)]
    assert_uniform(faces, 6)
    assert_uniform(list(pairwise(faces))[::2], 36)


def test_two_dice_and_the_tie_break_are_independent():
    dice = Dice.of_game(1, 0)
    assert_uniform([(faces, pick(luck, 7)) for faces, luck in (dice.draw(2) for _ in range(100_000))], 36 * 7)


@pytest.mark.parametrize(
    "stream", [lambda n: (n, 0), lambda n: (0, n), lambda n: (n, 30_000 - n)], ids=["seeds", "games", "both"]
)
def test_nearby_seeds_and_game_numbers_are_uncorrelated(stream):
    games = [Dice.of_game(*stream(n)) for n in range(30_000)]
    faces = np.array([[dice.draw(1).faces[0] for _ in range(3)] for dice in games])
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
