"""The replay viewer: steps through a timeline on the game's own table."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer

from ludosim.game.match import Match
from ludosim.players import player as computer
from ludosim.spelling import printable
from ludosim.tui.drawing.scene import Scene
from ludosim.tui.screens import notices
from ludosim.tui.screens.frame import Frame
from ludosim.tui.screens.table import RECENT_ENTRIES, BoardView, Table
from ludosim.tui.state.log import entries_of
from ludosim.tui.state.players import Player
from ludosim.tui.state.timeline import Timeline
from ludosim.tui.state.tutor import Tutor

_AUTOPLAY_SECONDS = 0.4
_SLICE_SECONDS = 0.05  # a long game is played ahead in slices, with keys answered in between
_JUMPS = 20  # across the game


class ReplayScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "Back"),
        Binding("right", "step(1)", "Step"),
        Binding("up", "previous_turn", "Turn back"),
        Binding("down", "next_turn", "Turn"),
        Binding("pageup", "jump(-1)", show=False),
        Binding("pagedown", "jump(1)", "Jump", key_display="PgDn"),
        Binding("home", "first", "First"),
        Binding("end", "last", "Last"),
        Binding("space", "autoplay", "Play", key_display="␣"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, timeline: Timeline, names: Sequence[str], heading: str) -> None:
        super().__init__()
        self.timeline = timeline
        self.index = 0
        seats = timeline.match.table.seats
        self._players = [Player(seat, name, strategy="") for seat, name in zip(seats, names, strict=True)]
        self._heading = printable(heading)
        self.tutor, self._has_chances = Tutor(timeline.match.table), False
        self._autoplaying = False
        self._wants_end = False

    def compose(self) -> ComposeResult:
        yield Table()
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.set_interval(_AUTOPLAY_SECONDS, self._autoplay_step)
        self._play_ahead()

    def on_board_view_picked(self, picked: BoardView.Picked) -> None:
        if picked.standing:
            self._show(notices.who_stands(self._scene(), picked.standing))

    def action_step(self, steps: int) -> None:
        self._go_to(self.index + steps)

    def action_previous_turn(self) -> None:
        self._go_to(self.timeline.previous_turn(self.index))

    def action_next_turn(self) -> None:
        self._go_to(self.timeline.next_turn(self.index))

    def action_jump(self, direction: int) -> None:
        known = len(self.timeline.frames)
        self._go_to(min(self.index + direction * max(known // _JUMPS, 1), known))

    def action_first(self) -> None:
        self._go_to(0)

    def action_last(self) -> None:
        self._go_to(len(self.timeline.frames) - 1, wants_end=True)

    def action_autoplay(self) -> None:
        self._go_to(self.index, autoplaying=not self._autoplaying)

    def _go_to(self, index: int, *, autoplaying: bool = False, wants_end: bool = False) -> None:
        self.index = self.timeline.reach(index)
        at_end = self.timeline.reach(self.index + 1) == self.index
        self._autoplaying, self._wants_end = autoplaying and not at_end, wants_end
        self._show()

    def _autoplay_step(self) -> None:
        if self.tutor.expert and not self._has_chances:
            self._show()
        if self._autoplaying and self.is_active:
            self._go_to(self.index + 1, autoplaying=True)

    def _play_ahead(self) -> None:
        self.timeline.play_ahead(_SLICE_SECONDS)
        if self._wants_end:
            self.index = len(self.timeline.frames) - 1
        self._show()
        if not self.timeline.match.state.over:
            self.set_timer(_SLICE_SECONDS / 10, self._play_ahead)

    def _show(self, notice: Text | None = None) -> None:
        frame, match = self.timeline.frames[self.index], self.timeline.match
        place = f"Roll {frame.state.rolls:,} of {match.state.rolls:,}{'' if match.state.over else '+'}"
        state = f"Turn {self.timeline.turn_of(self.index):,}{', playing' if self._autoplaying else ''}"
        caption = notices.announcement(f"{self._heading} · {state}")
        self.query_one(Table).show(self._scene(), notices.advice(place), notice or caption)

    def _scene(self) -> Scene:
        timeline, table = self.timeline, self.timeline.match.table
        frame = timeline.frames[self.index]
        log = entries_of(table, self._players, timeline.events_up_to(self.index, RECENT_ENTRIES))
        chances: tuple[float, ...] = ()
        if self.tutor.expert:
            from ludosim.engine.evaluator import Evaluator  # the viewer opens faster without the kernel

            chances = Evaluator(frame.state.table, self.tutor.expert).of_state(frame.state)
        news, self._has_chances = timeline.news(self.index), bool(chances)
        return Scene(frame.state, self._players, frame.tray, frame.tray.player, log, news, chances=chances)


class ReplayApp(Frame):
    def __init__(self, timeline: Timeline, names: Sequence[str], heading: str) -> None:
        super().__init__()
        self.viewer = ReplayScreen(timeline, names, heading)

    def on_mount(self) -> None:
        self.push_screen(self.viewer)


def replay(match: Match, players: Sequence[computer.Player], names: Sequence[str], title: str) -> None:
    """Shows a game from its start until the user quits. `players` and `names` are by player, in seat order."""
    app = ReplayApp(Timeline(match, players), names, title)
    app.run_to_end()
    app.viewer.tutor.watch.stop.set()
