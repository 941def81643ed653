"""The picture of the board: first what is printed on it, then the pieces and the marks of their moves."""

from collections import defaultdict

from rich.segment import Segment, Segments
from textual.geometry import Offset, Region, Size
from textual.strip import Strip

from ludosim.game.moves import Move
from ludosim.game.position import Piece, is_paired
from ludosim.game.state import opening_state
from ludosim.rules.settings import YARD
from ludosim.rules.table import Table
from ludosim.tui.drawing import palette, signs
from ludosim.tui.drawing.canvas import Canvas, arrow, centered, line_through
from ludosim.tui.drawing.layout import Arm, Arrangement, Layout, arrange
from ludosim.tui.drawing.palette import blend, ink, solid
from ludosim.tui.drawing.scene import Scene
from ludosim.tui.drawing.tokens import Mark, paint_tokens
from ludosim.tui.state.players import Player, clip
from ludosim.tui.state.tray import Tray


def draw_board(scene: Scene, arrangement: Arrangement) -> list[Strip]:
    return _Painter(scene, arrangement).paint()


def empty_board(table: Table, room: tuple[int, int]) -> Segments:
    """The board before a game, for printing."""
    scene = Scene(opening_state(table, 0), [Player(seat) for seat in table.seats], Tray(), 0, ())
    strips = draw_board(scene, arrange(table.rules, Size(*room)))
    return Segments(segment for strip in strips for segment in (*strip, Segment.line()))


def crowds(scene: Scene, layout: Layout) -> dict[Region, list[Piece]]:
    """The pieces on each square of the track and the stretches, the mover's first."""
    table = scene.table
    found = defaultdict(list)
    for player in sorted(range(table.players), key=lambda player: player != scene.mover):
        for number, progress in enumerate(scene.position[player]):
            if YARD < progress < table.board.center:
                found[layout.region(table, player, progress)].append(Piece(player, number))
    return dict(found)


def key_of(piece: Piece) -> str:
    return str(piece.number + 1)


