"""A run's findings and a compact table, in the terminal."""

from rich.console import Console

from ludosim.analysis.comparison import Comparison
from ludosim.analysis.measures import Measured
from ludosim.report import tables
from ludosim.report.console import print_paragraph, print_table
from ludosim.report.findings import MOST_TOLD_ONE_BY_ONE, findings
from ludosim.report.headlines import headlines
from ludosim.runs.outcome import Outcome
from ludosim.spelling import counted
from ludosim.studies.tournament import Standings

_MOST_ROWS = 50
_NUMBER_COLUMNS = 4  # as many as fit in 80 columns beside a name


def subtitle(outcome: Outcome) -> str:
    experiment = outcome.experiment
    count, kind = len(experiment.variants), "pairing" if experiment.study == "tournament" else "variant"
    each = f" of each of {counted(count, kind)}" if count > 1 else ""
    return f"{counted(experiment.games, 'game')}{each}, seed {experiment.seed}. Each ± is a 95% interval."


def print_summary(console: Console, outcome: Outcome) -> None:
    comparison = outcome.comparison
    print_paragraph(console, outcome.experiment.name, "bold")
    print_paragraph(console, subtitle(outcome), "dim")
    for paragraph in findings(outcome):
        console.print()
        print_paragraph(console, paragraph)
    if outcome.experiment.study == "tournament":
        standings = Standings.of(comparison)
        _print(console, tables.ranking(standings), titled=False)
        _print(console, tables.matrix(standings, list(standings.scores)))
        return
    shown = _most_telling(comparison, by_effect=outcome.experiment.study == "effects")
    _print(console, tables.overview(comparison, shown), titled=False)
    if len(shown) < len(comparison.variants):
        print_paragraph(console, f"{len(comparison.variants) - len(shown)} more variants are in summary.csv.", "dim")
    if len(comparison.others) <= MOST_TOLD_ONE_BY_ONE:
        _print(console, tables.win_rates(comparison, "win_by_order"))


def _most_telling(comparison: Comparison, by_effect: bool) -> list[Measured]:
    if not by_effect:
        return comparison.variants[:_MOST_ROWS]
    ranked = [measured for measured, _ in headlines(sampled=False)[0].ranked(comparison)]
    names = {measured.variant.name for measured in ranked}
    return [comparison.baseline, *ranked, *(m for m in comparison.others if m.variant.name not in names)]


def _print(console: Console, table: tables.Table, titled: bool = True) -> None:
    """A table with too many columns is printed in parts."""
    for first in range(1, len(table.columns), _NUMBER_COLUMNS):
        places = [0, *range(first, min(first + _NUMBER_COLUMNS, len(table.columns)))]
        console.print()
        if titled and first == 1:
            print_paragraph(console, table.title, "bold")
        rows = ([row[place].text for place in places] for row in table.rows)
        print_table(console, [table.columns[place] for place in places], rows)
