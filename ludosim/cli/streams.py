"""Results go to standard output, and everything else to standard error, in any locale."""

import codecs
import io
import sys
from typing import Any

from ludosim.files import json_text
from ludosim.spelling import printable


def prepare_streams() -> None:
    codecs.register_error("plainly", _plainly)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plainly", newline="\n")


def has_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def print_aside(message: str) -> None:
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr, flush=True)


def warn(message: str) -> None:
    print_aside(f"Warning: {message}")


def print_json(value: object) -> None:
    sys.stdout.write(json_text(value))


def _plainly(error: Any) -> tuple[str, int]:
    """What to write for characters that the terminal's encoding lacks."""
    from anyascii import anyascii

    return anyascii(error.object[error.start : error.end]), error.end
