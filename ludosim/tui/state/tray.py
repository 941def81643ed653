"""The dice as they lie on the table. A match knows only the unplayed ones."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ludosim.game.events import Event, Moved, Rolled
from ludosim.rules.settings import MOST_DICE

SUM = MOST_DICE  # in place of a die's index: the two unused dice together


@dataclass(frozen=True)
class Tray:
    player: int = 0
    faces: tuple[int, ...] = ()  # the tops, and then any bottoms; none before the roll
    used: tuple[int, ...] = ()  # indices into `faces`
    out_of_pity: bool = False  # the first die was given

    @property
    def unused(self) -> list[int]:
        return [die for die in range(len(self.faces)) if die not in self.used]

    def value(self, die: int) -> int:
        return sum(self.faces[each] for each in self.unused) if die == SUM else self.faces[die]

    def after(self, events: Iterable[Event], selected: int = 0) -> "Tray":
        """The tray once these have happened. Of two equal dice, a move uses the selected one."""
        tray = self
        for event in events:
            if isinstance(event, Rolled):
                tray = Tray(event.player, event.dice + event.bottoms, out_of_pity=event.out_of_pity)
            elif isinstance(event, Moved) and not event.move.is_bonus:
                fitting = [die for die in tray.unused if tray.faces[die] == event.move.using]
                played = [selected] if selected in fitting else fitting[:1] or tray.unused  # or else their sum
                tray = replace(tray, used=(*tray.used, *played))
        return tray
