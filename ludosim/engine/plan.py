"""What the kernel is told: a plan for each job, and a request for each call.

Each is passed as an array of 64-bit words, in the order of its fields. A switch is 0 or 1, a set has one bit for
each member, and an array goes by its address. A field that starts with `own_` is that of the handicapped player.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np

from ludosim.engine.layout import FIRST_DIE, LAST_DIE, PIECES, SUM
from ludosim.game.dice import face_limits
from ludosim.game.penalties import leaders_lost_to_third_six
from ludosim.rules.ruleset import Rules
from ludosim.rules.settings import FACES, KINDS, MOST_DICE, blockade_kinds, landing_on_pair, pieces_needed
from ludosim.rules.table import Table

Uint8s = Annotated[Any, "uint8"]
Int16s = Annotated[Any, "int16"]
Int32s = Annotated[Any, "int32"]
Uint32s = Annotated[Any, "uint32"]
Int64s = Annotated[Any, "int64"]
# Numbers that are 0 in most games. The shared kernels of `shapes.py` leave them out, so those games pay nothing.
Rare = Annotated[int, "rare"]
Regional = Annotated[int, "regional"]  # left out of the fastest only

RULINGS = ("shares", "sent_back", "forbidden")  # each goes before those to its left
SHARES, SENDS_BACK, FORBIDS = range(len(RULINGS))
PLAIN, SAFE, STRETCH = (1 << KINDS.index(kind) for kind in ("plain", "safe", "stretch"))

AS_SET: Any = None  # the value of the setting that has the field's name


def of_table(value: Callable[[Table], object]) -> Any:
    return value


def of_rules(value: Callable[[Rules], object]) -> Any:
    return lambda table: value(table.rules)


def of_own_rules(value: Callable[[Rules], object]) -> Any:
    return lambda table: value(table.own_rules[table.handicapped])


def bits(members: Iterable[int]) -> int:
    return sum(1 << member for member in set(members))


def _kinds_but(kinds: Sequence[str]) -> int:
    return bits(bit for bit, kind in enumerate(KINDS) if kind not in kinds)


def _has_uneven_seats(table: Table) -> bool:
    return len({(start - table.starts[at - 1]) % table.board.track for at, start in enumerate(table.starts)}) > 1


def _face_limits(table: Table) -> Any:
    """Those of a fair die are all 0."""
    own = table.own_rules[table.handicapped]
    limits = [face_limits(table.rules.die_weights), face_limits(own.die_weights) if table.handicap else None]
    return np.array([each or (0,) * (FACES - 1) for each in limits], np.uint32)


def _loaded(table: Table) -> int:
    own = table.own_rules[table.handicapped]
    return bool(face_limits(table.rules.die_weights)) | bool(table.handicap and face_limits(own.die_weights)) << 1


def _has_pity(table: Table) -> bool:
    return any(own.pity_rolls for own in table.own_rules)


def _offers(rules: Rules) -> int:
    return 1 + (FIRST_DIE if rules.dice == 1 else SUM if rules.entry_by_sum or rules.lone_piece == "sums" else LAST_DIE)


def _sum_is_own_move(rules: Rules) -> bool:
    return rules.dice == 2 and (rules.lone_piece == "sums" or (rules.entry_by_sum and rules.entry_advances))


def _steps_between_carries(rules: Rules) -> int:
    """No count gains 255 in so many steps. Captures come nearest: all 32 pieces, and one that entered in each step.

    A piece that restarts can fall twice. Where a turn can be undone, the same 28 pieces can fall in every step.
    """
    return 8 if rules.three_sixes == "undo" else 95 if rules.captured_to == "start" else 192


class Plan(NamedTuple):
    """A field that the table decides has, in place of a default, the way to its value. `make_plan` fills them all."""

    # Who plays
    strategies: int  # distinct ones; 0 if all play at random
    weights: Int16s  # [strategy, weight]
    features_used: int
    anyone_passes: int
    anyone_is_distinct: Rare
    anyone_slips: int  # makes mistakes
    asks: Rare  # the caller plays for someone
    stepped: int  # ... and for the moment for everyone, with forced moves too, and gives every roll its faces
    seatings: int
    listed_at: Uint8s  # [seating, player]

    watched: int  # the sampled measures are taken

    # How every game begins
    roll_off: int
    first_pieces: Uint8s  # [listed player, piece]
    first_turn: Uint8s  # [row]
    carried: int  # the rows that are needed, by their number among CARRIED_ROWS
    first_carried: Uint8s  # [listed player, row]
    rolls_before: int
    rounds_before: int
    has_dice: Rare  # all games have these, and not their own:
    generator: Uint32s
    lot: int

    # The board
    arm_length: int = AS_SET
    track: int = of_table(lambda table: table.board.track)
    skipped: int = AS_SET
    start_square: int = of_rules(lambda rules: max(rules.skipped, 1))  # the mover's, as `kernel/scratch.py` counts
    lap: int = of_table(lambda table: table.board.lap)
    center: int = of_table(lambda table: table.board.center)
    home: int = of_table(lambda table: table.board.home)
    last: int = of_table(lambda table: table.board.last)
    safe_squares: int = of_rules(lambda rules: bits(rules.safe_squares))
    parked: int = of_rules(lambda rules: PIECES - rules.pieces)
    jumps: Rare = of_rules(lambda rules: len(rules.jumps))
    near: Uint8s = of_rules(lambda rules: np.array(list(rules.jumps), np.uint8))
    far: Uint8s = of_rules(lambda rules: np.array(list(rules.jumps.values()), np.uint8))

    # The table
    players: int = of_table(lambda table: table.players)
    sides: int = of_table(lambda table: table.sides)
    partner: Rare = of_table(lambda table: table.partner_of(0))  # how many places on from a player; 0 without teams
    uneven_seats: int = of_table(_has_uneven_seats)
    starts: Uint8s = of_table(lambda table: np.array(table.starts, np.uint8))
    handicap: Rare = of_table(lambda table: bool(table.handicap))

    # Rolling
    dice: int = AS_SET
    most_dice: int = of_rules(lambda rules: MOST_DICE if rules.dice == 2 and rules.doubles_play_bottoms else rules.dice)
    offers: int = of_rules(_offers)
    enters_by_sum: int = of_rules(lambda rules: rules.dice == 2 and rules.entry_by_sum)
    sums: Rare = of_rules(lambda rules: rules.dice == 2 and rules.lone_piece == "sums")
    sum_is_own_move: Rare = of_rules(_sum_is_own_move)  # and not just the entry that a die would make
    loaded: Rare = of_table(_loaded)  # a bit for the others' dice, and one for the handicapped player's
    face_limits: Uint32s = of_table(_face_limits)  # [own, face]
    has_pity: Rare = of_table(_has_pity)
    pity_rolls: int = AS_SET
    own_pity_rolls: int = of_own_rules(lambda rules: rules.pity_rolls)
    pity_face: int = of_rules(lambda rules: max(rules.entry_rolls))
    own_pity_face: int = of_own_rules(lambda rules: max(rules.entry_rolls))
    entry_tries: int = AS_SET
    again_on_six: int = of_rules(lambda rules: "six" in rules.extra_roll_on)
    again_on_one: Rare = of_rules(lambda rules: "one" in rules.extra_roll_on)
    again_on_doubles: Regional = of_rules(lambda rules: "doubles" in rules.extra_roll_on)
    again_on_first_doubles: Regional = of_rules(lambda rules: "first_doubles" in rules.extra_roll_on)
    again_on_capture: int = of_rules(lambda rules: "capture" in rules.extra_roll_on)
    again_on_home: int = of_rules(lambda rules: "home" in rules.extra_roll_on)
    again_on_jump: Rare = of_rules(lambda rules: "jump" in rules.extra_roll_on)
    extra_roll_needs_move: Rare = AS_SET
    third_six_is_lost: int = of_rules(lambda rules: rules.three_sixes != "allowed")
    third_six_sends_back: Regional = of_rules(lambda rules: rules.three_sixes == "send_back")
    third_six_takes_leaders: Rare = of_rules(leaders_lost_to_third_six)  # so many
    third_six_undoes: Rare = of_rules(lambda rules: rules.three_sixes == "undo")
    third_doubles_are_lost: Rare = of_rules(lambda rules: rules.three_doubles != "allowed")
    third_doubles_send_back: int = of_rules(lambda rules: rules.three_doubles == "send_back")

    # Moving
    entry_rolls: int = of_rules(lambda rules: bits(rules.entry_rolls))
    own_entry_rolls: int = of_own_rules(lambda rules: bits(rules.entry_rolls))
    entry_advances: Rare = AS_SET
    six_counts: int = AS_SET
    may_pass: int = of_rules(lambda rules: not rules.must_move)
    must_open_blockade: int = of_rules(lambda rules: rules.must_open_blockade and rules.blockades != "none")
    doubles_open_blockade: Rare = of_rules(lambda rules: rules.doubles_open_blockade and rules.blockades != "none")
    must_enter: Regional = AS_SET
    must_clear_start: Regional = AS_SET
    must_capture: Regional = AS_SET
    one_per_color: int = of_rules(lambda rules: rules.square_holds == "one_per_color")
    two_per_square: int = of_rules(lambda rules: rules.square_holds == "two")
    no_stacks: Rare = of_rules(lambda rules: rules.square_holds != "one_per_color" and _kinds_but(rules.stacks_on))
    blockades: int = of_rules(lambda rules: rules.blockades != "none")
    own_blockades_stop: int = of_rules(lambda rules: rules.blockades == "everyone")
    no_blockades: Rare = of_rules(lambda rules: rules.blockades != "none" and _kinds_but(blockade_kinds(rules)))
    blockades_stay: Rare = of_rules(lambda rules: rules.blockades != "none" and not rules.blockades_travel)
    overtaking_barred: Rare = of_table(  # for so many players' pieces, from the mover on
        lambda table: {"anyone": 0, "other_colors": 1, "no_one": table.players}[table.rules.overtaking]
    )
    bounces: Regional = of_table(lambda table: table.board.bounces)
    jump_in_stretch: int = AS_SET
    locks: Rare = of_rules(lambda rules: rules.capture_to_finish)
    goes_round: Rare = of_table(lambda table: table.board.goes_round)

    # Capturing. With `has_prey`, not every opposing piece on an open square can be captured.
    has_prey: int = of_rules(lambda rules: rules.pairs_safe or rules.own_start_safe or rules.teams)
    pairs_safe: int = AS_SET
    own_start_safe: Rare = AS_SET
    guard_ruling: Rare = of_rules(lambda rules: RULINGS.index(rules.protected_landing))  # where a square protects
    pair_ruling: Rare = of_rules(lambda rules: RULINGS.index(landing_on_pair(rules)))  # ... and where only a pair does
    entry_evicts: Regional = of_table(lambda table: table.board.evicts)
    entry_captures: Rare = AS_SET
    captured_restart: Rare = of_rules(lambda rules: rules.captured_to == "start")
    captor_goes_home: Rare = AS_SET
    counts_captures: Rare = of_table(lambda table: table.counts_captures)
    capture_bonus: int = AS_SET
    home_bonus: int = AS_SET

    # Ending. With `goes_on`, a player's finishing may not be all that decides the game.
    pieces_needed: int = of_rules(lambda rules: pieces_needed(rules))
    own_pieces_needed: int = of_table(lambda table: table.pieces_needed[table.handicapped])
    goes_on: Rare = of_table(lambda table: table.rules.teams or table.ranks)
    ranks: Rare = of_table(lambda table: table.ranks)
    helps: Rare = of_rules(lambda rules: rules.teams and rules.finished_partner == "helps")
    places_needed: int = of_table(lambda table: table.places_needed)
    rounds: Rare = AS_SET
    home_points: int = AS_SET
    capture_points: int = AS_SET
    max_rolls: int = AS_SET
    steps_between_carries: int = of_rules(_steps_between_carries)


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
