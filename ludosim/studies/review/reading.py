"""A log of games, from a file or a frame, as arrays."""

import csv
import json
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import Any, TextIO

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ludosim import limits
from ludosim.errors import InputError, Origin
from ludosim.files import NOT_UTF8, garbled, text_stream
from ludosim.game.log import COLUMNS, Row, rows_of
from ludosim.game.match import Match
from ludosim.game.record import record_of
from ludosim.rules.settings import FACES, MOST_ARMS
from ludosim.spelling import as_word, join_words, printable, quote, read_count, suggest

NONE = -1  # in a column of numbers, for an empty cell
KEYS = ("game", "name", *COLUMNS, "roll_off")
_EMPTY = ("", "null", "none", "nan", "na", "n/a", "#n/a", "\\n", "-", "[]")  # as databases and spreadsheets write it
_FACES = re.compile(r"[\[({]?([1-6])(?:[.,]0+)?(?:[ ,;+/|&-]+([1-6])(?:\.0+)?)?[\])}]?")
_TITLE_LINES = 100
_ROWS_AT_ONCE = 200_000

Numbers = NDArray[np.int32]
Headers = Mapping[str, str]  # by key, the file's own name for its column


@dataclass(frozen=True)
class Log:
    """Each array has an entry for each row. A game's rows stand together, in their order."""

    source: str
    games: list[str]
    names: list[str]
    has_names: bool  # or else they are the players' numbers
    renamed: list[int]  # the lines on which a seat has another name than its usual one in that game
    game: Numbers  # an index into `games`, as `name` is into `names`
    name: Numbers
    line: Numbers
    player: Numbers  # from 0
    faces: Numbers  # [row, die], with 0 for none
    label: Numbers  # of the piece: a player's labels count from 0 as they appear in the game
    origin: Numbers
    using: Numbers
    target: Numbers
    roll_off: Numbers  # in a game's last row: the player, from 1, who won a tie for first place

    @cached_property
    def bounds(self) -> NDArray[np.intp]:
        """Game n has the rows from its entry up to the next."""
        return np.searchsorted(self.game, np.arange(len(self.games) + 1))

    @cached_property
    def has_move(self) -> NDArray[np.bool_]:
        return np.asarray((self.origin != NONE) | (self.label != NONE))

    @cached_property
    def has_labels(self) -> bool:
        return bool((self.label != NONE).any())

    @cached_property
    def needs_labels(self) -> bool:
        return bool((self.has_move & (self.origin == NONE)).any())

    def row(self, index: int) -> Row:
        """Without its piece, which only the game so far can tell."""
        numbers = (None if each[index] == NONE else int(each[index]) for each in (self.origin, self.using, self.target))
        return Row(int(self.player[index]) + 1, tuple(filter(None, self.faces[index].tolist())), None, *numbers)


def log_frame(game: str, rows: Sequence[Row], names: Sequence[str] = ()) -> pl.DataFrame:
    cells = [(game, row.player, " ".join(map(str, row.roll)) or None, *row[2:]) for row in rows]
    schema = {key: pl.String if key in ("game", "roll") else pl.Int32 for key in ("game", *COLUMNS)}
    frame = pl.DataFrame(cells, schema, orient="row")
    return frame.with_columns(name=pl.Series([names[row.player - 1] for row in rows])) if names else frame


def log_of(match: Match, game: str, names: Sequence[str] = ()) -> pl.DataFrame:
    """Of a game that is over."""
    frame, winner = log_frame(game, rows_of(match.events), names), match.state.winner
    if winner is None or not record_of(match).tied:
        return frame
    return frame.with_columns(roll_off=pl.when(pl.int_range(pl.len()) == pl.len() - 1).then(winner + 1))


