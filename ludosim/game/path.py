"""The way that a piece takes with a die or a bonus, and what can stop it before it lands."""

from ludosim.game.position import Position, is_paired, pieces_on
from ludosim.game.state import State
from ludosim.rules.board import Board
from ludosim.rules.settings import SIX, START, YARD
from ludosim.rules.table import Table
from ludosim.spelling import join_words


class Illegal(Exception):
    """Why a piece cannot use a die or bonus. Numbers in it are the mover's progress."""


def find_path(state: State, origin: int, using: int) -> list[int]:
    """Every place that the piece steps on, the last one included."""
    board, player, is_bonus = state.table.board, state.turn.player, state.turn.bonus > 0
    if origin == board.center:
        raise Illegal("it is home in the center")
    is_sum = not is_bonus and using not in state.turn.dice
    if origin == YARD:
        _check_entry(state, using, is_sum)
        if not board.rules.entry_advances:
            return [START]
    elif is_sum and not sums_for_lone_piece(state):
        raise Illegal("the sum of the dice only enters")
    sixes = 0 if is_bonus or YARD in state.position[player] else (state.turn.dice if is_sum else (using,)).count(SIX)
    steps = using + sixes * (board.rules.six_counts - SIX)
    if origin <= board.lap < origin + steps and state.is_locked(player):
        return _go_round(board, origin, steps)
    _check_distance(board, origin, steps, is_bonus)
    # A bounce goes in and back out.
    return [min(place, 2 * board.last - place) for place in range(origin + 1, origin + steps + 1)]


def sums_for_lone_piece(state: State) -> bool:
    """Whether the mover's only piece on the board is to play two dice as one move, if it can."""
    turn, board = state.turn, state.table.board
    if board.rules.lone_piece != "sums" or turn.bonus or len(turn.dice) != 2:
        return False
    return sum(YARD < at < board.center for at in state.position[turn.player]) == 1


def check_the_way(table: Table, lifted: Position, player: int, path: list[int]) -> None:
    """What stands on the places that the piece passes."""
    rules, board = table.rules, table.board
    for place in path[:-1] if rules.blockades != "none" else ():
        check_blockade(table, lifted, player, place)
    for place in path[:-1] if not rules.jump_in_stretch else ():
        if board.in_stretch(place) and place in lifted[player]:
            raise Illegal(f"it cannot jump its own piece on {place} in the stretch")
    for place in filter(board.on_track, path[:-1]) if rules.overtaking != "anyone" else ():
        if place in lifted[player]:
            raise Illegal(f"it cannot overtake its own piece on {place}")
        if rules.overtaking == "no_one" and pieces_on(table, lifted, player, place):
            raise Illegal(f"it cannot overtake the piece on {place}")


def check_blockade(table: Table, lifted: Position, player: int, place: int) -> None:
    standing = pieces_on(table, lifted, player, place)
    if len(standing) < 2 or not table.board.allows_blockade(place):
        return
    for piece in standing:
        if is_paired(piece, standing) and (
            table.are_opposed(piece.player, player) or table.rules.blockades == "everyone"
        ):
            raise Illegal(f"blockade on {place}")


def _check_entry(state: State, using: int, is_sum: bool) -> None:
    entry_rolls = state.table.own_rules[state.turn.player].entry_rolls
    if state.turn.bonus:
        raise Illegal("a bonus cannot enter")
    if using not in entry_rolls:
        raise Illegal(f"only a {join_words(entry_rolls, 'or')} enters")
    if is_sum and not state.table.rules.entry_by_sum:
        raise Illegal("the sum of the dice does not enter")


def _go_round(board: Board, origin: int, steps: int) -> list[int]:
    if not board.goes_round:
        raise Illegal("the stretch is locked until a capture")
    if steps >= board.lap:
        raise Illegal(f"the stretch is locked until a capture, and {steps} is a whole lap or more")
    return [(place - START) % board.lap + START for place in range(origin + 1, origin + steps + 1)]


def _check_distance(board: Board, origin: int, steps: int, is_bonus: bool) -> None:
    excess = origin + steps - board.last
    if excess <= 0:
        return
    if not board.bounces or is_bonus or origin >= board.home:
        end = "the center" if board.rules.finish == "center" else "the end of the stretch"
        raise Illegal(f"{steps} is too far: {end} is {board.last - origin} away")
    if not board.in_stretch(board.last - excess):
        raise Illegal("it would bounce back out of the stretch")
