"""One piece and one die or bonus: where it goes, what stops it, and what it captures."""

from typing import NamedTuple

from ludosim.game.landing import land
from ludosim.game.path import Illegal, check_the_way, find_path
from ludosim.game.position import Piece, Position, with_count, with_piece_at, write_position
from ludosim.game.state import State
from ludosim.rules.settings import START, YARD


class Move(NamedTuple):
    piece: Piece
    using: int  # the die's face, even where a 6 moves 7, or the sum of two dice, or the bonus
    is_bonus: bool
    origin: int
    landing: int  # where the die or bonus takes it
    jump: int | None  # where it lands a second time, if it jumps
    target: int  # where it ends: the yard if it is sent back, and the center if a captor goes home
    captured: tuple[Piece, ...]
    victims_at: tuple[int, ...]  # their own progress
    comes_home: bool
    position: Position  # after the move ...
    captures: tuple[int, ...]  # ... with each player's count

    @property
    def sent_back(self) -> bool:
        return self.target == YARD

    @property
    def position_text(self) -> str:
        return write_position(self.position, self.captures)


class Refusal(NamedTuple):
    """Why a piece cannot use a die or bonus. Numbers in `reason` are the mover's progress."""

    piece: Piece
    using: int
    origin: int
    reason: str


def try_move(state: State, piece: Piece, using: int) -> Move | Refusal:
    """The move that this piece makes with a die, a sum or a bonus, or why it cannot."""
    origin = state.position[piece.player][piece.number]
    try:
        return _move(state, piece, using, origin)
    except Illegal as reason:
        return Refusal(piece, using, origin, str(reason))


def _move(state: State, piece: Piece, using: int, origin: int) -> Move:
    table, rules, player = state.table, state.table.rules, piece.player
    path = find_path(state, origin, using)
    lifted, landing = with_piece_at(state.position, piece, YARD), path[-1]
    check_the_way(table, lifted, player, path)
    captured, sent_back = land(table, lifted, player, landing, onto_start=origin == YARD and landing == START)
    jump = None if sent_back or (captured and rules.captor_goes_home) else _jump_from(state, landing)
    if jump is not None and jump != landing:
        further, sent_back = land(table, lifted, player, jump)
        captured += further
    if sent_back and origin == YARD:
        raise Illegal(f"a protected piece is on {jump or landing}")
    target = YARD if sent_back else jump or landing
    _check_travelling_blockade(state, piece, target)
    if captured and rules.captor_goes_home:
        target = table.board.center

    after, captures = with_piece_at(lifted, piece, target), state.captures
    victims_at = tuple(lifted[victim.player][victim.number] for victim in captured)
    for victim, at in zip(captured, victims_at, strict=True):
        after = with_piece_at(after, victim, START if rules.captured_to == "start" and at != START else YARD)
    if captured and table.counts_captures:
        captures = with_count(captures, player, captures[player] + len(captured))
    is_bonus, comes_home = state.turn.bonus > 0, origin < table.board.home <= target
    return Move(
        piece, using, is_bonus, origin, landing, jump, target, captured, victims_at, comes_home, after, captures
    )


def _jump_from(state: State, landing: int) -> int | None:
    far = state.table.rules.jumps.get(landing)
    return None if far is None or (far > state.table.board.lap and state.is_locked(state.turn.player)) else far


def _check_travelling_blockade(state: State, piece: Piece, target: int) -> None:
    stood = state.turn.blockades
    if not stood or stood[piece.number] in (YARD, target) or not state.table.board.allows_blockade(target):
        return
    for other, at in enumerate(state.position[piece.player]):
        if other != piece.number and at == target and stood[other] == stood[piece.number]:
            raise Illegal(f"the blockade from {stood[other]} may not form again on {target} in this roll")
