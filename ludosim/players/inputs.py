"""What the network is told about one player: the rows that it picks, and the amounts that it adds.

A hunter of a piece is an opposing one that will pass its square, and the gap is the number of squares between them.
A wall is an opposing blockade on a piece's way.
The exact gap to the nearest hunter, and to the nearest prey, is worth more than any other input but the places.
"""

from typing import NamedTuple

from ludosim.game.ending import points_by_side
from ludosim.game.state import State
from ludosim.players import network
from ludosim.players.network import FARTHEST, FULL, GAPS, HORIZON, MOST_BEHIND, PLACES, ZONES
from ludosim.rules.settings import FACES, MOST_PIECES, SIX, START, YARD


class Inputs(NamedTuple):
    picks: list[int]
    amounts: list[int]


class _Hunt(NamedTuple):
    hunter: int
    origin: int
    hunted: int
    at: int  # the hunted piece's progress
    gap: int
    die: int  # the farthest that one die takes the hunter
    is_later: bool  # the hunter's turn comes after the hunted one's
    is_exposed: bool
    is_wall: bool  # the hunted piece is in a blockade

    @property
    def kind(self) -> int:
        """Exact for two dice, and coarser beyond."""
        if self.gap >= 24:
            return GAPS - 1
        return 2 * (self.gap if self.gap < 12 else 9 + self.gap // 4) + self.is_later


def inputs_of(state: State) -> list[Inputs]:
    """For each player, in seat order."""
    hunts = _hunts(state)
    return [_inputs(state, player, hunts) for player in range(state.table.players)]


def _hunts(state: State) -> list[_Hunt]:
    """Pieces that stand together hunt as one."""
    table, board, found = state.table, state.table.board, []
    for hunter, group in enumerate(state.position):
        die = FACES if YARD in group else table.rules.six_counts
        lap_more = board.lap if board.goes_round and state.is_locked(hunter) else 0
        for hunted in (other for other in range(table.players) if table.are_opposed(hunter, other)):
            is_later = _order(state, hunter) > _order(state, hunted)
            for at in set(filter(board.on_track, state.position[hunted])):
                there = table.progress_at(hunter, table.square(hunted, at))
                is_exposed = _is_exposed(state, hunted, at)
                is_wall = state.position[hunted].count(at) > 1 and board.allows_blockade(at)
                for origin in set(filter(board.on_track, group)) if there <= board.lap else ():
                    gap = there - origin - 1 + (lap_more if there <= origin else 0)
                    if 0 <= gap < FARTHEST:
                        found.append(_Hunt(hunter, origin, hunted, at, gap, die, is_later, is_exposed, is_wall))
    return found


def _inputs(state: State, player: int, hunts: list[_Hunt]) -> Inputs:
    board, rules, group = state.table.board, state.table.rules, sorted(state.position[player])
    picks, totals, unit = [], [0] * network.AMOUNTS, FULL // board.last
    for rank in range(MOST_PIECES):
        at = group[rank] if rank < len(group) else PLACES - 1
        picks.append(network.PLACE + rank * PLACES + at)
        if not board.on_track(at):
            picks += network.HUNTER, network.PREY, network.BEHIND
            if rules.blockades != "none":
                picks.append(network.WALL)
            continue
        hunters = [hunt for hunt in hunts if (hunt.hunted, hunt.at) == (player, at)]
        ahead = [] if at in group[:rank] else [hunt for hunt in hunts if (hunt.hunter, hunt.origin) == (player, at)]
        prey = [hunt for hunt in ahead if hunt.is_exposed]
        exposed, (behind, is_aimed_at) = _is_exposed(state, player, at), _lurkers(state, player, at)
        zone = sum(at > board.lap * each // ZONES for each in range(1, ZONES))
        cover = zone if exposed else ZONES + (not board.shelters(at))
        picks += [
            network.HUNTER + 1 + cover * GAPS + _nearest(hunters),
            network.PREY + 1 + zone * GAPS + _nearest(prey),
            network.BEHIND + 1 + (behind * 3 + (2 if is_aimed_at else not exposed)) * ZONES + zone,
        ]
        if rules.blockades != "none":
            picks.append(network.WALL + 1 + zone * GAPS + _nearest([hunt for hunt in ahead if hunt.is_wall]))
        if exposed:
            near = [hunt.is_later for hunt in hunters if hunt.gap < hunt.die]
            totals[network.SOONER_LOSS] += (min(near.count(False), 3) + is_aimed_at) * at
            totals[network.LATER_LOSS] += min(near.count(True), 3) * at
        totals[network.LASTING_LOSS] += behind * at
    for amount in network.SOONER_LOSS, network.LATER_LOSS:
        totals[amount] = _amount(totals[amount], unit // 3)
    totals[network.LASTING_LOSS] = _amount(totals[network.LASTING_LOSS], unit // (4 * state.table.players))

    way, rival = (
        sum(group),
        max(sum(each) for at, each in enumerate(state.position) if state.table.are_opposed(at, player)),
    )
    # Partners win when the slower is home, which neither's strength can show without the other's way.
    mark = sum(state.position[state.table.partner_of(player)]) if rules.teams else rival
    totals[network.LEAD] = (way - mark) * (unit // rules.pieces)
    totals[network.RIVAL] = (2 * rival - board.last * rules.pieces) * (unit // rules.pieces)
    home = sum(at >= board.home for at in group)
    picks += (
        _turn(state, player, hunts, totals),
        network.STANDING + group.count(YARD) * 10 + home * 2 + state.is_locked(player),
    )
    if rules.rounds:
        totals[network.LATE :] = _clock(state, player)
    return Inputs(picks, totals)


def _turn(state: State, player: int, hunts: list[_Hunt], totals: list[int]) -> int:
    """The player's place in the order of play, and for the mover what is due, with its amounts."""
    turn, board = state.turn, state.table.board
    if player != turn.player:
        return network.TURN + network.MOVERS_TURNS + _order(state, player)
    face = next(iter(turn.dice), 0)
    reached = (hunt for hunt in hunts if hunt.hunter == player and hunt.is_exposed)
    prize = max((h.at for h in reached if h.gap + 1 == (turn.bonus or (h.die if face == SIX else face))), default=0)
    totals[network.DUE] = _amount(sum(turn.dice) + turn.bonus, FULL // 64)
    if prize:
        totals[network.SURE_PRIZE] = prize * (FULL // board.last // 2) + FULL // 2
    sixes = 0 if board.rules.three_sixes == "allowed" else min(turn.sixes, 2)
    goes_on = turn.extra_roll and bool(turn.dice or turn.bonus)
    return network.TURN + sixes * 16 + min(len(turn.dice), 3) * 4 + bool(turn.bonus) * 2 + goes_on


def _clock(state: State, player: int) -> list[int]:
    """How near the last round is, and the lead in points, which weighs the more the nearer it is."""
    table, points = state.table, points_by_side(state)
    has_played = (state.turn.player - state.first_player) % table.players + _order(state, player) >= table.players
    left = max(table.rules.rounds - state.rounds - has_played, 0)
    lead = points.pop(table.side_of(player)) - max(points)

    def within(most: int, turns: int) -> int:
        return max(-most, min(lead, most)) * (FULL // most) if left <= turns else 0

    nearness = (max(turns - left, 0) * (FULL // turns) for turns in (HORIZON, 24, 6))
    return [*nearness, within(255, HORIZON), within(63, 10), within(15, 2)]


def _lurkers(state: State, player: int, at: int) -> tuple[int, bool]:
    """The opposing pieces that have yet to pass this one, in yards too, and whether one could enter onto it."""
    table, behind, is_aimed_at = state.table, 0, False
    for other, group in enumerate(state.position):
        there = table.progress_at(other, table.square(player, at))
        if table.are_opposed(other, player) and there <= table.board.lap and not state.has_finished(other):
            behind += sum(origin < there for origin in group)
            is_aimed_at |= there == START and YARD in group
    return min(behind, MOST_BEHIND), is_aimed_at


def _is_exposed(state: State, player: int, at: int) -> bool:
    board = state.table.board
    return not (board.shelters(at) or (state.position[player].count(at) > 1 and board.pair_protects(at)))


def _nearest(hunts: list[_Hunt]) -> int:
    return min((hunt.kind for hunt in hunts), default=GAPS - 1)


def _order(state: State, player: int) -> int:
    return (player - state.turn.player) % state.table.players


def _amount(total: int, unit: int) -> int:
    return min(total, FULL // unit) * unit
