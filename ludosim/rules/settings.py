"""Every setting of the game, declared once: its values, its words, its checks and the values worth trying."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from ludosim.rules import labels
from ludosim.rules.declaration import Declared, setting, switch
from ludosim.rules.fields import LIST, SORTED_SET, WORD, Count, Switch
from ludosim.rules.jumps import MOST_JUMPS, Jumps
from ludosim.spelling import counted, quote, read_count, read_list, read_word

YARD = 0
START = 1
FACES = 6  # of a die
SIX = 6
MOST_ARMS = 8
MOST_PIECES = 4
MOST_DICE = 4  # unplayed at once: doubles and their bottoms
LONGEST_TRACK = 136
LONGEST_STRETCH = 12
LONGEST_BONUS = 40
MOST_HOME_POINTS = 200
MOST_CAPTURE_POINTS = 100
FAIR_DIE = (1,) * FACES
KINDS = ("plain", "safe", "stretch")  # of square


def _count_or_all(noun: str) -> BeforeValidator:
    def read(value: object) -> int | str:
        if read_word(value) == "all":
            return "all"
        try:
            return read_count(value)
        except ValueError:
            raise ValueError(f"must be a number of {noun} or all, not {quote(value)}.") from None

    return BeforeValidator(read)


def _read_earner(value: object) -> str:
    return {"1": "one", "6": "six"}.get(word := read_word(value), word)


def _read_die_weights(value: object) -> list[object]:
    weights = read_list(value)
    if len(weights) != FACES:
        raise ValueError(f"lists {len(weights)} but a die has {FACES} faces. Give each a weight, such as 1,1,1,1,1,2.")
    if not any(map(read_count, weights)):
        raise ValueError("cannot all be 0. Give at least one face a weight.")
    return weights


def _around(key: str, step: int) -> Callable[["Settings"], list[int]]:
    return lambda rules: [getattr(rules, key) - step, getattr(rules, key) + step]


def _toggled(members: tuple[Any, ...], member: object) -> tuple[Any, ...]:
    return tuple(sorted({*members} ^ {member}))


def _a_jump_on_each_arm(rules: "Settings") -> Jumps:
    half, lap = rules.arm_length // 2, rules.arms * rules.arm_length - rules.skipped
    return Jumps({near: near + half for near in range(half, lap - half + 1, rules.arm_length)})


ExtraRoll = Annotated[
    Literal["six", "doubles", "first_doubles", "capture", "home", "jump", "one"], BeforeValidator(_read_earner)
]
Kind = Annotated[Literal["plain", "safe", "stretch"], WORD]
Face = Annotated[Count, Field(ge=1, le=FACES)]
Distance = Annotated[Count, Field(ge=0, le=LONGEST_TRACK)]
Weight = Annotated[Count, Field(ge=0, le=100)]
_THIRD_SIX = "The third 6 in a row is not played. It ends your turn, and sends"
_JUMPS_SCHEMA = {"type": ["object", "string"], "additionalProperties": {"type": "integer"}, "maxProperties": MOST_JUMPS}


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    arms: Count = setting(4, "Seats on the board.", "A board for {}", _around("arms", 1), ge=2, le=MOST_ARMS)
    arm_length: Count = setting(
        13, "Track squares from one start to the next.", "{} squares from start to start", _around("arm_length", 2),
        ge=4, le=25,
    )  # fmt: skip
    skipped: Count = setting(
        1,
        "Squares just before its start that a piece never visits.",
        labels.count_or("A full lap before the stretch", "Turn into the stretch {} short of a lap", "square"),
        lambda rules: [0 if rules.skipped else 1],
        ge=0,
        le=24,
    )
    home_stretch: Count = setting(
        5,
        "Squares in the stretch, without the center.",
        lambda squares: f"A home stretch of {counted(squares, 'square')}",
        _around("home_stretch", 2),
        ge=1,
        le=LONGEST_STRETCH,
    )
    safe_squares: Annotated[tuple[Distance, ...], LIST, SORTED_SET] = setting(
        (),
        "Distances from every start at which no piece is captured; 0 is the start.",
        labels.safe_squares,
        lambda rules: [(), _toggled(rules.safe_squares, 0), rules.safe_squares or (0, rules.arm_length * 2 // 3)],
    )
    pieces: Count = setting(
        4, "Pieces per player.", lambda count: f"{counted(count, 'piece')} each", [2, 3, 4], ge=1, le=MOST_PIECES
    )
    pieces_out: Count = setting(
        0,
        "Pieces that begin on the start square.",
        labels.count_or("All pieces begin in the yard", "{} out at the start", "piece"),
        [0, 1],
        ge=0,
        le=MOST_PIECES,
    )
    pieces_to_win: Annotated[Annotated[int, Field(ge=1, le=MOST_PIECES)] | Literal["all"], _count_or_all("pieces")] = (
        setting(
            "all",
            "Pieces home that win.",
            labels.pieces_to_win,
            lambda rules: [count for count in (1, 2, rules.pieces) if count != pieces_needed(rules)],
        )
    )
    first_player: Annotated[Literal["first_seat", "highest_roll"], WORD] = setting(
        "first_seat", "Who moves first.", {"first_seat": "The first seat begins", "highest_roll": "Roll for who begins"}
    )
    dice: Count = setting(
        1, "Dice in a roll. Two are played one at a time, in either order.", {1: "One die", 2: "Two dice"}, ge=1, le=2
    )
    entry_rolls: Annotated[tuple[Face, ...], Field(min_length=1), LIST, SORTED_SET] = setting(
        (SIX,),
        "Faces that may bring a piece from the yard to its start square.",
        labels.entry_rolls,
        [(6,), (1, 6), (1, 2, 3, 4, 5, 6)],
    )
    entry_tries: Count = setting(
        1,
        "Rolls that a waiting player may take to enter.",
        lambda tries: "One try to enter" if tries == 1 else f"{tries} tries to enter",
        [1, 3],
        ge=1,
        le=6,
    )
    extra_roll_on: Annotated[tuple[ExtraRoll, ...], LIST, SORTED_SET] = setting(
        (),
        "What earns another roll.",
        labels.extra_roll_on,
        lambda rules: [_toggled(rules.extra_roll_on, earner) for earner in labels.EARNERS],
    )
    three_sixes: Annotated[
        Literal["allowed", "forfeit", "send_back", "send_back_leader", "send_back_all", "undo"], WORD
    ] = setting(
        "allowed",
        "What the third six in a row does.",
        {
            "allowed": "No penalty for three sixes",
            "forfeit": "A third six ends the turn",
            "send_back": "A third six sends a piece back",
            "send_back_leader": "A third six sends the leading piece back",
            "send_back_all": "A third six sends all pieces back",
            "undo": "A third six undoes the turn",
        },
        under="A turn",
        says={
            "forfeit": "The third 6 in a row is not played, and your turn ends.",
            "send_back": f"{_THIRD_SIX} the piece last moved in it back to the yard, if that is on the track.",
            "send_back_leader": f"{_THIRD_SIX} your most advanced piece that is not home back to the yard.",
            "send_back_all": f"{_THIRD_SIX} all your pieces that are not home back to the yard.",
            "undo": f"{_THIRD_SIX} every piece back to where it stood when that turn began.",
        },
        idle=lambda by: by.no_third_roll,
    )
    six_counts: Count = setting(
        SIX, "Squares that a 6 moves while the mover's yard is empty.", "A 6 moves {} once all are out", [6, 7, 12],
        ge=SIX, le=12,
    )  # fmt: skip
    must_move: Switch = switch("False lets a player end the turn with moves left.", "No passing", "Passing allowed")
    must_open_blockade: Switch = switch(
        "A 6 must move a piece out of one of the mover's blockades.",
        "A 6 must open a blockade",
        "A blockade may stay on a 6",
        idle=lambda by: by.no_blockades,
    )
    must_enter: Switch = switch(
        "A piece that can enter must.",
        "Must enter when able",
        "No duty to enter",
        idle=lambda by: by.one_piece if by.rules.must_move else None,
    )
    must_clear_start: Switch = switch(
        "While the yard holds a piece, one on the start square must move.",
        "Must clear the start",
        "No duty to clear the start",
        idle=lambda by: by.one_piece,
    )
    must_capture: Switch = switch(
        "A die that can capture must.", "Must capture when able", "No duty to capture", idle=lambda by: by.no_captures
    )
    square_holds: Annotated[Literal["one_per_color", "two", "any"], WORD] = setting(
        "one_per_color",
        "What a square of the track or the stretch holds.",
        {"one_per_color": "No landing on your own", "two": "Two pieces to a square", "any": "Any number on a square"},
    )
    blockades: Annotated[Literal["none", "opponents", "everyone"], WORD] = setting(
        "none",
        "Whom two or more pieces of one color on a square stop.",
        {"none": "No blockades", "opponents": "Blockades stop opponents", "everyone": "Blockades stop everyone"},
        idle=lambda by: by.no_pairs or by.no_stack_is_a_wall,
    )
    pairs_safe: Switch = switch(
        "Two or more pieces of one color on a square are not captured.",
        "Pairs are safe",
        "Pairs can be captured",
        idle=lambda by: by.no_open_pairs or by.no_captures,
    )
    entry_evicts: Switch = switch(
        "An entering piece makes room on its full start square.",
        "An entry clears a full start",
        "A full start bars an entry",
        idle=lambda by: by.unless(square_holds="two"),
    )
    capture_bonus: Count = setting(
        0,
        "Squares to advance after a capture.",
        labels.count_or("No bonus for a capture", "A bonus of {} for a capture", "square"),
        [0, 10, 20],
        ge=0,
        le=LONGEST_BONUS,
        idle=lambda by: by.no_captures,
    )
    home_bonus: Count = setting(
        0,
        "Squares to advance after a piece comes home.",
        labels.count_or("No bonus for coming home", "A bonus of {} for coming home", "square"),
        [0, 10, 20],
        ge=0,
        le=LONGEST_BONUS,
        idle=lambda by: by.first_home_wins,
    )
    finish: Annotated[Literal["center", "home_stretch"], WORD] = setting(
        "center",
        "Where the pieces must get to.",
        {"center": "Finish in the center", "home_stretch": "Finish by filling the stretch"},
    )
    overshoot: Annotated[Literal["forbidden", "bounce"], WORD] = setting(
        "forbidden",
        "A die too large for the last place.",
        {"forbidden": "An exact roll to finish", "bounce": "Bounce back from the end"},
    )
    jump_in_stretch: Switch = switch(
        "Whether a piece may pass its own color in the stretch.",
        "Overtaking in the stretch",
        "No overtaking in the stretch",
        neutral=True,
        idle=lambda by: by.one_piece,
    )
    max_rolls: Count = setting(
        20_000, "A game with no winner after this many rolls is unfinished.", "Give up after {:,} rolls", [],
        ge=1, le=60_000,
    )  # fmt: skip

    jumps: Annotated[Jumps, WithJsonSchema(_JUMPS_SCHEMA)] = setting(
        Jumps(),
        "A piece that lands on the near progress goes on to the far one.",
        labels.jumps,
        lambda rules: [Jumps(), rules.jumps or _a_jump_on_each_arm(rules)],
    )
    own_start_safe: Switch = switch(
        "A piece on its own start square is protected.",
        "Your own start is safe",
        "Your own start protects no more",
        idle=lambda by: by.safe_start,
    )
    entry_captures: Switch = switch(
        "An entry captures even protected pieces.",
        "An entry captures on a safe start",
        "An entry respects safety",
        idle=lambda by: by.open_start,
    )
    protected_landing: Annotated[Literal["shares", "forbidden", "sent_back"], WORD] = setting(
        "shares",
        "Landing where a protected opposing piece stands.",
        {
            "shares": "Share a square with a safe piece",
            "forbidden": "No landing on a safe piece",
            "sent_back": "Landing on a safe piece sends you back",
        },
        idle=lambda by: by.no_protection,
    )
    overtaking: Annotated[Literal["anyone", "other_colors", "no_one"], WORD] = setting(
        "anyone",
        "Whom a piece may pass on the track.",
        {"anyone": "Overtake anyone", "other_colors": "No overtaking your own", "no_one": "No overtaking at all"},
        under="Moving",
        says={
            "other_colors": "A piece may not pass one of its own color on the track.",
            "no_one": "A piece may not pass any piece on the track.",
        },
        idle=lambda by: by.one_piece if by.rules.overtaking == "other_colors" else None,
    )
    capture_to_finish: Switch = switch(
        "A player is locked out of the stretch until their first capture.",
        "Capture before you may finish",
        "Finish without a capture",
    )
    locked_piece: Annotated[Literal["goes_round", "waits"], WORD] = setting(
        "goes_round",
        "What a locked player's piece does at the end of its lap.",
        {"goes_round": "A locked piece goes round again", "waits": "A locked piece waits"},
        idle=lambda by: by.unless(capture_to_finish=True),
    )
    entry_by_sum: Switch = switch(
        "Two dice may enter by their sum.",
        "Enter by the sum too",
        "Enter by one die only",
        idle=lambda by: by.one_die or by.only_a_one_enters,
    )
    doubles_play_bottoms: Switch = switch(
        "With the yard empty, doubles give four dice.",
        "Doubles play their bottoms too",
        "Doubles play two dice only",
        idle=lambda by: by.one_die,
    )
    three_doubles: Annotated[Literal["allowed", "forfeit", "send_back"], WORD] = setting(
        "allowed",
        "What the third doubles in a row does.",
        {
            "allowed": "No penalty for three doubles",
            "forfeit": "Third doubles end the turn",
            "send_back": "Third doubles send a piece back",
        },
        under="A turn",
        says={
            "forfeit": "The third doubles in a row are not played, and your turn ends.",
            "send_back": "The third doubles in a row are not played. They end your turn, and send your most "
            "advanced piece that is not home back to the yard.",
        },
        idle=lambda by: by.one_die or by.no_third_roll,
    )
    blockades_travel: Switch = switch(
        "Whether a blockade may form again further on in the same roll.",
        "A blockade may move as one",
        "A blockade may not move as one",
        neutral=True,
        idle=lambda by: by.no_blockades or by.one_move_a_roll,
    )
    blockades_on: Annotated[Literal["anywhere", "safe_squares", "other_squares"], WORD] = setting(
        "anywhere",
        "Where two pieces of a color are a blockade.",
        {
            "anywhere": "Blockades anywhere",
            "safe_squares": "Blockades only on safe squares",
            "other_squares": "No blockades on safe squares",
        },
        idle=lambda by: by.no_blockades,
    )
    pity_rolls: Count = setting(
        0,
        "Dry rolls after which a waiting player is given an entry; 0 is off.",
        labels.count_or("No pity rolls", "A sure entry after {}", "dry roll"),
        [0, 4],
        ge=0,
        le=60,
    )
    die_weights: Annotated[tuple[Weight, ...], BeforeValidator(_read_die_weights)] = setting(
        FAIR_DIE, "How often each face comes up.", labels.die_weights, [FAIR_DIE, (10, 10, 10, 10, 10, 11)]
    )

    stacks_on: Annotated[tuple[Kind, ...], Field(min_length=1), LIST, SORTED_SET] = setting(
        KINDS, "The kinds of square on which pieces of one color may stand together.", labels.stacks_on,
        [KINDS, ("safe", "stretch")], idle=lambda by: by.no_stacks,
    )  # fmt: skip
    blockades_in_stretch: Switch = switch(
        "Whether two pieces in a stretch are a blockade.",
        "Blockades in the stretch too",
        "No blockades in the stretch",
        neutral=True,
        idle=lambda by: by.no_blockades or by.no_walls_in_stretch,
    )
    pair_landing: Annotated[Literal["as_protected", "shares", "forbidden", "sent_back"], WORD] = setting(
        "as_protected",
        "Landing on opposing pieces that only pairs_safe protects.",
        {
            "as_protected": "Land on a pair as on any safe piece",
            "shares": "Share a square with a pair",
            "forbidden": "No landing on a pair",
            "sent_back": "Landing on a pair sends you back",
        },
        idle=lambda by: by.no_safe_pairs or by.pairs_are_as_protected,
    )
    lone_piece: Annotated[Literal["splits", "sums"], WORD] = setting(
        "splits",
        "Whether a player's only piece on the board plays two dice as one move.",
        {"splits": "A lone piece plays each die by itself", "sums": "A lone piece plays both dice as one move"},
        idle=lambda by: by.one_die,
    )
    captured_to: Annotated[Literal["yard", "start"], WORD] = setting(
        "yard",
        "Where a captured piece goes.",
        {"yard": "A captured piece goes to the yard", "start": "A captured piece restarts on its start"},
        needs=lambda rules: {"square_holds": "any", "stacks_on": tuple(sorted({*rules.stacks_on, start_kind(rules)}))},
        idle=lambda by: by.no_captures,
    )
    captor_goes_home: Switch = switch(
        "A piece that captures goes straight to the center.",
        "A piece that captures goes home",
        "A piece that captures stays",
        under="Capturing",
        says={True: "A piece that captures goes straight to the center, and is home."},
        needs=lambda rules: {"finish": "center"},
        idle=lambda by: by.no_captures,
    )
    doubles_open_blockade: Switch = switch(
        "Doubles must move a piece out of one of the mover's blockades.",
        "Doubles must open a blockade",
        "A blockade may stay on doubles",
        idle=lambda by: by.one_die or by.no_blockades,
    )
    extra_roll_needs_move: Switch = switch(
        "A roll that moves no piece earns no extra roll.",
        "No extra roll without a move",
        "An extra roll even without a move",
        idle=lambda by: by.no_face_earns_a_roll,
    )
    entry_advances: Switch = switch(
        "An entering piece goes as far as its die shows.",
        "An entry goes as far as the die shows",
        "An entry stops on the start",
        idle=lambda by: by.only_a_one_enters,
    )

    teams: Switch = switch("Players who sit opposite are partners.", "Teams of two", "Each for themselves")
    finished_partner: Annotated[Literal["skips", "helps"], WORD] = setting(
        "skips",
        "What becomes of the turns of a player who has finished before their partner.",
        {"skips": "A finished partner sits out", "helps": "A finished partner's turns go to the other"},
        idle=lambda by: by.unless(teams=True),
    )
    places: Annotated[Annotated[int, Field(ge=1, le=MOST_ARMS - 1)] | Literal["all"], _count_or_all("places")] = (
        setting(1, "Sides that must finish before the game ends.", labels.places, [1, "all"])
    )
    rounds: Count = setting(
        0,
        "The game ends when each player has had this many turns; 0 is no limit.",
        labels.count_or("No limit on rounds", "Stop after {} and count points", "round"),
        lambda rules: [0, rules.rounds * 2 // 3, rules.rounds * 4 // 3] if rules.rounds else [36],
        ge=0,
        le=1000,
    )
    home_points: Count = setting(
        0,
        "Points for each piece home.",
        labels.count_or("No points for coming home", "{} for coming home", "point"),
        [0, 56],
        ge=0,
        le=MOST_HOME_POINTS,
        idle=lambda by: by.no_points,
    )
    capture_points: Count = setting(
        0,
        "Points for each piece captured.",
        labels.count_or("No points for a capture", "{} for a capture", "point"),
        [0, 20],
        ge=0,
        le=MOST_CAPTURE_POINTS,
        idle=lambda by: by.no_points or by.no_captures,
    )


SETTINGS = tuple(Settings.model_fields)
NEUTRAL: Mapping[str, Any] = {key: field.default for key, field in Settings.model_fields.items()}
# Those that a handicap can make one player's own.
OWN_SETTINGS = ("pieces_out", "pieces_to_win", "entry_rolls", "pity_rolls", "die_weights")


def label_of(key: str, value: object) -> str:
    """A setting's value in plain words, such as `Enter on a 1 or a 6`."""
    label = declared(key).label
    if isinstance(label, str):
        return label.format(value)
    return label[value] if isinstance(label, Mapping) else label(value)


