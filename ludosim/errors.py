"""The failures that ludosim explains in words, with no traceback."""

from typing import NamedTuple


class Origin(NamedTuple):
    """Where something was typed."""

    source: str = ""  # a file or a flag; empty for a dict
    line: int = 0

    def prefix(self, message: str) -> str:
        place = f"{self.source}:{self.line}" if self.line else self.source
        return f"{place}: {message}" if place else message


class InputError(ValueError):
    """Bad input. The message has one line per mistake: where it is, what is wrong and how to mend it."""


class RunError(RuntimeError):
    """Good input that could not be carried out, such as a run that lost its cluster."""
