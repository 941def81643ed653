"""The sampled measures: who leads, and where pieces fall. Twin of `drama_of` in `game/record.py`."""

from numba import int16, int64, uint8

from ludosim.engine.kernel.action import Played
from ludosim.engine.kernel.board import wrap
from ludosim.engine.kernel.lanes import Bytes, Mask, Words, convert, every, lanes_set, lowest_bit, ones, step, where
from ludosim.engine.kernel.memory import Rows, rows
from ludosim.engine.kernel.state import MOVER, PIECES, Counters, Drama, Games
from ludosim.engine.layout import LEAD_CHANGES, PARKED, Plan
from ludosim.rules.settings import START

# The rows of `Drama.lead`. LEADER and FIRST_HALFWAY count players from 1, with 0 for nobody yet.
LEADER, FIRST_HALFWAY, LANDING, TAKEN, LEAD_ROWS = range(5)


@step
def goal_of(plan: Plan) -> int:
    return plan.pieces_needed * plan.home


@step
def standing_of(plan: Plan, at: Rows, player: int) -> Words:
    ranked = rows(PIECES, at[0])
    for piece in range(PIECES):
        progress = at[player * PIECES + piece]
        ranked[piece] = where(progress == PARKED, 0, min(progress, plan.home))
    for high, low in (0, 1), (2, 3), (0, 2), (1, 3), (1, 2):  # a sorting network
        ranked[high], ranked[low] = max(ranked[high], ranked[low]), min(ranked[high], ranked[low])
    standing = every(0, int16)
    for piece in range(PIECES):
        if piece < plan.pieces_needed:
            standing += convert(ranked[piece], int16)
    return standing


@step
def watch_the_lead(plan: Plan, games: Games, counters: Counters, drama: Drama, turn_over: Mask) -> None:
    lead, mover = drama.lead, games.turn[MOVER]
    best, second, places_on = standing_of(plan, games.at, 0), every(-1, int16), every(0, uint8)
    halfway = (best + best >= goal_of(plan)) & (lead[FIRST_HALFWAY] == 0)
    lead[FIRST_HALFWAY] = where(halfway, mover + 1, lead[FIRST_HALFWAY])
    for player in range(1, plan.players):
        standing = standing_of(plan, games.at, player)
        places_on = where(standing > best, player, places_on)
        best, second = max(best, standing), max(second, min(best, standing))
    leader = where(turn_over & (best > second), wrap(mover + places_on, plan.players) + 1, lead[LEADER])
    counters.recent[LEAD_CHANGES] += ones((lead[LEADER] != 0) & (leader != lead[LEADER]))
    lead[LEADER], drama.runner_up[0] = leader, second


@step
def mark_captures(plan: Plan, games: Games, drama: Drama, played: Played, taken: Bytes) -> None:
    drama.lead[LANDING], drama.lead[TAKEN] = wrap(played.target - START + games.start[0], plan.track), taken
    lanes = lanes_set(taken != 0)
    while lanes:
        lane = lowest_bit(lanes)
        drama.captures[int64(drama.lead[LANDING, lane]), lane] += drama.lead[TAKEN, lane]
        lanes &= lanes - 1
