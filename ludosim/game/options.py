"""All that a player may do with the unplayed dice or a bonus, once the duties have narrowed it."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ludosim.game.moves import Move, Refusal, try_move
from ludosim.game.path import sums_for_lone_piece
from ludosim.game.position import Piece
from ludosim.game.state import State
from ludosim.rules.board import Board
from ludosim.rules.settings import SIX, START, YARD


class Options(NamedTuple):
    # One for each number on offer and each piece, in that order. Pieces on one square each count.
    moves: tuple[Move, ...] = ()
    refusals: tuple[Refusal, ...] = ()
    duties: tuple[str, ...] = ()  # those that bind, in words
    may_pass: bool = False

    def distinct_moves(self) -> list[Move]:
        """One move for each die or bonus and place of departure, sorted by those two."""
        return sorted(first_of_each_kind(self.moves), key=lambda move: (move.using, move.origin))


def first_of_each_kind(moves: Iterable[Move]) -> list[Move]:
    kinds: dict[tuple[int, int], Move] = {}
    return [move for move in moves if kinds.setdefault((move.using, move.origin), move) is move]


def find_options(state: State) -> Options:
    table, turn = state.table, state.turn
    group = state.position[turn.player]
    verdicts = [
        try_move(state, Piece(turn.player, number), using) for using in on_offer(state) for number in range(len(group))
    ]
    if sums_for_lone_piece(state):
        verdicts = _without_splits(verdicts, sum(turn.dice))
    moves = [verdict for verdict in verdicts if isinstance(verdict, Move)]
    refusals = [verdict for verdict in verdicts if isinstance(verdict, Refusal)]
    binding = []
    for duty, satisfies in () if turn.bonus else _duties(table.board, group, turn.dice):
        if any(map(satisfies, moves)):
            binding.append(duty)
            refusals += (Refusal(move.piece, move.using, move.origin, duty) for move in moves if not satisfies(move))
            moves = list(filter(satisfies, moves))
    may_pass = bool(moves) and not table.rules.must_move and not binding
    return Options(tuple(moves), tuple(refusals), tuple(binding), may_pass)


def on_offer(state: State) -> tuple[int, ...]:
    """The bonus that is due, or else the faces, and their sum where it can enter or a lone piece plays it.

    Two equal dice each count, which is fair to both. Beside a sum, or other dice, a face counts once.
    """
    turn, own = state.turn, state.table.own_rules[state.turn.player]
    if turn.bonus:
        return (turn.bonus,)
    total = sum(turn.dice)
    enters = own.entry_by_sum and len(turn.dice) == 2 and total in own.entry_rolls
    if (enters and YARD in state.position[turn.player]) or sums_for_lone_piece(state):
        return (*dict.fromkeys(turn.dice), total)
    return turn.dice if len(turn.dice) <= 2 else tuple(dict.fromkeys(turn.dice))


def in_blockades(board: Board, group: tuple[int, ...]) -> tuple[int, ...]:
    """The progress of each of a player's pieces that is in a blockade, and 0 for the others."""
    return tuple(at if group.count(at) >= 2 and board.allows_blockade(at) else YARD for at in group)


def _without_splits(verdicts: list[Move | Refusal], total: int) -> list[Move | Refusal]:
    """A piece on the board that can play the sum has no other move."""
    lone = [each.piece for each in verdicts if isinstance(each, Move) and each.using == total and each.origin != YARD]
    return [
        Refusal(each.piece, each.using, each.origin, f"a lone piece plays both dice as one move of {total}")
        if isinstance(each, Move) and each.piece in lone and each.using != total
        else each
        for each in verdicts
    ]


def _duties(
    board: Board, group: tuple[int, ...], dice: tuple[int, ...]
) -> Iterator[tuple[str, Callable[[Move], bool]]]:
    """The duties that are on, in the order in which they narrow the moves."""
    rules = board.rules
    sixes = {SIX} if rules.must_open_blockade and SIX in dice else set()
    doubles = {die for die in dice if rules.doubles_open_blockade and dice.count(die) > 1}
    if openers := sixes | doubles:
        yield (
            f"{'a 6' if openers == sixes else 'doubles'} must open the blockade",
            lambda move: move.using in openers and in_blockades(board, group)[move.piece.number] != YARD,
        )
    if rules.must_enter:
        yield "a piece must enter", lambda move: move.origin == YARD
    if rules.must_clear_start and YARD in group:
        yield "the start square must be cleared", lambda move: move.origin == START
    if rules.must_capture:
        yield "a capture must be made", lambda move: bool(move.captured)
