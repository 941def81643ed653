"""How strong `expert` is, how honest its chances are. Only the times vary."""

import json
import random
import statistics
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from time import process_time

import numpy as np
import yaml

from benchmarks.figures import Figure
from benchmarks.solver import solve
from ludosim.analysis.methods import ELO
from ludosim.coach.coach import ready_roster
from ludosim.engine import layout
from ludosim.engine.blocks import Blocks
from ludosim.engine.bots import Bot
from ludosim.engine.experts import chances_in
from ludosim.engine.job import Job
from ludosim.engine.play import make_request, play_games, ready_call
from ludosim.players.network import CERTAIN
from ludosim.players.player import Player
from ludosim.players.roster import EXPERT, TUNED, Roster, stock_strategies
from ludosim.players.weights import scale
from ludosim.rules.ruleset import Rules, in_short
from ludosim.rules.table import Table
from ludosim.runs.dispatch import tally_jobs
from ludosim.runs.observer import Observer
from ludosim.runs.workers import worker_pool
from tests.tables import random_table

SOLVED = "ludo-german:first_player=first_seat"  # for two, by limarman/Mensch-Aergere-Dich-Nicht
GREEDY = scale({"capture": 1000, "progress": 1})
OPPONENTS = yaml.safe_load(Path(__file__).with_name("opponents.yaml").read_text("utf-8"))
# Rules, players, and the least wins against the fixed opponent.
CONTESTS = ("ludo-indian", 2, 61), ("parchis", 4, 32), ("ludo", 4, 30), ("ludo-quick", 4, 31.5), ("ludo-british", 4, 28)
ENDINGS: tuple[dict[str, object], ...] = (
    {"rounds": 0, "places": 1, "teams": False},
    {"teams": True},
    {"places": "all", "rounds": 0},
    {"rounds": 25},
    {"finish": "home_stretch", "rounds": 0},
)
RULE_SETS, GAMES = 40, 100_000


def strength() -> Iterator[Figure]:
    for rules, players, least in CONTESTS:
        table = Table(Rules(rules), players)
        fixed = scale(OPPONENTS[rules], table.rules)
        yield Figure(f"`{rules}` for {players}: `expert`", wins(table, EXPERT, fixed, GAMES), "%", least=least)
        yield Figure("... `tuned`", wins(table, TUNED, fixed, GAMES), "%")
    table = Table(Rules("ludo-quick"), 2)
    elos = [elo(table, wins(table, f"expert:seed={seed}", "mixed", GAMES)) for seed in range(6)]
    yield Figure(
        "`ludo-quick` for 2, over `mixed`: the range of six runs of the learning", max(elos) - min(elos), " Elo"
    )


def lookahead() -> Iterator[Figure]:
    table, looking = Table(Rules("ludo-indian"), 2), "expert:lookahead=1"
    yield Figure(
        f"`ludo-indian` for 2: `{looking}` against `expert`", wins(table, looking, EXPERT, GAMES), "%", least=53
    )
    slowdown = statistics.median(_seconds(table, looking, 500) / _seconds(table, EXPERT, 5000) for _ in range(3))
    yield Figure("... the time of a game between two of them, against two `expert`", slowdown, most=12)
    table = Table(Rules(SOLVED), 2)
    for name, least in (EXPERT, None), ("expert:practice=1M", None), ("expert:practice=1M:lookahead=1", 69):
        label = f"`{SOLVED}` for 2, where perfect play wins 69.39%: `{name}`" if name == EXPERT else f"... `{name}`"
        yield Figure(label, wins(table, name, GREEDY, 2 * GAMES, rotate=False), "%", least=least)


def solved() -> Iterator[Figure]:
    for pieces, published in (1, 53.07), (2, 50.92):
        table = Table(Rules(SOLVED, pieces=pieces, home_stretch=pieces), 2)
        perfect = solve(table.rules)
        first = 100 * perfect.wins(first=True)
        if round(first, 2) != published:
            raise RuntimeError(f"the solver gives {first}% where {published}% is published")
        yield Figure(f"`{':'.join(in_short(table.rules))}`: the first of two perfect players", first, "%", digits=4)
    bot = Bot("perfect", function=perfect.play)
    yield Figure("... `expert` against perfect play", wins(table, EXPERT, bot, 5 * GAMES), "%")
    table = Table(Rules("ludo-28:pieces=2"), 2)
    best = solve(table.rules, against_random=True)
    yield Figure("`ludo-28:pieces=2`: the best play against `random`", 50 * (best.wins(True) + best.wins(False)), "%")
    for name in EXPERT, TUNED:
        yield Figure(f"... `{name}`", wins(table, name, "random", 5 * GAMES), "%")


