"""Every setting of the game: its values and its meaning."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from ludosim.rules.fields import LIST, SORTED_SET, WORD, Count, Switch
from ludosim.spelling import quote, read_count, read_word

YARD = 0
START = 1
MOST_ARMS = 8
MOST_PIECES = 4
LONGEST_TRACK = 136
LONGEST_STRETCH = 12
LONGEST_BONUS = 40

ExtraRoll = Annotated[Literal["six", "doubles", "first_doubles", "capture", "home"], WORD]
Face = Annotated[Count, Field(ge=1, le=6)]
Distance = Annotated[Count, Field(ge=0, le=24)]


def _read_pieces_to_win(value: object) -> int | str:
    if read_word(value) == "all":
        return "all"
    try:
        return read_count(value)
    except ValueError:
        raise ValueError(f"must be a number of pieces or all, not {quote(value)}.") from None


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    arms: Count = Field(ge=2, le=MOST_ARMS, description="Seats on the board.")
    arm_length: Count = Field(ge=4, le=25, description="Track squares from one start to the next.")
    skipped: Count = Field(ge=0, le=24, description="Squares just before its start that a piece never visits.")
    home_stretch: Count = Field(ge=1, le=LONGEST_STRETCH, description="Squares in the stretch, without the center.")
    safe_squares: Annotated[tuple[Distance, ...], LIST, SORTED_SET] = Field(
        description="Distances from every start at which no piece is captured; 0 is the start."
    )
    pieces: Count = Field(ge=1, le=MOST_PIECES, description="Pieces per player.")
    pieces_out: Count = Field(ge=0, le=MOST_PIECES, description="Pieces that begin on the start square.")
    pieces_to_win: Annotated[
        Annotated[int, Field(ge=1, le=MOST_PIECES)] | Literal["all"], BeforeValidator(_read_pieces_to_win)
    ] = Field(description="Pieces home that win.")
    first_player: Annotated[Literal["first_seat", "highest_roll"], WORD] = Field(description="Who moves first.")
    dice: Count = Field(ge=1, le=2, description="Dice in a roll. Two are played one at a time, in either order.")
    entry_rolls: Annotated[tuple[Face, ...], Field(min_length=1), LIST, SORTED_SET] = Field(
        description="Faces that may bring a piece from the yard to its start square."
    )
    entry_tries: Count = Field(ge=1, le=6, description="Rolls that a waiting player may take to enter.")
    extra_roll_on: Annotated[tuple[ExtraRoll, ...], LIST, SORTED_SET] = Field(description="What earns another roll.")
    three_sixes: Annotated[Literal["allowed", "forfeit", "send_back"], WORD] = Field(
        description="What the third six in a row does."
    )
    six_counts: Count = Field(ge=6, le=12, description="Squares that a 6 moves while the mover's yard is empty.")
    must_move: Switch = Field(description="False lets a player end the turn with moves left.")
    must_open_blockade: Switch = Field(description="A 6 must move a piece out of one of the mover's blockades.")
    must_enter: Switch = Field(description="A piece that can enter must.")
    must_clear_start: Switch = Field(description="While the yard holds a piece, one on the start square must move.")
    must_capture: Switch = Field(description="A die that can capture must.")
    square_holds: Annotated[Literal["one_per_color", "two", "any"], WORD] = Field(
        description="What a square of the track or the stretch holds."
    )
    blockades: Annotated[Literal["none", "opponents", "everyone"], WORD] = Field(
        description="Whom two or more pieces of one color on a square stop."
    )
    pairs_safe: Switch = Field(description="Two or more pieces of one color on a square are not captured.")
    entry_evicts: Switch = Field(description="An entering piece makes room on its full start square.")
    capture_bonus: Count = Field(ge=0, le=LONGEST_BONUS, description="Squares to advance after a capture.")
    home_bonus: Count = Field(ge=0, le=LONGEST_BONUS, description="Squares to advance after a piece comes home.")
    finish: Annotated[Literal["center", "home_stretch"], WORD] = Field(description="Where the pieces must get to.")
    overshoot: Annotated[Literal["forbidden", "bounce"], WORD] = Field(description="A die too large for the center.")
    jump_in_stretch: Switch = Field(description="Whether a piece may pass its own color in the stretch.")
    max_rolls: Count = Field(ge=1, le=60_000, description="A game with no winner after this many rolls is unfinished.")


SETTINGS = tuple(Settings.model_fields)


def pieces_needed(settings: Settings) -> int:
    return settings.pieces if settings.pieces_to_win == "all" else settings.pieces_to_win


def plain_values(settings: Settings) -> dict[str, object]:
    """The settings as YAML and JSON hold them."""
    values = {key: getattr(settings, key) for key in SETTINGS}
    return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}


def written(value: object) -> str:
    """A value as it is typed after `key=`."""
    if isinstance(value, list | tuple):
        return ",".join(map(written, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)
