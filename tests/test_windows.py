"""Windows, as far as Wine shows it: a Windows Python with the Windows wheels, from an empty cache.

`make test-windows` runs these. They need a package index, Debian's `wine` and `gcc-mingw-w64-x86-64`, and either
`micromamba` or, in WINDOWS_PYTHON, a folder with a 64-bit python.exe of this Python's version and its ucrtbase.dll.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tables import ROOT

pytestmark = pytest.mark.windows
VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
MOST_SECONDS = 900  # a hang must fail
# Wheels that are written in Rust take their random numbers from a part of Windows 10 that Wine 8 lacks.
BCRYPT_PRIMITIVES = """
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }
"""
COMMANDS = {
    "compare": ["compare", "ludo-28", "ludo-28:dice=2", "--games", "2k"],
    "review": ["review", "games.csv", "--rules", "ludo-indian:overshoot=bounce"],
    "design": ["design", "ludo-28", "--goal", "rolls <= 100", "--search", "pieces=2,3,4", "--games", "50k"],
}


def sh(*command, cwd=None, **env):
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=os.environ | env, input=b"", capture_output=True, timeout=MOST_SECONDS
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout


@pytest.fixture(scope="module")
def on_windows(tmp_path_factory):
    home = tmp_path_factory.mktemp("windows")
    python, packages = Path(os.environ.get("WINDOWS_PYTHON") or home / "python"), home / "packages"
    if "WINDOWS_PYTHON" not in os.environ:
        sh("micromamba", "create", "-y", "-p", python, "--platform", "win-64", "-c", "conda-forge", f"python={VERSION}")
    target = "--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION, "--target", packages
    sh(sys.executable, "-m", "uv", "pip", "install", *target, ROOT)
    env = {
        "WINEPREFIX": str(home / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b",  # the C library beside python.exe, since NumPy needs more than Wine's has
        "WINEPATH": f"Z:{python / 'Library' / 'bin'}",
        "PYTHONPATH": f"Z:{packages}",
        "LUDOSIM_CACHE": f"Z:{home / 'cache'}",
    }
    sh("wine", "winecfg", "-v", "win10", **env)
    library = home / "wine" / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    if not library.exists():
        (home / "random.c").write_text(BCRYPT_PRIMITIVES)
        sh("x86_64-w64-mingw32-gcc", "-shared", "-o", library, home / "random.c")
    yield lambda *arguments, cwd: sh("wine", python / "python.exe", "-m", "ludosim", *arguments, cwd=cwd, **env)
    subprocess.run(["wineserver", "--kill"], env=os.environ | env)  # of this prefix only


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_writes_its_page_and_gives_the_numbers_of_this_system(on_windows, tmp_path, name):
    shutil.copy(ROOT / "examples" / "games.csv", tmp_path)
    there = on_windows(*COMMANDS[name], "--json", "--out", "there", cwd=tmp_path)
    here = sh(sys.executable, "-m", "ludosim", *COMMANDS[name], "--json", "--out", "here", "--no-report", cwd=tmp_path)
    assert json.loads(there) == json.loads(here)
    assert (tmp_path / "there" / "report.html").stat().st_size > 10_000
