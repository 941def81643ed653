"""What is counted in every game. Twin of `record_of` in `game/record.py`."""

from numba import uint8, uint32

from ludosim.engine.kernel.action import Played
from ludosim.engine.kernel.board import in_play
from ludosim.engine.kernel.lanes import Bytes, Mask, convert, every, no_lane, ones, step, where
from ludosim.engine.kernel.memory import Rows
from ludosim.engine.kernel.state import MOST_DICE, NOWHERE, PIECES, Counters, Moves
from ludosim.engine.kernel.turn import Roll
from ludosim.engine.layout import CAPTURES, CHOICES, COUNTS, DEAD_ROLLS, MOVES, ROLLS, TURNS, Plan
from ludosim.game.record import LONGEST_WAIT

# No count gains 255 in this many steps. Captures come nearest: all 32 pieces, and one that entered in each step.
STEPS_BETWEEN_CARRIES = 192
FULL_BYTE = 255
HAS_ENTERED = LONGEST_WAIT + 1  # a flag in `waited`, which stops its count


@step
def has_choice(plan: Plan, at: Rows, moves: Moves) -> Mask:
    """Whether two legal moves differ in the place that they leave, or in their die."""
    nearest, farthest = every(NOWHERE, uint8), every(0, uint8)
    for die in range(MOST_DICE):
        if in_play(plan, die):
            for piece in range(PIECES):
                legal = moves.legal[die * PIECES + piece]
                nearest = min(nearest, where(legal, at[piece], NOWHERE))
                farthest = max(farthest, where(legal, at[piece], 0))
    choice = nearest < farthest
    if plan.dice == 2:
        choice |= can_play(moves, 0) & can_play(moves, 1) & (moves.die[0] != moves.die[1])
    return choice


@step
def can_play(moves: Moves, die: int) -> Mask:
    found = no_lane()
    for piece in range(PIECES):
        found |= moves.legal[die * PIECES + piece]
    return found


@step
def count_step(counters: Counters, roll: Roll, played: Played, had_choice: Mask, taken: Bytes) -> None:
    recent = counters.recent
    recent[ROLLS] += ones(roll.rolled)
    recent[TURNS] += ones(roll.began_turn)
    recent[CAPTURES] += taken
    recent[DEAD_ROLLS] += ones(roll.rolled & ~played.moved)
    recent[MOVES] += ones(played.moved)
    recent[CHOICES] += ones(played.moved & had_choice)
    waited = counters.waited[0] + ones(roll.began_turn & (counters.waited[0] < LONGEST_WAIT))
    counters.waited[0] = where(played.moved, waited | HAS_ENTERED, waited)


@step
def out_of_rolls(counters: Counters) -> Mask:
    return counters.recent[ROLLS] == counters.rolls_allowed[0]


@step
def carry(plan: Plan, counters: Counters) -> None:
    for row in range(COUNTS):
        counters.carried[row] += convert(counters.recent[row], uint32)
        counters.recent[row] = every(0, uint8)
    counters.rolls_allowed[0] = convert(min(plan.max_rolls - counters.carried[ROLLS], FULL_BYTE), uint8)
