"""What a run would play, for `run --check`."""

from pathlib import Path
from typing import Any

from ludosim.analysis.goals import check_goals
from ludosim.cli.rulebook import print_rules
from ludosim.cli.streams import print_json, warn
from ludosim.coach.coach import in_words, still_to_learn
from ludosim.console import make_console, print_list, print_paragraph, print_table
from ludosim.experiment import Experiment, Variant
from ludosim.report.cautions import design_notes
from ludosim.report.names import rule_sentences, short_form
from ludosim.runs.folder import check_folder, default_folder
from ludosim.sources import without_unasked_experts
from ludosim.spelling import counted

_MOST_IN_WORDS = 12  # variants


def show_plan(experiment: Experiment, out: Path | None, as_json: bool) -> None:
    check_goals(experiment)
    experiment = without_unasked_experts(experiment)
    folder = out or default_folder(experiment.name)
    check_folder(folder)
    for note in design_notes(experiment):
        warn(note)
    if as_json:
        print_json(_plan_json(experiment, folder))
    else:
        _print_plan(experiment, folder)


def _plan_json(experiment: Experiment, folder: Path) -> dict[str, Any]:
    return {
        "name": experiment.name,
        "games": experiment.games,
        "seed": experiment.seed,
        "variants": [{"variant": variant.name, **variant.spelled_out()} for variant in experiment.variants],
        "skipped": experiment.skipped,
        "to_learn": len(still_to_learn(experiment, folder)),
    }


def _print_plan(experiment: Experiment, folder: Path) -> None:
    console = make_console()
    size = f"{counted(len(experiment.variants), 'variant')} of {counted(experiment.games, 'game')}"
    print_paragraph(console, f"{experiment.name} is valid: {size}, seed {experiment.seed}, into {folder}.")
    lessons = still_to_learn(experiment, folder)
    print_paragraph(
        console, f"To learn first, in seconds each: {in_words(lessons)}." if lessons else "Nothing to learn first."
    )
    console.print()
    print_table(console, ["Variant", "Rules", "Players"], map(_row, experiment.variants), words=3)
    for line in experiment.skipped:
        print_paragraph(console, f"Skipped {line}")
    baseline, *others = experiment.variants
    console.print()
    print_rules(f"The rules of {baseline.label}", baseline.table)
    known = rule_sentences(baseline.table)
    for variant in others if len(others) <= _MOST_IN_WORDS else ():
        print_list(
            console, f"In {variant.label}", [each for each in rule_sentences(variant.table) if each not in known]
        )


def _row(variant: Variant) -> tuple[str, str, str]:
    rules, names = " ".join(short_form(variant.table)), variant.players
    return variant.name, rules, ", ".join(names) if variant.has_unlike_players else f"{len(names)} {names[0]}"
