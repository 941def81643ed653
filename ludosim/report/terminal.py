"""A report's verdict and scorecard in the terminal, and then what else was found."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ludosim.console import print_list, print_paragraph, wrapped
from ludosim.report.report import ABOVE, BELOW, Finding, Grid, Report
from ludosim.spelling import printable

_NARROWEST_NAMES = 11
_STYLES = {"met": "green", "missed": "red", "undecided": "yellow"}
_ASCII = str.maketrans({ABOVE: "^", BELOW: "v", "✓": "+", "✗": "x", "≥": ">", "≤": "<"})


def print_summary(console: Console, report: Report) -> None:
    print_paragraph(console, report.title, "bold")
    print_paragraph(console, f"{report.game} {report.setting}".strip(), "dim")
    console.print()
    for finding in (verdict := report.verdict()):
        print_paragraph(console, finding.text)
    for grid in report.scorecard(), *report.leading_grids()[:1]:
        _print_grid(console, grid, report.most_terminal_rows)
    for heading, findings in report.terminal_findings():
        untold = [finding for finding in findings if not _is_told(finding, verdict)]
        if untold == findings or any(finding.metrics for finding in untold):
            print_list(console, heading, [finding.text for finding in untold])


def _print_grid(console: Console, grid: Grid, most_rows: int) -> None:
    """Columns that do not fit beside the names follow in a second part."""
    if not grid.rows:
        return
    shown = grid.rows[:most_rows] + [row for row in grid.rows[most_rows:] if row.tag.startswith("baseline")]
    names = [grid.subject, *(f"{row.title} ({row.tag})" if row.tag else row.title for row in shown)]
    lines: list[Sequence[tuple[str, str]]] = [grid.columns]
    lines += ([(cell.in_short, cell.note) for cell in row.cells] for row in shown)
    texts = [[f"{printable(text)}\n{_in_short(note)}".strip() for text, note in line] for line in lines]
    widths = [
        min(max(10 if len(head) > 24 else 8, *map(cell_len, [*head.split(), *"\n".join(cells).split("\n")])), 20)
        for head, *cells in zip(*texts, strict=True)
    ]
    longest, word = (max(map(cell_len, each)) for each in (names, " ".join(names).split() or [""]))
    narrowest = max(_NARROWEST_NAMES, min(max(longest // 2, word), console.width // 3))  # so a name takes few lines

    def text(cell: str, width: int, style: str = "") -> Text:
        folded = "\n".join(line for piece in cell.split("\n") for line in wrapped(piece, width))
        return Text(folded.translate(_ASCII) if console.options.ascii_only else folded, style)

    console.print()
    if grid.title:
        print_paragraph(console, grid.title, "bold")
    for part in _parts(widths, console.width - min(longest, narrowest)):
        room = min(longest, max(console.width - sum(widths[at] + 1 for at in part), 4))
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
        table.add_column(text(grid.subject, room), width=room)
        for at in part:
            table.add_column(text(texts[0][at], widths[at]), justify="right", width=widths[at])
        for row, name, cells in zip(shown, names[1:], texts[1:], strict=True):
            styled = (text(cells[at], widths[at], _STYLES.get(row.cells[at].status, "")) for at in part)
            table.add_row(text(printable(name), room), *styled)
        console.print(*([""] if part[0] > 0 else []), table, sep="\n")
    rest = f" {len(grid.rows) - len(shown):,} more are in the report." if len(grid.rows) > len(shown) else ""
    if key := (grid.key + rest).strip():
        print_paragraph(console, key.translate(_ASCII) if console.options.ascii_only else key, "dim")


def _in_short(note: str) -> str:
    """A head's note, on one line where it can be."""
    return note.replace("goal: at least ", "≥").replace("goal: at most ", "≤").replace("goal: ", "").replace(":", "")


def _parts(widths: list[int], room: int) -> Iterator[list[int]]:
    part: list[int] = []
    for place, width in enumerate(widths):
        if part and sum(widths[at] + 1 for at in part) + width + 1 > room:
            yield part
            part = []
        part.append(place)
    yield part


def _is_told(finding: Finding, verdict: list[Finding]) -> bool:
    told = {metric for each in verdict if each.measured is finding.measured for metric in each.metrics}
    return finding in verdict or (bool(finding.metrics) and told.issuperset(finding.metrics))
