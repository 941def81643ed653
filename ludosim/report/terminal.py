"""A report's verdict and scorecard in the terminal, and then what else was found."""

from collections.abc import Sequence
from itertools import count

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ludosim.console import print_list, print_paragraph, wrapped
from ludosim.report.report import ABOVE, BELOW, Cell, Column, Grid, Report
from ludosim.spelling import printable

_MOST_HEADING_LINES = 3
_WIDEST_WORD, _WIDEST_NOTE = 20, 10  # that are kept on one line
_STYLES = {"met": "green", "missed": "red", "undecided": "yellow"}
_ASCII = str.maketrans({ABOVE: "^", BELOW: "v", "✓": "+", "✗": "x", "≥": ">", "≤": "<"})


def print_summary(console: Console, report: Report) -> None:
    print_paragraph(console, report.title, "bold")
    print_paragraph(console, f"{report.game} {report.setting}".strip(), "dim")
    console.print()
    for sentence in report.verdict():
        print_paragraph(console, sentence)
    if report.card.rows:
        console.print()
        _print_grid(console, report.card, report.most_terminal_rows)
    for heading, findings in report.terminal_findings():
        print_list(console, heading, findings)


def _print_grid(console: Console, grid: Grid, most_rows: int) -> None:
    """One table. Columns that do not fit are dropped from the right, and those of goals last."""
    rows = grid.rows[:most_rows] + [row for row in grid.rows[most_rows:] if row.is_baseline]
    names = [f"{row.title} ({row.tag})" if row.tag else row.title for row in rows]
    widths = {at: _width(column, [row.cells[at] for row in rows]) for at, column in enumerate(grid.columns)}
    longest = max(map(cell_len, [grid.subject, *names]))

    def room() -> int:
        return min(longest, console.width - sum(widths.values()) - len(widths))

    while len(widths) > 1 and room() < min(longest, console.width // 4):
        del widths[max(widths, key=lambda at: (not grid.columns[at].is_goal, at))]

    def in_letters(text: str) -> str:
        return text.translate(_ASCII) if console.options.ascii_only else text

    def folded(texts: Sequence[str], width: int, style: str = "") -> Text:
        return Text(in_letters("\n".join(_lines(texts, max(width, 2)))), style)

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    table.add_column(folded([grid.subject], room()))
    for at, width in widths.items():
        table.add_column(folded([grid.columns[at].title, grid.columns[at].note], width), justify="right", width=width)
    for row, name in zip(rows, names, strict=True):
        cells = [(row.cells[at], width) for at, width in widths.items()]
        texts = (folded([cell.in_short, cell.note], width, _STYLES.get(cell.status, "")) for cell, width in cells)
        table.add_row(folded([name], room()), *texts)
    console.print(table)
    legend = grid._replace(columns=[grid.columns[at] for at in widths]).legend
    if len(rows) < len(grid.rows):
        legend += f" {len(grid.rows) - len(rows):,} more rows are in the report."
    print_paragraph(console, in_letters(legend.strip()), "dim")


def _width(column: Column, cells: Sequence[Cell]) -> int:
    """The least that keeps its words and values whole, and its heading low."""
    whole = [*column.title.split(), *column.note.split(), *(cell.in_short for cell in cells)]
    note = max(map(cell_len, [column.note, *(cell.note for cell in cells)]))
    least = min(max(*map(cell_len, whole), min(note, _WIDEST_NOTE)), _WIDEST_WORD)
    return next(each for each in count(least) if len(_lines([column.title, column.note], each)) <= _MOST_HEADING_LINES)


def _lines(texts: Sequence[str], width: int) -> list[str]:
    return [line for text in texts if text for line in wrapped(printable(text), width)]
