"""A game as JSON, and back. The save holds the whole state, so opening it plays nothing again."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, FiniteFloat, ValidationError

from ludosim.errors import InputError
from ludosim.game.dice import Dice
from ludosim.game.match import Match
from ludosim.game.notation import NO_MOVE, read_state, write_state
from ludosim.game.state import State
from ludosim.players.roster import EXPERT, Roster
from ludosim.rules.settings import FACES, MOST_DICE
from ludosim.spelling import printable, quote
from ludosim.tui.state.log import Entry
from ludosim.tui.state.preferences import Setup
from ludosim.tui.state.sitting import Sitting, Trail
from ludosim.tui.state.tray import Tray
from ludosim.version import BEHAVIOR

Word = Annotated[int, Field(ge=0, lt=2**32)]
# Raise this when a field changes, and go on reading the older formats.
FORMAT = 3

_FaceCounts = Annotated[list[Word], Field(min_length=FACES, max_length=FACES)]
_Entry = Annotated[Entry, AfterValidator(lambda entry: entry._replace(text=printable(entry.text)))]


class _FirstTurn(BaseModel):
    player: int
    rolls: int
    sixes: int
    dice: list[int]
    bonus: int
    extra_roll: bool
    last_moved: tuple[int, int] | None  # the player, and the piece's number from 0


class _FirstSave(BaseModel):
    """The parts of format 1 that format 2 holds as `state` and `dice`."""

    position: list[list[int]]
    first_player: int
    rolls: int
    turn: _FirstTurn
    generator: tuple[Word, Word, Word, Word]


def from_first_format(fields: dict[str, Any]) -> dict[str, Any]:
    """Raises pydantic's ValidationError if a part is missing or wrong."""
    save = _FirstSave.model_validate(fields)
    turn = save.turn
    position = "/".join(",".join(map(str, group)) or "-" for group in save.position)
    state = (
        f"{position} player={turn.player + 1} turn_rolls={turn.rolls} sixes={turn.sixes} "
        f"dice={','.join(map(str, turn.dice))} bonus={turn.bonus} extra_roll={turn.extra_roll:d} "
        f"last_moved={turn.last_moved[1] + 1 if turn.last_moved else 0} "
        f"first_player={save.first_player + 1} rolls={save.rolls}"
    )
    dice = Dice(save.generator, lot=Dice(save.generator, 0).fork(0).lot)
    # Format 1 holds the generator after the word of a pending decision, and a match holds it before.
    return fields | {"state": state, "dice": dice.before() if turn.dice or turn.bonus else dice}


class OtherRelease(ValueError):
    """A sound save that only another release of ludosim can continue."""


class _Save(BaseModel):
    format: int
    behavior: int
    setup: Setup
    weights: dict[str, dict[str, int | FiniteFloat | str]]  # or a base, and what is changed of it
    state: str
    dice: tuple[tuple[Word, Word, Word, Word], Annotated[int, Field(ge=0, lt=2**64)]]
    tray: Tray
    selected_die: int
    faces: list[_FaceCounts]
    log: list[_Entry]
    bots: list[str] = []
    trail: Trail = Trail()  # format 3 adds it


def write_save(sitting: Sitting) -> str:
    match = sitting.match
    return _Save.model_construct(
        format=FORMAT,
        behavior=BEHAVIOR,
        setup=sitting.setup,
        weights={name: dict(weights) for name, weights in sitting.roster.own.items()},
        state=write_state(match.state),
        dice=match.dice,
        tray=sitting.tray,
        selected_die=sitting.die,
        faces=sitting.faces,
        log=sitting.log,
        bots=sitting.bots,
        trail=sitting.trail,
    ).model_dump_json()


def read_save(content: bytes) -> Sitting:
    """The game, or a ValueError that says what is wrong with the save."""
    save = _parse(content)
    match = Match(_state_of(save), Dice(*save.dice))
    sitting = Sitting(
        save.setup,
        match,
        Roster(save.weights),
        save.faces,
        save.tray,
        save.selected_die,
        save.log,
        bots=save.bots,
        trail=save.trail,
    )
    if fault := next(_contradictions(sitting), None):
        raise ValueError(fault)
    return sitting


def _parse(content: bytes) -> _Save:
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError):
        raise ValueError("it is not JSON") from None
    version = fields.get("format") if isinstance(fields, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise OtherRelease(f"has format {quote(version)}, and this ludosim reads up to format {FORMAT}")
    try:
        return _Save.model_validate(from_first_format(fields) if version == 1 else fields)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"])) or "its content"
        raise ValueError(f"{quote(where)} is missing or wrong") from None


def _state_of(save: _Save) -> State:
    try:
        return read_state(save.setup.table(), save.state)
    except InputError as error:
        fault = str(error).partition(". ")[0]  # its cure is for those who type a state
    if NO_MOVE in fault and save.behavior != BEHAVIOR:
        raise OtherRelease(f"has behavior version {save.behavior}, and its roll has no move in version {BEHAVIOR}")
    raise ValueError(fault)


def _contradictions(sitting: Sitting) -> Iterator[str]:
    """The screens trust a sitting, so whatever could trip them is refused here. Each check relies on those before."""
    state, players, tray = sitting.match.state, sitting.setup.players, sitting.tray
    rules, turn = state.table.rules, state.turn
    if len(players) != len(sitting.faces):
        yield "it does not agree on the number of players"
    if not {tray.player, *(entry.player for entry in sitting.log)} <= {None, *range(len(players))}:
        yield "it names a player who is not in the game"
    if state.over or not any(player.human for player in sitting.playing):
        yield "the game is over, or every human is out of it"
    if any(not player.human and player.strategy not in (*sitting.roster.own, EXPERT) for player in players):
        yield "a computer has no strategy"
    counts = (0, rules.dice, MOST_DICE * rules.doubles_play_bottoms)
    if len(tray.faces) not in counts or not all(1 <= face <= FACES for face in tray.faces):
        yield "its dice are not those of the rules"
    if not state.must_roll and tray.player != turn.player:
        yield "its dice are not the mover's"
    unused = sorted(tray.faces[die] for die in tray.unused)
    if turn.dice and (sorted(turn.dice) != unused or sitting.die not in sitting.selectable):
        yield "it does not agree on the unplayed dice"
