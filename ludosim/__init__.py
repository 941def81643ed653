"""ludosim tells you what a Ludo rule does to the game.

The public names are those in `__all__`, and the environments of `ludosim.envs`. All else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ludosim.errors import InputError
from ludosim.version import VERSION

if TYPE_CHECKING:
    from ludosim.api import design, export, load, review, run, tournament, tune
    from ludosim.interactive.batch import Batch
    from ludosim.interactive.game import Game
    from ludosim.rules.ruleset import Rules

__all__ = ["Batch", "Game", "InputError", "Rules", "design", "export", "load", "review", "run", "tournament", "tune"]
__version__ = VERSION

# Imported on first use, so that each command pays only for what it needs.
_HOMES = {
    "run": "api",
    "load": "api",
    "tournament": "api",
    "tune": "api",
    "review": "api",
    "design": "api",
    "export": "api",
    "Batch": "interactive.batch",
    "Game": "interactive.game",
    "Rules": "rules.ruleset",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'ludosim' has no attribute {name!r}")
    return getattr(import_module(f"ludosim.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
