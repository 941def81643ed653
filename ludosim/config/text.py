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
_PARTS = re.compile(rb"([\r\n]|[ \t]#)")
_SURELY_UTF8 = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]|(?:[\xc4-\xf4][\x80-\xbf]+){2}")
_STRAY = re.compile("[\udc80-\udcff]")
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
_TIGHT_COLON = re.compile(_QUOTED.pattern + r"|(?P<colon>:)(?=[,\[\]{}])", _QUOTED.flags)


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
        return "".join(map(_decode_part, _PARTS.split(content.removeprefix(codecs.BOM_UTF8))))


def _decode_part(part: bytes) -> str:
    """A line or a comment of a file that is Windows-1252, or UTF-8 with some of that pasted in.

    Judging letter by letter would misread Windows-1252 where it happens to be valid UTF-8, as the end of „Spaß“ is.
    """
    try:
        return part.decode()
    except UnicodeDecodeError:
        if not _SURELY_UTF8.search(part):
            return part.decode("cp1252", errors="replace")
    escaped = part.decode(errors="surrogateescape")
    return _STRAY.sub(lambda byte: byte[0].encode(errors="surrogateescape").decode("cp1252", "replace"), escaped)


def tidy(text: str) -> str:
    """Plain line ends, spaces and quotes. Every line keeps its number."""
    text = _INVISIBLE.sub("", _ODD_SPACES.sub(" ", re.sub("\r{1,2}\n|\r", "\n", text)))
    text = _WRAPPING.sub("", text)
    return _QUOTED.sub(_straighten, text) if re.search(r"[“”„«‘’‚]|\\'", text) else text


def space_after_colons(text: str) -> str:
    """Wherever a comma or a bracket follows one, outside quotes and comments."""
    return _TIGHT_COLON.sub(lambda found: ": " if found["colon"] else found[0], text)


def _straighten(found: re.Match[str]) -> str:
    inside = found["single"] if found["double"] is None else found["double"]
    if inside is not None:
        return found["before"] + json.dumps(inside, ensure_ascii=False)
    if found["before"] is not None and found[0].endswith('"'):  # YAML has no \' as other languages do
        return re.sub(r"\\(.)", lambda escape: "'" if escape[1] == "'" else escape[0], found[0])
    return found[0]
