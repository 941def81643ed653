"""What the game's screen would draw in the smallest window, without the cost of running it."""

from textual.geometry import Size

from ludosim.tui.drawing.board import draw_board
from ludosim.tui.drawing.layout import NARROW_PANEL, arrange
from ludosim.tui.drawing.panels import draw_mover, draw_pieces
from ludosim.tui.drawing.standings import draw_standings
from ludosim.tui.screens.game import GameScreen
from ludosim.tui.state.preferences import Manner
from ludosim.tui.state.store import Store


def without_rims(text):
    return "".join(character for character in text if character not in " ▐▌▝▀▘")


class Glance:
    def __init__(self, sitting):
        self.scene = GameScreen(sitting, Manner(), Store.of_user())._scene()
        self.mover, self.pieces, self.standings = (
            [" ".join(line.lstrip("▸").split()) for line in draw(self.scene, NARROW_PANEL - 1).plain.splitlines()]
            for draw in (draw_mover, draw_pieces, draw_standings)
        )

    def place(self, progress):
        scene, arrangement = self.scene, arrange(self.scene.table.rules, Size(80, 23))
        region = arrangement.scaled(arrangement.layout.region(scene.table, scene.mover, progress))
        strips = draw_board(scene, arrangement)[region.y : region.bottom]
        return without_rims("".join(strip.crop(region.x, region.right).text for strip in strips))
