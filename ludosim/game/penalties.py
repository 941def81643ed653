"""What a third six and third doubles do to the position. Either ends the turn."""

from ludosim.game.events import Event, ThirdDoubles, ThirdSix
from ludosim.game.position import Piece, with_count, with_piece_at
from ludosim.game.state import State
from ludosim.rules.settings import YARD, Settings


def punish(state: State, events: list[Event]) -> State | None:
    """None if the roll that was just counted is to be played."""
    rules, turn = state.table.rules, state.turn
    third_six = turn.sixes == 3 and rules.three_sixes != "allowed"
    third_doubles = turn.doubles == 3 and rules.three_doubles != "allowed"
    if third_six:
        state = _punish_third_six(state, events)
    if third_doubles:
        state = _punish_third_doubles(state, events)
    return state if third_six or third_doubles else None


def _punish_third_six(state: State, events: list[Event]) -> State:
    rule, turn = state.table.rules.three_sixes, state.turn
    piece = Piece(turn.player, turn.last_moved - 1)
    if rule == "undo":
        events.append(ThirdSix(turn.player, None, undone=True))
        return state._replace(position=turn.began_at, captures=with_count(state.captures, turn.player, turn.began_with))
    if (
        rule == "send_back"
        and turn.last_moved
        and state.table.board.on_track(state.position[piece.player][piece.number])
    ):
        events.append(ThirdSix(turn.player, piece))
        return state._replace(position=with_piece_at(state.position, piece, YARD))
    state, leader = _send_back_leaders(state, leaders_lost_to_third_six(state.table.rules))
    events.append(ThirdSix(turn.player, leader))
    return state


def _punish_third_doubles(state: State, events: list[Event]) -> State:
    state, leader = _send_back_leaders(state, int(state.table.rules.three_doubles == "send_back"))
    events.append(ThirdDoubles(state.turn.player, leader))
    return state


def leaders_lost_to_third_six(rules: Settings) -> int:
    return {"send_back_leader": 1, "send_back_all": rules.pieces}.get(rules.three_sixes, 0)


def _send_back_leaders(state: State, most: int) -> tuple[State, Piece | None]:
    """Of the mover's pieces that are out and not home. Also returns the first that goes."""
    player, position = state.turn.player, state.position
    out = [Piece(player, number) for number, at in enumerate(position[player]) if YARD < at < state.table.board.home]
    leaders = sorted(out, key=lambda piece: -state.position[player][piece.number])[:most]
    for piece in leaders:
        position = with_piece_at(position, piece, YARD)
    return state._replace(position=position), next(iter(leaders), None)
