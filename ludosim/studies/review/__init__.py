"""`review`: what a log of real games says about the rules, the dice and the players."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from ludosim.engine.snapshot import Indexes
from ludosim.errors import InputError
from ludosim.players.expert import Expert
from ludosim.players.roster import stock_weights
from ludosim.rules.settings import MOST_ARMS
from ludosim.rules.table import Table
from ludosim.runs.observer import Observer
from ludosim.spelling import quote
from ludosim.studies.review.dice import DiceTests
from ludosim.studies.review.explaining import Explanation, explain, fitting_preset
from ludosim.studies.review.fitting import Fit, fit
from ludosim.studies.review.following import COMPLETE, UNCLEAR, Follower
from ludosim.studies.review.judging import Findings, Judge
from ludosim.studies.review.reading import Log

_GAMES_AT_ONCE = 1024
_SAMPLED_ROWS = 300_000  # whose choices the fit is given
_COMPARED_WITH = ("random", "fast", "aggressive", "defensive", "mixed")


@dataclass(frozen=True)
class Review:
    log: Log
    table: Table  # of the most games
    games: pl.DataFrame  # game, players, ending, winner (a side, or NONE), sides, and the `row` at which it ends
    findings: Findings
    losses: pl.DataFrame  # a row for each choice
    faults: list[dict[str, Any]]
    explanations: list[Explanation]
    fit: Fit
    other_preset: str | None = None  # that most games follow, where no single change explains their faults

    @property
    def complete(self) -> int:
        return int((self.games["ending"] == COMPLETE).sum())

    @property
    def is_unexplained(self) -> bool:
        """Most games have a fault, whichever setting is changed. Rows may be missing, and would bias any test."""
        left = min((each.faults for each in self.explanations), default=len(self.faults))
        return 2 * left > len(self.games)

    @property
    def is_incomplete(self) -> bool:
        """Nearly every game has rolls that move nothing, and a log of choices or moves alone has none."""
        return self.is_unexplained and not self.other_preset and bool(self.log.has_move.all())

    @cached_property
    def dice(self) -> DiceTests | None:
        own = [self.table.own_rules[min(player, self.table.players - 1)] for player in range(MOST_ARMS)]
        weights = np.array([each.die_weights for each in own], float)
        return None if self.is_unexplained else DiceTests.of(self.log, self.findings, weights / weights.sum(1)[:, None])

    @cached_property
    def outings(self) -> pl.DataFrame:
        """A row for each game, player and name: whether they won, their luck, and what their choices lost."""
        log, keys = self.log, ["game", "player", "name"]
        rows = pl.DataFrame({"game": log.game, "player": log.player, "name": log.name})
        lost = self.losses.hstack(rows[self.losses["row"]]).sort("row").group_by(keys, maintain_order=True)
        sums = lost.agg(pl.col("loss", "random_loss").cast(pl.Float64).sum(), choices=pl.len())
        seats = rows.unique().sort(keys).join(sums, keys, "left", maintain_order="left").fill_null(0)
        game, player = seats["game"].to_numpy(), seats["player"].to_numpy()
        won = self.games["winner"].to_numpy()[game] == player % self.games["sides"].to_numpy()[game]
        return seats.with_columns(won=won, luck=self.findings.luck[game, player])


def review_log(
    log: Log, tables: dict[Table, Indexes], experts: dict[Table, Expert], threads: int, observer: Observer
) -> Review:
    findings = Findings(log)
    is_sampled = np.arange(len(log.games)) % -(-len(log.game) // _SAMPLED_ROWS) == 0
    batches = [(table, some) for table, games in tables.items() for some in _batches(log, games)]

    def judged(batch: tuple[Table, Indexes]) -> tuple[Follower, Judge]:
        table, games = batch
        judge = Judge(log, table, experts[table], findings, is_sampled)
        follower = Follower(log, table, games, judge).follow()
        judge.finish()
        return follower, judge

    followed, judges = [], []
    observer.expect(len(log.games))
    pool = ThreadPoolExecutor(threads, "ludosim")
    try:
        for follower, judge in pool.map(judged, batches):
            followed.append(follower)
            judges.append(judge)
            observer.advance(len(follower.games))
        games = pl.concat(map(_games_of, followed)).sort("game")
        _check_clear(log, games)
        faults = sorted((fault for each in followed for fault in each.faults()), key=lambda fault: fault["line"])
        explanations = explain(followed, pool.map)
    finally:
        pool.shutdown(cancel_futures=True)
    losses = pl.concat(frame for judge in judges for frame in judge.losses)
    others = {name: stock_weights()[name] for name in _COMPARED_WITH}
    fitted = fit([each for judge in judges for each in judge.choices], others)
    review = Review(
        log, max(tables, key=lambda table: len(tables[table])), games, findings, losses, faults, explanations, fitted
    )
    return replace(review, other_preset=fitting_preset(followed[0])) if review.is_unexplained else review


def tables_of(log: Log, given: Table, is_fixed: bool) -> dict[Table, Indexes]:
    """The games at each table. Unless the given one `is_fixed`, a game has as many players as its highest number."""
    highest = np.maximum.reduceat(log.player, log.bounds[:-1]) + 1
    if (beyond := np.flatnonzero(log.player >= (given.players if is_fixed else given.rules.arms))).size:
        room = f"--players is {given.players}" if is_fixed else f"the board has {given.rules.arms} seats"
        raise InputError(f"{log.source}:{log.line[beyond].min()}: player is too high: {room}. Check the rules.")
    counts = np.full_like(highest, given.players) if is_fixed else np.maximum(highest, 2)
    counts = np.maximum(counts + counts % 2, 4) if given.rules.teams else counts
    present = np.bitwise_or.reduceat(1 << log.player, log.bounds[:-1])
    if (gaps := np.flatnonzero((present + 1 < 1 << highest) & (np.diff(log.bounds) > 10 * highest))).size * 2 > len(
        highest
    ):
        raise InputError(
            f"{log.source}:{log.line[log.bounds[gaps[0]]]}: game {quote(log.games[gaps[0]])} leaves out a player's "
            "number. Number those who play 1, 2 and so on, and say where they sit in a config's `seats`."
        )
    return {
        given if count == given.players else Table(given.rules, count, handicap=given.handicap): np.flatnonzero(
            counts == count
        )
        for count in np.unique(counts).tolist()
    }


def _batches(log: Log, games: Indexes) -> list[Indexes]:
    """Games of about one length, since each batch takes as many steps as its longest."""
    by_length = games[np.argsort(np.diff(log.bounds)[games], kind="stable")]
    return np.array_split(by_length, -(-len(games) // _GAMES_AT_ONCE))


def _games_of(follower: Follower) -> pl.DataFrame:
    table = follower.table
    ends = {"game": follower.games, "ending": follower.ending, "row": follower.row, "winner": follower.winners()}
    return pl.DataFrame(ends).with_columns(players=table.players, sides=table.sides)


def _check_clear(log: Log, games: pl.DataFrame) -> None:
    if 4 * len(unclear := games.filter(ending=UNCLEAR)) > len(games):
        raise InputError(
            f"{log.source}:{log.line[unclear['row']].min()}: more than one legal move fits this row, as in "
            f"{len(unclear):,} of the {len(games):,} games. Add the column `using` or `to`, and `from` beside `piece`."
        )
