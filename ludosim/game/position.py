"""Where all the pieces stand, written `0,0,5,57/0,1,1,30x2`: a group per player, a progress per piece.

An `xN` is the number of pieces that the player has captured. A player who has resigned has no pieces, written `-`.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ludosim.errors import InputError
from ludosim.rules.settings import START, YARD, written
from ludosim.rules.table import Table
from ludosim.spelling import counted, join_words, quote

Position = tuple[tuple[int, ...], ...]

MOST_CAPTURES = 65_535
_NUMBER = r"\s*-?[0-9]{1,9}\s*"
_GROUP = re.compile(rf"({_NUMBER}(?:,{_NUMBER})*|-)(?:[xX×]\s*([0-9]{{1,9}})\s*)?")


class Piece(NamedTuple):
    player: int
    number: int


def starting_position(table: Table) -> Position:
    return tuple((START,) * own.pieces_out + (YARD,) * (own.pieces - own.pieces_out) for own in table.own_rules)


def with_group(position: Position, player: int, group: tuple[int, ...]) -> Position:
    return (*position[:player], group, *position[player + 1 :])


def with_piece_at(position: Position, piece: Piece, progress: int) -> Position:
    return with_group(position, piece.player, with_count(position[piece.player], piece.number, progress))


def with_count(counts: tuple[int, ...], index: int, count: int) -> tuple[int, ...]:
    return (*counts[:index], count, *counts[index + 1 :])


def pieces_on(table: Table, position: Position, player: int, progress: int) -> list[Piece]:
    """Everyone on the square that `player` calls `progress`. The yard and the center are no squares."""
    board = table.board
    if not board.on_track(progress):
        in_stretch = board.in_stretch(progress)
        return [Piece(player, number) for number, at in enumerate(position[player]) if at == progress and in_stretch]
    square = table.square(player, progress)
    found: list[Piece] = []
    for other, group in enumerate(position):
        there = table.progress_at(other, square)
        if there in group and board.on_track(there):
            found += (Piece(other, number) for number, at in enumerate(group) if at == there)
    return found


def is_paired(piece: Piece, on_square: list[Piece]) -> bool:
    return sum(other.player == piece.player for other in on_square) >= 2


def has_finished(table: Table, position: Position, player: int) -> bool:
    home = table.board.home
    return sum(progress >= home for progress in position[player]) >= table.pieces_needed[player]


def write_position(position: Position, captures: Sequence[int] = (), in_order: bool = False) -> str:
    """Each group is sorted, unless the pieces are wanted `in_order` of their numbers."""
    groups = (",".join(map(str, group if in_order else sorted(group))) or "-" for group in position)
    counts = captures or [0] * len(position)
    return "/".join(f"{group}x{count}" if count else group for group, count in zip(groups, counts, strict=True))


def parse_position(text: object) -> tuple[Position, tuple[int, ...]]:
    """The pieces as written, and each player's captures. `check_position` judges the pieces."""
    matches = [_GROUP.fullmatch(group) for group in (text.split("/") if isinstance(text, str) else [""])]
    groups = [match for match in matches if match]
    if len(groups) < len(matches):
        raise InputError(
            f"position cannot be {quote(text)}. Write each piece's progress, with a / between players, "
            "such as 0,0,5,57/0,1,1,30."
        )
    captures = tuple(int(group[2] or 0) for group in groups)
    if max(captures) > MOST_CAPTURES // 2:
        raise InputError(f"position has x{max(captures)}. Give at most {MOST_CAPTURES // 2} captures.")
    return tuple(() if group[1] == "-" else tuple(map(int, group[1].split(","))) for group in groups), captures


def check_position(table: Table, position: Position, may_be_over: bool = False, may_resign: bool = False) -> None:
    """Refuses a position that the rules cannot hold. It need not be reachable."""
    if fault := next(_faults(table, position, may_resign), None) or (not may_be_over and _ended(table, position)):
        raise InputError(f"position {fault}")


def _faults(table: Table, position: Position, may_resign: bool) -> Iterator[str]:
    rules, last = table.rules, table.board.last
    if len(position) != table.players:
        yield f"has {counted(len(position), 'group')} for {table.players} players. Give each player one."
    for player, group in enumerate(position):
        if len(group) != rules.pieces and (group or not may_resign):
            yield f"gives player {player + 1} {counted(len(group), 'piece')}. List exactly {rules.pieces}."
        for progress in group:
            if not YARD <= progress <= last:
                yield f"puts player {player + 1} on {progress}. Use a progress from 0 (the yard) to {last}."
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
            if own > 1 and not table.board.allows_stack(progress):
                yield (
                    f"has {own} pieces of player {player + 1} on {progress}, a {table.board.kind_of(progress)} square, "
                    f"but stacks_on is {written(rules.stacks_on)}. Move one."
                )


def _ended(table: Table, position: Position) -> str | None:
    sides = [table.members(side) for side in range(table.sides)]
    done = [side for side in sides if all(has_finished(table, position, player) for player in side)]
    if len(done) < table.places_needed:
        return None
    winners = join_words(player + 1 for player in done[0])
    return f"is already won by player{'s' * table.rules.teams} {winners}. Give one from before the game's end."