class _Painter:
    def __init__(self, scene: Scene, arrangement: Arrangement) -> None:
        self.scene, self.table = scene, scene.table
        self.layout, self.cell, self.scaled = arrangement.layout, arrangement.cell, arrangement.scaled
        self.canvas = Canvas(arrangement.size, ink(palette.TEXT, palette.TABLE))
        self.standing = crowds(scene, self.layout)
        self.cursor = scene.choice.cursor if scene.choice else None
        # Where two moves share a square, the later one shows: that under the cursor, or else the lowest key.
        moves = sorted(scene.moves, key=lambda move: (move.piece.number == self.cursor, -move.piece.number))
        self.origins = {self._region(move.piece.player, move.origin): move for move in moves}
        self.landings = {
            self._region(move.piece.player, place): (move, place) for move in moves for place in signs.landings(move)
        }

    def paint(self) -> list[Strip]:
        self._paint_middle()
        self._paint_links()
        for square in range(self.table.board.track):
            self._paint_track_square(square)
        for seat, arm in enumerate(self.layout.arms, 1):
            self._paint_stretch(seat, arm)
            self._paint_center(seat, arm)
            self._paint_yard(seat, arm)
        self._paint_footprint()
        for region, pieces in self.standing.items():
            self._paint_crowd(region, pieces)
        for region, (move, place) in self.landings.items():
            if region not in self.standing:
                self._paint_landing(region, move, place)
        return self.canvas.strips()

    def _paint_middle(self) -> None:
        seat, region = self.table.seats[self.scene.mover], self.layout.middle
        style = solid(palette.seat_color(seat) if self.scene.center_shows_mover else palette.PANEL)
        self.canvas.fill(self.scaled(region), style)
        if self.scene.center_shows_mover and self.layout.is_cross:
            self.canvas.write_centered(self.scaled(region), palette.outline(seat), style)

    def _paint_links(self) -> None:
        style = ink(palette.TEXT, palette.TABLE)
        for link in self.layout.links:
            for before, cell, after in zip(link, link[1:], link[2:], strict=False):
                region = self.scaled(Region(*cell, 1, 1))
                for y, line in enumerate(line_through(before - cell, after - cell, self.cell), region.y):
                    self.canvas.write(region.x, y, line, style)

    def _paint_track_square(self, square: int) -> None:
        rules, region = self.table.rules, self.layout.track[square]
        arm, distance = divmod(square, rules.arm_length)
        sign = signs.shelter_sign(rules, distance)
        if distance == 0:
            ground, sign = self._tint(arm + 1, 0.35), arrow(_heading(region, self.layout.track[square + 1])) + sign
        else:
            ground = palette.SAFE if sign else palette.SQUARES[square % 2]
        if rules.jumps:
            sign += signs.jump_sign(self.scene.state, square, self.scene.viewer, room=self.cell.width - len(sign))
            sign = sign[-self.cell.width :]
        progress = self.table.progress_at(self.scene.viewer, square)
        self._paint_square(region, ground, sign, progress if self.table.board.on_track(progress) else None)

    def _paint_stretch(self, seat: int, arm: Arm) -> None:
        player, state = self.scene.player_at(seat), self.scene.state
        is_locked = player is not None and state.takes_turns(player) and state.is_locked(player)
        for progress, region in enumerate(arm.stretch, self.table.board.lap + 1):
            ground = self._tint(seat, 0.5 + 0.1 * (progress % 2))
            self._paint_square(
                region, ground, signs.LOCK if is_locked else "", progress if player == self.scene.viewer else None
            )

    def _paint_square(self, cells: Region, ground: str, sign: str, progress: int | None) -> None:
        region, faint = self._spot(cells), ink(blend(ground, palette.INK, 0.4), ground)
        self.canvas.fill(self.scaled(cells), faint)
        if cells in self.standing:
            return
        if sign:
            self.canvas.write_centered(region, sign, ink(palette.INK, ground, bold=True))
        elif self.cell.height == 1 or progress is None:
            self.canvas.write_centered(region, "·", faint)
        if self.cell.height > 1 and progress is not None:
            self.canvas.write_centered(_last_line(region), str(progress), faint)

    def _paint_center(self, seat: int, arm: Arm) -> None:
        """The end of a stretch, with the count of the player's pieces in the center."""
        style, player = solid(blend(self._color(seat), palette.INK, 0.35)), self.scene.player_at(seat)
        self.canvas.fill(self.scaled(arm.center), style)
        if player is not None and self.scene.is_playing(seat) and self.table.rules.finish == "center":
            self.canvas.write_centered(self._spot(arm.center), self._count_in_center(player), style)

    def _paint_yard(self, seat: int, arm: Arm) -> None:
        region, player = self.scaled(arm.yard), self.scene.player_at(seat)
        if player is None or not self.scene.is_playing(seat):
            gray = ink(palette.TEXT, blend(palette.ABSENT, palette.TABLE, 0.5))
            self.canvas.label(region, "absent" if player is None else "resigned", gray)
        elif self.layout.is_cross:
            style = solid(self._color(seat))
            name = clip(f"{palette.shape(seat)} {self.scene.players[player].label}", region.width - 2)
            self.canvas.fill(region, style)
            self.canvas.write_centered(Region(*region.offset, region.width, self.cell.height), name, style)
            self._paint_pen(player, region.shrink((self.cell.height, self.cell.width) * 2), self._tint(seat, 0.85))
        else:
            # Dark, so that it parts one arm from the next.
            self._paint_pen(player, region, blend(self._color(seat), palette.TABLE, 0.8))

    def _paint_pen(self, player: int, pen: Region, color: str) -> None:
        """The part of a yard that has a place for each piece."""
        ground = ink(palette.FAINT, color)
        self.canvas.fill(pen, ground)
        movable = {move.piece: move for move in self.scene.moves}
        for number, spot in enumerate(self._places_in(pen)):
            piece = Piece(player, number)
            if self.scene.position[player][number] != YARD:
                self.canvas.write_centered(spot, "·", ground)
            else:
                mark = self._mark(key_of(piece), movable[piece]) if piece in movable else None
                self._paint_pieces(spot, [piece], mark)

    def _places_in(self, pen: Region) -> list[Region]:
        """Two by two in the cross, and in a row in the comb."""
        pieces = self.table.rules.pieces
        columns = min(pieces, 2) if self.layout.is_cross else pieces
        rows = -(-pieces // columns)
        place = Size(min(self.cell.width, pen.width // columns), self.cell.height)
        gap = Size(min(2, pen.width // columns - place.width), int(pen.height > rows * place.height + 2))
        step = place + gap
        x, y = centered(Size(step.width * columns, step.height * rows) - gap, pen).offset
        return [Region(x + at % columns * step.width, y + at // columns * step.height, *place) for at in range(pieces)]

    def _paint_footprint(self) -> None:
        """An outline where the piece that has just moved stood."""
        move = self.scene.last_move
        if move is None or move.origin == YARD:
            return
        cells = self._region(move.piece.player, move.origin)
        if cells not in self.standing:
            seat = self.table.seats[move.piece.player]
            self.canvas.label(self._spot(cells), palette.outline(seat), ink(palette.INK, self._tint(seat, 0.75)))

    def _paint_crowd(self, cells: Region, pieces: list[Piece]) -> None:
        mark = None
        if leaving := self.origins.get(cells):
            mark = self._mark(key_of(leaving.piece), leaving)
        elif cells in self.landings:
            arriving, place = self.landings[cells]
            mark = self._mark(_arrival_sign(arriving, place, pieces), arriving)
        self._paint_pieces(self._spot(cells), pieces, mark)

    def _paint_pieces(self, spot: Region, pieces: list[Piece], mark: Mark | None) -> None:
        progress = self.scene.position[pieces[0].player][pieces[0].number]
        blockade = self.table.board.allows_blockade(progress) and is_paired(pieces[0], pieces)
        paint_tokens(self.canvas, spot, [self.table.seats[piece.player] for piece in pieces], blockade, mark)

    def _paint_landing(self, cells: Region, move: Move, place: int) -> None:
        key = key_of(move.piece)
        label = key if self.cell.width < 3 else f"[{key}]" if move.piece.number == self.cursor else f"({key})"
        if place != signs.landings(move)[-1]:
            label = key + signs.JUMP
        elif place == self.table.board.center:
            label = (self._count_in_center(move.piece.player) + signs.JOIN)[-self.cell.width :]
        self.canvas.label(self._spot(cells), *self._mark(label, move))

    def _count_in_center(self, player: int) -> str:
        return f"{palette.shape(self.table.seats[player])}{self.scene.pieces_home(player)}"

    def _mark(self, text: str, move: Move) -> Mark:
        if move.piece.number == self.cursor:
            return Mark(text, ink(palette.ACCENT, palette.INK, bold=True))
        return Mark(text, ink(palette.WHITE, palette.MARK, bold=True))

    def _region(self, player: int, progress: int) -> Region:
        return self.layout.region(self.table, player, progress)

    def _spot(self, cells: Region) -> Region:
        """The middle cell of a square, which may be longer. Of two it is the outer, so that all arms line up alike."""
        hub = self.layout.middle
        x = cells.x + (cells.width - (cells.x < hub.x)) // 2
        y = cells.y + (cells.height - (cells.y < hub.y)) // 2
        return self.scaled(Region(x, y, 1, 1))

    def _color(self, seat: int) -> str:
        return palette.seat_color(seat) if self.scene.is_playing(seat) else palette.ABSENT

    def _tint(self, seat: int, paleness: float) -> str:
        return blend(self._color(seat), palette.WHITE, paleness)


def _arrival_sign(move: Move, place: int, standing: list[Piece]) -> str:
    if any(piece in move.captured for piece in standing):
        return signs.CAPTURE
    if place != signs.landings(move)[-1]:
        return signs.JUMP
    return signs.SENT_BACK if move.sent_back else signs.JOIN


def _heading(square: Region, following: Region) -> Offset:
    return Offset(
        (following.x >= square.right) - (following.right <= square.x),
        (following.y >= square.bottom) - (following.bottom <= square.y),
    )


def _last_line(region: Region) -> Region:
    return Region(region.x, region.bottom - 1, region.width, 1)
