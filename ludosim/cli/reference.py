"""`rules`, `strategies` and `schema`: what there is, in words."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ludosim.cli import options as flag
from ludosim.cli.options import Overrides, load_rules
from ludosim.cli.streams import complain, print_json
from ludosim.errors import InputError
from ludosim.files import write_atomically

if TYPE_CHECKING:
    from ludosim.experiment.model import Variant


def rules(
    arguments: Annotated[list[str] | None, typer.Argument(metavar="[RULES]...", help=flag.RULES_HELP)] = None,
    variant: flag.VariantName = None,
    changes: flag.Changes = None,
    board: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the board, as .png or .svg.")] = None,
    as_json: flag.AsJson = False,
) -> None:
    """List the presets, or give a game's rules in words.

    With two or more rule sets, it shows only what differs.

    \b
    Examples:
      ludosim rules parchis:dice=2 --board board.png
      ludosim rules ludo ludo-british
    """
    arguments = arguments or []
    if board is not None and len(arguments) != 1:
        raise InputError(
            "--board draws one board. Give exactly one rule set, such as: ludosim rules ludo --board b.png"
        )
    is_mixed = any(map(flag.is_config, arguments))
    picked = [
        load_rules(argument, variant if flag.is_config(argument) or not is_mixed else None, Overrides(changes=changes))[
            1
        ]
        for argument in arguments
    ]
    if board is not None:
        _draw(picked[0], board)
    if not picked:
        _list_presets(as_json)
    elif len(picked) == 1:
        _tell_rules(picked[0], as_json)
    else:
        _tell_differences(arguments, picked, as_json)


def strategies(
    rules: Annotated[
        str, typer.Argument(metavar="[RULES]", help="Picks expert's weights; a file adds its own.")
    ] = "ludo",
    variant: flag.VariantName = None,
    as_json: flag.AsJson = False,
) -> None:
    """List the strategies, and the features of a move.

    \b
    Example:
      ludosim strategies parchis
    """
    from ludosim.report.console import make_console, print_paragraph, print_table
    from ludosim.strategies.features import FEATURES, PASS, PASS_MEANING
    from ludosim.strategies.stock import find_strategy, stock_strategies

    experiment, picked = load_rules(rules, variant, Overrides())
    about = stock_strategies() | dict.fromkeys(experiment.strategies, "Your own.")
    weights = {name: dict(find_strategy(name, picked.rules.preset, experiment.weights).written) for name in about}
    features = [(name, feature.most, feature.meaning) for name, feature in FEATURES.items()] + [(PASS, 1, PASS_MEANING)]
    if as_json:
        listed = [{"name": name, "about": text, "weights": weights[name]} for name, text in about.items()]
        bounds = [{"name": name, "least": 0, "most": most, "meaning": meaning} for name, most, meaning in features]
        print_json({"strategies": listed, "features": bounds})
        return
    console = make_console()
    for name, text in about.items():
        print_paragraph(console, f"{name}: {text}", "bold")
        written = ", ".join(f"{feature}={weight:g}" for feature, weight in weights[name].items())
        print_paragraph(console, written or "(no weights)", bullet="  ")
    console.print()
    print_paragraph(console, "A move scores the sum of its features times their weights. Ties are broken at random.")
    console.print()
    rows = [(name, f"0 to {most}", meaning) for name, most, meaning in features]
    print_table(console, ["Feature", "Bounds", "Meaning"], rows, words=3)


def schema() -> None:
    """Print the JSON Schema of a config, for editors.

    \b
    Example:
      ludosim schema > ludosim.schema.json
    """
    print(schema_text(), end="")


def schema_text() -> str:
    from ludosim.experiment.keys import json_schema

    return json.dumps(json_schema(), indent=1) + "\n"


def _list_presets(as_json: bool) -> None:
    from ludosim.report.console import make_console, print_paragraph, print_table
    from ludosim.rules.presets import presets

    if as_json:
        print_json([{"preset": name, **preset._asdict()} for name, preset in presets().items()])
        return
    console = make_console()
    print_table(console, ["Preset", "Game"], [(name, preset.about) for name, preset in presets().items()], words=2)
    console.print()
    print_paragraph(console, "For a game's rules in words: ludosim rules parchis")


def _tell_rules(variant: "Variant", as_json: bool) -> None:
    from ludosim.report.console import make_console, print_paragraph
    from ludosim.rules.settings import plain_values
    from ludosim.rules.words import in_words

    if as_json:
        print_json(plain_values(variant.rules))
        return
    console = make_console()
    print_paragraph(console, variant.name, "bold underline")
    for heading, sentences in in_words(variant.rules).items():
        console.print()
        print_paragraph(console, heading, "bold")
        for sentence in sentences:
            print_paragraph(console, sentence, bullet="- ")


def _tell_differences(names: list[str], variants: list["Variant"], as_json: bool) -> None:
    from ludosim.report.console import make_console, print_paragraph, print_table
    from ludosim.rules.settings import SETTINGS, written
    from ludosim.rules.words import sentences

    values = {key: [getattr(variant.rules, key) for variant in variants] for key in SETTINGS}
    differing = {key: each for key, each in values.items() if len(set(each)) > 1}
    if as_json:
        print_json(differing)
        return
    console = make_console()
    if not differing:
        print_paragraph(console, "These rules are the same.")
        return
    rows = [[key, *map(written, each)] for key, each in differing.items()]
    print_table(console, ["Setting", *names], rows, words=len(names) + 1)
    told = [sentences(variant.rules) for variant in variants]
    for name, own in zip(names, told, strict=True):
        if special := [sentence for sentence in own if not all(sentence in other for other in told)]:
            console.print()
            print_paragraph(console, f"In {name}", "bold")
            for sentence in special:
                print_paragraph(console, sentence, bullet="- ")


def _draw(variant: "Variant", path: Path) -> None:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in ("png", "svg"):
        raise InputError(f"--board: {path} must end in .png or .svg.")
    from ludosim.report.figures.gallery import draw_board

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, draw_board(variant.board, variant.name, kind))
    except OSError as error:
        raise InputError(f"--board: {path} cannot be written: {error.strerror}. Give another path.") from None
    complain(f"Drew the board in {path}")
