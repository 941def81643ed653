"""A report as documents: one HTML file that needs no network, Markdown for a ticket, and a cell of Jupyter."""

import base64
import html
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import jinja2

from ludosim.report.report import Cell, Report
from ludosim.spelling import printable

if TYPE_CHECKING:
    from ludosim.report.figures.style import Picture

MOST_ROWS = 30
_MARKUP = re.compile(r"[\\`*_\[\]|#~$@{}]|:(?=//|\w+:)|(?<=www)\.")


def page_text(report: Report, pictures: Sequence["Picture"]) -> str:
    (name, given), card, further = report.page(), report.card, report.further_grids()
    counts = sorted({len(grid.columns) for grid in (card, *further)})
    return _template(name).render(
        report=report, pictures=pictures, card=card, further=further, column_counts=counts, **given
    )


def notebook_text(report: Report) -> str:
    return _template("notebook.html").render(report=report, card=report.card, most_rows=MOST_ROWS)


def _template(name: str) -> jinja2.Template:
    """It escapes all that it is given."""
    loader, strict = jinja2.PackageLoader(__package__, "template"), jinja2.StrictUndefined
    pages = jinja2.Environment(loader=loader, autoescape=True, undefined=strict, trim_blocks=True, lstrip_blocks=True)
    pages.filters["base64"] = lambda content: base64.b64encode(content).decode()
    return pages.get_template(name)


def markdown_text(report: Report) -> str:
    card = report.card
    table = [
        _line([card.subject, *(_noted(column.title, column.note) for column in card.columns)]),
        "|---|" + "--:|" * len(card.columns),
        *(_line([_noted(row.title, row.tag), *map(_cell, row.cells)]) for row in card.rows[:MOST_ROWS]),
    ]
    rest = f"{len(card.rows) - MOST_ROWS:,} more are in the full report." if len(card.rows) > MOST_ROWS else ""
    blocks = [
        f"# {_escaped(report.title)}",
        _escaped(f"{report.game} {report.setting}".strip()),
        f"**{_escaped(report.answer)}**",
        "\n".join(table) if card.rows else "",
        _escaped(f"{card.legend} {rest}".strip()),
        *(f"> Warning: {_escaped(caution)}" for caution in report.cautions()),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _cell(score: Cell) -> str:
    return _noted(f"{score.in_short} {score.status}".strip(), score.note)


def _noted(text: str, note: str) -> str:
    return f"{text} ({note})" if note else text


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(_escaped, cells))} |"


def _escaped(text: str) -> str:
    return html.escape(_MARKUP.sub(r"\\\g<0>", printable(text)), quote=False)
