"""One job's account: which games are wanted, which are in hand, and which are not yet saved."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import polars as pl

from ludosim.analysis.metrics import tallies_needed
from ludosim.analysis.tally import NO_GAMES, OF_FIRST_GAMES, Tally, merge
from ludosim.engine.job import Job
from ludosim.experiment import OWN, SAMPLE, SAMPLED_GAMES, Experiment, Variant
from ludosim.runs.chunk import Chunk, Yield, as_parquet
from ludosim.runs.store import DataFile, Kind, Shelf
from ludosim.sources import Source


class Needs(NamedTuple):
    """The tallies that a job's metrics read."""

    of_all: frozenset[str] = frozenset()
    of_sample: frozenset[str] = frozenset()  # if there are any, the games below SAMPLED_GAMES are watched


@dataclass
class _Part:
    """The games on one side of SAMPLED_GAMES. No chunk or file spans both."""

    games: range
    watched: bool
    needed: frozenset[str]
    tally: Tally = NO_GAMES
    tallied: list[range] = field(default_factory=list)  # as found on the shelf
    unsaved: list[tuple[range, Tally]] = field(default_factory=list)

    def add(self, tally: Tally) -> None:
        self.tally = merge([self.tally, tally])

    def unbroken(self) -> list[tuple[range, Tally]]:
        """What is unsaved, with the chunks that touch made one."""
        return [
            (games, merge([tally for chunk, tally in self.unsaved if chunk.start in games]))
            for games in joined((games for games, _ in self.unsaved), self.games)
        ]


class Ledger:
    def __init__(
        self, job: Job | None, games: range, needs: Needs, keep: bool = False, shelf: Shelf | None = None
    ) -> None:
        """Stored games open without their job, and so without its players."""
        self._job, self.games = job, games
        self._keep, self._shelf = keep, shelf
        border = min(max(games.start, SAMPLED_GAMES), games.stop)
        self._head = _Part(range(games.start, border), bool(needs.of_sample), needs.of_all | needs.of_sample)
        self._tail = _Part(range(border, games.stop), False, needs.of_all)
        self._rows: list[tuple[range, Path | bytes]] = []
        if shelf:
            for part in self._head, self._tail:
                self._find_tallies(shelf, part)
            files = [file for file in shelf.files("games") if keep and file.games.start < games.stop]
            self._rows = [(file.games, file.path) for file in files if shelf.read(file) is not None]

    def missing(self) -> Iterator[Chunk]:
        """What is still to play, as it stood when the ledger was opened."""
        assert self._job
        for part in self._head, self._tail:
            untallied = gaps(part.tallied, part.games)
            unkept = gaps((games for games, _ in self._rows), part.games) if self._keep else []
            for games in pieces(untallied + unkept):
                wants_tally, wants_rows = (any(games.start in gap for gap in some) for some in (untallied, unkept))
                if wants_tally or wants_rows:
                    yield Chunk(self._job, games, part.watched and wants_tally, wants_tally, wants_rows, part.needed)

    def enter(self, games: range, played: Yield) -> None:
        if played.rows is not None:
            self._rows.append((games, self._shelf.write("games", games, played.rows) if self._shelf else played.rows))
        if played.tally is not None:
            (self._head if games.start in self._head.games else self._tail).unsaved.append((games, played.tally))

    def save(self) -> None:
        """Writes a file for each unbroken range that was played since the last time."""
        for part in self._head, self._tail:
            unsaved, part.unsaved = part.unbroken(), []
            for games, tally in unsaved:
                part.add(tally)
                if self._shelf:
                    self._shelf.write("sampled" if part.watched else "tallies", games, as_parquet(tally.to_frame()))

    def tally(self, games: int | None = None) -> Tally:
        """Of all its games, or else of the first SAMPLED_GAMES: no other cut can be made."""
        is_whole = games is None or games == len(self.games)
        return merge([self._head.tally, self._tail.tally]) if is_whole else self._head.tally

    def kept_games(self) -> pl.LazyFrame | None:
        """Each game once and in order, whatever else earlier runs left on the shelf."""
        frames, reached = [], self.games.start
        for games, source in sorted(self._rows, key=lambda entry: entry[0].start):
            frame = pl.scan_parquet(source, glob=False)
            frames.append(frame.filter(pl.col("game").is_between(reached, self.games.stop, closed="left")))
            reached = max(reached, games.stop)
        return pl.concat(frames) if frames else None

    def _find_tallies(self, shelf: Shelf, part: _Part) -> None:
        """A run plays again the games whose files lack a needed tally. A report makes do with those files."""
        kinds: tuple[Kind, ...] = ("sampled",) if part.watched else ("sampled", "tallies")
        files = shelf.files(*kinds)
        damaged: set[DataFile] = set()

        def cover(needed: frozenset[str]) -> _Part:
            found, untried = _Part(part.games, part.watched, needed), [file for file in files if file not in damaged]
            # A file that will not do leaves a gap, which other files may fill.
            while tried := _best_files(untried, gaps(found.tallied, part.games)):
                untried = [file for file in untried if file not in tried]
                for file in sorted(tried, key=lambda file: file.path):
                    if (content := shelf.read(file)) is None:
                        damaged.add(file)
                    elif (tally := _read_tally(file, content)).has(needed):
                        found.add(tally)
                        found.tallied.append(file.games)
            return found

        best = cover(part.needed)
        if not shelf.may_write and gaps(best.tallied, part.games):
            best = max(best, cover(frozenset()), key=lambda found: sum(map(len, found.tallied)))
        part.tally, part.tallied = best.tally, best.tallied


