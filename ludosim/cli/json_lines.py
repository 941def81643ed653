"""Reading JSON lines one at a time, so that another program can hold a conversation through a pipe."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any, cast

from ludosim import limits
from ludosim.config.text import decode, encoding_of, tidy
from ludosim.errors import InputError
from ludosim.spelling import quote


def numbered_lines(source: str) -> Iterator[tuple[int, str | None]]:
    """Each line that is not blank. One that is over the limit is None, and is never held in memory."""
    try:
        opened = nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb")  # noqa: SIM115
    except OSError as error:
        raise InputError(f"{source}: cannot be read: {error.strerror}. Give a file, or - for standard input.") from None
    with opened as stream:
        marked = encoding_of(cast(io.BufferedReader, stream).peek(4)[:4])
        # Latin-1 keeps the bytes as they are, for each line to be decoded by itself.
        text = io.TextIOWrapper(stream, marked or "latin-1", errors="replace")
        number = 0
        while line := text.readline(limits.BATCH_LINE_BYTES + 1):
            number += 1
            if len(line.removesuffix("\n")) > limits.BATCH_LINE_BYTES:
                yield number, None
                while line and not line.endswith("\n"):
                    line = text.readline(2**20)
            elif (line := tidy(line if marked else decode(line.encode("latin-1")))).strip():
                yield number, line


def parse_line(line: str | None) -> dict[str, Any]:
    if line is None:
        raise InputError(
            f"the line is over the limit of {limits.BATCH_LINE_BYTES:,} bytes. Put one question on a line."
        )
    try:
        parsed = json.loads(line, object_pairs_hook=_without_duplicates)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        problem = (
            f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else "it is too large"
        )
        raise InputError(f"this is not valid JSON: {problem}. Put one whole object on each line.") from None
    if not isinstance(parsed, dict):
        raise InputError('a line must be a JSON object, such as {"rules": "ludo", "position": ...}.')
    return parsed


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise InputError(f"{quote(key)} is a duplicate key. Keep one.")
        entries[key] = value
    return entries
