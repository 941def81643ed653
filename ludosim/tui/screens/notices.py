"""The sentences that tell a player what has happened and what to do."""

from collections.abc import Sequence

from rich.text import Text

from ludosim.game.events import Ended, Finished, Moved, NoMoves, ThirdDoubles, ThirdSix
from ludosim.game.moves import Refusal
from ludosim.game.narration import describe_move, narrate, place_name
from ludosim.game.position import Piece
from ludosim.game.turn import is_owed_an_entry
from ludosim.rules.settings import YARD
from ludosim.spelling import join_words
from ludosim.tui.drawing import palette
from ludosim.tui.drawing.board import key_of
from ludosim.tui.drawing.scene import Scene
from ludosim.tui.state.log import helping
from ludosim.tui.state.sitting import Hint, Sitting
from ludosim.tui.state.tray import SUM


def advice(text: str) -> Text:
    return Text(text, palette.ink(palette.TEXT, bold=True))


def announcement(text: str) -> Text:
    return Text(text, palette.ink(palette.ACCENT, bold=True))


def alert(text: str) -> Text:
    return Text(text, palette.ink(palette.ALERT, bold=True))


def headline(sitting: Sitting) -> str:
    """What of the last action nobody should miss: a lost roll, a penalty, a piece sent back, a finish or the end."""
    events = [
        event
        for event in sitting.news
        if isinstance(event, NoMoves | ThirdSix | ThirdDoubles | Finished | Ended)
        or (isinstance(event, Moved) and event.move.sent_back)
    ]
    return narrate(sitting.match.table, events[-1], _names(sitting)) if events else ""


def prompt(sitting: Sitting) -> Text:
    match, name = sitting.match, sitting.mover.label
    if match.state.turn.bonus:
        return announcement(f"Bonus! {name} moves a piece {match.state.turn.bonus} squares.")
    if not sitting.mover.human:
        return _duty(sitting) or advice(f"{name} is playing.")
    if match.state.must_roll:
        return _call_to_roll(sitting)
    is_given = sitting.tray.out_of_pity and 0 in sitting.tray.unused
    pity = announcement(f"The {sitting.tray.faces[0]} is given out of pity. " if is_given else "")
    return pity + (_duty(sitting) or _call_to_move(sitting))


def refusal(sitting: Sitting, refused: Refusal) -> Text:
    place = f"{'in' if refused.origin in (YARD, sitting.match.table.board.center) else 'on'} "
    place += place_name(sitting.match.table, refused.origin)
    moves = (move for move in sitting.match.options.moves if move.piece == refused.piece)
    by_sum = SUM in sitting.other_dice() and any(move.using == sitting.tray.value(SUM) for move in moves)
    cure = f" Tab selects the sum of {sitting.tray.value(SUM)}." if by_sum else ""
    return alert(f"The piece {place} cannot play the {_using(sitting)}: {refused.reason}.{cure}")


def no_pass(sitting: Sitting) -> Text:
    match = sitting.match
    reason = join_words(match.options.duties or ["these rules make you move when you can"])
    return alert(f"You cannot end the turn: {reason}.")


def hint(sitting: Sitting, given: Hint) -> Text:
    move, chances = given
    if move is None:
        return announcement(f"Hint: end the turn, which leaves you {chances[None]:.1%}.")
    way = describe_move(sitting.match.table, move, _names(sitting))
    passing = f" Ending the turn leaves {chances[None]:.1%}." if None in chances else ""
    return announcement(f"Hint: play the {_using(sitting)} with piece {key_of(move.piece)}, {way}.{passing}")


def who_stands(scene: Scene, pieces: Sequence[Piece]) -> Text:
    players = [piece.player for piece in pieces]
    counts = (f"{players.count(player)} of {scene.players[player].label}" for player in dict.fromkeys(players))
    return advice(f"Pieces on that square: {join_words(counts)}.")


def _duty(sitting: Sitting) -> Text:
    duties = sitting.match.options.duties
    by_sum = f", by the {_using(sitting)}" if sitting.die == SUM else ""
    return announcement(f"Duty: {join_words(duties)}{by_sum}." if duties else "")


def _call_to_roll(sitting: Sitting) -> Text:
    state, turn = sitting.match.state, sitting.match.state.turn
    call = advice(f"{sitting.mover.label}, roll{' again' if turn.turn_rolls else ''}: press Space.")
    if turn.helping and not turn.turn_rolls:
        call = announcement(helping(state.table, turn.player, _names(sitting)) + " ") + call
    if is_owed_an_entry(state):
        return call + announcement(" An entry will be given out of pity.")
    return call + announcement(" You are locked out of your stretch until you capture." * state.is_locked(turn.player))


def _call_to_move(sitting: Sitting) -> Text:
    others = sitting.other_dice()
    if not sitting.moves():
        choices = "the other die or the sum" if SUM in others else "the other die"
        return advice(f"The {_using(sitting)} has no move. Tab selects {choices}.")
    keys = join_words((key_of(move.piece) for move in sitting.moves()), "or")
    other = f" Tab: other die{', or the sum' if SUM in others else ''}." if others else ""
    return advice(f"Play the {_using(sitting)} with piece {keys}.{other}")


def _using(sitting: Sitting) -> str:
    kind = "bonus of " if sitting.match.state.turn.bonus else "sum of " if sitting.die == SUM else ""
    return f"{kind}{sitting.using}"


def _names(sitting: Sitting) -> list[str]:
    return [player.label for player in sitting.setup.players]
