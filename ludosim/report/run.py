"""The report of a plain run: variants against a baseline. Another study overrides what it tells otherwise."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ludosim.analysis.measures import Measured
from ludosim.analysis.metrics import METRICS, metrics_of
from ludosim.experiment import SAMPLED_GAMES, Variant
from ludosim.players.roster import EXPERT
from ludosim.report import skill
from ludosim.report.cautions import cautions
from ludosim.report.gauges import gauge
from ludosim.report.goals import best_first, best_tradeoffs
from ludosim.report.names import game_played, rule_sections, rule_sentences, title_of, who_played
from ludosim.report.publish import csv_text, variants_frame
from ludosim.report.report import Grid, Report, Section
from ludosim.report.scorecard import details, scorecard
from ludosim.report.verdict import further_findings, verdict
from ludosim.runs.outcome import Outcome
from ludosim.spelling import counted, join_words

if TYPE_CHECKING:  # matplotlib is slow to import, and only a page needs it
    from ludosim.report.figures.style import Drawn, Labels

_AT_ONCE = 40  # variants whose rows are held, since those of a thousand take 100 MB
_MOST_IN_FULL = 200  # with more variants, their tables and rules would make the page too large to send
_MOST_IN_ORDER = 9  # variants that the scorecard lists as the config does


class RunReport(Report):
    variant_noun = "variant"
    numbered_noun = "variant"
    has_baseline = True  # whether the other variants are told as changes from the first

    def __init__(self, outcome: Outcome) -> None:
        self.outcome, self.comparison, self.experiment = outcome, outcome.comparison, outcome.experiment
        first = self.experiment.variants[0]
        self.title = self.experiment.question or (
            first.label if self.experiment.name == first.name else self.experiment.name
        )
        whose = "The first variant" if self.has_baseline and self.experiment.variants[1:] else "The game"
        self.game = f"{whose} is {game_played(self.experiment.variants[0])}"
        self.setting = f"{who_played(self.experiment)} {self._size()}"
        self.imprint = f"Played by ludosim {outcome.manifest.version}, with seed {self.experiment.seed}."

    @classmethod
    def narrowed(cls, outcome: Outcome) -> Outcome:
        """What is worth keeping of a run that has just been played."""
        return outcome

    def cautions(self) -> list[str]:
        return self._cautions

    @cached_property
    def _cautions(self) -> list[str]:
        return cautions(self.outcome, self.has_baseline)

    def verdict(self) -> list[str]:
        return self._verdict

    @cached_property
    def _verdict(self) -> list[str]:
        return list(verdict(self.comparison))

    def scorecard(self) -> Grid:
        if self.experiment.every_goal and self.comparison.others:
            ordered, order = best_first(self.comparison.variants), "The best for the goals come first."
        else:
            ordered, order = self.most_telling()
        card = scorecard(self.comparison, ordered)
        return card._replace(key=f"{card.key} {order}".strip())

    def most_telling(self) -> tuple[list[Measured], str]:
        """The scorecard's rows where there are no goals, and a sentence on their order."""
        variants = self.comparison.variants
        if len(variants) <= _MOST_IN_ORDER:
            heads = [m if m in self.comparison.baselines else self.comparison.baseline_of(m) for m in variants]
            return sorted(variants, key=lambda measured: variants.index(heads[variants.index(measured)])), ""
        best = best_tradeoffs(variants)
        by_length = sorted(variants, key=lambda measured: (measured.stalls, measured["minutes"].value or 0))
        order = "best trade-offs of length and skill" if best else "shortest games"
        return list(dict.fromkeys([variants[0], *best, *by_length])), f"After the baseline come the {order}."

    def findings(self) -> list[Section]:
        untold = [each for each in further_findings(self.comparison) if each not in self.verdict()]
        return [Section("Also found", untold)] if untold else []

    def terminal_findings(self) -> list[Section]:
        return [Section(skill.QUESTION, self.on_skill()), *self.findings()]

    def on_skill(self) -> list[str]:
        """Unless the verdict has told it."""
        told = skill.skill_or_luck(self.featured(), named=len(self.comparison.variants) > 1)
        return [each for each in told if each not in self.verdict()]

    def featured(self) -> Measured:
        """The variant whose skill is told and whose board is shown: the best for any goals, or else the first."""
        return best_first(self.comparison.variants)[0] if self.experiment.every_goal else self.comparison.baseline

    def json(self) -> list[dict[str, Any]]:
        return self.comparison.rows

    def further_grids(self) -> list[Grid]:
        return [] if len(self.rule_sets()) > _MOST_IN_FULL else list(details(self.comparison))

    def numbers(self) -> dict[str, int]:
        """By a variant's name: its number on the page, and in a figure that has no room for its name."""
        return {variant.name: number for number, variant in enumerate(self.experiment.variants, 1)}

    def rule_sets(self) -> Sequence[Variant]:
        """The variants whose rules the page spells out."""
        return self.experiment.variants

    def figures(self, label: "Labels") -> Iterator["Drawn"]:
        from ludosim.report.figures import selection

        if finished := selection.drawable(self.comparison):
            yield from selection.of_all(self.comparison, finished, label)
            yield from selection.of_each(self.comparison, finished, self.on_skill(), label)
            yield selection.game(self.featured(), label)

    def files(self) -> dict[str, str]:
        variants, items, lines = self.comparison.variants, list[str](), []
        encode = json.JSONEncoder(allow_nan=False).encode
        for first in range(0, len(variants), _AT_ONCE):
            rows = [row for measured in variants[first : first + _AT_ONCE] for row in self.comparison.rows_of(measured)]
            items.append(",\n ".join(map(encode, rows)))
            lines.append(csv_text(self.comparison.frame(rows), with_header=not first))
        return {
            "summary.json": "[" + ",\n ".join(items) + "]\n",
            "summary.csv": "".join(lines),
            "variants.csv": csv_text(variants_frame(self.experiment)),
        }

    def stand_ins(self) -> dict[str, str]:
        variants, numbers = self.experiment.variants, self.numbers()
        others = dict.fromkeys(name for v in variants for name in (*v.players, v.family, *v.point.values()))
        return {name: f"name {number}" for number, name in enumerate(others, 1)} | {
            title_of(v): f"{self.numbered_noun} {numbers[v.name]}" if v.name in numbers else "the baseline"
            for v in variants
        }

    def page(self) -> tuple[str, dict[str, Any]]:
        experiment, variants, numbers = self.experiment, self.rule_sets(), self.numbers()
        given = {metric.name for variant in experiment.variants for metric in metrics_of(experiment, variant)}
        baselines = {m.variant.name: self.comparison.baseline_of(m).variant for m in self.comparison.variants}
        is_huge = len(variants) > _MOST_IN_FULL
        return "run.html", dict(
            experiment=experiment,
            is_huge=is_huge,
            rules=[
                _rules_shown(v, baselines[v.name], numbers.get(v.name)) for v in (variants[:1] if is_huge else variants)
            ],
            metrics=[gauge(name, None, experiment) for name in METRICS if name in given],
            stronger=experiment.sole_strategy not in ("", EXPERT),
            sampled_games=SAMPLED_GAMES,
        )

    def _size(self) -> str:
        experiment, noun = self.experiment, self.variant_noun
        count, (found, wanted) = len(experiment.variants), self.outcome.inventory.own
        size = counted(experiment.games, "game") + (f" a {noun}" if count > 1 else "")
        if found < wanted:
            size = f"Only {found:,} of the {counted(wanted, 'game')} planned"
            size += f" for {counted(count, noun)}" if count > 1 else ""
        if not self.has_baseline:
            return f"{size}."
        roll, move = experiment.seconds_per_roll, experiment.seconds_per_move
        pace = "1 second a roll" if roll == 1 else f"{roll:g} seconds a roll"
        return f"{size}, at {pace} and {move:g} a move." if move else f"{size}, at {pace}."


class RulesShown(NamedTuple):
    number: int | None
    name: str
    baseline: str  # empty for one that has none
    table: str
    sections: dict[str, list[str]]
    added: list[str]  # sentences that the baseline lacks
    dropped: list[str]  # the baseline's, that no longer hold


def _rules_shown(variant: Variant, baseline: Variant, number: int | None) -> RulesShown:
    own, base = ([_seated(each), *rule_sentences(each.table)] for each in (variant, baseline))
    if baseline is variant:
        return RulesShown(number, title_of(variant), "", _seated(variant), rule_sections(variant.table), [], [])
    added, dropped = [each for each in own if each not in base], [each for each in base if each not in own]
    return RulesShown(number, title_of(variant), title_of(baseline), _seated(variant), {}, added, dropped)


def _seated(variant: Variant) -> str:
    order = "in that order" if variant.seating == "fixed" else "rotating through the seats"
    who = f"{join_words(variant.players)}, {order}" if variant.has_unlike_players else f"all {variant.players[0]}"
    return f"{len(variant.players)} players at seats {join_words(variant.table.seats)}: {who}."
