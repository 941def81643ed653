"""The arguments and flags that several commands share."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from ludosim.errors import InputError
from ludosim.limits import THREADS

RULES_HELP = "A preset or a config file, with any changes, such as ludo:dice=2:entry_rolls=1,6."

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
    typer.Option(metavar="N", min=1, max=THREADS, help="Default: all the cores that this process may use."),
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


@dataclass(frozen=True)
class Running:
    """The flags of each command that fills a run's folder: where it plays, and what it writes and shows."""

    threads: Threads = None
    scheduler: Scheduler = None
    out: Out = None
    no_report: NoReport = False
    as_json: AsJson = False
    open_page: OpenPage = False

    def __post_init__(self) -> None:
        if self.open_page and self.no_report:
            raise InputError("--open has no page to open with --no-report. Drop one of them.")


def with_flag_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Shows typer the fields of each parameter that is a dataclass, in its place. The command gets the dataclass."""
    groups: dict[str, type] = {}
    spread: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        if isinstance(parameter.annotation, type) and is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            spread += inspect.signature(parameter.annotation).parameters.values()
        else:
            spread.append(parameter)

    @wraps(command)
    def gather(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field: values.pop(field) for field in inspect.signature(group).parameters})
        command(**values)

    gather.__signature__ = inspect.Signature([each.replace(kind=each.KEYWORD_ONLY) for each in spread])  # type: ignore[attr-defined]
    gather.__annotations__ = {each.name: each.annotation for each in spread}
    return gather
