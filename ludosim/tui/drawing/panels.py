"""The text beside the board: the mover, their pieces, the buttons and the log."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ludosim.game.moves import Move
from ludosim.game.narration import place_name, side_name
from ludosim.game.position import Piece
from ludosim.rules.table import Table
from ludosim.spelling import printable
from ludosim.tui.drawing import palette, signs
from ludosim.tui.drawing.board import key_of
from ludosim.tui.drawing.palette import clickable, ink
from ludosim.tui.drawing.scene import Scene
from ludosim.tui.state.log import Entry
from ludosim.tui.state.players import Player, clip

_WIDEST_LINE = 34  # so that a move's chance stays near it
MUTED = palette.ink(palette.MUTED)


def draw_mover(scene: Scene, width: int) -> Text:
    """Or, at the end, who has won."""
    if scene.state.over:
        return _draw_ending(scene, width)
    player, turn = scene.players[scene.mover], scene.state.turn
    name = padded(f" {palette.shape(player.seat)} {player.label}", width)
    about = f" {player.color}, {player.kind}"
    with_strategy = f"{about}, {printable(player.strategy)}"
    if turn.helping and turn.player == scene.mover:
        about = f" on {scene.players[scene.table.partner_of(turn.player)].label}'s turn"
    elif player.strategy and not player.human and cell_len(with_strategy) <= width:
        about = with_strategy
    return Text.assemble((name, palette.solid(palette.seat_color(player.seat))), "\n", padded(about, width))


def draw_pieces(scene: Scene, width: int) -> Text:
    """A line for each of the mover's pieces, with its move if it has one."""
    moves = {move.piece: move for move in scene.moves}
    pieces = [Piece(scene.mover, number) for number in range(len(scene.position[scene.mover]))]
    wins = " wins" if moves and scene.choice and scene.choice.chances else ""
    heading = Text(padded("piece at → to" if moves else "piece at", min(width, _WIDEST_LINE) - len(wins)) + wins, MUTED)
    return stacked([heading, *(_draw_piece(scene, piece, moves.get(piece), width) for piece in pieces)])


def draw_entry(players: Sequence[Player], entry: Entry) -> Text:
    if entry.player is None:
        return Text(f"  {entry.text}")
    seat = players[entry.player].seat
    return Text.assemble((palette.shape(seat), palette.seat_ink(seat)), " ", entry.text)


def draw_button(key: str, label: str, action: str) -> Text:
    ground = ink(None, palette.PANEL) + clickable(action)
    return Text.assemble((f" {key} ", ground + ink(palette.ACCENT, bold=True)), (f"{label} ", ground))


def _draw_ending(scene: Scene, width: int) -> Text:
    winner, names = scene.state.winner, [player.label for player in scene.players]
    about = "unfinished" if winner is None else f"won by {side_name(scene.table, winner, names)}"
    color = palette.ACCENT if winner is None else palette.seat_color(scene.table.seats[winner])
    return Text.assemble((padded(" Game Over", width), palette.solid(color)), "\n", padded(f" {about}", width))


def _draw_piece(scene: Scene, piece: Piece, move: Move | None, width: int) -> Text:
    way = _place(scene.table, scene.position[piece.player][piece.number]) + (_way(scene.table, move) if move else "")
    if scene.choice and scene.choice.cursor == piece.number:
        pointer, style = "▸", ink(palette.ACCENT if move else palette.MUTED, palette.PANEL, bold=True)
    else:
        pointer, style = " ", ink(palette.TEXT, bold=True) if move else MUTED
    text = f"{pointer}{key_of(piece)}    {way}"
    chance = scene.choice.chances.get(move) if scene.choice and move else None
    end = "" if chance is None else f" {chance:.1%}"
    if cell_len(text + end) > width:
        text = f"{pointer}{key_of(piece)} " + way.replace(" → ", "→").replace(f" {signs.JUMP} ", signs.JUMP)
    text = padded(text, min(width, max(_WIDEST_LINE, cell_len(text + end))) - len(end)) + end
    return Text.assemble((padded(text, width), style + clickable(f"screen.move({piece.number})")))


def _way(table: Table, move: Move) -> str:
    text = " → " + f" {signs.JUMP} ".join(_place(table, place) for place in signs.landings(move))
    text += f" {signs.JUMP_ON_THE_SPOT}" if move.jump == move.landing else ""
    text += f" {signs.SENT_BACK} yard" * move.sent_back
    text += " home" if move.captured and table.rules.captor_goes_home else ""
    text += " round" if move.landing < move.origin <= table.board.lap else ""
    return text + "".join(f" {signs.CAPTURE}{palette.shape(table.seats[each.player])}" for each in move.captured)


def _place(table: Table, progress: int) -> str:
    return place_name(table, progress).removeprefix("the ")


def player_name(player: Player, width: int) -> Text:
    return Text(padded(f"{palette.shape(player.seat)} {player.label}", width), palette.seat_ink(player.seat))


def columns(values: Iterable[object]) -> str:
    return "".join(f" {value:>3}" for value in values)


def padded(text: str, width: int) -> str:
    return set_cell_size(clip(text, width), width)


def stacked(lines: Iterable[Text]) -> Text:
    return Text("\n").join(lines)
