"""Questions about places and a player's four pieces, as `rules/board.py` answers them."""

from numba import uint8

from ludosim.engine.kernel.lanes import Bytes, Mask, every, lowest_bit, no_lane, ones
from ludosim.engine.kernel.memory import Rows
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import PIECES
from ludosim.engine.plan import PLAIN, SAFE, STRETCH, Plan
from ludosim.rules.settings import START, YARD


@step
def is_offered(plan: Plan, offer: int) -> bool:
    """For a loop over OFFERS. LLVM unrolls that, which it does not do for a loop over the plan's offers."""
    return offer == 0 or offer < plan.offers


@step
def wrap(value: Bytes, period: int) -> Bytes:
    """`value` modulo `period`, for a value under twice that. A byte that goes below zero comes out large."""
    return min(value, value - period)


@step
def mismatch(value: Bytes, members: int) -> Bytes:
    """0 where the value is in this set. Arithmetic costs less than masks do."""
    least = every(255, uint8)
    while members:
        least = min(least, value ^ lowest_bit(members))
        members &= members - 1
    return least


@step
def on_track(plan: Plan, progress: Bytes) -> Mask:
    return progress - START < plan.lap


@step
def square_of(plan: Plan, progress: Bytes) -> Bytes:
    return progress + (plan.start_square - START)


@step
def progress_on(plan: Plan, square: Bytes) -> Bytes:
    return square - (plan.start_square - START)


@step
def openness(plan: Plan, progress: Bytes) -> Bytes:
    """For a place on the track: 0 if it is a safe square."""
    arm, along = plan.arm_length, progress - START
    if plan.lap > 4 * arm:
        along = wrap(along, 4 * arm)
    return mismatch(wrap(wrap(along, 2 * arm), arm), plan.safe_squares)


@step
def is_open(plan: Plan, progress: Bytes) -> Mask:
    return openness(plan, progress) != 0 if plan.safe_squares else ~no_lane()


@step
def is_safe(plan: Plan, progress: Bytes) -> Mask:
    return on_track(plan, progress) & ~is_open(plan, progress)


@step
def shelters(plan: Plan, progress: Bytes) -> Mask:
    safe = is_safe(plan, progress)
    return safe | (progress == START) if plan.own_start_safe else safe


@step
def comes_home(plan: Plan, origin: Bytes, target: Bytes) -> Mask:
    """Only where home is a stretch does a piece move on from there."""
    arrives = target >= plan.home
    return arrives if plan.home == plan.center else arrives & (origin < plan.home)


@step
def is_of_kind(plan: Plan, progress: Bytes, kinds: int) -> Mask:
    """For a square of the track or the stretch."""
    if not kinds:
        return no_lane()
    safe, in_stretch = is_safe(plan, progress), progress > plan.lap
    found = ~(safe | in_stretch) if kinds & PLAIN else no_lane()
    if kinds & SAFE:
        found |= safe
    return found | in_stretch if kinds & STRETCH else found


@step
def allows_blockade(plan: Plan, progress: Bytes) -> Mask:
    """For a square, under rules that have blockades."""
    return ~is_of_kind(plan, progress, plan.no_blockades)


@step
def is_guarded(plan: Plan) -> bool:
    """Whether some protected piece does not share its square."""
    return plan.guard_ruling | plan.pair_ruling != 0


@step
def yard_holds_a_piece(at: Rows, player: int) -> Mask:
    first = player * PIECES
    return min(min(at[first], at[first + 1]), min(at[first + 2], at[first + 3])) == YARD


@step
def has_lone_piece(plan: Plan, at: Rows) -> Mask:
    """Whether exactly one of the mover's pieces is on a square."""
    count = every(0, uint8)
    for piece in range(PIECES):
        count += ones(at[piece] - START < plan.center - START)
    return count == 1


@step
def others(table: Rows, player: int, piece: int) -> tuple[Bytes, Bytes, Bytes]:
    """The rows of this player's other three pieces."""
    first = player * PIECES
    return table[first + (piece ^ 1)], table[first + (piece ^ 2)], table[first + (piece ^ 3)]


@step
def sorted_four(table: Rows) -> None:
    """In place, the least first, by a sorting network."""
    put_in_order(table, 0, 1)
    put_in_order(table, 2, 3)
    put_in_order(table, 0, 2)
    put_in_order(table, 1, 3)
    put_in_order(table, 1, 2)


@step
def put_in_order(table: Rows, low: int, high: int) -> None:
    table[low], table[high] = min(table[low], table[high]), max(table[low], table[high])


@step
def no_other_is_on(table: Rows, player: int, piece: int, place: Bytes) -> Mask:
    """In this form, each comparison of AVX-512 narrows the last one's mask at no cost."""
    a, b, c = others(table, player, piece)
    return (a != place) & (b != place) & (c != place)


@step
def in_blockade(plan: Plan, at: Rows, piece: int) -> Mask:
    """For one of the mover's pieces. Two in the center count too, but those never move."""
    return (at[piece] != YARD) & ~no_other_is_on(at, 0, piece, at[piece]) & allows_blockade(plan, at[piece])
