"""What the mover sees before any die is tried: squares, and who could be captured, evicted or is protected."""

from numba import uint8

from ludosim.engine.kernel.board import is_guarded, is_of_kind, no_other_is_on, on_track, square_of, wrap
from ludosim.engine.kernel.lanes import every, no_lane, ones, where
from ludosim.engine.kernel.memory import Rows
from ludosim.engine.kernel.obstacles import find_obstacles
from ludosim.engine.kernel.scratch import OFF_TRACK, View
from ludosim.engine.kernel.steps import step
from ludosim.engine.layout import PIECES, START_SQUARE, Lanes
from ludosim.engine.plan import Plan
from ludosim.rules.settings import START


@step
def look_around(plan: Plan, lanes: Lanes, view: View) -> None:
    if plan.uneven_seats:
        measure_seats(plan, lanes, view.offset)
    locate_pieces(plan, lanes.at, view.offset, view.square)
    if plan.blockades | plan.overtaking_barred:
        find_obstacles(plan, lanes, view)
    if plan.has_prey:
        find_prey(plan, lanes.at, view)
    if plan.entry_evicts:
        find_evictee(plan, lanes.at, view)


@step
def measure_even_seats(plan: Plan, offset: Rows) -> None:
    for player in range(1, plan.players):
        offset[player] = every(plan.starts[player] - plan.starts[0], uint8)


@step
def measure_seats(plan: Plan, lanes: Lanes, offset: Rows) -> None:
    for player in range(1, plan.players):
        ahead = lanes.carried[START_SQUARE + player] - lanes.carried[START_SQUARE]
        offset[player] = min(ahead, ahead + plan.track)


@step
def locate_pieces(plan: Plan, at: Rows, offset: Rows, square: Rows) -> None:
    for piece in range(PIECES):
        square[piece] = where(at[piece] < plan.center, square_of(plan, at[piece]), OFF_TRACK)
    for player in range(1, plan.players):
        for piece in range(PIECES):
            place = player * PIECES + piece
            round_the_track = wrap(at[place] + (offset[player] + (plan.skipped - START)), plan.track)
            ahead = round_the_track + (plan.start_square - plan.skipped)
            square[place] = where(on_track(plan, at[place]), ahead, OFF_TRACK)


@step
def find_prey(plan: Plan, at: Rows, view: View) -> None:
    for player in range(1, plan.players):
        is_partner = ~no_lane() if player == plan.partner else no_lane()
        for piece in range(PIECES):
            place = player * PIECES + piece
            spared = is_partner
            if plan.pairs_safe:
                spared |= ~no_other_is_on(view.square, player, piece, view.square[place])
            on_own_start = at[place] == START if plan.own_start_safe else no_lane()
            spared |= on_own_start
            view.prey[place] = where(spared, OFF_TRACK, view.square[place])
            if is_guarded(plan):
                view.guard[place] = where(spared & ~is_partner, view.square[place], OFF_TRACK)
            if plan.pair_ruling != plan.guard_ruling:
                view.pair[place] = where(on_own_start, OFF_TRACK, view.guard[place])


@step
def prey_of(plan: Plan, view: View) -> Rows:
    return view.prey if plan.has_prey else view.square


@step
def find_evictee(plan: Plan, at: Rows, view: View) -> None:
    """Of the opponents on the mover's start, the last in turn has come the shortest way."""
    crowd = evictee = every(0, uint8)
    for piece in range(PIECES):
        crowd += ones(at[piece] == START)
    stacks_badly = (crowd != 0) & is_of_kind(plan, every(START, uint8), plan.no_stacks)
    for player in range(1, plan.players):
        is_opponent = no_lane() if player == plan.partner else ~no_lane()
        for piece in range(PIECES):
            on_start = view.square[player * PIECES + piece] == plan.start_square
            crowd += ones(on_start)
            evictee = where(on_start & is_opponent, at[player * PIECES + piece], evictee)
    view.evictee[0] = where((crowd == 2) & ~stacks_badly, evictee, 0)
