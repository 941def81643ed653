"""Ranking strategies: one player of each against a table of each other one, through all the seats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludosim import limits
from ludosim.analysis.comparison import Comparison, estimate_json
from ludosim.analysis.estimates import ALPHA, Estimate, average, difference, holm, rounded, with_interval
from ludosim.analysis.methods import ELO, win_rate
from ludosim.errors import InputError
from ludosim.experiment import Experiment, Variant
from ludosim.players.roster import stock_strategies

DEFAULT_GAMES = 100_000


def tournament_experiment(experiment: Experiment, picked: Variant, entrants: Sequence[str]) -> Experiment:
    """With no entrants, the stock strategies and the user's own play."""
    strategies = list(dict.fromkeys(entrants or [*stock_strategies(), *experiment.roster.own, *experiment.roster.bots]))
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
    return replace(named, variants=variants, sampled=False, skipped=skipped, goals=(), objective=None)


@dataclass(frozen=True)
class Standings:
    matrix: dict[tuple[str, str], Estimate]  # the lone player's win rate, by (strategy, against); none if it stalls
    scores: dict[str, Estimate]  # the mean of a strategy's row, best first
    unranked: list[str]  # those with a gap in their row: a mean over fewer opponents would not compare
    fair_share: float
    elos: dict[str, Estimate]  # of those with a score

    @classmethod
    def of(cls, comparison: Comparison) -> "Standings":
        table, matrix = comparison.baseline.variant.table, {}
        for measured in comparison.variants:
            one, other, *_ = measured.variant.players
            rate = win_rate(measured.tally, measured.variant.table, "wins_by_player")
            matrix[one, other] = measured.completion.concluded(rate)
        names = list(dict.fromkeys(name for pairing in matrix for name in pairing))
        rows = {one: [matrix.setdefault((one, other), Estimate(0)) for other in names if other != one] for one in names}
        scores = {name: average(row) for name, row in rows.items() if row and all(r.value is not None for r in row)}
        if len(scores) < 2:  # one score is no ranking
            scores = {}
        scores = dict(sorted(scores.items(), key=lambda item: -(item[1].value or 0)))
        return cls(
            matrix,
            scores,
            [name for name in names if name not in scores],
            table.fair_share,
            ratings(list(scores), matrix, table.sides),
        )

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
                if against is None:
                    elo = self.elos.get(name, Estimate(0))
                    rows[-1] |= dict(elo=rounded(elo.value), elo_low=rounded(elo.low), elo_high=rounded(elo.high))
        return rows


def ratings(names: Sequence[str], matrix: Mapping[tuple[str, str], Estimate], sides: int) -> dict[str, Estimate]:
    """Elo, with the weakest at 0: the Bradley–Terry strengths under which the pairings' wins are likeliest.

    An interval is of the lead over whichever is truly weakest. It comes from the groups of games, which share dice.
    """
    from scipy import optimize, special  # they take a quarter of a second to import

    if not (pairings := list(permutations(names, 2))):
        return {}
    signs = np.array([[(name == one) - (name == other) for name in names] for one, other in pairings], float)
    games = np.array([matrix[pairing].n for pairing in pairings]) + 1.0
    # Half a win and half a loss more in each pairing, so that a strategy that never wins has a rating.
    wins = np.array([(matrix[pairing].value or 0) * matrix[pairing].n for pairing in pairings]) + 0.5

    def chances(strengths: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(special.expit(signs @ strengths - np.log(sides - 1)))

    def information(strengths: NDArray[np.float64]) -> NDArray[np.float64]:
        """The 1 pins the mean of the strengths, which the games leave open."""
        return np.asarray(signs.T * (games * chances(strengths) * (1 - chances(strengths))) @ signs + 1)

    def slope(strengths: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(signs.T @ (games * chances(strengths) - wins) + strengths.sum())

    fit = optimize.root(slope, np.zeros(len(names)), jac=information, tol=1e-12).x
    errors = np.array([matrix[pairing].errors for pairing in pairings])
    shared = np.linalg.solve(information(fit), signs.T * games @ np.nan_to_num(errors))
    shared[:, np.isnan(errors).all(axis=0)] = np.nan

    def rating(one: int) -> Estimate:
        """The greatest of its leads over each strategy, itself included, and so with each end of the interval."""
        gaps = (
            (round(ELO * (fit[one] - fit[other]), 6), (ELO * (shared[one] - shared[other])).round(6))
            for other in everyone
        )
        leads = [with_interval(int(games.sum()), gap, error, -np.inf) for gap, error in gaps]
        greatest = max(leads, key=lambda lead: lead.value or 0)
        if any(lead.margin is None for lead in leads):
            return replace(greatest, low=None, high=None)
        return replace(greatest, low=max(lead.low or 0 for lead in leads), high=max(lead.high or 0 for lead in leads))

    everyone = range(len(names))
    return {name: rating(one) for one, name in enumerate(names)}
