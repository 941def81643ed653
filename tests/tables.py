"""Rules, tables and strategies for tests: by name, or drawn at random from all that is valid."""

import json
from contextlib import suppress
from pathlib import Path

from ludosim import InputError, Rules
from ludosim.engine.job import Job
from ludosim.game.position import Piece, check_position, with_piece_at
from ludosim.rules.fields import named_values
from ludosim.rules.presets import presets
from ludosim.rules.ruleset import as_rules
from ludosim.rules.settings import LONGEST_TRACK, SETTINGS, Settings
from ludosim.rules.table import Table
from ludosim.strategies.features import FEATURES, PASS
from ludosim.strategies.stock import find_strategy, stock_weights
from ludosim.strategies.weights import scale

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"


def read_cases(name):
    return [json.loads(line) for line in (CASES / name).read_text(encoding="utf-8").splitlines()]


def job_for(rules, players=None, seed=0, seats=None, rotate=False):
    """`players` is a number of random players, or a list of strategies' names."""
    rules = as_rules(rules)
    names = players if isinstance(players, list) else ["random"] * (players or len(seats or range(rules.arms)))
    weights = tuple(find_strategy(name, rules.preset).weights for name in names)
    return Job(Table(rules, len(names), seats), weights, rotate, seed)


def random_rules(rng, **fixed):
    """A preset with a few changes, or every setting drawn afresh. Extremes come up often."""
    while True:
        drawn = _random_settings(rng) | fixed
        changed = SETTINGS if rng.random() < 0.6 else rng.sample(SETTINGS, rng.randint(1, 8))
        try:
            return Rules(rng.choice(list(presets())), **{key: drawn[key] for key in {*changed, "max_rolls"}})
        except InputError:
            continue


def random_weights(rng):
    if rng.random() < 0.3:
        return scale(rng.choice(list(stock_weights().values())))
    chosen = rng.sample(list(FEATURES), rng.randint(0, len(FEATURES)))
    # Few distinct sizes, so that ties are common.
    written = {name: rng.choice([-1, 1, rng.uniform(-1, 1)]) / FEATURES[name].most for name in chosen}
    return scale(written | ({PASS: rng.choice([0, rng.uniform(-1, 1)])} if rng.random() < 0.5 else {}))


def random_job(rng, **fixed):
    rules = random_rules(rng, **fixed)
    players = rng.randint(2, rules.arms)
    seats = sorted(rng.sample(range(1, rules.arms + 1), players)) if rng.random() < 0.5 else None
    minds = rng.choice([[scale({})], [random_weights(rng)], [random_weights(rng) for _ in range(players)]])
    weights = tuple(minds[player % len(minds)] for player in range(players))
    return Job(Table(rules, players, seats), weights, rotate=rng.random() < 0.5, seed=rng.getrandbits(64))


def crowded_position(rng, table):
    """A valid position, reachable or not, with the pieces heaped on a few squares and in the stretches."""
    squares = [rng.choice(table.starts), rng.randrange(table.board.track)]
    squares += [(square - rng.randint(1, 6)) % table.board.track for square in squares]
    position = ((0,) * table.rules.pieces,) * table.players
    for player in range(table.players):
        on_track = [at for square in squares if table.board.on_track(at := table.progress_at(player, square))]
        near_home = [max(table.board.last - rng.randint(0, 5), 1) for _ in range(2)]
        places = rng.choice([[0, *on_track], near_home, [0, *on_track, *near_home]])
        for number in range(table.rules.pieces):
            with suppress(InputError):
                check_position(table, tried := with_piece_at(position, Piece(player, number), rng.choice(places)))
                position = tried
    return position


def _random_settings(rng):
    def between(low, high):
        return rng.choice([low, high, rng.randint(low, high), rng.randint(low, high)])

    def some(values, chance):
        return [value for value in values if rng.random() < chance]

    arms = between(2, 8)
    # Short arms crowd the board, which is where rules meet.
    arm_length = between(4, rng.choice([7, min(25, LONGEST_TRACK // arms)]))
    pieces = rng.choice([1, 2, 3, 4, 4, 4])
    drawn = {
        "arms": arms,
        "arm_length": arm_length,
        "skipped": between(0, arm_length - 1),
        "home_stretch": between(1, 12),
        "safe_squares": some(range(arm_length), rng.choice([0, 0.2, 0.5])),
        "pieces": pieces,
        "pieces_out": rng.choice([0, between(0, pieces)]),
        "pieces_to_win": rng.choice(["all", between(1, pieces)]),
        "dice": between(1, 2),
        "entry_rolls": some(range(1, 7), 0.4) or [6],
        "entry_tries": between(1, 6),
        "extra_roll_on": some(named_values(Settings, "extra_roll_on"), 0.5),
        "six_counts": between(6, 12),
        "capture_bonus": between(0, rng.choice([6, 40])),
        "home_bonus": between(0, rng.choice([6, 40])),
        "max_rolls": rng.choice([between(1, 60), 300, 300, 600]),
    }
    return {key: rng.choice(named_values(Settings, key) or [True, False]) for key in SETTINGS} | drawn
