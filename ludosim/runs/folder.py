"""A run's folder: taking it over safely, for one run at a time."""

import errno
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ludosim.config.writer import HEADER, config_text
from ludosim.errors import InputError
from ludosim.files import UNFINISHED_SUFFIX, file_name, read_checked, write_atomically
from ludosim.runs import manifest as manifests
from ludosim.runs.manifest import DamagedManifest, Manifest, manifest_text
from ludosim.runs.observer import Observer

REPORTS = Path("reports")
DATA = "data"
PLAYERS = Path(DATA, "players")  # what was learned for its games
CONFIG = "config.yaml"
_ELSEWHERE = "give another folder with --out"
_LOCK = ".lock"
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def default_folder(name: str) -> Path:
    """Always directly inside `reports/`, whatever the name."""
    return REPORTS / file_name(name)


def check_folder(folder: Path) -> None:
    """Refuses a folder that is someone else's, or from a newer ludosim. Writes nothing."""
    with _as_bad_output(folder):
        if (folder / manifests.FILE).exists():
            try:
                manifests.read_stored(folder)
                return
            except DamagedManifest:
                with suppress(OSError):
                    if (folder / CONFIG).read_bytes().startswith(HEADER.encode()):
                        return
        if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
            raise InputError(
                f"{folder}: has files, but no {manifests.FILE} of a ludosim run, so it is left alone. "
                "Give an empty or new folder with --out."
            )


@contextmanager
def locked(folder: Path, otherwise: str = _ELSEWHERE) -> Iterator[None]:
    """The system drops the lock when its process dies, so a killed run leaves none behind."""
    lock = FileLock(folder / _LOCK, blocking=False)
    with _as_bad_output(folder, otherwise):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise InputError(f"{folder}: another run is using it. Wait for that one, or {otherwise}.") from None
    try:
        prove_writable(folder, otherwise)
        yield
    finally:
        lock.release()


@contextmanager
def taken_over(folder: Path) -> Iterator[None]:
    """For one run, if the folder is new or a run's, and can be written."""
    check_folder(folder)
    with locked(folder):
        yield


def begin_run(folder: Path, manifest: Manifest) -> None:
    """Writes the manifest first, so that the folder is known for a run's whatever happens next."""
    with _as_bad_output(folder):
        write_atomically(folder / manifests.FILE, manifest_text(manifest, complete=False))
        shelves = {folder / DATA / digest for digests in manifest.data for digest in digests.values()}
        for place in folder / DATA, *filter(Path.exists, sorted(shelves)):
            prove_writable(place)
        config = config_text(manifest.experiment).encode()
        with suppress(FileNotFoundError):
            if (earlier := (folder / CONFIG).read_bytes()) != config:
                archive = folder / DATA / "configs"
                archive.mkdir(exist_ok=True)
                write_atomically(archive / f"config-{hashlib.sha256(earlier).hexdigest()[:12]}.yaml", earlier)
        write_atomically(folder / CONFIG, config)
        for leftover in folder.rglob(f".????????????{UNFINISHED_SUFFIX}"):
            leftover.unlink()


def finish_run(folder: Path, manifest: Manifest) -> None:
    write_atomically(folder / manifests.FILE, manifest_text(manifest, complete=True))


def is_finished(folder: Path, manifest: Manifest) -> bool:
    """Whether the last run in the folder was this very one."""
    with suppress(OSError):
        return (folder / manifests.FILE).read_bytes() == manifest_text(manifest, complete=True).encode()
    return False


def sound_players(folder: Path, observer: Observer) -> dict[Path, bytes]:
    """Names the files that are damaged."""
    files = {path: read_checked(path) for path in sorted((folder / PLAYERS).glob("*.bin"))}
    for path in (path for path, content in files.items() if not content):
        observer.warn(f"{path} is damaged. No games are lost, and that player is learned again if it must play.")
    return {path: content for path, content in files.items() if content}


def prove_writable(folder: Path, otherwise: str = _ELSEWHERE) -> None:
    with _as_bad_output(folder, otherwise):
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / ".probe", b"")
        (folder / ".probe").unlink(missing_ok=True)


@contextmanager
def _as_bad_output(folder: Path, otherwise: str = _ELSEWHERE) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in _DISK_FULL:
            raise
        raise InputError(f"{folder}: cannot be written: {error.strerror}. Allow that, or {otherwise}.") from None
