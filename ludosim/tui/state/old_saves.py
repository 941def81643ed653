"""Saves of earlier formats, rewritten as the current one."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

from ludosim.game.dice import Dice

Word = Annotated[int, Field(ge=0, lt=2**32)]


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
