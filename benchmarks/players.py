"""How strong `expert` is, how honest its chances are, and what learning costs. Only the times vary."""

import random
import time
from collections.abc import Iterator
from itertools import cycle

import numpy as np

from benchmarks.figures import Figure
from benchmarks.solver import solve
from ludosim.coach.coach import DEFAULT_PRACTICE, ready_roster
from ludosim.engine.practice import Practice
from ludosim.engine import layout
from ludosim.engine.blocks import Blocks
from ludosim.engine.bots import Bot
from ludosim.engine.experts import judge
from ludosim.engine.job import Job
from ludosim.engine.machine_code import compile_own
from ludosim.engine.play import make_request, play_games, ready_call
from ludosim.players.expert import Expert
from ludosim.players.network import CERTAIN
from ludosim.players.player import Player
from ludosim.players.roster import EXPERT, TUNED, Roster, stock_strategies
from ludosim.rules.ruleset import Rules, in_short
from ludosim.rules.table import Table
from ludosim.runs.dispatch import tally_jobs
from ludosim.runs.observer import Observer
from ludosim.runs.workers import worker_pool
from tests.tables import random_table

SOLVED = "ludo-german:first_player=first_seat"  # for two, by limarman/Mensch-Aergere-Dich-Nicht
ROSTER = Roster({"practised": {"base": EXPERT, "practice": 1_000_000}, "greedy": {"capture": 1000, "progress": 1}})
# Rules, players, the rivals, and the least wins by default and with long practice.
CONTESTS = (
    ("ludo-indian", 2, TUNED, 58, 62),
    ("parchis", 4, TUNED, 28.5, 31.5),
    ("ludo", 4, TUNED, 26, 28.5),
    ("ludo-quick", 4, TUNED, 29, 32.5),
    (SOLVED, 2, "greedy", 65.5, 68),
)
ENDINGS: tuple[dict[str, object], ...] = (
    {"rounds": 0, "places": 1, "teams": False},
    {"teams": True},
    {"places": "all", "rounds": 0},
    {"rounds": 25},
    {"finish": "home_stretch", "rounds": 0},
)
RULE_SETS, GAMES = 20, 200_000


def strength() -> Iterator[Figure]:
    for rules, players, rival, *targets in CONTESTS:
        table = Table(Rules(rules), players)
        for name, lead, least in zip(
            (EXPERT, "practised"),
            (f"`{rules}` for {players}, against `{rival}`", "... with `practice: 1M`"),
            targets,
            strict=True,
        ):
            wins = _wins(table, _player(name, table), _player(rival, table), GAMES, rotate=rules != SOLVED)
            yield Figure(lead, wins, "%", least=least)


def solved() -> Iterator[Figure]:
    for pieces, published in (1, 53.07), (2, 50.92):
        table = Table(Rules(SOLVED, pieces=pieces, home_stretch=pieces), 2)
        perfect = solve(table.rules)
        first = 100 * perfect.wins(first=True)
        if round(first, 2) != published:
            raise RuntimeError(f"the solver gives {first}% where {published}% is published")
        yield Figure(f"`{':'.join(in_short(table.rules))}`: the first of two perfect players", first, "%", digits=4)
    bot = Bot("perfect", function=perfect.play)
    yield Figure("... `expert` against perfect play", _wins(table, _player(EXPERT, table), bot, 5 * GAMES), "%")
    table = Table(Rules("ludo-28:pieces=2"), 2)
    best = solve(table.rules, against_random=True)
    yield Figure("`ludo-28:pieces=2`: the best play against `random`", 50 * (best.wins(True) + best.wins(False)), "%")
    for name in EXPERT, TUNED:
        yield Figure(f"... `{name}`", _wins(table, _player(name, table), _player("random", table), 5 * GAMES), "%")


def honesty() -> Iterator[Figure]:
    for rules, players in ("ludo-indian", 2), ("parchis", 4), ("ludo", 4):
        table = Table(Rules(rules), players)
        said, won = _forecasts(table, _player(EXPERT, table))
        tenths = np.rint(10 * said)
        gap = max(abs(won[tenths == tenth].mean() - said[tenths == tenth].mean()) for tenth in range(1, 10))
        yield Figure(f"`{rules}` for {players}: the largest gap between chances and wins", 100 * gap, " points", most=2)


