"""The wait while the computers learn a table that they have not met."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.widgets import ProgressBar, Static

from ludosim.coach.coach import Seat, ready_roster
from ludosim.engine.play import Stopped
from ludosim.players.roster import Roster
from ludosim.tui.screens.dialogs import Dialog
from ludosim.tui.state.tutor import Watch


class SearchDialog(Dialog[Roster | None]):
    """Closes by itself with the roster that has learned, or with none if it is cancelled."""

    def __init__(self, roster: Roster, seats: list[Seat]) -> None:
        super().__init__("Finding a Player", "Cancel", cancel=None)
        self._roster, self._seats, self._watch = roster, seats, Watch()
        self._found: Roster | None = None

    def compose_body(self) -> ComposeResult:
        yield Static("The computer is learning these rules by playing itself. It does that once.", markup=False)
        yield ProgressBar(total=1, show_eta=False)

    def on_mount(self) -> None:
        self.query_one("#dialog").border_subtitle = "Esc cancels"
        self.run_worker(self._search, thread=True)
        self.set_interval(0.1, self._look)

    def on_unmount(self) -> None:
        self._watch.stop.set()

    def answer(self) -> Roster | None:
        return None

    def _search(self) -> None:
        with suppress(Stopped):
            self._found = ready_roster(self._roster, self._seats, self._watch)

    def _look(self) -> None:
        self.query_one(ProgressBar).update(progress=self._watch.done / self._watch.expected)
        if self._found:
            self._close(self._found)
