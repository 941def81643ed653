"""`run`, `compare`, `effects` and `report`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from ludosim import limits
from ludosim.cli import flags
from ludosim.cli.loading import Overrides, is_config, load, load_bots, load_rules
from ludosim.errors import InputError


def run(
    config: Annotated[Path, typer.Argument(metavar="CONFIG", help="A YAML or JSON file.", readable=False)],
    games: flags.Games = None,
    seed: flags.Seed = None,
    players: flags.Players = None,
    strategy: flags.StrategyName = None,
    changes: flags.Changes = None,
    bot_files: flags.BotFiles = None,
    same_bots: flags.SameBots = False,
    goals: flags.Goals = None,
    require_goals: flags.RequireGoals = False,
    *,
    running: flags.Running,
    check: Annotated[bool, typer.Option("--check", help="Validate and show the plan, without playing.")] = False,
) -> None:
    """Play an experiment and write its report.

    It plays only the games that the run's folder lacks, so the same command resumes an interrupted run.

    \b
    Example:
      ludosim run config.yaml --games 5M --set dice=2 --open
    """
    bots = load_bots(bot_files, same_bots)
    experiment = load(config, Overrides(games, seed, players, strategy, changes, goals, bots))
    if check:
        from ludosim.cli.plan import show_plan

        show_plan(experiment, running.out, running.as_json)
        return
    from ludosim.cli.running import play_and_show

    play_and_show(experiment, running, require_goals, same_bots)


def compare(
    rules: Annotated[
        list[str], typer.Argument(metavar="RULES...", help=f"{flags.RULES_HELP} The first is the baseline.")
    ],
    variant: flags.VariantName = None,
    games: flags.Games = None,
    seed: flags.Seed = None,
    players: flags.Players = None,
    strategy: flags.StrategyName = None,
    changes: flags.Changes = None,
    bot_files: flags.BotFiles = None,
    same_bots: flags.SameBots = False,
    goals: flags.Goals = None,
    require_goals: flags.RequireGoals = False,
    *,
    running: flags.Running,
) -> None:
    """Compare rule sets, with no config file.

    \b
    Example:
      ludosim compare ludo ludo:dice=2:entry_rolls=1,6 parchis
    """
    from ludosim.cli.running import play_and_show

    if variant is not None and not any(map(is_config, rules)):
        raise InputError("--variant picks a variant of a config file, and none is given. Leave it out.")
    bots = load_bots(bot_files, same_bots)
    overrides = Overrides(games, seed, players, strategy, changes, goals, bots)
    config: dict[str, Any] = {"variants": [], "strategies": {}, "stock_weights": {}}
    for argument in rules:
        if not is_config(argument):
            config["variants"].append(argument)
            continue
        source, picked = load_rules(argument, variant, overrides)
        config["variants"].append({argument: picked.spelled_out()})
        for section, own in ("strategies", source.roster.own), ("stock_weights", source.roster.pinned):
            if any(config[section].setdefault(name, weights) != weights for name, weights in own.items()):
                raise InputError(f"{argument}: a strategy's name stands for another one in an earlier file. Rename it.")
    experiment = load(config, overrides, name=" vs ".join(rules)[: limits.NAME_CHARACTERS])
    play_and_show(experiment, running, require_goals, same_bots)


def effects(
    rules: flags.RulesArgument,
    variant: flags.VariantName = None,
    games: Annotated[str | None, typer.Option(metavar="N", help="Games for each change. Default: 200k.")] = None,
    seed: flags.Seed = None,
    players: flags.Players = None,
    strategy: flags.StrategyName = None,
    changes: flags.Changes = None,
    goals: flags.Goals = None,
    require_goals: flags.RequireGoals = False,
    *,
    running: flags.Running,
) -> None:
    """Change each setting in turn, and rank the effects.

    \b
    Example:
      ludosim effects parchis --strategy mixed
    """
    from ludosim.cli.running import play_and_show
    from ludosim.studies.effects import DEFAULT_GAMES, effects_experiment

    overrides = Overrides(games, seed, players, strategy, changes, goals)
    source, baseline = load_rules(rules, variant, overrides, games=DEFAULT_GAMES)
    experiment = effects_experiment(replace(source, name=f"effects of {source.name}"), baseline)
    play_and_show(experiment, running, require_goals)


def report(
    folder: flags.FolderArgument,
    as_json: flags.AsJson = False,
    open_page: flags.OpenPage = False,
) -> None:
    """Build a stored run's report again, playing nothing.

    \b
    Example:
      ludosim report reports/parchis --open
    """
    from ludosim.cli.progress import ProgressBar
    from ludosim.cli.running import show
    from ludosim.pipeline import report_again
    from ludosim.studies import report_of

    outcome, is_written = report_again(folder, ProgressBar(), must_write=open_page or not as_json)
    show(report_of(outcome), folder, flags.Running(as_json=as_json, open_page=open_page, no_report=not is_written))
