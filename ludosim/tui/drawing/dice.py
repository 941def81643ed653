"""The dice as they lie, which a click selects or rolls, and the faces that each player has rolled."""

from collections.abc import Sequence

from rich.text import Text

from ludosim.rules.settings import FACES
from ludosim.rules.table import Table
from ludosim.tui.drawing import palette
from ludosim.tui.drawing.palette import clickable, ink
from ludosim.tui.drawing.panels import MUTED, columns, padded, player_name, stacked
from ludosim.tui.drawing.scene import Scene
from ludosim.tui.state.players import Player
from ludosim.tui.state.tray import SUM

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("    ●", "     ", "●    "),
    3: ("    ●", "  ●  ", "●    "),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_UNROLLED = ("     ", "  ?  ", "     ")
_USED = ("     ", "  X  ", "     ")
_COUNTS_WIDTH = 30


def draw_dice(scene: Scene) -> Text:
    """Four dice have a line each. The middle line has the sum, where that can be played."""
    count = len(scene.tray.faces) or scene.table.rules.dice
    dice = [_draw_die(scene, die, is_small=count > 2) for die in range(count)]
    lines = [line for die in dice for line in (*die, Text())][:-1]
    if scene.choice and scene.choice.has_sum:
        lines[len(lines) // 2] = _draw_rows(scene, SUM, [f"sum {scene.tray.value(SUM)}"], is_live=True)[0]
    return stacked([Text(), Text(), *lines] if count == 1 else lines)


def _draw_die(scene: Scene, die: int, is_small: bool) -> list[Text]:
    tray = scene.tray
    if die not in tray.unused:
        rows = _USED if tray.faces else _UNROLLED
        return _draw_rows(scene, die, rows[1:2] if is_small else rows, is_live=False)
    return _draw_rows(scene, die, [f"{tray.faces[die]:^5}"] if is_small else _PIPS[tray.faces[die]], is_live=True)


def _draw_rows(scene: Scene, die: int, rows: Sequence[str], is_live: bool) -> list[Text]:
    selected = scene.choice is not None and scene.choice.die == die
    live = ink(palette.INK, palette.ACCENT if selected else palette.SQUARES[0])
    style = (live if is_live else ink(palette.TEXT, palette.PANEL, bold=True)) + clickable(f"screen.pick_die({die})")
    return [
        Text.assemble(("▸" if selected and at == len(rows) // 2 else " ", ink(palette.ACCENT)), (f" {row} ", style))
        for at, row in enumerate(rows)
    ]


def has_loaded_dice(table: Table) -> bool:
    return any(len(set(own.die_weights)) > 1 for own in table.own_rules)


def faces_height(table: Table) -> int:
    return 1 + table.players * (2 if has_loaded_dice(table) else 1)


def draw_faces(table: Table, players: Sequence[Player], faces: Sequence[Sequence[int]], width: int) -> Text:
    """Fair dice need one average for a player, and loaded dice a line of them."""
    name_width, is_loaded = width - _COUNTS_WIDTH, has_loaded_dice(table)
    lines = [Text(padded("Faces", name_width) + columns(range(1, FACES + 1)) + ("" if is_loaded else "  fair"), MUTED)]
    for player, own, counts in zip(players, table.own_rules, faces, strict=True):
        lines.append(Text.assemble(player_name(player, name_width), columns(counts)))
        means = [sum(counts) * weight / sum(own.die_weights) for weight in own.die_weights]
        if is_loaded:
            written = (f"{mean:.1f}" if mean < 9.95 else round(mean) for mean in means)
            lines.append(Text(padded("  expected", name_width) + columns(written), MUTED))
        else:
            lines[-1].append(f" {means[0]:>5.1f}", MUTED)
    return stacked(lines)
