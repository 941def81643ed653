"""How many of a run's games are in hand, counted as the user asked for them: so many of each variant."""

from collections.abc import Iterable
from typing import NamedTuple

from ludosim.experiment.model import OWN, SAMPLE, Source


class Count(NamedTuple):
    found: int = 0
    wanted: int = 0

    def plus(self, found: int, wanted: int) -> "Count":
        return Count(self.found + found, self.wanted + wanted)


class Inventory:
    def __init__(self, sources: Iterable[tuple[str, Source, int]]) -> None:
        """Takes each source of each variant, with its name and the games found."""
        self.own = Count()
        self._by_purpose: dict[str, Count] = {}
        for name, source, found in sources:
            if name == OWN:
                self.own = self.own.plus(found, source.games)
            elif name != SAMPLE:
                self._by_purpose[source.purpose] = self._by_purpose.get(source.purpose, Count()).plus(
                    found, source.games
                )

    @property
    def is_empty(self) -> bool:
        return not any(count.found for count in (self.own, *self._by_purpose.values()))

    def aside(self) -> str:
        """The end of a sentence, about the side tables that are not whole."""
        return "".join(
            f", and {found:,} of the {wanted:,} further games that {purpose}"
            for purpose, (found, wanted) in self._by_purpose.items()
            if found < wanted
        )
