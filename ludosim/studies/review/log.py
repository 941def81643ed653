"""A log of games as arrays, which is what the rest of a review reads."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from ludosim.engine.stepper import Array
from ludosim.game.log import Row
from ludosim.rules.settings import MOST_ARMS

NONE = -1  # in an array of numbers, for an empty cell
SEAT = ("game", "player")
HAS_MOVE = pl.col("from").is_not_null() | pl.col("piece").is_not_null()
HAS_ROLL = pl.col("roll").is_not_null()


def _column(key: str) -> "cached_property[Array]":
    return cached_property(lambda self: self.steps[key].cast(pl.Int32).fill_null(NONE).to_numpy())


@dataclass(frozen=True)
class Log:
    """Each array has an entry for each step: a roll with its move, or a further move. A game's steps stand together."""

    files: list[str]
    games: list[str]
    names: list[str]
    is_numbered: bool  # the names are only the players' numbers
    has_labels: bool  # the players are labels, such as colors, which do not say where they sat
    notes: list[str]  # what the log was taken to be
    cautions: list[str]
    rows: pl.DataFrame  # as they were read, by game

    game = _column("game")  # an index into `games`, as `name` is into `names` and `file` into `files`
    name = _column("name")
    file = _column("file")
    line = _column("line")
    player = _column("player")  # from 0
    piece = _column("piece")  # a player's labels count from 0 as they appear in the game
    origin = _column("from")
    using = _column("using")
    target = _column("to")
    after_lost_turn = _column("after_lost_turn")

    def with_rows(self, rows: pl.DataFrame, *notes: str) -> "Log":
        return replace(self, rows=rows, notes=[*self.notes, *notes])

    @cached_property
    def steps(self) -> pl.DataFrame:
        """The rows without the empty ones, and with a roll's own row joined to that of its move."""
        rows = self.rows.with_columns(
            after_lost_turn=~(HAS_ROLL | HAS_MOVE).shift(fill_value=True),
            piece=pl.when(pl.col("piece").is_not_null()).then(pl.col("line").min().over(*SEAT, "piece")),
        ).filter(HAS_ROLL | HAS_MOVE)
        same_seat = (pl.col("game") == pl.col("game").shift()) & (pl.col("player") == pl.col("player").shift())
        is_joined = (same_seat & ~HAS_ROLL & ~HAS_MOVE.shift()).fill_null(False)
        taken_over = (
            pl.when(is_joined).then(pl.col(key).shift()).otherwise(key).alias(key)
            for key in ("roll", "after_lost_turn")
        )
        rows = rows.with_columns(*taken_over, is_dropped=is_joined.shift(-1, fill_value=False))
        return rows.filter(~pl.col("is_dropped")).with_columns(pl.col("piece").rank("dense").over(SEAT) - 1)

    @cached_property
    def faces(self) -> Array:
        """[step, die], with 0 for none."""
        return np.stack(np.divmod(self.steps["roll"].fill_null(0).to_numpy(), 10), axis=1)

    @cached_property
    def bounds(self) -> Array:
        """Game n has the steps from its entry up to the next."""
        return np.searchsorted(self.game, np.arange(len(self.games) + 1))

    @cached_property
    def last_steps(self) -> Array:
        """[game, player], with NONE for one who has no step."""
        last = np.full((len(self.games), MOST_ARMS), NONE)
        np.maximum.at(last, (self.game, self.player), np.arange(len(self.game)))
        return last

    @cached_property
    def has_move(self) -> Array:
        return np.asarray((self.origin != NONE) | (self.piece != NONE))

    @cached_property
    def has_pieces(self) -> bool:
        return bool((self.piece != NONE).any())

    @cached_property
    def needs_pieces(self) -> bool:
        return bool((self.has_move & (self.origin == NONE)).any())

    @cached_property
    def lacks_idle_sixes(self) -> bool:
        """Whether every one of many sixes moved a piece, so that those which could not must have been left out."""
        sixes = self.has_move[(self.faces == (6, 0)).all(axis=1)]
        return len(sixes) >= 100 and bool(sixes.all())

    def row(self, step: int) -> Row:
        """The step without its piece, which only the game so far can tell."""
        numbers = (None if each[step] == NONE else int(each[step]) for each in (self.origin, self.using, self.target))
        return Row(int(self.player[step]) + 1, tuple(filter(None, self.faces[step].tolist())), None, *numbers)

    def players_of(self, game: int) -> dict[str, int]:
        """By the log's own word for them."""
        steps = self.steps[int(self.bounds[game]) : int(self.bounds[game + 1])]
        return dict(zip(steps["called"], steps["player"], strict=True))

    def place(self, step: int) -> str:
        return f"{self.files[self.file[step]]}:{self.line[step]}"

    def title_of(self, name: int) -> str:
        """A name, short enough for a table. The index past the last name stands for everyone."""
        if name == len(self.names):
            return "Everyone together"
        text = self.names[name]
        if self.is_numbered:
            return f"Player {text}"
        return text if len(text) <= 24 else f"{text[:13]}...{text[-8:]}"
