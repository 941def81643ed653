"""One variant's metrics, each worked out from its tallies when it is first asked for."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from ludosim.analysis.estimates import Estimate, Z
from ludosim.analysis.methods import Played, Rows
from ludosim.analysis.metrics import METRICS, Metric, metrics_of
from ludosim.analysis.tally import Tally, merge
from ludosim.experiment import AGAIN, AGAINST, OWN, SAMPLE, Experiment, Variant, kind_of, side_name
from ludosim.formats import can_do_without
from ludosim.players.roster import TUNED
from ludosim.rules.settings import MOST_ARMS
from ludosim.sources import sources_of

STALLING_SHARE = 0.001
Key = tuple[str, str | None]  # a metric, and its `of`


class Completion(NamedTuple):
    """Unfinished games are the longest, so what is measured on the rest is biased.

    Where there are more than a very few, the table stalls: no study ranks it, or concludes anything from it.
    """

    games: int
    unfinished: int

    @classmethod
    def of(cls, tally: Tally) -> "Completion":
        return cls(tally.total("games"), tally.total("games") - tally.total("finished"))

    @property
    def stalls(self) -> bool:
        return self.unfinished > 0 and self.unfinished / self.games > STALLING_SHARE

    def concluded(self, estimate: Estimate) -> Estimate:
        """An estimate from these games, with no value if they stall."""
        return Estimate(estimate.n) if self.stalls else estimate


def toughest(tallies: Mapping[str, Tally], experiment: Experiment) -> str:
    """Of the tables that the skilled player met, the strategy of the one that held them lowest, and did not stall.

    `tuned` has already met the stock strategies, so one of those must be clearly tougher. Otherwise a lucky few games
    would now and then pick the weaker table, and overstate skill by more than its interval.
    """

    def rank(rival: str) -> tuple[bool, float]:
        tally = _with_later_half(tallies, side_name(AGAINST, rival))
        if not (games := tally.total("finished")):
            return Completion.of(tally).stalls, 1.0
        rate = tally.by_group("wins_by_player", MOST_ARMS)[0].sum() / games
        if experiment.learners and experiment.roster.is_learner(rival, TUNED):
            rate -= Z * math.sqrt(2 * rate * (1 - rate) / games)
        return Completion.of(tally).stalls, rate

    met = (rival for rival in experiment.skill_against if side_name(AGAINST, rival) in tallies)
    return min(met, key=rank, default="")


def _with_later_half(tallies: Mapping[str, Tally], source: str) -> Tally:
    later = tallies.get(side_name(AGAIN, source))
    return merge([tallies[source], later]) if later else tallies[source]


class Measured:
    def __init__(self, experiment: Experiment, variant: Variant, tallies: Mapping[str, Tally]) -> None:
        """`tallies` is by source. Only OWN must be there: the metrics of any other that is not are lacking."""
        self.experiment, self.variant = experiment, variant
        self.tally = tallies[OWN]
        self.goals = experiment.goals_of(variant)
        self.rival = toughest(tallies, experiment)
        self._tallies = tallies
        self.sources = sources_of(experiment, variant, self.rival)
        self.played = {
            name: Played(experiment, source.variant, tallies[name], tallies.get(side_name(AGAIN, name)))
            for name, source in self.sources.items()
            if name in tallies
        }
        self._rows: dict[str, Rows] = {}
        self._completions: dict[str, Completion] = {}

    def __getitem__(self, metric: str) -> Estimate:
        """An estimate with no value, where there is no such row."""
        return self.rows(metric).get(None, Estimate(0))

    def family(self, metric: str) -> dict[str, Estimate]:
        """The rows of a metric that has an `of`."""
        return {of: estimate for of, estimate in self.rows(metric).items() if of is not None}

    def rows(self, metric: str) -> Rows:
        """Empty where the metric does not apply, or its tallies are lacking."""
        if metric not in self._rows:
            declared = METRICS[metric]
            self._rows[metric] = {
                side.partition(":")[2] or of: self._bounded(declared, of, estimate)
                for side in self._sources_of(declared)
                if self._can_give(declared, side)
                for of, estimate in declared.method_in(self.experiment).rows(self.played[side]).items()
            }
        return self._rows[metric]

    def source_of(self, metric: str, of: str | None = None) -> str:
        """The name of the games behind a row."""
        kind = METRICS[metric].source
        return kind if of is None or kind in self.sources else side_name(kind, of)

    @property
    def lacking(self) -> list[str]:
        """The metrics that a run of today would give, but whose tallies were not counted when these were played."""
        return [
            metric.name
            for metric in metrics_of(self.experiment, self.variant)
            if not all(self._can_give(metric, source) for source in self._sources_of(metric))
        ]

    @cached_property
    def completion(self) -> Completion:
        return Completion.of(self.tally)

    @property
    def stalls(self) -> bool:
        return self.completion.stalls

    def stalls_in(self, metric: str, of: str | None = None) -> bool:
        """Whether its own games stall, or those of the side table behind this row."""
        source = self.source_of(metric, of)
        return self.stalls or (source != SAMPLE and source in self.played and self.completion_of(source).stalls)

    def completion_of(self, source: str) -> Completion:
        if source not in self._completions:
            self._completions[source] = Completion.of(_with_later_half(self._tallies, source))
        return self._completions[source]

    def _sources_of(self, metric: Metric) -> list[str]:
        applies = metric.applies(self.experiment, self.variant)
        return [name for name in self.sources if applies and kind_of(name) == metric.source]

    def _bounded(self, metric: Metric, of: str | None, estimate: Estimate) -> Estimate:
        is_certain = estimate.value == 0 and estimate.high and metric.never(self.variant.table, of)
        return replace(estimate, high=0.0) if is_certain else estimate

    def _can_give(self, metric: Metric, source: str) -> bool:
        if source not in self.played:
            return False
        tally, table = self.played[source].tally, self.variant.table
        lacking = {name for name in metric.tallies(self.experiment, self.variant) if not tally.has([name])}
        return not lacking or can_do_without(lacking, tally.total, table)
