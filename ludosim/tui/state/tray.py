"""The dice as they lie on the table. A match knows only the unplayed ones."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ludosim.game.events import Event, Moved, Rolled


@dataclass(frozen=True)
class Tray:
    player: int = 0
    faces: tuple[int, ...] = ()  # none before the roll
    used: tuple[int, ...] = ()  # indices into `faces`

    @property
    def unused(self) -> list[int]:
        return [die for die in range(len(self.faces)) if die not in self.used]

    def after(self, events: Iterable[Event], selected: int = 0) -> "Tray":
        """The tray once these have happened. Of two equal dice, a move uses the selected one."""
        tray = self
        for event in events:
            if isinstance(event, Rolled):
                tray = Tray(event.player, event.dice)
            elif isinstance(event, Moved) and not event.move.is_bonus:
                fitting = [die for die in tray.unused if tray.faces[die] == event.move.using]
                tray = replace(tray, used=(*tray.used, selected if selected in fitting else fitting[0]))
        return tray
