"""A strategy's choice: the weighted sum of each move's features, and a fair draw among the best."""

from collections.abc import Sequence

from ludosim.game.dice import pick
from ludosim.game.features import features_of
from ludosim.game.match import Match
from ludosim.game.moves import Move
from ludosim.game.options import first_of_each_kind
from ludosim.game.state import State
from ludosim.strategies.features import FEATURES
from ludosim.strategies.weights import Weights


def choose(match: Match, weights: Weights) -> Move | None:
    """The move that the strategy plays now, or None if it passes."""
    moves, passing = match.options.moves, weights.passing if match.options.may_pass else None
    if len(moves) == 1 and passing is None:
        return moves[0]
    scores = [_score(match.state, move, weights) for move in moves]
    highest = max(scores if passing is None else [*scores, passing])
    tied = [move for move, score in zip(moves, scores, strict=True) if score == highest]
    best = [*(first_of_each_kind(tied) if weights.distinct else tied), *[None] * (passing == highest)]
    return best[pick(match.luck, len(best))]


def take_step(match: Match, weights: Weights) -> None:
    """Rolls, moves or passes for the player whose turn it is."""
    if match.state.must_roll:
        match.roll()
    elif move := choose(match, weights):
        match.play(move)
    else:
        match.end_roll()


def play_out(match: Match, weights: Sequence[Weights]) -> Match:
    """Plays to the end. `weights` has each player's strategy."""
    while not match.state.over:
        take_step(match, weights[match.state.turn.player])
    return match


def _score(state: State, move: Move, weights: Weights) -> int:
    if not any(weights.features):
        return 0
    values = features_of(state, move)
    return sum(values[name] * weight for name, weight in zip(FEATURES, weights.features, strict=True))
