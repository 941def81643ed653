"""`review`: what a log of real games says about the rules, the dice and the players."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from scipy import special

from ludosim.analysis.estimates import ALPHA, Estimate
from ludosim.engine.snapshot import Indexes
from ludosim.players.expert import Expert
from ludosim.players.roster import stock_weights
from ludosim.rules.settings import MOST_ARMS
from ludosim.rules.table import Table
from ludosim.runs.observer import Observer
from ludosim.studies.review.arranging import Arranged
from ludosim.studies.review.dice import DiceTests
from ludosim.studies.review.explaining import Explanation
from ludosim.studies.review.fitting import Fit, fit
from ludosim.studies.review.following import COMPLETE, ILLEGAL, Follower
from ludosim.studies.review.judging import COSTLY, Findings, Judge
from ludosim.studies.review.log import NONE, Log

_SAMPLED_STEPS = 300_000  # whose choices the fit is given
_COMPARED_WITH = ("random", "fast", "aggressive", "defensive", "mixed")
_WORST_EACH = 3


@dataclass(frozen=True)
class Review:
    log: Log
    table: Table  # of the most games
    games: pl.DataFrame  # as `Arranged` has them
    findings: Findings
    losses: pl.DataFrame  # a row for each choice
    faults: list[dict[str, Any]]
    explanations: list[Explanation]
    fit: Fit
    lacks_idle_rolls: bool  # so its games cannot be followed, which is no fault of theirs

    @property
    def complete(self) -> int:
        return int((self.games["ending"] == COMPLETE).sum())

    @property
    def tells_of_players(self) -> bool:
        """Whether enough of the log was followed for anyone's luck and mistakes to be worth showing."""
        return bool(10 * (self.games["step"] - self.log.bounds[:-1]).sum() > len(self.log.game))

    @property
    def is_incomplete(self) -> bool:
        return self.lacks_idle_rolls or bool(self.dice and self.dice.lacks_idle_sixes)

    @cached_property
    def dice(self) -> DiceTests | None:
        """None if most games have a fault that no change explains. Rows may be missing, and would bias any test."""
        left = min((each.faults for each in self.explanations if not each.preset), default=len(self.faults))
        if self.lacks_idle_rolls or 2 * left > len(self.games):
            return None
        own = [self.table.own_rules[min(player, self.table.players - 1)] for player in range(MOST_ARMS)]
        weights = np.array([each.die_weights for each in own], float)
        # A game with a fault was most likely won by whoever moved last.
        last_side = pl.lit(pl.Series(self.log.player[self.log.bounds[1:] - 1])) % pl.col("sides")
        winner = pl.when(pl.col("ending") >= ILLEGAL).then(last_side).otherwise(pl.col("winner").replace(NONE, None))
        outings = self.outings.join(self.games.select("game", "sides", winner=winner), "game")
        outings = outings.with_columns(seems_won=pl.col("winner") == pl.col("player") % pl.col("sides"))
        return DiceTests.of(self.log, self.findings, weights / weights.sum(axis=1)[:, None], outings)

    @cached_property
    def outings(self) -> pl.DataFrame:
        """A row for each game, player and name: whether they won, their luck, and what their choices lost."""
        log, keys = self.log, ["game", "player", "name"]
        steps = pl.DataFrame({"game": log.game, "player": log.player, "name": log.name})
        lost = self.losses.hstack(steps[self.losses["step"]]).sort("step").group_by(keys, maintain_order=True)
        sums = lost.agg(pl.col("loss", "random_loss").cast(pl.Float64).sum(), choices=pl.len())
        seats = steps.unique().sort(keys).join(sums, keys, "left", maintain_order="left").fill_null(0)
        game, player = seats["game"].to_numpy(), seats["player"].to_numpy()
        won = self.games["winner"].to_numpy()[game] == player % self.games["sides"].to_numpy()[game]
        return seats.with_columns(won=won, luck=self.findings.luck[game, player])

    @cached_property
    def people(self) -> pl.DataFrame:
        """A row for each name, in their order. One that has several seats in a game counts for each."""
        by_game = self.outings.group_by("name", "game", maintain_order=True).agg(
            pl.col("won", "luck", "loss", "random_loss", "choices").sum(), seats=pl.len()
        )
        seats, games = pl.sum("seats"), pl.len()

        def error(key: str) -> pl.Expr:
            residuals = pl.col(key) - pl.col("seats") * pl.sum(key) / seats
            return pl.when(games > 1).then(((residuals**2).sum() * games / (games - 1)).sqrt() / seats)

        people = by_game.group_by("name").agg(
            *(error(key).alias(f"{key}_margin") for key in ("luck", "loss")),
            luck=pl.sum("luck") / seats,
            loss=(pl.sum("loss") / seats).clip(0),
            games=seats,
            wins=pl.sum("won"),
            distinct=games,
            mistakes=pl.when(pl.sum("random_loss") > 0).then((pl.sum("loss") / pl.sum("random_loss")).clip(0, 1)),
        )
        factor = special.stdtrit(people["distinct"].to_numpy() - 1.0, 1 - ALPHA / 2)
        return people.with_columns(pl.col("luck_margin", "loss_margin") * pl.Series(factor)).sort("name")

    @cached_property
    def worst_moves(self) -> pl.DataFrame:
        """The costliest of each name and of each game, the worst first."""
        losses = self.losses.filter(pl.col("loss") >= COSTLY).sort("loss", "step", descending=[True, False])
        steps = losses["step"].to_numpy()
        losses = losses.with_columns(name=self.log.name[steps], game=self.log.game[steps], line=self.log.line[steps])
        is_among_worst = (pl.int_range(pl.len()).over(key) < _WORST_EACH for key in ("name", "game"))
        return losses.filter(pl.any_horizontal(is_among_worst))


def estimate_of(person: dict[str, Any], key: str) -> Estimate:
    """The luck or the loss in a row of `Review.people`."""
    value, margin = person[key], person[f"{key}_margin"]
    if margin is None:
        return Estimate(person["games"], value)
    return Estimate(person["games"], value, max(value - margin, 0 if key == "loss" else -np.inf), value + margin)


def review_log(
    arranged: Arranged,
    explanations: list[Explanation],
    experts: Mapping[Table, Expert],
    threads: int,
    observer: Observer,
) -> Review:
    log, tables, findings = arranged.log, arranged.tables, Findings(arranged.log)
    is_sampled = np.arange(len(log.games)) % -(-len(log.game) // _SAMPLED_STEPS) == 0

    def judged(batch: tuple[Table, Indexes]) -> tuple[Judge, int]:
        table, games = batch
        judge = Judge(log, table, experts[table], findings, is_sampled)
        Follower(log, table, games, judge).follow()
        judge.finish()
        return judge, len(games)

    judges, pool = [], ThreadPoolExecutor(threads, "ludosim")
    observer.expect(len(log.games))
    try:
        for judge, count in pool.map(judged, arranged.batches()):
            judges.append(judge)
            observer.advance(count)
    finally:
        pool.shutdown(cancel_futures=True)
    faults = [] if arranged.lacks_idle_rolls else [fault for each in arranged.followers for fault in each.faults()]
    faults.sort(key=lambda fault: (fault.get("file"), fault["line"]))
    losses = pl.concat(frame for judge in judges for frame in judge.losses)
    others = {name: stock_weights()[name] for name in _COMPARED_WITH}
    fitted = fit([each for judge in judges for each in judge.choices], others)
    table = max(tables, key=lambda table: len(tables[table]))
    return Review(log, table, arranged.games, findings, losses, faults, explanations, fitted, arranged.lacks_idle_rolls)
