"""The summary for programs and spreadsheets."""

import json

import polars as pl

from ludosim.experiment.model import Experiment
from ludosim.rules.settings import pieces_needed

_FORMULA = r"^(\s*[=+\-@])"


def csv_text(frame: pl.DataFrame) -> str:
    """An apostrophe goes before any text that a spreadsheet would run as a formula."""
    return frame.with_columns(pl.col(pl.String).str.replace(_FORMULA, "'${1}")).write_csv()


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