def change_label(key: str, before: object, after: object) -> str:
    """A change to a setting in plain words. Of a list it tells what was added or taken away, not what stayed."""
    if key in labels.OF_MEMBERS and isinstance(before, tuple) and isinstance(after, tuple) and before and after:
        added, dropped = [each for each in after if each not in before], [each for each in before if each not in after]
        if bool(added) != bool(dropped):
            return labels.OF_MEMBERS[key](added or dropped, bool(added))
    return label_of(key, after)


def alternatives(rules: Settings, key: str) -> Iterator[object]:
    """The values that people really play with, besides the one that these rules have. Some may be impossible."""
    label, tries = declared(key)[:2]
    if tries is None:
        tries = list(label) if isinstance(label, Mapping) else []
    values = tries(rules) if callable(tries) else tries
    return (value for value in dict.fromkeys(values) if value != getattr(rules, key))


def pieces_needed(settings: Settings) -> int:
    return settings.pieces if settings.pieces_to_win == "all" else settings.pieces_to_win


def start_kind(rules: Settings) -> str:
    return "safe" if 0 in rules.safe_squares else "plain"


def stacking_kinds(rules: Settings) -> tuple[str, ...]:
    """The kinds of square on which a piece may land on its own color."""
    return () if rules.square_holds == "one_per_color" else rules.stacks_on


