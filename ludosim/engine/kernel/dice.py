"""The dice of `game/dice.py`, with one generator for each lane."""

from typing import NamedTuple

from numba import int16, int64, uint8, uint16, uint32, uint64

from ludosim.engine.kernel.lanes import Bytes, Mask, Words, convert, every, lowest_bit, share_of, where
from ludosim.engine.kernel.memory import Rows
from ludosim.engine.kernel.players import is_handicapped
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import Lanes
from ludosim.engine.plan import Plan
from ludosim.game.dice import (
    FIRST_ROLL_OFF_WORD,
    FRACTION_BITS,
    GOLDEN_GAMMA,
    LUCK_BITS,
    MIX_FIRST,
    MIX_SECOND,
    ROLL_OFF_BITS,
    STIR,
    WHIM_BITS,
)
from ludosim.rules.settings import FACES


class Draw(NamedTuple):
    first: Bytes
    second: Bytes  # 0 with one die
    luck: Words


@step
def mix(word: int) -> int:
    word = (word ^ word >> uint64(30)) * uint64(MIX_FIRST)
    word = (word ^ word >> uint64(27)) * uint64(MIX_SECOND)
    word ^= word >> uint64(31)
    return word


@step
def game_key(seed: int, number: int) -> int:
    # Every operand is cast: numba makes floats of mixed signed and unsigned 64-bit integers.
    return mix(mix(uint64(seed) + uint64(GOLDEN_GAMMA)) + uint64(number))


@step
def word_of(key: int, index: int) -> int:
    return mix(key + uint64(index) * uint64(GOLDEN_GAMMA))


@step
def seed_generator(generator: Rows, lane: int, key: int) -> None:
    for half in range(2):
        word = word_of(key, half + 1)
        generator[2 * half, lane] = word
        generator[2 * half + 1, lane] = word >> uint64(32)


@step
def fraction_of_round(key: int, round_: int) -> int:
    return int(int64(word_of(key, FIRST_ROLL_OFF_WORD + round_) >> uint64(64 - ROLL_OFF_BITS)))


@step
def next_digit(fraction: int) -> tuple[int, int]:
    """A face of a roll-off less 1, and the rest of the fraction."""
    return fraction * FACES >> ROLL_OFF_BITS, fraction * FACES & (1 << ROLL_OFF_BITS) - 1


@step
def roll_off(key: int, players: int) -> int:
    """The player who moves first. Sets of players are bits."""
    contenders, round_ = (1 << players) - 1, 0
    while contenders & contenders - 1:
        fraction = fraction_of_round(key, round_)
        by_face = 0  # a byte for each face, the highest face lowest
        for player in range(players):
            digit, fraction = next_digit(fraction)
            by_face |= (contenders & 1 << player) << 8 * (FACES - 1 - digit)
        contenders = by_face >> (lowest_bit(by_face) & ~7) & 0xFF
        round_ += 1
    return int(lowest_bit(contenders))


@step
def peek(plan: Plan, lanes: Lanes) -> Draw:
    a = lanes.generator[0]
    total = a + lanes.generator[3]
    word = (total << 7 | total >> 25) + a
    first, fraction = next_face(word >> 32 - FRACTION_BITS)
    second = every(0, uint8)
    if plan.dice == 2:
        second, fraction = next_face(fraction)
    draw = Draw(first, second, convert(fraction >> FRACTION_BITS - LUCK_BITS, uint16))
    return load_the_dice(plan, lanes, word, draw) if plan.loaded else draw


@step
def whim(generator: Rows) -> Words:
    stirred = generator[1] * STIR
    return convert(((stirred << 15 | stirred >> 17) + generator[2]) * STIR >> 32 - WHIM_BITS, int16)


@step
def next_face(fraction: Words) -> tuple[Bytes, Words]:
    scaled = fraction * FACES
    return convert(scaled >> FRACTION_BITS, uint8) + 1, scaled & (1 << FRACTION_BITS) - 1


@step
def load_the_dice(plan: Plan, lanes: Lanes, word: Words, fair: Draw) -> Draw:
    first, second, luck = fair
    for own in range(2):
        if plan.loaded >> own & 1:
            theirs, rest = is_handicapped(lanes, 0) if own else ~is_handicapped(lanes, 0), word * STIR
            first = where(theirs, loaded_face(plan, own, word), first)
            if plan.dice == 2:
                second, rest = where(theirs, loaded_face(plan, own, rest), second), rest * STIR
            luck = where(theirs, convert(rest >> 32 - LUCK_BITS, uint16), luck)
    return Draw(first, second, luck)


@step
def loaded_face(plan: Plan, own: int, word: Words) -> Bytes:
    fraction, face = word >> 32 - FRACTION_BITS, every(FACES, uint32)
    for below in range(FACES - 1):
        face -= fraction - plan.face_limits[own * (FACES - 1) + below] >> 31  # the sign of the difference
    return convert(face, uint8)


@step
def use_up_word(generator: Rows) -> None:
    """Row by row, since all four at once would not fit in AVX2's registers."""
    b = generator[1]
    f = generator[3] ^ b
    generator[3] = f << 11 | f >> 21
    a = generator[0]
    generator[0] = a ^ f
    e = generator[2] ^ a
    generator[1], generator[2] = b ^ e, e ^ b << 9


@step
def use_up_word_unless(waits: Mask, generator: Rows) -> None:
    before = generator[0], generator[1], generator[2], generator[3]
    use_up_word(generator)
    for row in range(4):
        generator[row] = where(waits, before[row], generator[row])


@step
def pick(luck: Words, choices: Bytes) -> Bytes:
    return share_of(luck, choices)
