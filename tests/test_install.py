"""Installing as users do, into new environments. `make test-install` runs these; they need a package index."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.tables import ROOT

pytestmark = pytest.mark.install
FROM_GIT = f"git+{ROOT.as_uri()}"
UV = sys.executable, "-m", "uv"
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"


def sh(*command, cwd=None, **env):
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def with_pip(home):
    sh(sys.executable, "-m", "venv", "--without-pip", home)
    sh(sys.executable, "-m", "pip", "--python", home, "install", "--no-compile", FROM_GIT)
    return home / SCRIPTS


def from_a_wheel(home):
    sh(*UV, "build", "--wheel", "--python", sys.executable, "--out-dir", home.parent / "dist", ROOT)
    (wheel,) = (home.parent / "dist").glob("*.whl")
    sources = set(sh("git", "ls-files", "ludosim", cwd=ROOT).splitlines())
    assert "ludosim/py.typed" in sources and sources <= set(zipfile.ZipFile(wheel).namelist())
    sh(*UV, "venv", "--python", sys.executable, home)
    sh(*UV, "pip", "install", "--python", home, wheel)
    return home / SCRIPTS


def with_pipx(home):
    folders = {f"PIPX_{name}": str(home / name) for name in ("HOME", "BIN_DIR", "MAN_DIR")}
    sh(sys.executable, "-m", "pipx", "install", "--pip-args=--no-compile", FROM_GIT, **folders)
    return Path(folders["PIPX_BIN_DIR"])


def with_uv(home):
    folders = {"UV_TOOL_DIR": str(home / "tools"), "UV_TOOL_BIN_DIR": str(home / "bin")}
    sh(*UV, "tool", "install", "--python", sys.executable, FROM_GIT, **folders)
    return home / "bin"


@pytest.mark.parametrize("install", [with_pip, from_a_wheel, with_pipx, with_uv])
def test_init_and_run_work_in_an_empty_folder(tmp_path, install):
    ludosim, empty = install(tmp_path / "home") / "ludosim", tmp_path / "empty"
    empty.mkdir()
    sh(ludosim, "init", cwd=empty)
    # They find the kernel in the tests' cache, and need not write bytecode for a single run.
    quick = {"PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    assert "With “two-dice”" in sh(ludosim, "run", "config.yaml", "--games", "2k", cwd=empty, **quick)
    assert (empty / "reports" / "config" / "report.html").exists()
