"""The one rule about games that did not finish.

They are the longest games, so what is measured on the rest is biased. Where there are more than a very few, the table
stalls: no study ranks it, or concludes anything from it.
"""

from typing import NamedTuple

from ludosim.analysis.estimates import Estimate
from ludosim.analysis.tally import Tally

STALLING_SHARE = 0.001


class Completion(NamedTuple):
    games: int
    unfinished: int

    @classmethod
    def of(cls, tally: Tally) -> "Completion":
        return cls(tally.total("games"), tally.total("games") - tally.total("finished"))

    @property
    def stalls(self) -> bool:
        return self.unfinished > 0 and self.unfinished / self.games > STALLING_SHARE

    def concluded(self, estimate: Estimate) -> Estimate:
        """An estimate from these games, with no value if they stall."""
        return Estimate(estimate.n) if self.stalls else estimate
