"""Fitting a log to a board: who sat where, the order of its rows, and whether it can be followed at all."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from ludosim.engine.snapshot import Indexes
from ludosim.errors import InputError
from ludosim.rules.settings import START
from ludosim.rules.table import Table
from ludosim.spelling import counted, quote
from ludosim.studies.review.following import ILLEGAL, LEFT, UNCLEAR, Follower
from ludosim.studies.review.log import HAS_MOVE, SEAT, Log

_GAMES_AT_ONCE = 1024
_TO_THE_END = 2**31  # the reach of a game with no fault
_CLEARLY_FARTHER = 30  # steps, which no lucky exchange of rows would gain


@dataclass(frozen=True)
class Arranged:
    """A log whose rows have `seats`: a bit for each arm at which a player of that game sits."""

    log: Log
    given: Table

    @cached_property
    def tables(self) -> dict[Table, Indexes]:
        """The games at each."""
        tables, rules = {}, self.given.rules
        by_seats = self.log.steps.group_by("seats").agg(pl.col("game").unique().sort()).sort("seats")
        for bits, games in by_seats.iter_rows():
            seats = [arm + 1 for arm in range(rules.arms) if bits >> arm & 1]
            tables[Table(rules, seats=seats, handicap=self.given.handicap)] = np.array(games)
        return tables

    def batches(self) -> Iterator[tuple[Table, Indexes]]:
        """Games of about one length, since each batch takes as many steps as its longest."""
        for table, games in self.tables.items():
            by_length = games[np.argsort(np.diff(self.log.bounds)[games], kind="stable")]
            yield from ((table, some) for some in np.array_split(by_length, -(-len(games) // _GAMES_AT_ONCE)))

    @cached_property
    def followers(self) -> list[Follower]:
        return [Follower(self.log, table, games).follow() for table, games in self.batches()]

    @cached_property
    def games(self) -> pl.DataFrame:
        """A row for each game: its `ending`, the `step` at which it ends, how far that is, its table and its winner."""
        parts = []
        for each in self.followers:
            reach = np.where(each.ending < UNCLEAR, _TO_THE_END, each.step - self.log.bounds[each.games])
            ends = {"game": each.games, "ending": each.ending, "step": each.step, "reach": reach}
            part = pl.DataFrame(ends | {"winner": each.winners()}).cast({"game": pl.Int32})
            parts.append(part.with_columns(players=each.table.players, sides=each.table.sides))
        return pl.concat(parts).sort("game")

    @property
    def faulty(self) -> pl.DataFrame:
        return self.games.filter(pl.col("ending") >= ILLEGAL)

    @property
    def lacks_idle_rolls(self) -> bool:
        """Nearly every game has rolls that move nothing, and a log of moves alone has none."""
        return 2 * len(self.faulty) > len(self.games) and len(self.log.game) > 20 and bool(self.log.has_move.all())

    def gains(self, rows: pl.DataFrame) -> pl.DataFrame:
        """For each game with a fault, how much farther it can be followed with these rows in place of its own."""
        other = Arranged(self.log.with_rows(rows.join(self.faulty, "game", "semi", maintain_order="left")), self.given)
        return self.faulty.join(other.games, "game").select("game", gain=pl.col("reach_right") - pl.col("reach"))

    def mended(self, rows: pl.DataFrame, note: str, least_gain: int = 1) -> "Arranged":
        """With these rows for each game with a fault that they take farther."""
        if self.faulty.is_empty() or rows.equals(self.log.rows):
            return self
        keys = "game", "line", "player", "seats"
        own, other = (each.select(keys).group_by("game").agg(pl.all()) for each in (self.log.rows, rows))
        changed = other.join(own, "game").filter(pl.any_horizontal(pl.col(k) != pl.col(f"{k}_right") for k in keys[1:]))
        better = self.gains(rows).filter(pl.col("gain") >= least_gain).join(changed, "game", "semi")
        if better.is_empty():
            return self
        is_better = pl.col("game").is_in(better["game"].implode())
        rows = pl.concat([self.log.rows.filter(~is_better), rows.filter(is_better)]).sort("game", maintain_order=True)
        return Arranged(self.log.with_rows(rows, *[note][: note not in self.log.notes]), self.given)


def arrange(log: Log, given: Table, is_fixed: bool) -> Arranged:
    """`is_fixed` says that every game has the given number of players. Refuses a log that could mean two things."""
    arranged = Arranged(_seated(log, given, is_fixed), given)
    rows = arranged.log.rows
    if rows["time"].is_not_null().any():
        note = "The rows are in the order of their time, and exact copies count once, where that mends a game."
        is_first = pl.struct(pl.exclude("line")).is_first_distinct()
        for at, newest_first in enumerate([False, True]):  # which decides among rows of the same time
            ordered = rows.sort("game", "time", "line", descending=[False, False, newest_first])
            # Under the wrong rules a fault may come before the disorder, so the likeliest reading wins a tie.
            arranged = arranged.mended(ordered.filter(is_first), note, least_gain=at).mended(ordered, note)
    for other in _other_seatings(arranged, is_fixed):
        arranged = arranged.mended(
            other, "Where the log leaves a game's seats open, they are those that fit its moves."
        )
    _check(arranged)
    if left := len(arranged.games.filter(ending=LEFT)):
        gap = (
            "a lost turn, a player who left or a missing 6"
            if log.lacks_idle_sixes
            else "a lost turn or a player who left"
        )
        arranged.log.notes.append(f"In {counted(left, 'game')}, only what comes before {gap} counts.")
    return arranged


def _seated(log: Log, given: Table, is_fixed: bool) -> Log:
    """Numbers with gaps are seats. Any other players are spread evenly, or sit as the given table has them."""
    arms, notes = given.rules.arms, []
    games = log.rows.group_by("game").agg(pl.col("player").unique().sort(), pl.first("file", "line")).sort("game")
    has_gaps = games.select((pl.col("player").list.max() >= pl.col("player").list.len()).any()).item()
    seats, ranked = [], []
    for game, players, file, line in games.iter_rows():
        count = max(players[-1] + 1, 4 if given.rules.teams else 2)
        are_seats = has_gaps and len(players) > 1 and not given.rules.teams
        are_seats = are_seats and (not is_fixed or (len(players) == given.players < count))
        if count > (given.players if is_fixed and not are_seats else arms):
            room = f"--players is {given.players}" if is_fixed else f"the board has {arms} seats"
            raise InputError(
                f"{log.files[file]}:{line}: game {quote(log.games[game])} has a player too many: {room}. "
                "Check the rules, and that the column `player` has seats or colors."
            )
        count = given.players if is_fixed else count + count % 2 * given.rules.teams
        is_own = given.seats != _spread(given.players, arms) and given.players == (len(players) if are_seats else count)
        if are_seats and not is_own:
            seats.append(_bits([player - players[0] + 1 for player in players]))
        else:
            seats.append(_bits(given.seats if is_own else _spread(count, arms)))
        ranked.append(are_seats)
    if any(ranked):
        notes.append("The players' numbers have gaps, so they are seats, and each game has its own table.")
    rank = pl.col("player").rank("dense").over("game").cast(pl.Int32) - 1
    player = pl.when(pl.lit(pl.Series(ranked)).gather("game")).then(rank).otherwise("player")
    rows = log.rows.with_columns(player=player, seats=pl.lit(pl.Series(seats, dtype=pl.Int32)).gather("game"))
    return replace(log, rows=rows, notes=log.notes + notes)


def _other_seatings(arranged: Arranged, is_fixed: bool) -> Iterator[pl.DataFrame]:
    rows, arms, count = (
        arranged.log.rows,
        arranged.given.rules.arms,
        pl.col("seats").bitwise_count_ones().cast(pl.Int32),
    )
    if arranged.log.has_labels:  # they give the order of play, but not who has the first seat
        for shift in range(1, max(table.players for table in arranged.tables)):
            yield rows.with_columns(player=(pl.col("player") + shift) % count)
    elif not is_fixed:  # among games by seat, players 1 and 2 may still sit opposite
        spread = {_bits(range(1, players + 1)): _bits(_spread(players, arms)) for players in range(2, arms)}
        yield rows.with_columns(pl.col("seats").replace(spread))


def _spread(players: int, arms: int) -> tuple[int, ...]:
    return tuple(player * arms // players + 1 for player in range(players))


def _bits(seats: Iterable[int]) -> int:
    return sum(1 << seat - 1 for seat in seats)


def _check(arranged: Arranged) -> None:
    """Stops at faults that are the export's, so that they are not blamed on the app's rules."""
    log, games, faulty = arranged.log, arranged.games, arranged.faulty
    if 4 * len(unclear := games.filter(ending=UNCLEAR)) > len(games):
        raise InputError(
            f"{log.place(unclear['step'][0])}: more than one legal move fits this row, as in {len(unclear):,} of the "
            f"{len(games):,} games. Add the column `using` or `to`, and `from` beside `piece`."
        )
    if not faulty.is_empty() and (cause := _export_fault(arranged)):
        raise InputError(f"{log.place(faulty['step'][0])}: {cause}")


def _export_fault(arranged: Arranged) -> str | None:
    log, faulty = arranged.log, arranged.faulty
    steps = log.steps.with_row_index("step").join(faulty.select("game", fault="step"), "game", maintain_order="left")
    order = "Export them in the order of play, once each, or add a column `time`."
    if 2 * len(faulty) > len(arranged.games) and len(steps) > 20:
        moves = steps.filter(HAS_MOVE).with_columns(pl.col("to").fill_null(pl.col("from") + pl.col("roll") // 10))
        arrivals = moves.group_by(*SEAT, pl.col("to").alias("from")).agg(arrived=pl.min("step"))
        leaving = moves.filter(pl.col("from") > START).join(arrivals, [*SEAT, "from"], "left")
        unreached = leaving["arrived"].null_count() / max(len(leaving), 1)
        too_early = (leaving["arrived"] > leaving["step"]).sum() / max(len(leaving), 1)
        if arranged.lacks_idle_rolls and (unreached > 0.1 or not len(leaving)):
            return (
                "the log is incomplete: every roll has a move, so it seems to hold only the rolls with a choice. "
                "Log every roll, and leave `from` and `piece` empty where nothing moved."
            )
        turns = steps.select(pl.struct(SEAT).rle_id().max()).item() + 1
        backward = arranged.gains(log.rows.reverse().sort("game", maintain_order=True))["gain"] > _CLEARLY_FARTHER
        if too_early > 0.25 or 10 * turns < len(steps) or 2 * backward.sum() > len(faulty):
            return f"the rows are out of order. {order}"
        starts = moves.filter(pl.col("from") > pl.min("from")).group_by(SEAT).agg(pl.first("from"))
        apart = starts.group_by("game").agg(pl.col("from").sort().diff().min().fill_null(0))["from"] >= 4
        if 2 * apart.sum() > len(faulty) and not (arranged.given.rules.pieces_out and moves["from"].min()):
            return (
                "the players start on different squares, so the squares seem to be numbered around the board. Give "
                "each piece's progress, with 0 for the yard and 1 for its own start, or only the column `piece`."
            )
    near, fault = pl.col("step").cast(pl.Int64), pl.col("fault")
    is_copy = pl.all_horizontal(pl.col(key).eq_missing(pl.col(key).shift()) for key in (*SEAT, "roll", "from", "piece"))
    repairs = [
        steps.filter(~(is_copy & (near - fault).is_between(-1, 0))),
        steps.sort("game", near + 1.5 * (near == fault)),
        steps.sort("game", near - 1.5 * (near == fault)),
    ]
    gains = pl.concat(arranged.gains(each.select(log.rows.columns)) for each in repairs)
    ahead = faulty.select("game", ahead=pl.lit(pl.Series(log.bounds)).gather(pl.col("game") + 1) - pl.col("step"))
    mended = gains.join(ahead, "game").filter(pl.min_horizontal("gain", "ahead") > _CLEARLY_FARTHER)["game"].n_unique()
    if 2 * mended > len(faulty):
        return f"rows are out of order or sent twice here, as in {counted(mended, 'game')} in all. {order}"
    return None
