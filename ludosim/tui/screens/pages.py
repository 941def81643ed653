"""The pages that are only read: help, the log, the faces rolled and the roll-off."""

from collections.abc import Mapping

from rich.text import Text

from ludosim.rules.ruleset import Rules, in_short
from ludosim.tui.drawing import palette
from ludosim.tui.drawing.panels import draw_entry, draw_faces
from ludosim.tui.screens.dialogs import Page
from ludosim.tui.state.sitting import Sitting

_FACES_WIDTH = 56
_KEYS = {
    "Space, Enter": "roll, play the move at ▸, or hurry a pause",
    "1 2 3 4, y": "move that piece, or one from the yard",
    "↑ ↓": "point at another move",
    "Tab, ← →": "select the other die",
    "e, h": "End Turn where the rules allow it; a hint",
    "mouse": "click a die, then a piece, the yard or a marked square",
}
_SIGNS = {
    "●1  (1)": "a piece that can move, with its key; where it would land",
    "▲×  ▲«": "a move would capture here; it would share the square",
    "●═●  ●³  ●▲+": "a blockade; a stack; more pieces (click to list them)",
    "→  ☆  ○": "a start; a safe square; where the last move began",
    "numbers": "a piece's progress: its own start is 1",
}


def help_page(rules: Rules) -> Page:
    return Page("Help", Text("\n\n").join(map(_glossary, (_KEYS, _SIGNS, {"rules": ":".join(in_short(rules))}))))


def log_page(sitting: Sitting) -> Page:
    lines = Text("\n").join(draw_entry(sitting.setup.players, entry) for entry in sitting.log)
    return Page("Log", lines or Text("Nothing has happened yet."), long=True)


def faces_page(sitting: Sitting) -> Page:
    note = Text("\n\nFair dice give each face a sixth of a player's dice, on average.", palette.MUTED)
    return Page("Faces Rolled", draw_faces(sitting.setup.players, sitting.faces, _FACES_WIDTH) + note)


def roll_off_page(sitting: Sitting) -> Page:
    """For a game that has only just begun, when its log holds nothing else."""
    rounds = "\n".join(entry.text for entry in sitting.log)
    text = Text.assemble(rounds, "\n\n", (f"{sitting.mover.label} goes first.", palette.seat_ink(sitting.mover.seat)))
    return Page("Who Goes First", text, close="Start")


def _glossary(meanings: Mapping[str, str]) -> Text:
    return Text("\n").join(Text.assemble((f"{term:<14}", palette.ACCENT), text) for term, text in meanings.items())
