"""Rules, tables and strategies for tests: by name, or drawn at random from all that is valid."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ludosim import InputError, Rules
from ludosim.coach.coach import ready_roster
from ludosim.engine.job import Job
from ludosim.game.position import Piece, check_position, has_finished, with_piece_at
from ludosim.game.state import opening_state
from ludosim.players.features import DISTINCT, FEATURES, PASS
from ludosim.players.player import as_mistakes, play_out
from ludosim.players.roster import Roster, stock_weights
from ludosim.players.weights import scale
from ludosim.rules.fields import named_values
from ludosim.rules.jumps import MOST_JUMPS
from ludosim.rules.presets import presets
from ludosim.rules.ruleset import as_rules
from ludosim.rules.settings import (
    FAIR_DIE,
    KINDS,
    LONGEST_TRACK,
    NEUTRAL,
    OWN_SETTINGS,
    SETTINGS,
    Settings,
    alternatives,
)
from ludosim.rules.table import Table

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"
LUDO = Rules()


def read_cases(name):
    return [json.loads(line) for line in (CASES / name).read_text(encoding="utf-8").splitlines()]


def job_for(rules, players=None, seed=0, seats=None, rotate=False, handicap=()):
    """`players` is a number of random players, or a list of strategies' names."""
    rules = as_rules(rules)
    names = players if isinstance(players, list) else ["random"] * (players or len(seats or range(rules.arms)))
    table = Table(rules, len(names), seats, handicap)
    roster = ready_roster(Roster(), ((name, table) for name in names)) if "expert" in names else Roster()
    return Job(table, tuple(roster.player(name, table) for name in names), rotate, seed)


def readable_game(job, number):
    return play_out(job.match(number), job.in_seats(number))


def random_rules(rng, **fixed):
    """A preset with a few changes, or every setting drawn afresh. Extremes come up often."""
    while True:
        drawn = _random_settings(rng) | fixed
        changed = SETTINGS if rng.random() < 0.6 else rng.sample(SETTINGS, rng.randint(1, 12))
        with suppress(InputError):
            rules = Rules(rng.choice(list(presets())), **{key: drawn[key] for key in {*changed, "max_rolls", *fixed}})
            Table(rules, 4 if rules.teams else 2)
            return rules


def random_weights(rng, rules):
    if rng.random() < 0.3:
        return scale(rng.choice(list(stock_weights().values())), rules)
    chosen = rng.sample(list(FEATURES), rng.randint(0, len(FEATURES)))
    # Few distinct sizes, so that ties are common.
    written = {name: rng.choice([-1, 1, rng.uniform(-1, 1)]) / FEATURES[name].most for name in chosen}
    written |= {PASS: rng.choice([0, rng.uniform(-1, 1)])} if rng.random() < 0.5 else {}
    return scale(written | {DISTINCT: rng.random() < 0.3})


def random_table(rng, **fixed):
    rules = random_rules(rng, **fixed)
    while True:
        players = rng.randint(2, rules.arms)
        seats = sorted(rng.sample(range(1, rules.arms + 1), players)) if rng.random() < 0.5 else None
        own = _random_settings(rng)
        handicap = {key: own[key] for key in rng.sample(OWN_SETTINGS, rng.choice([0, 0, 0, 1, 3]))}
        with suppress(InputError):
            return Table(rules, players, seats, handicap)


def random_job(rng, **fixed):
    table = random_table(rng, **fixed)
    minds = [random_weights(rng, table.rules) for _ in range(rng.choice([0, 1, table.players]))] or [scale({})]
    minds = [replace(each, mistakes=as_mistakes(rng.choice([0, 0, 0, 0.3, 1]))) for each in minds]
    weights = tuple(minds[player % len(minds)] for player in range(table.players))
    return Job(table, weights, rotate=rng.random() < 0.5, seed=rng.getrandbits(64))


