"""What is counted in every game. Twin of `game/record.py`."""

from numba import uint8, uint32

from ludosim.engine.kernel.choice import Choice
from ludosim.engine.kernel.lanes import Bytes, Mask, convert, every, ones, where
from ludosim.engine.kernel.roll import Roll
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import (
    CAPTURES,
    CHOICES,
    COUNTS,
    DEAD_ROLLS,
    HAS_ENTERED,
    LATER_MOVES,
    LATER_ROLLS,
    MOVES,
    ROLLS,
    TURNS,
    WAITED,
    Lanes,
)
from ludosim.engine.plan import Plan
from ludosim.game.record import LONGEST_WAIT

FULL_BYTE = 255


@step
def count_step(plan: Plan, lanes: Lanes, roll: Roll, choice: Choice, taken: Bytes, has_winner: Mask) -> None:
    recent, moved = lanes.recent, choice.move != 0
    recent[ROLLS] += ones(roll.rolled)
    recent[TURNS] += ones(roll.began_turn)
    recent[CAPTURES] += taken
    recent[DEAD_ROLLS] += ones(choice.opens_roll & ~moved & ~choice.waits)
    recent[MOVES] += ones(moved)
    recent[CHOICES] += ones(moved & choice.had_choice)
    if plan.goes_on:
        recent[LATER_ROLLS] += ones(roll.rolled & has_winner)
        recent[LATER_MOVES] += ones(moved & has_winner)
    waited = lanes.carried[WAITED] + ones(roll.began_turn & (lanes.carried[WAITED] < LONGEST_WAIT))
    lanes.carried[WAITED] = waited | where(moved, HAS_ENTERED, 0)


@step
def out_of_rolls(lanes: Lanes) -> Mask:
    return lanes.recent[ROLLS] == lanes.rolls_allowed[0]


@step
def carry(plan: Plan, lanes: Lanes) -> None:
    for row in range(COUNTS):
        lanes.totals[row] += convert(lanes.recent[row], uint32)
        lanes.recent[row] = every(0, uint8)
    lanes.rolls_allowed[0] = convert(min(plan.max_rolls - lanes.totals[ROLLS], FULL_BYTE), uint8)
