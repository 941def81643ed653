"""`review`."""

from pathlib import Path
from typing import Annotated

import typer

from ludosim.cli import FAULTS_FOUND, flags
from ludosim.cli.loading import Overrides, load_rules
from ludosim.errors import InputError
from ludosim.spelling import quote


def review(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="LOG|FOLDER",
            help="CSV, JSON lines or Parquet, - for CSV on standard input, or a run's folder.",
            readable=False,
        ),
    ],
    rules: Annotated[str | None, typer.Option("--rules", metavar="RULES", help=flags.RULES_HELP)] = None,
    columns: Annotated[
        list[str] | None, typer.Option(metavar="roll=NAME,...", help="The log's own names for the columns.")
    ] = None,
    players: Annotated[str | None, typer.Option(metavar="N", help="Default: each game's highest player.")] = None,
    game: Annotated[str | None, typer.Option(metavar="N", help="Only this game. A run's count from 0.")] = None,
    variant: flags.VariantName = None,
    changes: flags.Changes = None,
    threads: flags.Threads = None,
    out: flags.Out = None,
    no_report: flags.NoReport = False,
    as_json: flags.AsJson = False,
    open_page: flags.OpenPage = False,
) -> None:
    """Check real games: the rules, the dice, luck and mistakes.

    A log has the columns game, player, roll, and from or piece. It exits with 3 if a game breaks the rules.

    \b
    Examples:
      ludosim review games.csv --rules ludo-indian --columns roll=dice_value
      ludosim review reports/parchis --game 7
    """
    from ludosim.cli.progress import ProgressBar, watched_pool
    from ludosim.cli.running import show
    from ludosim.runs.folder import default_folder
    from ludosim.studies.replay import find_replay
    from ludosim.studies.review.publishing import carry_out_review
    from ludosim.studies.review.reading import log_of, read_log

    running = flags.Running(threads, None, out, no_report, as_json, open_page)
    if source.is_dir():
        if game is None or rules or columns or players or changes:
            raise InputError("A run's folder has its own rules and players. Give it only --game N, and any --variant.")
        found = find_replay(source, variant, game, False, ProgressBar())
        match, name = found.played(), found.title
        names = [f"{color} ({strategy})" for color, strategy in zip(found.names, found.strategies, strict=True)]
        log, table = read_log(log_of(match, str(found.number), names), name=name), match.table
    elif rules is None:
        raise InputError("Say which rules the games were played under, such as --rules ludo-indian.")
    else:
        table, name = load_rules(rules, variant, Overrides(players=players, changes=changes))[1].table, source.stem
        log = read_log(source, _columns(columns or []), game)
    folder = out or default_folder(f"review of {name}")
    with watched_pool(threads, None) as (workers, observer):
        is_fixed = players is not None or source.is_dir()
        report = carry_out_review(log, table, is_fixed, folder, not no_report, workers, observer)
    show(report, folder, running)
    if report.review.faults:
        raise typer.Exit(FAULTS_FOUND)


def _columns(typed: list[str]) -> dict[str, str]:
    pairs = [part.partition("=") for each in typed for part in each.split(",")]
    if odd := [key for key, _, header in pairs if not header.strip()]:
        raise InputError(f"--columns: write OURS=YOURS, such as roll=dice_value,player=seat, not {quote(odd[0])}.")
    return {key: header for key, _, header in pairs}
