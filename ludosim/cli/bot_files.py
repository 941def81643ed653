"""`--bot NAME=FILE.py:FUNCTION`: the only way in which a command runs a user's code."""

import importlib.util
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from ludosim.engine.bots import describe_failure, read_bots
from ludosim.errors import InputError
from ludosim.players.roster import Bots
from ludosim.spelling import quote, suggest

_FORM = "Write NAME=FILE.py:FUNCTION, such as leader=my_bots.py:leader."


def import_bots(typed: Sequence[str]) -> Bots:
    functions: dict[str, Any] = {}
    modules: dict[Path, ModuleType] = {}
    for entry in typed:
        name, _, place = entry.partition("=") if "=" in entry else ("", "", entry)
        file, _, function = (part.strip() for part in place.rpartition(":"))
        if not file or not function.isidentifier():
            raise InputError(f"--bot: cannot read {quote(entry)}. {_FORM}")
        if (name := name.strip() or function) in functions:
            raise InputError(f"--bot: two bots are named {quote(name)}. Rename one.")
        path = Path(file).expanduser().absolute()
        module = modules[path] = modules.get(path) or _load_file(path, file, len(modules))
        if not callable(found := getattr(module, function, None)):
            known = [key for key, value in vars(module).items() if callable(value) and not key.startswith("_")]
            raise InputError(f"{file}: has no function {function}. {suggest(function, known) if known else _FORM}")
        functions[name] = _printing_aside(found)
    return read_bots(functions)


def _load_file(path: Path, typed: str, number: int) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"bot_file_{number}", path)
    if spec is None or spec.loader is None or not path.is_file():
        raise InputError(f"--bot: there is no Python file {quote(typed)}. {_FORM}")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.parent))  # it may import its neighbors, and they shadow nothing that is installed
    try:
        _printing_aside(spec.loader.exec_module)(module)
    except (Exception, SystemExit) as error:
        raise InputError(f"{typed}: loading it {describe_failure(error)}. Mend that, and run again.") from error
    return module


def _printing_aside(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Standard output is for the results, which may be JSON."""

    def call(argument: Any) -> Any:
        with redirect_stdout(sys.stderr):
            return function(argument)

    return call
