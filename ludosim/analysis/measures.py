"""Every metric of one variant, worked out from its tallies."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import NormalDist

from ludosim.analysis.estimates import Estimate, Z, proportion, quantile, ratio
from ludosim.analysis.tally import Tally
from ludosim.experiment.model import Variant

# Unfinished games are the longest ones, so more of them than this would bias what is said of length and fairness.
STALLING_SHARE = 0.001
_LEVELS = {"median": 0.5, "p90": 0.9, "p99": 0.99}
_POWER = NormalDist().inv_cdf(0.8)

Key = tuple[str, str | None]  # a metric, and its `of`


@dataclass(frozen=True)
class Measured:
    variant: Variant
    tally: Tally
    skill: Tally | None  # None where the sampled measures are left out
    seconds_per_roll: float

    def __getitem__(self, metric: str) -> Estimate:
        return self.estimates[metric, None]

    def family(self, metric: str) -> dict[str, Estimate]:
        """The rows of a metric that has an `of`."""
        return {of: estimate for (name, of), estimate in self.estimates.items() if name == metric and of is not None}

    @property
    def stalls(self) -> bool:
        return (self["unfinished_share"].value or 0) > STALLING_SHARE

    @cached_property
    def estimates(self) -> dict[Key, Estimate]:
        plain = self._lengths() | self._experience()
        families = self._wins()
        plain["first_player_edge"] = families["win_by_order"]["1"].scaled(self.variant.table.players, -1)
        if self.skill is not None:
            plain |= self._skill(self.skill) | self._drama()
            squares = self.tally.by_group("captures_by_square", self.variant.table.board.track)
            sampled = self.tally.by_group("sampled")[0]
            by_square = (ratio(counts, sampled, int(sampled.sum())) for counts in squares)
            families["captures_by_square"] = {str(square): e for square, e in enumerate(by_square, 1)}
        estimates: dict[Key, Estimate] = {(metric, None): estimate for metric, estimate in plain.items()}
        return estimates | {(metric, of): e for metric, family in families.items() for of, e in family.items()}

    def _per(self, amount: str, unit: str = "finished") -> Estimate:
        n = self.tally.total("sampled" if unit == "sampled" else "finished")
        return ratio(self.tally.by_group(amount)[0], self.tally.by_group(unit)[0], n)

    def _share(self, amount: str, unit: str) -> Estimate:
        share = self._per(amount, unit)
        return replace(share, high=share.high and min(share.high, 1.0))

    def _lengths(self) -> dict[str, Estimate]:
        games, finished = self.tally.by_group("games")[0], self.tally.by_group("finished")[0]
        played, n = int(games.sum()), int(finished.sum())
        lengths = {
            "games": Estimate(played, played),
            "unfinished": Estimate(played, played - n),
            "unfinished_share": proportion(games - finished, games),
        }
        for name in "rolls", "turns":
            histogram = self.tally.histogram(f"{name}_histogram")
            lengths[name] = self._per(name)
            lengths |= {f"{name}_{label}": quantile(*histogram, level, n) for label, level in _LEVELS.items()}
        rolls = {name.removeprefix("rolls"): e for name, e in lengths.items() if name.startswith("rolls")}
        return lengths | {f"minutes{suffix}": e.scaled(self.seconds_per_roll / 60) for suffix, e in rolls.items()}

    def _wins(self) -> dict[str, dict[str, Estimate]]:
        players, finished = self.variant.table.players, self.tally.by_group("finished")[0]
        families = {
            f"win_by_{way}": {
                str(place): proportion(wins, finished)
                for place, wins in enumerate(self.tally.by_group(f"wins_by_{way}", players), 1)
            }
            for way in ("order", "seat")
        }
        names, by_player = self.variant.strategy_names, self.tally.by_group("wins_by_player", players)
        families["win_by_strategy"] = {}
        for name in dict.fromkeys(names):
            wins = by_player[[listed == name for listed in names]].sum(axis=0)
            share = proportion(wins, finished)
            if not self.variant.has_unlike_players:  # the only strategy wins every game, for certain
                share = replace(share, low=share.value)
            families["win_by_strategy"][name] = share.scaled(1 / names.count(name))
        return families

    def _experience(self) -> dict[str, Estimate]:
        each_player = 1 / self.variant.table.players
        return {
            "dead_rolls": self._per("dead_rolls"),
            "dead_roll_share": self._share("dead_rolls", "rolls"),
            "first_entry_turns": self._per("waits").scaled(each_player),
            "first_entry_turns_p90": quantile(
                *self.tally.histogram("waits_histogram"), 0.9, self.tally.total("finished")
            ),
            "captures": self._per("captures"),
            "captures_suffered": self._per("captures").scaled(each_player),
            "moves": self._per("moves"),
            "choice_share": self._share("choices", "moves"),
        }

    def _skill(self, skill: Tally) -> dict[str, Estimate]:
        players = self.variant.table.players
        rate = first_listed_wins(skill, players)
        needed = Estimate(rate.n)
        if rate.value and rate.low and rate.high and rate.low > 1 / players:
            games, fewest, most = (_games_to_show(share, 1 / players) for share in (rate.value, rate.high, rate.low))
            needed = Estimate(rate.n, games, fewest, most)
        return {"skill_win_rate": rate, "skill_edge": rate.scaled(players, -1), "skill_games_needed": needed}

    def _drama(self) -> dict[str, Estimate]:
        return {
            "lead_changes": self._per("lead_changes", "sampled"),
            "comeback_share": proportion(self.tally.by_group("comebacks")[0], self.tally.by_group("sampled")[0]),
            "winning_margin": self._per("margin", "sampled"),
        }


def first_listed_wins(tally: Tally, players: int, among: str = "finished") -> Estimate:
    return proportion(tally.by_group("wins_by_player", players)[0], tally.by_group(among)[0])


def same_games(one: Tally, other: Tally) -> bool:
    """Games that differed anywhere would not agree in all these sums, in each of the groups."""
    names = "games", "finished", "rolls", "turns", "captures", "dead_rolls", "moves", "waits"
    return all((one.by_group(name) == other.by_group(name)).all() for name in names)


def _games_to_show(rate: float, fair: float) -> float:
    """The usual sample size for a test of one proportion."""
    return ((Z * math.sqrt(fair * (1 - fair)) + _POWER * math.sqrt(rate * (1 - rate))) / (rate - fair)) ** 2
