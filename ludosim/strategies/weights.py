"""A strategy: weights as the user wrote them, and the integers that both engines play with."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ludosim.rules.settings import Settings
from ludosim.spelling import as_word, read_number, suggest
from ludosim.strategies.features import DISTINCT, FEATURES, FIRST_FEATURES, PASS, WEIGHABLE

# Scores are 16-bit lanes. The one value below this range marks an illegal move.
HIGHEST_SCORE = 2**15 - 1


class Weights(NamedTuple):
    features: tuple[int, ...]  # in the order of FEATURES
    passing: int | None
    distinct: bool = False  # equal moves count once in a draw

    @property
    def is_random(self) -> bool:
        return not any(self.features) and self.passing is None and not self.distinct


@dataclass(frozen=True)
class Strategy:
    name: str
    written: Mapping[str, float]

    @property
    def passes(self) -> bool:
        return PASS in self.written

    @property
    def is_random(self) -> bool:
        return not (any(self.written.values()) or self.passes)

    def weights(self, rules: Settings) -> Weights:
        return scale(self.written, rules)

    def lost_to_rounding(self) -> list[str]:
        weights = scale(self.written)
        rounded = {**dict(zip(FEATURES, weights.features, strict=True)), PASS: weights.passing}
        return [feature for feature, weight in self.written.items() if weight and not rounded.get(feature, 1)]


def scale(written: Mapping[str, float], rules: Settings | None = None) -> Weights:
    """Integers in the weights' proportions, as large as they can be with no sum beyond HIGHEST_SCORE.

    A feature beyond FIRST_FEATURES has no say in that unless it has a weight and the rules can show it. So neither a
    new feature nor a stock strategy's weight for one changes a released game.
    """
    counted = {
        name: feature
        for name, feature in FEATURES.items()
        if name in FIRST_FEATURES or (written.get(name) and (rules is None or feature.shows(rules)))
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


def read_weight(typed_feature: object, value: object) -> tuple[str, float]:
    """One feature and its weight, or a ValueError that completes a sentence about the feature."""
    feature = as_word(typed_feature)
    if feature not in WEIGHABLE:
        raise ValueError(f"is not a feature. {suggest(feature, WEIGHABLE)}")
    return feature, read_number(value)
