"""The report as one HTML file that needs no network."""

from collections.abc import Sequence
from typing import NamedTuple

from ludosim.analysis.metrics import METRICS, metrics_of
from ludosim.experiment.model import CHECKED_GAMES, SAMPLED_GAMES, Variant
from ludosim.experiment.writer import config_text
from ludosim.report.brief import Brief
from ludosim.report.cautions import cautions
from ludosim.report.figures.gallery import Picture
from ludosim.report.findings import MOST_TOLD_ONE_BY_ONE, fairness_of_all
from ludosim.report.gauges import label_of_metric
from ludosim.report.names import title_of
from ludosim.report.rulebook import rule_sections, rule_sentences
from ludosim.report.studies.run import RunReport
from ludosim.report.templates import template
from ludosim.spelling import join_words

_MOST_IN_FULL = 200  # with more variants, their tables and rules would make the page too large to send


class RulesShown(NamedTuple):
    number: int | None
    name: str
    table: str
    sections: dict[str, list[str]]
    added: list[str]  # sentences that the baseline lacks
    dropped: list[str]  # the baseline's, that no longer hold


def page_text(report: RunReport, brief: Brief, pictures: Sequence[Picture]) -> str:
    outcome, comparison, variants = report.outcome, report.comparison, report.rule_sets()
    experiment = outcome.experiment
    given = {metric.name for variant in experiment.variants for metric in metrics_of(experiment, variant)}
    is_huge, numbers = len(variants) > _MOST_IN_FULL, report.numbers()
    return template("page.html").render(
        experiment=experiment,
        manifest=outcome.manifest,
        brief=brief,
        cautions=cautions(outcome),
        findings=report.findings(),
        fair=fairness_of_all(comparison) if report.has_baseline else None,
        pictures=pictures,
        leading=report.leading_tables(),
        further=[] if is_huge else report.further_tables(),
        has_baseline=report.has_baseline,
        is_long=len(variants) - 1 > MOST_TOLD_ONE_BY_ONE,
        is_huge=is_huge,
        has_rounds=any(variant.rules.rounds for variant in variants),
        rules=[_rules_shown(v, variants[0], numbers.get(v.name)) for v in (variants[:1] if is_huge else variants)],
        metrics=[(label_of_metric(name), metric) for name, metric in METRICS.items() if name in given],
        checked_games=CHECKED_GAMES,
        sampled_games=SAMPLED_GAMES,
        config="" if is_huge else config_text(experiment),
    )


def _rules_shown(variant: Variant, baseline: Variant, number: int | None) -> RulesShown:
    own, base = rule_sentences(variant.table), rule_sentences(baseline.table)
    names, seats = variant.strategy_names, join_words(variant.table.seats)
    if variant.has_unlike_players:
        who = f"{join_words(names)}, {'in that order' if variant.seating == 'fixed' else 'rotating through the seats'}"
    else:
        who = f"all {names[0]}"
    return RulesShown(
        number,
        title_of(variant),
        f"{len(names)} players at seats {seats}: {who}.",
        rule_sections(variant.table),
        added=[sentence for sentence in own if sentence not in base],
        dropped=[sentence for sentence in base if sentence not in own],
    )
