"""Printing for people, within 80 columns. Users' text is never read as markup."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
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
        table.add_row(*row)
    console.print(table)
