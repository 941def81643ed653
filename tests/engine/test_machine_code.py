import os
import random
import subprocess
import sys
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import lief
import numpy as np
import pytest
from llvmlite import binding

from ludosim.engine import machine_code
from ludosim.engine.blocks import Blocks, call_kernel
from ludosim.engine.cpu import Cpu, target_machine
from ludosim.engine.object_code import ENTRY, PARTS, emit_object
from ludosim.engine.play import Brake, Stopped, make_request, play_games, records_of
from ludosim.engine.shapes import common_shape, own_shape, shared_shape, shared_shapes
from ludosim.runs import chunk, dispatch, fitting
from ludosim.runs.observer import Observer
from ludosim.runs.workers import Threads
from tests.processes import ludosim
from tests.tables import ROOT, job_for, random_job

SHAPE = shared_shapes()[0]


def on_a_plain_cpu(statement):
    code = f"from tests.engine.test_machine_code import *; {statement}"
    environment = os.environ | {"NUMBA_CPU_NAME": "generic"}
    done = subprocess.run([sys.executable, "-c", code], env=environment, cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


@pytest.fixture(scope="module", params=PARTS)
def plain_bitcode(request):
    """That of every processor without AVX-512, whatever this one has."""
    return on_a_plain_cpu(f"sys.stdout.buffer.write(machine_code.bitcode({request.param!r}))")


@pytest.fixture
def compiles(compiled, tmp_path, monkeypatch):
    """An empty cache, and a list that grows with each compile. The compile itself is replaced by its result."""
    code, calls = machine_code.read_checked(machine_code._object_file(SHAPE)), []
    monkeypatch.setenv("LUDOSIM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(machine_code, "_loaded", {})
    monkeypatch.setattr(machine_code, "_looked_for", set())
    monkeypatch.setattr(machine_code, "bitcode", lambda part: b"")
    monkeypatch.setattr(machine_code, "optimize_kernel", lambda *_: calls.append(1) or code)
    return calls


def load_afresh():
    machine_code._loaded.clear()
    machine_code._looked_for.clear()
    assert machine_code._compile(SHAPE)


def test_a_later_run_does_not_compile(compiles):
    load_afresh()
    load_afresh()
    assert len(compiles) == 1


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b[:999] + b"\x90" * 99 + b[1098:]]
)
def test_a_damaged_cache_costs_one_compile(compiles, damage):
    load_afresh()
    path = machine_code._object_file(SHAPE)
    path.write_bytes(damage(path.read_bytes()))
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


@pytest.mark.parametrize(
    ("job", "watched"),
    [
        (job_for("parchis", ["mixed", "fast"] * 2), True),
        (job_for("parcheesi"), False),
        (random_job(random.Random(3)), False),
    ],
)
def test_every_kernel_that_fits_a_plan_plays_the_same_games(job, watched, monkeypatch):
    tables = []
    for fit in own_shape, shared_shape, lambda _: shared_shapes()[-1]:
        monkeypatch.setattr("ludosim.engine.blocks.kernel", lambda plan, fit=fit: machine_code._compile(fit(plan)))
        tables.append(play_games(job, range(500), watched=watched).table)
    assert all(np.array_equal(table, tables[0]) for table in tables)


@pytest.mark.parametrize(
    ("count", "seconds", "of_kin", "kernels"), [(2, 0, 5, "own"), (5, 0, 5, None), (2, 5, 5, None), (5, 0, 0, "kin")]
)
def test_a_few_long_jobs_get_kernels_of_their_own_and_many_share_one(count, seconds, of_kin, kernels, monkeypatch):
    ordered, workers = set(), Threads(1, Observer())
    monkeypatch.setattr(chunk, "fit_kernels", lambda plan, shapes, repays: repays and ordered.update(shapes))
    monkeypatch.setattr(fitting, "LONG_SECONDS", seconds)
    monkeypatch.setattr(fitting, "LONG_SECONDS_OF_KIN", of_kin)
    monkeypatch.setattr(dispatch, "FIRST_CHUNK", 512)
    jobs = [job_for(f"ludo-28:capture_bonus={bonus}") for bonus in range(count)]
    dispatch.tally_jobs(jobs, 2000, workers, Observer())
    workers.close()
    plans = [job.plan for job in jobs]
    assert ordered == {"own": set(map(own_shape, plans)), "kin": {common_shape(plans)}, None: set()}[kernels]


def test_a_kernel_for_kin_plays_only_the_plans_that_it_fits(monkeypatch):
    monkeypatch.setattr(machine_code, "_of_kin", {})
    one, other, third = (job_for(f"ludo-28:capture_bonus={bonus}") for bonus in ("3", "4", "4:home_bonus=2"))
    shared = [play_games(job, range(200)).table for job in (one, other, third)]
    fitted = machine_code._compile(shape := common_shape([one.plan, other.plan]))
    machine_code.fit_kernels(one.plan, [shape], repays=False)
    assert [machine_code.kernel(job.plan) is fitted for job in (one, other, third)] == [True, True, False]
    assert np.array_equal([play_games(job, range(200)).table for job in (one, other, third)], shared)


@pytest.mark.parametrize(
    ("triple", "cpu", "allowed"),
    [
        ("arm64-apple-darwin", "apple-m1", {"_memset", "_memcpy", "_bzero"}),
        ("aarch64-unknown-linux-gnu", "neoverse-n1", {"memset", "memcpy"}),
        ("x86_64-pc-windows-msvc-elf", "haswell", {"memset", "memcpy", "__chkstk"}),
    ],
)
def test_the_kernel_calls_only_what_every_process_has_on_other_platforms(triple, cpu, allowed, plain_bitcode):
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    machine = target_machine(Cpu(triple, cpu, ""))
    binary = lief.parse(emit_object(plain_bitcode, shared_shapes()[-1].fixed, machine))
    symbols = list(binary.symbols)  # they last only as long as the binary
    undefined = {
        symbol.name for symbol in symbols if not (symbol.shndx if "darwin" not in triple else symbol.numberof_sections)
    }
    assert any(ENTRY in symbol.name for symbol in symbols) and undefined - {""} <= allowed


def test_the_brake_stops_the_kernel_in_the_middle_of_its_games():
    job, brake = job_for("ludo:arms=8:arm_length=8:entry_rolls=1,2,3,4,5,6:must_capture=true"), Brake()
    request = make_request(job, range(200_000), Blocks(1), brake=brake)
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(call_kernel, job.plan, request)
        while not (request.records[:, :64].any() or playing.done()):
            time.sleep(0.001)
        brake.pull()
    assert 0 < request.records.any(axis=0).sum() < 100_000
    with pytest.raises(Stopped):
        records_of(request)


def digests_of_random_games():
    """All on the kernel that has every rule, so that there is one compile."""
    rng = random.Random(9)
    with mock.patch("ludosim.engine.blocks.kernel", lambda _: machine_code._compile(shared_shapes()[-1])):
        return [zlib.crc32(play_games(random_job(rng), range(100), watched=True).table.tobytes()) for _ in range(100)]


def test_a_cpu_without_avx2_plays_the_same_games():
    assert on_a_plain_cpu("print(digests_of_random_games())").decode().strip() == str(digests_of_random_games())


@pytest.mark.parametrize("preset", ["ludo", "parchis", "ludo-indian"])
def test_the_usual_games_have_the_fastest_shared_kernels(preset):
    assert [shared_shape(job_for(preset, [name] * 4).plan) for name in ("random", "mixed")] == shared_shapes()[:2]
