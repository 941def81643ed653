"""The text beside the board: the mover, their pieces, the players, the faces rolled and the log."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ludosim.game.moves import Move
from ludosim.game.narration import place_name
from ludosim.game.position import Piece
from ludosim.rules.table import Table
from ludosim.spelling import printable
from ludosim.tui.drawing import palette
from ludosim.tui.drawing.board import CAPTURE_MARK, key_of
from ludosim.tui.drawing.palette import clickable, ink
from ludosim.tui.drawing.scene import Scene
from ludosim.tui.state.log import Entry
from ludosim.tui.state.players import Player, clip

_MUTED = ink(palette.MUTED)
_PLACES_WIDTH = 16
_COUNTS_WIDTH = 30


def draw_mover(scene: Scene, width: int) -> Text:
    player = scene.players[scene.mover]
    name = _padded(f" {palette.shape(player.seat)} {player.label}", width)
    about = f" {player.color}, {player.kind}"
    with_strategy = f"{about}, {printable(player.strategy)}"
    if player.strategy and not player.human and cell_len(with_strategy) <= width:
        about = with_strategy
    return Text.assemble((name, palette.solid(palette.seat_color(player.seat))), "\n", about)


def draw_pieces(scene: Scene, width: int) -> Text:
    """A line for each of the mover's pieces, with its move if it has one."""
    moves = {move.piece: move for move in scene.moves}
    pieces = [Piece(scene.mover, number) for number in range(len(scene.position[scene.mover]))]
    return _lines(_draw_piece(scene, piece, moves.get(piece), width) for piece in pieces)


def draw_players(scene: Scene, width: int) -> Text:
    return _lines(_draw_seat(scene, seat, width) for seat in range(1, scene.table.rules.arms + 1))


def draw_faces(players: Sequence[Player], faces: Sequence[Sequence[int]], width: int) -> Text:
    """How often each player has rolled each face, beside what fair dice would give."""
    name_width = width - _COUNTS_WIDTH
    heading = Text(_padded("Faces", name_width) + _columns(range(1, 7)) + "  fair", _MUTED)
    rows = (
        Text.assemble(_name(player, name_width), _columns(counts), (f" {sum(counts) / 6:>5.1f}", _MUTED))
        for player, counts in zip(players, faces, strict=True)
    )
    return _lines([heading, *rows])


def draw_entry(players: Sequence[Player], entry: Entry) -> Text:
    if entry.player is None:
        return Text(f"  {entry.text}")
    seat = players[entry.player].seat
    return Text.assemble((palette.shape(seat), palette.seat_ink(seat)), " ", entry.text)


def draw_button(key: str, label: str, action: str) -> Text:
    ground = ink(None, palette.PANEL) + clickable(action)
    return Text.assemble((f" {key} ", ground + ink(palette.ACCENT, bold=True)), (f"{label} ", ground))


def _draw_piece(scene: Scene, piece: Piece, move: Move | None, width: int) -> Text:
    text = f"{key_of(piece)}  {_place(scene.table, scene.position[piece.player][piece.number])}"
    if move:
        text += f" → {_place(scene.table, move.target)}"
        text += "".join(f" {CAPTURE_MARK}{palette.shape(scene.table.seats[each.player])}" for each in move.captured)
    if scene.choice and scene.choice.cursor == piece.number:
        pointer, style = "▸", ink(palette.ACCENT if move else palette.MUTED, palette.PANEL, bold=True)
    else:
        pointer, style = " ", ink(palette.TEXT, bold=True) if move else _MUTED
    return Text.assemble((_padded(pointer + text, width), style + clickable(f"screen.move({piece.number})")))


def _draw_seat(scene: Scene, seat: int, width: int) -> Text:
    number = scene.player_at(seat)
    if number is None or not scene.is_playing(seat):
        name, status = (Player(seat).label, "absent") if number is None else (scene.players[number].label, "resigned")
        return Text(f"{_padded(f'{palette.outline(seat)} {name}', width - len(status) - 1)} {status}", palette.ABSENT)
    home = f" {scene.pieces_home(number)}/{scene.table.pieces_needed[number]} home"
    places = _columns(scene.position[number]) + " " if width >= 2 * _PLACES_WIDTH + len(home) else ""
    return Text.assemble(_name(scene.players[number], width - len(places + home)), (places, _MUTED), home)


def _name(player: Player, width: int) -> Text:
    return Text(_padded(f"{palette.shape(player.seat)} {player.label}", width), palette.seat_ink(player.seat))


def _place(table: Table, progress: int) -> str:
    return place_name(table, progress).removeprefix("the ")


def _columns(numbers: Iterable[int]) -> str:
    return "".join(f" {number:>3}" for number in numbers)


def _padded(text: str, width: int) -> str:
    return set_cell_size(clip(text, width), width)


def _lines(lines: Iterable[Text]) -> Text:
    return Text("\n").join(lines)