def blockade_kinds(rules: Settings) -> tuple[str, ...]:
    """The kinds of square on which two pieces of one color are a blockade."""
    kinds = {"anywhere": KINDS, "safe_squares": ("safe", "stretch"), "other_squares": ("plain",)}[rules.blockades_on]
    return tuple(
        kind for kind in kinds if rules.blockades != "none" and (kind != "stretch" or rules.blockades_in_stretch)
    )


def landing_on_pair(rules: Settings) -> str:
    """One of the values of `protected_landing`."""
    is_own = rules.pairs_safe and rules.pair_landing != "as_protected"
    return rules.pair_landing if is_own else rules.protected_landing


def plain_value(value: object) -> object:
    """As YAML and JSON hold it."""
    if isinstance(value, Mapping):
        return {key: plain_value(item) for key, item in value.items()}
    return list(value) if isinstance(value, tuple) else value


def plain_values(settings: Settings) -> dict[str, object]:
    return {key: plain_value(getattr(settings, key)) for key in SETTINGS}


def written(value: object) -> str:
    """A value as it is typed after `key=`."""
    if isinstance(value, Mapping):
        value = [f"{near}-{far}" for near, far in value.items()]
    if isinstance(value, list | tuple):
        return ",".join(map(written, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


@cache
def declared(key: str) -> Declared:
    return next(entry for entry in Settings.model_fields[key].metadata if isinstance(entry, Declared))


def not_neutral(rules: Settings) -> dict[str, Any]:
    return {key: getattr(rules, key) for key, neutral in NEUTRAL.items() if getattr(rules, key) != neutral}


def deciding_settings(rules: Settings) -> dict[str, object]:
    """What a digest of the rules covers. A neutral setting is left out, so that a new one changes no digest."""
    changed = not_neutral(rules)
    if rules.overshoot == "bounce" and rules.finish == "home_stretch":
        changed["overshoot"] = "bounce in the stretch"  # what was stored as `bounce` before 2.0.0 did not
    return changed | {"pieces_to_win": pieces_needed(rules)}
