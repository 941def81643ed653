"""The flags that several commands share, and how they and a RULES argument become an experiment."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from ludosim.cli.streams import complain
from ludosim.errors import InputError
from ludosim.runs.thread_count import check_threads
from ludosim.spelling import quote

if TYPE_CHECKING:
    from ludosim.engine.bots import Bots
    from ludosim.experiment.goals import Goal
    from ludosim.experiment.load import Flag
    from ludosim.experiment.model import Experiment, Variant

CONFIG_ENDINGS = (".yaml", ".yml", ".json")
RULES_HELP = "A preset with any changes, such as ludo:dice=2:entry_rolls=1,6, or a config file."

RulesArgument = Annotated[str, typer.Argument(metavar="RULES", help=RULES_HELP)]
FolderArgument = Annotated[Path, typer.Argument(metavar="FOLDER", help="A run's folder, such as reports/ludo.")]
VariantName = Annotated[str | None, typer.Option("--variant", metavar="NAME", help="Default: the baseline.")]
Games = Annotated[str | None, typer.Option(metavar="N", help="Games for each variant, such as 500k or 2M.")]
Seed = Annotated[str | None, typer.Option(metavar="N", help="The same seed plays the same games.")]
Players = Annotated[str | None, typer.Option(metavar="N|A,B,...", help="A number, or a strategy for each player.")]
StrategyName = Annotated[str | None, typer.Option("--strategy", metavar="NAME", help="The strategy of every player.")]
Changes = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a key. Repeat for more.")]
Threads = Annotated[
    int | None,
    typer.Option(metavar="N", callback=check_threads, help="Default: all the cores that this process may use."),
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's cluster.")]
Out = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Default: reports/NAME.")]
NoReport = Annotated[bool, typer.Option("--no-report", help="No figures and no page. It changes no number.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
OpenPage = Annotated[bool, typer.Option("--open", help="Open the report in a browser.")]
Goals = Annotated[
    list[str] | None, typer.Option("--goal", metavar="GOAL", help='Such as "minutes_p90 <= 12". Repeat for more.')
]
RequireGoals = Annotated[bool, typer.Option("--require-goals", help="Exit with 3 unless every goal is met.")]
BotFiles = Annotated[
    list[str] | None,
    typer.Option("--bot", metavar="NAME=FILE.py:FUNCTION", help="A Python function, to name as a strategy."),
]
SameBots = Annotated[bool, typer.Option("--same-bots", help="Their code is unchanged: keep their stored games.")]


class Overrides(NamedTuple):
    """The flags that change a config's keys."""

    games: str | None = None
    seed: str | None = None
    players: str | None = None
    strategy: str | None = None
    changes: Sequence[str] | None = None
    goals: Sequence[str] | None = None
    bots: "Bots | None" = None


def load_bots(typed: Sequence[str] | None, same_bots: bool = False) -> "Bots":
    if not typed:
        if same_bots:
            raise InputError("--same-bots has no bot to vouch for. Give --bot too.")
        return {}
    from ludosim.cli import bots  # it brings the engine

    return bots.load_bots(typed)


def is_config(argument: str) -> bool:
    return argument.lower().endswith(CONFIG_ENDINGS)


def load(config: Path | Mapping[str, Any], overrides: Overrides, **defaults: Any) -> "Experiment":
    from ludosim.experiment.load import load_experiment

    experiment, warnings = load_experiment(config, flags_of(overrides), defaults, _goal_fault, overrides.bots or ())
    for warning in warnings:
        complain(f"Warning: {warning}")
    return experiment


def flags_of(overrides: Overrides) -> list["Flag"]:
    from ludosim.experiment.load import Flag

    flags = [Flag(f"--{key}", key, value) for key, value in overrides._asdict().items() if isinstance(value, str)]
    flags += [Flag("--goal", "goal", goal) for goal in overrides.goals or ()]
    for change in overrides.changes or ():
        key, equals, value = change.partition("=")
        if not equals:
            raise InputError(f"--set: write KEY=VALUE, such as dice=2, not {quote(change)}.")
        flags.append(Flag("--set", key, value))
    return flags


def _goal_fault(goal: "Goal") -> str | None:
    from ludosim.analysis.goals import goal_fault  # a command with no goals starts faster without

    return goal_fault(goal)


def load_rules(
    argument: str, variant: str | None, overrides: Overrides, **defaults: Any
) -> tuple["Experiment", "Variant"]:
    """The experiment that a RULES argument stands for, and the variant that it picks."""
    experiment = load(config_of(argument, variant), overrides, **defaults)
    return experiment, experiment.variant(variant)


def config_of(argument: str, variant: str | None) -> Path | dict[str, Any]:
    if is_config(argument):
        return Path(argument)
    if variant is not None:
        raise InputError(f"--variant picks a variant of a config file, and {quote(argument)} is none. Leave it out.")
    return {"variants": [argument]}
