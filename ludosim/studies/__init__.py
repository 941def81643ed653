"""Things made of runs. A study has a folder: the variants that it plays, any search for them, and its report."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ludosim.experiment import Study
    from ludosim.report.run import RunReport
    from ludosim.runs.outcome import Outcome


def report_class(study: "Study") -> "type[RunReport]":
    """Imports only that study."""
    module = import_module("ludosim.report.run" if study == "run" else f"{__name__}.{study}.report")
    found: type[RunReport] = getattr(module, f"{study.capitalize()}Report")
    return found


def report_of(outcome: "Outcome") -> "RunReport":
    return report_class(outcome.experiment.study)(outcome)
