"""Rolling, and what follows a move: bonuses, extra rolls and the next player. Twin of `game/match.py`."""

from typing import NamedTuple

from numba import uint8

from ludosim.engine.kernel.action import Played
from ludosim.engine.kernel.board import on_track, wrap
from ludosim.engine.kernel.dice import as_luck, next_face, next_fraction
from ludosim.engine.kernel.lanes import Bytes, Mask, Words, every, no_lane, ones, step, where
from ludosim.engine.kernel.memory import Rows
from ludosim.engine.kernel.state import (
    BONUS,
    EXTRA_ROLL,
    LAST_MOVED,
    MOVER,
    PIECES,
    SIXES,
    SPARE_DIE,
    TURN_ROLLS,
    Games,
    Moves,
)
from ludosim.engine.layout import Plan
from ludosim.rules.settings import YARD


class Roll(NamedTuple):
    rolled: Mask  # elsewhere this step plays a bonus or a second die
    began_turn: Mask
    third_six: Mask
    luck: Words


@step
def roll_dice(plan: Plan, games: Games, moves: Moves) -> Roll:
    """Rolls wherever the last roll is used up, and puts this step's dice on offer."""
    turn = games.turn
    rolled = roll_is_over(turn)
    began_turn = turn[TURN_ROLLS] == 0
    turn[TURN_ROLLS] = min(turn[TURN_ROLLS] + ones(rolled), plan.entry_tries + 1)
    first, fraction = next_face(next_fraction(games.stream))
    second = every(0, uint8)
    if plan.dice == 2:
        second, fraction = next_face(fraction)

    shows_six = max(first, second) == 6
    third_six = no_lane()
    if plan.third_six_is_lost:
        turn[SIXES] = where(rolled, where(shows_six, turn[SIXES] + 1, 0), turn[SIXES])
        third_six = turn[SIXES] == 3
        if plan.third_six_sends_back:
            send_back(plan, games, third_six)

    fresh = rolled & ~third_six
    earned = fresh & dice_earn_a_roll(plan, shows_six, first == second, began_turn)
    turn[EXTRA_ROLL] = where(rolled, ones(earned), turn[EXTRA_ROLL])
    moves.die[0] = where(fresh, first, where(turn[BONUS] == 0, turn[SPARE_DIE], 0))
    moves.die[1] = where(fresh, second, 0)
    return Roll(rolled, began_turn, third_six, as_luck(fraction))


@step
def roll_is_over(turn: Rows) -> Mask:
    return turn[BONUS] | turn[SPARE_DIE] == 0


@step
def dice_earn_a_roll(plan: Plan, shows_six: Mask, doubles: Mask, first_of_turn: Mask) -> Mask:
    earned = shows_six if plan.again_on_six else no_lane()
    if plan.again_on_doubles:
        earned |= doubles
    if plan.again_on_first_doubles:
        earned |= doubles & first_of_turn
    return earned


@step
def send_back(plan: Plan, games: Games, third_six: Mask) -> None:
    for piece in range(PIECES):
        punished = third_six & (games.turn[LAST_MOVED] == piece + 1) & on_track(plan, games.at[piece])
        games.at[piece] = where(punished, YARD, games.at[piece])


@step
def reward(plan: Plan, turn: Rows, played: Played, taken: Bytes) -> None:
    """Sets what is left to play of this roll, and what the move has earned."""
    kept = where(turn[BONUS] == 0, where(played.moved, played.other_die, 0), turn[SPARE_DIE])
    turn[SPARE_DIE] = where(played.passed, 0, kept)
    captured, came_home = taken != 0, (played.origin < plan.home) & (played.target >= plan.home)
    turn[BONUS] = where(captured, plan.capture_bonus, where(came_home, plan.home_bonus, 0))
    if plan.again_on_capture:
        turn[EXTRA_ROLL] |= ones(captured)
    if plan.again_on_home:
        turn[EXTRA_ROLL] |= ones(came_home)


@step
def has_won(plan: Plan, at: Rows) -> Mask:
    home = every(0, uint8)
    for piece in range(PIECES):
        home += ones(at[piece] >= plan.home)
    return home >= plan.pieces_needed + plan.parked


@step
def turn_is_over(plan: Plan, games: Games, roll: Roll) -> Mask:
    turn = games.turn
    over = roll_is_over(turn) & (turn[EXTRA_ROLL] == 0)
    if plan.entry_tries > 1:
        tries_again = (turn[LAST_MOVED] == 0) & (turn[TURN_ROLLS] < plan.entry_tries) & is_waiting(plan, games.at)
        over &= ~tries_again | roll.third_six
    return over


@step
def is_waiting(plan: Plan, at: Rows) -> Mask:
    in_yard = every(0, uint8)
    for piece in range(PIECES):
        in_yard += ones(at[piece] == YARD)
    out = PIECES - plan.parked - in_yard
    settled_from, waiting = max(plan.last + 1 - out, plan.home), ~no_lane()
    for piece in range(PIECES):
        waiting &= (at[piece] == YARD) | (at[piece] >= settled_from)
    return waiting


@step
def next_player(plan: Plan, games: Games, over: Mask) -> None:
    turn = games.turn
    turn[MOVER] = wrap(turn[MOVER] + ones(over), plan.players)
    for row in TURN_ROLLS, SIXES, LAST_MOVED:
        turn[row] = where(over, 0, turn[row])
    rotate_pieces(plan, games.at, over)
    if plan.uneven_seats or plan.watched:
        rotate(plan, games.start, over)
    if plan.strategies > 1:
        rotate(plan, games.strategy, over)


@step
def rotate(plan: Plan, table: Rows, over: Mask) -> None:
    """Moves the first row of a table of players to its end."""
    first = table[0]
    for player in range(plan.players - 1):
        table[player] = where(over, table[player + 1], table[player])
    table[plan.players - 1] = where(over, first, table[plan.players - 1])


@step
def rotate_pieces(plan: Plan, at: Rows, over: Mask) -> None:
    movers = at[0], at[1], at[2], at[3]
    for player in range(plan.players - 1):
        for piece in range(PIECES):
            place = player * PIECES + piece
            at[place] = where(over, at[place + PIECES], at[place])
    for piece in range(PIECES):
        place = (plan.players - 1) * PIECES + piece
        at[place] = where(over, movers[piece], at[place])
