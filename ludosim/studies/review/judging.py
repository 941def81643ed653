"""What each roll and each choice of a log was worth, by an expert's chances."""

from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from ludosim.engine.blocks import Columns
from ludosim.engine.decisions import Decisions
from ludosim.engine.evaluator import Evaluator, at_its_best
from ludosim.engine.layout import DRY, PASS_MOVE
from ludosim.engine.snapshot import Indexes, moves_by_action
from ludosim.engine.stepper import Array, Stepper, equivalent_moves
from ludosim.game.narration import place_name
from ludosim.players.expert import Expert
from ludosim.rules.settings import MOST_ARMS, SIX, YARD
from ludosim.rules.table import Table
from ludosim.studies.review.fitting import Choices
from ludosim.studies.review.log import NONE, Log

IDLE_SIX = "idle six"  # a 6, or doubles, that can move nothing
EVENTS = ("capture", "enter", "home", IDLE_SIX)  # what a roll may offer
COSTLY = 0.05  # a smaller loss may be the judge's own error, so its move is not named
_LANES = 32_768  # judged at once


class Findings:
    """Arrays with an entry for each step of a log, or each game. Judges on several threads fill in their own parts."""

    def __init__(self, log: Log) -> None:
        steps, games = len(log.game), len(log.games)
        self.was_rolled = np.zeros(steps, np.bool_)  # and is to be tested: a die given out of pity is not
        self.offered = {kind: np.zeros(steps, np.bool_) for kind in EVENTS}
        self.odds = {kind: np.zeros(steps, np.float32) for kind in EVENTS}  # of being offered that
        self.own_luck = np.zeros((3, steps), np.float32)  # the roller's, and its second and fourth moments
        self.chances = np.full((steps, MOST_ARMS), np.nan, np.float16)  # each player's, before the step's roll
        self.luck = np.zeros((games, MOST_ARMS))  # each player's, from everyone's rolls


