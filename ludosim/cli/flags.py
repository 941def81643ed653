"""The arguments and flags that several commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from ludosim.errors import InputError
from ludosim.runs.thread_count import check_threads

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
