"""Picking one of the moves that are left, and carrying it out."""

from typing import NamedTuple

from numba import uint8

from ludosim.engine.kernel.board import in_play, is_safe, track_square
from ludosim.engine.kernel.dice import pick
from ludosim.engine.kernel.lanes import Bytes, Mask, Words, every, lanes_set, no_lane, ones, step, where
from ludosim.engine.kernel.memory import Rows
from ludosim.engine.kernel.sight import prey_of
from ludosim.engine.kernel.state import LAST_MOVED, MOST_DICE, NO_SQUARE, PIECES, Games, Moves, Sight
from ludosim.engine.layout import Plan
from ludosim.rules.settings import YARD


class Played(NamedTuple):
    moved: Mask
    passed: Mask
    origin: Bytes
    target: Bytes  # 0 where nothing moved
    other_die: Bytes  # the one that the move did not use, or 0


@step
def move_a_piece(plan: Plan, games: Games, moves: Moves, passes: Mask, luck: Words) -> Played:
    """Draws among the legal moves and, where `passes`, a pass after them."""
    choices = ones(passes)
    for die in range(MOST_DICE):
        if in_play(plan, die):
            for piece in range(PIECES):
                choices += ones(moves.legal[die * PIECES + piece])
    skip, last_moved = pick(luck, choices), games.turn[LAST_MOVED]
    origin = target = other_die = every(0, uint8)
    for die in range(MOST_DICE):
        if in_play(plan, die):
            other_die = where(target == 0, moves.die[1 - die], other_die)
            for piece in range(PIECES):
                move = die * PIECES + piece
                chosen = moves.legal[move] & (skip == 0)
                skip -= ones(moves.legal[move])
                origin = where(chosen, games.at[piece], origin)
                target = where(chosen, moves.target[move], target)
                last_moved = where(chosen, piece + 1, last_moved)
                games.at[piece] = where(chosen, moves.target[move], games.at[piece])
    games.turn[LAST_MOVED] = last_moved
    moved = target != 0
    return Played(moved, passes & ~moved, origin, target, other_die)


@step
def capture(plan: Plan, at: Rows, sight: Sight, played: Played) -> Bytes:
    """Sends the victims to their yards, and returns how many there are."""
    spared, taken = is_safe(plan, played.target), every(0, uint8)
    if plan.entry_evicts:
        evicts = played.moved & (played.origin == YARD) & (sight.evictee[0] != 0)
        if lanes_set(evicts):
            evict(plan, at, sight, evicts)
        spared |= evicts
        taken = ones(evicts)
    prey, landing = prey_of(plan, sight), where(spared, NO_SQUARE, track_square(plan, played.target))
    for player in range(1, plan.players):
        for piece in range(PIECES):
            hit = prey[player * PIECES + piece] == landing
            at[player * PIECES + piece] = where(hit, YARD, at[player * PIECES + piece])
            taken += ones(hit)
    return taken


@step
def evict(plan: Plan, at: Rows, sight: Sight, evicts: Mask) -> None:
    done = no_lane()
    for place in range(PIECES, plan.players * PIECES):
        hit = evicts & ~done & (sight.square[place] == 0) & (at[place] == sight.evictee[0])
        at[place] = where(hit, YARD, at[place])
        done |= hit
