"""What the kernel is told: a plan for each job, and a request for each call.

Each is passed as an array of 64-bit words, in the order of its fields. A switch is 0 or 1, a set has one bit for
each member, and an array goes by its address. A field that starts with `own_` is that of the handicapped player.
"""

from typing import Annotated, Any, NamedTuple

from ludosim.rules.settings import KINDS

Uint8s = Annotated[Any, "uint8"]
Int16s = Annotated[Any, "int16"]
Int32s = Annotated[Any, "int32"]
Uint32s = Annotated[Any, "uint32"]
Int64s = Annotated[Any, "int64"]


class Plan(NamedTuple):
    # The board
    arm_length: int
    track: int
    skipped: int
    start_square: int  # the mover's start, as `kernel/scratch.py` counts
    lap: int
    center: int
    home: int
    last: int
    safe_squares: int
    parked: int
    jumps: int
    near: Uint8s
    far: Uint8s

    # The table
    players: int
    sides: int
    partner: int  # how many places on from a player; 0 without teams
    uneven_seats: int
    starts: Uint8s
    handicap: int

    # Rolling
    roll_off: int
    dice: int
    most_dice: int  # unplayed at once
    offers: int
    enters_by_sum: int
    sums: int  # a lone piece plays two dice as one move
    loaded: int  # a bit for the others' dice, and one for the handicapped player's
    face_limits: Uint32s  # [own, face]
    has_pity: int
    pity_rolls: int
    own_pity_rolls: int
    pity_face: int
    own_pity_face: int
    entry_tries: int
    again_on_six: int
    again_on_one: int
    again_on_doubles: int
    again_on_first_doubles: int
    again_on_capture: int
    again_on_home: int
    again_on_jump: int
    third_six_is_lost: int
    third_six_sends_back: int
    third_six_takes_leaders: int  # so many
    third_six_undoes: int
    third_doubles_are_lost: int
    third_doubles_send_back: int

    # Moving
    entry_rolls: int
    own_entry_rolls: int
    six_counts: int
    may_pass: int
    must_open_blockade: int
    must_enter: int
    must_clear_start: int
    must_capture: int
    one_per_color: int
    two_per_square: int
    no_stacks: int  # the kinds of square with none, unless there is `one_per_color`
    blockades: int
    own_blockades_stop: int
    no_blockades: int  # the kinds of square with none, if there are `blockades`
    blockades_stay: int
    overtaking_barred: int  # for so many players' pieces, from the mover on
    bounces: int
    jump_in_stretch: int
    locks: int
    goes_round: int

    # Capturing
    has_prey: int  # not every opposing piece on an open square can be captured
    pairs_safe: int
    own_start_safe: int
    guard_ruling: int  # on landing where a square protects a piece
    pair_ruling: int  # ... and where only its pair does
    entry_evicts: int
    entry_captures: int
    counts_captures: int
    capture_bonus: int
    home_bonus: int

    # Ending
    pieces_needed: int
    own_pieces_needed: int
    goes_on: int  # a player's finishing may not be all that decides the game
    ranks: int
    helps: int
    places_needed: int
    rounds: int
    home_points: int
    capture_points: int
    max_rolls: int
    steps_between_carries: int

    # Who plays
    strategies: int  # distinct ones; 0 if all play at random
    weights: Int16s  # [strategy, weight]
    features_used: int
    anyone_passes: int
    anyone_is_distinct: int
    anyone_slips: int  # makes mistakes
    asks: int  # the caller plays for someone
    stepped: int  # ... and for the moment for everyone, with forced moves too, and gives every roll its faces
    seatings: int
    listed_at: Uint8s  # [seating, player]

    watched: int  # the sampled measures are taken

    # How every game begins
    first_pieces: Uint8s  # [listed player, piece]
    first_turn: Uint8s  # [row]
    carried: int  # the rows that are needed, by their number among CARRIED_ROWS
    first_carried: Uint8s  # [listed player, row]
    rolls_before: int
    rounds_before: int
    has_dice: int  # all games have these, and not their own:
    generator: Uint32s
    lot: int


RULINGS = ("shares", "sent_back", "forbidden")  # each goes before those to its left
SHARES, SENDS_BACK, FORBIDS = range(len(RULINGS))
PLAIN, SAFE, STRETCH = (1 << KINDS.index(kind) for kind in ("plain", "safe", "stretch"))


class Request(NamedTuple):
    """Plays each block of lanes until all its games are over or wait for the caller, or for `most_steps`."""

    seed: int
    first_game: int
    games: int  # later ones are not recorded
    lanes: Uint8s
    blocks: int
    most_steps: int
    refills: int  # a lane whose game is over takes the next one; otherwise it falls idle
    progress: Int64s  # the games dealt, and the games recorded
    records: Uint32s  # [row, column]; the column is the game's, or without `refills` the lane's
    columns: int
    groups: int
    capture_squares: Int64s  # [game modulo groups, track square]
    brake: Uint8s


DEALT, RECORDED = range(2)
NO_LIMIT = 2**62  # of steps


class ExpertSeat(NamedTuple):
    """One kind of expert at the table."""

    weights: Int16s  # [slab, row, unit]
    slabs: int
    passes: int
    lookahead: int
    callers: int  # the set of the listed players, from 1, that it plays for


class Task(NamedTuple):
    """What the expert's part of the kernel is to do with the lanes of a request."""

    kind: int
    experts: Int64s  # [expert] of `ExpertSeat`. Only to PLAY are there several.
    expert_count: int
    rounds: int  # at most, each a call of the game's loop and the experts' answers
    patience: int  # the rolls after which no expert passes

    # The address of the game's loop, and its arguments
    game: int
    plan: Uint8s
    request: Uint8s
    stepped_plan: Uint8s
    scratch_requests: Uint8s  # [block]

    scratch: Uint8s  # SCRATCH_BLOCKS blocks of lanes, in which moves and rolls are tried
    inputs: Uint8s  # a block of `Inputs`
    candidates: Int16s  # the moves that are worth a look ahead
    rolls: int
    faces: Uint8s  # [roll, die]
    odds: Int32s  # [roll, own], of ALL_ROLLS
    chances: Int32s  # to EVALUATE: [block, side, lane]

    # To PRACTICE
    moments: Uint8s  # [moment, block] of `Inputs`
    first_moment: int  # counted from the first call on
    trace: int  # the λ of TD(λ), in 256ths
    least_error: int  # a smaller one is learned from only now and then, as if it were this large
    gradient: Int32s  # [slab, row, unit]
    errors_used: Int64s  # one number: the errors that were learned from


PLAY, EVALUATE, PRACTICE = range(3)
TRIAL, CANDIDATES, _, _, SCRATCH_BLOCKS = range(5)  # CANDIDATES is followed by a block for each roll of a look ahead
