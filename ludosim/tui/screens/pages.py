"""The pages that are only read: help, the log, the faces rolled and the roll-off."""

from collections.abc import Iterator, Mapping

from rich.text import Text

from ludosim.rules.ruleset import in_short
from ludosim.rules.settings import landing_on_pair
from ludosim.rules.table import Table
from ludosim.tui.drawing import palette, signs
from ludosim.tui.drawing.dice import draw_faces, has_loaded_dice
from ludosim.tui.drawing.panels import draw_entry
from ludosim.tui.drawing.standings import points_matter
from ludosim.tui.screens.dialogs import Page
from ludosim.tui.state.preferences import Setup, custom_rules
from ludosim.tui.state.sitting import Sitting

_FACES_WIDTH = 56
_TERM_WIDTH = 14
_KEYS = {
    "Space, Enter": "roll, play the move at ▸, or hurry a pause",
    "1 2 3 4, y": "move that piece, or one from the yard",
    "↑ ↓": "point at another move",
    "Tab, ← →": "select another die, or the sum",
    "e, h": "End Turn where the rules allow it; each move's chance",
    "mouse": "click a die, then a piece, the yard or a marked square",
}
_SIGNS = {
    "●1  (1)": "a piece that can move, with its key; where it would land",
    "▲×  ▲«": "a move would capture here; it would share the square",
    "●═●  ●³  ●▲+": "a blockade; a stack; more pieces (click to list them)",
    "→  ○": "a start; where the last move began",
    "numbers": "a piece's progress: its own start is 1",
}


def help_page(setup: Setup) -> Page:
    rules = _glossary({"rules": ":".join(in_short(setup.rules))})
    for change in custom_rules(setup.rules, setup.handicap, setup.players[0].label):
        rules.append(f"\n{'':<{_TERM_WIDTH}}{change}")
    meanings = _SIGNS | dict(_signs_of(setup.table()))
    return Page("Help", Text("\n\n").join([_glossary(_KEYS), _glossary(meanings), rules]))


def log_page(sitting: Sitting) -> Page:
    lines = Text("\n").join(draw_entry(sitting.setup.players, entry) for entry in sitting.log)
    return Page("Log", lines or Text("Nothing has happened yet."), long=True)


def faces_page(sitting: Sitting) -> Page:
    table = sitting.match.table
    note = "Fair dice give each face a sixth of a player's dice, on average."
    if has_loaded_dice(table):
        note = "The dice are loaded: expected is what a player's own dice give, on average."
    if any(own.pity_rolls for own in table.own_rules):
        note += " A die given out of pity is not counted."
    counts = draw_faces(table, sitting.setup.players, sitting.faces, _FACES_WIDTH)
    return Page("Faces Rolled", counts + Text(f"\n\n{note}", palette.MUTED))


def hindsight_page(sitting: Sitting, told: Mapping[str, list[str]]) -> Page:
    parts = [Text(sitting.log[-1].text, palette.ink(palette.ACCENT, bold=True))]
    for name, sentences in told.items():
        parts.append(Text.assemble((f"{name}\n" if name else "", "bold"), "\n".join(sentences)))
    return Page("Luck and Mistakes", Text("\n\n").join(parts))


def roll_off_page(sitting: Sitting) -> Page:
    """For a game that has only just begun, when its log holds nothing else."""
    rounds = "\n".join(entry.text for entry in sitting.log)
    text = Text.assemble(rounds, "\n\n", (f"{sitting.mover.label} goes first.", palette.seat_ink(sitting.mover.seat)))
    return Page("Who Goes First", text, close="Start")


def _signs_of(table: Table) -> Iterator[tuple[str, str]]:
    """Those that only some rules have."""
    rules = table.rules
    if rules.safe_squares:
        yield signs.safe_sign(rules), "a safe square"
    if signs.shelter_sign(rules, 0) == signs.PROTECTED_START:
        yield signs.PROTECTED_START, "a start that protects its own color"
    if "sent_back" in (rules.protected_landing, landing_on_pair(rules)):
        yield f"▲{signs.SENT_BACK}", "a protected piece, which would send yours to the yard"
    if rules.jumps:
        yield f"{signs.JUMP}12  1{signs.JUMP}", "a jump to 12; piece 1 would land here and jump on"
        yield f"{signs.JUMP_ON_THE_SPOT}  {signs.OTHERS_JUMP}", "a jump on the spot; a jump for other players only"
    if rules.capture_to_finish:
        yield f"{signs.LOCK}  locked", "a stretch that is shut until its player captures"
    if rules.teams:
        yield "A B  done", "a team; a player who has finished before their partner"
    if points_matter(table):
        yield "pts", "a side's points, which rank those who have not finished"


def _glossary(meanings: Mapping[str, str]) -> Text:
    return Text("\n").join(
        Text.assemble((f"{term:<{_TERM_WIDTH}}", palette.ACCENT), text) for term, text in meanings.items()
    )
