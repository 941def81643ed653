"""`review`."""

from pathlib import Path
from typing import Annotated

import typer

from ludosim.cli import FAULTS_FOUND, flags
from ludosim.cli.loading import Overrides, load_rules
from ludosim.errors import InputError
from ludosim.files import file_name
from ludosim.spelling import quote, read_list


def review(
    sources: Annotated[
        list[Path],
        typer.Argument(
            metavar="LOG...|FOLDER",
            help="CSV, JSON or Parquet files, - for standard input, or a run's folder.",
            readable=False,
        ),
    ],
    rules: Annotated[str | None, typer.Option("--rules", metavar="RULES", help=flags.RULES_HELP)] = None,
    columns: Annotated[
        list[str] | None, typer.Option(metavar="roll=NAME,...", help="The log's own names for the columns.")
    ] = None,
    players: Annotated[str | None, typer.Option(metavar="N", help="Default: each game's highest player.")] = None,
    seats: Annotated[
        str | None, typer.Option(metavar="A,B,...", help="The players' arms. Default: spread evenly.")
    ] = None,
    judge: Annotated[str, typer.Option(metavar="STRATEGY", help="The expert whose chances are used.")] = "expert",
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
      ludosim review june.csv.gz july.csv.gz --rules parcheesi --columns roll=die1+die2,player=color
      ludosim review reports/parchis --game 7
    """
    from ludosim.cli.progress import ProgressBar, watched_pool
    from ludosim.cli.running import show
    from ludosim.runs.folder import default_folder
    from ludosim.studies.replay import find_replay
    from ludosim.studies.review.publishing import carry_out_review
    from ludosim.studies.review.reading import log_of, read_log

    running = flags.Running(threads, None, out, no_report, as_json, open_page)
    source, is_run, roster = sources[0], len(sources) == 1 and sources[0].is_dir(), None
    if is_run:
        if game is None or rules or columns or players or seats or changes:
            raise InputError("A run's folder has its own rules and players. Give it only --game N, and any --variant.")
        found = find_replay(source, variant, game, False, ProgressBar())
        match = found.played()
        names = [f"{color} ({strategy})" for color, strategy in zip(found.names, found.strategies, strict=True)]
        log, table = read_log(log_of(match, str(found.number), names), name=found.title), match.table
        folder = out or default_folder(f"review of {found.title}")
    elif rules is None:
        raise InputError("Say which rules the games were played under, such as --rules ludo-indian.")
    else:
        if seats:
            players, changes = players or str(len(read_list(seats))), [*(changes or ()), f"seats={seats}"]
        experiment, chosen = load_rules(rules, variant, Overrides(players=players, changes=changes))
        table, roster = chosen.table, experiment.roster
        log = read_log(sources, _columns(columns or []), game, rules=table.rules)
        folder = _folder(sources, game, out)
    with watched_pool(threads, None) as (workers, observer):
        is_fixed = is_run or players is not None
        report = carry_out_review(log, table, is_fixed, folder, not no_report, workers, observer, judge, roster)
    show(report, folder, running)
    if report.review.faults:
        raise typer.Exit(FAULTS_FOUND)


def _folder(sources: list[Path], game: str | None, out: Path | None) -> Path:
    """The review of one game never replaces that of the whole log."""
    from ludosim.runs.folder import default_folder
    from ludosim.studies.review.report import SUMMARY

    name = " ".join(Path(each.name.removesuffix(".gz")).stem for each in sources).strip("-") or "standard input"
    if game is None:
        return out or default_folder(f"review of {name}")
    if out and (out / SUMMARY).exists():
        return out / file_name(f"game {game}")
    return out or default_folder(f"review of {name} game {game}")


def _columns(typed: list[str]) -> dict[str, str]:
    pairs = [part.partition("=") for each in typed for part in each.split(",")]
    if odd := [key for key, _, header in pairs if not header.strip()]:
        raise InputError(f"--columns: write OURS=YOURS, such as roll=dice_value,player=seat, not {quote(odd[0])}.")
    return {key: header for key, _, header in pairs}
