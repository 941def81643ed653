"""What a strategy sees in a move. All is judged on the state before it, and on where the piece really ends."""

from ludosim.game.moves import Move
from ludosim.game.state import State
from ludosim.rules.settings import START, YARD
from ludosim.strategies.features import MOST_THREATS


def features_of(state: State, move: Move) -> dict[str, int]:
    board, rules, origin, target = state.table.board, state.table.rules, move.origin, move.target
    leaves_pair, joins_pair = _in_pair(state, move, origin), _in_pair(state, move, target)
    threats_left, threats_entered = _threats(state, origin, leaves_pair), _threats(state, target, joins_pair)
    captures, locked, chases = bool(move.captured), state.is_locked(move.piece.player), _chases(state, target)
    gain = max(target - origin, 0)
    return {
        "capture": captures,
        "victim_progress": max(move.victims_at, default=0),
        "progress": origin,
        "enter": origin == YARD,
        "home": move.comes_home,
        "reach_stretch": origin <= board.lap < target,
        "in_stretch": origin > board.lap,
        "reach_safe": board.shelters(target),
        "leave_safe": board.shelters(origin),
        "make_blockade": joins_pair,
        "break_blockade": leaves_pair,
        "larger_die": not move.is_bonus and move.using > min(state.turn.dice),
        "threats_left": threats_left,
        "threats_entered": threats_entered,
        "danger_left": threats_left * origin,
        "danger_entered": threats_entered * target,
        "chase": chases,
        "leave_chase": _chases(state, origin),
        "sent_back": move.sent_back,
        "setback": max(origin - target, 0) if target <= board.lap else 0,
        "gain": gain,
        "jump": max(target - move.landing, 0),
        "unlock": captures and locked,
        "hunt": chases and locked,
        "points": gain + rules.home_points * move.comes_home + rules.capture_points * captures if rules.rounds else 0,
    }


def _in_pair(state: State, move: Move, progress: int) -> bool:
    """Whether another of the mover's pieces stands on this track square, and the rules protect a pair there."""
    others = [at for number, at in enumerate(state.position[move.piece.player]) if number != move.piece.number]
    return progress in others and state.table.board.pair_protects(progress)


def _threats(state: State, progress: int, in_pair: bool) -> int:
    """Opposing pieces at most a roll behind this square, or behind a jump to it. A yard counts once, for its start."""
    table, board, rules, player = state.table, state.table.board, state.table.rules, state.turn.player
    if not board.on_track(progress):
        return 0
    exposed = not (in_pair or board.shelters(progress))
    bars_entry = in_pair and (rules.square_holds == "two" or board.allows_blockade(progress))
    exposed_to_entry = exposed or (rules.entry_captures and not bars_entry)
    count = 0
    for opponent, group in enumerate(state.position):
        there = table.progress_at(opponent, table.square(player, progress))
        if table.are_opposed(opponent, player) and board.on_track(there):
            landings = [there, *(near for near, far in rules.jumps.items() if far == there != near)]
            count += sum(_hunters(state, opponent, landing) for landing in landings) if exposed else 0
            count += exposed_to_entry and there == START and YARD in group and not state.has_finished(opponent)
    return min(count, MOST_THREATS)


def _hunters(state: State, player: int, landing: int) -> int:
    return sum(_ways_to(state, player, at, landing) for at in state.position[player])


def _ways_to(state: State, player: int, origin: int, landing: int) -> int:
    """Whether a track square is at most a roll ahead of a piece: straight on, and by going round."""
    board = state.table.board
    if not board.on_track(origin):
        return 0
    reach = board.reach(YARD not in state.position[player])
    goes_round = board.goes_round and state.is_locked(player)
    return (0 < landing - origin <= reach) + (goes_round and landing + board.lap - origin <= reach)


def _chases(state: State, progress: int) -> bool:
    """Whether an opposing piece that its square does not protect is at most a roll ahead of this place."""
    table, board, player = state.table, state.table.board, state.turn.player
    prey = (
        table.progress_at(player, table.square(opponent, at))
        for opponent, group in enumerate(state.position)
        if table.are_opposed(opponent, player)
        for at in group
        if board.on_track(at) and not board.shelters(at)
    )
    return any(there <= board.lap and _ways_to(state, player, progress, there) for there in prey)
