"""The worth of each legal move: its chance of winning when the game is played out from there."""

from collections.abc import Sequence
from typing import NamedTuple

from ludosim.analysis.estimates import ALPHA, Estimate, difference, proportion
from ludosim.analysis.unfinished import Completion
from ludosim.engine.job import Job, Opening
from ludosim.game.match import Match
from ludosim.game.moves import Move
from ludosim.game.ruling import Question
from ludosim.runs.dispatch import tally_jobs
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers
from ludosim.strategies.weights import Weights


class Worth(NamedTuple):
    move: Move | None  # None for a pass
    chance: Estimate  # over the finished playouts; it has no value if they stall
    completion: Completion


def play_out_moves(
    question: Question,
    players: Sequence[Weights],
    games: int,
    seed: int,
    sixes_before: int,
    workers: Workers,
    observer: Observer,
) -> list[Worth]:
    """In the order of the distinct moves, and then a pass if one is allowed. Every choice gets the same dice."""
    table, options = question.table, question.options
    choices: list[Move | None] = [*options.distinct_moves(), *([None] if options.may_pass else [])]
    matches = [_after(question, choice, sixes_before) for choice in choices]
    jobs = [Job(table, tuple(players), False, seed, Opening(m.position, m.turn)) for m in matches if not m.over]
    observer.expect(games * len(jobs))
    tallies = iter(tally_jobs(jobs, games, workers, observer))
    worths = []
    for choice, match in zip(choices, matches, strict=True):
        if match.over:  # only the mover can have won
            worths.append(Worth(choice, Estimate(games, 1.0, 1.0, 1.0), Completion(games, 0)))
            continue
        tally = next(tallies)
        wins, finished = tally.by_group("wins_by_seat", table.players)[question.player], tally.by_group("finished")[0]
        completion = Completion.of(tally)
        worths.append(Worth(choice, completion.concluded(proportion(wins, finished)), completion))
    return worths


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


def _after(question: Question, choice: Move | None, sixes_before: int) -> Match:
    match = Match(question.table, 0, position=question.position, player=question.player)
    match.take_up(question.dice, question.bonus, sixes_before)
    if choice is None:
        match.end_roll()
    else:
        match.play(choice)
    return match
