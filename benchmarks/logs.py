"""Long logs of simulated games, played on the kernel with dice from NumPy, which may be rigged."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from ludosim.engine.decisions import Decisions
from ludosim.engine.snapshot import Indexes, moves_by_action
from ludosim.engine.stepper import Array, Stepper, equivalent_moves
from ludosim.game.state import opening_state
from ludosim.players.roster import stock_weights
from ludosim.players.weights import scale
from ludosim.rules.settings import FACES
from ludosim.rules.table import Table

_MOST_STEPS = 3_000  # under some rules a game can never end


def simulated_log(
    table: Table,
    games: int,
    seed: int,
    strategies: Sequence[str],
    mistakes: float = 0,
    favor: float = 0,
    bot: Any = None,
) -> pl.DataFrame:
    """With one die, player 1 gets a capturing face with the chance `favor` whenever there is one.

    A `bot` plays in place of the strategies.
    """
    rng, lanes = np.random.default_rng(seed), Stepper(table, games, start=opening_state(table, 0))
    weights = np.array([scale(stock_weights()[name], table.rules).features for name in strategies], float)
    owed, steps, actions = np.zeros((games, FACES + 1), int), [], moves_by_action(lanes.job)
    while len(live := np.flatnonzero(~lanes.is_over())):
        player, rolling = lanes.movers().astype(int), live[~lanes.is_asked()[live]]
        faces, played = np.zeros((games, 2), int), np.full((3, games), np.nan)
        faces[rolling, : table.rules.dice] = rng.integers(1, FACES + 1, (len(rolling), table.rules.dice))
        if favor:
            _rig(lanes, rolling[player[rolling] == 0], faces[:, 0], owed, favor, rng)
        lanes.roll(rolling, faces[rolling])
        offers = lanes.legal_moves(asked := np.flatnonzero(lanes.is_asked()))
        moves = offers.legal.argmax(axis=1)
        if (has_choice := (offers.legal & ~equivalent_moves(offers, moves)).any(axis=1)).any():
            decisions = Decisions(lanes.snapshot(), asked[has_choice])
            scores = np.einsum("naf,nf->na", decisions.features, weights[player[asked[has_choice]]])
            scores = scores * (rng.random((len(scores), 1)) >= mistakes) + rng.random(scores.shape)
            moves[has_choice] = actions[np.where(decisions.legal, scores, -np.inf)[:, :-1].argmax(axis=1)]
            if bot:
                moves[has_choice] = actions[bot(decisions)]
        played[:, asked] = [each[np.arange(len(asked)), moves] for each in (offers.origin, offers.using, offers.target)]
        lanes.play(asked, moves)
        steps.append((live, player[live] + 1, *faces[live].T, *played[:, live]))
        if len(steps) == _MOST_STEPS:
            break
    keys = "game", "player", "roll", "second", "from", "using", "to"
    frame = pl.DataFrame(dict(zip(keys, map(np.concatenate, zip(*steps, strict=True)), strict=True)))
    frame = frame.with_columns(pl.col("roll", "second").replace(0, None), pl.col(keys[4:]).fill_nan(None).cast(int))
    if table.rules.dice == 2:
        frame = frame.with_columns(roll=pl.concat_str("roll", "second", separator=" "))
    return frame.drop("second").sort("game", maintain_order=True)


def _rig(lanes: Stepper, own: Indexes, faces: Array, owed: Array, favor: float, rng: np.random.Generator) -> None:
    """A face that was given is paid back when it next comes and nothing is in reach, so the faces stay even."""
    trials = Stepper(lanes.job.table, len(own) * FACES, lanes.copy(own.repeat(FACES)))
    trials.roll(trials.all, np.tile([(face, 0) for face in range(1, FACES + 1)], (len(own), 1)))
    offers = trials.legal_moves(trials.all)
    captures = (trials.is_asked() & (offers.legal[:, :-1] & (offers.captures > 0)).any(axis=1)).reshape(-1, FACES)
    is_given = captures.any(axis=1) & (rng.random(len(own)) < favor)
    is_paid = ~captures.any(axis=1) & (owed[own, faces[own]] < 0)
    swapped = np.where(is_given, captures.argmax(axis=1) + 1, np.where(is_paid, owed[own].argmax(axis=1), faces[own]))
    owed[own, faces[own]] += 1
    owed[own, swapped] -= 1
    faces[own] = swapped
