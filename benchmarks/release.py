"""This tree against release 1.0.0, side by side, each through its own command."""

import io
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from os import environ
from pathlib import Path
from statistics import fmean
from unittest import mock

from benchmarks.figures import Figure
from benchmarks.own_kernels import compile_own_kernels
from benchmarks.speed import held_to_avx2, slope
from benchmarks.timing import cost_of_run
from ludosim.engine.cpu import target_cpu

COMMIT = "150476f"
_TABLES = [
    ("parchis", "random", 3_000_000, 1.25),
    ("parchis", "mixed", 1_200_000, 1.4),
    ("ludo", "mixed", 1_200_000, 1.25),
    ("ludo-indian", "mixed", 1_200_000, 1.25),
]


def one_round() -> Iterator[Figure]:
    yield from _speeds(_TABLES, "one thread")
    if target_cpu().has_mask_registers:
        with held_to_avx2():
            yield from _speeds(_TABLES[:2], "held to AVX2")

    config = {"rules": "parchis"}
    with released():
        old = [cost_of_run(config, "--games", 1000) for _ in range(3)]
    new = [cost_of_run(config, "--games", 1000) for _ in range(3)]
    for label, part in ("A warm run of 1,000 games", "busy"), ("... its peak memory", "megabytes"):
        ratio = fmean(getattr(cost, part) for cost in new) / fmean(getattr(cost, part) for cost in old)
        yield Figure(f"{label}, against 1.0.0", ratio, most=1.15)


def _speeds(tables: list[tuple[str, str, int, float]], condition: str) -> Iterator[Figure]:
    for rules, strategy, games, target in tables:
        config = {"rules": rules, "strategy": strategy}
        compile_own_kernels(config)
        with released():
            before = slope(config, long=games).games
        ratio = slope(config, long=games).games / before
        yield Figure(f"`{rules}`, four `{strategy}`, {condition}, against 1.0.0", ratio, least=target)


@contextmanager
def released() -> Iterator[None]:
    """Commands that start inside it are those of the release. Its dependencies are among this tree's."""
    folder = _unpacked().name
    with mock.patch.dict(environ, PYTHONPATH=folder, LUDOSIM_CACHE=str(Path(folder, "cache"))):
        cost_of_run({}, "--games", 1)  # compiles
        yield


@cache
def _unpacked() -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory()
    archive = subprocess.check_output(["git", "archive", COMMIT, "ludosim"], cwd=Path(__file__).parents[1])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder.name, filter="data")
    return folder
