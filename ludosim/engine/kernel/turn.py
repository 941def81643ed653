"""The end of a turn: finishing, and turning the table to the next player. Twin of the same in `game/turn.py`."""

from numba import uint16

from ludosim.engine.kernel.board import wrap
from ludosim.engine.kernel.lanes import Mask, convert, lanes_set, lowest_bit, no_lane, ones, where
from ludosim.engine.kernel.memory import Rows
from ludosim.engine.kernel.penalties import minds_last_move
from ludosim.engine.kernel.players import is_waiting
from ludosim.engine.kernel.roll import roll_is_over
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import (
    BONUS,
    DICE,
    DOUBLES,
    EXTRA_ROLL,
    FINISHED,
    FIRST_MOVER,
    HELPING,
    LAST_MOVED,
    MOVER,
    PIECES,
    SIDES_FINISHED,
    SIXES,
    TURN_ROLLS,
    Lanes,
)
from ludosim.engine.plan import Plan
from ludosim.rules.settings import MOST_ARMS, MOST_DICE, YARD


@step
def finish(plan: Plan, lanes: Lanes, finishes: Mask) -> Mask:
    """Returns where that ends the game. Elsewhere it ends the turn, and the mover's other pieces leave the board."""
    turn, at = lanes.turn, lanes.at
    lanes.carried[FINISHED] = where(finishes, turn[SIDES_FINISHED] + 1, lanes.carried[FINISHED])
    turn[SIDES_FINISHED] += ones(finishes & (lanes.carried[FINISHED + plan.partner] != 0))
    ends = finishes & (turn[SIDES_FINISHED] == plan.places_needed)
    for piece in range(PIECES):
        at[piece] = where(finishes & ~ends & (at[piece] < plan.home), YARD, at[piece])
    for row in range(DICE, DICE + MOST_DICE):
        turn[row] = where(finishes, 0, turn[row])
    for row in BONUS, EXTRA_ROLL:
        turn[row] = where(finishes, 0, turn[row])
    return ends


@step
def turn_is_over(plan: Plan, lanes: Lanes, punished: Mask) -> Mask:
    turn = lanes.turn
    if plan.extra_roll_needs_move:
        turn[EXTRA_ROLL] = where(roll_is_over(turn) & (turn[LAST_MOVED] == 0), 0, turn[EXTRA_ROLL])
    over = roll_is_over(turn) & (turn[EXTRA_ROLL] == 0)
    if plan.entry_tries > 1:
        tries_again = (turn[LAST_MOVED] == 0) & (turn[TURN_ROLLS] < plan.entry_tries) & is_waiting(plan, lanes.at)
        over &= ~tries_again | punished
    return over


@step
def next_player(plan: Plan, lanes: Lanes, carried: int, over: Mask) -> Mask:
    """Returns where the last round is over. `carried` has a bit for each row that must turn with the table."""
    turn, finished = lanes.turn, lanes.carried
    turn[TURN_ROLLS] = where(over, 0, turn[TURN_ROLLS])
    if plan.third_six_is_lost | plan.third_doubles_are_lost:
        turn[SIXES], turn[DOUBLES] = where(over, 0, turn[SIXES]), where(over, 0, turn[DOUBLES])
    if minds_last_move(plan):
        turn[LAST_MOVED] = where(over, 0, turn[LAST_MOVED])
    if plan.helps:
        change_with_partner(plan, lanes, carried, over & (turn[HELPING] != 0))
    passing, out_of_rounds = over, no_lane()
    while True:
        turn_the_table(plan, lanes, carried, passing)
        if not plan.goes_on:
            break
        if plan.rounds:
            lanes.rounds[0] += convert(ones(passing & (turn[MOVER] == turn[FIRST_MOVER])), uint16)
            out_of_rounds = over & (lanes.rounds[0] == plan.rounds)
        passing &= ~out_of_rounds & (finished[FINISHED] != 0) & (finished[FINISHED + plan.partner * plan.helps] != 0)
        if not lanes_set(passing):
            break
    if plan.helps:
        helped = over & (finished[FINISHED] != 0)
        change_with_partner(plan, lanes, carried, helped)
        turn[HELPING] = where(over, ones(helped), turn[HELPING])
    return out_of_rounds


@step
def turn_the_table(plan: Plan, lanes: Lanes, carried: int, turns: Mask) -> None:
    lanes.turn[MOVER] = wrap(lanes.turn[MOVER] + ones(turns), plan.players)
    at, last = lanes.at, plan.players - 1
    movers = at[0], at[1], at[2], at[3]
    for player in range(last):
        for piece in range(PIECES):
            place = player * PIECES + piece
            at[place] = where(turns, at[place + PIECES], at[place])
    for piece in range(PIECES):
        at[last * PIECES + piece] = where(turns, movers[piece], at[last * PIECES + piece])
    while carried:
        rotate(lanes.carried, lowest_bit(carried) * MOST_ARMS, last, turns)
        carried &= carried - 1


@step
def rotate(table: Rows, first: int, last: int, turns: Mask) -> None:
    """Moves the row `first` behind the `last` rows that follow it."""
    movers = table[first]
    for row in range(first, first + last):
        table[row] = where(turns, table[row + 1], table[row])
    table[first + last] = where(turns, movers, table[first + last])


@step
def change_with_partner(plan: Plan, lanes: Lanes, carried: int, changes: Mask) -> None:
    """Turns the table by half."""
    if not lanes_set(changes):
        return
    lanes.turn[MOVER] = wrap(lanes.turn[MOVER] + where(changes, plan.partner, 0), plan.players)
    swap_halves(lanes.at, 0, plan.partner * PIECES, changes)
    while carried:
        swap_halves(lanes.carried, lowest_bit(carried) * MOST_ARMS, plan.partner, changes)
        carried &= carried - 1


@step
def swap_halves(table: Rows, first: int, half: int, swaps: Mask) -> None:
    for row in range(first, first + half):
        near, far = table[row], table[row + half]
        table[row], table[row + half] = where(swaps, far, near), where(swaps, near, far)
