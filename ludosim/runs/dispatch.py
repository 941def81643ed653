"""Cutting what is missing into chunks, handing them out, and saving what comes back."""

import time
from collections import deque
from collections.abc import Sequence
from itertools import count

from ludosim.analysis.tally import Tally
from ludosim.engine.bots import has_bots
from ludosim.engine.job import Job
from ludosim.runs.chunk import BATCH, Chunk
from ludosim.runs.fitting import Fitting
from ludosim.runs.ledger import Ledger, Needs
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Workers

SAVE_SECONDS = 2.0
FIRST_CHUNK = 8192  # games, until a job's pace is known
SMALLEST_CHUNK = 512  # fewer would leave the lanes idle


def play_missing(ledgers: Sequence[Ledger], workers: Workers, observer: Observer) -> None:
    """Only a few chunks are ever in flight, so memory stays flat. What is done is saved however this ends."""
    waiting = deque((ledger, chunk) for ledger in ledgers for chunk in ledger.missing())
    in_flight: dict[int, tuple[Ledger, Chunk]] = {}
    rates: dict[Ledger, float] = {}  # games a second on one thread
    unsaved: set[Ledger] = set()
    fitting = Fitting([chunk for _, chunk in waiting], workers.threads)
    workers.expect(chunk.job for _, chunk in waiting)
    tickets, saved_at = count(), time.monotonic()
    try:
        while waiting or in_flight:
            while waiting and len(in_flight) < _most_in_flight(workers):
                ledger, chunk = waiting.popleft()
                size = chunk_size(rates.get(ledger), workers, len(chunk.games) if not waiting else None)
                if has_bots(chunk.job):  # by no clock, so that a bot is asked the same questions in the same order
                    size = min(max(chunk.games.start // 2, SMALLEST_CHUNK), BATCH)
                if len(chunk.games) > size:
                    waiting.appendleft((ledger, chunk._replace(games=chunk.games[size:])))
                ticket = next(tickets)
                in_flight[ticket] = ledger, fitting.first_of(chunk, size, rates.get(ledger))
                workers.submit(ticket, in_flight[ticket][1])
            if collected := workers.collect():
                ticket, played = collected
                ledger, chunk = in_flight.pop(ticket)
                unsaved.add(ledger)
                ledger.enter(chunk.games, played)
                rates[ledger] = len(chunk.games) / max(played.seconds, 1e-6)
                observer.advance(len(chunk.games))
            if time.monotonic() - saved_at > SAVE_SECONDS:
                _save(unsaved)
                saved_at = time.monotonic()
    finally:
        _save(unsaved)


def chunk_size(rate: float | None, workers: Workers, last_games: int | None) -> int:
    """`last_games` is all that is left of the run, where that is near. It is shared out, so no worker ends alone."""
    if rate is None:
        return FIRST_CHUNK
    size = int(rate * workers.chunk_seconds)
    if last_games is not None:
        size = min(size, max(last_games // _most_in_flight(workers), FIRST_CHUNK))
    return size // BATCH * BATCH or max(size, SMALLEST_CHUNK)


def _most_in_flight(workers: Workers) -> int:
    """Each thread has its next chunk waiting."""
    return 2 * max(workers.threads, 1)


def _save(unsaved: set[Ledger]) -> None:
    while unsaved:
        unsaved.pop().save()


def tally_jobs(jobs: Sequence[Job], games: int, workers: Workers, observer: Observer) -> list[Tally]:
    """Plays so many games of each, and stores nothing. The caller tells the observer how many to expect."""
    ledgers = [Ledger(job, range(games), Needs()) for job in jobs]
    play_missing(ledgers, workers, observer)
    return [ledger.tally() for ledger in ledgers]
