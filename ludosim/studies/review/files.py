"""A log's file or frame as a table of text, with a column for each of KEYS and the `line` of each row."""

import csv
import gzip
import io
import json
import sys
import uuid
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import polars as pl

from ludosim import limits
from ludosim.errors import InputError, Origin
from ludosim.files import text_of
from ludosim.game.log import COLUMNS
from ludosim.spelling import as_word, join_words, printable, quote

KEYS = ("game", "name", *COLUMNS, "roll_off", "time")
_TITLE_LINES = 100
_ROWS_AT_ONCE = 100_000
_BYTES_AT_ONCE = 2**20

Source = Path | pl.DataFrame | pl.LazyFrame
Headers = Mapping[str, str]  # by key, the file's own name for its column, or several joined by +


def read_cells(source: Source, headers: Headers, name: str) -> pl.DataFrame:
    """The path `-` is standard input. A row of Parquet, a frame or a JSON array has its number for a line."""
    try:
        if not isinstance(source, Path):
            return _of_frame(source.lazy(), headers, name)
        if source.suffix.lower() in (".parquet", ".pq"):
            return _of_frame(pl.scan_parquet(source, glob=False), headers, name)
        text = text_of(_content(source, name), name)
        read = _of_json if text[:1000].lstrip().startswith(("{", "[")) else _of_csv
        return read(text, headers, name)
    except (OSError, EOFError, zlib.error, csv.Error, pl.exceptions.PolarsError) as error:
        reason = getattr(error, "strerror", None) or quote(error)
        raise InputError(f"{name}: cannot be read: {reason}. Give a log as CSV, JSON or Parquet.") from None


def check_size(size: int, most: int, unit: str, name: str) -> None:
    if size > most:
        raise InputError(f"{name}: is over the limit of {most:,} {unit}. Review it in parts, split by games.")


def _content(path: Path, name: str) -> bytes:
    content = io.BytesIO()
    with open(sys.stdin.fileno() if str(path) == "-" else path, "rb", closefd=str(path) != "-") as file:
        stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        lines = 0
        while part := stream.read(_BYTES_AT_ONCE):
            content.write(part)
            lines += part.count(b"\n")
            check_size(content.tell(), limits.LOG_BYTES, "bytes", name)
            check_size(lines - 1, limits.LOG_ROWS, "rows", name)
    return content.getvalue()


def _places(found: Sequence[str], headers: Headers) -> dict[str, list[int]]:
    """Where each of our columns stands among those found. A roll may stand in two."""
    words = [as_word(each).strip("_") for each in found]
    own = {key: [header] if as_word(header) in words else header.split("+") for key, header in headers.items()}
    wanted = {key: list(map(as_word, parts)) for key, parts in own.items()}
    taken = {word for parts in wanted.values() for word in parts}
    usual = {key: [key] for key in KEYS} | {"time": ["time" if "time" in words else "timestamp"]}
    wanted = {key: parts for key, parts in usual.items() if parts[0] not in taken} | wanted
    return {
        key: [at for word in parts for at, each in enumerate(words) if each == word]
        for key, parts in wanted.items()
        if set(parts) <= set(words)
    }


def _needed_places(found: Sequence[str], headers: Headers, origin: Origin) -> dict[str, list[int]]:
    places = _places(found, headers)
    needed = dict.fromkeys(["game", "player", "roll", "piece" if "piece" in places else "from", *headers])
    if missing := [key for key in needed if key not in places]:
        lacks = join_words(quote(headers.get(key, "from (or piece)" if key == "from" else key)) for key in missing)
        has = ", ".join(map(quote, filter(None, found[:40]))) or "none"
        cure = f"--columns {','.join(f'{key}=NAME' for key in missing)}"
        raise InputError(origin.prefix(f"has no column {lacks}. Its columns are: {has}. Say which is which: {cure}"))
    for key, each in places.items():
        if len(each) > headers.get(key, "").count("+") + 1:
            raise InputError(origin.prefix(f"has the column {quote(headers.get(key, key))} twice. Keep one."))
    return places


def _picked(texts: pl.DataFrame, places: dict[str, list[int]]) -> pl.DataFrame:
    """Our columns, from a frame whose own are named by their places."""
    cells = {key: pl.lit("") for key in KEYS}
    for key, each in places.items():
        parts = [pl.col(str(at)).fill_null("").str.strip_chars() for at in each]
        cells[key] = pl.concat_str(parts, separator=" ").str.strip_chars()
    return texts.select(pl.col("line").cast(pl.Int32), **cells)


