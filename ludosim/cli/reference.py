"""`rules` and `strategies`: what there is, in words."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ludosim.cli import flags
from ludosim.cli.loading import Overrides, is_config, load_rules
from ludosim.cli.streams import print_aside, print_json
from ludosim.errors import InputError
from ludosim.files import write_atomically

if TYPE_CHECKING:
    from ludosim.experiment import Variant


def rules(
    arguments: Annotated[list[str] | None, typer.Argument(metavar="[RULES]...", help=flags.RULES_HELP)] = None,
    variant: flags.VariantName = None,
    changes: flags.Changes = None,
    board: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the board, as .png or .svg.")] = None,
    settings: Annotated[bool, typer.Option("--settings", help="List every setting, with its meaning.")] = False,
    as_json: flags.AsJson = False,
) -> None:
    """List the presets, or give a game's rules in words.

    With two or more rule sets, it shows only what differs.

    \b
    Examples:
      ludosim rules parchis:dice=2 --board board.png
      ludosim rules ludo ludo-british
      ludosim rules parchis --settings
    """
    from ludosim.cli import rulebook
    from ludosim.rules.presets import presets
    from ludosim.rules.settings import plain_values

    arguments = arguments or (["ludo"] if settings else [])
    if settings and len(arguments) > 1:
        raise InputError("--settings shows one rule set. Give one, or leave it out to see how they differ.")
    if board is not None and len(arguments) != 1:
        raise InputError(
            "--board draws one board. Give exactly one rule set, such as: ludosim rules ludo --board b.png"
        )
    # With no config file at all, `load_rules` gets the variant, and refuses it.
    takes_variant = list(filter(is_config, arguments)) or arguments
    overrides = Overrides(changes=changes)
    picked = [load_rules(each, variant if each in takes_variant else None, overrides)[1] for each in arguments]
    if board is not None:
        _draw(picked[0], board)
    rule_sets = [each.rules for each in picked]
    match len(picked), as_json:
        case 0, True:
            print_json([{"preset": name, **preset._asdict()} for name, preset in presets().items()])
        case 0, False:
            rulebook.print_presets()
        case 1, True if settings:
            print_json(rulebook.settings_rows(rule_sets[0]))
        case 1, False if settings:
            rulebook.print_settings(rule_sets[0])
        case 1, True:
            print_json(plain_values(rule_sets[0]))
        case 1, False:
            rulebook.print_rules(picked[0].name, picked[0].table)
        case _, True:
            print_json(rulebook.differing_settings(rule_sets))
        case _:
            rulebook.print_differences(arguments, [each.table for each in picked])


def strategies(
    rules: Annotated[
        str | None,
        typer.Argument(metavar="[RULES]", help="Finds the weights of tuned. A file adds its own."),
    ] = None,
    variant: flags.VariantName = None,
    as_json: flags.AsJson = False,
) -> None:
    """List the strategies, and the features of a move.

    \b
    Example:
      ludosim strategies parchis
    """
    from ludosim.cli.rulebook import print_strategies
    from ludosim.players.features import WEIGHABLE
    from ludosim.players.roster import TUNED, levels, stock_strategies

    experiment, picked = load_rules(rules or "ludo", variant, Overrides())
    roster, table = experiment.roster, picked.table
    about = stock_strategies() | {name: f"A level: {_in_short(each)}." for name, each in levels().items()}
    about |= {
        name: f"Your own: {_in_short(each)}." if "base" in each else "Your own." for name, each in roster.own.items()
    }
    if rules is None:
        about[TUNED] += " To see its weights, name the rules: ludosim strategies ludo"
    elif roster.lesson(TUNED, table):
        from ludosim.cli.progress import watched_pool
        from ludosim.coach.coach import Coach

        with watched_pool(None, None) as (workers, observer):
            roster = Coach(workers, observer).prepare(roster, [(TUNED, table)])
    weights = {name: {} if roster.lesson(name, table) else dict(roster.written(name, table) or {}) for name in about}
    if as_json:
        listed = [{"name": name, "about": text, "weights": weights[name]} for name, text in about.items()]
        features = [{"name": name, "least": 0, "most": f.most, "meaning": f.meaning} for name, f in WEIGHABLE.items()]
        print_json({"strategies": listed, "features": features})
    else:
        print_strategies(about, weights)


def _in_short(definition: Mapping[str, Any]) -> str:
    from ludosim.players.naming import BASE, short_form

    return short_form(definition[BASE], definition)


def _draw(variant: "Variant", path: Path) -> None:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in ("png", "svg"):
        raise InputError(f"--board: {path} must end in .png or .svg.")
    from ludosim.report.figures.board import board_picture

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, board_picture(variant.table, variant.label, kind))
    except OSError as error:
        raise InputError(f"--board: {path} cannot be written: {error.strerror}. Give another path.") from None
    print_aside(f"Drew the board in {path}")
