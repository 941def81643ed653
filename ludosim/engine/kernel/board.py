"""Questions about places and a player's four pieces, as `rules/board.py` answers them."""

from ludosim.engine.kernel.lanes import Bytes, Mask, lowest_bit, no_lane, step, where
from ludosim.engine.kernel.memory import Rows
from ludosim.engine.kernel.scratch import NO_SQUARE
from ludosim.engine.layout import PIECES
from ludosim.engine.plan import Plan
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
def is_among(value: Bytes, members: int) -> Mask:
    found = no_lane()
    while members:
        found |= value == lowest_bit(members)
        members &= members - 1
    return found


@step
def on_track(plan: Plan, progress: Bytes) -> Mask:
    return progress - START < plan.lap


@step
def track_square(plan: Plan, progress: Bytes) -> Bytes:
    return where(on_track(plan, progress), progress - START, NO_SQUARE)


@step
def is_safe(plan: Plan, progress: Bytes) -> Mask:
    if not plan.safe_squares:
        return no_lane()
    arm = plan.arm_length
    from_a_start = wrap(wrap(wrap(progress - START, 4 * arm), 2 * arm), arm)
    return on_track(plan, progress) & is_among(from_a_start, plan.safe_squares)


@step
def shelters(plan: Plan, progress: Bytes) -> Mask:
    safe = is_safe(plan, progress)
    return safe | (progress == START) if plan.own_start_safe else safe


@step
def limits_blockades(plan: Plan) -> bool:
    return plan.no_blockades_on_safe | plan.no_blockades_on_others != 0


@step
def allows_blockade(plan: Plan, progress: Bytes) -> Mask:
    """For a square of the track or the stretch, under rules that have blockades."""
    if not limits_blockades(plan):
        return ~no_lane()
    safe = is_safe(plan, progress) | (progress > plan.lap)
    return safe if plan.no_blockades_on_others else ~safe


@step
def yard_holds_a_piece(at: Rows, player: int) -> Mask:
    first = player * PIECES
    return min(min(at[first], at[first + 1]), min(at[first + 2], at[first + 3])) == YARD


@step
def others(table: Rows, player: int, piece: int) -> tuple[Bytes, Bytes, Bytes]:
    """The rows of this player's other three pieces."""
    first = player * PIECES
    return table[first + (piece ^ 1)], table[first + (piece ^ 2)], table[first + (piece ^ 3)]


@step
def another_is_on(table: Rows, player: int, piece: int, place: Bytes) -> Mask:
    a, b, c = others(table, player, piece)
    return (a == place) | (b == place) | (c == place)


@step
def in_blockade(plan: Plan, at: Rows, piece: int) -> Mask:
    """For one of the mover's pieces. Two in the center count too, but those never move."""
    return (at[piece] != YARD) & another_is_on(at, 0, piece, at[piece]) & allows_blockade(plan, at[piece])