def _of_csv(text: str, headers: Headers, name: str) -> pl.DataFrame:
    """The header is the line near the top that has the most of our columns."""
    lines = text.split("\n", _TITLE_LINES)
    splits = [
        (at, mark, next(csv.reader([line[:100_000]], delimiter=mark, skipinitialspace=True)))
        for at, line in enumerate(lines[:_TITLE_LINES])
        for mark in ",;\t"
    ]
    start, mark, header = max(splits, key=lambda split: (len(_places(split[2], headers)), len(split[2])))
    places, width = _needed_places(header, headers, Origin(name, start + 1)), len(header)
    lines[: start + 1] = [mark.join(map(str, range(width + 1)))]  # a spare column shows the rows that are too long
    stray = "has a quote that is not closed, or stands within a cell. Remove it, or double it and quote the whole cell."
    try:
        texts = pl.read_csv("\n".join(lines).encode(), separator=mark, infer_schema=False, truncate_ragged_lines=True)
    except pl.exceptions.ComputeError:
        cell = f'( *"([^"]|"")*"|[^"{mark}]*)'
        is_sound = pl.Series(text.split("\n")[start + 1 :]).str.contains(f"^{cell}({mark}{cell})*$")
        raise InputError(f"{name}:{start + 2 + (is_sound.arg_min() or 0)}: {stray}") from None
    cells = pl.exclude("line")
    breaks = pl.sum_horizontal(pl.all().str.count_matches("\n", literal=True))
    texts = texts.with_columns(line=start + 2 + pl.int_range(pl.len()) + breaks.cum_sum() - breaks)
    # Two stray quotes make one valid cell of all the rows between them.
    holds_rows = pl.any_horizontal(cells.str.contains(f"\n([^\n{mark}]*{mark}){{{width - 1}}}"))
    too_long = (
        f"has more cells than the header's {width}. Quote any that holds a {quote(mark)}, or write a roll as 3 5."
    )
    for is_wrong, message in (holds_rows, stray), (pl.col(str(width)).str.strip_chars() != "", too_long):
        if line := texts.filter(is_wrong)["line"].first():
            raise InputError(f"{name}:{line!s}: {message}")
    texts = texts.with_columns(cells.str.replace(r'^ +"(.*)"$', "${1}"))
    is_header = pl.all_horizontal(pl.col(str(at)).eq_missing(header[at]) for at in places["player"] + places["roll"])
    return _picked(texts.filter(~is_header), places)  # files that were joined repeat it


def _of_json(text: str, headers: Headers, name: str) -> pl.DataFrame:
    """A row may leave out the keys that it has no value for."""
    entries, frames = _json_entries(text, name), []
    found: dict[str, None] = {}
    while some := dict(islice(entries, _ROWS_AT_ONCE)):
        found |= dict.fromkeys(key for entry in some.values() for key in entry)
        keys = list(found)
        wanted = {at for each in _places(keys, headers).values() for at in each}
        texts = {str(at): [_as_text(entry.get(keys[at])) for entry in some.values()] for at in wanted}
        frames.append(pl.DataFrame(texts | {"line": list(some)}))
    places = _needed_places(list(found), headers, Origin(name))
    return _picked(pl.concat(frames, how="diagonal"), places)


def _json_entries(text: str, name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    is_array, line = text[:1000].lstrip().startswith("["), 1
    cure = "Give an array of objects, or one whole object on each line."
    try:
        entries: list[Any] = json.loads(text) if is_array else text.split("\n")
        for line, each in enumerate(entries, 1):
            if is_array or each.strip():
                yield line, {**(each if is_array else json.loads(each))}
    except (ValueError, TypeError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1
        raise InputError(f"{name}:{line}: is not a row of JSON. {cure}") from None


def _of_frame(frame: pl.LazyFrame, headers: Headers, name: str) -> pl.DataFrame:
    places = _needed_places(frame.collect_schema().names(), headers, Origin(name))
    check_size(frame.select(pl.len()).collect().item(), limits.LOG_ROWS, "rows", name)
    columns = frame.select(pl.nth(at).alias(str(at)) for at in set().union(*places.values())).collect()
    return _picked(pl.DataFrame(list(map(_as_texts, columns))).with_row_index("line", 1), places)


def _as_texts(column: pl.Series) -> pl.Series:
    with suppress(pl.exceptions.PolarsError):
        return column.cast(pl.String)
    return pl.Series(column.name, list(map(_as_text, column.to_list())), pl.String)


def _as_text(value: object) -> str:
    if isinstance(value, bytes):
        value = uuid.UUID(bytes=value) if len(value) == 16 else value.decode(errors="backslashreplace")
    return "" if value is None else printable(" ".join(str(value).split()))
