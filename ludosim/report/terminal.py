"""A run's verdict and scorecard in the terminal, and then what else was found."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from ludosim.report import tables
from ludosim.report.brief import brief_of
from ludosim.report.console import print_paragraph, print_table, wrapped
from ludosim.report.findings import Finding
from ludosim.report.scorecard import ABOVE, BELOW, Scorecard
from ludosim.report.studies import report_of
from ludosim.runs.outcome import Outcome
from ludosim.spelling import printable

_NUMBER_COLUMNS = 4  # of values with margins: as many as fit in 80 columns beside a name
_NARROWEST_NAMES = 11
_MOST_NAME_LINES = 3
_STYLES = {"met": "green", "missed": "red", "undecided": "yellow"}
_ASCII = str.maketrans({ABOVE: "^", BELOW: "v", "✓": "+", "✗": "x", "─": "-", "≥": ">", "≤": "<"})


def print_summary(console: Console, outcome: Outcome) -> None:
    report = report_of(outcome)
    brief = brief_of(report)
    print_paragraph(console, brief.title, "bold")
    print_paragraph(console, brief.setting, "dim")
    console.print()
    print_paragraph(console, brief.answer)
    print_scorecard(console, brief.scorecard, report.most_terminal_rows)
    for table in report.terminal_tables():
        _print_table(console, table)
    for heading, findings in report.terminal_findings():
        untold = [finding for finding in findings if not _is_told(finding, brief.verdict)]
        if untold and (untold == findings or any(finding.metrics for finding in untold)):
            console.print()
            print_paragraph(console, f"{heading}: {' '.join(finding.text for finding in untold)}")


def print_scorecard(console: Console, card: Scorecard, most_rows: int) -> None:
    """Columns that do not fit beside the names follow in a second part."""
    if not card.rows:
        return
    shown = card.rows[:most_rows] + [row for row in card.rows[most_rows:] if row.tag.startswith("baseline")]
    names = [printable(f"{row.title} ({row.tag})" if row.tag else row.title) for row in shown]
    cells = [[f"{score.in_short}\n{_in_short(score.note)}".strip() for score in row.scores] for row in shown]
    heads = [f"{printable(title)}\n{_in_short(note)}".strip() for title, note in card.columns]
    widths = [
        max(map(cell_len, [*heads[at].split(), *(line for row in cells for line in row[at].split("\n"))]))
        for at in range(len(heads))
    ]
    widths = [
        min(max(width, 8 + 2 * (len(column.title) > 20)), 20)
        for width, column in zip(widths, card.columns, strict=True)
    ]
    longest = max(map(cell_len, [card.subject, *names]))
    for part in _parts(widths, console.width - min(longest, _NARROWEST_NAMES)):
        layout = [
            min(longest, max(console.width - sum(widths[at] + 1 for at in part), 4)),
            *(widths[at] for at in part),
        ]
        head = [card.subject, *(heads[at] for at in part)]
        console.print()
        _print_row(console, head, layout, ["bold"] * len(head), is_head=True)
        console.print(_drawable(console, "─" * (sum(layout) + len(part))), style="dim", soft_wrap=True)
        for row, name, texts in zip(shown, names, cells, strict=True):
            styles = ["", *(_STYLES.get(row.scores[at].status, "") for at in part)]
            if len(wrapped(name, layout[0])) > _MOST_NAME_LINES:  # it reads better across the whole width
                print_paragraph(console, name)
                name = ""
            _print_row(console, [name, *(texts[at] for at in part)], layout, styles)
    rest = f" {len(card.rows) - len(shown):,} more are in the report and summary.csv." * (len(card.rows) > len(shown))
    print_paragraph(console, _drawable(console, (card.key + rest).strip()), "dim")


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


def _print_row(console: Console, texts: list[str], widths: list[int], styles: list[str], is_head: bool = False) -> None:
    """The name is set left and the others right. A head stands on its rule."""
    stacks = [
        [line for piece in text.split("\n") for line in wrapped(piece, width)]
        for text, width in zip(texts, widths, strict=True)
    ]
    height = max(map(len, stacks))
    stacks = [[""] * (height - len(s)) + s if is_head else s + [""] * (height - len(s)) for s in stacks]
    for pieces in zip(*stacks, strict=True):
        line = Text()
        for place, (piece, width, style) in enumerate(zip(pieces, widths, styles, strict=True)):
            padding = " " * (width - cell_len(piece))
            line.append(f" {padding}{_drawable(console, piece)}" if place else piece + padding, style)
        line.rstrip()
        console.print(line, soft_wrap=True)


def _drawable(console: Console, text: str) -> str:
    return text.translate(_ASCII) if console.options.ascii_only else text


def _is_told(finding: Finding, verdict: list[Finding]) -> bool:
    told = {metric for each in verdict if each.measured is finding.measured for metric in each.metrics}
    return finding in verdict or (bool(finding.metrics) and told.issuperset(finding.metrics))


def _print_table(console: Console, table: tables.Table) -> None:
    """A table with too many columns is printed in parts."""
    for first in range(1, len(table.columns), _NUMBER_COLUMNS):
        places = [0, *range(first, min(first + _NUMBER_COLUMNS, len(table.columns)))]
        console.print()
        if first == 1:
            print_paragraph(console, table.title, "bold")
        rows = ([row[place].text for place in places] for row in table.rows)
        print_table(console, [table.columns[place] for place in places], rows)
