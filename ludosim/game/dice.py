"""The dice of one game, which depend on the seed and the game's number alone.

SplitMix64 (Steele, Lea and Flood) turns those two into the state of a xoshiro128++ generator (Blackman and Vigna).
Each step of a game, whether a roll, a second die or a bonus, takes one word from it. The word gives the faces of
the dice, and what is left of it breaks ties between moves.
"""

import math
from bisect import bisect_right
from fractions import Fraction
from functools import cache
from itertools import accumulate, product
from typing import NamedTuple

from ludosim.rules.settings import FACES, Settings

GOLDEN_GAMMA = 0x9E3779B97F4A7C15
MIX_FIRST = 0xBF58476D1CE4E5B9
MIX_SECOND = 0x94D049BB133111EB
# A loaded face leaves no independent digits behind, so the word is stirred instead. The multiplier is one of Steele
# and Vigna's, whose successive products fill space evenly.
STIR = 0x915F77F5
FRACTION_BITS = 28  # a fraction of this many bits, times FACES, still fits in 32
ROLL_OFF_BITS = 60
LUCK_BITS = 16
WHIM_BITS = 14
FIRST_ROLL_OFF_WORD = 3  # a game's earlier words are its lot and its generator

_64_BITS = 2**64 - 1
_32_BITS = 2**32 - 1


class Draw(NamedTuple):
    faces: tuple[int, ...]
    luck: int


def mix(word: int) -> int:
    word &= _64_BITS
    word = (word ^ word >> 30) * MIX_FIRST & _64_BITS
    word = (word ^ word >> 27) * MIX_SECOND & _64_BITS
    return word ^ word >> 31


def pick(luck: int, choices: int) -> int:
    return luck * choices >> LUCK_BITS


class Dice(NamedTuple):
    generator: tuple[int, int, int, int]
    lot: int  # has the faces for a roll-off at the game's end

    @classmethod
    def of_game(cls, seed: int, number: int) -> "Dice":
        lot, low, high = (mix(_game_key(seed, number) + index * GOLDEN_GAMMA) for index in range(FIRST_ROLL_OFF_WORD))
        return cls((low & _32_BITS, low >> 32, high & _32_BITS, high >> 32), lot)

    def fork(self, branch: int) -> "Dice":
        """Dice that differ from these and from each other branch's."""
        a, b, c, d = self.generator
        return Dice.of_game(mix(a << 32 | b) ^ (c << 32 | d), branch)

    @property
    def word(self) -> int:
        a, _, _, d = self.generator
        return _rotated(a + d & _32_BITS, 7) + a & _32_BITS

    @property
    def whim(self) -> int:
        """Decides whether this step's choice is a mistake. It is made of the two words that `word` does not read."""
        _, b, c, _ = self.generator
        return (_rotated(b * STIR & _32_BITS, 15) + c) * STIR >> 32 - WHIM_BITS & (1 << WHIM_BITS) - 1

    def peek(self, rules: Settings) -> Draw:
        """What the next word gives a player with these rules."""
        word, limits = self.word, face_limits(rules.die_weights)
        if limits is None:
            faces, rest = _faces(word >> 32 - FRACTION_BITS, FRACTION_BITS, rules.dice)
            return Draw(faces, rest >> FRACTION_BITS - LUCK_BITS)
        faces = ()
        for _ in range(rules.dice):
            faces += (bisect_right(limits, word >> 32 - FRACTION_BITS) + 1,)
            word = word * STIR & _32_BITS
        return Draw(faces, word >> 32 - LUCK_BITS)

    def after(self) -> "Dice":
        a, b, c, d = self.generator
        c ^= a
        d ^= b
        return Dice((a ^ d, b ^ c, (c ^ b << 9) & _32_BITS, _rotated(d, 11)), self.lot)

    def before(self) -> "Dice":
        """Undoes `after`."""
        a, b, c, d = self.generator
        d = _rotated(d, 21)
        a ^= d
        mixed = b ^ c
        earlier_b = (mixed ^ mixed << 9 ^ mixed << 18 ^ mixed << 27) & _32_BITS
        return Dice((a, earlier_b, b ^ earlier_b ^ a, d ^ earlier_b), self.lot)


@cache
def face_limits(weights: tuple[int, ...]) -> tuple[int, ...] | None:
    """The fraction at which each face gives way to the next. None for a fair die."""
    if len(set(weights)) == 1:
        return None
    return tuple((below << FRACTION_BITS) // sum(weights) for below in accumulate(weights[:-1]))


def possible_rolls(dice: int, in_order: bool) -> list[tuple[int, ...]]:
    """Every roll. Unless the order of two dice matters, only with the higher face first."""
    rolls = product(range(1, FACES + 1), repeat=dice)
    return [faces for faces in rolls if in_order or faces[0] >= faces[-1]]


def odds_of(faces: tuple[int, ...], weights: tuple[int, ...], in_order: bool) -> Fraction:
    """How likely one of the `possible_rolls` is, with dice of these weights."""
    orders = 1 if in_order else len(set(faces))
    return Fraction(orders * math.prod(weights[face - 1] for face in faces), sum(weights) ** len(faces))


def roll_off(seed: int, number: int, players: int) -> list[dict[int, int]]:
    """The rounds that pick the first player, each with the face of every player who is still in.

    They use words of their own, so the game's dice are the same with a roll-off and without.
    """
    rounds: list[dict[int, int]] = []
    contenders = list(range(players))
    while len(contenders) > 1:
        faces = faces_of_round(_game_key(seed, number), len(rounds), players)
        rounds.append({player: faces[player] for player in contenders})
        contenders = [player for player in contenders if faces[player] == max(rounds[-1].values())]
    return rounds


def faces_of_round(key: int, round_: int, players: int) -> tuple[int, ...]:
    """A fair die for each player in one round of a roll-off."""
    word = mix(key + (FIRST_ROLL_OFF_WORD + round_) * GOLDEN_GAMMA)
    return _faces(word >> 64 - ROLL_OFF_BITS, ROLL_OFF_BITS, players)[0]


def _game_key(seed: int, number: int) -> int:
    return mix(mix(seed + GOLDEN_GAMMA) + number)


def _faces(fraction: int, bits: int, count: int) -> tuple[tuple[int, ...], int]:
    """The fraction's first digits in base FACES, as faces, and the rest of it."""
    faces = []
    for _ in range(count):
        digit, fraction = divmod(fraction * FACES, 1 << bits)
        faces.append(digit + 1)
    return tuple(faces), fraction


def _rotated(word: int, bits: int) -> int:
    return (word << bits | word >> 32 - bits) & _32_BITS
