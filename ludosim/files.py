"""The package's own files, and writing others: whole or not at all, under harmless names, and alike on every system."""

import json
import os
import re
import secrets
import unicodedata
from importlib.resources import files
from pathlib import Path
from typing import Any

UNFINISHED_SUFFIX = ".partial"
_NAME_BYTES = 120
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def cache_folder() -> Path:
    import platformdirs  # most commands have no use for it

    return Path(os.environ.get("LUDOSIM_CACHE") or platformdirs.user_cache_dir("ludosim", appauthor=False))


def packaged_yaml(package: str, name: str) -> dict[str, Any]:
    """One of ludosim's own files. Users' files have a reader of their own, in `experiment/`."""
    import yaml  # `--help` starts faster without

    return dict(yaml.load(files(package).joinpath(name).read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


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


def json_text(value: Any) -> str:
    """JSON in ASCII, which is the same bytes in every locale. An array has one item on each line."""
    if isinstance(value, list) and value:
        return "[" + ",\n ".join(json.dumps(item, allow_nan=False) for item in value) + "]\n"
    return json.dumps(value, allow_nan=False) + "\n"


def file_name(text: str) -> str:
    """One harmless path component that resembles `text`, in any script that the file system can hold."""
    storable = os.fsdecode(os.fsencode(text) if _can_store(text) else text.encode("ascii", "backslashreplace"))
    kept = "".join(c if c in "._-" or unicodedata.category(c)[0] in "LMN" else "-" for c in storable)
    name = re.sub("-+", "-", kept).encode()[:_NAME_BYTES].decode(errors="ignore").strip("-.") or "run"
    return f"_{name}" if _WINDOWS_DEVICES.fullmatch(name) else name


def _can_store(text: str) -> bool:
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        return False
    return True
