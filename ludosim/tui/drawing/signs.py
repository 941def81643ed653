"""The signs printed on squares, and those that mark a move. Help explains them."""

from ludosim.game.moves import Move
from ludosim.game.state import State
from ludosim.rules.settings import Settings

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


def jump_sign(state: State, square: int, viewer: int, room: int) -> str:
    """Jumps go by each player's own progress and lock, so a square may be one for some players only."""
    far = _jump_of(state, viewer, square)
    if far is None:
        return OTHERS_JUMP if any(_jump_of(state, player, square) for player in range(state.table.players)) else ""
    if far == state.table.progress_at(viewer, square):
        return JUMP_ON_THE_SPOT
    return sign if len(sign := f"{JUMP}{far}") <= room else JUMP


def _jump_of(state: State, player: int, square: int) -> int | None:
    far = state.table.rules.jumps.get(state.table.progress_at(player, square))
    return None if far is None or (far > state.table.board.lap and state.is_locked(player)) else far


def landings(move: Move) -> tuple[int, ...]:
    """Where a move comes down: two places if it jumps."""
    return (move.landing, move.jump) if move.jump and move.jump != move.landing else (move.landing,)
