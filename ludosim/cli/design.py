"""`design`."""

from typing import Annotated

import typer

from ludosim.cli import GOALS_NOT_MET, flags
from ludosim.cli.loading import Overrides, config_of, flags_of
from ludosim.cli.streams import print_aside

Searched = Annotated[
    list[str] | None,
    typer.Option(
        "--search",
        metavar="KEY=VALUES",
        help="What may change, such as pieces=2,3,4 or arm_length=7..13. Repeat for more. Default: what effects tries.",
    ),
]


def design(
    rules: flags.RulesArgument,
    goals: flags.Goals = None,
    searched: Searched = None,
    variant: flags.VariantName = None,
    games: Annotated[
        str | None, typer.Option(metavar="N", help="The most games to play in all. Default: 100M.")
    ] = None,
    seed: flags.Seed = None,
    players: flags.Players = None,
    strategy: flags.StrategyName = None,
    changes: flags.Changes = None,
    require_goals: Annotated[
        bool, typer.Option("--require-goals", help="Exit with 3 unless a candidate meets every goal.")
    ] = False,
    *,
    running: flags.Running,
) -> None:
    """Find the rules that meet your goals with the fewest changes.

    The same command resumes an interrupted search.

    \b
    Example:
      ludosim design ludo-indian --strategy mixed --goal "minutes_p90 <= 12" --goal "captures >= 4"
    """
    from ludosim.cli.progress import ProgressBar, watched_pool
    from ludosim.cli.running import how_to_resume, show
    from ludosim.pipeline import carry_out
    from ludosim.runs.folder import default_folder
    from ludosim.studies import report_of
    from ludosim.studies.design import load_design

    typed = flags_of(Overrides(games, seed, players, strategy, changes, goals))
    found = load_design(config_of(rules, variant), ProgressBar(), typed, searched or (), variant)
    folder = running.out or default_folder(found.experiment.name)
    with watched_pool(running.threads, running.scheduler, how_to_resume(folder)) as (workers, observer):
        outcome = carry_out(found.experiment, folder, not running.no_report, workers, observer, search=found.search)
    show(report_of(outcome), folder, running)
    if require_goals and not any(candidate["meets"] for candidate in report_of(outcome).json()):
        print_aside("No candidate meets every goal.")
        raise typer.Exit(GOALS_NOT_MET)
