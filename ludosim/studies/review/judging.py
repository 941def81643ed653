"""What each roll and each choice of a log was worth, by `expert`'s chances."""

from collections import Counter
from itertools import product
from typing import Any

import numpy as np
import polars as pl

from ludosim.engine.blocks import Columns
from ludosim.engine.experts import judge
from ludosim.engine.layout import DRY, IDLE, MOVER, PASS_MOVE, STATUS, WINNER
from ludosim.engine.snapshot import Indexes, moves_by_action
from ludosim.engine.stepper import Array, LegalMoves, Stepper, equivalent_moves
from ludosim.game.narration import place_name
from ludosim.players.expert import Expert
from ludosim.players.network import CERTAIN
from ludosim.rules.settings import FACES, MOST_ARMS, YARD
from ludosim.rules.table import Table
from ludosim.studies.review.fitting import Choices
from ludosim.studies.review.log import NONE, Log

IDLE_SIX = "idle six"  # a 6, or doubles, that can move nothing
EVENTS = ("capture", "enter", "home", IDLE_SIX)  # what a roll may offer
_LANES = 32_768  # judged at once


class Findings:
    """Arrays with an entry for each row of a log, or each game. Judges on several threads fill in their own parts."""

    def __init__(self, log: Log) -> None:
        rows, games = len(log.game), len(log.games)
        self.was_rolled = np.zeros(rows, np.bool_)  # and is to be tested: a die given out of pity is not
        self.offered = {kind: np.zeros(rows, np.bool_) for kind in EVENTS}
        self.odds = {kind: np.zeros(rows, np.float32) for kind in EVENTS}  # of being offered that
        self.own_luck = np.zeros((3, rows), np.float32)  # the roller's, and its second and fourth moments
        self.chances = np.full((rows, MOST_ARMS), np.nan, np.float16)  # each player's, before the row's roll
        self.luck = np.zeros((games, MOST_ARMS))  # each player's, from everyone's rolls