class Judge:
    """A `Watcher` that gathers positions until there are enough to fill the lanes, and then evaluates them."""

    def __init__(self, log: Log, table: Table, expert: Expert, findings: Findings, is_sampled: Array) -> None:
        self._log, self._table, self._findings, self._is_sampled = log, table, findings, is_sampled
        self._evaluator = Evaluator(table, expert)
        self._second_looks = (
            Evaluator(table, replace(expert, lookahead=max(expert.lookahead, 1))),
            at_its_best(table, expert),
        )
        self._rolls: list[tuple[Indexes, Columns]] = []
        self._moves: list[tuple[Indexes, Columns, Array]] = []
        self._waiting = 0
        self.losses: list[pl.DataFrame] = []  # a row for each choice
        self.choices: list[Choices] = []  # those of the sampled games

    def __call__(self, steps: Indexes, positions: Columns, moves: Array | None) -> None:
        if moves is None:
            self._rolls.append((steps, positions))
            self._waiting += len(steps) * len(self._evaluator.rolls)
        else:
            self._moves.append((steps, positions, moves))
        if self._waiting >= _LANES:
            self.finish()

    def finish(self) -> None:
        """Judges all that is waiting."""
        if self._rolls:
            steps, positions = zip(*self._rolls, strict=True)
            self._judge_rolls(np.concatenate(steps), _joined(positions))
        none = np.arange(0)  # so that `losses` has its columns even where no one had a choice
        steps, positions, moves = zip((none, Stepper(self._table, 0).copy(none), none), *self._moves, strict=True)
        self._judge_choices(np.concatenate(steps), _joined(positions), np.concatenate(moves))
        self._rolls, self._moves, self._waiting = [], [], 0

    def _judge_rolls(self, steps: Indexes, positions: Columns) -> None:
        """Luck is what the roll was worth, less the mean of all that could have come. So it averages exactly 0."""
        table, found, evaluator, mover = self._table, self._findings, self._evaluator, self._log.player[steps]
        games, each, odds = evaluator.after_rolls(positions), np.arange(len(steps)), evaluator.odds[mover]
        came = evaluator.roll_numbers(self._log.faces[steps])
        worth = evaluator.chances_with_best_move(games.copy(games.all)).reshape(*odds.shape, -1)
        mean = np.einsum("nr,nrp->np", odds, worth)
        np.add.at(found.luck[:, : table.players], self._log.game[steps], worth[each, came] - mean)
        own = worth[each, :, mover] - mean[each, mover, None]
        found.own_luck[:, steps] = own[each, came], (odds * own**2).sum(axis=1), (odds * own**4).sum(axis=1)
        found.chances[steps, : table.players] = mean
        pity = np.array([own.pity_rolls for own in table.own_rules])[mover]
        found.was_rolled[steps] = (pity == 0) | (positions["carried"][:, DRY] < pity)

        moves, can_move, home = games.legal_moves(games.all), games.is_asked(), table.board.home
        kinds = moves.captures > 0, moves.origin == YARD, (moves.origin < home) & (moves.target >= home)
        offers = [can_move & (kind & moves.legal[:, :PASS_MOVE]).any(axis=1) for kind in kinds]
        earns_a_roll = evaluator.rolls[:, 0] == (evaluator.rolls[:, 1] if table.rules.dice == 2 else SIX)
        offers.append(np.tile(earns_a_roll, len(steps)) & ~can_move)
        for kind, offered in zip(EVENTS, np.reshape(offers, (len(EVENTS), *odds.shape)), strict=True):
            found.offered[kind][steps], found.odds[kind][steps] = offered[each, came], (odds * offered).sum(axis=1)

    def _judge_choices(self, steps: Indexes, positions: Columns, moves: Array) -> None:
        games = Stepper(self._table, len(steps), positions)
        games.ask_again()
        offers, each, mover = games.legal_moves(games.all), games.all, games.movers()
        own = self._evaluator.move_chances(positions)[each, :, mover]
        best, alike = self._evaluator.best_moves(positions), equivalent_moves(offers, moves)
        is_choice, top = (offers.legal & ~alike).sum(axis=1) > 0, own[each, best]
        loss, random_loss = top - own[each, moves], top - np.nanmean(own[:, :PASS_MOVE], axis=1)
        # A loss is judged again with a look-ahead, and a large one with the longest.
        for evaluator, least in zip(self._second_looks, (0, COSTLY / 2), strict=True):
            again = np.flatnonzero(loss > least)
            both = Stepper(
                self._table, 2 * len(again), {name: column[np.tile(again, 2)] for name, column in positions.items()}
            )
            both.play(both.all, np.append(best[again], moves[again]))
            better, played = evaluator.chances(both.copy(both.all))[both.all, np.tile(mover[again], 2)].reshape(2, -1)
            top[again], loss[again] = better, better - played

        losses = {"step": steps, "best_chance": top, "loss": loss, "random_loss": random_loss}
        for prefix, picked in ("", moves), ("best_", best):
            for key, part in ("using", offers.using), ("from", offers.origin), ("to", offers.target):
                with_pass = np.pad(part.astype(np.int16), [(0, 0), (0, 1)], constant_values=NONE)
                losses[prefix + key] = with_pass[each, picked]
        self.losses.append(pl.DataFrame(losses).filter(is_choice))
        if len(kept := np.flatnonzero(is_choice & self._is_sampled[self._log.game[steps]])):
            actions, features = moves_by_action(games.job), Decisions(games.snapshot(), kept).features
            legal, chosen = offers.legal[kept][:, actions], alike[kept][:, actions]
            self.choices.append(Choices(self._log.game[steps[kept]], features, legal, chosen, alike[kept, best[kept]]))


def move_in_words(table: Table, loss: dict[str, Any], prefix: str = "") -> str:
    """The move in a row of `Judge.losses`. The prefix `best_` gives the better move."""
    if loss[f"{prefix}from"] == NONE:
        return "a pass"
    origin, target = (place_name(table, loss[prefix + key]) for key in ("from", "to"))
    return f"the {loss[f'{prefix}using']} from {origin} to {target}"


def _joined(positions: tuple[Columns, ...]) -> Columns:
    return {name: np.concatenate([each[name] for each in positions]) for name in positions[0]}
