"""`tournament` and `tune`."""

from typing import Annotated

import typer

from ludosim.cli import flags
from ludosim.cli.loading import Overrides, load_bots, load_rules

RulesOrLudo = Annotated[str, typer.Argument(metavar="[RULES]", help=flags.RULES_HELP)]
PlayerCount = Annotated[str | None, typer.Option("--players", metavar="N", help="Default: the number of arms.")]


def tournament(
    rules: RulesOrLudo = "ludo",
    variant: flags.VariantName = None,
    entrants: Annotated[
        list[str] | None,
        typer.Option("--strategies", "--strategy", metavar="A,B,...", help="Default: the stock ones and the config's."),
    ] = None,
    games: Annotated[str | None, typer.Option(metavar="N", help="Games for each pairing. Default: 100k.")] = None,
    seed: flags.Seed = None,
    players: PlayerCount = None,
    changes: flags.Changes = None,
    bot_files: flags.BotFiles = None,
    same_bots: flags.SameBots = False,
    *,
    running: flags.Running,
) -> None:
    """Rank strategies against tables of each other.

    \b
    Example:
      ludosim tournament parchis --players 2
    """
    from ludosim.cli.running import play_and_show
    from ludosim.studies.tournament import DEFAULT_GAMES, tournament_experiment

    bots = load_bots(bot_files, same_bots)
    overrides = Overrides(games, seed, players, None, changes, bots=bots)
    source, picked = load_rules(rules, variant, overrides, games=DEFAULT_GAMES)
    names = [name for typed in entrants or () for name in source.named("--strategies", typed)]
    experiment = tournament_experiment(source, picked, names)
    play_and_show(experiment, running, same_bots=same_bots)


def tune(
    rules: RulesOrLudo = "ludo",
    variant: flags.VariantName = None,
    against: Annotated[
        str | None,
        typer.Option("--against", "--strategy", metavar="A,B,...", help="They fill the other seats. Default: mixed."),
    ] = None,
    self_play: Annotated[bool, typer.Option("--self-play", help="Play against the search's own best guess.")] = False,
    win_rate: Annotated[
        str | None, typer.Option(metavar="35%", help="Find the mistakes with which --start wins this share.")
    ] = None,
    start: Annotated[
        str | None, typer.Option(metavar="NAME", help="To begin from. Default: mixed, or expert for --win-rate.")
    ] = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="The new strategy's name. Default: trained.")] = None,
    games: Annotated[
        str | None, typer.Option(metavar="N", help="The whole budget. Default: 30M, or 1M for --win-rate.")
    ] = None,
    seed: flags.Seed = None,
    players: PlayerCount = None,
    changes: flags.Changes = None,
    threads: flags.Threads = None,
    scheduler: flags.Scheduler = None,
    out: flags.Out = None,
    as_json: flags.AsJson = False,
) -> None:
    """Make a strategy: strong weights, or an opponent of a given strength.

    It is judged on games that the search never saw, and written as a config.

    \b
    Examples:
      ludosim tune parchis:dice=2 --against random --games 20M
      ludosim tune ludo --win-rate 20% --name easy
    """
    from ludosim.cli.progress import watched_pool
    from ludosim.cli.tuning import deliver
    from ludosim.runs.folder import default_folder
    from ludosim.studies.tune import Tuning, default_budget

    overrides = Overrides(games, seed, players, None, changes)
    source, picked = load_rules(rules, variant, overrides, games=default_budget(win_rate))
    tuning = Tuning(source, picked, name, start, against, self_play, win_rate, dashes="--")
    with watched_pool(threads, scheduler) as (workers, observer):
        tuned = tuning.carry_out(out or default_folder(f"tuning of {source.name}"), workers, observer)
    deliver(tuned, as_json)
