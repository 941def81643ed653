"""A run's `data/` folder: play by range of game numbers, under a digest of what decides the games.

    data/<digest>/tallies-<first>-<last>-<checksum>.parquet
    data/<digest>/sampled-<first>-<last>-<checksum>.parquet    tallies that have the sampled measures too
    data/<digest>/games-<first>-<last>-<checksum>.parquet      one row for each game

A file never changes once it is written. Its name has the CRC-32 of its bytes.
"""

import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, cast

from ludosim.files import write_atomically
from ludosim.runs.observer import Observer

Kind = Literal["tallies", "sampled", "games"]

_NAME = re.compile(r"(tallies|sampled|games)-(\d+)-(\d+)-([0-9a-f]{8})\.parquet")


class DataFile(NamedTuple):
    path: Path
    kind: Kind
    games: range
    checksum: int


class Shelf:
    """The files of one digest."""

    def __init__(self, folder: Path, observer: Observer, may_write: bool) -> None:
        self._folder, self._observer, self.may_write = folder, observer, may_write

    def files(self, *kinds: Kind) -> list[DataFile]:
        names = (_NAME.fullmatch(path.name) for path in sorted(self._folder.glob("*.parquet")))
        return [
            DataFile(self._folder / m[0], cast(Kind, m[1]), range(int(m[2]), int(m[3]) + 1), int(m[4], 16))
            for m in names
            if m and m[1] in kinds
        ]

    def read(self, file: DataFile) -> bytes | None:
        """None if it is damaged. A run then sets it aside, and plays its games again."""
        with suppress(OSError):
            content = file.path.read_bytes()
            if zlib.crc32(content) == file.checksum:
                return content
        fate = "are played again" if self.may_write else "are left out"
        self._observer.warn(f"{file.path} is damaged. Games {file.games[0]:,} to {file.games[-1]:,} {fate}.")
        if self.may_write:
            file.path.replace(file.path.with_suffix(".damaged"))
        return None

    def write(self, kind: Kind, games: range, content: bytes) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        path = self._folder / f"{kind}-{games[0]:012}-{games[-1]:012}-{zlib.crc32(content):08x}.parquet"
        write_atomically(path, content)
        return path
