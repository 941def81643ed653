"""The frame of every dialog, its menus, and the two plain kinds: a question and a page to read."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar, TypeVar, cast

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Select, Static

Answer = TypeVar("Answer")

_FRAME_LINES = 6  # of a dialog, around its body
Value = TypeVar("Value")


class Refused(Exception):
    """Why a dialog's input cannot be accepted, and how to mend it."""


class Dialog(ModalScreen[Answer | None]):
    """Closes with its answer, or with None if it is cancelled."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel"),
        Binding("down,right", "app.focus_next"),
        Binding("up,left", "app.focus_previous"),
    ]

    def __init__(self, heading: str, accept: str, cancel: str | None = "Cancel") -> None:
        super().__init__()
        self._heading, self._accept_label, self._cancel_label = heading, accept, cancel

    @abstractmethod
    def compose_body(self) -> ComposeResult: ...

    @abstractmethod
    def answer(self) -> Answer:
        """What was chosen. Raises `Refused` to keep the dialog open."""

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            box.border_title = self._heading
            box.border_subtitle = "Tab moves · Enter picks · Esc closes"
            yield from self.compose_body()
            yield Static(id="refusal", markup=False)
            with Horizontal(id="buttons"):
                yield _button(self._accept_label, "accept")
                if self._cancel_label:
                    yield _button(self._cancel_label, "cancel")

    @on(Button.Pressed, "#accept")
    def action_accept(self) -> None:
        try:
            self._close(self.answer())
        except Refused as refusal:
            self.query_one("#refusal", Static).update(str(refusal))

    @on(Button.Pressed, "#cancel")
    def action_cancel(self) -> None:
        self._close(None)

    def _close(self, answer: Answer | None) -> None:
        if self.is_active:  # a double click presses twice
            self.dismiss(answer)


class Question(Dialog[bool]):
    """True if accepted. Cancelling is always the harmless answer, and where that matters it has the focus."""

    def __init__(self, heading: str, text: str, accept: str, cancel: str, *, destructive: bool = False) -> None:
        super().__init__(heading, accept, cancel)
        self._text, self._destructive = text, destructive

    def compose_body(self) -> ComposeResult:
        yield Static(self._text, markup=False)

    def on_mount(self) -> None:
        self.query_one("#cancel" if self._destructive else "#accept").focus()

    def answer(self) -> bool:
        return True


class Page(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space,q", "cancel")]

    def __init__(self, heading: str, text: Text, *, close: str = "Close", long: bool = False) -> None:
        """A long page fills the window, and opens at its end."""
        super().__init__(heading, close, cancel=None)
        self._text = text
        self.set_class(long, "-long")

    def compose_body(self) -> ComposeResult:
        with VerticalScroll(id="page"):
            yield Static(self._text)

    def on_mount(self) -> None:
        page = self.query_one("#page")
        self.watch(page, "show_vertical_scrollbar", self._name_the_keys)
        if self.has_class("-long"):
            page.scroll_end(animate=False)

    def on_resize(self, resize: events.Resize) -> None:
        self.query_one("#page").styles.max_height = max(resize.size.height - _FRAME_LINES, 1)

    def _name_the_keys(self, scrolls: bool) -> None:
        self.query_one("#dialog").border_subtitle = "↑ ↓ scroll · Enter closes" if scrolls else "Enter closes"

    def answer(self) -> None:
        return None


def _button(label: str, id: str) -> Button:
    button = Button(label, id=id, compact=True)
    button.active_effect_duration = 0  # while it flashes, a button ignores Enter
    return button


class Menu(Select[Value]):
    # Enter opens it, so the arrows can move through a form.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "app.focus_next"), Binding("up", "app.focus_previous")]

    def __init__(self, labels: Mapping[Value, str], value: Value, id: str | None = None) -> None:
        options = [(Text(label, no_wrap=True, overflow="ellipsis"), each) for each, label in labels.items()]
        super().__init__(options, value=value, allow_blank=False, compact=True, id=id)

    @property
    def chosen(self) -> Value:
        return cast(Value, self.value)
