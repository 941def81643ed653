"""Compiling the kernel: numba lowers its source to bitcode, and LLVM makes that an object file for one processor."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from llvmlite import binding

from ludosim.engine.cpu import target_cpu, target_machine
from ludosim.errors import RunError

# The kernel is the C function `void ludosim_play(void *plan, void *request)`.
ENTRY = "ludosim_play"
ARGUMENTS = 2
GAME, EXPERT = "game", "expert"
PARTS = {GAME: ("ludosim.engine.kernel.loop", "play"), EXPERT: ("ludosim.engine.kernel.expert.loop", "perform")}
FIXED_FIELDS, NOT_FIXED = "ludosim_fixed_fields", -1


def lower_kernel(part: str) -> bytes:
    lifeline = os.pipe()  # it closes when this process ends, however that happens, and the compiler then stops
    try:
        return _output_of(["ludosim.engine.kernel.compiler", part], stdin=lifeline[0])
    finally:
        for end in lifeline:
            os.close(end)


def optimize_kernel(bitcode: bytes, fixed: Sequence[int]) -> bytes:
    """LLVM serves one thread of a process at a time, and keeps the memory that it took."""
    return _output_of([__name__, *map(str, fixed)], input=bitcode)


def _output_of(arguments: list[str], **options: Any) -> bytes:
    """Of a process of its own, which the user's numba settings and any .numba_config.yaml do not reach."""
    here, cpu = Path(__file__).parent, target_cpu()
    environment = {key: value for key, value in os.environ.items() if not key.startswith("NUMBA_")}
    environment |= {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": cpu.name, "NUMBA_CPU_FEATURES": cpu.features}
    environment["PYTHONPATH"] = os.pathsep.join(
        str(Path(each).absolute()) for each in [str(here.parents[1]), *sys.path]
    )
    command = [sys.executable, "-P", "-m", *arguments]
    done = subprocess.run(command, env=environment, cwd=here, capture_output=True, **options)
    if done.returncode:
        raise RunError(f"The kernel did not compile. Check numba's version.\n{done.stderr.decode(errors='replace')}")
    return bytes(done.stdout)


def emit_object(bitcode: bytes, fixed: Sequence[int], machine: Any) -> bytes:
    """`fixed` has a value for each field of the plan, which the kernel then never reads, or NOT_FIXED."""
    context = binding.create_context()
    module = binding.parse_bitcode(bitcode, context)
    values = ", ".join(f"i64 {value}" for value in fixed)
    table = binding.parse_assembly(f"@{FIXED_FIELDS} = constant [{len(fixed)} x i64] [{values}]", context)
    for each in module, table:
        each.triple, each.data_layout = machine.triple, str(machine.target_data)
    module.link_in(table)
    module.get_global_variable(FIXED_FIELDS).linkage = "internal"

    options = binding.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization = options.slp_vectorization = False  # it is all vectors already
    builder = binding.create_pass_builder(machine, options)
    passes = builder.getModulePassManager()
    # Only now is it plain that the loop never fails, which makes numba's way of reporting that dead code.
    passes.add_ipsccp_pass()
    passes.add_simplify_cfg_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.add_strip_dead_prototype_pass()
    passes.run(module, builder)

    # A step that could raise or allocate would call into numba, and LLVM's loader would abort on that.
    needed = [f.name for f in module.functions if f.is_declaration and not f.name.startswith("llvm.")]
    if needed:
        raise RuntimeError(f"the kernel must stand alone, but it calls {', '.join(needed)}")
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    sys.stdout.buffer.write(emit_object(sys.stdin.buffer.read(), list(map(int, sys.argv[1:])), target_machine()))
