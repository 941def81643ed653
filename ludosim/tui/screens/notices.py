"""The sentences that tell a player what has happened and what to do."""

from collections.abc import Sequence

from rich.text import Text

from ludosim.game.events import Ended, NoMoves, ThirdSix
from ludosim.game.moves import Move, Refusal
from ludosim.game.narration import describe_move, narrate, place_name
from ludosim.game.position import Piece
from ludosim.rules.settings import YARD
from ludosim.spelling import join_words
from ludosim.tui.drawing import palette
from ludosim.tui.drawing.board import key_of
from ludosim.tui.drawing.scene import Scene
from ludosim.tui.state.sitting import Sitting


def advice(text: str) -> Text:
    return Text(text, palette.ink(palette.TEXT, bold=True))


def announcement(text: str) -> Text:
    return Text(text, palette.ink(palette.ACCENT, bold=True))


def alert(text: str) -> Text:
    return Text(text, palette.ink(palette.ALERT, bold=True))


def headline(sitting: Sitting) -> str:
    """What of the last action nobody should miss: a lost roll, a third six or the end."""
    events = [event for event in sitting.news if isinstance(event, NoMoves | ThirdSix | Ended)]
    return narrate(sitting.match.table, events[-1], _names(sitting)) if events else ""


def prompt(sitting: Sitting) -> Text:
    match, name = sitting.match, sitting.mover.label
    if match.state.turn.bonus:
        return announcement(f"Bonus! {name} moves a piece {match.state.turn.bonus} squares.")
    if match.options.duties:
        return announcement(f"Duty: {join_words(match.options.duties)}.")
    if not sitting.mover.human:
        return advice(f"{name} is playing.")
    if match.state.must_roll:
        return advice(f"{name}, roll{' again' if match.state.turn.turn_rolls else ''}: press Space.")
    if not sitting.moves():
        return advice(f"The {sitting.using} has no move. Tab selects the other die.")
    keys = join_words((key_of(move.piece) for move in sitting.moves()), "or")
    other = " Tab: other die." if len(set(match.state.turn.dice)) > 1 else ""
    return advice(f"Play the {sitting.using} with piece {keys}.{other}")


def refusal(sitting: Sitting, refused: Refusal) -> Text:
    place = f"{'in' if refused.origin in (YARD, sitting.match.table.board.center) else 'on'} "
    place += place_name(sitting.match.table, refused.origin)
    return alert(f"The piece {place} cannot play the {_using(sitting)}: {refused.reason}.")


def no_pass(sitting: Sitting) -> Text:
    match = sitting.match
    reason = join_words(match.options.duties or ["these rules make you move when you can"])
    return alert(f"You cannot end the turn: {reason}.")


def hint(sitting: Sitting, move: Move | None) -> Text:
    if move is None:
        return announcement("Hint: end the turn.")
    way = describe_move(sitting.match.table, move, _names(sitting))
    return announcement(f"Hint: play the {_using(sitting)} with piece {key_of(move.piece)}, {way}.")


def who_stands(scene: Scene, pieces: Sequence[Piece]) -> Text:
    players = [piece.player for piece in pieces]
    counts = (f"{players.count(player)} of {scene.players[player].label}" for player in dict.fromkeys(players))
    return advice(f"Pieces on that square: {join_words(counts)}.")


def _using(sitting: Sitting) -> str:
    return f"bonus of {sitting.using}" if sitting.match.state.turn.bonus else str(sitting.using)


def _names(sitting: Sitting) -> list[str]:
    return [player.label for player in sitting.setup.players]
