"""All that a player may do with the unplayed dice or a bonus, once the duties have narrowed it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ludosim.game.moves import Move, Refusal, judge
from ludosim.game.position import Piece, Position
from ludosim.rules.settings import START, YARD
from ludosim.rules.table import Table


@dataclass(frozen=True)
class Options:
    # One for each die and piece, in that order. Equal dice and pieces on one square each count.
    moves: tuple[Move, ...] = ()
    refusals: tuple[Refusal, ...] = ()
    duties: tuple[str, ...] = ()  # those that bind, in words
    may_pass: bool = False

    def distinct_moves(self) -> list[Move]:
        """One move for each die or bonus and place of departure, sorted by those two."""
        first_of_kind = {(move.using, move.origin): move for move in reversed(self.moves)}
        return [first_of_kind[kind] for kind in sorted(first_of_kind)]


def find_options(table: Table, position: Position, player: int, dice: tuple[int, ...], bonus: int = 0) -> Options:
    """A bonus that is due comes before any die."""
    verdicts = [
        judge(table, position, Piece(player, number), using, is_bonus=bonus > 0)
        for using in ((bonus,) if bonus else dice)
        for number in range(len(position[player]))
    ]
    moves = [verdict for verdict in verdicts if isinstance(verdict, Move)]
    refusals = [verdict for verdict in verdicts if isinstance(verdict, Refusal)]
    binding = []
    for duty, satisfies in () if bonus else _duties(table, position[player]):
        if any(map(satisfies, moves)):
            binding.append(duty)
            refusals += (Refusal(move.piece, move.using, move.origin, duty) for move in moves if not satisfies(move))
            moves = list(filter(satisfies, moves))
    may_pass = bool(moves) and not table.rules.must_move and not binding
    return Options(tuple(moves), tuple(refusals), tuple(binding), may_pass)


def _duties(table: Table, group: tuple[int, ...]) -> Iterator[tuple[str, Callable[[Move], bool]]]:
    """The duties that are on, in the order in which they narrow the moves."""
    rules = table.rules
    if rules.must_open_blockade and rules.blockades != "none":
        yield (
            "a 6 must open the blockade",
            lambda move: move.using == 6 and move.origin != YARD and group.count(move.origin) >= 2,
        )
    if rules.must_enter:
        yield "a piece must enter", lambda move: move.origin == YARD
    if rules.must_clear_start and YARD in group:
        yield "the start square must be cleared", lambda move: move.origin == START
    if rules.must_capture:
        yield "a capture must be made", lambda move: bool(move.captured)
