"""The worth of each legal move: its chance of winning when the game is played out from there."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ludosim.analysis.estimates import ALPHA, Estimate, difference, proportion
from ludosim.analysis.measures import Completion
from ludosim.engine.job import Job
from ludosim.engine.layout import UNFINISHED, WINNER
from ludosim.engine.opening import Opening
from ludosim.engine.play import play_games
from ludosim.game.ending import points_by_side
from ludosim.game.moves import Move
from ludosim.game.options import find_options
from ludosim.game.state import State
from ludosim.game.turn import apply_move, apply_pass
from ludosim.players.player import Player
from ludosim.runs.chunk import BATCH
from ludosim.runs.dispatch import tally_jobs
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers


class Worth(NamedTuple):
    move: Move | None  # None for a pass
    chance: Estimate  # over the finished playouts; it has no value if they stall
    completion: Completion


def play_out_moves(
    state: State, players: Sequence[Player], games: int, seed: int, workers: Workers, observer: Observer
) -> list[Worth]:
    """In the order of the distinct moves, and then a pass if one is allowed. Every choice gets the same dice."""
    table, options = state.table, find_options(state)
    choices: list[Move | None] = [*options.distinct_moves(), *([None] if options.may_pass else [])]
    states = [_after(state, choice) for choice in choices]
    jobs = [Job(table, tuple(players), False, seed, Opening(after)) for after in states if not after.over]
    observer.expect(games * len(jobs))
    tallies = iter(tally_jobs(jobs, games, workers, observer))
    worths = []
    for choice, after in zip(choices, states, strict=True):
        if after.over:
            worths.append(Worth(choice, *_settled(after, table.side_of(state.turn.player), games)))
            continue
        tally = next(tallies)
        wins, finished = tally.by_group("wins_by_seat", table.players)[state.turn.player], tally.by_group("finished")[0]
        completion = Completion.of(tally)
        worths.append(Worth(choice, completion.concluded(proportion(wins, finished)), completion))
    return worths


def win_shares(state: State, players: tuple[Player, ...], games: int, seed: int) -> tuple[float, ...]:
    """Each player's, on the calling thread. It tallies nothing else, so that a search can ask for a few games often."""
    table = state.table
    if state.over:
        return tuple(float(table.side_of(player) == state.winner) for player in range(table.players))
    job, wins = Job(table, players, False, seed, Opening(state)), np.zeros(UNFINISHED + 1, np.int64)
    for start in range(0, games, BATCH):
        wins += np.bincount(play_games(job, range(start, min(start + BATCH, games))).table[WINNER], minlength=len(wins))
    return table.by_side((wins[: table.sides] / games).tolist())


def _settled(state: State, side: int, games: int) -> tuple[Estimate, Completion]:
    """Of a game that the move has ended. A roll-off for the first place is fair to all who are in it."""
    if state.places is None:
        return Estimate(0), Completion(games, games)
    points = points_by_side(state)
    chance = (
        float(state.winner == side) if state.finished else (points[side] == max(points)) / points.count(max(points))
    )
    return Estimate(games, chance, chance, chance), Completion(games, 0)


def ranked(worths: Sequence[Worth]) -> list[Worth]:
    """Those that stall have no rank, and come last."""
    return sorted(worths, key=lambda worth: (worth.completion.stalls, -(worth.chance.value or 0)))


def has_leader(worths: Sequence[Worth]) -> bool:
    """A move that stalls could be the best, unless another wins at once."""
    return len(worths) > 1 and (_wins_at_once(ranked(worths)[0]) or not any(w.completion.stalls for w in worths))


def has_clear_best(worths: Sequence[Worth]) -> bool:
    """The best was picked after the fact, so every pair counts as a comparison."""
    best, second, *_ = ranked(worths)
    if second.completion.stalls:
        return _wins_at_once(best)
    p = difference(best.chance, second.chance).p
    return p is not None and p * len(worths) * (len(worths) - 1) / 2 < ALPHA


def _wins_at_once(worth: Worth) -> bool:
    return worth.chance.low == 1


def _after(state: State, choice: Move | None) -> State:
    return (apply_pass(state) if choice is None else apply_move(state, choice)).state
