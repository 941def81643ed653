"""Real processes, stopped the ways that real runs are."""

import signal
import subprocess
import sys

import pytest

from tests.processes import command, ludosim, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
FLAGS = "compare", "ludo-28", "--threads", 1, "--no-report", "--json", "--set", "measures=basic"


def stored_games(folder):
    return max((int(path.name.split("-")[2]) + 1 for path in folder.glob("data/*/tallies-*.parquet")), default=0)


@pytest.mark.parametrize("stop, status", [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_a_stopped_run_resumes_to_the_same_bytes(compiled, tmp_path, stop, status):
    folder = tmp_path / "stopped"
    process = subprocess.Popen(
        command(*FLAGS, "--games", "1e11", "--out", folder),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell would have it ignored
    )
    try:
        wait_until(lambda: stored_games(folder))
        second = ludosim(*FLAGS, "--out", folder)
        process.send_signal(stop)
        out, err = process.communicate(timeout=60)
    finally:
        process.kill()
    assert second.returncode == 2 and b"another run is using it" in second.stderr
    assert (process.returncode, out) == (status, b"") and b"Traceback" not in err
    assert (b"Run the same command to resume" in err) == (stop == signal.SIGINT)

    games = "--games", stored_games(folder) + 50_000
    resumed = ludosim(*FLAGS, *games, "--out", folder)
    assert b"already played" in resumed.stderr
    assert resumed.stdout == ludosim(*FLAGS, *games, "--out", tmp_path / "unbroken").stdout != b""


def test_a_write_that_the_system_cuts_short_leaves_no_part_behind(compiled, tmp_path):
    import resource

    flags = *FLAGS, "--games", 50_000, "--set", "keep_games=true", "--out"
    limit = resource.RLIMIT_FSIZE, (20_000, 20_000)
    failed = ludosim(*flags, tmp_path / "full", preexec_fn=lambda: resource.setrlimit(*limit))
    assert failed.returncode == 1 and b"cannot be written" in failed.stderr and b"Traceback" not in failed.stderr
    assert not list(tmp_path.rglob("*.partial"))
    resumed = ludosim(*flags, tmp_path / "full")
    assert b"damaged" not in resumed.stderr
    assert resumed.stdout == ludosim(*flags, tmp_path / "unbroken").stdout != b""
