"""A player made of weights: a move's score is the sum of its features times these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from ludosim.game.moves import Move
from ludosim.game.options import first_of_each_kind
from ludosim.game.state import State
from ludosim.players.features import DISTINCT, FEATURES, GAINS, PASS, WEIGHABLE, features_of
from ludosim.players.player import Choice, Player
from ludosim.rules.settings import Settings
from ludosim.spelling import as_word, read_number, suggest

# Scores are 16-bit lanes. The one value below this range marks an illegal move.
HIGHEST_SCORE = 2**15 - 1

Written = Mapping[str, float]  # weights as a config has them


@dataclass(frozen=True)
class Weights(Player):
    """The integers that both engines play with."""

    features: tuple[int, ...] = (0,) * len(FEATURES)
    passing: int | None = None
    distinct: bool = False  # equal moves count once in a draw

    is_asked: ClassVar[bool] = False

    def identity(self) -> dict[str, Any]:
        weighed = {name: weight for name, weight in zip(FEATURES, self.features, strict=True) if weight}
        return weighed | {PASS: self.passing} | ({DISTINCT: True} if self.distinct else {})

    def best(self, state: State, moves: Sequence[Move], may_pass: bool) -> list[Choice]:
        passing = self.passing if may_pass else None
        scores = [self._score(state, move) for move in moves]
        highest = max(scores if passing is None else [*scores, passing])
        tied = [move for move, score in zip(moves, scores, strict=True) if score == highest]
        if self.distinct:
            tied = first_of_each_kind(tied)
        return [*tied, None] if passing == highest else [*tied]

    def _score(self, state: State, move: Move) -> int:
        if not any(self.features):
            return 0
        values = features_of(state, move)
        return sum(values[name] * weight for name, weight in zip(FEATURES, self.features, strict=True))


RANDOM = Weights()


def scale(written: Written, rules: Settings | None = None) -> Weights:
    """Integers in the weights' proportions, as large as they can be with no sum beyond HIGHEST_SCORE.

    One of the GAINS takes up room only where it has a weight and the rules can show it.
    """
    counted = {
        name: feature
        for name, feature in FEATURES.items()
        if name not in GAINS or (written.get(name) and (rules is None or feature.shows(rules)))
    }
    kept = {name: weight for name, weight in written.items() if name in counted or name == PASS}
    largest = max(map(abs, kept.values()), default=0.0) or 1.0
    shares = {name: weight / largest for name, weight in kept.items()}
    terms = [shares.get(name, 0.0) * feature.most for name, feature in counted.items()]
    # Whole numbers add up alike on every Python; `sum` of floats does not.
    gains = sum(int(term * 2**40) for term in terms if term > 0) / 2**40
    losses = sum(int(-term * 2**40) for term in terms if term < 0) / 2**40
    # Rounding can add half a point for each unit of each feature.
    factor = (HIGHEST_SCORE - sum(feature.most for feature in counted.values())) / max(gains, losses, 1.0)
    return Weights(
        features=tuple(round(shares.get(name, 0.0) * factor) for name in FEATURES),
        passing=round(shares[PASS] * factor) if PASS in shares else None,
        distinct=bool(written.get(DISTINCT)),
    )


def lost_to_rounding(written: Written) -> list[str]:
    rounded = scale(written).identity()
    return [feature for feature, weight in written.items() if weight and not rounded.get(feature)]


def read_weight(typed_feature: object, value: object) -> tuple[str, float]:
    """One feature and its weight, or a ValueError that completes a sentence about the feature."""
    feature = as_word(typed_feature)
    if feature not in WEIGHABLE:
        raise ValueError(f"is not a feature. {suggest(feature, WEIGHABLE)}")
    return feature, read_number(value)
