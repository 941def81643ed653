"""The log of moves: a sentence for each event, and whose it is."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ludosim.game.events import Ended, Event, RolledOff, TurnBegan
from ludosim.game.narration import narrate
from ludosim.rules.table import Table
from ludosim.tui.state.players import Player


class Entry(NamedTuple):
    player: int | None
    text: str


def entries_of(table: Table, players: Sequence[Player], events: Iterable[Event]) -> list[Entry]:
    names = [player.label for player in players]
    entries = []
    for event in events:
        if not isinstance(event, TurnBegan):  # the roll that follows says whose turn it is
            entries.append(Entry(_actor(event), narrate(table, event, names)))
        elif event.state.turn.helping:
            entries.append(Entry(event.player, helping(table, event.player, names)))
    return entries


def helping(table: Table, player: int, names: Sequence[str]) -> str:
    return f"{names[player]} takes the turn of {names[table.partner_of(player)]}, who has finished."


def _actor(event: Event) -> int | None:
    if isinstance(event, RolledOff):
        return None
    return event.winner if isinstance(event, Ended) else event.player
