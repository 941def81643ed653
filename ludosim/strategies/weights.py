"""A strategy: weights as the user wrote them, and the integers that both engines play with."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ludosim.spelling import as_word, read_number, suggest
from ludosim.strategies.features import FEATURES, PASS, WEIGHABLE

# Scores are 16-bit lanes. The one value below this range marks an illegal move.
HIGHEST_SCORE = 2**15 - 1
# Rounding can add half a point for each unit of each feature.
_ROOM = HIGHEST_SCORE - sum(feature.most for feature in FEATURES.values())


class Weights(NamedTuple):
    features: tuple[int, ...]  # in the order of FEATURES
    passing: int | None

    @property
    def is_random(self) -> bool:
        return not any(self.features) and self.passing is None


@dataclass(frozen=True)
class Strategy:
    name: str
    written: Mapping[str, float]

    @cached_property
    def weights(self) -> Weights:
        return scale(self.written)

    def lost_to_rounding(self) -> list[str]:
        rounded = {**dict(zip(FEATURES, self.weights.features, strict=True)), PASS: self.weights.passing}
        return [feature for feature, weight in self.written.items() if weight and not rounded[feature]]


def scale(written: Mapping[str, float]) -> Weights:
    """Integers in the weights' proportions, as large as they can be with no sum beyond HIGHEST_SCORE."""
    largest = max(map(abs, written.values()), default=0.0) or 1.0
    shares = {name: weight / largest for name, weight in written.items()}
    terms = [shares.get(name, 0.0) * feature.most for name, feature in FEATURES.items()]
    # Whole numbers add up alike on every Python; `sum` of floats does not.
    gains = sum(int(term * 2**40) for term in terms if term > 0) / 2**40
    losses = sum(int(-term * 2**40) for term in terms if term < 0) / 2**40
    factor = _ROOM / max(gains, losses, 1.0)
    return Weights(
        features=tuple(round(shares.get(name, 0.0) * factor) for name in FEATURES),
        passing=round(shares[PASS] * factor) if PASS in shares else None,
    )


def read_weight(typed_feature: object, value: object) -> tuple[str, float]:
    """One feature and its weight, or a ValueError that completes a sentence about the feature."""
    feature = as_word(typed_feature)
    if feature not in WEIGHABLE:
        raise ValueError(f"is not a feature. {suggest(feature, WEIGHABLE)}")
    return feature, read_number(value)
