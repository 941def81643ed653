"""From the kernel's Python source to LLVM's bitcode, which needs neither numba nor Python.

It runs in a process of its own, `python -m ludosim.engine.kernel.compiler`, with numba's optimizer off: that
would work on each step again for every step that it is part of. `engine/machine_code.py` optimizes the whole once.
"""

import gc
import os
import sys
import threading

from llvmlite import binding
from numba import cfunc, types

from ludosim.engine.kernel.loop import play
from ludosim.engine.object_code import ARGUMENTS, ENTRY, FIXED_FIELDS


def kernel_bitcode() -> bytes:
    """A module in which `loop.play` is the C function ENTRY, and all else is private."""
    binding.add_symbol(FIXED_FIELDS, 1)  # numba loads what it compiles, though this copy is never run
    compiled = cfunc(types.void(*[types.voidptr] * ARGUMENTS), error_model="numpy")(play)
    module = binding.parse_assembly(compiled.inspect_llvm())
    module.get_function(compiled.native_name).name = ENTRY
    for symbol in *module.functions, *module.global_variables:
        if not symbol.is_declaration and symbol.name != ENTRY:
            symbol.linkage = "internal"
    return bytes(module.as_bitcode())


def _stop_with_the_parent() -> None:
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_stop_with_the_parent, daemon=True).start()
    gc.set_threshold(200_000)  # most of what numba makes lives to the end
    sys.stdout.buffer.write(kernel_bitcode())
