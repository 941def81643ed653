"""The report as one HTML file that needs no network."""

import base64
from collections.abc import Sequence
from importlib.resources import files
from typing import NamedTuple

import jinja2

from ludosim.analysis.metrics import METRICS, metrics_of
from ludosim.experiment.model import SAMPLED_GAMES, Variant
from ludosim.experiment.writer import config_text
from ludosim.report.cautions import cautions
from ludosim.report.figures.gallery import Picture
from ludosim.report.findings import MOST_TOLD_ONE_BY_ONE
from ludosim.report.studies import report_of
from ludosim.report.terminal import subtitle
from ludosim.rules.words import in_words, sentences
from ludosim.runs.outcome import Outcome
from ludosim.spelling import join_words


class RulesShown(NamedTuple):
    name: str
    table: str
    sections: dict[str, list[str]]
    added: list[str]  # sentences that the baseline lacks
    dropped: list[str]  # the baseline's, that no longer hold


def page_text(outcome: Outcome, pictures: Sequence[Picture]) -> str:
    experiment, comparison = outcome.experiment, outcome.comparison
    report = report_of(outcome)
    variants = report.rule_sets()
    given = {metric.name for variant in experiment.variants for metric in metrics_of(experiment, variant)}
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["base64"] = lambda content: base64.b64encode(content).decode()
    environment.loader = jinja2.FunctionLoader(lambda name: (files(__package__) / "template" / name).read_text("utf-8"))
    return environment.get_template("page.html").render(
        experiment=experiment,
        manifest=outcome.manifest,
        subtitle=subtitle(outcome),
        cautions=cautions(outcome),
        findings=report.findings(),
        pictures=pictures,
        leading=report.leading_tables(),
        further=report.further_tables(),
        has_baseline=report.has_baseline,
        is_long=len(comparison.others) > MOST_TOLD_ONE_BY_ONE,
        rules=[_rules_shown(variant, variants[0]) for variant in variants],
        metrics={name: metric for name, metric in METRICS.items() if name in given},
        sampled_games=SAMPLED_GAMES,
        config=config_text(experiment),
    )


def _rules_shown(variant: Variant, baseline: Variant) -> RulesShown:
    own, base = sentences(variant.rules), sentences(baseline.rules)
    names, seats = variant.strategy_names, join_words(variant.table.seats)
    if variant.has_unlike_players:
        who = f"{join_words(names)}, {'in that order' if variant.seating == 'fixed' else 'rotating through the seats'}"
    else:
        who = f"all {names[0]}"
    return RulesShown(
        variant.name,
        f"{len(names)} players at seats {seats}: {who}.",
        in_words(variant.rules),
        added=[sentence for sentence in own if sentence not in base],
        dropped=[sentence for sentence in base if sentence not in own],
    )
