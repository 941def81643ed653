"""A game as JSON, and back. The save holds the whole state, so opening it plays nothing again."""

import json
from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, FiniteFloat, ValidationError

from ludosim.game.dice import LUCK_BITS, Dice
from ludosim.game.match import Match, Turn
from ludosim.game.options import find_options
from ludosim.game.position import Piece, Position, check_position
from ludosim.rules.table import Table
from ludosim.spelling import printable, quote
from ludosim.tui.state.log import Entry
from ludosim.tui.state.preferences import Setup
from ludosim.tui.state.sitting import Sitting
from ludosim.tui.state.tray import Tray
from ludosim.version import BEHAVIOR

# Raise this when a field changes, and go on reading the older formats.
FORMAT = 1

_Word = Annotated[int, Field(ge=0, lt=2**32)]
_FaceCounts = Annotated[list[_Word], Field(min_length=6, max_length=6)]
_Entry = Annotated[Entry, AfterValidator(lambda entry: entry._replace(text=printable(entry.text)))]


class OtherRelease(ValueError):
    """A sound save that only another release of ludosim can continue."""


class _Save(BaseModel):
    format: int
    behavior: int
    setup: Setup
    weights: dict[str, dict[str, FiniteFloat]]
    position: Position
    first_player: int
    rolls: _Word
    turn: Turn
    generator: tuple[_Word, _Word, _Word, _Word]
    luck: int = Field(ge=0, lt=2**LUCK_BITS)
    tray: Tray
    selected_die: int
    faces: list[_FaceCounts]
    log: list[_Entry]


def write_save(sitting: Sitting) -> str:
    match = sitting.match
    return _Save.model_construct(
        format=FORMAT,
        behavior=BEHAVIOR,
        setup=sitting.setup,
        weights={name: dict(weights) for name, weights in sitting.weights.items()},
        position=match.position,
        first_player=match.first_player,
        rolls=match.rolls,
        turn=match.turn,
        generator=match.dice.state,
        luck=match.luck,
        tray=sitting.tray,
        selected_die=sitting.die,
        faces=sitting.faces,
        log=sitting.log,
    ).model_dump_json()


def read_save(content: bytes) -> Sitting:
    """The game, or a ValueError that says what is wrong with the save."""
    save = _parse(content)
    if fault := next(_contradictions(save), None):
        raise ValueError(fault)
    _check_pieces(save)
    match = _match_of(save)
    if (save.turn.dice or save.turn.bonus) and not match.options.moves:
        if save.behavior != BEHAVIOR:
            raise OtherRelease(f"has behavior version {save.behavior}, and its roll has no move in version {BEHAVIOR}")
        raise ValueError("its roll has no move")
    return Sitting(save.setup, match, save.weights, save.faces, save.tray, save.selected_die, save.log)


def _parse(content: bytes) -> _Save:
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError):
        raise ValueError("it is not JSON") from None
    version = fields.get("format") if isinstance(fields, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise OtherRelease(f"has format {quote(version)}, and this ludosim reads up to format {FORMAT}")
    try:
        return _Save.model_validate(fields)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"])) or "its content"
        raise ValueError(f"{quote(where)} is missing or wrong") from None


def _contradictions(save: _Save) -> Iterator[str]:
    """A match trusts its state, so whatever could trip it is refused here. Each check relies on those before it."""
    rules, players, turn, tray = save.setup.rules, save.setup.players, save.turn, save.tray
    if not len(players) == len(save.position) == len(save.faces):
        yield "it does not agree on the number of players"
    if not {save.first_player, tray.player, *(entry.player for entry in save.log)} <= {None, *range(len(players))}:
        yield "it names a player who is not in the game"
    playing = [player for player, group in enumerate(save.position) if group]
    if turn.player not in playing or not any(players[player].human for player in playing):
        yield "the mover, or every human, is out of the game"
    if any(not player.human and player.strategy not in save.weights for player in players):
        yield "a computer has no strategy"
    if turn.last_moved not in (None, *(Piece(turn.player, number) for number in range(rules.pieces))):
        yield "the piece last moved is not the mover's"
    if turn.bonus not in (0, rules.capture_bonus, rules.home_bonus):
        yield "its bonus is not one of the rules'"
    if len(tray.faces) not in (0, rules.dice) or not all(1 <= face <= 6 for face in tray.faces):
        yield "its dice are not those of the rules"
    if (turn.dice or turn.bonus) and tray.player != turn.player:
        yield "its dice are not the mover's"
    unused = sorted(tray.faces[die] for die in tray.unused)
    if turn.dice and (sorted(turn.dice) != unused or save.selected_die not in tray.unused):
        yield "it does not agree on the unplayed dice"


def _check_pieces(save: _Save) -> None:
    """Judges the position as one of those who have not resigned."""
    seats = [player.seat for player, group in zip(save.setup.players, save.position, strict=True) if group]
    check_position(Table(save.setup.rules, seats=seats), tuple(filter(None, save.position)))


def _match_of(save: _Save) -> Match:
    turn = save.turn
    match = Match(save.setup.table(), seed=0, position=save.position, player=save.first_player)
    match.dice, match.luck, match.rolls, match.turn = Dice(save.generator), save.luck, save.rolls, turn
    match.options = find_options(match.table, match.position, turn.player, turn.dice, turn.bonus)
    return match
