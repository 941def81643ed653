"""The board's geometry.

A piece's place is its progress, which is the same for every player:

     0     1 ............ lap   lap+1 ....... center-1   center
    yard   start     track      its own home stretch     center
"""

from ludosim.rules.ruleset import Rules
from ludosim.rules.settings import FACES, START, blockade_kinds, stacking_kinds


class Board:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.track = rules.arms * rules.arm_length
        self.lap = self.track - rules.skipped
        self.center = self.lap + rules.home_stretch + 1
        has_center = rules.finish == "center"
        self.home = self.center if has_center else self.lap + 1  # the least progress that is home
        self.last = self.center if has_center else self.center - 1  # the greatest progress
        self.bounces = rules.overshoot == "bounce"
        self.stacking_kinds, self.blockade_kinds = stacking_kinds(rules), blockade_kinds(rules)
        self.evicts = rules.entry_evicts and rules.square_holds == "two"
        self.goes_round = rules.capture_to_finish and rules.locked_piece == "goes_round"

    def on_track(self, progress: int) -> bool:
        return START <= progress <= self.lap

    def in_stretch(self, progress: int) -> bool:
        return self.lap < progress < self.center

    def is_safe(self, progress: int) -> bool:
        return self.on_track(progress) and (progress - START) % self.rules.arm_length in self.rules.safe_squares

    def shelters(self, progress: int) -> bool:
        """Whether a piece is protected here by the square alone."""
        return self.is_safe(progress) or (progress == START and self.rules.own_start_safe)

    def kind_of(self, progress: int) -> str | None:
        """None for the yard and the center, which are no squares."""
        if self.on_track(progress):
            return "safe" if self.is_safe(progress) else "plain"
        return "stretch" if self.in_stretch(progress) else None

    def allows_stack(self, progress: int) -> bool:
        """Whether pieces of one color may stand together on this square."""
        return self.kind_of(progress) in self.stacking_kinds

    def allows_blockade(self, progress: int) -> bool:
        """Whether two pieces of one color are a blockade here."""
        return bool(self.blockade_kinds) and self.kind_of(progress) in self.blockade_kinds

    def pair_protects(self, progress: int) -> bool:
        """Whether two pieces of one color on this track square cannot be hit by a move."""
        rules = self.rules
        is_barred = rules.pairs_safe or rules.square_holds == "two" or self.allows_blockade(progress)
        return is_barred and self.on_track(progress)

    def reach(self, yard_is_empty: bool) -> int:
        """The farthest that one roll takes a piece."""
        return self.rules.dice * (self.rules.six_counts if yard_is_empty else FACES)
