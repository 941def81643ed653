"""Writing a run's summaries, figures and page into its folder. The files there are always of one run."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from ludosim.errors import RunError
from ludosim.experiment import Experiment
from ludosim.files import write_atomically
from ludosim.report.report import Report
from ludosim.rules.settings import pieces_needed

PAGE = "report.html"
MARKDOWN = "report.md"
FIGURES = "figures"
# Those of every study. The likeliest to be held open come first.
_PUBLISHED = ("summary.csv", "variants.csv", FIGURES, PAGE, MARKDOWN, "summary.json", "best.yaml", "candidates.json")
_FORMULA = r"^(\s*[=+\-@])"


def publish(report: Report, folder: Path, with_page: bool) -> None:
    """All is made before the last report goes, and all of that goes before any of this one comes."""
    texts, draft = report.files(), folder / f".{FIGURES}"
    _remove(draft)
    if with_page:
        from ludosim.report.figures.style import draw_all
        from ludosim.report.page import markdown_text, page_text

        pictures = draw_all(report.figures, report.stand_ins())
        draft.mkdir()
        for picture in pictures:
            write_atomically(draft / f"{picture.name}.png", picture.png)
            write_atomically(draft / f"{picture.name}.svg", picture.svg)
        texts |= {PAGE: page_text(report, pictures), MARKDOWN: markdown_text(report)}
    withdraw(folder)
    if with_page:
        draft.replace(folder / FIGURES)
    for name, text in texts.items():
        with _naming_the_cure(folder / name):
            write_atomically(folder / name, text)


def is_published(report: Report, folder: Path) -> bool:
    """Whether the folder has a page and these very summaries, so that the same run need not draw again."""
    try:
        has_summaries = all((folder / name).read_bytes() == text.encode() for name, text in report.files().items())
    except OSError:
        return False
    return has_summaries and all((folder / name).exists() for name in (PAGE, MARKDOWN, FIGURES))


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


def csv_text(frame: pl.DataFrame, with_header: bool = True) -> str:
    """An apostrophe goes before any text that a spreadsheet would run as a formula."""
    return frame.with_columns(pl.col(pl.String).str.replace(_FORMULA, "'${1}")).write_csv(include_header=with_header)


def variants_frame(experiment: Experiment) -> pl.DataFrame:
    """A row for each variant and a column for each setting. `players` is their number, and lists are JSON text."""
    rows = []
    for variant in experiment.variants:
        keys = variant.spelled_out() | {
            "pieces_to_win": pieces_needed(variant.rules),
            "places": variant.table.places_needed,
        }
        keys |= {"players": variant.table.players, "strategies": keys["players"]}
        lists = {
            key: json.dumps(value, ensure_ascii=False) for key, value in keys.items() if isinstance(value, list | dict)
        }
        rows.append({"variant": variant.name, **keys, **lists})
    return pl.DataFrame(rows)
