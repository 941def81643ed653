"""Timing whole commands, each in a process and a folder of its own."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

LUDOSIM = (sys.executable, "-m", "ludosim")


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # peak resident memory
    output: str


def cost_of(command: Sequence[object], copies: int = 1, config: dict[str, Any] | None = None) -> Cost:
    """Of so many copies at once, until the last ends. Each finds `config` in its folder as config.json."""
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(copy)) for copy in range(copies)]
        for folder in folders:
            folder.mkdir()
            (folder / "config.json").write_text(json.dumps(config))
        began = time.perf_counter()
        processes = [_start(command, folder) for folder in folders]
        endings = [os.wait4(process.pid, 0) for process in processes]
        seconds = time.perf_counter() - began
        for process, folder, (_, status, _) in zip(processes, folders, endings, strict=True):
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode:
                raise RuntimeError(f"{command} failed:\n{(folder / 'err').read_text()}")
        peak = endings[0][2].ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Cost(seconds, peak, (folders[0] / "out").read_text())


def cost_of_run(config: dict[str, Any], *flags: object, copies: int = 1) -> Cost:
    return cost_of([*LUDOSIM, "run", "config.json", "--no-report", "--json", *flags], copies, config)


def cost_of_python(code: str) -> Cost:
    return cost_of([sys.executable, "-c", code])


def total_of(metric: str, cost: Cost) -> float:
    """A metric's sum over all the games of a run."""
    return sum(row["value"] * row["n"] for row in json.loads(cost.output) if row["metric"] == metric)


def _start(command: Sequence[object], folder: Path) -> subprocess.Popen[bytes]:
    with (folder / "out").open("wb") as out, (folder / "err").open("wb") as err:
        return subprocess.Popen(list(map(str, command)), cwd=folder, stdout=out, stderr=err)
