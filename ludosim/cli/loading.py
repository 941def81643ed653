"""How a RULES argument or a config, and the flags that change it, become an experiment."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ludosim.cli.streams import warn
from ludosim.errors import InputError
from ludosim.files import split_config
from ludosim.spelling import quote

if TYPE_CHECKING:
    from ludosim.config.load import Flag
    from ludosim.experiment import Experiment, Goal, Variant
    from ludosim.players.roster import Bots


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
    from ludosim.cli import bot_files  # it brings the engine

    return bot_files.import_bots(typed)


def is_config(argument: str) -> bool:
    return split_config(argument) is not None


def load(config: Path | Mapping[str, Any], overrides: Overrides, **defaults: Any) -> "Experiment":
    from ludosim.config.load import load_experiment

    experiment, warnings = load_experiment(config, flags_of(overrides), defaults, _goal_fault, overrides.bots)
    for warning in warnings:
        warn(warning)
    return experiment


def flags_of(overrides: Overrides) -> list["Flag"]:
    from ludosim.config.load import Flag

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
