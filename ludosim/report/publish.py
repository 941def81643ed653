"""Writing a run's summaries, figures and page into its folder, each in place of the last."""

import shutil
from pathlib import Path

from ludosim.files import json_text, write_atomically
from ludosim.report.summaries import csv_text, variants_frame
from ludosim.runs.outcome import Outcome

PAGE = "report.html"
FIGURES = "figures"


def publish(outcome: Outcome, folder: Path, with_page: bool) -> None:
    """Without a page, the last one goes too: it would not match the new summaries."""
    write_atomically(folder / "summary.json", json_text(outcome.comparison.rows))
    write_atomically(folder / "summary.csv", csv_text(outcome.comparison.frame()))
    write_atomically(folder / "variants.csv", csv_text(variants_frame(outcome.experiment)))
    if with_page:
        _publish_page(outcome, folder)
    else:
        (folder / PAGE).unlink(missing_ok=True)
        _remove(folder / FIGURES)


def _publish_page(outcome: Outcome, folder: Path) -> None:
    from ludosim.report.figures.gallery import draw_all
    from ludosim.report.page import page_text

    pictures = draw_all(outcome)
    draft = folder / f".{FIGURES}"
    _remove(draft)
    draft.mkdir()
    for picture in pictures:
        write_atomically(draft / f"{picture.name}.png", picture.png)
        write_atomically(draft / f"{picture.name}.svg", picture.svg)
    _remove(folder / FIGURES)
    draft.replace(folder / FIGURES)
    write_atomically(folder / PAGE, page_text(outcome, pictures))


def _remove(folder: Path) -> None:
    if folder.is_dir() and not folder.is_symlink():
        shutil.rmtree(folder)
    else:
        folder.unlink(missing_ok=True)
