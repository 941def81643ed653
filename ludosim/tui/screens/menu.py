"""A drop-down list of one line, for forms."""

from collections.abc import Mapping
from typing import ClassVar, TypeVar, cast

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widgets import Select

Value = TypeVar("Value")


class Menu(Select[Value]):
    # Enter opens it, so the arrows can move through a form.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "app.focus_next"), Binding("up", "app.focus_previous")]

    def __init__(self, labels: Mapping[Value, str], value: Value, id: str | None = None) -> None:
        options = [(Text(label, no_wrap=True, overflow="ellipsis"), each) for each, label in labels.items()]
        super().__init__(options, value=value, allow_blank=False, compact=True, id=id)

    @property
    def chosen(self) -> Value:
        return cast(Value, self.value)
