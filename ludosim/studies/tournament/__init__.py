"""Ranking strategies: one player of each against a table of each other one, through all the seats."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any

from ludosim import limits
from ludosim.analysis.comparison import Comparison, estimate_json
from ludosim.analysis.estimates import ALPHA, Estimate, average, difference, holm
from ludosim.analysis.methods import win_rate
from ludosim.errors import InputError
from ludosim.experiment import Experiment, Variant

DEFAULT_GAMES = 100_000


def tournament_experiment(experiment: Experiment, picked: Variant, entrants: Sequence[str]) -> Experiment:
    """With no entrants, the stock strategies and the user's own play."""
    strategies = list(dict.fromkeys(entrants or experiment.roster.names))
    if not 2 <= len(strategies) * (len(strategies) - 1) <= limits.VARIANTS:
        raise InputError(f"A tournament takes 2 to 32 strategies, not {len(strategies)}. Name them with --strategies.")
    variants = tuple(
        replace(picked.without_handicap.one_against(one, other), name=f"{one} vs {other}")
        for one, other in permutations(strategies, 2)
    )
    if len({variant.name for variant in variants}) < len(variants):
        raise InputError("Two pairings would have one name. Rename the strategy that has ' vs ' in its name.")
    named = replace(experiment, name=f"tournament of {experiment.name}", study="tournament", question="")
    skipped = ("the handicap: it would always fall on the lone player.",) if picked.table.handicap else ()
    return replace(named, variants=variants, sampled=False, skipped=skipped, goals=())


@dataclass(frozen=True)
class Standings:
    matrix: dict[tuple[str, str], Estimate]  # the lone player's win rate, by (strategy, against); none if it stalls
    scores: dict[str, Estimate]  # the mean of a strategy's row, best first
    unranked: list[str]  # those with a gap in their row: a mean over fewer opponents would not compare
    fair_share: float

    @classmethod
    def of(cls, comparison: Comparison) -> "Standings":
        table, matrix = comparison.baseline.variant.table, {}
        for measured in comparison.variants:
            one, other, *_ = measured.variant.strategy_names
            rate = win_rate(measured.tally, measured.variant.table, "wins_by_player")
            matrix[one, other] = measured.completion.concluded(rate)
        names = list(dict.fromkeys(name for pairing in matrix for name in pairing))
        rows = {one: [matrix.setdefault((one, other), Estimate(0)) for other in names if other != one] for one in names}
        scores = {name: average(row) for name, row in rows.items() if row and all(r.value is not None for r in row)}
        if len(scores) < 2:  # one score is no ranking
            scores = {}
        scores = dict(sorted(scores.items(), key=lambda item: -(item[1].value or 0)))
        return cls(matrix, scores, [name for name in names if name not in scores], table.fair_share)

    @property
    def names(self) -> list[str]:
        return [*self.scores, *self.unranked]

    def clearly_ahead_of_next(self) -> list[bool]:
        """For each place but the last. Any two could have been neighbors, so the correction is over all pairs."""
        scores = list(self.scores.values())
        pairs = [(high, low) for high in range(len(scores)) for low in range(high + 1, len(scores))]
        tests = [difference(scores[high], scores[low]).p for high, low in pairs]
        adjusted = dict(zip(pairs, holm([1.0 if p is None else p for p in tests]), strict=True))
        return [adjusted[place, place + 1] < ALPHA for place in range(len(scores) - 1)]

    def rows(self) -> list[dict[str, Any]]:
        """What `--json` prints. A row with no `against` is the strategy's score."""
        rows = []
        for place, name in enumerate(self.names, 1):
            rank, score = (place, self.scores[name]) if name in self.scores else (None, Estimate(0))
            cells = {None: score} | {other: self.matrix[name, other] for other in self.names if other != name}
            for against, rate in cells.items():
                rows.append({"rank": rank, "strategy": name, "against": against, **estimate_json(rate)})
        return rows
