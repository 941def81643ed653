"""Landing on a place, judged in this order: eviction, which settles it; blockade; room; protection; capture."""

from typing import NamedTuple

from ludosim.game.path import Illegal, check_blockade
from ludosim.game.position import Piece, Position, is_paired, pieces_on
from ludosim.rules.labels import on_kinds
from ludosim.rules.settings import landing_on_pair
from ludosim.rules.table import Table


class Landing(NamedTuple):
    captured: tuple[Piece, ...] = ()
    sent_back: bool = False


def land(table: Table, lifted: Position, player: int, place: int, onto_start: bool = False) -> Landing:
    """`onto_start` is for an entry that lands on the start, which alone evicts, and captures protected pieces."""
    rules = table.rules
    standing = pieces_on(table, lifted, player, place)
    if not standing:
        return Landing()
    opposing = [piece for piece in standing if table.are_opposed(piece.player, player)]
    stacks_badly = place in lifted[player] and not table.board.allows_stack(place)
    if onto_start and table.board.evicts and len(standing) == 2 and opposing and not stacks_badly:
        return Landing((min(opposing, key=lambda piece: lifted[piece.player][piece.number]),))
    check_blockade(table, lifted, player, place)
    if stacks_badly:
        only = "" if rules.square_holds == "one_per_color" else f", and pieces stack only {on_kinds(rules.stacks_on)}"
        raise Illegal(f"its own piece is on {place}{only}")
    if rules.square_holds == "two" and len(standing) >= 2:
        raise Illegal(f"two pieces fill {place}")
    if onto_start and rules.entry_captures:
        return Landing(tuple(opposing))
    rulings = {piece: _ruling_on(table, lifted, piece, standing) for piece in opposing}
    if "forbidden" in rulings.values():
        raise Illegal(f"a protected piece is on {place}")
    if "sent_back" in rulings.values():
        return Landing(sent_back=True)
    return Landing(tuple(piece for piece, ruling in rulings.items() if ruling == "captures"))


def _ruling_on(table: Table, position: Position, piece: Piece, standing: list[Piece]) -> str:
    """What landing on this opposing piece does."""
    if table.board.shelters(position[piece.player][piece.number]):
        return table.rules.protected_landing
    return landing_on_pair(table.rules) if table.rules.pairs_safe and is_paired(piece, standing) else "captures"
