"""What a run would play, for `run --check`."""

from pathlib import Path
from typing import Any

from ludosim.console import make_console, print_paragraph, print_table
from ludosim.experiment import Experiment, Variant
from ludosim.report.names import short_form
from ludosim.spelling import counted


def plan_json(experiment: Experiment) -> dict[str, Any]:
    return {
        "name": experiment.name,
        "games": experiment.games,
        "seed": experiment.seed,
        "variants": [{"variant": variant.name, **variant.spelled_out()} for variant in experiment.variants],
        "skipped": experiment.skipped,
    }


def print_plan(experiment: Experiment, folder: Path) -> None:
    console = make_console()
    size = f"{counted(len(experiment.variants), 'variant')} of {counted(experiment.games, 'game')}"
    print_paragraph(console, f"{experiment.name} is valid: {size}, seed {experiment.seed}, into {folder}.")
    console.print()
    print_table(console, ["Variant", "Rules", "Players"], map(_row, experiment.variants), words=3)
    for line in experiment.skipped:
        print_paragraph(console, f"Skipped {line}")


def _row(variant: Variant) -> tuple[str, str, str]:
    rules, names = " ".join(short_form(variant.table)), variant.strategy_names
    return variant.name, rules, ", ".join(names) if variant.has_unlike_players else f"{len(names)} {names[0]}"
