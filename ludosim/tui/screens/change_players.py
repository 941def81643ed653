"""The dialogs that change who plays: Change Players and Resign Players."""

from collections.abc import Sequence
from dataclasses import replace

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Checkbox, Input, Label, Select

from ludosim.limits import NAME_CHARACTERS
from ludosim.spelling import printable
from ludosim.tui.drawing import palette
from ludosim.tui.screens.dialogs import Dialog, Menu, Refused
from ludosim.tui.state.players import Player, fault_in_players, fault_in_resigning
from ludosim.tui.state.preferences import Setup

_KINDS = {"human": "Human", "computer": "Computer", "absent": "Absent"}


class SeatRow(Horizontal):
    def __init__(self, seat: int, player: Player | None, strategies: Sequence[str]) -> None:
        super().__init__(id=f"seat-{seat}", classes="row")
        shown = player or Player(seat)
        self._seat = seat
        self._color = Label(Text(f"{palette.shape(seat)} {shown.color}", palette.seat_ink(seat)))
        self._kind = Menu(_KINDS, player.kind if player else "absent", id="kind")
        self._name_box = Input(printable(shown.name), shown.color, max_length=NAME_CHARACTERS, compact=True)
        self._strategy = Menu(
            {name: printable(name) for name in (*strategies, shown.strategy)}, shown.strategy, id="strategy"
        )

    def compose(self) -> ComposeResult:
        yield from (self._color, self._kind, self._name_box, self._strategy)

    @on(Select.Changed, "#kind")
    def _gray_out_what_does_not_apply(self) -> None:
        self._color.disabled = self._name_box.disabled = self._kind.chosen == "absent"
        self._strategy.visible = self._kind.chosen == "computer"

    def player(self) -> Player | None:
        if self._kind.chosen == "absent":
            return None
        return Player(self._seat, self._name_box.value.strip(), self._kind.chosen == "human", self._strategy.chosen)


class PlayersDialog(Dialog[Setup]):
    def __init__(self, setup: Setup, strategies: Sequence[str]) -> None:
        super().__init__("Change Players", "Apply")
        self._setup, self._strategies = setup, strategies

    def compose_body(self) -> ComposeResult:
        yield Label(f"{'Seat':<10}{'Player':<14}{'Name':<22}Strategy", classes="heading")
        seated = {player.seat: player for player in self._setup.players}
        for seat in range(1, self._setup.rules.arms + 1):
            yield SeatRow(seat, seated.get(seat), self._strategies)
        if self._setup.rules.teams:
            yield Label("Partners sit opposite: of four players, the first and the third.", classes="note")
        if self._setup.handicap:
            yield Label("The first player has the handicap.", classes="note")

    def on_input_submitted(self) -> None:
        self.action_accept()

    def answer(self) -> Setup:
        players = tuple(player for row in self.query(SeatRow) if (player := row.player()))
        if fault := fault_in_players(players, self._setup.rules.teams):
            raise Refused(fault)
        return replace(self._setup, players=players)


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
