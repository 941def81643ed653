"""What weights can see in a move. All is judged on the state before it, and on where the piece really ends."""

from collections.abc import Callable
from typing import NamedTuple

from ludosim.game.moves import Move
from ludosim.game.state import State
from ludosim.rules.settings import (
    LONGEST_STRETCH,
    LONGEST_TRACK,
    MOST_CAPTURE_POINTS,
    MOST_HOME_POINTS,
    START,
    YARD,
    Settings,
    landing_on_pair,
)

MOST_THREATS = 3
PASS = "pass"
DISTINCT = "distinct"
_LONGEST_WAY = LONGEST_TRACK + LONGEST_STRETCH + 1


class Feature(NamedTuple):
    most: int  # the least is 0
    meaning: str
    shows: Callable[[Settings], object] = lambda rules: True  # false under rules in which it is always 0


def _has_safety(rules: Settings) -> bool:
    return bool(rules.safe_squares) or rules.own_start_safe


def _has_pairs(rules: Settings) -> bool:
    return rules.square_holds == "two" or (
        rules.square_holds == "any" and (rules.blockades != "none" or rules.pairs_safe)
    )


def _sends_back(rules: Settings) -> bool:
    return "sent_back" in (rules.protected_landing, landing_on_pair(rules))


def _sets_back(rules: Settings) -> bool:
    goes_round = rules.capture_to_finish and rules.locked_piece == "goes_round"
    return _sends_back(rules) or goes_round or any(far < near for near, far in rules.jumps.items())


# Both engines work the features out in this order.
_OF_SQUARES = {
    "capture": Feature(1, "The move captures."),
    "victim_progress": Feature(LONGEST_TRACK, "The progress of the most advanced piece that it captures."),
    "progress": Feature(LONGEST_TRACK + LONGEST_STRETCH, "The piece's progress before it moves."),
    "enter": Feature(1, "The piece leaves the yard."),
    "home": Feature(1, "The piece comes home."),
    "reach_stretch": Feature(1, "The piece leaves the track for its stretch or the center."),
    "in_stretch": Feature(1, "The piece is in its stretch before it moves."),
    "reach_safe": Feature(1, "The piece lands on a safe square.", _has_safety),
    "leave_safe": Feature(1, "The piece leaves a safe square.", _has_safety),
    "make_blockade": Feature(1, "The piece joins one of its color, where pairs block or are safe.", _has_pairs),
    "break_blockade": Feature(1, "The piece leaves one of its color, where pairs block or are safe.", _has_pairs),
    "larger_die": Feature(1, "The move uses the larger of two unplayed dice.", lambda rules: rules.dice == 2),
    "threats_left": Feature(MOST_THREATS, "Opposing pieces that could hit the square that it leaves, up to 3."),
    "threats_entered": Feature(MOST_THREATS, "Opposing pieces that could hit the square that it lands on, up to 3."),
    "danger_left": Feature(MOST_THREATS * LONGEST_TRACK, "threats_left times the progress that would be lost."),
    "danger_entered": Feature(MOST_THREATS * LONGEST_TRACK, "threats_entered times the progress that would be lost."),
    "chase": Feature(1, "The piece lands at most a roll behind an opposing piece that it could capture."),
    "leave_chase": Feature(1, "The piece was at most a roll behind an opposing piece that it could capture."),
}
# What a move wins or loses besides its squares. Most games never show these, and then they cost nothing.
GAINS = {
    "sent_back": Feature(1, "The piece lands on a protected one, and ends in its yard.", _sends_back),
    "setback": Feature(LONGEST_TRACK, "The progress lost by being sent back, jumping back or going round.", _sets_back),
    "gain": Feature(_LONGEST_WAY, "The progress that the piece gains."),
    "jump": Feature(_LONGEST_WAY, "The part of that which comes from a jump.", lambda rules: rules.jumps),
    "unlock": Feature(1, "The move captures, and so unlocks the stretch.", lambda rules: rules.capture_to_finish),
    "hunt": Feature(1, "As chase, while the player is locked.", lambda rules: rules.capture_to_finish),
    "points": Feature(
        _LONGEST_WAY + MOST_HOME_POINTS + MOST_CAPTURE_POINTS,
        "Under rounds: gain, plus the points for coming home and for a capture.",
        lambda rules: rules.rounds,
    ),
}
FEATURES = _OF_SQUARES | GAINS
WEIGHABLE = FEATURES | {
    PASS: Feature(1, "Ending the turn, where the rules allow it. Without a weight, it never does."),
    DISTINCT: Feature(1, "No feature: with any weight but 0, equal moves count once when a tie is broken."),
}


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
        "jump": max(move.jump - move.landing, 0) if move.jump and not move.sent_back else 0,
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
