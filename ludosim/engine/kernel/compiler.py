"""From the kernel's Python source to an object file that needs neither numba nor Python to run."""

from llvmlite import binding
from numba import cfunc, types

from ludosim.engine.cpu import target_machine
from ludosim.engine.kernel.loop import play

_ARRAYS = (types.int64, types.uint8, types.uint8, types.int16, types.uint8, types.uint32, types.int64, types.uint8)
_SIGNATURE = types.void(types.uint64, types.int64, types.int64, *map(types.CPointer, _ARRAYS))


def compile_kernel(entry: str) -> bytes:
    """The object file, in which `loop.play` is the C function `entry`."""
    compiled = cfunc(_SIGNATURE, error_model="numpy")(play)
    module = binding.parse_assembly(compiled.inspect_llvm())
    module.get_function(compiled.native_name).name = entry
    for symbol in *module.functions, *module.global_variables:
        if not symbol.is_declaration and symbol.name != entry:
            symbol.linkage = "internal"

    machine = target_machine()
    passes = binding.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.add_strip_dead_prototype_pass()
    passes.run(module, binding.create_pass_builder(machine, binding.create_pipeline_tuning_options()))

    # A step that could raise or allocate would call into numba, and LLVM's loader would abort on that.
    needed = [f.name for f in module.functions if f.is_declaration and not f.name.startswith("llvm.")]
    if needed:
        raise RuntimeError(f"the kernel must stand alone, but it calls {', '.join(needed)}")
    return bytes(machine.emit_object(module))