def ledgers_of(
    experiment: Experiment, variant: Variant, sources: Mapping[str, Source], played: Mapping[str, Tally]
) -> dict[str, Ledger]:
    """A ledger with no folder for each of a variant's sources, of the games after those already `played`.

    The sample has none, since it is some of the variant's own games.
    """
    needed = {name: frozenset(tallies_needed(experiment, variant, name)) for name in sources}
    return {
        name: Ledger(
            experiment.job(source.variant, source.mistakes),
            source.numbers[played.get(name, NO_GAMES).total("games") :],
            Needs(needed[name], needed.get(SAMPLE, frozenset()) if name == OWN else frozenset()),
        )
        for name, source in sources.items()
        if name != SAMPLE
    }


def _read_tally(file: DataFile, content: bytes) -> Tally:
    tally = Tally.from_frame(pl.read_parquet(content), file.kind == "sampled")
    return replace(tally, counted=tally.counted | OF_FIRST_GAMES) if file.games.start >= SAMPLED_GAMES else tally


def _best_files(files: list[DataFile], unfilled: list[range]) -> set[DataFile]:
    by_games = {file.games: file for file in files}
    return {by_games[games] for gap in unfilled for games in best_cover(by_games, gap)}


def best_cover(candidates: Iterable[range], within: range) -> list[range]:
    """The ranges that cover the most of `within`, with no overlap and nothing outside it. A tally cannot be cut."""
    inside = {games for games in candidates if within.start <= games.start and games.stop <= within.stop}
    ordered = sorted(inside, key=lambda games: (games.stop, games.start))
    stops = [games.stop for games in ordered]
    covered = [0]  # the most that the first so many candidates can cover
    for games in ordered:
        covered.append(max(covered[-1], len(games) + covered[bisect_right(stops, games.start)]))
    chosen, count = [], len(ordered)
    while count:
        if covered[count] == covered[count - 1]:
            count -= 1
        else:
            chosen.append(ordered[count - 1])
            count = bisect_right(stops, chosen[-1].start)
    return chosen[::-1]


def gaps(covered: Iterable[range], within: range) -> list[range]:
    found, reached = [], within.start
    for games in sorted(covered, key=lambda games: games.start):
        found.append(range(reached, min(games.start, within.stop)))
        reached = max(reached, games.stop)
    return [gap for gap in (*found, range(reached, within.stop)) if gap]


def joined(ranges: Iterable[range], within: range) -> list[range]:
    """The same games, with ranges that touch made one."""
    return gaps(gaps(ranges, within), within)


def pieces(ranges: Iterable[range]) -> list[range]:
    """The span of these ranges, cut at each of their ends."""
    ends = sorted({end for games in ranges for end in (games.start, games.stop)})
    return [range(start, stop) for start, stop in pairwise(ends)]
