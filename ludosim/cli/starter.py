"""`init` and `schema`: help with writing a config."""

import json
import shlex
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from ludosim.cli.streams import has_terminal
from ludosim.errors import InputError
from ludosim.spelling import printable

SCHEMA_FILE = "ludosim.schema.json"


def init(
    file: Annotated[Path, typer.Argument(metavar="[FILE]")] = Path("config.yaml"),
    ask: Annotated[bool, typer.Option("--ask", help="Try a house rule, by everyday questions.")] = False,
) -> None:
    """Write a commented starter config, or one of your own rules.

    Beside it goes a JSON Schema, for editors' completion. Neither file is ever overwritten.

    \b
    Example:
      ludosim init house-rules.yaml --ask
    """
    typed = printable(shlex.quote(str(file)))
    taken = InputError(f"{file}: already exists, and is left as it is. Give another name: ludosim init other.yaml")
    if ask and not has_terminal():
        raise InputError("init --ask needs a terminal. Run it in one, or leave --ask out for a commented starter.")
    if ask and file.exists():
        raise taken
    if ask:
        from ludosim.cli.interview import answer, interview

        starter = interview(typed)
    else:
        starter = files("ludosim.config").joinpath("starter.yaml").read_text("utf-8").replace("{file}", typed)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if not _write_new(file, f"# yaml-language-server: $schema={SCHEMA_FILE}\n{starter}"):
            raise taken
        _write_new(file.with_name(SCHEMA_FILE), _schema_text())
    except OSError as error:
        raise InputError(f"{file}: cannot be written: {error.strerror}. Give another path.") from None
    print(f"Wrote {typed}. Play it with: ludosim run {typed}")
    if ask:
        answer(file)


def schema() -> None:
    """Print the JSON Schema of a config, for editors.

    \b
    Example:
      ludosim schema > ludosim.schema.json
    """
    print(_schema_text(), end="")


def _schema_text() -> str:
    from ludosim.config.schema import json_schema

    return json.dumps(json_schema(), indent=1) + "\n"


def _write_new(path: Path, text: str) -> bool:
    try:
        with path.open("xb") as file:
            file.write(text.encode())
    except FileExistsError:
        return False
    return True
