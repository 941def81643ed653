"""Running ludosim as users do, in a process of its own."""

import os
import subprocess
import sys
import time


def command(*arguments):
    return [sys.executable, "-m", "ludosim", *map(str, arguments)]


def ludosim(*arguments, env=(), **options):
    return subprocess.run(command(*arguments), capture_output=True, env=os.environ | dict(env), timeout=300, **options)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
