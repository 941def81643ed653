"""Pieces of text that the panels share."""

from collections.abc import Iterable

from rich.cells import set_cell_size
from rich.text import Text

from ludosim.tui.drawing import palette
from ludosim.tui.state.players import Player, clip

MUTED = palette.ink(palette.MUTED)


def player_name(player: Player, width: int) -> Text:
    return Text(padded(f"{palette.shape(player.seat)} {player.label}", width), palette.seat_ink(player.seat))


def columns(values: Iterable[object]) -> str:
    return "".join(f" {value:>3}" for value in values)


def padded(text: str, width: int) -> str:
    return set_cell_size(clip(text, width), width)


def stacked(lines: Iterable[Text]) -> Text:
    return Text("\n").join(lines)
