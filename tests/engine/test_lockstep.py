"""The fast engine plays the very games that the readable one does."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from ludosim.engine import layout
from ludosim.engine.opening import Opening
from ludosim.engine.play import play_games
from ludosim.game.drama import Drama, drama_of
from ludosim.game.match import Match
from ludosim.game.notation import read_state, write_state
from ludosim.game.record import Record, record_of
from ludosim.game.state import UNFINISHED
from ludosim.players.features import FEATURES
from ludosim.players.player import play_out, take_step
from ludosim.players.weights import scale
from ludosim.rules.presets import presets
from tests.tables import crowded_state, job_for, random_job, readable_game

COUNTED = (layout.ROLLS, layout.TURNS, layout.CAPTURES, layout.DEAD_ROLLS, layout.MOVES, layout.CHOICES)
LATER = (layout.LATER_ROLLS, layout.LATER_MOVES)
DRAMATIC = (layout.LEAD_CHANGES, layout.LATE_LEAD_CHANGES, layout.COMEBACK, layout.MARGIN)


def kernel_record(job, column):
    """Where the table does not rank, the kernel gives only the winner."""
    table, result = job.table, UNFINISHED
    if column[layout.WINNER] != layout.UNFINISHED:
        places = tuple(column[layout.PLACES : layout.PLACES + table.sides])
        assert not table.ranks or places[column[layout.WINNER]] == 1
        result = places if table.ranks else column[layout.WINNER]
    counts, waits = (column[row] for row in COUNTED + LATER), tuple(column[layout.WAITS : layout.WAITS + table.players])
    return Record(
        result, column[layout.FIRST_PLAYER], *counts, waits, bool(column[layout.TIED]), column[layout.WINNERS_HOME]
    )


def readable_record(match):
    record = record_of(match)
    return record if match.table.ranks or record.result == UNFINISHED else record._replace(result=match.state.winner)


def assert_lockstep(job, games, checked=None):
    """Plays `games` on the kernel, watched and not, and compares those in `checked` with the readable game."""
    plain, watched = play_games(job, games), play_games(job, games, watched=True, groups=len(games))
    for number in checked or games:
        match = readable_game(job, number)
        column = watched.table[:, number - games.start].tolist()
        assert kernel_record(job, column) == readable_record(match), (number, job)
        assert kernel_record(job, plain.table[:, number - games.start].tolist()) == readable_record(match), (
            number,
            job,
        )
        squares = +Counter(dict(enumerate(watched.capture_squares[number % len(games)].tolist())))
        if match.state.winner is None:
            assert not squares, (number, job)
        else:
            assert Drama(*(column[row] for row in DRAMATIC), squares) == drama_of(match), (number, job)


@pytest.mark.parametrize("batch", range(12))
def test_random_settings_tables_and_weights(batch):
    rng = random.Random(batch)
    for _ in range(35):
        first = rng.choice([0, rng.randrange(10**12)])
        games = range(first, first + 130)  # most of these are dealt into a lane that another game has left
        assert_lockstep(random_job(rng), games, rng.sample(games, 2))


@pytest.mark.parametrize("strategy", ["random", "expert"])
@pytest.mark.parametrize("preset", presets())
def test_presets(preset, strategy):
    for players in 2, 3, 4:
        assert_lockstep(job_for(preset, [strategy] * players, seed=players), range(2))


@pytest.mark.parametrize(
    "rules, seats",
    [
        ("parchis-traditional:arms=8:capture_bonus=40:home_bonus=40:home_stretch=12:six_counts=12", None),
        ("parchis:arms=8:skipped=0:home_stretch=12:dice=2:overshoot=bounce", [1, 2, 8]),
        ("ludo:arms=7:arm_length=19:skipped=18:pieces=1", [1, 7]),
        ("ludo-british:arms=2:arm_length=4:skipped=3:home_stretch=1:overshoot=bounce:six_counts=12", None),
        ("ludo:arms=5:arm_length=25:safe_squares=0,24:pieces=2", [2, 3, 5]),
        (
            "parchis:arms=8:skipped=0:capture_to_finish=true:capture_bonus=40:overtaking=no_one:jumps=136-1,2-144",
            [1, 8],
        ),
        ("ludo-indian:arms=8:arm_length=5:safe_squares=0:pieces=2:teams=true:finished_partner=helps:places=all", None),
        ("ludo-points:arms=8:arm_length=9:rounds=1:home_points=200:capture_points=100", None),
    ],
)
def test_extremes(rules, seats):
    job = job_for(f"{rules}:max_rolls=2000", seats=seats)
    assert_lockstep(job, range(3))
    everything = scale({name: (-1) ** index / f.most for index, (name, f) in enumerate(FEATURES.items())})
    assert_lockstep(replace(job, players=(everything,) * job.table.players), range(2))


def test_a_long_game_keeps_counts_beyond_16_bits():
    # Each roll is played by two moves, which bounce to where they began, and earns another.
    job = job_for(
        "ludo:pieces=1:dice=2:overshoot=bounce:extra_roll_on=doubles:die_weights=0,1,0,0,0,0:max_rolls=60000", 2
    )
    job = replace(job, opening=Opening(read_state(job.table, "56/0")))
    column = play_games(job, range(1)).table[:, 0].tolist()
    assert kernel_record(job, column)[:8] == (UNFINISHED, 0, 60_000, 1, 0, 0, 120_000, 0)


def test_captures_that_are_undone_again_and_again_are_all_counted():
    rules = "ludo-british:arms=8:pieces=4:blockades=none:three_sixes=undo:die_weights=0,0,0,0,0,1:max_rolls=2400"
    job = job_for(rules, ["aggressive"] * 8)
    # All 28 opposing pieces stand 6 ahead of the first player's, and theirs have no better move than to enter.
    heap = ["0,0,0,1", *(",".join([str(job.table.progress_at(player, 6))] * 4) for player in range(1, 8))]
    job = replace(job, opening=Opening(read_state(job.table, "/".join(heap))))
    assert_lockstep_from(job, games=1)
    assert play_games(job, range(1)).table[layout.CAPTURES, 0] >= 28 * 100


@pytest.mark.parametrize("feature", FEATURES)
def test_each_feature_alone_at_its_largest_weight(feature):
    rules = "ludo-danish:dice=2:blockades=opponents:capture_to_finish=true:rounds=25:home_points=200:capture_points=100"
    job = job_for(rules, 3)
    for sign in 1, -1:
        assert_lockstep(replace(job, players=(scale({feature: sign * 1e300}),) * 3), range(2))


def assert_lockstep_from(job, games):
    table = play_games(job, range(games)).table
    for number in range(games):
        fast, readable = kernel_record(job, table[:, number].tolist()), readable_record(readable_game(job, number))
        # These mean nothing in a game that is joined late.
        late = {"waits": (), "later_rolls": 0, "later_moves": 0}
        assert fast._replace(**late) == readable._replace(**late), (write_state(job.opening.state), job)


@pytest.mark.parametrize("batch", range(6))
def test_a_state_that_is_written_and_read_back_plays_on_as_the_unbroken_game_does(batch):
    rng = random.Random(batch)
    for _ in range(25):
        job = replace(random_job(rng), rotate=False)
        unbroken, moments = job.match(0), []
        while not unbroken.state.over:
            moments.append((unbroken.state, unbroken.dice))
            take_step(unbroken, job.players[unbroken.state.turn.player])
        assert read_state(job.table, write_state(unbroken.state)) == unbroken.state
        ending = readable_record(unbroken)[:3]
        for state, dice in rng.sample(moments, min(len(moments), 25)):
            read = read_state(job.table, write_state(state))
            assert read == state
            resumed = replace(job, opening=Opening(read, dice))
            column = play_games(resumed, range(1)).table[:, 0].tolist()
            assert kernel_record(job, column)[:3] == ending, (write_state(state), job)
        assert play_out(Match(read, dice), job.players).state == unbroken.state


@pytest.mark.parametrize("batch", range(5))
def test_short_games_from_crowded_positions(batch):
    """Rules that meet only in a crowd, such as a bounce onto a blockade, hardly ever come up in whole games."""
    rng = random.Random(batch)
    for _ in range(150):
        job = random_job(rng, max_rolls=12)
        assert_lockstep_from(replace(job, rotate=False, opening=Opening(crowded_state(rng, job.table))), games=5)
