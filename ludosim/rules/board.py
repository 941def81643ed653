"""The board's geometry.

A piece's place is its progress, which is the same for every player:

     0     1 ............ lap   lap+1 ....... center-1   center
    yard   start     track      its own home stretch     center
"""

from ludosim.rules.ruleset import Rules
from ludosim.rules.settings import START


class Board:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.track = rules.arms * rules.arm_length
        self.lap = self.track - rules.skipped
        self.center = self.lap + rules.home_stretch + 1
        has_center = rules.finish == "center"
        self.home = self.center if has_center else self.lap + 1  # the least progress that is home
        self.last = self.center if has_center else self.center - 1  # the greatest progress
        self.bounces = has_center and rules.overshoot == "bounce"
        self.evicts = rules.entry_evicts and rules.square_holds == "two"
        self.pairs_protect = rules.blockades != "none" or rules.pairs_safe or rules.square_holds == "two"

    def on_track(self, progress: int) -> bool:
        return START <= progress <= self.lap

    def in_stretch(self, progress: int) -> bool:
        return self.lap < progress < self.center

    def is_safe(self, progress: int) -> bool:
        return self.on_track(progress) and (progress - START) % self.rules.arm_length in self.rules.safe_squares
