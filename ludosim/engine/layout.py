"""The numbers that Python and the kernel exchange, and where each one stands."""

from typing import NamedTuple

from ludosim.rules.settings import MOST_ARMS
from ludosim.strategies.features import FEATURES

# Where a game with fewer than four pieces keeps the others: past every place, but a bonus short of wrapping.
PARKED = 200


class Plan(NamedTuple):
    """A game's settings as whole numbers. A switch is 0 or 1, and a set has one bit for each member."""

    players: int
    uneven_seats: int
    arm_length: int
    track: int
    lap: int
    center: int
    home: int
    last: int
    safe_squares: int
    parked: int
    pieces_needed: int
    roll_off: int
    dice: int
    entry_rolls: int
    entry_tries: int
    again_on_six: int
    again_on_doubles: int
    again_on_first_doubles: int
    again_on_capture: int
    again_on_home: int
    third_six_is_lost: int
    third_six_sends_back: int
    six_counts: int
    must_open_blockade: int
    must_enter: int
    must_clear_start: int
    must_capture: int
    one_per_color: int
    two_per_square: int
    blockades: int
    own_blockades_stop: int
    pairs_safe: int
    entry_evicts: int
    capture_bonus: int
    home_bonus: int
    bounces: int
    jump_in_stretch: int
    max_rolls: int

    # Who plays
    strategies: int  # distinct ones; 0 if all play at random
    seatings: int
    features_used: int
    anyone_passes: int

    # The turn in which every game begins
    mover: int
    turn_rolls: int
    sixes: int
    spare_die: int
    bonus: int
    extra_roll: int
    last_moved: int  # the piece's number from 1, or 0

    # What is sampled
    watched: int
    groups: int


# A strategy's row of weights has one for each feature, and then these.
PASS_WEIGHT, PASSES, WEIGHTS = range(len(FEATURES), len(FEATURES) + 3)

# The rows of the table of records, which has a column for each game. The first COUNTS are counted step by step.
ROLLS, TURNS, CAPTURES, DEAD_ROLLS, MOVES, CHOICES, LEAD_CHANGES, COUNTS = range(8)
COMEBACK, MARGIN, FIRST_PLAYER, WINNER, WAITS = range(COUNTS, COUNTS + 5)
RECORD_ROWS = WAITS + MOST_ARMS
NO_WINNER = MOST_ARMS
