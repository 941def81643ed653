"""The dice, one above the other. A click selects one, or rolls them."""

from rich.text import Text

from ludosim.tui.drawing import palette
from ludosim.tui.drawing.palette import clickable, ink
from ludosim.tui.drawing.scene import Scene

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


def draw_dice(scene: Scene) -> Text:
    dice = [_draw_die(scene, die) for die in range(scene.table.rules.dice)]
    return Text("\n\n" if len(dice) == 1 else "") + Text("\n\n").join(dice)


def _draw_die(scene: Scene, die: int) -> Text:
    tray = scene.tray
    selected = scene.choice is not None and scene.choice.die == die
    if die in tray.unused:
        rows, style = _PIPS[tray.faces[die]], ink(palette.INK, palette.ACCENT if selected else palette.SQUARES[0])
    else:
        rows, style = _USED if tray.faces else _UNROLLED, ink(palette.TEXT, palette.PANEL, bold=True)
    pointers = (" ", "▸" if selected else " ", " ")
    return Text("\n").join(
        Text.assemble((pointer, ink(palette.ACCENT)), (f" {row} ", style + clickable(f"screen.pick_die({die})")))
        for pointer, row in zip(pointers, rows, strict=True)
    )