def read_log(
    source: Path | pl.DataFrame | pl.LazyFrame,
    columns: Mapping[str, str] | None = None,
    game: str | None = None,
    name: str = "the log",
) -> Log:
    """The path `-` is standard input. `columns` has the log's own names for ours, and `game` picks one."""
    headers = {as_word(key): str(header) for key, header in (columns or {}).items()}
    if unknown := sorted(headers.keys() - set(KEYS)):
        raise InputError(f"--columns: a log has no column {quote(unknown[0])}. {suggest(unknown[0], KEYS)}")
    if not isinstance(source, Path):
        return _as_log(_of_frame(source.lazy(), headers, name), name, game)
    name = "standard input" if str(source) == "-" else printable(str(source))
    try:
        if source.suffix.lower() in (".parquet", ".pq"):
            return _as_log(_of_frame(pl.scan_parquet(source, glob=False), headers, name), name, game)
        stream: Any = sys.stdin.buffer if str(source) == "-" else _opened(source)
        with text_stream(stream) as text:
            read = _json_lines if source.suffix.lower() in (".jsonl", ".ndjson", ".json") else _csv
            return _as_log(_gathered(read(_checked(text, name), headers, name), name), name, game)
    except (OSError, pl.exceptions.PolarsError) as error:
        reason = getattr(error, "strerror", None) or quote(error)
        raise InputError(f"{name}: cannot be read: {reason}. Give a log as CSV, JSON lines or Parquet.") from None


def _opened(path: Path) -> Any:
    """Refuses a file that is too large before a row of it is read."""
    if path.stat().st_size > limits.LOG_BYTES:
        raise InputError(f"{path}: is over the limit of {limits.LOG_BYTES:,} bytes. Split it up by games.")
    if path.is_file():
        with path.open("rb") as file:
            _check_size(sum(part.count(b"\n") for part in iter(partial(file.read, 2**20), b"")) - 1, str(path))
    return path.open("rb")


def _check_size(rows: int, source: str) -> None:
    if rows > limits.LOG_ROWS:
        raise InputError(f"{source}: is over the limit of {limits.LOG_ROWS:,} rows. Split it up by games.")


def _checked(text: TextIO, source: str) -> Iterator[str]:
    for number, line in enumerate(text, 1):
        if not (line.isascii() and "\0" not in line) and garbled(line):
            raise InputError(f"{source}:{number}: {NOT_UTF8} A workbook must be saved as CSV.")
        yield line


def _places(found: Sequence[str], headers: Headers) -> dict[str, list[int]]:
    """Where each of our columns stands among those found."""
    words, taken = [as_word(each).strip("_") for each in found], set(map(as_word, headers.values()))
    wanted = {key: as_word(headers.get(key, key)) for key in KEYS if key in headers or key not in taken}
    return {key: [at for at, each in enumerate(words) if each == word] for key, word in wanted.items() if word in words}


def _needed_places(found: Sequence[str], headers: Headers, origin: Origin) -> dict[str, int]:
    places = _places(found, headers)
    needed = dict.fromkeys(["game", "player", "roll", "piece" if "piece" in places else "from", *headers])
    if missing := [key for key in needed if key not in places]:
        lacks = join_words(quote(headers.get(key, "from (or piece)" if key == "from" else key)) for key in missing)
        has = ", ".join(map(quote, filter(None, found[:40]))) or "none"
        cure = f"--columns {','.join(f'{key}=NAME' for key in missing)}"
        raise InputError(origin.prefix(f"has no column {lacks}. Its columns are: {has}. Say which is which: {cure}"))
    if twice := [key for key, each in places.items() if len(each) > 1]:
        raise InputError(origin.prefix(f"has the column {quote(headers.get(twice[0], twice[0]))} twice. Keep one."))
    return {key: each[0] for key, each in places.items()}


