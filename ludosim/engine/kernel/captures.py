"""What each move would capture, and carrying out the captures of the one that is played."""

from numba import uint8

from ludosim.engine.kernel.board import is_open, on_track, square_of
from ludosim.engine.kernel.lanes import Bytes, Mask, every, lanes_set, no_lane, ones, where
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.scratch import NOWHERE, Moves, View
from ludosim.engine.kernel.steps import step
from ludosim.engine.kernel.view import prey_of
from ludosim.engine.layout import PIECES
from ludosim.engine.plan import Plan
from ludosim.rules.settings import START, YARD


@step
def open_square(plan: Plan, progress: Bytes) -> Bytes:
    """The square on which a piece that lands here captures, or NOWHERE."""
    return where(on_track(plan, progress) & is_open(plan, progress), square_of(plan, progress), NOWHERE)


@step
def jumped_from(landing: Bytes, target: Bytes) -> Bytes:
    """The first landing of a move that has two, or else the yard, which is no square."""
    return where(landing == target, YARD, landing)


@step
def enters_onto_start(plan: Plan, using: Bytes) -> Mask:
    """Whether an entry with this die would. No other entry evicts, or captures protected pieces."""
    return using == START if plan.entry_advances else ~no_lane()


@step
def end_of(plan: Plan, moves: Moves, move: int) -> Bytes:
    """Where the piece ends, if captures are foreseen."""
    target = moves.target[move]
    return where(moves.captures[move] != 0, plan.center, target) if plan.captor_goes_home else target


@step
def sent_to(plan: Plan, progress: Bytes) -> Bytes:
    """Where a piece goes that is captured here."""
    return where(progress == START, YARD, START) if plan.captured_restart else every(YARD, uint8)


@step
def find_victims(plan: Plan, at: Rows, view: View, moves: Moves, first: int, found: Rows) -> None:
    """For the four moves from `first`: the greatest progress among their victims."""
    prey, victim, square = prey_of(plan, view), rows(PIECES, every(0, uint8)), rows(PIECES, at[0])
    for earlier in range(2 if plan.jumps else 1):
        for piece in range(PIECES):
            target = moves.target[first + piece]
            square[piece] = open_square(plan, jumped_from(moves.landing[first + piece], target) if earlier else target)
        for player in range(1, plan.players):
            for other in range(PIECES):
                place = player * PIECES + other
                for piece in range(PIECES):
                    victim[piece] = with_victim(victim[piece], prey[place] == square[piece], at[place], False)
    for piece in range(PIECES):
        found[first + piece] = victim[piece]
    if plan.entry_captures | plan.entry_evicts:
        foresee_entry(plan, at, view, moves, False, found, first)


@step
def foresee_entry(plan: Plan, at: Rows, view: View, moves: Moves, counts: bool, found: Rows, first: int) -> None:
    """Corrects `found` where an entry clears the start. It holds the victims' greatest progress, or their count."""
    by_entry, evicts = victims_on_start(plan, at, view, counts), view.evictee[0] != 0
    for piece in range(PIECES):
        enters = (at[piece] == YARD) & enters_onto_start(plan, moves.using[first // PIECES])
        found[first + piece] = where(enters if plan.entry_captures else enters & evicts, by_entry, found[first + piece])


@step
def with_victim(so_far: Bytes, hit: Mask, progress: Bytes, counts: bool) -> Bytes:
    return so_far + ones(hit) if counts else max(so_far, where(hit, progress, 0))


@step
def victims_on_start(plan: Plan, at: Rows, view: View, counts: bool) -> Bytes:
    """Those of an entry that no protection stops: the one that it evicts, or else every opposing piece."""
    found, evicts = every(0, uint8), view.evictee[0] != 0
    for place in range(PIECES, plan.players * PIECES * plan.entry_captures):
        if place // PIECES != plan.partner:
            found = with_victim(found, view.square[place] == plan.start_square, at[place], counts)
    return where(evicts, ones(evicts) if counts else view.evictee[0], found)


@step
def capture(plan: Plan, at: Rows, view: View, landing: Bytes, enters: Mask) -> Bytes:
    """Sends back the victims on this place, and returns how many there are."""
    square, taken = open_square(plan, landing), every(0, uint8)
    if plan.entry_captures and not (plan.has_prey or plan.entry_evicts):
        square = where(enters, plan.start_square, square)
    elif plan.entry_captures | plan.entry_evicts:
        evicts = enters & (view.evictee[0] != 0)
        forces = enters if plan.entry_captures else evicts
        if lanes_set(forces):
            taken = clear_the_start(plan, at, view, forces, evicts)
        square = where(forces, NOWHERE, square)
    prey = prey_of(plan, view)
    for player in range(1, plan.players):
        for piece in range(PIECES):
            place = player * PIECES + piece
            hit = prey[place] == square
            at[place] = where(hit, sent_to(plan, at[place]), at[place])
            taken += ones(hit)
    return taken


@step
def clear_the_start(plan: Plan, at: Rows, view: View, forces: Mask, evicts: Mask) -> Bytes:
    taken, evicted = every(0, uint8), no_lane()
    for place in range(PIECES, plan.players * PIECES):
        if place // PIECES != plan.partner:
            is_due = ~evicts | ~evicted & (at[place] == view.evictee[0])
            hit = forces & (view.square[place] == plan.start_square) & is_due
            at[place] = where(hit, sent_to(plan, at[place]), at[place])
            taken += ones(hit)
            evicted |= hit
    return taken
