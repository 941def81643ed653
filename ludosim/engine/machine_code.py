"""The compiled kernels: their cache on disk, and loading them.

The cache holds bitcode and object files rather than numba's own pickles. So a warm run never imports numba, a checksum
catches every kind of damage, and the key covers every source file that the kernel is made from.
"""

import ctypes
import hashlib
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
from llvmlite import binding

from ludosim.engine.cpu import target_cpu, target_machine
from ludosim.engine.object_code import ARGUMENTS, ENTRY, GAME, PARTS, lower_kernel, optimize_kernel
from ludosim.engine.plan import Plan
from ludosim.engine.shapes import Shape, kinship, own_shape, shared_shape, shared_shapes
from ludosim.files import cache_folder, read_checked, write_checked

Kernel = Callable[..., None]  # `kernel.loop.play` as a C function, which releases the GIL

_SIGNATURE = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * ARGUMENTS)
_SOURCE_PACKAGES = ("engine", "game", "rules", "players")
_LOCK_SECONDS = 900  # after which another process's compile is taken to be stuck
_COMPILER = "ludosim compiler"  # a thread's name. There is one at a time, since an exit waits for it.

_compiling: dict[Shape | str, threading.Lock] = defaultdict(threading.Lock)  # a shape, or a part's bitcode
_loaded: dict[Shape, tuple[Kernel, Any]] = {}  # each with the loader that keeps its code in memory
_looked_for: set[Shape] = set()  # on disk
_ordered: set[Shape] = set()
_of_kin: dict[tuple[object, ...], Shape] = {}  # by part and kinship


def kernel(plan: Plan, part: str = GAME) -> Kernel:
    """The fastest one at hand for this plan. If there is none, it compiles one that other plans share."""
    return _at_hand(plan, part) or _compile(shared_shape(plan, part))


def address_of(function: Any) -> int:
    return ctypes.cast(function, ctypes.c_void_p).value or 0


def is_compiled(plan: Plan, part: str) -> bool:
    return bool(_at_hand(plan, part))


def is_lowered(part: str = GAME) -> bool:
    """The slow half of a compile is done, which all shapes share."""
    return _bitcode_file(part).is_file()


def compile_shared() -> None:
    """After this, no plan waits for a compile."""
    for part in PARTS:
        for shape in shared_shapes(part):
            _compile(shape)


def fit_kernels(plan: Plan, shapes: Iterable[Shape], repays: bool) -> None:
    """Uses these for the plan and its kin, if the cache has them.

    If it `repays`, one that is missing is compiled on a thread, in a few seconds. Games go on meanwhile.
    """
    for shape in shapes:
        if _find(shape):
            _of_kin[shape.part, *kinship(plan)] = shape
        elif repays and shape not in _ordered and is_lowered(shape.part) and not _is_compiling():
            _ordered.add(shape)
            threading.Thread(target=_compile, args=[shape], name=_COMPILER).start()


def compile_own(plan: Plan, parts: Iterable[str]) -> None:
    for part in parts:
        _compile(own_shape(plan, part))


@cache
def bitcode(part: str) -> bytes:
    return _cached(_bitcode_file(part), lambda: lower_kernel(part))


@cache
def source_digest() -> str:
    """The same on every machine that has the same engine."""
    root = Path(__file__).parents[1]
    paths = sorted((path for name in _SOURCE_PACKAGES for path in (root / name).rglob("*.py")), key=Path.as_posix)
    return hashlib.sha256(b"".join(path.read_bytes().replace(b"\r\n", b"\n") for path in paths)).hexdigest()[:16]


def _is_compiling() -> bool:
    return any(thread.name == _COMPILER for thread in threading.enumerate())


def _at_hand(plan: Plan, part: str) -> Kernel | None:
    return _find(own_shape(plan, part)) or _kin_kernel(plan, part) or _find(shared_shape(plan, part))


def _kin_kernel(plan: Plan, part: str) -> Kernel | None:
    shape = _of_kin.get((part, *kinship(plan)))
    return _find(shape) if shape and shape.fits(plan) else None


def _find(shape: Shape) -> Kernel | None:
    if shape not in _looked_for:
        if code := read_checked(_object_file(shape)):
            _load(shape, code)
        _looked_for.add(shape)
    return _loaded[shape][0] if shape in _loaded else None


def _compile(shape: Shape) -> Kernel:
    def optimized() -> bytes:
        with _compiling[shape.part]:
            lowered = bitcode(shape.part)
        return optimize_kernel(lowered, shape.fixed)

    with _compiling[shape]:
        return _find(shape) or _load(shape, _cached(_object_file(shape), optimized))


def _load(shape: Shape, code: bytes) -> Kernel:
    loader = binding.create_mcjit_compiler(binding.parse_assembly(""), target_machine())
    loader.add_object_file(binding.ObjectFileRef.from_data(code))
    loader.finalize_object()
    return _loaded.setdefault(shape, (_SIGNATURE(loader.get_function_address(ENTRY)), loader))[0]


def _cached(path: Path, make: Callable[[], bytes]) -> bytes:
    """Of several processes that need the same file, one makes it. An unwritable cache costs the next run a compile."""
    from filelock import FileLock  # which a warm run has no time for

    lock = FileLock(path.with_suffix(".lock"), timeout=_LOCK_SECONDS)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    try:
        if (content := read_checked(path)) is None:
            content = make()
            with suppress(OSError):
                write_checked(path, content)
        return content
    finally:
        lock.release()


def _bitcode_file(part: str) -> Path:
    return _cache_file(part, target_cpu().triple, target_cpu().has_mask_registers)


def _object_file(shape: Shape) -> Path:
    return _cache_file(target_cpu(), shape)


def _cache_file(*key: object) -> Path:
    name = hashlib.sha256(repr((key, source_digest(), llvmlite.__version__)).encode()).hexdigest()
    return cache_folder() / f"kernel-{name[:24]}.bin"
