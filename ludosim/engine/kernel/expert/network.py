"""The network's arithmetic: from inputs to strengths, and from strengths to chances. Twin of `players/expert.py`.

Strengths are the only work that goes lane by lane. A vector then holds the units of a slab, which is two towers.
"""

from typing import Any

from llvmlite import ir
from numba import int16, int32
from numba.core import cgutils

from ludosim.engine.kernel.board import wrap
from ludosim.engine.kernel.dealer import side_of
from ludosim.engine.kernel.lanes import LanesType, Words, broadcast, every, fraction_of, lowest_bit, where
from ludosim.engine.kernel.memory import Rows, rows, rows_at
from ludosim.engine.kernel.steps import primitive, step, subroutine
from ludosim.engine.layout import PIECES, Inputs
from ludosim.engine.plan import ExpertSeat, Plan
from ludosim.players import network
from ludosim.players.network import (
    AMOUNT_BITS,
    AMOUNTS,
    BEHIND,
    CERTAIN,
    HUNTER,
    OUTPUT,
    PICKS,
    PICKS_OF_A_PIECE,
    PLACE,
    PLACES,
    PREY,
    ROWS,
    SCALED,
    SLAB_UNITS,
    STANDING,
    STRENGTH_BITS,
    TURN,
    UNITS,
    WALL,
    WEIGHT_BITS,
)
from ludosim.rules.settings import MOST_ARMS

_SHORT, _LONG = (LanesType(dtype, name="Units", count=SLAB_UNITS) for dtype in (int16, int32))

odds = step(network.odds)


@primitive
def no_units(_: Any) -> Any:
    return _SHORT(), lambda *_: _SHORT.vector(None)


@primitive
def widened(_: Any, units: Any) -> Any:
    return _LONG(units), lambda _, builder, __, values: builder.sext(values[0], _LONG.vector)


@primitive
def scaled(_: Any, row: Any, amount: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        factors = values[0], broadcast(context, builder, values[1], amount, _SHORT)
        product = builder.mul(*(builder.sext(factor, _LONG.vector) for factor in factors))
        return builder.trunc(builder.lshr(product, _LONG.vector([AMOUNT_BITS] * SLAB_UNITS)), _SHORT.vector)

    return _SHORT(row, amount), lower


@primitive
def strength_of(_: Any, units: Any, output: Any) -> Any:
    """Each tower's dot product, rounded down to a strength, and the two added."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        tower = ir.VectorType(cgutils.int32_t, UNITS)
        kind = ir.FunctionType(cgutils.int32_t, [tower])
        add_up = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.add.v{UNITS}i32")
        strengths = []
        for first in 0, UNITS:
            half = tower(list(range(first, first + UNITS)))
            factors = (builder.sext(builder.shuffle_vector(value, value, half), tower) for value in values)
            total = builder.call(add_up, [builder.mul(*factors)])
            strengths.append(builder.ashr(total, cgutils.int32_t(2 * WEIGHT_BITS - STRENGTH_BITS)))
        return builder.add(*strengths)

    return int32(units, output), lower


@step
def slab_of(expert: ExpertSeat, number: int) -> Rows:
    return rows_at(expert.weights, number * ROWS, no_units())


@step
def has_amount(plan: Plan, player: int, amount: int) -> bool:
    return amount < network.DUE or (player == 0 if amount < network.LATE else plan.rounds != 0)


@step
def rows_of_a_piece(inputs: Inputs, player: int, piece: int, lane: int) -> tuple[int, int, int, int, int]:
    picks, first = inputs.picks, player * PICKS + piece * PICKS_OF_A_PIECE
    return (
        PLACE + piece * PLACES + picks[first, lane],
        HUNTER + picks[first + 1, lane],
        PREY + picks[first + 2, lane],
        BEHIND + picks[first + 3, lane],
        WALL + picks[first + 4, lane],
    )


@step
def rows_of_a_player(inputs: Inputs, player: int, lane: int) -> tuple[int, int]:
    last = (player + 1) * PICKS - 1
    return TURN + inputs.picks[last - 1, lane], STANDING + inputs.picks[last, lane]


@step
def units_of(plan: Plan, slab: Rows, inputs: Inputs, player: int, lane: int) -> Words:
    turn, standing = rows_of_a_player(inputs, player, lane)
    sums = slab[turn] + slab[standing]
    for piece in range(PIECES):
        place, hunter, prey, behind, wall = rows_of_a_piece(inputs, player, piece, lane)
        sums += slab[place] + slab[hunter] + slab[prey] + slab[behind]
        if plan.blockades:
            sums += slab[wall]
    for amount in range(AMOUNTS):
        if has_amount(plan, player, amount):
            sums += scaled(slab[SCALED + amount], inputs.amounts[player * AMOUNTS + amount, lane])
    return max(sums, 0)


@subroutine
def find_strengths(plan: Plan, expert: ExpertSeat, inputs: Inputs, wanted: int) -> None:
    """`wanted` has a bit for each lane."""
    for side in range(plan.sides):
        inputs.strengths[side] = every(0, int32)
    for number in range(expert.slabs):
        slab = slab_of(expert, number)
        for player in range(plan.players):
            left = wanted
            while left:
                lane = lowest_bit(left)
                left &= left - 1
                units = units_of(plan, slab, inputs, player, lane)
                inputs.strengths[side_of(plan, player), lane] += strength_of(units, slab[OUTPUT])


@subroutine
def find_chances(plan: Plan, inputs: Inputs, ceiling: Words, chances: Rows) -> None:
    """Each side's chance of the best place that is left to those whose merit is below the ceiling, in seat order."""
    shares, strongest = rows(MOST_ARMS, ceiling), every(-CERTAIN, int32)
    best_merit = total = every(0, int32)
    for side in range(plan.sides):
        contends = inputs.merits[side] < ceiling
        best_merit = max(best_merit, where(contends, inputs.merits[side], 0))
        strongest = max(strongest, where(contends, inputs.strengths[side], -CERTAIN))
    for side in range(plan.sides):
        share = odds(where(best_merit == 0, max(strongest - inputs.strengths[side], 0), 0)) >> 3
        shares[side] = where(inputs.merits[side] == best_merit, share, 0)
        total += shares[side]
    for seat in range(plan.sides):
        side, share = wrap(wrap(seat + plan.players - inputs.mover[0], plan.players), plan.sides), every(0, int32)
        for each in range(plan.sides):
            share = where(side == each, shares[each], share)
        chances[seat] = fraction_of(share, max(total, 1), CERTAIN)
