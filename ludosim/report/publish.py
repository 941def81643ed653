"""Writing a run's summaries, figures and page into its folder. The files there are always of one run."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ludosim.errors import RunError
from ludosim.files import json_text, write_atomically
from ludosim.report.summaries import csv_text, variants_frame
from ludosim.runs.outcome import Outcome

PAGE = "report.html"
MARKDOWN = "report.md"
FIGURES = "figures"
# The likeliest to be held open come first.
_PUBLISHED = ("summary.csv", "variants.csv", FIGURES, PAGE, MARKDOWN, "summary.json")


def publish(outcome: Outcome, folder: Path, with_page: bool) -> None:
    """All is made before the last report goes, and all of that goes before any of this one comes."""
    texts = {
        "summary.json": json_text(outcome.comparison.rows),
        "summary.csv": csv_text(outcome.comparison.frame()),
        "variants.csv": csv_text(variants_frame(outcome.experiment)),
    }
    draft = folder / f".{FIGURES}"
    _remove(draft)
    if with_page:
        texts |= _draw_report(outcome, draft)
    withdraw(folder)
    if with_page:
        draft.replace(folder / FIGURES)
    for name, text in texts.items():
        with _naming_the_cure(folder / name):
            write_atomically(folder / name, text)


def check_replaceable(folder: Path) -> None:
    """Windows cannot replace a file that a spreadsheet has open. Nor can it rename one, even to its own name."""
    for path in (folder / name for name in _PUBLISHED):
        if path.exists():
            with _naming_the_cure(path):
                path.rename(path)


def withdraw(folder: Path) -> None:
    """Removes the last report, or none of it if a part is held open."""
    check_replaceable(folder)
    for name in _PUBLISHED:
        with _naming_the_cure(folder / name):
            _remove(folder / name)


def _draw_report(outcome: Outcome, figures: Path) -> dict[str, str]:
    from ludosim.report.brief import brief_of
    from ludosim.report.cautions import cautions
    from ludosim.report.figures.gallery import draw_all
    from ludosim.report.markdown import markdown_text
    from ludosim.report.page import page_text
    from ludosim.report.studies import report_of

    pictures = draw_all(outcome)
    figures.mkdir()
    for picture in pictures:
        write_atomically(figures / f"{picture.name}.png", picture.png)
        write_atomically(figures / f"{picture.name}.svg", picture.svg)
    report = report_of(outcome)
    brief = brief_of(report)
    return {PAGE: page_text(report, brief, pictures), MARKDOWN: markdown_text(brief, cautions(outcome))}


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink() and path.name.endswith(FIGURES):
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def _naming_the_cure(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise RunError(
            f"{path}: cannot be written: {error.strerror}. If it is open in another program, such as a spreadsheet, "
            "close it. Then run the same command again: the games played are kept."
        ) from None
