"""Puts in the cache the kernels that long runs would leave there, so that a slope is that of a long run.

It runs in a process of its own, which compiles for the processor that NUMBA_CPU_NAME names at that moment.
"""

import json
import subprocess
import sys
from dataclasses import replace
from typing import Any

from ludosim.coach.coach import ready_roster
from ludosim.config.load import load_experiment
from ludosim.engine.job import Job
from ludosim.engine.machine_code import compile_own


def compile_own_kernels(*configs: dict[str, Any]) -> None:
    subprocess.run([sys.executable, __file__, json.dumps(configs)], check=True)


def job_of(config: dict[str, Any]) -> Job:
    """Of its first variant."""
    experiment = load_experiment(config).experiment
    variant = experiment.variants[0]
    roster = ready_roster(experiment.roster, ((name, variant.table) for name in variant.players))
    return replace(experiment, roster=roster).job(variant)


if __name__ == "__main__":
    for each in json.loads(sys.argv[1]):
        job = job_of(each)
        compile_own(job.plan, job.parts)
