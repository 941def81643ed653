"""A Dask scheduler and workers as separate processes on this machine, for tests and benchmarks."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from distributed import Client

_HOST = "127.0.0.1"
_START_SECONDS = 120


class LoopbackCluster:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._processes: list[subprocess.Popen[bytes]] = []

    def __enter__(self) -> Self:
        notice = self._folder / "scheduler.json"
        self.scheduler = self._start(self._folder, "scheduler", "--port", "0", "--scheduler-file", str(notice))
        deadline = time.monotonic() + _START_SECONDS
        while time.monotonic() < deadline:
            with suppress(OSError, ValueError):  # not written yet, or not whole
                self.address: str = json.loads(notice.read_bytes())["address"]
                return self
            time.sleep(0.05)
        self.__exit__()
        raise TimeoutError("the scheduler did not start")

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.kill()
            process.wait()

    def add_workers(self, count: int, cwd: Path | None = None) -> list[subprocess.Popen[bytes]]:
        """Each has one thread. A `cwd` that holds a ludosim package makes them use that one."""
        options = self.address, "--nthreads", "1", "--no-nanny", "--local-directory", str(self._folder)
        workers = [self._start(cwd or self._folder, "worker", *options) for _ in range(count)]
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=_START_SECONDS)
        return workers

    def _start(self, cwd: Path, *arguments: str) -> subprocess.Popen[bytes]:
        local = "--host", _HOST, "--no-dashboard", "--dashboard-address", f"{_HOST}:0"
        command = [sys.executable, "-m", "dask", *arguments, *local]
        self._processes.append(subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        return self._processes[-1]
