"""The processor that the kernel is compiled for."""

import os
from functools import cache
from typing import Any, NamedTuple

from llvmlite import binding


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
    name, features = os.environ.get("NUMBA_CPU_NAME"), os.environ.get("NUMBA_CPU_FEATURES")
    if features is None:
        features = "" if name else _host_features()
    return Cpu(binding.get_process_triple(), name or binding.get_host_cpu_name(), features)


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
