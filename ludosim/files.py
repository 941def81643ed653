"""Reading files as text, and writing them: whole or not at all, under harmless names, and alike on every system."""

import codecs
import hashlib
import io
import json
import os
import re
import secrets
import sys
import unicodedata
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ludosim.errors import InputError

_CONFIG = re.compile(r"(.*?\.(?:yaml|yml|json))(:[^/\\]*)?", re.IGNORECASE | re.DOTALL)
UNFINISHED_SUFFIX = ".partial"
_NAME_BYTES = 120
_CHECKSUM_BYTES = hashlib.sha256().digest_size
NOT_UTF8 = "is not plain text in UTF-8. Save it as UTF-8."


def split_config(argument: str) -> tuple[str, str] | None:
    """`family.yaml:dice=2` as the file and `:dice=2`. None if the argument names no config file."""
    found = _CONFIG.fullmatch(argument)
    return (found[1], found[2] or "") if found else None


def cache_folder() -> Path:
    return Path(os.environ.get("LUDOSIM_CACHE") or user_folder("cache"))


@cache
def _scratch() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="ludosim-")


def user_folder(kind: str) -> Path:
    """`kind` is cache, data or config. A user with no home, as in some containers, gets one that ends with the run."""
    import platformdirs  # most commands have no use for it

    with suppress(RuntimeError, KeyError):
        if (folder := Path(getattr(platformdirs, f"user_{kind}_dir")("ludosim", appauthor=False))).is_absolute():
            return folder
    return Path(_scratch().name)


def packaged_yaml(package: str, name: str) -> dict[str, Any]:
    """One of ludosim's own files. Users' files have a reader of their own, in `config/`."""
    import yaml  # `--help` starts faster without

    return dict(yaml.load(files(package).joinpath(name).read_bytes(), yaml.CSafeLoader))


def text_stream(stream: io.BufferedReader) -> io.TextIOWrapper:
    """UTF-8 with or without its mark, or UTF-16 with its mark. Other bytes become what `garbled` finds."""
    is_wide = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return io.TextIOWrapper(stream, *(("utf-16", "replace") if is_wide else ("utf-8-sig", "surrogateescape")))


def garbled(text: str) -> re.Match[str] | None:
    return re.search("[\0\udc80-\udcff]", text)


def text_of(content: bytes, source: str) -> str:
    """With plain line feeds. Any other encoding than those of `text_stream` could be one of several, and is refused."""
    text = text_stream(io.BufferedReader(io.BytesIO(content))).read()
    if found := garbled(text):
        line = text.count("\n", 0, found.start()) + 1
        raise InputError(f"{source}:{line}: {NOT_UTF8}")
    return text


def write_atomically(path: Path, content: bytes | str) -> None:
    """Text is written as UTF-8 with plain line feeds on every system."""
    draft = path.with_name(f".{secrets.token_hex(6)}{UNFINISHED_SUFFIX}")
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave the new name on an empty file
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def write_checked(path: Path, content: bytes) -> None:
    """With a checksum in front, and in a folder that is made if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, with_checksum(content))


def read_checked(path: Path) -> bytes | None:
    """What `write_checked` wrote, or None if it is missing or damaged."""
    try:
        return checked(path.read_bytes())
    except OSError:
        return None


def with_checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).digest() + content


def checked(stored: bytes) -> bytes | None:
    """The content of what `with_checksum` gave, or None if it is damaged."""
    checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return content if hashlib.sha256(content).digest() == checksum else None


def json_text(value: Any) -> str:
    """JSON in ASCII, which is the same bytes in every locale. An array has one item on each line."""
    if isinstance(value, list) and value:
        return "[" + ",\n ".join(json.dumps(item, allow_nan=False) for item in value) + "]\n"
    return json.dumps(value, allow_nan=False) + "\n"


def file_name(text: str) -> str:
    """One harmless path component that resembles `text`, in any script that the file system can hold."""
    from pathvalidate import sanitize_filename  # most commands have no use for it

    storable = os.fsdecode(text.encode(sys.getfilesystemencoding(), "backslashreplace"))
    kept = re.sub("-+", "-", "".join(c if c in "._" or unicodedata.category(c)[0] in "LMN" else "-" for c in storable))
    return str(sanitize_filename(kept.strip("-."), max_len=_NAME_BYTES)).strip("-.") or "run"
