"""`export`."""

from typing import Annotated

import typer

from ludosim.cli import flags
from ludosim.cli.loading import Overrides, load_rules
from ludosim.cli.strategy import PlayerCount, RulesOrLudo
from ludosim.cli.streams import print_aside, print_json
from ludosim.errors import InputError
from ludosim.spelling import printable, quote


def export(
    rules: RulesOrLudo = "ludo",
    variant: flags.VariantName = None,
    levels: Annotated[
        list[str] | None,
        typer.Option("--level", metavar="NAME=RATE", help="Repeat for more. Default: easy, medium and hard."),
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="A,B,...", help="Whom a level wins its rate against. Default: mixed.")
    ] = None,
    strategy: Annotated[
        str | None, typer.Option(metavar="NAME", help="Such as expert:practice=200k. Default: expert.")
    ] = None,
    games: Annotated[str | None, typer.Option(metavar="N", help="The budget for each level. Default: 1M.")] = None,
    seed: flags.Seed = None,
    players: PlayerCount = None,
    changes: flags.Changes = None,
    threads: flags.Threads = None,
    scheduler: flags.Scheduler = None,
    out: flags.Out = None,
    as_json: flags.AsJson = False,
) -> None:
    """Write the expert as a JavaScript module for your app.

    \b
    Example:
      ludosim export ludo-indian --players 2 --level easy=25% --level hard=60% --out bot
    """
    from ludosim.cli.progress import watched_pool
    from ludosim.runs.folder import default_folder
    from ludosim.studies.export import DEFAULT_GAMES, Export

    source, picked = load_rules(rules, variant, Overrides(games, seed, players, None, changes), games=DEFAULT_GAMES)
    exporting = Export(source, picked, map(_name_and_rate, levels or ()), strategy, against, dashes="--")
    folder = out or default_folder(f"bot for {source.name}")
    with watched_pool(threads, scheduler) as (workers, observer):
        bot = exporting.carry_out(folder, workers, observer)
    where = printable(f"Bot: {folder / 'bot.mjs'}. The README.md beside it says how to use it.")
    if as_json:
        print_json(bot.summary())
        print_aside(where)
    else:
        print(*map(printable, bot.level_lines()), "", where, sep="\n")


def _name_and_rate(typed: str) -> tuple[str, str]:
    name, equals, rate = typed.rpartition("=")
    if not equals:
        raise InputError(f"--level: write NAME=RATE, such as easy=25%, not {quote(typed)}.")
    return name, rate
