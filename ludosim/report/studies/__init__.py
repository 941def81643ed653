"""What each kind of study says of its outcome. The terminal, the page and `--json` ask, and never branch on it."""

from ludosim.experiment.model import Study
from ludosim.report.studies.effects import EffectsReport
from ludosim.report.studies.run import RunReport
from ludosim.report.studies.tournament import TournamentReport
from ludosim.runs.outcome import Outcome

_REPORTS: dict[Study, type[RunReport]] = {"run": RunReport, "effects": EffectsReport, "tournament": TournamentReport}


def report_of(outcome: Outcome) -> RunReport:
    if outcome.experiment.search_log:
        from ludosim.report.studies.design import DesignReport  # other runs start faster without

        return DesignReport(outcome)
    return _REPORTS[outcome.experiment.study](outcome)
