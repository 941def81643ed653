"""The processor that the kernel is compiled for."""

import os
import subprocess
import sys
from functools import cache
from typing import Any, NamedTuple

from llvmlite import binding

from ludosim.errors import RunError


class Cpu(NamedTuple):
    triple: str
    name: str
    features: str

    @property
    def has_mask_registers(self) -> bool:
        return "+avx512bw" in self.features.split(",")

    @property
    def lanes(self) -> int:
        """Games side by side: one to a byte of the widest vector. 64 lanes are slower than 32 on AVX2."""
        return 64 if self.has_mask_registers else 32


@cache
def target_cpu() -> Cpu:
    """This machine, unless numba's NUMBA_CPU_NAME or NUMBA_CPU_FEATURES names another."""
    check_executable_memory()
    name, features = os.environ.get("NUMBA_CPU_NAME", ""), os.environ.get("NUMBA_CPU_FEATURES")
    if name in ("", "native", "host"):
        name, features = binding.get_host_cpu_name(), _host_features() if features is None else features
    elif name not in ("generic", binding.get_host_cpu_name()) and not _is_known(name):
        raise RunError(f"NUMBA_CPU_NAME is {name!r}, which LLVM does not know. Unset it, or write one such as haswell.")
    return Cpu(binding.get_process_triple(), name, features or "")


def check_executable_memory() -> None:
    try:
        binding.check_jit_execution()
    except OSError:
        raise RunError(
            "This system forbids executable memory, as SELinux and systemd's MemoryDenyWriteExecute can, and the "
            "kernel needs it. Allow it for Python, or run ludosim elsewhere."
        ) from None


def _is_known(name: str) -> bool:
    """LLVM only tells by a remark, and then aborts in the middle of a compile."""
    machine = "b.initialize_native_target(); b.Target.from_default_triple().create_target_machine(sys.argv[1])"
    command = [sys.executable, "-c", f"import sys, llvmlite.binding as b; {machine}", name]
    return b"not a recognized processor" not in subprocess.run(command, capture_output=True).stderr


def target_machine(cpu: Cpu | None = None) -> Any:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    cpu = cpu or target_cpu()
    target = binding.Target.from_triple(cpu.triple)
    # The relocation models that LLVM's JIT loader needs, as numba picks them.
    reloc = "static" if target.name.startswith("x86") else "pic" if target.name.startswith("ppc") else "default"
    return target.create_target_machine(cpu.name, cpu.features, opt=3, reloc=reloc, codemodel="jitdefault", jit=True)


def _host_features() -> str:
    try:
        return str(binding.get_host_cpu_features().flatten())
    except RuntimeError:  # LLVM cannot ask every system; the CPU's name then implies them
        return ""
