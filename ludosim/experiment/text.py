"""A file's bytes as text, however an editor saved it or a web page dressed it up."""

import codecs
import json
import re
from pathlib import Path

from ludosim import limits
from ludosim.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\x1a]")
# The fence that comes along when a config is copied from a chat or a README, and a comment in JSON.
_WRAPPING = re.compile(r"^(?:```\w*[ \t]*|[ \t]{0,99}//.*)$", re.MULTILINE)
# Straight-quoted text and comments match too, only so that curly quotes inside them are left alone.
_QUOTED = re.compile(
    r"""(?P<before>(?:^|[-:,\[{])[ \t]{0,99})
        (?: "(?:\\.|[^"\\\n]){0,999}" | '[^'\n]{0,999}'
          | (?:[“”„«](?P<double>[^“”„«»\n]{0,999})[“”»] | [‘’‚](?P<single>[^‘’‚\n]{0,999})[‘’])
            (?=[ \t]{0,99}(?:[:,\]}\#]|$)) )
      | (?:^|[ \t])\#.*""",
    re.VERBOSE | re.MULTILINE,
)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file. Check the path, or make one with: ludosim init") from None
    except (OSError, ValueError) as error:
        reason = "it is a folder" if path.is_dir() else getattr(error, "strerror", error)
        raise InputError(f"{path}: cannot be read: {reason}. Give a YAML or JSON file.") from None
    if len(content) > limits.FILE_BYTES:
        raise InputError(f"{path}: is over the limit of {limits.FILE_BYTES:,} bytes. Use a sweep, or split it up.")
    text = decode(content)
    if "\0" in text or text.startswith("{\\rtf"):
        raise InputError(f"{path}: is not plain text. Save it as plain text, in UTF-8.")
    return tidy(text)


def encoding_of(start: bytes) -> str | None:
    """The encoding that a file's first bytes give away, if they do."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if len(start) >= 2 and start[:2].count(0) == 1:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return None


def decode(content: bytes) -> str:
    try:
        return content.decode(encoding_of(content) or "utf-8")
    except UnicodeDecodeError:
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def tidy(text: str) -> str:
    """Plain line ends, spaces and quotes. Every line keeps its number."""
    text = _INVISIBLE.sub("", _ODD_SPACES.sub(" ", re.sub("\r{1,2}\n|\r", "\n", text)))
    text = _WRAPPING.sub("", text)
    return _QUOTED.sub(_straighten, text) if re.search("[“”„«‘’‚]", text) else text


def _straighten(found: re.Match[str]) -> str:
    inside = found["single"] if found["double"] is None else found["double"]
    return found[0] if inside is None else found["before"] + json.dumps(inside, ensure_ascii=False)
