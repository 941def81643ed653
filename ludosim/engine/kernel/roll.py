"""Rolling, and putting the dice on offer. Twin of `apply_roll` in `game/turn.py`."""

from typing import NamedTuple

from ludosim.engine.kernel.board import has_lone_piece, in_blockade, yard_holds_a_piece
from ludosim.engine.kernel.dice import peek
from ludosim.engine.kernel.lanes import Bytes, Mask, Words, no_lane, ones, where
from ludosim.engine.kernel.memory import Rows
from ludosim.engine.kernel.penalties import punish_third_doubles, punish_third_six
from ludosim.engine.kernel.players import is_entry_roll, is_waiting, own_value
from ludosim.engine.kernel.scratch import Moves
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import (
    BLOCKADES,
    BONUS,
    DICE,
    DRY,
    EXTRA_ROLL,
    FIRST_DIE,
    GIVEN,
    IDLE,
    LAST_DIE,
    LAST_MOVED,
    PIECES,
    STATUS,
    SUM,
    TURN_ROLLS,
    Lanes,
)
from ludosim.engine.plan import Plan
from ludosim.rules.settings import FACES, MOST_DICE, SIX, YARD


class Roll(NamedTuple):
    rolled: Mask  # elsewhere this step plays a bonus or a later die
    began_turn: Mask
    punished: Mask
    luck: Words


@step
def roll_dice(plan: Plan, lanes: Lanes) -> Roll:
    """Rolls wherever the last roll is used up."""
    turn = lanes.turn
    rolled, began_turn = roll_is_over(turn), turn[TURN_ROLLS] == 0
    if plan.asks:
        rolled &= turn[STATUS] != IDLE
    if is_stepped(plan):
        rolled &= turn[GIVEN] != 0
    turn[TURN_ROLLS] = min(turn[TURN_ROLLS] + ones(rolled), plan.entry_tries + 1)
    first, second, luck = peek(plan, lanes)
    if is_stepped(plan):
        first, second, turn[GIVEN] = turn[GIVEN], turn[GIVEN + 1], where(rolled, 0, turn[GIVEN])
    if plan.has_pity:
        first = take_pity(plan, lanes, rolled, first)

    punished = no_lane()
    if plan.third_six_is_lost:
        punished = punish_third_six(plan, lanes, rolled, began_turn, max(first, second) == SIX)
    if plan.third_doubles_are_lost:
        punished |= punish_third_doubles(plan, lanes, rolled, first == second)

    fresh = rolled & ~punished
    turn[EXTRA_ROLL] = where(rolled, ones(fresh & earns_a_roll(plan, first, second, began_turn)), turn[EXTRA_ROLL])
    if plan.extra_roll_needs_move:
        has_moved = fresh & (turn[LAST_MOVED] != 0)
        turn[TURN_ROLLS] = max(turn[TURN_ROLLS], where(has_moved, plan.entry_tries, 0))
        turn[LAST_MOVED] = where(fresh, 0, turn[LAST_MOVED])
    take_up_dice(plan, lanes, fresh, first, second)
    return Roll(rolled, began_turn, punished, luck)


@step
def is_stepped(plan: Plan) -> bool:
    """A kernel in which nobody is asked has none of this."""
    return plan.asks & plan.stepped != 0


@step
def roll_is_over(turn: Rows) -> Mask:
    return turn[BONUS] | turn[DICE] == 0


@step
def take_pity(plan: Plan, lanes: Lanes, rolled: Mask, face: Bytes) -> Bytes:
    """The first die, as given to those who are owed an entry. A roll counts as dry until it moves a piece."""
    limit, dry = own_value(plan, lanes, 0, plan.pity_rolls, plan.own_pity_rolls), lanes.carried[DRY]
    waiting = is_waiting(plan, lanes.at) & (limit != 0)
    owed = waiting & (dry >= limit)
    lanes.carried[DRY] = where(rolled, where(waiting & ~owed, dry + 1, 0), dry)
    return where(owed, own_value(plan, lanes, 0, plan.pity_face, plan.own_pity_face), face)


@step
def earns_a_roll(plan: Plan, first: Bytes, second: Bytes, first_of_turn: Mask) -> Mask:
    earned = max(first, second) == SIX if plan.again_on_six else no_lane()
    if plan.again_on_one:
        earned |= (first == 1) | (second == 1)
    if plan.again_on_doubles:
        earned |= first == second
    if plan.again_on_first_doubles:
        earned |= (first == second) & first_of_turn
    return earned


@step
def take_up_dice(plan: Plan, lanes: Lanes, fresh: Mask, first: Bytes, second: Bytes) -> None:
    turn, at = lanes.turn, lanes.at
    turn[DICE] = where(fresh, first, turn[DICE])
    if plan.dice == 2:
        turn[DICE + 1] = where(fresh, second, turn[DICE + 1])
    if plan.most_dice == MOST_DICE:
        plays_bottoms = fresh & (first == second) & ~yard_holds_a_piece(at, 0)
        for die in range(DICE + 2, DICE + MOST_DICE):
            turn[die] = where(plays_bottoms, FACES + 1 - first, turn[die])
    if plan.blockades_stay:
        for piece in range(PIECES):
            stands = where(in_blockade(plan, at, piece), at[piece], YARD)
            turn[BLOCKADES + piece] = where(fresh, stands, turn[BLOCKADES + piece])


@step
def offer_dice(plan: Plan, lanes: Lanes, moves: Moves) -> None:
    """Twin of `on_offer` in `game/options.py`. Of more than two dice, the first and the third have the two faces."""
    turn = lanes.turn
    no_bonus = turn[BONUS] == 0
    first = moves.using[FIRST_DIE] = where(no_bonus, turn[DICE], 0)
    if plan.dice == 2:
        third = turn[DICE + 2]
        last = moves.using[LAST_DIE] = where(no_bonus, where(third == 0, turn[DICE + 1], third), 0)
        if plan.offers > SUM:
            are_two, enters = (last != 0) & (third == 0), no_lane()
            if plan.enters_by_sum:
                enters = are_two & yard_holds_a_piece(lanes.at, 0) & is_entry_roll(plan, lanes, first + last)
            sums = are_two & has_lone_piece(plan, lanes.at) if plan.sums else no_lane()
            moves.using[SUM] = where(enters | sums, first + last, 0)
            moves.using[LAST_DIE] = where((enters | sums) & (first == last), 0, last)
