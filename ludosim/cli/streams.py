"""Results go to standard output, and everything else to standard error, in any locale."""

import codecs
import io
import sys
import unicodedata

from ludosim.files import json_text
from ludosim.spelling import printable

_PLAIN = {"±": "+/-", "“": '"', "”": '"', "–": "-", "…": "...", "×": "x"}


def prepare_streams() -> None:
    codecs.register_error("plainly", _plainly)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plainly", newline="\n")


def print_aside(message: str) -> None:
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr, flush=True)


def warn(message: str) -> None:
    print_aside(f"Warning: {message}")


def print_json(value: object) -> None:
    sys.stdout.write(json_text(value))


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """What to write for a character that the terminal's encoding lacks."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letter = error.object[error.start]
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return _PLAIN.get(letter) or bare or letter.encode("ascii", "backslashreplace").decode(), error.start + 1
