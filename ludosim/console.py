"""Printing for people, within 80 columns. Users' text is never read as markup."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich import box
from rich.cells import cell_len, chop_cells
from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.table import Table
from rich.text import Text

from ludosim.spelling import printable

WIDTH = 80


def make_console() -> Console:
    console = Console(markup=False, highlight=False, emoji=False)
    console.width = min(console.width, WIDTH)
    return console


def print_paragraph(console: Console, text: str, style: str = "", bullet: str = "") -> None:
    # A no-break space would show in some terminals, so a placeholder keeps each number with its margin instead.
    lines = Text(printable(text).replace(" ± ", "\ue000±\ue000")).wrap(console, console.width - len(bullet))
    for number, line in enumerate(lines):
        lead = " " * len(bullet) if number else bullet
        console.print(Text(lead + line.plain.rstrip().replace("\ue000", " "), style), soft_wrap=True)


def print_list(console: Console, heading: str, items: Sequence[str]) -> None:
    """Prints nothing if there are no items."""
    if items:
        console.print()
        print_paragraph(console, heading, "bold")
    for item in items:
        print_paragraph(console, item, bullet="- ")


def print_table(console: Console, columns: Sequence[str], rows: Iterable[Sequence[str]], words: int = 1) -> None:
    """The first `words` columns hold text, and give way when the table is too wide. The others hold numbers."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    cells = [[Text(printable(cell)) for cell in row] for row in rows]
    for place, column in enumerate(columns):
        if place < words:
            table.add_column(Text(printable(column)), overflow="fold")
        else:
            widest = max(*(row[place].cell_len for row in cells), *(min(len(word), 12) for word in column.split()), 1)
            table.add_column(Text(printable(column)), justify="right", width=min(widest, 18), overflow="fold")
    for row in cells:
        table.add_row(*map(_Breakable, row[:words]), *row[words:])
    console.print(table)


@dataclass
class _Breakable:
    """A cell that is broken into lines by `wrapped`."""

    text: Text

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement.get(console, options, self.text)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Text("\n".join(wrapped(self.text.plain, options.max_width)))


def wrapped(name: str, width: int) -> list[str]:
    """Breaks after a space, `=`, `,` or `:` where it can, since names often have no spaces. A wide letter is two."""
    lines = [""]
    for part in re.split(r"(?<=[ =,:])(?! )", name):
        if cell_len((lines[-1] + part).rstrip()) <= width:
            lines[-1] += part
        else:
            lines += chop_cells(part, width)
    return [line.rstrip() for line in lines if line.strip()] or [""]
