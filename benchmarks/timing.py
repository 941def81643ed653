"""Timing whole commands, each in a process and a folder of its own."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

LUDOSIM = (sys.executable, "-m", "ludosim")

# A child's peak memory starts at its parent's, so a small process stands between the command and this large one.
_STOPWATCH = """
import resource, subprocess, sys, time
began = time.perf_counter()
if subprocess.call(sys.argv[1:], stdout=open("out", "wb"), stderr=open("err", "wb")) == 0:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(time.perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    busy: float  # seconds of processor time, on all its threads
    megabytes: float  # peak resident memory
    output: str


def cost_of(command: Sequence[object], copies: int = 1, config: dict[str, Any] | None = None) -> Cost:
    """The mean of so many copies at once. Each finds `config` in its folder as config.json."""
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(copy)) for copy in range(copies)]
        for folder in folders:
            folder.mkdir()
            (folder / "config.json").write_text(json.dumps(config))
        watch = [sys.executable, "-c", _STOPWATCH, *map(str, command)]
        installed = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # an installed package has its bytecode
        watches = [subprocess.Popen(watch, cwd=folder, env=installed, stdout=subprocess.PIPE) for folder in folders]
        readings = [watch.communicate()[0].split() for watch in watches]
        if not all(readings):
            raise RuntimeError(f"{command} failed:\n{(folders[0] / 'err').read_text()}")
        seconds, busy, peak = (fmean(map(float, column)) for column in zip(*readings, strict=True))
        megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
        return Cost(seconds, busy, megabytes, (folders[0] / "out").read_text())


def cost_of_run(config: dict[str, Any], *flags: object, copies: int = 1) -> Cost:
    return cost_of([*LUDOSIM, "run", "config.json", "--no-report", "--json", *flags], copies, config)


def cost_of_python(code: str) -> Cost:
    return cost_of([sys.executable, "-c", code])


def total_of(metric: str, cost: Cost) -> float:
    """A metric's sum over all the games of a run."""
    return sum(row["value"] * row["n"] for row in json.loads(cost.output) if row["metric"] == metric)
