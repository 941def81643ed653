"""Puts in the cache the kernels that long runs would leave there, so that a slope is that of a long run.

It runs in a process of its own, which compiles for the processor that NUMBA_CPU_NAME names at that moment.
"""

import json
import subprocess
import sys
import threading
from typing import Any

from ludosim.config.load import load_experiment
from ludosim.engine.machine_code import kernel, order_own_kernel


def compile_own_kernels(*configs: dict[str, Any]) -> None:
    subprocess.run([sys.executable, __file__, json.dumps(configs)], check=True)


def _compile(config: dict[str, Any]) -> None:
    plan = load_experiment(config).experiment.variants[0].job(seed=0).plan
    kernel(plan)
    order_own_kernel(plan)
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()


if __name__ == "__main__":
    for each in json.loads(sys.argv[1]):
        _compile(each)
