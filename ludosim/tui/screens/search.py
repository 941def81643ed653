"""The wait while `tuned` is found for a table that it has not met."""

from threading import Event

from textual.app import ComposeResult
from textual.widgets import ProgressBar, Static

from ludosim.engine.play import Stopped
from ludosim.rules.table import Table
from ludosim.runs.observer import Observer
from ludosim.strategies.stock import TUNED, WeightsByName, tuned_name
from ludosim.studies.tuned import tuned_strategy
from ludosim.tui.screens.dialogs import Dialog


class _Watch(Observer):
    """Written on the search's thread, and read on the screen's."""

    def __init__(self) -> None:
        self.expected, self.done, self.stop = 1, 0, Event()

    def expect(self, games: int) -> None:
        self.expected = games

    def advance(self, games: int) -> None:
        if self.stop.is_set():
            raise Stopped
        self.done += games


class SearchDialog(Dialog[WeightsByName]):
    """Closes by itself with the weights, or with none if it is cancelled."""

    def __init__(self, table: Table) -> None:
        super().__init__("Finding a Player", "Cancel", cancel=None)
        self._table, self._watch = table, _Watch()
        self._found: WeightsByName = {}

    def compose_body(self) -> ComposeResult:
        yield Static(f"“{TUNED}” is learning these rules by playing itself. It does that once.", markup=False)
        yield ProgressBar(total=1, show_eta=False)

    def on_mount(self) -> None:
        self.query_one("#dialog").border_subtitle = "Esc cancels"
        self.run_worker(self._search, thread=True)
        self.set_interval(0.1, self._look)

    def on_unmount(self) -> None:
        self._watch.stop.set()

    def answer(self) -> WeightsByName:
        return {}

    def _search(self) -> None:
        try:
            found = tuned_strategy(self._table.rules, self._table.seats, self._watch)
        except Stopped:
            return
        self._found = {tuned_name(self._table): found.written}

    def _look(self) -> None:
        self.query_one(ProgressBar).update(progress=self._watch.done / self._watch.expected)
        if self._found:
            self._close(self._found)
