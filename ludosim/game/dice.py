"""The dice of one game, which depend on the seed and the game's number alone.

SplitMix64 (Steele, Lea and Flood) turns those two into the state of a xoshiro128++ generator (Blackman and Vigna).
Each step of a game, whether a roll, a second die or a bonus, takes one word from it. The word gives the faces of
the dice, and what is left of it breaks ties between moves.
"""

from dataclasses import dataclass
from typing import NamedTuple

GOLDEN_GAMMA = 0x9E3779B97F4A7C15
MIX_FIRST = 0xBF58476D1CE4E5B9
MIX_SECOND = 0x94D049BB133111EB
FRACTION_BITS = 28  # a fraction of this many bits, times 6, still fits in 32
ROLL_OFF_BITS = 60
LUCK_BITS = 16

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


@dataclass
class Dice:
    state: tuple[int, int, int, int]

    @classmethod
    def of_game(cls, seed: int, number: int) -> "Dice":
        low, high = _seed_word(seed, number, 1), _seed_word(seed, number, 2)
        return cls((low & _32_BITS, low >> 32, high & _32_BITS, high >> 32))

    def fork(self, branch: int) -> "Dice":
        a, b, c, d = self.state
        return Dice.of_game(mix(a << 32 | b) ^ (c << 32 | d), branch)

    def draw(self, dice: int) -> Draw:
        faces, rest = _faces(self._next_word() >> 32 - FRACTION_BITS, FRACTION_BITS, dice)
        return Draw(faces, rest >> FRACTION_BITS - LUCK_BITS)

    def _next_word(self) -> int:
        a, b, c, d = self.state
        word = _rotated(a + d & _32_BITS, 7) + a & _32_BITS
        c ^= a
        d ^= b
        self.state = a ^ d, b ^ c, (c ^ b << 9) & _32_BITS, _rotated(d, 11)
        return word


def roll_off(seed: int, number: int, players: int) -> list[dict[int, int]]:
    """The rounds that pick the first player, each with the face of every player who is still in.

    They use words of their own, so the game's dice are the same with a roll-off and without.
    """
    rounds: list[dict[int, int]] = []
    contenders = list(range(players))
    while len(contenders) > 1:
        faces, _ = _faces(_seed_word(seed, number, 3 + len(rounds)) >> 64 - ROLL_OFF_BITS, ROLL_OFF_BITS, players)
        rounds.append({player: faces[player] for player in contenders})
        contenders = [player for player in contenders if faces[player] == max(rounds[-1].values())]
    return rounds


def _seed_word(seed: int, number: int, index: int) -> int:
    return mix(mix(mix(seed + GOLDEN_GAMMA) + number) + index * GOLDEN_GAMMA)


def _faces(fraction: int, bits: int, count: int) -> tuple[tuple[int, ...], int]:
    """The fraction's first digits in base 6, as faces, and the rest of it."""
    faces = []
    for _ in range(count):
        digit, fraction = divmod(fraction * 6, 1 << bits)
        faces.append(digit + 1)
    return tuple(faces), fraction


def _rotated(word: int, bits: int) -> int:
    return (word << bits | word >> 32 - bits) & _32_BITS
