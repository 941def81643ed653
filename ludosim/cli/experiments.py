"""`run`, `init`, `compare`, `effects` and `report`."""

import shlex
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ludosim import limits
from ludosim.cli import options as flag
from ludosim.cli.options import Overrides, is_config, load, load_rules
from ludosim.cli.streams import complain, print_json
from ludosim.errors import InputError
from ludosim.spelling import counted, printable

if TYPE_CHECKING:
    from ludosim.experiment.model import Experiment

SCHEMA_FILE = "ludosim.schema.json"


def run(
    config: Annotated[Path, typer.Argument(metavar="CONFIG", help="A YAML or JSON file.", readable=False)],
    games: flag.Games = None,
    seed: flag.Seed = None,
    players: flag.Players = None,
    strategy: flag.StrategyName = None,
    changes: flag.Changes = None,
    threads: flag.Threads = None,
    scheduler: flag.Scheduler = None,
    out: flag.Out = None,
    no_report: flag.NoReport = False,
    as_json: flag.AsJson = False,
    open_page: flag.OpenPage = False,
    check: Annotated[bool, typer.Option("--check", help="Validate and show the plan, without playing.")] = False,
) -> None:
    """Play an experiment and write its report.

    It plays only the games that the run's folder lacks, so the same command resumes an interrupted run.

    \b
    Example:
      ludosim run config.yaml --games 5M --set dice=2 --open
    """
    experiment = load(config, Overrides(games, seed, players, strategy, changes))
    if check:
        _show_plan(experiment, out, as_json)
        return
    from ludosim.cli.running import Output, play_and_show

    play_and_show(experiment, threads, scheduler, Output(out, no_report, as_json, open_page))


def init(file: Annotated[Path, typer.Argument(metavar="[FILE]")] = Path("config.yaml")) -> None:
    """Write a commented starter config.

    Beside it goes a JSON Schema, for editors' completion. Neither file is ever overwritten.

    \b
    Example:
      ludosim init house-rules.yaml
    """
    from ludosim.cli.reference import schema_text

    typed = printable(shlex.quote(str(file)))
    starter = files("ludosim.experiment").joinpath("starter.yaml").read_text("utf-8").replace("{file}", typed)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if not _write_new(file, f"# yaml-language-server: $schema={SCHEMA_FILE}\n{starter}"):
            raise InputError(
                f"{file}: already exists, and is left as it is. Give another name: ludosim init other.yaml"
            )
        _write_new(file.with_name(SCHEMA_FILE), schema_text())
    except OSError as error:
        raise InputError(f"{file}: cannot be written: {error.strerror}. Give another path.") from None
    print(f"Wrote {typed}. Play it with: ludosim run {typed}")


def compare(
    rules: Annotated[
        list[str], typer.Argument(metavar="RULES...", help=f"{flag.RULES_HELP} The first is the baseline.")
    ],
    variant: flag.VariantName = None,
    games: flag.Games = None,
    seed: flag.Seed = None,
    players: flag.Players = None,
    strategy: flag.StrategyName = None,
    changes: flag.Changes = None,
    threads: flag.Threads = None,
    scheduler: flag.Scheduler = None,
    out: flag.Out = None,
    no_report: flag.NoReport = False,
    as_json: flag.AsJson = False,
    open_page: flag.OpenPage = False,
) -> None:
    """Compare rule sets, with no config file.

    \b
    Example:
      ludosim compare ludo ludo:dice=2:entry_rolls=1,6 parchis
    """
    from ludosim.cli.running import Output, play_and_show

    if variant is not None and not any(map(is_config, rules)):
        raise InputError("--variant picks a variant of a config file, and none is given. Leave it out.")
    overrides = Overrides(games, seed, players, strategy, changes)
    config: dict[str, Any] = {"variants": [], "strategies": {}, "stock_weights": {}}
    for argument in rules:
        if not is_config(argument):
            config["variants"].append(argument)
            continue
        source, picked = load_rules(argument, variant, overrides)
        config["variants"].append({argument: picked.spelled_out()})
        for section, own in ("strategies", source.strategies), ("stock_weights", source.stock_weights):
            if any(config[section].setdefault(name, weights) != weights for name, weights in own.items()):
                raise InputError(f"{argument}: a strategy's name has other weights in an earlier file. Rename it.")
    experiment = load(config, overrides, name=" vs ".join(rules)[: limits.NAME_CHARACTERS])
    play_and_show(experiment, threads, scheduler, Output(out, no_report, as_json, open_page))


