"""Landing on a place, judged in this order: eviction, which settles it; blockade; room; protection; capture."""

from typing import NamedTuple

from ludosim.game.path import Illegal, check_blockade
from ludosim.game.position import Piece, Position, is_paired, pieces_on
from ludosim.rules.table import Table


class Landing(NamedTuple):
    captured: tuple[Piece, ...] = ()
    sent_back: bool = False


def land(table: Table, lifted: Position, player: int, place: int, is_entry: bool = False) -> Landing:
    rules = table.rules
    standing = pieces_on(table, lifted, player, place)
    if not standing:
        return Landing()
    opposing = [piece for piece in standing if table.are_opposed(piece.player, player)]
    if is_entry and table.board.evicts and len(standing) == 2 and opposing:
        return Landing((min(opposing, key=lambda piece: lifted[piece.player][piece.number]),))
    check_blockade(table, lifted, player, place)
    _check_room(table, player, standing, place)
    if is_entry and rules.entry_captures:
        return Landing(tuple(opposing))
    exposed = tuple(piece for piece in opposing if not _is_protected(table, lifted, piece, standing))
    if len(exposed) == len(opposing) or rules.protected_landing == "shares":
        return Landing(exposed)
    if is_entry or rules.protected_landing == "forbidden":
        raise Illegal(f"a protected piece is on {place}")
    return Landing(sent_back=True)


def _check_room(table: Table, player: int, standing: list[Piece], place: int) -> None:
    if table.rules.square_holds == "one_per_color" and any(piece.player == player for piece in standing):
        raise Illegal(f"its own piece is on {place}")
    if table.rules.square_holds == "two" and len(standing) >= 2:
        raise Illegal(f"two pieces fill {place}")


def _is_protected(table: Table, position: Position, piece: Piece, standing: list[Piece]) -> bool:
    in_safe_pair = table.rules.pairs_safe and is_paired(piece, standing)
    return in_safe_pair or table.board.shelters(position[piece.player][piece.number])
