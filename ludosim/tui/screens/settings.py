"""The Settings dialog."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Label, Select, Static

from ludosim.errors import InputError
from ludosim.rules.presets import presets
from ludosim.rules.ruleset import Rules
from ludosim.tui.screens.dialogs import Dialog, Menu, Refused
from ludosim.tui.state.preferences import HouseRules, Manner, Preferences, custom_rules

_Rows = Mapping[str, tuple[str, Mapping[Any, str]]]  # by field: its label, and the label of each value

_HOUSE_RULES: _Rows = {
    "dice": ("Dice", {1: "One die", 2: "Two dice"}),
    "enter_on_one": ("Enter on a 1", {False: "No", True: "Yes"}),
    "doubles": (
        "Doubles, with two dice",
        {"none": "Give nothing", "first_doubles": "Give a second turn", "doubles": "Always roll again"},
    ),
    "finish": ("Finish", {"center": "Fill Center", "home_stretch": "Fill Home Stretch"}),
    "teams": ("Teams of two", {False: "No", True: "Yes"}),
}
_MANNER: _Rows = {
    "first_die": ("Die selected first", {"higher": "The higher", "lower": "The lower", "top": "The top one"}),
    "center_shows_mover": ("Center's color", {True: "The mover's", False: "Plain"}),
    "pace": ("Computer's pace", {"slow": "Slow", "normal": "Normal", "fast": "Fast", "instant": "Instant"}),
}


class SettingsDialog(Dialog[Preferences]):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__("Settings", "Apply")
        self._preferences = preferences
        self._base = preferences.setup.rules  # with any settings that this dialog does not offer
        self._handicap = preferences.setup.handicap

    def compose_body(self) -> ComposeResult:
        yield Label("Rules, for a new game", classes="heading")
        yield _row("Game", Menu({name: name for name in presets()}, self._base.preset, id="preset"))
        yield from _rows(_HOUSE_RULES, HouseRules.of(self._base))
        yield VerticalScroll(Static(markup=False), id="custom")
        yield Label("Display, at once", classes="heading later")
        yield from _rows(_MANNER, self._preferences.manner)

    @on(Select.Changed, "#preset")
    def _take_preset(self, change: Select.Changed) -> None:
        if change.value != self._base.preset:
            self._base, self._handicap = Rules(str(change.value)), ()
            for field, value in HouseRules.of(self._base)._asdict().items():
                self.query_one(f"#{field}", Menu).value = value

    @on(Select.Changed)
    def _list_custom_rules(self) -> None:
        rules = self._base
        with suppress(InputError):  # Apply says what is wrong
            rules = self._rules()
        custom = custom_rules(rules, self._handicap, self._preferences.setup.players[0].label)
        self.query_one("#custom").display = bool(custom)
        self.query_one("#custom Static", Static).update(f"Changed from {rules.preset}: {'. '.join(custom)}.")

    def answer(self) -> Preferences:
        try:
            setup = self._preferences.setup.fitted(self._rules(), self._handicap)
        except InputError as error:
            raise Refused(error) from None
        return Preferences(setup, Manner(**self._chosen(_MANNER)))

    def _rules(self) -> Rules:
        return HouseRules(**self._chosen(_HOUSE_RULES)).applied_to(self._base)

    def _chosen(self, rows: _Rows) -> dict[str, Any]:
        return {field: self.query_one(f"#{field}", Menu).chosen for field in rows}


def _rows(rows: _Rows, current: object) -> ComposeResult:
    for field, (label, values) in rows.items():
        yield _row(label, Menu(values, getattr(current, field), id=field))


def _row(label: str, menu: Menu[Any]) -> Horizontal:
    return Horizontal(Label(label), menu, classes="row")
