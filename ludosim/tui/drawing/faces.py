"""How often each player has rolled each face, beside what their dice give on average."""

from collections.abc import Sequence

from rich.text import Text

from ludosim.rules.settings import FACES
from ludosim.rules.table import Table
from ludosim.tui.drawing.text import MUTED, columns, padded, player_name, stacked
from ludosim.tui.state.players import Player

_COUNTS_WIDTH = 30


def has_loaded_dice(table: Table) -> bool:
    return any(len(set(own.die_weights)) > 1 for own in table.own_rules)


def faces_height(table: Table) -> int:
    return 1 + table.players * (2 if has_loaded_dice(table) else 1)


def draw_faces(table: Table, players: Sequence[Player], faces: Sequence[Sequence[int]], width: int) -> Text:
    """Fair dice need one average for a player, and loaded dice a line of them."""
    name_width, is_loaded = width - _COUNTS_WIDTH, has_loaded_dice(table)
    lines = [Text(padded("Faces", name_width) + columns(range(1, FACES + 1)) + "  fair" * (not is_loaded), MUTED)]
    for player, own, counts in zip(players, table.own_rules, faces, strict=True):
        lines.append(Text.assemble(player_name(player, name_width), columns(counts)))
        means = [sum(counts) * weight / sum(own.die_weights) for weight in own.die_weights]
        if is_loaded:
            written = (f"{mean:.1f}" if mean < 9.95 else round(mean) for mean in means)
            lines.append(Text(padded("  expected", name_width) + columns(written), MUTED))
        else:
            lines[-1].append(f" {means[0]:>5.1f}", MUTED)
    return stacked(lines)
