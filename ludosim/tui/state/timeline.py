"""A computer game as frames to step through. It is played only as far as it is asked for."""

import time
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from ludosim.game.events import Event, TurnBegan
from ludosim.game.match import Match
from ludosim.game.state import State
from ludosim.players.player import Player, take_step
from ludosim.tui.state.tray import Tray


class Frame(NamedTuple):
    """The game after a roll, a move or a pass. Frame 0 is its start."""

    state: State
    tray: Tray
    events: int  # how many have happened


class Timeline:
    def __init__(self, match: Match, players: Sequence[Player]) -> None:
        self.match = match
        self.frames = [Frame(match.state, Tray(match.state.turn.player), len(match.events))]
        self._players = players
        self._turn_starts: list[int] = []  # the frame of each turn's first roll

    def reach(self, index: int) -> int:
        """The frame nearest to `index` that the game has."""
        while len(self.frames) <= index and not self.match.state.over:
            self._add_frame()
        return max(0, min(index, len(self.frames) - 1))

    def play_ahead(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self.match.state.over and time.monotonic() < deadline:
            self._add_frame()

    def turn_of(self, index: int) -> int:
        """Counts from 1, and is 0 before the first roll."""
        return bisect_right(self._turn_starts, index)

    def next_turn(self, index: int) -> int:
        turn = self.turn_of(index)
        while len(self._turn_starts) <= turn and not self.match.state.over:
            self._add_frame()
        return self._turn_starts[turn] if turn < len(self._turn_starts) else len(self.frames) - 1

    def previous_turn(self, index: int) -> int:
        earlier = bisect_left(self._turn_starts, index)
        return self._turn_starts[earlier - 1] if earlier else 0

    def events_up_to(self, index: int, most: int) -> list[Event]:
        end = self.frames[index].events
        return self.match.events[max(0, end - most) : end]

    def news(self, index: int) -> list[Event]:
        """The events of the step that led to this frame."""
        return self.match.events[self.frames[index - 1].events if index else 0 : self.frames[index].events]

    def _add_frame(self) -> None:
        match, last = self.match, self.frames[-1]
        take_step(match, self._players[match.state.turn.player])
        news = match.events[last.events :]
        if isinstance(news[0], TurnBegan):
            self._turn_starts.append(len(self.frames))
        self.frames.append(Frame(match.state, last.tray.after(news), len(match.events)))