def honesty() -> Iterator[Figure]:
    for rules, players in ("ludo-indian", 2), ("parchis", 4), ("ludo", 4):
        table = Table(Rules(rules), players)
        said, won = _forecasts(table, player(EXPERT, table))
        tenths = np.rint(10 * said)
        gap = max(abs(won[tenths == tenth].mean() - said[tenths == tenth].mean()) for tenth in range(1, 10))
        yield Figure(f"`{rules}` for {players}: the largest gap between chances and wins", 100 * gap, " points", most=2)


def any_rules() -> Iterator[Figure]:
    """Every stock strategy tries, and the best is measured afresh, or the maximum would be mostly luck."""
    gains, stalls = [], []
    for table in playable_tables(RULE_SETS):
        rivals = [name for name in stock_strategies() if name != EXPERT]
        best = max(rivals, key=lambda name: wins(table, name, EXPERT, 840, seed=2))
        gains.append(wins(table, best, EXPERT, 8400) - 100 * table.fair_share)
        stalls.append(100 * (_unfinished(table, EXPERT) - _unfinished(table, "mixed")))
        print(f"{gains[-1]:+.2f} {best}, {stalls[-1]:+.1f} unfinished:", table.seats, json.dumps(in_short(table.rules)))
    label = f"{RULE_SETS} random rule sets: a stock strategy's most over a fair share"
    yield Figure(label, max(gains), " points", most=1.5)
    yield Figure("... its median", float(np.median(gains)), " points")
    yield Figure("... the most games that experts leave unfinished, beyond `mixed`", max(stalls), " points", most=1)


def _forecasts(table: Table, expert: Player) -> tuple[np.ndarray, np.ndarray]:
    """Every side's chance at moments all through the experts' games, and whether that side won."""
    job, blocks = Job(table, (expert,) * table.players, False, 1), Blocks.for_games(2**15)
    request = make_request(job, range(blocks.size), blocks, refills=False)
    play_on, said, lanes = ready_call(job, request._replace(most_steps=21)), [], []
    while (playing := np.flatnonzero(blocks.lanes.turn[:, layout.STATUS].ravel() != layout.IDLE)).size:
        play_on()
        playing = np.intersect1d(playing, np.flatnonzero(blocks.lanes.turn[:, layout.STATUS].ravel() != layout.IDLE))
        said.append(chances_in(job, job.plan, request)[playing] / CERTAIN)
        lanes.append(playing)
    winners = request.records[layout.WINNER, np.concatenate(lanes)]
    return np.concatenate(said), winners[:, None] == np.arange(table.sides)


def playable_tables(count: int) -> Iterator[Table]:
    """Those on which `mixed` has choices to make, and ends its games."""
    rng = random.Random(2026)
    for _, ending in zip(range(count), cycle(ENDINGS)):
        while True:
            drawn = random_table(rng, max_rolls=3000, **ending)  # type: ignore[no-untyped-call]
            table = Table(drawn.rules, seats=drawn.seats)
            mixed = player("mixed", table)
            records = play_games(Job(table, (mixed,) * table.players, False, 0), range(500)).table
            if records[layout.CHOICES].any() and (records[layout.WINNER] != layout.UNFINISHED).all():
                yield table
                break


def player(strategy: str | Player, table: Table) -> Player:
    if isinstance(strategy, Player):
        return strategy
    return ready_roster(Roster(), [(strategy, table)]).player(strategy, table)


def wins(
    table: Table, one: str | Player, others: str | Player, games: int, seed: int = 1, rotate: bool = True
) -> float:
    """In percent."""
    job = Job(table, table.by_side([player(one, table), *[player(others, table)] * table.sides]), rotate, seed)
    with worker_pool(None, None, Observer()) as workers:
        (tally,) = tally_jobs([job], games, workers, Observer())
    return 100 * int(tally.by_group("wins_by_player", table.players)[0].sum()) / games


def elo(table: Table, percent: float) -> float:
    return float(ELO * np.log(percent * (table.sides - 1) / (100 - percent)))


def _unfinished(table: Table, strategy: str) -> float:
    winners = play_games(Job(table, (player(strategy, table),) * table.players, False, 3), range(500)).table[
        layout.WINNER
    ]
    return float(np.mean(winners == layout.UNFINISHED))


def _seconds(table: Table, strategy: str, games: int) -> float:
    """Of processor time, for one game."""
    job, began = Job(table, (player(strategy, table),) * table.players, False, 1), process_time()
    play_games(job, range(games))
    return (process_time() - began) / games
