"""A run's findings and a compact table, in the terminal."""

from rich.console import Console

from ludosim.report import tables
from ludosim.report.console import print_paragraph, print_table
from ludosim.report.studies import report_of
from ludosim.runs.outcome import Outcome
from ludosim.spelling import counted

_NUMBER_COLUMNS = 4  # as many as fit in 80 columns beside a name


def subtitle(outcome: Outcome) -> str:
    experiment = outcome.experiment
    count, kind = len(experiment.variants), report_of(outcome).variant_noun
    each = f" of each of {counted(count, kind)}" if count > 1 else ""
    found, wanted = outcome.inventory.own
    size = f"{counted(experiment.games, 'game')}{each}"
    if found < wanted:
        size = f"Only {found:,} of the {counted(wanted, 'game')} planned" + f" for {counted(count, kind)}" * (count > 1)
    return f"{size}, seed {experiment.seed}. Each ± is a 95% interval."


def print_summary(console: Console, outcome: Outcome) -> None:
    report = report_of(outcome)
    print_paragraph(console, outcome.experiment.name, "bold")
    print_paragraph(console, subtitle(outcome), "dim")
    for paragraph in report.findings():
        console.print()
        print_paragraph(console, paragraph)
    for table, titled, note in report.terminal_tables():
        _print(console, table, titled)
        if note:
            print_paragraph(console, note, "dim")


def _print(console: Console, table: tables.Table, titled: bool) -> None:
    """A table with too many columns is printed in parts."""
    for first in range(1, len(table.columns), _NUMBER_COLUMNS):
        places = [0, *range(first, min(first + _NUMBER_COLUMNS, len(table.columns)))]
        console.print()
        if titled and first == 1:
            print_paragraph(console, table.title, "bold")
        rows = ([row[place].text for place in places] for row in table.rows)
        print_table(console, [table.columns[place] for place in places], rows)
