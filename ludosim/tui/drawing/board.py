"""The picture of the board: first what is printed on it, then the pieces and the marks of their moves."""

from collections import defaultdict

from textual.geometry import Offset, Region, Size
from textual.strip import Strip

from ludosim.game.moves import Move
from ludosim.game.position import Piece, is_paired
from ludosim.rules.settings import YARD
from ludosim.tui.drawing import palette
from ludosim.tui.drawing.arrangement import Arrangement
from ludosim.tui.drawing.canvas import Canvas, centered
from ludosim.tui.drawing.layout import Arm, Layout
from ludosim.tui.drawing.lines import arrow, line_through
from ludosim.tui.drawing.palette import blend, ink, solid
from ludosim.tui.drawing.scene import Scene
from ludosim.tui.drawing.tokens import Mark, paint_tokens
from ludosim.tui.state.players import clip

SAFE_MARK = "☆"
CAPTURE_MARK = "×"
_JOIN_MARK = "«"


def draw_board(scene: Scene, arrangement: Arrangement) -> list[Strip]:
    return _Painter(scene, arrangement).paint()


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
        self.targets = {self._region(move.piece.player, move.target): move for move in moves}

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
        for region, move in self.targets.items():
            if region not in self.standing:
                self._paint_target(region, move)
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
        safe = SAFE_MARK if distance in rules.safe_squares else ""
        if distance == 0:
            onward = arrow(_heading(region, self.layout.track[square + 1]))
            ground, sign = self._tint(arm + 1, 0.35), onward + safe
        else:
            ground, sign = (palette.SAFE, safe) if safe else (palette.SQUARES[square % 2], "")
        progress = self.table.progress_at(self.scene.viewer, square)
        self._paint_square(region, ground, sign, progress if self.table.board.on_track(progress) else None)

    def _paint_stretch(self, seat: int, arm: Arm) -> None:
        is_viewers = seat == self.table.seats[self.scene.viewer]
        for progress, region in enumerate(arm.stretch, self.table.board.lap + 1):
            ground = self._tint(seat, 0.5 + 0.1 * (progress % 2))
            self._paint_square(region, ground, "", progress if is_viewers else None)

    def _paint_square(self, cells: Region, ground: str, sign: str, progress: int | None) -> None:
        region, faint = self.scaled(cells), ink(blend(ground, palette.INK, 0.4), ground)
        self.canvas.fill(region, faint)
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
            self.canvas.write_centered(self.scaled(arm.center), self._count_in_center(player), style)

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
        elif arriving := self.targets.get(cells):
            mark = self._mark(CAPTURE_MARK if arriving.captured else _JOIN_MARK, arriving)
        self._paint_pieces(self._spot(cells), pieces, mark)

    def _paint_pieces(self, spot: Region, pieces: list[Piece], mark: Mark | None) -> None:
        blockade = self.table.rules.blockades != "none" and is_paired(pieces[0], pieces)
        paint_tokens(self.canvas, spot, [self.table.seats[piece.player] for piece in pieces], blockade, mark)

    def _paint_target(self, cells: Region, move: Move) -> None:
        key = key_of(move.piece)
        label = key if self.cell.width < 3 else f"[{key}]" if move.piece.number == self.cursor else f"({key})"
        if move.target == self.table.board.center:
            label = (self._count_in_center(move.piece.player) + _JOIN_MARK)[-self.cell.width :]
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
        """One cell's worth of characters in the middle of a square, which may be longer."""
        return centered(self.cell, self.scaled(cells))

    def _color(self, seat: int) -> str:
        return palette.seat_color(seat) if self.scene.is_playing(seat) else palette.ABSENT

    def _tint(self, seat: int, paleness: float) -> str:
        return blend(self._color(seat), palette.WHITE, paleness)


def _heading(square: Region, following: Region) -> Offset:
    return Offset(
        (following.x >= square.right) - (following.right <= square.x),
        (following.y >= square.bottom) - (following.bottom <= square.y),
    )


def _last_line(region: Region) -> Region:
    return Region(region.x, region.bottom - 1, region.width, 1)
