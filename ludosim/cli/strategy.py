"""`tournament` and `tune`."""

from typing import Annotated

import typer

from ludosim.cli import flags
from ludosim.cli.loading import Overrides, load_bots, load_rules
from ludosim.errors import InputError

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
    play_and_show(experiment, running, bots=bots, same_bots=same_bots)


def tune(
    rules: RulesOrLudo = "ludo",
    variant: flags.VariantName = None,
    against: Annotated[
        str | None,
        typer.Option("--against", "--strategy", metavar="A,B,...", help="They fill the other seats. Default: mixed."),
    ] = None,
    self_play: Annotated[bool, typer.Option("--self-play", help="Play against the search's own best guess.")] = False,
    start: Annotated[str, typer.Option(metavar="NAME", help="The strategy to begin from, and to beat.")] = "mixed",
    name: Annotated[str, typer.Option(metavar="TEXT", help="The new strategy's name.")] = "tuned",
    games: Annotated[str | None, typer.Option(metavar="N", help="The whole budget of games. Default: 30M.")] = None,
    seed: flags.Seed = None,
    players: PlayerCount = None,
    changes: flags.Changes = None,
    threads: flags.Threads = None,
    scheduler: flags.Scheduler = None,
    out: flags.Out = None,
    as_json: flags.AsJson = False,
) -> None:
    """Find strong weights, and write them as a config.

    The search is CMA-ES. Its result is rounded, and then judged on games that the search never saw.

    \b
    Example:
      ludosim tune parchis:dice=2 --against random --games 20M
    """
    from ludosim.cli.progress import watched_pool
    from ludosim.cli.tuning import deliver
    from ludosim.runs.folder import default_folder, prove_writable
    from ludosim.studies.tune import DEFAULT_BUDGET
    from ludosim.studies.tuning import Tuning

    if self_play and against is not None:
        raise InputError("--self-play and --against contradict each other. Keep one.")
    # A config's `games` is the size of its run, not a budget for tuning.
    source, picked = load_rules(rules, variant, Overrides(games, seed, players, None, changes))
    budget = source.games if games is not None else DEFAULT_BUDGET
    (first,), others = source.named("--start", [start]), source.named("--against", against or "mixed")
    tuning = Tuning(source, picked, name, first, others, self_play, budget)
    tuning.check()
    folder = out or default_folder(f"tuning of {source.name}")
    with watched_pool(threads, scheduler) as (workers, observer):
        prove_writable(folder)
        tuned = tuning.search(workers, observer)
    deliver(tuning, tuned, folder, as_json)
