"""The compile and its cache, in the odd places where users run them."""

import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from ludosim import files
from ludosim.engine import cpu, object_code
from ludosim.errors import RunError
from tests.processes import wait_until


def python(code, **options):
    return subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True, **options)


def test_the_compiler_stops_with_a_run_that_is_killed():
    with python("from ludosim.engine.object_code import lower_kernel; lower_kernel('game')") as run:
        wait_until(psutil.Process(run.pid).children)
        (compiler,) = psutil.Process(run.pid).children()
        run.kill()
    spent = 0.0
    try:
        while compiler.status() != psutil.STATUS_ZOMBIE and spent < 8:
            spent = compiler.cpu_times().user
            psutil.wait_procs([compiler], 0.1)
    except psutil.NoSuchProcess:
        pass
    assert spent < 8


def test_two_runs_on_an_empty_cache_share_one_compile(tmp_path):
    code = (
        "import time, pathlib; from ludosim.engine.machine_code import _cached\n"
        "print(_cached(pathlib.Path('k.bin'), lambda: print('compiled') or time.sleep(1) or b'code'))"
    )
    said = [run.communicate()[0] for run in [python(code, cwd=tmp_path) for _ in range(2)]]
    assert sorted(said) == ["b'code'\n", "compiled\nb'code'\n"]


def test_the_users_numba_settings_and_paths_do_not_reach_the_compile(monkeypatch, tmp_path):
    real_run, probe = subprocess.run, "from numba import config as c; print(c.DISABLE_JIT, int(c.OPT), end='')"
    monkeypatch.chdir(tmp_path)
    Path(".numba_config.yaml").write_text("disable_jit: 1")
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    monkeypatch.setattr(sys, "path", [tmp_path, *sys.path])
    monkeypatch.setattr(subprocess, "run", lambda command, **rest: real_run([*command[:2], "-c", probe], **rest))
    assert object_code.lower_kernel("game") == b"0 0"


def test_native_is_this_processor_and_an_unknown_one_is_named(monkeypatch):
    monkeypatch.delenv("NUMBA_CPU_NAME", raising=False)
    here = cpu.target_cpu.__wrapped__()
    monkeypatch.setenv("NUMBA_CPU_NAME", "native")
    assert cpu.target_cpu.__wrapped__() == here
    monkeypatch.setenv("NUMBA_CPU_NAME", "abacus")
    with pytest.raises(RunError, match="NUMBA_CPU_NAME is 'abacus'"):
        cpu.target_cpu.__wrapped__()


def test_forbidden_executable_memory_is_named(monkeypatch):
    def forbidden():
        raise PermissionError

    monkeypatch.setattr(cpu.binding, "check_jit_execution", forbidden)
    with pytest.raises(RunError, match="forbids executable memory"):
        cpu.target_cpu.__wrapped__()


@pytest.mark.skipif(os.name != "posix", reason="homes are looked up otherwise")
def test_a_user_with_no_home_and_no_name_gets_a_private_cache(monkeypatch):
    for key in "HOME", "XDG_CACHE_HOME", "LUDOSIM_CACHE":
        monkeypatch.delenv(key, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    assert files.cache_folder().is_absolute() and files.cache_folder().stat().st_mode & 0o077 == 0


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_run_in_a_forked_pool_names_spawn(compiled):
    code = (
        "import ludosim, multiprocessing; config = {'games': 10, 'measures': 'basic'}; ludosim.run(config)\n"
        "with multiprocessing.get_context('fork').Pool(1) as pool: pool.apply_async(ludosim.run, [config]).get(60)"
    )
    assert "Start it with spawn" in python(code, stderr=subprocess.STDOUT).communicate()[0]
