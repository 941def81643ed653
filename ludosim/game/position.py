"""Where all the pieces stand, written `0,0,5,57/0,1,1,30`: a group per player, a progress per piece."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ludosim.errors import InputError
from ludosim.rules.settings import START, YARD
from ludosim.rules.table import Table
from ludosim.spelling import counted, quote

Position = tuple[tuple[int, ...], ...]


class Piece(NamedTuple):
    player: int
    number: int


def starting_position(table: Table) -> Position:
    out, waiting = table.rules.pieces_out, table.rules.pieces - table.rules.pieces_out
    return ((START,) * out + (YARD,) * waiting,) * table.players


def with_piece_at(position: Position, piece: Piece, progress: int) -> Position:
    group = position[piece.player]
    moved = (*group[: piece.number], progress, *group[piece.number + 1 :])
    return (*position[: piece.player], moved, *position[piece.player + 1 :])


def pieces_on(table: Table, position: Position, player: int, progress: int) -> list[Piece]:
    """Everyone on the square that `player` calls `progress`. The yard and the center are no squares."""
    if table.board.in_stretch(progress):
        return [Piece(player, number) for number, at in enumerate(position[player]) if at == progress]
    if not table.board.on_track(progress):
        return []
    square = table.square(player, progress)
    found: list[Piece] = []
    for other, group in enumerate(position):
        there = table.progress_at(other, square)
        if there in group and table.board.on_track(there):
            found += (Piece(other, number) for number, at in enumerate(group) if at == there)
    return found


def is_paired(piece: Piece, on_square: list[Piece]) -> bool:
    return sum(other.player == piece.player for other in on_square) >= 2


def has_won(table: Table, position: Position, player: int) -> bool:
    return sum(progress >= table.board.home for progress in position[player]) >= table.pieces_needed


def write_position(position: Position) -> str:
    return "/".join(",".join(map(str, sorted(group))) for group in position)


def parse_position(text: object) -> Position:
    """The numbers as written. `check_position` judges them."""
    groups = [group.split(",") for group in text.split("/")] if isinstance(text, str) else [[""]]
    if not all(re.fullmatch(r"\s*-?[0-9]{1,9}\s*", item) for group in groups for item in group):
        raise InputError(
            f"position cannot be {quote(text)}. Write each piece's progress, with a / between players, "
            "such as 0,0,5,57/0,1,1,30."
        )
    return tuple(tuple(map(int, group)) for group in groups)


def check_position(table: Table, position: Position) -> None:
    """Refuses a position that the rules cannot hold. It need not be reachable."""
    if fault := next(_faults(table, position), None):
        raise InputError(f"position {fault}")


def _faults(table: Table, position: Position) -> Iterator[str]:
    rules = table.rules
    if len(position) != table.players:
        yield f"has {counted(len(position), 'group')} for {table.players} players. Give each player one."
    for player, group in enumerate(position):
        if len(group) != rules.pieces:
            yield f"gives player {player + 1} {counted(len(group), 'piece')}. List exactly {rules.pieces}."
        for progress in group:
            if not YARD <= progress <= table.board.last:
                yield f"puts player {player + 1} on {progress}. Use a progress from 0 (the yard) to {table.board.last}."
    for player, group in enumerate(position):
        for progress in group:
            crowd = pieces_on(table, position, player, progress)
            own = sum(piece.player == player for piece in crowd)
            count, room = {"one_per_color": (own, 1), "two": (len(crowd), 2)}.get(rules.square_holds, (0, 0))
            if count > room:
                yield (
                    f"has {count} pieces on the square at player {player + 1}'s progress {progress}, "
                    f"more than square_holds: {rules.square_holds} allows. Move one."
                )
        if has_won(table, position, player):
            yield f"is already won by player {player + 1}. Give one from before the game's end."
