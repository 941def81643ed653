"""A progress bar with the rate and the time left, and the workers that it watches."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from ludosim.cli.streams import print_aside
from ludosim.runs.observer import Observer
from ludosim.spelling import printable

if TYPE_CHECKING:
    from ludosim.runs.workers import Workers

_LOG_SECONDS = 10  # between lines, where standard error is a file


class ProgressBar(Observer):
    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False)
        columns = BarColumn(24), TaskProgressColumn(), TextColumn("{task.description}", markup=False)
        self._bar = Progress(
            *columns, console=self._console, transient=True, redirect_stdout=False, refresh_per_second=5
        )
        self._task, self.is_watched = self._bar.add_task(""), self._console.is_terminal
        self._expected = self._done = self._untimed = 0
        self._began = self._logged = 0.0
        self._is_ceiling = False

    def tell(self, message: str) -> None:
        self._console.print(printable(message), soft_wrap=True)

    def warn(self, message: str) -> None:
        self.tell(f"Warning: {message}")

    def expect(self, games: int) -> None:
        self._expected, self._done, self._is_ceiling = games, 0, False

    def expect_at_most(self, games: int) -> None:
        self._expected, self._done, self._is_ceiling = games, 0, True

    def advance(self, games: int) -> None:
        now = time.monotonic()
        if not self._done:  # the clock starts here, so that a compile is no part of the rate
            self._began = self._logged = now
            self._untimed = games
        self._done += games
        if self._done >= self._expected:
            if self._logged > self._began and not self._is_ceiling:  # or the next stage's lines would seem to go back
                self._logged = self._began
                self.tell("100%")
            self.close()
        elif self._console.is_terminal:
            self._bar.update(self._task, total=self._expected, completed=self._done, description=self._status(now))
            self._bar.start()
        elif now - self._logged >= _LOG_SECONDS:
            self._logged = now
            self.tell(
                self._status(now) if self._is_ceiling else f"{100 * self._done // self._expected}%  {self._status(now)}"
            )

    def close(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()

    def _status(self, now: float) -> str:
        if self._is_ceiling:  # a search's first games are its slowest, and it may stop long before its budget
            return f"{self._done:,} games played, of at most {self._expected:,}"
        if now <= self._began:
            return ""
        rate = (self._done - self._untimed) / (now - self._began)
        left = timedelta(seconds=round((self._expected - self._done) / rate))
        return f"{rate:,.0f} games/s, {left} left"


@contextmanager
def watched_pool(
    threads: int | None, scheduler: str | None, on_interrupt: str = "Stopped."
) -> Iterator[tuple["Workers", Observer]]:
    from ludosim.runs.workers import worker_pool  # `play` needs only the bar, and starts faster without

    bar = ProgressBar()
    try:
        with worker_pool(threads, scheduler, bar) as workers:
            yield workers, bar
    except KeyboardInterrupt:
        bar.close()
        print_aside(on_interrupt)
        raise
    finally:
        bar.close()
