"""The board with its panel and log, fitted to the window. Play and replay both show their scenes here."""

from dataclasses import dataclass
from itertools import zip_longest

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Center, Horizontal, Vertical
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from ludosim.game.position import Piece
from ludosim.tui.drawing import palette, panels
from ludosim.tui.drawing.board import crowds, draw_board
from ludosim.tui.drawing.dice import draw_dice, draw_faces, faces_height
from ludosim.tui.drawing.layout import NARROW_PANEL, WIDE_PANEL, Arrangement, arrange
from ludosim.tui.drawing.path import draw_path
from ludosim.tui.drawing.scene import Scene
from ludosim.tui.drawing.standings import draw_standings

RECENT_ENTRIES = 40
_WIDEST_PANEL = 56
_NARROWEST_LOG = 45
# The lines that the panel needs besides those of the seats: with no gaps, as it is, with wider gaps, and
# besides those of the faces too.
_CROWDED_LINES, _PLAIN_LINES, _AIRY_LINES, _FULL_LINES = 16, 18, 26, 29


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


class Caption(Widget):
    """Text in a space that the table sets, so that changing it lays nothing out again."""

    auto_links = False
    _text = Text()

    def show(self, text: Text) -> None:
        if (text, text.style) != (self._text, self._text.style):
            self._text = text
            self.refresh()

    def render(self) -> Text:
        return self._text


class Story(Widget):
    """The end of the log, and under it what the player should know now."""

    _log: tuple[Text, ...] = ()
    _notice = Text()

    def show(self, scene: Scene, notice: Text) -> None:
        self._log = tuple(panels.draw_entry(scene.players, entry) for entry in scene.log[-RECENT_ENTRIES:])
        self._notice = notice
        self.refresh()

    def render(self) -> Text:
        width, height = self.size
        lines = list(self._notice.wrap(self.app.console, width))[:height]
        for entry in reversed(self._log):
            wrapped = entry.wrap(self.app.console, width)
            if len(lines) + len(wrapped) > height:
                break
            lines = [*wrapped, *lines]
        return Text("\n", palette.MUTED).join(lines)


class Table(Horizontal):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Scene, Text, Text] | None = None
        self._arrangement: Arrangement | None = None

    def compose(self) -> ComposeResult:
        with Vertical(id="left"):
            yield Center(BoardView())
            yield Story(id="below")
        with Vertical(id="panel"):
            yield Caption(id="mover")
            with Horizontal(id="tray"):
                yield Caption(id="dice")
                yield Caption(id="path")
            for name in "controls", "pieces", "players", "faces":
                yield Caption(id=name)
            yield Story(id="beside")

    def show(self, scene: Scene, controls: Text, notice: Text) -> None:
        if self._shown is None or self._shown[0].table is not scene.table:
            self._arrangement = None
        self._shown = scene, controls, notice
        self._draw()

    def on_resize(self) -> None:
        self._arrangement = None
        self._draw()

    def _draw(self) -> None:
        if self._shown is None or not self.size:
            return
        scene, controls, notice = self._shown
        arrangement = self._arrangement = self._arrangement or self._arrange(scene)
        width = self._panel_width(arrangement) - 1
        self.query_one(BoardView).show(scene, arrangement)
        for name, text in {
            "mover": panels.draw_mover(scene, width),
            "dice": draw_dice(scene),
            "path": draw_path(arrangement.layout, scene.table.seats[scene.mover]),
            "controls": controls,
            "pieces": panels.draw_pieces(scene, width),
            "players": draw_standings(scene, width),
        }.items():
            self.query_one(f"#{name}", Caption).show(text)
        if self.has_class("-faces"):
            self.query_one("#faces", Caption).show(draw_faces(scene.table, scene.players, scene.faces, width))
        self.query_one("#below" if self.has_class("-log-below") else "#beside", Story).show(scene, notice)

    def _arrange(self, scene: Scene) -> Arrangement:
        rules, room = scene.table.rules, self.size
        arrangement = arrange(rules, room)
        panel = self._panel_width(arrangement)
        fits_faces = panel >= WIDE_PANEL and room.height >= _FULL_LINES + rules.arms + faces_height(scene.table)
        self.set_class(arrangement.has_log_below(room), "-log-below")
        self.set_class(fits_faces and bool(scene.faces), "-faces")
        self.set_class(room.height >= _AIRY_LINES + rules.arms, "-tall")
        self.set_class(room.height < _PLAIN_LINES + rules.arms, "-crowded")
        self.set_class(room.height < _CROWDED_LINES + rules.arms, "-packed")
        self.query_one("#left").styles.width = _left_width(arrangement)
        self.query_one(BoardView).styles.width, self.query_one(BoardView).styles.height = arrangement.size
        self.query_one("#panel").styles.width = panel
        self.query_one("#pieces").styles.height = rules.pieces + 1
        self.query_one("#players").styles.height = rules.arms + 1
        self.query_one("#faces").styles.height = faces_height(scene.table)
        return arrangement

    def _panel_width(self, arrangement: Arrangement) -> int:
        # A window that is too small is covered by a notice, but the panel is still drawn under it.
        return max(NARROW_PANEL, min(self.size.width - _left_width(arrangement), _WIDEST_PANEL))


def _left_width(arrangement: Arrangement) -> int:
    return max(arrangement.size.width, _NARROWEST_LOG)
