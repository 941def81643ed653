"""From a log's cells to a `Log`: what its own ways of writing players, moves and progress mean."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import polars as pl

from ludosim import limits
from ludosim.errors import InputError
from ludosim.game.log import COLUMNS, Row, rows_of
from ludosim.game.match import Match
from ludosim.game.record import record_of
from ludosim.rules.ruleset import Rules
from ludosim.rules.settings import MOST_ARMS, START, YARD
from ludosim.spelling import as_word, counted, printable, quote, read_count, suggest
from ludosim.studies.review.files import KEYS, Source, check_size, read_cells
from ludosim.studies.review.log import HAS_MOVE, HAS_ROLL, SEAT, Log

_EMPTY = ("", "null", "none", "nan", "na", "n/a", "#n/a", "<na>", "\\n", "-", "[]")  # as databases write it
_FACES = re.compile(r"[\[({]? ?([1-6])(?:[.,]0+)?(?:[ ,;+/|&-]+([1-6])(?:[.,]0+)?)? ?[\])}]?")
_MOVE = ("from", "using", "to", "piece")


def log_frame(game: str, rows: Sequence[Row], names: Sequence[str] = ()) -> pl.DataFrame:
    cells = [(game, row.player, " ".join(map(str, row.roll)) or None, *row[2:]) for row in rows]
    schema = {key: pl.String if key in ("game", "roll") else pl.Int32 for key in ("game", *COLUMNS)}
    frame = pl.DataFrame(cells, schema, orient="row")
    return frame.with_columns(name=pl.Series([names[row.player - 1] for row in rows])) if names else frame


def log_of(match: Match, game: str, names: Sequence[str] = ()) -> pl.DataFrame:
    """The log of a game that is over."""
    frame, winner = log_frame(game, rows_of(match.events), names), match.state.winner
    if winner is None or not record_of(match).tied:
        return frame
    return frame.with_columns(roll_off=pl.when(pl.int_range(pl.len()) == pl.len() - 1).then(winner + 1))


def read_log(
    sources: Source | Sequence[Source],
    columns: Mapping[str, str] | None = None,
    game: str | None = None,
    name: str = "the log",
    rules: Rules | None = None,
) -> Log:
    """`columns` has the log's own names for ours, `game` picks one, and `name` is what to call a frame."""
    headers = {as_word(key): str(header) for key, header in (columns or {}).items()}
    if unknown := sorted(headers.keys() - set(KEYS)):
        raise InputError(f"--columns: a log has no column {quote(unknown[0])}. {suggest(unknown[0], KEYS)}")
    files: list[str] = []
    parts: list[pl.DataFrame] = []
    for source in sources if isinstance(sources, Sequence) else [sources]:
        if isinstance(source, Path):
            files.append("standard input" if str(source) == "-" else printable(str(source)))
            if files[-1] in files[:-1]:
                raise InputError(f"{files[-1]}: is given twice. Give it once.")
        else:
            files.append(f"{name} {len(files) + 1}" if files else name)
        parts.append(read_cells(source, headers, files[-1]).with_columns(file=pl.lit(len(parts), pl.Int32)))
        check_size(sum(map(len, parts)), limits.LOG_ROWS, "rows", files[-1])
    return _Reader(pl.concat(parts), files, rules or Rules()).log(game)


