import json
import os
from typing import NamedTuple

import pytest
from hypothesis import settings

from tests.tables import ROOT

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

# One compile serves every test and subprocess, and the user's own cache is left alone.
os.environ.setdefault("LUDOSIM_CACHE", str(ROOT / ".pytest_cache" / "kernel"))


def pytest_collection_modifyitems(items):
    """The second of two workers begins halfway. Tests that need no kernel go there, so that only the first compiles."""
    folders = [ROOT / "tests" / name for name in ("experiment", "tui")]
    kernel_free = [item for item in items if item.path.parent in folders]
    others = [item for item in items if item.path.parent not in folders]
    half = len(items) // 2
    items[:] = others[:half] + kernel_free + others[half:]


@pytest.fixture(autouse=True)
def brief_search(monkeypatch):
    """`tuned` and `expert` learn from a hundredth of the games. The effort is part of their names in the cache."""
    monkeypatch.setattr("ludosim.engine.lessons.DEFAULT_PRACTICE", 200)


@pytest.fixture(autouse=True)
def shared_kernels(monkeypatch):
    """On a busy machine a test's job may seem long, and a kernel of its own would never repay its compile."""
    for limit in "LONG_SECONDS", "LONG_SECONDS_OF_KIN":
        monkeypatch.setattr(f"ludosim.runs.fitting.{limit}", float("inf"))


class Finished(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def prose(self):
        """Standard output with its line breaks undone."""
        return " ".join(self.out.split())


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs `ludosim` in this process, in an empty folder."""
    from ludosim.cli.main import exit_status

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")

    def run(*arguments):
        capsys.readouterr()
        status = exit_status([str(argument) for argument in arguments])
        return Finished(status, *capsys.readouterr())

    return run


@pytest.fixture
def config(tmp_path):
    """Writes a config file, and returns its path."""

    def write(content, name="config.yaml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture(scope="session")
def compiled():
    """For tests whose subprocesses must find the kernel in the cache."""
    from ludosim.engine.machine_code import compile_shared

    compile_shared()
