"""The Resign Players dialog."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Checkbox, Label

from ludosim.tui.drawing import palette
from ludosim.tui.screens.dialogs import Dialog, Refused
from ludosim.tui.state.players import Player, fault_in_resigning


class Tick(Checkbox):
    """Textual shows an X either way and changes only its color, which cannot be read under NO_COLOR."""

    BUTTON_INNER = "·"

    def on_checkbox_changed(self) -> None:
        self.BUTTON_INNER = "X" if self.value else "·"
        self.refresh()


class ResignDialog(Dialog[list[Player]]):
    def __init__(self, may_resign: Sequence[Player], sides: Sequence[Sequence[Player]]) -> None:
        super().__init__("Resign Players", "Resign")
        self._sides = sides
        self._ticks = {
            player: Tick(Text(f"{palette.shape(player.seat)} {player.label}, {player.kind}"), compact=True)
            for player in may_resign
        }

    def compose_body(self) -> ComposeResult:
        yield Label("Pick who resigns. Their pieces leave the board.", classes="heading")
        yield from self._ticks.values()

    def answer(self) -> list[Player]:
        leaving = [player for player, tick in self._ticks.items() if tick.value]
        if fault := fault_in_resigning(self._sides, leaving):
            raise Refused(fault)
        return leaving
