"""`report.md`: the verdict and the scorecard, for pasting into a ticket."""

import html
import re
from collections.abc import Iterable, Sequence

from ludosim.report.brief import Brief
from ludosim.report.scorecard import Score
from ludosim.spelling import printable

MOST_ROWS = 30
_MARKUP = re.compile(r"[\\`*_\[\]|#~$@{}]|:(?=//|\w+:)|(?<=www)\.")


def markdown_text(brief: Brief, cautions: Sequence[str]) -> str:
    card = brief.scorecard
    table = [
        _line([card.subject, *(_noted(*column) for column in card.columns)]),
        "|---|" + "--:|" * len(card.columns),
        *(_line([_noted(row.title, row.tag), *map(_cell, row.scores)]) for row in card.rows[:MOST_ROWS]),
    ]
    rest = f"{len(card.rows) - MOST_ROWS:,} more are in the full report." if len(card.rows) > MOST_ROWS else ""
    blocks = [
        f"# {_escaped(brief.title)}",
        _escaped(brief.setting),
        f"**{_escaped(brief.answer)}**",
        "\n".join(table) if card.rows else "",
        _escaped(f"{card.key} {rest}".strip()),
        *(f"> Warning: {_escaped(caution)}" for caution in cautions),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _cell(score: Score) -> str:
    return _noted(f"{score.in_short} {score.status}".strip(), score.note)


def _noted(text: str, note: str) -> str:
    return f"{text} ({note})" if note else text


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(_escaped, cells))} |"


def _escaped(text: str) -> str:
    return html.escape(_MARKUP.sub(r"\\\g<0>", printable(text)), quote=False)
