"""Which of the mover's pieces can use a die or bonus, and where each would land. Twin of `game/moves.py`."""

from numba import uint8

from ludosim.engine.kernel.board import another_is_on, is_among, is_safe, others, track_square, yard_holds_a_piece
from ludosim.engine.kernel.lanes import Bytes, Mask, every, no_lane, ones, step, where
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.sight import pair_among, prey_of
from ludosim.engine.kernel.state import BONUS, PIECES, Games, Moves, Sight
from ludosim.engine.layout import Plan
from ludosim.rules.settings import START, YARD


@step
def find_moves(plan: Plan, games: Games, sight: Sight, moves: Moves, die: int) -> None:
    at, face = games.at, moves.die[die]
    steps = where((face == 6) & ~yard_holds_a_piece(at, 0), plan.six_counts, face)
    if die == 0:
        steps |= games.turn[BONUS]
    enters = is_among(face, plan.entry_rolls)
    target, legal = rows(PIECES, face), rows(PIECES, enters)

    aim(at, steps, enters, target, legal)
    if plan.blockades:
        stop_at_blockades(at, sight, target, legal)
    if plan.bounces:
        bounce(plan, at, sight, face != 0, target, legal)
    stop_too_far(plan, target, legal)
    if not plan.jump_in_stretch:
        stop_jumps_in_stretch(plan, at, steps, target, legal)
    if plan.one_per_color:
        stop_on_own_color(sight, target, legal)
    if plan.two_per_square:
        stop_on_full_square(plan, sight, target, legal)
    if plan.entry_evicts:
        allow_eviction(at, sight, enters, legal)

    for piece in range(PIECES):
        moves.target[die * PIECES + piece], moves.legal[die * PIECES + piece] = target[piece], legal[piece]


@step
def aim(at: Rows, steps: Bytes, enters: Mask, target: Rows, legal: Rows) -> None:
    for piece in range(PIECES):
        in_yard = at[piece] == YARD
        target[piece] = where(in_yard, START, at[piece] + steps)
        legal[piece] = in_yard & enters | ~in_yard & (steps != 0)


@step
def stop_at_blockades(at: Rows, sight: Sight, target: Rows, legal: Rows) -> None:
    for piece in range(PIECES):
        legal[piece] &= target[piece] - at[piece] <= sight.free[piece]


@step
def bounce(plan: Plan, at: Rows, sight: Sight, is_die: Mask, target: Rows, legal: Rows) -> None:
    """The way in is already clear of blockades. The way out may reach behind the piece."""
    for piece in range(PIECES):
        bounces = is_die & (at[piece] < plan.center) & (target[piece] > plan.center)
        back = 2 * plan.center - target[piece]
        stopped = back <= plan.lap
        if plan.own_blockades_stop:
            a, b, c = others(sight.square, 0, piece)
            stopped |= pair_among(a, b, c) + START >= back
        legal[piece] &= ~(bounces & stopped)
        target[piece] = where(bounces, back, target[piece])


@step
def stop_too_far(plan: Plan, target: Rows, legal: Rows) -> None:
    for piece in range(PIECES):
        legal[piece] &= target[piece] <= plan.last


@step
def stop_jumps_in_stretch(plan: Plan, at: Rows, steps: Bytes, target: Rows, legal: Rows) -> None:
    """Before its last step a piece is on the places between these two, whether it bounces or not."""
    for piece in range(PIECES):
        nearest = max(min(at[piece], target[piece]), plan.lap)
        farthest = min(at[piece] + steps, plan.center)
        jumps = no_lane()
        for other in others(at, 0, piece):
            jumps |= (nearest < other) & (other < farthest)
        legal[piece] &= ~jumps | (at[piece] == YARD)


@step
def stop_on_own_color(sight: Sight, target: Rows, legal: Rows) -> None:
    for piece in range(PIECES):
        legal[piece] &= ~another_is_on(sight.square, 0, piece, target[piece] - START)


@step
def stop_on_full_square(plan: Plan, sight: Sight, target: Rows, legal: Rows) -> None:
    crowd, landing = rows(PIECES, target[0]), rows(PIECES, target[0])
    for piece in range(PIECES):
        a, b, c = others(sight.square, 0, piece)
        square = target[piece] - START
        crowd[piece] = ones(a == square) + ones(b == square) + ones(c == square)
        landing[piece] = track_square(plan, target[piece])
    for player in range(1, plan.players):
        for other in range(PIECES):
            for piece in range(PIECES):
                crowd[piece] += ones(sight.square[player * PIECES + other] == landing[piece])
    for piece in range(PIECES):
        legal[piece] &= crowd[piece] <= 1


@step
def allow_eviction(at: Rows, sight: Sight, enters: Mask, legal: Rows) -> None:
    for piece in range(PIECES):
        legal[piece] |= enters & (at[piece] == YARD) & (sight.evictee[0] != 0)


@step
def find_victims(plan: Plan, at: Rows, sight: Sight, moves: Moves, die: int) -> None:
    """What each move would capture, which only a duty or a strategy needs to know beforehand."""
    prey, victim, landing = prey_of(plan, sight), rows(PIECES, every(0, uint8)), rows(PIECES, at[0])
    for piece in range(PIECES):
        landing[piece] = track_square(plan, moves.target[die * PIECES + piece])
    for player in range(1, plan.players):
        for other in range(PIECES):
            place = player * PIECES + other
            for piece in range(PIECES):
                victim[piece] = max(victim[piece], where(prey[place] == landing[piece], at[place], 0))
    for piece in range(PIECES):
        move = die * PIECES + piece
        evicts = (at[piece] == YARD) & (sight.evictee[0] != 0)
        moves.victim[move] = where(evicts, sight.evictee[0], where(is_safe(plan, moves.target[move]), 0, victim[piece]))