class Judge:
    """A `Watcher` that gathers moments until there are enough to fill the lanes."""

    def __init__(self, log: Log, table: Table, expert: Expert, findings: Findings, is_sampled: Array) -> None:
        self._log, self._table, self._expert, self._findings, self._is_sampled = (
            log,
            table,
            expert,
            findings,
            is_sampled,
        )
        self._rolls, self._odds = _rolls_of(table)
        self._waiting: dict[bool, list[tuple[Indexes, Columns, Any]]] = {True: [], False: []}
        self._counts = Counter[bool]()
        none, lanes = np.arange(0), Stepper(table, 0)
        self._nothing = none, lanes.copy(none), none  # so that there is always something to join
        self.losses: list[pl.DataFrame] = []  # a row for each choice
        self.choices: list[Choices] = []  # those of the sampled games

    def __call__(self, rows: Indexes, columns: Columns, moves: Array | None) -> None:
        are_rolls = moves is None
        self._waiting[are_rolls].append((rows, columns, moves))
        self._counts[are_rolls] += len(rows) * (len(self._rolls) if are_rolls else 2)
        if self._counts[are_rolls] >= _LANES:
            self._judge(are_rolls)

    def finish(self) -> None:
        for are_rolls in True, False:
            self._judge(are_rolls)

    def _judge(self, are_rolls: bool) -> None:
        rows, columns, moves = zip(self._nothing, *self._waiting[are_rolls], strict=True)
        self._waiting[are_rolls], self._counts[are_rolls] = [], 0
        joined = {name: np.concatenate([each[name] for each in columns]) for name in columns[0]}
        if are_rolls and any(len(each) for each in rows):
            self._judge_rolls(np.concatenate(rows), joined)
        elif not are_rolls:
            self._judge_choices(np.concatenate(rows), joined, np.concatenate(moves))

    def _judge_rolls(self, rows: Indexes, columns: Columns) -> None:
        """Luck is what the roll was worth, less the mean of all that could have come. So it averages exactly 0."""
        table, found, count, mover = self._table, self._findings, len(self._rolls), self._log.player[rows]
        lanes = Stepper(table, len(rows) * count, {name: each.repeat(count, axis=0) for name, each in columns.items()})
        lanes.roll(lanes.all, np.tile(self._rolls, (len(rows), 1)))
        worth, asked = self._chances(lanes), np.flatnonzero(lanes.is_asked())
        offers, movers = lanes.legal_moves(asked), mover.repeat(count)[asked]
        after = self._after(lanes, asked, offers)
        worth[asked] = after[np.arange(len(asked)), np.nanargmax(after[np.arange(len(asked)), :, movers], axis=1)]
        home = table.board.home
        offered: Array = np.zeros((len(EVENTS), len(lanes.all)), np.bool_)
        kinds = offers.captures > 0, offers.origin == YARD, (offers.origin < home) & (offers.target >= home)
        offered[:-1, asked] = [(kind & offers.legal[:, :PASS_MOVE]).any(axis=1) for kind in kinds]
        earns_a_roll = self._rolls[:, 0] == (self._rolls[:, 1] if table.rules.dice == 2 else FACES)
        offered[-1] = np.tile(earns_a_roll, len(rows)) & ~lanes.is_asked()

        each, odds = np.arange(len(rows)), self._odds[mover]
        logged = np.sort(self._log.faces[rows], axis=1)[:, ::-1]
        came = (logged[:, None] == self._rolls).all(axis=2).argmax(axis=1)
        worth, offered = worth.reshape(len(rows), count, -1), offered.reshape(len(EVENTS), len(rows), count)
        mean = np.einsum("nr,nrp->np", odds, worth)
        np.add.at(found.luck[:, : table.players], self._log.game[rows], worth[each, came] - mean)
        own = worth[each, :, mover] - mean[each, mover, None]
        found.own_luck[:, rows] = own[each, came], (odds * own**2).sum(axis=1), (odds * own**4).sum(axis=1)
        for kind, offers_it in zip(EVENTS, offered, strict=True):
            found.offered[kind][rows], found.odds[kind][rows] = offers_it[each, came], (odds * offers_it).sum(axis=1)
        found.chances[rows, : table.players] = mean
        pity = np.array([own.pity_rolls for own in table.own_rules])[mover]
        found.was_rolled[rows] = (pity == 0) | (columns["carried"][:, DRY] < pity)

    def _judge_choices(self, rows: Indexes, columns: Columns, moves: Array) -> None:
        lanes = Stepper(self._table, len(rows), columns)
        lanes.ask_again()
        offers, each = lanes.legal_moves(lanes.all), lanes.all
        own = self._after(lanes, each, offers)[each, :, lanes.turn(MOVER)]
        best, alike = np.nanargmax(own, axis=1), equivalent_moves(offers, moves)
        is_choice, top = (offers.legal & ~alike).sum(axis=1) > 0, own[each, best]
        at_random = np.nanmean(own[:, :PASS_MOVE], axis=1)

        def described(prefix: str, picked: Array) -> dict[str, Array]:
            parts = {"using": offers.using, "from": offers.origin, "to": offers.target}
            padded = {
                key: np.pad(part.astype(np.int16), [(0, 0), (0, 1)], constant_values=NONE)
                for key, part in parts.items()
            }
            return {prefix + key: part[each, picked] for key, part in padded.items()}

        losses = {"row": rows, "best_chance": top, "loss": top - own[each, moves], "random_loss": top - at_random}
        self.losses.append(pl.DataFrame(losses | described("", moves) | described("best_", best)).filter(is_choice))
        if len(kept := np.flatnonzero(is_choice & self._is_sampled[self._log.game[rows]])):
            actions, features = moves_by_action(lanes.job), lanes.decisions(kept).features
            legal, chosen = offers.legal[kept][:, actions], alike[kept][:, actions]
            self.choices.append(Choices(self._log.game[rows[kept]], features, legal, chosen, alike[kept, best[kept]]))

    def _after(self, lanes: Stepper, asked: Indexes, offers: LegalMoves) -> Array:
        """[asked lane, move, player]: the chances once the move is played, and NaN where it is not legal."""
        lane, move = np.nonzero(offers.legal)
        trials = Stepper(self._table, len(lane), {name: each[lane] for name, each in lanes.copy(asked).items()})
        trials.play(trials.all, move)
        after = np.full((*offers.legal.shape, self._table.players), np.nan, np.float32)
        after[lane, move] = self._chances(trials)
        return after

    def _chances(self, lanes: Stepper) -> Array:
        """[lane, player]"""
        found = (judge(lanes.job, lanes.request, self._expert)[: len(lanes.all)] / CERTAIN).astype(np.float32)
        over = np.flatnonzero(lanes.turn(STATUS) == IDLE)
        found[over] = lanes.request.records[WINNER, over, None] == np.arange(self._table.sides)
        return found[:, self._table.by_side(range(self._table.sides))]


def move_in_words(table: Table, loss: dict[str, Any], prefix: str = "") -> str:
    """Of a row of `Judge.losses`. The prefix `best_` gives the better move."""
    if loss[f"{prefix}from"] == NONE:
        return "a pass"
    origin, target = (place_name(table, loss[prefix + key]) for key in ("from", "to"))
    return f"the {loss[f'{prefix}using']} from {origin} to {target}"


def _rolls_of(table: Table) -> tuple[Array, Array]:
    """Every roll with its higher face first, and [player, roll] how likely it is."""
    seconds = range(1, FACES + 1) if table.rules.dice == 2 else [0]
    rolls = np.array([roll for roll in product(range(1, FACES + 1), seconds) if roll[0] >= roll[1]])
    weights = np.array([(sum(own.die_weights), *own.die_weights) for own in table.own_rules], float)
    orders = np.where((rolls[:, 1] == 0) | (rolls[:, 0] == rolls[:, 1]), 1, 2)
    return rolls, (weights / weights[:, :1])[:, rolls].prod(axis=2) * orders
