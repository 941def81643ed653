"""A step: a function of the kernel, which numba types and lowers for each set of types that it is called with."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import types
from numba.core import compiler, errors, typed_passes, untyped_passes
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

# What the compiler links in the end: the steps, and numba's own functions that they call, such as `min` of integers.
MODULES: list[Any] = []
LIBRARIES: list[Any] = []

# The kernel has no closures, arrays, exceptions or Python objects, which numba's other passes are for.
_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.IRLegalization,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)


class _Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        passes = PassManager("step")
        for each in _PASSES:
            passes.add_pass(each)
        passes.finalize()
        return [passes]


class Step:
    def __init__(self, function: Callable[..., Any], is_inlined: bool = True) -> None:
        self._function, self._is_inlined = function, is_inlined
        self._lowered: dict[tuple[Any, ...], Any] = {}

    def lowered(self, given: tuple[Any, ...]) -> Any:
        """Numba would lower a step again for each integer that it is called with. LLVM folds those in any case."""
        kinds = tuple(map(types.unliteral, given))
        if kinds not in self._lowered:
            flags, target = compiler.Flags(), cpu_target.target_context
            flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
            flags.forceinline, flags.error_model = self._is_inlined, "numpy"
            library = target.codegen().create_library(self._function.__name__)
            library.add_ir_module, library.add_linking_library = MODULES.append, LIBRARIES.append
            try:
                self._lowered[kinds] = compiler.compile_extra(
                    cpu_target.typing_context, target, self._function, kinds, None, flags, {}, library, _Pipeline
                )
            except errors.NumbaError as error:
                # Or each caller would try again, and bury the cause.
                raise SystemExit(f"In {self._function.__name__}: {error}") from None
            if not self._is_inlined:
                MODULES[-1].get_global(self._lowered[kinds].fndesc.mangled_name).attributes.add("noinline")
        return self._lowered[kinds]


def step(function: Function, is_inlined: bool = True) -> Function:
    """Marks a part of the kernel, which is inlined wherever it is called."""
    lowered = Step(function, is_inlined).lowered

    def call(context: Any, builder: Any, called: Any, values: Any) -> Any:
        return context.call_internal_no_propagate(builder, lowered(called.args).fndesc, called, values)[1]

    class Call(AbstractTemplate):  # type: ignore[misc]
        key = call

        def generic(self, given: tuple[Any, ...], _: object) -> Any:
            return lowered(given).signature

    cpu_target.typing_context.insert_global(function, types.Function(Call))
    cpu_target.target_context.insert_func_defn([(call, call, (types.VarArg(types.Any),))])
    return function


def subroutine(function: Function) -> Function:
    """Marks a large step with several callers, which is compiled once."""
    return step(function, is_inlined=False)


def primitive(define: Callable[..., Any]) -> Callable[..., Any]:
    """Marks a function that takes numba types, and gives a signature and the code that it lowers to."""
    return cast(Callable[..., Any], intrinsic(prefer_literal=True)(define))