class _Reader:
    """Each step rewrites `rows`, and notes what it took the log to be."""

    def __init__(self, cells: pl.DataFrame, files: list[str], rules: Rules) -> None:
        self.rows, self.files, self.rules = cells.filter(pl.any_horizontal(pl.col(KEYS) != "")), files, rules
        self.notes: list[str] = []
        self.cautions: list[str] = []

    def log(self, only: str | None) -> Log:
        self._read("game", _required, pl.String)
        self._read("roll", _roll)
        self._read("name", _optional, pl.String)
        for key in *_MOVE, "player", "roll_off":
            self._read(key, _optional, pl.String)
        self.rows = self.rows.filter(HAS_ROLL | HAS_MOVE | pl.col("player").is_not_null())
        self._refuse(pl.col("player").is_null(), "player is empty. Give every row its player.")
        self._read_time()
        self._read_no_move()
        self._read_progress()
        self.rows = self.rows.filter((HAS_ROLL | HAS_MOVE).any().over("file", "game"))
        if self.rows.is_empty():
            raise InputError(f"{self.files[0]}: has no rolls. Give it a row for each roll of each game.")
        self._name_games()
        self._read_repeated_rolls()
        has_labels = self._read_players()
        if only is not None:
            first, self.rows = self.rows["game"][0], self.rows.filter(game=_optional(only) or only)
            if self.rows.is_empty():
                raise InputError(f"{self.files[0]}: has no game {quote(only)}. Its first is {quote(first)}.")
        is_numbered = not has_labels and self.rows["name"].is_null().all()
        names, games = self._read_names(), self.rows["game"].unique(maintain_order=True).to_list()
        indexes = (pl.col(key).cast(pl.Enum(each)).to_physical() for key, each in (("game", games), ("name", names)))
        rows = self.rows.with_columns(each.cast(pl.Int32) for each in indexes).sort("game", "line")
        return Log(self.files, games, names, is_numbered, has_labels, self.notes, self.cautions, rows)

    def _read(self, key: str, reader: Callable[[str], Any], kind: Any = pl.Int32) -> None:
        """Reads each distinct text of a column once."""
        values = {}
        for text in self.rows[key].drop_nulls().unique(maintain_order=True):
            try:
                values[text] = reader(unicodedata.normalize("NFC", text))
            except ValueError as error:
                self._refuse(pl.col(key) == text, f"{key} {error}")
        column = pl.col(key).replace_strict(values, default=None, return_dtype=kind)
        self.rows = self.rows.with_columns(column.cast(kind))

    def _refuse(self, is_wrong: pl.Expr, message: str) -> None:
        for file, line in self.rows.filter(is_wrong).select("file", "line")[:1].iter_rows():
            raise InputError(f"{self.files[file]}:{line}: {message}")

    def _read_time(self) -> None:
        """As its rank. A time that is neither a number nor a date is put in the order of its text."""
        texts = self.rows["time"].replace("", None)
        times = texts.cast(pl.Float64, strict=False)
        if times.null_count() > texts.null_count():
            with suppress(pl.exceptions.PolarsError):
                times = texts.str.to_datetime(strict=False, time_zone="UTC")
        ranks = (texts if times.null_count() > texts.null_count() else times).rank("dense")
        self.rows = self.rows.with_columns(time=ranks).with_columns(pl.col("time").forward_fill().over("file", "game"))

    def _read_no_move(self) -> None:
        """Empties the cells of a row that has a mark for no move."""
        rolls = self.rows.filter(HAS_ROLL)
        has = {key: rolls[key].is_not_null().any() for key in _MOVE}
        key = "from" if has["from"] else "piece"
        is_marked = pl.col(key).is_null()
        if has[key] and not rolls[key].has_nulls():
            number = pl.col(key).cast(pl.Int32, strict=False)
            if key == "piece" and rolls.select(pl.n_unique(key).over(SEAT).max()).item() > self.rules.pieces:
                marks = rolls.filter(pl.int_range(pl.len()).over("game") < 4)  # a game begins with few moves
                marks = rolls.filter(number < 0) if rolls.select((number < 0).any()).item() else marks
            elif key == "piece":
                marks = rolls.filter(number < 0)
            else:
                marks = rolls.filter(number.is_null() | ~number.is_between(1, 98))
                is_idle = pl.col("to").is_null() | (pl.col("to") == pl.col("from"))
                marks = marks.filter(is_idle if has["to"] else pl.col("from") != "0")
            if len(marks):
                mark = marks[key].mode().sort()[0]
                is_marked = pl.col(key) == mark
                if key == "from":  # the yard may have the same number
                    is_marked &= pl.col("to").is_null() | (pl.col("to") == mark)
                self.notes.append(f"{quote(mark)} in `{key}` means no move.")
        elif has["from"] and has["piece"] and rolls.filter(is_marked)["piece"].n_unique() > 2:
            is_marked = ~HAS_MOVE  # some moves are told by their piece alone
        has_target = pl.col("to").cast(pl.Int32, strict=False).is_between(1, 98)
        self._refuse(
            ~HAS_MOVE & has_target, "has a move's `to`, but no `from` or `piece`. Fill that in: the yard is 0."
        )
        self.rows = self.rows.with_columns(
            pl.when(~is_marked.fill_null(True)).then(pl.col(_MOVE)).name.keep()
        ).with_columns(pl.col("piece").str.to_lowercase())

    def _read_progress(self) -> None:
        """Counts from a yard of 0 and a start of 1, if the moves from the lowest place are entries from another."""
        for key in "from", "using", "to":
            self._read(key, _progress)
        yard: Any = self.rows["from"].min()
        if yard in (None, YARD):
            return
        entries = self.rows.filter(pl.col("from") == yard, HAS_ROLL)
        starts, faces = entries["to"].drop_nulls(), set((entries["roll"] // 10).unique())
        if len(starts):
            is_yard = (starts == yard + 1).all() and any("1" not in str(roll) for roll in entries["roll"].unique())
        else:
            is_yard = not self.rules.pieces_out and len(entries) > 2 and faces <= set(self.rules.entry_rolls)
        if yard < 0 or is_yard:
            start = starts.mode().min() if len(starts) else self.rows.filter(pl.col("from") > yard)["from"].min()
            start = yard + 1 if start is None else start
            self.rows = self.rows.with_columns((pl.col("from", "to") - start + START).clip(YARD))
            self.notes.append(f"The yard is {yard} and the start {start!s}. This report calls them 0 and 1.")

    def _name_games(self) -> None:
        """A name that several files have is a game of its own in each."""
        if len(self.files) > 1:
            file = pl.col("file").replace_strict(dict(enumerate(self.files)))
            is_shared = pl.n_unique("file").over("game") > 1
            self.rows = self.rows.with_columns(
                game=pl.when(is_shared).then(file + ":" + pl.col("game")).otherwise("game")
            )

    def _read_repeated_rolls(self) -> None:
        """A move's row may say again the roll that had its own row before it."""
        rows = self.rows.sort("game", "time", "line").filter(HAS_ROLL)
        is_repeat = (pl.col("roll") == pl.col("roll").shift()) & (pl.col("player") == pl.col("player").shift())
        repeats = rows.select(is_repeat.fill_null(False).filter(HAS_MOVE)).to_series()
        if len(repeats) >= 3 and repeats.sum() > 0.8 * len(repeats) and not rows.select(HAS_MOVE.all()).item():
            self.rows = self.rows.with_columns(roll=pl.when(~HAS_MOVE).then("roll"))
            self.notes.append("A roll's row and its move's row are one roll.")

    def _read_players(self) -> bool:
        """Numbers the players from 0, and keeps the log's own word as `called`. Returns whether those are labels."""
        self.rows = self.rows.with_columns(called=pl.col("player").str.normalize("NFKC"))
        numbers = self.rows["called"].cast(pl.Int32, strict=False)
        is_number = numbers.is_between(0, MOST_ARMS).fill_null(False)
        has_labels = is_number.sum() < 0.9 * len(is_number)
        if not has_labels:
            self._refuse(pl.lit(~is_number), "player must be a seat's number, as in the other rows. Mend this one.")
        if has_labels:
            spelled = pl.first("called").over(pl.col("called").str.to_lowercase())
            order = pl.col("time").fill_null(0).cast(pl.Int64) * 2**32 + pl.col("line")
            self.rows = self.rows.with_columns(called=spelled).with_columns(first=order.min().over("game", "called"))
            numbers = self.rows.select(pl.col("first").rank("dense").over("game").cast(pl.Int32)).to_series()
            self.notes.append("The players are labels, in the order of play that the rows show.")
        elif numbers.min() == 0:
            numbers += 1
            self.notes.append("The players count from 0.")
        self.rows = self.rows.with_columns(player=numbers - 1).drop("first", strict=False)
        return has_labels

    def _read_names(self) -> list[str]:
        """Gives each seat the name that it has most often. Returns the names, with those of the most games first."""
        named = self.rows.drop_nulls("name").group_by(*SEAT, "name").agg(pl.len(), pl.min("line"))
        named, is_usual = named.sort("len", "line", descending=[True, False]), pl.struct(SEAT).is_first_distinct()
        if len(lines := named.filter(~is_usual)["line"].sort()):
            self.cautions.append(
                f"A seat has a second name within a game, {counted(len(lines), 'time')}, first on line {lines[0]}. "
                "The whole game counts for the name that it has most often."
            )
        rows = self.rows.drop("name").join(
            named.filter(is_usual).select(*SEAT, "name"), SEAT, "left", maintain_order="left"
        )
        self.rows = rows.with_columns(pl.col("name").fill_null(pl.col("called")))
        by_name = self.rows.group_by("name").agg(games=pl.n_unique("game"), seat=pl.min("player"))
        return by_name.sort("games", "seat", "name", descending=[True, False, False])["name"].to_list()


def _optional(text: str) -> str | None:
    """A name or a label. A spreadsheet may have made 7 into 7.0."""
    if text.lower() in _EMPTY and text not in ("Nan", "Na"):  # which are people's names
        return None
    return printable(re.sub(r"^(-?\d+)[.,]00?$", r"\1", " ".join(text.split())))


def _required(text: str) -> str:
    if not text:
        raise ValueError("is empty. Give every row its game, and remove any line that is no row.")
    return _optional(text) or text


def _roll(text: str) -> int | None:
    """The faces as two digits, of which the second is 0 with one die."""
    words = [word for word in re.sub("[\"']", "", unicodedata.normalize("NFKC", text)).split() if _optional(word)]
    if found := _FACES.fullmatch(" ".join(words)):
        return 10 * int(found[1]) + int(found[2] or 0)
    if set(words) <= {"0", "-1"}:
        return None
    raise ValueError(f"must be the faces, such as 6 or 3 5, or empty for a further move, not {quote(text)}.")


def _progress(text: str) -> int:
    if abs(number := read_count(text)) >= 1000:
        raise ValueError(f"cannot be {quote(text)}. The yard is 0 and the start 1. Leave it empty where nothing moved.")
    return number
