"""Real processes, stopped the ways that real runs are."""

import signal
import subprocess
import sys

import pytest

from tests.processes import ludosim, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
FLAGS = "compare", "ludo-28", "--threads", 1, "--no-report", "--json", "--set", "measures=basic"
SAVING_SOON = "import ludosim.runs.dispatch as d, ludosim.__main__ as start; d.SAVE_SECONDS = 0.2; start.main()"


def heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background shell would have it ignored


def stored_games(folder):
    return max((int(path.name.split("-")[2]) + 1 for path in folder.glob("data/*/tallies-*.parquet")), default=0)


@pytest.mark.parametrize("stop, status", [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_a_stopped_run_resumes_to_the_same_bytes(compiled, cli, tmp_path, stop, status):
    folder = tmp_path / "stopped"
    process = subprocess.Popen(
        [sys.executable, "-c", SAVING_SOON, *map(str, FLAGS), "--games", "1e11", "--out", folder],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=heed_ctrl_c,
    )
    try:
        wait_until(lambda: stored_games(folder))
        second = cli(*FLAGS, "--out", folder)
        process.send_signal(stop)
        out, err = process.communicate(timeout=60)
    finally:
        process.kill()
    assert second.status == 2 and "another run is using it" in second.err
    assert (process.returncode, out) == (status, b"") and b"Traceback" not in err
    assert (b"Run the same command to resume" in err) == (stop == signal.SIGINT)

    games = "--games", stored_games(folder) + 50_000
    resumed = cli(*FLAGS, *games, "--out", folder)
    assert "already played" in resumed.err
    assert resumed.out == cli(*FLAGS, *games, "--out", tmp_path / "unbroken").out != ""


def test_ctrl_c_during_an_import_gives_no_traceback(tmp_path):
    # As compiled modules do, this one would turn the interrupt into another error.
    (tmp_path / "typer.py").write_text(
        "import signal, time\n"
        "try:\n    signal.raise_signal(signal.SIGINT)\n    time.sleep(10)\n"
        "except BaseException:\n    raise ImportError('could not initialize')\n"
    )
    done = ludosim("rules", "ludo", cwd=tmp_path, preexec_fn=heed_ctrl_c)
    assert (done.returncode, done.stderr) == (130, b"")


def test_ctrl_c_during_a_short_import_takes_effect_after_it(tmp_path):
    (tmp_path / "short.py").write_text("import signal\nsignal.raise_signal(signal.SIGINT)\nprint('whole', flush=True)")
    script = (
        "import time, ludosim.__main__ as start, ludosim.cli.main as command_line\n"
        "command_line.main = lambda: (__import__('short'), time.sleep(10))\n"
        "start.main()"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, preexec_fn=heed_ctrl_c)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"whole\n", b"")


@pytest.mark.parametrize("cause, status", [("signal.raise_signal(signal.SIGINT)", 130), ("1 / 0", 1)])
def test_an_error_is_silent_only_if_ctrl_c_caused_it(cause, status):
    script = (
        "import signal, ludosim.__main__ as start, ludosim.cli.main as command_line\n"
        f"def wrap():\n    try: {cause}\n    except BaseException: raise RuntimeError from None\n"
        "command_line.main = wrap\nstart.main()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, preexec_fn=heed_ctrl_c)
    assert (done.returncode, b"Traceback" in done.stderr) == (status, status == 1)


def test_a_write_that_the_system_cuts_short_leaves_no_part_behind(compiled, cli, tmp_path):
    import resource

    flags = *FLAGS, "--games", 50_000, "--set", "keep_games=true", "--out"
    limit = resource.RLIMIT_FSIZE, (20_000, 20_000)
    failed = ludosim(*flags, tmp_path / "full", preexec_fn=lambda: resource.setrlimit(*limit))
    assert failed.returncode == 1 and b"cannot be written" in failed.stderr and b"Traceback" not in failed.stderr
    assert not list(tmp_path.rglob("*.partial"))
    resumed = cli(*flags, tmp_path / "full")
    assert "damaged" not in resumed.err
    assert resumed.out == cli(*flags, tmp_path / "unbroken").out != ""
