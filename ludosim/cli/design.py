"""`design`."""

from typing import Annotated

import typer

from ludosim.cli import options as flag
from ludosim.cli.options import Overrides, config_of, flags_of
from ludosim.cli.streams import complain

Searched = Annotated[
    list[str] | None,
    typer.Option(
        "--search",
        metavar="KEY=VALUES",
        help="What may change, such as pieces=2,3,4 or arm_length=7..13. Repeat for more. Default: what effects tries.",
    ),
]


def design(
    rules: flag.RulesArgument,
    goals: flag.Goals = None,
    searched: Searched = None,
    variant: flag.VariantName = None,
    games: Annotated[
        str | None, typer.Option(metavar="N", help="The most games to play in all. Default: 100M.")
    ] = None,
    seed: flag.Seed = None,
    players: flag.Players = None,
    strategy: flag.StrategyName = None,
    changes: flag.Changes = None,
    require_goals: Annotated[
        bool, typer.Option("--require-goals", help="Exit with 3 unless a candidate meets every goal.")
    ] = False,
    threads: flag.Threads = None,
    scheduler: flag.Scheduler = None,
    out: flag.Out = None,
    no_report: flag.NoReport = False,
    as_json: flag.AsJson = False,
    open_page: flag.OpenPage = False,
) -> None:
    """Find the rules that meet your goals with the fewest changes.

    The same command resumes an interrupted search.

    \b
    Example:
      ludosim design ludo-indian --strategy mixed --goal "minutes_p90 <= 12" --goal "captures >= 4"
    """
    from ludosim.cli.progress import ProgressBar, crew
    from ludosim.cli.running import GOALS_NOT_MET, Output, show
    from ludosim.designing import carry_out_design, load_design
    from ludosim.report.studies import report_of
    from ludosim.runs.folder import default_folder

    output = Output(out, no_report, as_json, open_page)
    output.check()
    flags = flags_of(Overrides(games, seed, players, strategy, changes, goals))
    experiment, space = load_design(config_of(rules, variant), ProgressBar(), flags, searched or (), variant)
    folder = out or default_folder(experiment.name)
    resume = f"Stopped. What was played is saved in {folder}. Run the same command to resume."
    with crew(threads, scheduler, resume) as (workers, observer):
        outcome = carry_out_design(experiment, space, folder, not no_report, workers, observer)
    show(outcome, folder, output)
    if require_goals and not any(candidate["meets"] for candidate in report_of(outcome).json()):
        complain("No candidate meets every goal.")
        raise typer.Exit(GOALS_NOT_MET)
