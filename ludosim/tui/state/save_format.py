"""A game as JSON, and back. The save holds the whole state, so opening it plays nothing again."""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, FiniteFloat, ValidationError

from ludosim.errors import InputError
from ludosim.files import checked, with_checksum
from ludosim.formats import FORMAT, MALFORMED, upgraded_network, upgraded_save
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

_FaceCounts = Annotated[list[Word], Field(min_length=FACES, max_length=FACES)]
_Entry = Annotated[Entry, AfterValidator(lambda entry: entry._replace(text=printable(entry.text)))]


class OtherRelease(ValueError):
    """A sound save that only another release of ludosim can continue."""


class _Save(BaseModel):
    format: int
    behavior: int
    setup: Setup
    weights: dict[str, dict[str, int | FiniteFloat | str]]  # or a base, and what is changed of it
    state: str  # the position, and `name=value` for each part that is not as in a new game
    dice: tuple[tuple[Word, Word, Word, Word], Annotated[int, Field(ge=0, lt=2**64)]]  # the generator, and the lot
    tray: Tray
    selected_die: int  # or SUM
    faces: list[_FaceCounts]  # by player
    log: list[_Entry]
    bots: list[str] = []
    trail: Trail = Trail()
    networks: dict[str, str] = {}  # in Base64, with a checksum in front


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
        networks={name: b64encode(with_checksum(each)).decode() for name, each in sitting.roster.networks.items()},
    ).model_dump_json()


def read_save(content: bytes) -> Sitting:
    """The game, or a ValueError that says what is wrong with the save."""
    save = _parse(content)
    match = Match(_state_of(save), Dice(*save.dice))
    sitting = Sitting(
        save.setup,
        match,
        Roster(save.weights, networks=dict(_sound_networks(save))),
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


def _sound_networks(save: _Save) -> Iterator[tuple[str, bytes]]:
    """One that is damaged or missing is learned again."""
    for name, text in save.networks.items():
        with suppress(ValueError):
            if network := checked(b64decode(text)):
                yield name, upgraded_network(network)


def _parse(content: bytes) -> _Save:
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError):
        raise ValueError("it is not JSON") from None
    version = fields.get("format") if isinstance(fields, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise OtherRelease(f"has format {quote(version)}, and this ludosim reads up to format {FORMAT}")
    try:
        return _Save.model_validate(upgraded_save(fields))
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"])) or "its content"
        raise ValueError(f"{quote(where)} is missing or wrong") from None
    except MALFORMED as error:
        part = quote(error.args[0]) if isinstance(error, KeyError) else "its content"
        raise ValueError(f"{part} is missing or wrong") from None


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
    roster, computers = sitting.roster, [player.strategy for player in players if not player.human]
    if any(roster.fault_of(name) or roster.root(name) not in (*roster.own, EXPERT) for name in computers):
        yield "a computer has no strategy"
    counts = (0, rules.dice, MOST_DICE * rules.doubles_play_bottoms)
    if len(tray.faces) not in counts or not all(1 <= face <= FACES for face in tray.faces):
        yield "its dice are not those of the rules"
    if not state.must_roll and tray.player != turn.player:
        yield "its dice are not the mover's"
    unused = sorted(tray.faces[die] for die in tray.unused)
    if turn.dice and (sorted(turn.dice) != unused or sitting.die not in sitting.selectable):
        yield "it does not agree on the unplayed dice"
