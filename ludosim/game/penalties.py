"""What a third six and third doubles do to the position. Either ends the turn."""

from ludosim.game.events import Event, ThirdDoubles, ThirdSix
from ludosim.game.position import Piece, with_count, with_piece_at
from ludosim.game.state import State
from ludosim.rules.settings import YARD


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
    events.append(ThirdSix(turn.player, None))
    return state


def _punish_third_doubles(state: State, events: list[Event]) -> State:
    player = state.turn.player
    group = state.position[player]
    farthest = max((at for at in group if at < state.table.board.home), default=YARD)
    if state.table.rules.three_doubles == "send_back" and farthest != YARD:
        piece = Piece(player, group.index(farthest))
        events.append(ThirdDoubles(player, piece))
        return state._replace(position=with_piece_at(state.position, piece, YARD))
    events.append(ThirdDoubles(player, None))
    return state
