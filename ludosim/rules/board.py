"""The board and who sits at it.

A piece's place is its progress, which is the same for every player:

     0     1 ............ lap   lap+1 ....... center-1   center
    yard   start     track      its own home stretch     center

Track squares are numbered clockwise from 0, which is the start of seat 0.
"""

from collections.abc import Sequence

from ludosim.errors import InputError
from ludosim.rules.ruleset import Rules
from ludosim.rules.settings import START, pieces_needed
from ludosim.rules.validation import impossible_table


class Board:
    def __init__(self, rules: Rules, players: int | None = None, seats: Sequence[int] | None = None) -> None:
        """`seats` counts from 1, as users write it. Without it, the players spread out evenly."""
        if players is None:
            players = rules.arms if seats is None else len(seats)
        if clashes := list(impossible_table(rules, players, seats)):
            raise InputError("\n".join(clash.message for clash in clashes))
        self.rules = rules
        self.players = players
        self.seats = tuple(seats or (player * rules.arms // players + 1 for player in range(players)))
        self.starts = tuple((seat - 1) * rules.arm_length for seat in self.seats)
        self.track = rules.arms * rules.arm_length
        self.lap = self.track - rules.skipped
        self.center = self.lap + rules.home_stretch + 1
        has_center = rules.finish == "center"
        self.home = self.center if has_center else self.lap + 1  # the least progress that is home
        self.last = self.center if has_center else self.center - 1  # the greatest progress
        self.pieces_needed = pieces_needed(rules)
        self.bounces = has_center and rules.overshoot == "bounce"
        self.evicts = rules.entry_evicts and rules.square_holds == "two"
        self.pairs_protect = rules.blockades != "none" or rules.pairs_safe or rules.square_holds == "two"

    def on_track(self, progress: int) -> bool:
        return START <= progress <= self.lap

    def in_stretch(self, progress: int) -> bool:
        return self.lap < progress < self.center

    def square(self, player: int, progress: int) -> int:
        """The track square under a piece that is on the track."""
        return (self.starts[player] + progress - START) % self.track

    def progress_at(self, player: int, square: int) -> int:
        """The progress of this player's piece on a track square. Above `lap` for a square that it skips."""
        return (square - self.starts[player]) % self.track + START

    def is_safe(self, progress: int) -> bool:
        return self.on_track(progress) and (progress - START) % self.rules.arm_length in self.rules.safe_squares
