"""`play` and `replay`."""

from contextlib import suppress
from typing import Annotated

import typer

from ludosim.cli import flags
from ludosim.cli.loading import Overrides, is_config, load_bots, load_rules
from ludosim.cli.streams import has_terminal, print_json
from ludosim.errors import InputError
from ludosim.spelling import as_word, printable, quote, read_count, read_list


def play(
    rules: Annotated[
        str | None, typer.Argument(metavar="[RULES]", help=f"{flags.RULES_HELP} Default: as last time.")
    ] = None,
    variant: flags.VariantName = None,
    players: Annotated[
        str | None, typer.Option(metavar="N|A,B,...", help="A number, or human or a strategy for each player.")
    ] = None,
    strategy: Annotated[
        str | None, typer.Option(metavar="NAME", help="The computers: easy, medium, hard or a strategy.")
    ] = None,
    changes: flags.Changes = None,
    bot_files: flags.BotFiles = None,
    seed: flags.Seed = None,
    resume: Annotated[bool, typer.Option("--resume", help="Continue the saved game.")] = False,
) -> None:
    """Play in the terminal, by keyboard or mouse.

    \b
    Examples:
      ludosim play parchis --players 2 --strategy hard
      ludosim play ludo-british --players human,human,easy
      ludosim play --resume
    """
    bots = load_bots(bot_files)
    count, listed = _read_players(players)
    if listed and strategy:
        raise InputError("--players lists each one's strategy, so --strategy has nobody left. Leave it out.")
    if bots and not (strategy or resume or listed):
        strategy = next(iter(bots))
    has_rules = rules is not None or bool(changes)
    # Remembered rules may have more arms than ludo, so only typed ones are checked against the players here.
    overrides = Overrides(None, seed, str(count) if has_rules and count is not None else None, strategy, changes)
    experiment, picked = load_rules(rules or "ludo", variant, overrides._replace(bots=bots))
    if not has_terminal():
        raise InputError("play needs a terminal, for its input and its output. Run it in one, with no pipe.")
    from ludosim.cli.progress import ProgressBar
    from ludosim.tui.play import play as play_in_terminal
    from ludosim.tui.state.opening import Wishes

    typed_keys = {as_word(change.partition("=")[0]) for change in (*(rules or "").split(":"), *(changes or ()))}
    has_table = is_config(rules or "") or bool(typed_keys & {"players", "seats"})
    wishes = Wishes(
        picked.rules if has_rules else None,
        players=picked.table.players if has_table else count,
        listed=tuple(listed),
        seats=picked.table.seats if has_table else None,
        handicap=dict(picked.table.handicap) or None,
        strategy=picked.players[0] if strategy is not None else None,
        seed=experiment.seed if seed is not None else None,
    )
    if closing := play_in_terminal(wishes, experiment.roster, ProgressBar(), resume):
        print(printable(closing))


def _read_players(typed: str | None) -> tuple[int | None, list[str | None]]:
    """Their number, and if they are listed each one's strategy, or None for a human."""
    if typed is None:
        return None, []
    with suppress(ValueError):
        return read_count(typed), []
    listed = [None if as_word(name) == "human" else str(name) for name in read_list(typed)]
    if len(listed) < 2 or None not in listed:
        raise InputError(f"--players must be a number, or a list with a human such as human,easy, not {quote(typed)}.")
    return len(listed), listed


def replay(
    folder: flags.FolderArgument,
    game: Annotated[str | None, typer.Option(metavar="N", help="The game's number, from 0.")] = None,
    longest: Annotated[bool, typer.Option("--longest", help="The run's longest game.")] = False,
    shortest: Annotated[bool, typer.Option("--shortest", help="The run's shortest game.")] = False,
    variant: flags.VariantName = None,
    as_text: Annotated[bool, typer.Option("--text", help="Print the moves. The default with no terminal.")] = False,
    chances: Annotated[bool, typer.Option("--chances", help="Add each one's chance to the text or JSON.")] = False,
    as_log: Annotated[bool, typer.Option("--log", help="Print it as the CSV that `review` reads.")] = False,
    as_json: flags.AsJson = False,
) -> None:
    """Show any game of a run, move by move.

    The game is played again from its seed, whether the run kept it or not.

    \b
    Example:
      ludosim replay reports/parchis --longest
    """
    from ludosim.cli.progress import ProgressBar
    from ludosim.cli.transcript import transcript_json, transcript_lines
    from ludosim.studies.replay import find_replay

    if (game is not None) + longest + shortest != 1:
        raise InputError("Pick one game, with --game N, --longest or --shortest.")
    if as_text + as_json + as_log > 1:
        raise InputError("--text, --log and --json contradict each other. Keep one.")
    found = find_replay(folder, variant, game, longest, ProgressBar())
    evaluator = None
    if chances:
        from ludosim.coach.coach import expert_of
        from ludosim.engine.evaluator import Evaluator

        table = found.start().table
        evaluator = Evaluator(table, expert_of(table, ProgressBar()))
    if as_json:
        print_json(transcript_json(found, evaluator))
    elif as_log:
        from ludosim.studies.review.reading import log_of

        print(log_of(found.played(), str(found.number)).write_csv(), end="")
    elif as_text or not has_terminal():
        for line in transcript_lines(found, evaluator):
            print(line)
    else:
        from ludosim.tui.screens.viewer import replay as replay_in_terminal

        replay_in_terminal(found.start(), found.players, found.names, found.title)
