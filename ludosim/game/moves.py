"""One piece and one die or bonus: where it goes, what stops it, and what it captures."""

from dataclasses import dataclass
from typing import NamedTuple

from ludosim.game.position import Piece, Position, is_paired, pieces_on, with_piece_at
from ludosim.rules.settings import START, YARD
from ludosim.rules.table import Table
from ludosim.spelling import join_words


@dataclass(frozen=True)
class Move:
    piece: Piece
    using: int  # the die's face, even where a 6 moves 7, or the bonus
    is_bonus: bool
    origin: int
    target: int
    captured: tuple[Piece, ...]
    comes_home: bool
    position: Position  # after the move


class Refusal(NamedTuple):
    """Why a piece cannot use a die or bonus. Numbers in `reason` are the mover's progress."""

    piece: Piece
    using: int
    origin: int
    reason: str


def judge(table: Table, position: Position, piece: Piece, using: int, is_bonus: bool) -> Move | Refusal:
    origin = position[piece.player][piece.number]
    lifted = with_piece_at(position, piece, YARD)
    steps = using if is_bonus else _steps_of_die(table, position[piece.player], using)
    reason = _cannot_start(table, origin, using, is_bonus) or _too_far(table, origin, steps, is_bonus)
    if reason:
        return Refusal(piece, using, origin, reason)

    path = _path(table, origin, steps)
    target = path[-1]
    standing = pieces_on(table, lifted, piece.player, target)
    captured = _evicted(table, position, piece.player, standing) if origin == YARD else ()
    if not captured:
        reason = (
            _blockade(table, lifted, piece.player, path)
            or _jump_in_stretch(table, lifted[piece.player], path)
            or _no_room(table, piece.player, standing, target)
        )
        if reason:
            return Refusal(piece, using, origin, reason)
        captured = _captured(table, piece.player, standing, target)

    after = with_piece_at(position, piece, target)
    for victim in captured:
        after = with_piece_at(after, victim, YARD)
    return Move(piece, using, is_bonus, origin, target, captured, origin < table.board.home <= target, after)


def _steps_of_die(table: Table, group: tuple[int, ...], face: int) -> int:
    return table.rules.six_counts if face == 6 and YARD not in group else face


def _cannot_start(table: Table, origin: int, using: int, is_bonus: bool) -> str | None:
    if origin == table.board.center:
        return "it is home in the center"
    if origin == YARD and is_bonus:
        return "a bonus cannot enter"
    if origin == YARD and using not in table.rules.entry_rolls:
        return f"only a {join_words(table.rules.entry_rolls, 'or')} enters"
    return None


def _too_far(table: Table, origin: int, steps: int, is_bonus: bool) -> str | None:
    excess = origin + steps - table.board.last
    if origin == YARD or excess <= 0:
        return None
    if table.board.bounces and not is_bonus:
        return (
            None if table.board.in_stretch(table.board.center - excess) else "it would bounce back out of the stretch"
        )
    end = "the center" if table.rules.finish == "center" else "the end of the stretch"
    return f"{steps} is too far: {end} is {table.board.last - origin} away"


def _path(table: Table, origin: int, steps: int) -> list[int]:
    """Every place that the piece steps on, the last one included. A bounce goes in and back out."""
    if origin == YARD:
        return [START]
    return [min(place, 2 * table.board.center - place) for place in range(origin + 1, origin + steps + 1)]


def _evicted(table: Table, position: Position, player: int, standing: list[Piece]) -> tuple[Piece, ...]:
    opposing = [piece for piece in standing if piece.player != player]
    if not (table.board.evicts and len(standing) == 2 and opposing):
        return ()
    return (min(opposing, key=lambda piece: position[piece.player][piece.number]),)


def _blockade(table: Table, lifted: Position, player: int, path: list[int]) -> str | None:
    if table.rules.blockades == "none":
        return None
    for place in path:
        standing = pieces_on(table, lifted, player, place)
        for piece in standing:
            if is_paired(piece, standing) and (piece.player != player or table.rules.blockades == "everyone"):
                return f"blockade on {place}"
    return None


def _jump_in_stretch(table: Table, others: tuple[int, ...], path: list[int]) -> str | None:
    if table.rules.jump_in_stretch:
        return None
    jumped = [place for place in path[:-1] if table.board.in_stretch(place) and place in others]
    return f"it cannot jump its own piece on {jumped[0]} in the stretch" if jumped else None


def _no_room(table: Table, player: int, standing: list[Piece], target: int) -> str | None:
    if table.rules.square_holds == "one_per_color" and any(piece.player == player for piece in standing):
        return f"its own piece is on {target}"
    if table.rules.square_holds == "two" and len(standing) >= 2:
        return f"two pieces fill {target}"
    return None


def _captured(table: Table, player: int, standing: list[Piece], target: int) -> tuple[Piece, ...]:
    if table.board.is_safe(target):
        return ()
    opposing = [piece for piece in standing if piece.player != player]
    return tuple(piece for piece in opposing if not (table.rules.pairs_safe and is_paired(piece, standing)))
