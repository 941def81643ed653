"""What the mover sees before any die is tried: squares, blockades, and who could be captured or evicted."""

from numba import uint8

from ludosim.engine.kernel.board import another_is_on, on_track, others, wrap
from ludosim.engine.kernel.lanes import Bytes, every, ones, step, where
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.state import NOWHERE, PIECES, Games, Sight
from ludosim.engine.layout import Plan
from ludosim.rules.settings import START


@step
def look_around(plan: Plan, games: Games, sight: Sight) -> None:
    if plan.uneven_seats:
        measure_seats(plan, games)
    locate_pieces(plan, games.at, games.offset, sight.square)
    if plan.blockades:
        find_blockades(plan, games.at, sight)
    if plan.pairs_safe:
        find_prey(plan, sight)
    if plan.entry_evicts:
        find_evictee(plan, games.at, sight)


@step
def measure_seats(plan: Plan, games: Games) -> None:
    for player in range(1, plan.players):
        ahead = games.start[player] - games.start[0]
        games.offset[player] = min(ahead, ahead + plan.track)


@step
def locate_pieces(plan: Plan, at: Rows, offset: Rows, square: Rows) -> None:
    for piece in range(PIECES):
        square[piece] = where(at[piece] < plan.center, at[piece] - START, NOWHERE)
    for player in range(1, plan.players):
        for piece in range(PIECES):
            place = player * PIECES + piece
            ahead = wrap(at[place] - START + offset[player], plan.track)
            square[place] = where(on_track(plan, at[place]), ahead, NOWHERE)


@step
def pair_among(a: Bytes, b: Bytes, c: Bytes) -> Bytes:
    """The square that two of three pieces share, or NOWHERE."""
    return where((a == b) | (a == c), a, where(b == c, b, NOWHERE))


@step
def pairs_of(square: Rows, player: int) -> tuple[Bytes, Bytes]:
    """Four pieces make two pairs at most: one with the first piece, and one without it."""
    first = square[player * PIECES]
    a, b, c = others(square, player, 0)
    return where(another_is_on(square, player, 0, first), first, NOWHERE), pair_among(a, b, c)


@step
def find_blockades(plan: Plan, at: Rows, sight: Sight) -> None:
    """A blockade behind a piece, or under it, wraps round to a distance that no move covers."""
    free = rows(PIECES, at[0])
    for piece in range(PIECES):
        free[piece] = every(NOWHERE, uint8)
    if plan.own_blockades_stop:
        one, another = pairs_of(sight.square, 0)
        for piece in range(PIECES):
            free[piece] = min(one - at[piece], another - at[piece])
    for player in range(1, plan.players):
        one, another = pairs_of(sight.square, player)
        one, another = on_the_way(plan, one), on_the_way(plan, another)
        for piece in range(PIECES):
            free[piece] = min(free[piece], min(one - at[piece], another - at[piece]))
    for piece in range(PIECES):
        sight.free[piece] = free[piece]


@step
def on_the_way(plan: Plan, square: Bytes) -> Bytes:
    """NOWHERE in place of a track square that the mover skips."""
    return where(square < plan.lap, square, NOWHERE)


@step
def find_prey(plan: Plan, sight: Sight) -> None:
    for player in range(1, plan.players):
        for piece in range(PIECES):
            square = sight.square[player * PIECES + piece]
            protected = another_is_on(sight.square, player, piece, square)
            sight.prey[player * PIECES + piece] = where(protected, NOWHERE, square)


@step
def prey_of(plan: Plan, sight: Sight) -> Rows:
    return sight.prey if plan.pairs_safe else sight.square


@step
def find_evictee(plan: Plan, at: Rows, sight: Sight) -> None:
    """Of the opponents on the mover's start, the last in turn has come the shortest way."""
    crowd = evictee = every(0, uint8)
    for piece in range(PIECES):
        crowd += ones(at[piece] == START)
    for player in range(1, plan.players):
        for piece in range(PIECES):
            on_start = sight.square[player * PIECES + piece] == 0
            crowd += ones(on_start)
            evictee = where(on_start, at[player * PIECES + piece], evictee)
    sight.evictee[0] = where(crowd == 2, evictee, 0)
