"""The dice of `game/dice.py`, with one stream for each lane."""

from numba import int64, uint8, uint16, uint32, uint64

from ludosim.engine.kernel.lanes import Bytes, Words, convert, lowest_bit, step
from ludosim.engine.kernel.memory import Rows
from ludosim.game.dice import FRACTION_BITS, GOLDEN_GAMMA, LUCK_BITS, MIX_FIRST, MIX_SECOND, ROLL_OFF_BITS


@step
def mix(word: int) -> int:
    word = (word ^ word >> uint64(30)) * uint64(MIX_FIRST)
    word = (word ^ word >> uint64(27)) * uint64(MIX_SECOND)
    word ^= word >> uint64(31)
    return word


@step
def seed_word(seed: int, number: int, index: int) -> int:
    # Every operand is cast: numba makes floats of mixed signed and unsigned 64-bit integers.
    return mix(mix(mix(seed + uint64(GOLDEN_GAMMA)) + uint64(number)) + uint64(index) * uint64(GOLDEN_GAMMA))


@step
def seed_stream(stream: Rows, lane: int, seed: int, number: int) -> None:
    for half in range(2):
        word = seed_word(seed, number, half + 1)
        stream[2 * half, lane] = word
        stream[2 * half + 1, lane] = word >> uint64(32)


@step
def roll_off(seed: int, number: int, players: int) -> int:
    """The player who moves first. Sets of players are bits."""
    contenders, index = (1 << players) - 1, 3
    while contenders & contenders - 1:
        fraction = int64(seed_word(seed, number, index) >> uint64(64 - ROLL_OFF_BITS))
        by_face = 0  # a byte for each face, the highest face lowest
        for player in range(players):
            fraction *= 6
            by_face |= (contenders & 1 << player) << 8 * (5 - (fraction >> ROLL_OFF_BITS))
            fraction &= (1 << ROLL_OFF_BITS) - 1
        contenders = by_face >> (lowest_bit(by_face) & ~7) & 0xFF
        index += 1
    return int(lowest_bit(contenders))


@step
def next_fraction(stream: Rows) -> Words:
    a, b, c, d = stream[0], stream[1], stream[2], stream[3]
    total = a + d
    c ^= a
    d ^= b
    stream[0], stream[1], stream[2], stream[3] = a ^ d, b ^ c, c ^ b << 9, d << 11 | d >> 21
    return (total << 7 | total >> 25) + a >> 32 - FRACTION_BITS


@step
def next_face(fraction: Words) -> tuple[Bytes, Words]:
    scaled = fraction * 6
    return convert(scaled >> FRACTION_BITS, uint8) + 1, scaled & (1 << FRACTION_BITS) - 1


@step
def as_luck(fraction: Words) -> Words:
    return convert(fraction >> FRACTION_BITS - LUCK_BITS, uint16)


@step
def pick(luck: Words, choices: Bytes) -> Bytes:
    # By way of 16 bits, this is one instruction: the high half of a product.
    picked = convert(convert(luck, uint32) * convert(choices, uint32) >> LUCK_BITS, uint16)
    return convert(picked, uint8)
