"""This version's speed against that of the last release, which is taken from git and run beside it."""

import io
import os
import subprocess
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import TypeVar
from unittest import mock

from benchmarks.figures import Figure
from benchmarks.timing import LUDOSIM, cost_of, cost_of_python

COMMIT = "f6ab463"  # version 2.0.0
ROOT = Path(__file__).parents[1]
Result = TypeVar("Result")

# Each prints its processor seconds. They use only what both versions have.
_SEATING = """
import time
from ludosim import Rules
from ludosim.coach import coach
from ludosim.engine.job import Job
from ludosim.engine.machine_code import compile_own
from ludosim.engine.play import play_games
from ludosim.players.roster import Roster
from ludosim.rules.table import Table
table = Table(Rules({rules!r}), {players})
"""
_PLAYING = """
player = coach.ready_roster(Roster({own}), [({name!r}, table)]).player({name!r}, table)
job = Job(table, (player,) * table.players, False, 1)
compile_own(job.plan, job.parts)
began = time.process_time()
for batch in range(10):
    play_games(job, range(batch * {games} // 10, (batch + 1) * {games} // 10))
print(time.process_time() - began)
"""
_LEARNING = """
coach.Practice(table, 100).perform()
began = time.process_time()
coach.Practice(table, 20_000).perform()
print(time.process_time() - began)
"""


def one_round() -> Iterator[Figure]:
    for rules, name, games, least in (
        ("parchis", "random", 1_000_000, 1),
        ("parchis", "mixed", 500_000, 1.1),
        ("parcheesi", "mixed", 200_000, 1.3),
        ("ludo-danish", "mixed", 200_000, 1.3),
    ):
        code = (_SEATING + _PLAYING).format(rules=rules, players=4, own={}, name=name, games=games)
        yield Figure(f"Games a second: `{rules}`, four `{name}`", 1 / _ratio(partial(_printed, code)), least=least)
    for practice, label, target in (60_000, "with 32 units in both", 1.4), (20_000, "by default", None):
        own = {"own": {"base": "expert", "practice": practice}}
        code = (_SEATING + _PLAYING).format(rules="parchis", players=4, own=own, name="own", games=20_000)
        yield Figure(f"... four `expert`, {label}", 1 / _ratio(partial(_printed, code)), least=target)
    for rules, players in ("ludo-indian", 2), ("parchis", 4), ("ludo", 4), ("ludo-quick", 4), ("ludo-british", 4):
        code = (_SEATING + _LEARNING).format(rules=rules, players=players)
        yield Figure(f"The time to learn `{rules}` for {players}", _ratio(partial(_printed, code)), most=1.5)
    first, again = (ours / theirs for ours, theirs in zip(_example(), _in_the_release(_example), strict=True))
    yield Figure("The time of the example run, from an empty cache", first, most=1.15)
    yield Figure("... and of the same command again", again, most=0.6)


def _printed(code: str) -> float:
    return float(cost_of_python(code).output)


def _example() -> list[float]:
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, LUDOSIM_CACHE=f"{folder}/cache"):
        command = *LUDOSIM, "run", ROOT / "configs" / "parchis-bonuses.yaml", "--out", f"{folder}/run"
        return [cost_of(command).seconds for _ in range(2)]


def _ratio(seconds: Callable[[], float]) -> float:
    return seconds() / _in_the_release(seconds)


def _in_the_release(measure: Callable[[], Result]) -> Result:
    with mock.patch.dict(os.environ, PYTHONPATH=_release().name):
        return measure()


@cache
def _release() -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory()
    archive = subprocess.run(["git", "archive", COMMIT, "ludosim"], cwd=ROOT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder.name, filter="data")
    return folder