def _csv(lines: Iterator[str], headers: Headers, source: str) -> Iterator[Sequence[Any]]:
    """A cell for each of KEYS, and the line. The header is the line that has the most of our columns."""
    top = list(islice(lines, _TITLE_LINES))
    try:
        splits = [
            (at, mark, next(csv.reader([line], delimiter=mark))) for at, line in enumerate(top) for mark in ",;\t"
        ]
        start, mark, header = max(splits, key=lambda s: (len(_places(s[2], headers)), len(s[2])), default=(0, ",", []))
        places = _needed_places(header, headers, Origin(source, start + 1))
        width = len(header)
        wanted = itemgetter(*(places.get(key, width) for key in KEYS), -1)
        reader, line = csv.reader(chain(top[start + 1 :], lines), delimiter=mark, skipinitialspace=True), start + 2
        for cells in reader:
            if len(cells) > width and any(cell.strip() for cell in cells[width:]):
                cure = f"Put quotes around any that holds a {quote(mark)}, or write a roll as 3 5."
                raise InputError(f"{source}:{line}: has {len(cells)} cells, and the header has {width}. {cure}")
            if cells[1:] != header[1:]:  # files that were joined repeat it
                yield wanted([*cells, *[""] * (width + 1 - len(cells)), line])
            line = start + 2 + reader.line_num
    except csv.Error as error:
        raise InputError(f"{source}: is not valid CSV ({error}). Look for a quote that is not closed.") from None


def _json_lines(lines: Iterator[str], headers: Headers, source: str) -> Iterator[Sequence[Any]]:
    """As `_csv`. A line may leave out the keys that it has no value for."""
    layouts: dict[tuple[str, ...], list[str | None]] = {}
    for number, line in ((number, line) for number, line in enumerate(lines, 1) if line.strip()):
        try:
            keys = tuple((entry := json.loads(line)).keys())
        except (ValueError, AttributeError, RecursionError):
            raise InputError(f"{source}:{number}: is not a JSON object. Put one whole row on each line.") from None
        if keys not in layouts:
            places = _places(keys, headers)
            layouts[keys] = [keys[places[key][0]] if key in places else None for key in KEYS]
            if not places.keys() >= {"game", "player"}:
                _needed_places(keys, headers, Origin(source, number))
        yield [*("" if (value := entry.get(key)) is None else str(value) for key in layouts[keys]), number]
    _needed_places(list(dict.fromkeys(chain(*layouts))), headers, Origin(source))


def _gathered(rows: Iterator[Sequence[Any]], source: str) -> pl.DataFrame:
    schema: dict[str, Any] = dict.fromkeys(KEYS, pl.String) | {"line": pl.Int32}
    frames = [pl.DataFrame(schema=schema)]
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        frames.append(pl.DataFrame(dict(zip(schema, zip(*some, strict=True), strict=True)), schema))
        _check_size(sum(map(len, frames)), source)
    return pl.concat(frames)


def _of_frame(frame: pl.LazyFrame, headers: Headers, source: str) -> pl.DataFrame:
    """Its lines are its rows, from 1."""
    schema = frame.collect_schema()
    found = {key: schema.names()[at] for key, at in _needed_places(schema.names(), headers, Origin(source)).items()}
    _check_size(frame.select(pl.len()).collect().item(), source)

    def as_text(name: str) -> pl.Expr:
        column = pl.nth(schema.names().index(name))
        return column.cast(pl.List(pl.String)).list.join(" ") if schema[name].is_nested() else column.cast(pl.String)

    cells = {key: as_text(found[key]).fill_null("") if key in found else pl.lit("") for key in KEYS}
    return frame.select(**cells).with_row_index("line", 1).collect()


