"""What the game and the replay viewer share: their look, and their answer to a window that is too small."""

from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.screen import ModalScreen
from textual.theme import Theme
from textual.widgets import Static

from ludosim.errors import RunError
from ludosim.tui.drawing import palette
from ludosim.tui.drawing.layout import SMALLEST_WINDOW

_STYLE = Path(__file__).with_name("style.tcss")
_THEME = Theme(
    name="ludosim",
    primary=palette.ACCENT,
    accent=palette.ACCENT,
    error=palette.ALERT,
    foreground=palette.TEXT,
    background=palette.TABLE,
    surface=palette.PANEL,
    panel=palette.PANEL,
    variables={"block-cursor-foreground": palette.INK, "button-color-foreground": palette.INK},
)


class TooSmall(ModalScreen[None]):
    """Covers everything, which also makes the game wait."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "app.quit")]

    def compose(self) -> ComposeResult:
        yield Static()

    def on_resize(self, resize: events.Resize) -> None:
        self.query_one(Static).update(
            f"The window is too small: {_written(resize.size)}.\n"
            f"Make it at least {_written(SMALLEST_WINDOW)}, or press q to quit."
        )


class Frame(App[None]):
    TITLE = "ludosim"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self) -> None:
        super().__init__(css_path=_STYLE)
        self.register_theme(_THEME)
        self.theme = _THEME.name

    def run_to_end(self) -> None:
        """Textual prints a crash and returns as usual, which must not pass for success."""
        self.run()
        if self.return_code:
            raise RunError("The terminal interface stopped on an error.")

    def on_resize(self, resize: events.Resize) -> None:
        fits = resize.size.width >= SMALLEST_WINDOW.width and resize.size.height >= SMALLEST_WINDOW.height
        covered = isinstance(self.screen, TooSmall)
        if fits and covered:
            self.pop_screen()
        elif not fits and not covered:
            self.push_screen(TooSmall())


def _written(size: Size) -> str:
    return f"{size.width}×{size.height}"