def effects(
    rules: flag.RulesArgument,
    variant: flag.VariantName = None,
    games: Annotated[str | None, typer.Option(metavar="N", help="Games for each change. Default: 200k.")] = None,
    seed: flag.Seed = None,
    players: flag.Players = None,
    strategy: flag.StrategyName = None,
    changes: flag.Changes = None,
    threads: flag.Threads = None,
    scheduler: flag.Scheduler = None,
    out: flag.Out = None,
    no_report: flag.NoReport = False,
    as_json: flag.AsJson = False,
    open_page: flag.OpenPage = False,
) -> None:
    """Change each setting in turn, and rank the effects.

    \b
    Example:
      ludosim effects parchis --strategy mixed
    """
    from ludosim.cli.running import Output, play_and_show
    from ludosim.studies.effects import DEFAULT_GAMES, effects_experiment

    overrides = Overrides(games, seed, players, strategy, changes)
    source, baseline = load_rules(rules, variant, overrides, games=DEFAULT_GAMES)
    experiment = effects_experiment(replace(source, name=f"effects of {source.name}"), baseline)
    play_and_show(experiment, threads, scheduler, Output(out, no_report, as_json, open_page))


def report(
    folder: flag.FolderArgument,
    as_json: flag.AsJson = False,
    open_page: flag.OpenPage = False,
) -> None:
    """Build a stored run's report again, playing nothing.

    \b
    Example:
      ludosim report reports/parchis --open
    """
    from ludosim.cli.progress import ProgressBar
    from ludosim.cli.running import Output, show
    from ludosim.pipeline import report_again

    show(report_again(folder, ProgressBar()), folder, Output(folder, False, as_json, open_page))


def _show_plan(experiment: "Experiment", out: Path | None, as_json: bool) -> None:
    from ludosim.experiment.notes import design_notes
    from ludosim.report.console import make_console, print_paragraph, print_table
    from ludosim.rules.ruleset import Rules, changes_from
    from ludosim.rules.settings import written
    from ludosim.runs.folder import check_folder, default_folder

    folder = out or default_folder(experiment.name)
    check_folder(folder)
    for note in design_notes(experiment):
        complain(f"Warning: {note}")
    if as_json:
        variants = [{"variant": variant.name, **variant.spelled_out()} for variant in experiment.variants]
        plan = {"name": experiment.name, "games": experiment.games, "seed": experiment.seed}
        print_json(plan | {"variants": variants, "skipped": experiment.skipped})
        return
    console = make_console()
    size = f"{counted(len(experiment.variants), 'variant')} of {counted(experiment.games, 'game')}"
    print_paragraph(console, f"{experiment.name} is valid: {size}, seed {experiment.seed}, into {folder}.")
    rows = []
    for variant in experiment.variants:
        changed = changes_from(Rules(variant.rules.preset), variant.rules)
        rules = " ".join([variant.rules.preset, *(f"{key}={written(value)}" for key, value in changed.items())])
        names = variant.strategy_names
        rows.append(
            [variant.name, rules, ", ".join(names) if variant.has_unlike_players else f"{len(names)} {names[0]}"]
        )
    console.print()
    print_table(console, ["Variant", "Rules", "Players"], rows, words=3)
    for line in experiment.skipped:
        print_paragraph(console, f"Skipped {line}")


def _write_new(path: Path, text: str) -> bool:
    try:
        with path.open("xb") as file:
            file.write(text.encode())
    except FileExistsError:
        return False
    return True
