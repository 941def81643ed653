"""The widget that shows the board and tells which place was clicked."""

from dataclasses import dataclass
from itertools import zip_longest

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from ludosim.game.position import Piece
from ludosim.tui.drawing.arrangement import Arrangement
from ludosim.tui.drawing.board import crowds, draw_board
from ludosim.tui.drawing.scene import Scene


class BoardView(Widget):
    @dataclass
    class Picked(Message):
        progress: int | None  # the mover's; None for a place that is not on their way
        standing: list[Piece]

    def __init__(self) -> None:
        super().__init__()
        self.shown: tuple[Scene, Arrangement] | None = None
        self._strips: list[Strip] = []

    def show(self, scene: Scene, arrangement: Arrangement) -> None:
        before = self._strips
        self.shown, self._strips = (scene, arrangement), draw_board(scene, arrangement)
        changed = (y for y, (old, new) in enumerate(zip_longest(before, self._strips)) if old != new)
        if lines := [Region(0, y, arrangement.size.width, 1) for y in changed]:
            self.refresh(*lines)

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width, self.rich_style)

    def on_click(self, click: events.Click) -> None:
        if self.shown is None:
            return
        scene, arrangement = self.shown
        table, layout, cell = scene.table, arrangement.layout, arrangement.cell_at(click.offset)
        places = (at for at in range(table.board.last + 1) if layout.region(table, scene.mover, at).contains(*cell))
        standing = (pieces for region, pieces in crowds(scene, layout).items() if region.contains(*cell))
        self.post_message(self.Picked(next(places, None), next(standing, [])))