def _as_log(cells: pl.DataFrame, source: str, game: str | None) -> Log:
    """From a column of text for each of KEYS."""
    cells = cells.with_columns(pl.col(KEYS).str.strip_chars()).filter(pl.any_horizontal(pl.col(KEYS) != ""))

    def read(key: str, reader: Callable[[str], Any], kind: Any = pl.Int32) -> pl.Expr:
        """Each distinct text once."""
        values = {}
        for text, line in cells.group_by(key, maintain_order=True).agg(pl.first("line")).iter_rows():
            try:
                values[text] = reader(unicodedata.normalize("NFC", text))
            except ValueError as error:
                raise InputError(f"{source}:{line}: {key} {error}") from None
        return pl.col(key).replace_strict(values, default=None, return_dtype=kind)

    rows = cells.with_columns(
        read("game", _game, pl.String),
        read("player", _player),
        read("roll", _roll),
        *(read(key, _progress) for key in ("from", "using", "to", "roll_off")),
        read("piece", lambda text: None if text.lower() in _EMPTY else _text(text).casefold(), pl.String),
        read("name", lambda text: None if text in ("", "NULL", "\\N") else _text(text), pl.String),
    )
    if game is not None and (rows := rows.filter(game=_text(game))).is_empty():
        raise InputError(f"{source}: has no game {quote(game)}. Its first is {quote(cells['game'].first())}.")
    has_names, moves = rows["name"].is_not_null().any(), (pl.col("from") != NONE) | pl.col("piece").is_not_null()
    for line in rows.filter(~moves & (pl.col("to") > 0))["line"][:1]:
        raise InputError(f"{source}:{line}: has a move's `to`, but no `from` or `piece`. Fill that in: the yard is 0.")
    seat = "game", "player"
    named = rows.drop_nulls("name").group_by(*seat, "name").agg(pl.len(), pl.min("line"))
    named = named.sort("len", "line", descending=[True, False])
    is_usual = pl.struct(seat).is_first_distinct()
    renamed = named.filter(~is_usual)["line"].sort().to_list()
    rows = (
        rows.drop("name")
        .join(named.filter(is_usual).select(*seat, "name"), seat, "left")
        .filter(moves | (pl.col("roll") > 0))
        .with_columns(
            name=pl.col("name").fill_null((pl.col("player") + 1).cast(pl.String)),
            began=pl.col("line").min().over("game"),
            seen=pl.when(pl.col("piece").is_not_null()).then(pl.col("line").min().over(*seat, "piece")),
        )
        .with_columns(label=(pl.col("seen").rank("dense").over(seat).cast(pl.Int32) - 1).fill_null(NONE))
        .sort("began", "line")
    )
    if rows.is_empty():
        raise InputError(f"{source}: has no rolls. Give it a row for each roll of each game.")
    games = rows["game"].unique(maintain_order=True).to_list()
    by_name = rows.group_by("name").agg(games=pl.n_unique("game"), seat=pl.min("player"))
    names = by_name.sort("games", "seat", "name", descending=[True, False, False])["name"].to_list()

    def numbers(key: str, listed: Iterable[str] | None = None) -> Numbers:
        column = rows[key] if listed is None else rows[key].cast(pl.Enum(listed)).to_physical()
        return column.to_numpy().astype(np.int32)

    faces = np.stack(np.divmod(numbers("roll"), 10), axis=1)
    rest = (numbers(key) for key in ("label", "from", "using", "to", "roll_off"))
    listed = numbers("game", games), numbers("name", names)
    return Log(source, games, names, has_names, renamed, *listed, numbers("line"), numbers("player"), faces, *rest)


def _text(text: str) -> str:
    """A spreadsheet may have made 7 into 7.0."""
    return re.sub(r"^(\d+)[.,]0$", r"\1", " ".join(text.split()))


def _game(text: str) -> str:
    if not text:
        raise ValueError("is empty. Give every row its game, and remove any line that is no row.")
    return _text(text)


def _player(text: str) -> int:
    with suppress(ValueError):
        if 1 <= (number := read_count(_text(text))) <= MOST_ARMS:
            return number - 1
    cure = (
        "If the column says who sat there, give --columns name=player,player=SEAT."
        if text.isalpha()
        else "Mend or remove this row."
    )
    raise ValueError(
        f"must count from 1, in seat order, and is {quote(text)}. {'Add 1 to each.' if text == '0' else cure}"
    )


def _roll(text: str) -> int:
    """The faces as two digits, with 0 for none."""
    if found := _FACES.fullmatch(" ".join(text.split())):
        return 10 * int(found[1]) + int(found[2] or 0)
    if text.lower() in _EMPTY:
        return 0
    with suppress(ValueError):
        if 1 <= (face := read_count(text)) <= FACES:
            return 10 * face
    raise ValueError(f"must be the faces, such as 6 or 3 5, or empty for a further move, not {quote(text)}.")


def _progress(text: str) -> int:
    if text.lower() in _EMPTY:
        return NONE
    if not 0 <= (number := read_count(re.sub(r"[.,]00?$", "", text))) < 1000:
        raise ValueError(f"cannot be {quote(text)}. The yard is 0 and the start 1. Leave it empty where nothing moved.")
    return number
