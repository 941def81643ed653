"""From the kernel's Python source to LLVM's bitcode, which needs neither numba nor Python.

It runs in a process of its own: `python -m ludosim.engine.kernel.compiler PART`. numba only types and lowers each step.
Left to itself, it would also link, optimize and assemble a step again for every step that it is part of, which takes
twice as long as all the rest. `engine/object_code.py` optimizes the whole, once.
"""

import gc
import os
import sys
import threading
from functools import cache
from importlib import import_module
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target

from ludosim.engine.kernel.steps import LIBRARIES, MODULES, Step
from ludosim.engine.object_code import ARGUMENTS, ENTRY, PARTS


def kernel_bitcode(part: str) -> bytes:
    """A module in which the part's loop is the C function ENTRY, and all else is private."""
    source, function = PARTS[part]
    entry = getattr(import_module(source), function)
    _remember_signatures(cpu_target.typing_context)
    loop = Step(entry).lowered((types.voidptr,) * ARGUMENTS)
    module = binding.parse_assembly(str(_entry_of(loop)))
    for each in MODULES:
        module.link_in(binding.parse_assembly(str(each)))
    for library in dict.fromkeys(LIBRARIES):
        module.link_in(library._get_module_for_linking(), preserve=True)
    for symbol in *module.functions, *module.global_variables:
        if not symbol.is_declaration and symbol.name != ENTRY:
            symbol.linkage = "internal"
    return bytes(module.as_bitcode())


def _remember_signatures(context: Any) -> None:
    """Or numba tries all its overloads of an operator, NumPy's too, each time that it meets one."""
    resolve = context.resolve_function_type
    remembered = cache(lambda function, given: resolve(function, given, {}))
    context.resolve_function_type = lambda function, given, named: (
        resolve(function, given, named) if named else remembered(function, tuple(given))
    )


def _entry_of(loop: Any) -> Any:
    module = loop.target_context.create_module(ENTRY)
    entry = ir.Function(module, ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t] * ARGUMENTS), ENTRY)
    builder = ir.IRBuilder(entry.append_basic_block())
    loop.target_context.call_internal_no_propagate(builder, loop.fndesc, loop.signature, entry.args)
    builder.ret_void()
    return module


def _stop_with_the_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    os._exit(1)


if __name__ == "__main__":
    # On Windows, a read of stdin itself blocks every library that touches it as it loads, as SciPy's OpenBLAS does.
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_stop_with_the_parent, args=[lifeline], daemon=True).start()
    gc.disable()  # most of what numba makes lives to the end
    sys.stdout.buffer.write(kernel_bitcode(sys.argv[1]))
    sys.stdout.buffer.flush()
    os._exit(0)  # freeing it all would take a second
