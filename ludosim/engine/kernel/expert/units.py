"""The network's arithmetic for one lane, with its units side by side in a vector. Twin of `players/expert.py`."""

from typing import Any

from llvmlite import ir
from numba import int16, int32, int64, types
from numba.core import cgutils

from ludosim.engine.kernel.dealer import in_seat_order, side_of
from ludosim.engine.kernel.lanes import LanesType, Words, broadcast
from ludosim.engine.kernel.memory import Pointer, Rows, RowsType
from ludosim.engine.kernel.steps import primitive, step
from ludosim.engine.layout import PIECES, Seen
from ludosim.engine.plan import Plan, Thought
from ludosim.players import network
from ludosim.players.network import (
    AMOUNT_BITS,
    AMOUNTS,
    BEHIND,
    CERTAIN,
    HUNTER,
    MERIT_BITS,
    OUTPUT,
    PICKS,
    PICKS_OF_A_PIECE,
    PLACE,
    PLACES,
    PREY,
    ROWS,
    SCALED,
    STANDING,
    STRENGTH_BITS,
    TURN,
    UNITS,
    WEIGHT_BITS,
)
from ludosim.rules.settings import MOST_ARMS

_SHORT, _LONG = (LanesType(dtype, name="Units", count=UNITS) for dtype in (int16, int32))

odds, fidget = step(network.odds), step(network.fidget)


@primitive
def units_at(_: Any, pointer: Any, row: Any) -> Any:
    """The caller's array as a table of units, from this row on."""
    units = _SHORT if pointer.dtype == int16 else _LONG

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.gep(builder.bitcast(values[0], units.vector.as_pointer()), [values[1]])

    return RowsType(units)(pointer, types.int64), lower


@primitive
def scaled(_: Any, row: Any, amount: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        factors = values[0], broadcast(context, builder, values[1], amount, _SHORT)
        product = builder.mul(*(builder.sext(factor, _LONG.vector) for factor in factors))
        return builder.trunc(builder.lshr(product, _LONG.vector([AMOUNT_BITS] * UNITS)), _SHORT.vector)

    return _SHORT(row, amount), lower


@primitive
def dot(_: Any, one: Any, other: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(cgutils.int32_t, [_LONG.vector])
        add_up = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.add.v{UNITS}i32")
        return builder.call(add_up, [builder.mul(*(builder.sext(value, _LONG.vector) for value in values))])

    return int32(one, other), lower


@primitive
def widened(_: Any, units: Any) -> Any:
    return _LONG(units), lambda _, builder, __, values: builder.sext(values[0], _LONG.vector)


@step
def has_amount(plan: Plan, player: int, amount: int) -> bool:
    return amount < network.DUE or (player == 0 if amount < network.LATE else plan.rounds != 0)


@step
def rows_of_a_piece(seen: Seen, player: int, piece: int, lane: int) -> tuple[int, int, int, int]:
    picks, first = seen.picks, player * PICKS + piece * PICKS_OF_A_PIECE
    place, hunter = PLACE + piece * PLACES + picks[first, lane], HUNTER + picks[first + 1, lane]
    return place, hunter, PREY + picks[first + 2, lane], BEHIND + picks[first + 3, lane]


@step
def rows_of_a_player(seen: Seen, player: int, lane: int) -> tuple[int, int]:
    last = (player + 1) * PICKS - 1
    return TURN + seen.picks[last - 1, lane], STANDING + seen.picks[last, lane]


@step
def units_of(plan: Plan, tower: Rows, seen: Seen, player: int, lane: int) -> Words:
    turn, standing = rows_of_a_player(seen, player, lane)
    sums = tower[turn] + tower[standing]
    for piece in range(PIECES):
        place, hunter, prey, behind = rows_of_a_piece(seen, player, piece, lane)
        sums += tower[place] + tower[hunter] + tower[prey] + tower[behind]
    for amount in range(AMOUNTS):
        if has_amount(plan, player, amount):
            sums += scaled(tower[SCALED + amount], seen.amounts[player * AMOUNTS + amount, lane])
    return max(sums, 0)


@step
def strength_of(units: Words, tower: Rows) -> int:
    return int(dot(units, tower[OUTPUT]) >> 2 * WEIGHT_BITS - STRENGTH_BITS)


@step
def weigh_sides(plan: Plan, thought: Thought, seen: Seen, lane: int, units: Rows) -> None:
    """By the first network. It leaves `thought.strengths` in seat order, and `units` by tower, from the mover on."""
    for side in range(plan.sides):
        strength = 0
        for number in range(thought.towers):
            tower = units_at(thought.networks, number * ROWS)
            for member in range(2 if plan.partner else 1):
                player = side + member * plan.partner
                active = units[number * MOST_ARMS + player] = units_of(plan, tower, seen, player, lane)
                strength += strength_of(active, tower)
        merit = int64(seen.merits[side, lane])
        thought.strengths[seated_side(plan, seen, side, lane)] = merit << MERIT_BITS if merit else strength


@step
def seated_side(plan: Plan, seen: Seen, player: int, lane: int) -> int:
    return side_of(plan, in_seat_order(plan, seen.mover[0, lane], player))


@step
def chances_among(plan: Plan, strengths: Pointer, among: int, chances: Pointer) -> None:
    """Of the sides that have a bit in `among`."""
    highest, total = -CERTAIN, 0
    for side in range(plan.sides):
        highest = max(highest, strengths[side] if among >> side & 1 else -CERTAIN)
    for side in range(plan.sides):
        chances[side] = odds(highest - strengths[side]) if among >> side & 1 else 0
        total += chances[side]
    for side in range(plan.sides):
        chances[side] = chances[side] * CERTAIN // max(total, 1)


@step
def add_error(plan: Plan, gradient: Rows, seen: Seen, player: int, lane: int, active: Words, error: int) -> None:
    """By each row that the tower read, for its units that are above 0. The OUTPUT row's part is left to the caller."""
    passes = 0 - widened(min(active, 1))
    turn, standing = rows_of_a_player(seen, player, lane)
    gradient[turn] += passes & error
    gradient[standing] += passes & error
    for piece in range(PIECES):
        place, hunter, prey, behind = rows_of_a_piece(seen, player, piece, lane)
        gradient[place] += passes & error
        gradient[hunter] += passes & error
        gradient[prey] += passes & error
        gradient[behind] += passes & error
    for amount in range(AMOUNTS):
        if has_amount(plan, player, amount):
            part = error * seen.amounts[player * AMOUNTS + amount, lane] + (1 << AMOUNT_BITS - 1) >> AMOUNT_BITS
            gradient[SCALED + amount] += passes & part