def crowded_state(rng, table):
    """A valid state, reachable or not, with the pieces heaped on a few squares and in the stretches."""
    board, jumps = table.board, [square - 1 for pair in table.rules.jumps.items() for square in pair]
    squares = [rng.choice(table.starts), rng.randrange(board.track), board.lap - 1, *rng.sample(jumps, len(jumps))[:2]]
    squares = [(square - behind) % board.track for square in squares for behind in (0, rng.randint(1, 6))]
    position = ((0,) * table.rules.pieces,) * table.players
    for player in range(table.players):
        on_track = [at for square in squares if board.on_track(at := table.progress_at(player, square))]
        near_home = [max(board.last - rng.randint(0, 5), 1) for _ in range(2)]
        places = rng.choice([[0, *on_track], near_home, [0, *on_track, *near_home]])
        for number in range(table.rules.pieces):
            with suppress(InputError):
                last = position[player][number - 1]  # often the same square again, for pairs
                tried = with_piece_at(position, Piece(player, number), rng.choice([last, *rng.choices(places, k=2)]))
                check_position(table, tried)
                position = position if has_finished(table, tried, 0) else tried
    return opening_state(table, 0, position, tuple(rng.choice([0, 0, 1, 255, 300]) for _ in position))


def _random_settings(rng):
    """A setting is drawn from its declared range, unless it depends on others or would swamp the rest."""

    def between(low, high):
        return rng.choice([low, high, rng.randint(low, high), rng.randint(low, high)])

    def some(values, chance):
        return [value for value in values if rng.random() < chance]

    def declared(key):
        bounds = [getattr(entry, end) for end in ("ge", "le") for entry in fields[key].metadata if hasattr(entry, end)]
        value = between(*bounds) if bounds else rng.choice(list(alternatives(LUDO, key)))
        return rng.choice([NEUTRAL[key], value])

    fields = Settings.model_fields
    arms = between(2, 8)
    # Short arms crowd the board, which is where rules meet.
    arm_length = between(4, rng.choice([7, min(25, LONGEST_TRACK // arms)]))
    skipped, pieces = between(0, arm_length - 1), rng.choice([1, 2, 3, 4, 4, 4])
    lap, stretch = arms * arm_length - skipped, between(1, 12)
    nears = rng.sample(range(2, lap + 1), min(between(0, rng.choice([0, 4, MOST_JUMPS])), lap - 1))
    return {key: declared(key) for key in SETTINGS} | {
        "arms": arms,
        "arm_length": arm_length,
        "skipped": skipped,
        "home_stretch": stretch,
        "safe_squares": some(range(arm_length), rng.choice([0, 0.2, 0.5])),
        "pieces": pieces,
        "pieces_out": rng.choice([0, between(0, pieces)]),
        "pieces_to_win": rng.choice(["all", between(1, pieces)]),
        "square_holds": rng.choice(named_values(Settings, "square_holds")),
        "blockades": rng.choice(named_values(Settings, "blockades")),
        "stacks_on": rng.choice([KINDS, some(KINDS, 0.5) or KINDS]),
        "entry_rolls": some(range(1, 7), 0.4) or [6],
        "extra_roll_on": some(named_values(Settings, "extra_roll_on"), 0.4),
        "capture_bonus": between(0, rng.choice([6, 40])),
        "home_bonus": between(0, rng.choice([6, 40])),
        "max_rolls": rng.choice([between(1, 60), 300, 300, 500]),
        "jumps": {near: rng.choice([near, max(near - 3, 1), between(1, lap + stretch + 1)]) for near in nears},
        "overtaking": rng.choice([NEUTRAL["overtaking"], declared("overtaking")]),
        "pity_rolls": between(0, rng.choice([0, 3, 60])),
        "die_weights": rng.choice([FAIR_DIE, FAIR_DIE, [rng.choice([0, 1, 1, 2, 100]) for _ in FAIR_DIE]]),
        "places": rng.choice([1, 1, 2, between(1, 7), "all"]),
        "rounds": rng.choice([0, 0, 0, between(1, 30), between(1, 1000)]),
    }
