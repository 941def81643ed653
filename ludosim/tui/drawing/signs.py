"""The signs printed on squares, and those that mark a move. Help explains them."""

from ludosim.game.moves import Move
from ludosim.rules.settings import Settings
from ludosim.rules.table import Table

SAFE = "☆"
GLOBE = "⊕"  # a safe square whose piece sends others back
PROTECTED_START = "⌂"
JUMP = "»"
JUMP_ON_THE_SPOT = "↻"
OTHERS_JUMP = "›"
LOCK = "⊘"
CAPTURE = "×"
JOIN = "«"
SENT_BACK = "!"


def safe_sign(rules: Settings) -> str:
    return GLOBE if rules.protected_landing == "sent_back" else SAFE


def shelter_sign(rules: Settings, distance: int) -> str:
    """For the square at this distance from a start."""
    if distance in rules.safe_squares:
        return safe_sign(rules)
    return PROTECTED_START if distance == 0 and rules.own_start_safe else ""


def jump_sign(table: Table, square: int, viewer: int, room: int) -> str:
    """Jumps go by each player's own progress, so a square may be one for some players only."""
    jumps, near = table.rules.jumps, table.progress_at(viewer, square)
    if near not in jumps:
        return OTHERS_JUMP * any(table.progress_at(player, square) in jumps for player in range(table.players))
    if jumps[near] == near:
        return JUMP_ON_THE_SPOT
    return sign if len(sign := f"{JUMP}{jumps[near]}") <= room else JUMP


def landings(move: Move) -> tuple[int, ...]:
    """Where a move comes down: two places if it jumps."""
    return (move.landing, move.jump) if move.jump and move.jump != move.landing else (move.landing,)
