"""The first screen of a report, which the page, the terminal, `report.md` and Jupyter all show."""

from typing import NamedTuple

from ludosim.report.findings import Finding
from ludosim.report.names import who_played
from ludosim.report.scorecard import Scorecard
from ludosim.report.studies.run import RunReport
from ludosim.spelling import counted


class Brief(NamedTuple):
    title: str  # the question, or else the run's name
    setting: str  # who played, and how much
    verdict: list[Finding]
    scorecard: Scorecard

    @property
    def answer(self) -> str:
        return " ".join(finding.text for finding in self.verdict)


def brief_of(report: RunReport) -> Brief:
    experiment = report.outcome.experiment
    setting = f"{who_played(experiment)} {_size(report)}"
    return Brief(experiment.question or experiment.name, setting, report.verdict(), report.scorecard())


def _size(report: RunReport) -> str:
    experiment, noun = report.outcome.experiment, report.variant_noun
    count, (found, wanted) = len(experiment.variants), report.outcome.inventory.own
    if found < wanted:
        size = f"Only {found:,} of the {counted(wanted, 'game')} planned" + f" for {counted(count, noun)}" * (count > 1)
    else:
        size = counted(experiment.games, "game") + f" a {noun}" * (count > 1)
    if not report.has_baseline:
        return f"{size}."
    moves = f" and {experiment.seconds_per_move:g} a move" if experiment.seconds_per_move else ""
    return f"{size}, at {experiment.seconds_per_roll:g} second{'s' * (experiment.seconds_per_roll != 1)} a roll{moves}."
