import os
import subprocess
import sys

import pytest

from ludosim.engine import machine_code
from ludosim.engine.play import Brake, Stopped, play_games
from tests.processes import ludosim
from tests.tables import ROOT, job_for


@pytest.fixture
def compiles(compiled, tmp_path, monkeypatch):
    """An empty cache, and a list that grows with each compile. The compile itself is replaced by its result."""
    code, calls = machine_code._read_cache(), []
    monkeypatch.setenv("LUDOSIM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(machine_code, "lower_kernel", lambda: b"")
    monkeypatch.setattr(machine_code, "emit_object", lambda *_: calls.append(1) or code)
    return calls


def load_afresh():
    function, _loader = machine_code._load.__wrapped__()
    assert function


def test_a_later_run_does_not_compile(compiles):
    load_afresh()
    load_afresh()
    assert len(compiles) == 1


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b[:999] + b"\x90" * 99 + b[1098:]]
)
def test_a_damaged_cache_costs_one_compile(compiles, damage):
    load_afresh()
    machine_code._cache_file().write_bytes(damage(machine_code._cache_file().read_bytes()))
    load_afresh()
    load_afresh()
    assert len(compiles) == 2


def test_an_unwritable_cache_costs_a_compile_each_time(compiles, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    load_afresh()
    load_afresh()
    assert len(compiles) == 2


def test_a_warm_sweep_of_every_kind_of_game_never_imports_numba(compiled, config, tmp_path):
    path = config("games: 100\nsweep: {preset: [ludo, parchis], dice: [1, 2], strategy: [random, expert]}")
    done = ludosim("run", path, "--no-report", cwd=tmp_path, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    assert b" polars" in done.stderr
    assert b" numba" not in done.stderr and b"Compiling" not in done.stderr


def test_the_brake_stops_games_that_would_take_minutes():
    brake = Brake()
    brake.pull()
    with pytest.raises(Stopped):
        play_games(
            job_for("ludo:arms=8:arm_length=8:entry_rolls=1,2,3,4,5,6:must_capture=true"), range(10**6), brake=brake
        )


def test_lockstep_holds_on_a_cpu_without_avx2():
    tests = "tests/engine/test_lockstep.py", "tests/game/test_golden.py"
    picked = "(random_settings and 9) or extremes or middle or (crowded and 1) or signature"
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", picked, *tests],
        env=os.environ | {"NUMBA_CPU_NAME": "generic"},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