def any_rules() -> Iterator[Figure]:
    """Every stock strategy tries, and the best is measured afresh, or the maximum would be mostly luck."""
    gains, stalls = [], []
    for table in _playable_tables():
        expert, rivals = _player(EXPERT, table), [name for name in stock_strategies() if name != EXPERT]
        best = max(rivals, key=lambda name: _wins(table, _player(name, table), expert, 4200, seed=2))
        gains.append(_wins(table, _player(best, table), expert, 42_000) - 100 * table.fair_share)
        stalls.append(100 * (_unfinished(table, expert) - _unfinished(table, _player("mixed", table))))
        print(
            f"{gains[-1]:+.2f} {best}, {stalls[-1]:+.1f} unfinished:", table.seats, *in_short(table.rules), flush=True
        )
    yield Figure(
        f"{RULE_SETS} random rule sets: a stock strategy's most over a fair share", max(gains), " points", most=1
    )
    yield Figure("... its median", float(np.median(gains)), " points")
    yield Figure("... the most games that experts leave unfinished, beyond `mixed`", max(stalls), " points", most=1)


def costs() -> Iterator[Figure]:
    """By processor time. `mixed` has a kernel of its own, as a long run would, and the learners have shared ones."""
    with worker_pool(1, None, Observer()) as workers:
        for rules, players, *_ in CONTESTS:
            table = Table(Rules(rules), players)
            job = Job(table, (_player("mixed", table),) * players, False, 0)
            compile_own(job.plan, job.parts)
            Practice(table, 100).perform()
            times = [time.process_time()]
            tally_jobs([job], 400_000, workers, Observer())
            times.append(time.process_time())
            Practice(table, DEFAULT_PRACTICE).perform()
            mixed, learning = np.diff([*times, time.process_time()])
            yield Figure(f"Learning `{rules}` for {players}", learning, " s")
            yield Figure("... against 4M games of `mixed`", learning / (10 * mixed), most=1)


def _forecasts(table: Table, expert: Player) -> tuple[np.ndarray, np.ndarray]:
    """Every side's chance at moments all through the experts' games, and whether that side won."""
    assert isinstance(expert, Expert)
    job, blocks = Job(table, (expert,) * table.players, False, 1), Blocks.for_games(2**15)
    request = make_request(job, range(blocks.size), blocks, refills=False)
    play_on, said, lanes = ready_call(job, request._replace(most_steps=21)), [], []
    while (playing := np.flatnonzero(blocks.lanes.turn[:, layout.STATUS].ravel() != layout.IDLE)).size:
        play_on()
        playing = np.intersect1d(playing, np.flatnonzero(blocks.lanes.turn[:, layout.STATUS].ravel() != layout.IDLE))
        said.append(judge(job, request, expert)[playing] / CERTAIN)
        lanes.append(playing)
    winners = request.records[layout.WINNER, np.concatenate(lanes)]
    return np.concatenate(said), winners[:, None] == np.arange(table.sides)


def _playable_tables() -> Iterator[Table]:
    """Those on which `mixed` has choices to make, and ends its games."""
    rng = random.Random(2026)
    for _, ending in zip(range(RULE_SETS), cycle(ENDINGS)):
        while True:
            drawn = random_table(rng, max_rolls=3000, **ending)  # type: ignore[no-untyped-call]
            table = Table(drawn.rules, seats=drawn.seats)
            mixed = _player("mixed", table)
            records = play_games(Job(table, (mixed,) * table.players, False, 0), range(500)).table
            if records[layout.CHOICES].any() and (records[layout.WINNER] != layout.UNFINISHED).all():
                yield table
                break


def _player(name: str, table: Table) -> Player:
    return ready_roster(ROSTER, [(name, table)]).player(name, table)


def _unfinished(table: Table, player: Player) -> float:
    winners = play_games(Job(table, (player,) * table.players, False, 3), range(2000)).table[layout.WINNER]
    return float(np.mean(winners == layout.UNFINISHED))


def _wins(table: Table, one: Player, others: Player, games: int, seed: int = 1, rotate: bool = True) -> float:
    """In percent."""
    job = Job(table, table.by_side([one, *[others] * table.sides]), rotate, seed)
    with worker_pool(None, None, Observer()) as workers:
        (tally,) = tally_jobs([job], games, workers, Observer())
    return 100 * int(tally.by_group("wins_by_player", table.players)[0].sum()) / games
