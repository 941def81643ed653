"""The weights that a search may change, and how its result is written."""

from collections.abc import Mapping

from ludosim.rules.table import Table
from ludosim.strategies.features import FEATURES, MOST_THREATS, PASS
from ludosim.strategies.weights import Strategy


def feature_units(table: Table) -> dict[str, float]:
    """The features that can matter under these rules, in units that make a step in any of them count about alike."""
    rules = table.rules
    # What a move gains follows from its die and from `progress`, unless rules set the two apart.
    gain_counts = any(FEATURES[name].shows(rules) for name in ("jump", "setback", "points"))
    tells_more = {"home": rules.finish == "center", "gain": gain_counts}
    return {
        name: 1.0 if feature.most <= MOST_THREATS else table.board.lap / 2
        for name, feature in FEATURES.items()
        if feature.shows(rules) and tells_more.get(name, True)
    }


def as_written(weights: Mapping[str, float]) -> dict[str, float]:
    """The largest becomes 100, and all get two decimals."""
    largest = max(map(abs, weights.values())) or 1.0
    short = {name: round(100 * weight / largest, 2) for name, weight in weights.items()}
    lost = Strategy("", short).lost_to_rounding()
    return {name: weight for name, weight in short.items() if name == PASS or (weight and name not in lost)}
