"""The fast engine plays the very games that the readable one does."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from ludosim.engine import layout
from ludosim.engine.job import Opening
from ludosim.engine.play import play_games
from ludosim.game.bots import take_step
from ludosim.game.match import Match, Turn
from ludosim.game.record import Drama, Record, drama_of, play_out, record_of
from ludosim.rules.presets import presets
from ludosim.strategies.features import FEATURES
from ludosim.strategies.weights import scale
from tests.tables import crowded_position, job_for, random_job

COUNTED = (layout.ROLLS, layout.TURNS, layout.CAPTURES, layout.DEAD_ROLLS, layout.MOVES, layout.CHOICES)


def seated_weights(job, number):
    return [job.players[listed] for listed in job.seated(number)]


def kernel_record(job, column):
    winner = None if column[layout.WINNER] == layout.NO_WINNER else column[layout.WINNER]
    waits = tuple(column[layout.WAITS : layout.WAITS + job.table.players])
    return Record(winner, column[layout.FIRST_PLAYER], *(column[row] for row in COUNTED), waits)


def assert_lockstep(job, games, checked=None):
    """Plays `games` on the kernel, watched and not, and compares those in `checked` with the readable game."""
    plain, watched = play_games(job, games), play_games(job, games, watched=True, groups=len(games))
    for number in checked or games:
        match = play_out(Match(job.table, job.seed, number), seated_weights(job, number))
        context = f"game {number} of {job}, seats {job.table.seats}, {job.table.rules!r}"
        column = watched.table[:, number - games.start].tolist()
        assert kernel_record(job, column) == record_of(match), context
        assert kernel_record(job, plain.table[:, number - games.start].tolist()) == record_of(match), context
        squares = +Counter(dict(enumerate(watched.capture_squares[number % len(games)].tolist())))
        if match.winner is None:
            assert not squares, context
        else:
            drama = Drama(column[layout.LEAD_CHANGES], column[layout.COMEBACK], column[layout.MARGIN], squares)
            assert drama == drama_of(match), context


@pytest.mark.parametrize("batch", range(20))
def test_random_settings_tables_and_weights(batch):
    rng = random.Random(batch)
    for _ in range(35):
        first = rng.choice([0, rng.randrange(10**12)])
        games = range(first, first + 200)  # most of these are dealt into a lane that another game has left
        assert_lockstep(random_job(rng), games, rng.sample(games, 3))


@pytest.mark.parametrize("strategy", ["random", "expert"])
@pytest.mark.parametrize("preset", presets())
def test_presets(preset, strategy):
    for players in 2, 3, 4:
        assert_lockstep(job_for(preset, [strategy] * players, seed=players), range(4))


@pytest.mark.parametrize(
    "rules, seats",
    [
        ("parchis-traditional:arms=8:capture_bonus=40:home_bonus=40:home_stretch=12:six_counts=12", None),
        ("parchis:arms=8:skipped=0:home_stretch=12:dice=2:overshoot=bounce", [1, 2, 8]),
        ("ludo:arms=7:arm_length=19:skipped=18:pieces=1", [1, 7]),
        ("ludo-british:arms=2:arm_length=4:skipped=3:home_stretch=1:overshoot=bounce:six_counts=12", None),
        ("ludo:arms=5:arm_length=25:safe_squares=0,24:pieces=2", [2, 3, 5]),
    ],
)
def test_extremes(rules, seats):
    job = job_for(f"{rules}:max_rolls=2000", seats=seats)
    assert_lockstep(job, range(3))
    everything = scale({name: (-1) ** index / f.most for index, (name, f) in enumerate(FEATURES.items())})
    assert_lockstep(replace(job, players=(everything,) * job.table.players), range(2))


def test_a_game_that_reaches_60000_rolls_keeps_counts_beyond_16_bits():
    crowded = "ludo:arms=8:arm_length=8:dice=2:entry_rolls=1,2,3,4,5,6:must_enter=true:must_capture=true"
    job = job_for(f"{crowded}:max_rolls=60000")
    table = play_games(job, range(1)).table
    assert (table[layout.ROLLS, 0], table[layout.WINNER, 0]) == (60_000, layout.NO_WINNER)
    assert table[layout.MOVES, 0] > 2**16
    assert kernel_record(job, table[:, 0].tolist()) == record_of(play_out(Match(job.table, job.seed), job.players))


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("feature", FEATURES)
def test_each_feature_alone_at_its_largest_weight(feature, sign):
    job = job_for("parchis-traditional:arm_length=13:dice=2:pieces_to_win=2", 3)
    assert_lockstep(replace(job, players=(scale({feature: sign * 1e300}),) * 3), range(2))


def assert_lockstep_from(job, opening, games):
    table = play_games(replace(job, opening=opening), range(games)).table
    for number in range(games):
        match = Match(job.table, job.seed, number, opening.position, opening.turn.player)
        match.continue_from(replace(opening.turn))
        readable = record_of(play_out(match, seated_weights(job, number)))
        fast = kernel_record(job, table[:, number].tolist())
        # A wait for the first entry means nothing in a game that is joined late.
        assert fast._replace(waits=()) == readable._replace(waits=()), (opening, job, job.table.rules)


def test_games_taken_up_in_the_middle_of_a_turn():
    rng = random.Random(1)
    for _ in range(200):
        job = random_job(rng)
        match = Match(job.table, job.seed)
        for _ in range(rng.randrange(150)):
            if not match.over:
                take_step(match, job.players[match.turn.player])
        if not match.over:
            assert_lockstep_from(job, Opening(match.position, replace(match.turn, dice=match.turn.dice[:1])), games=1)


@pytest.mark.parametrize("batch", range(8))
def test_short_games_from_crowded_positions(batch):
    """Rules that meet only in a crowd, such as a bounce onto a blockade, hardly ever come up in whole games."""
    rng = random.Random(batch)
    for _ in range(150):
        job = random_job(rng, max_rolls=12)
        assert_lockstep_from(job, Opening(crowded_position(rng, job.table), Turn(0)), games=6)
