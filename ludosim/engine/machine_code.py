"""The compiled kernels: their cache on disk, and loading them.

The cache holds bitcode and object files rather than numba's own pickles. So a warm run never imports numba, a checksum
catches every kind of damage, and the key covers every source file that the kernel is made from.
"""

import ctypes
import hashlib
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
from llvmlite import binding

from ludosim.engine.cpu import target_cpu, target_machine
from ludosim.engine.object_code import ARGUMENTS, ENTRY, emit_object, lower_kernel
from ludosim.engine.plan import Plan
from ludosim.engine.shapes import Shape, own_shape, shared_shape, shared_shapes
from ludosim.files import cache_folder, write_atomically

Kernel = Callable[..., None]  # `kernel.loop.play` as a C function, which releases the GIL

_SIGNATURE = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * ARGUMENTS)
_SOURCE_PACKAGES = ("engine", "game", "rules", "players")
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_LOCK_SECONDS = 900  # after which another process's compile is taken to be stuck
_COMPILER = "ludosim compiler"  # a thread's name. There is one at a time, since an exit waits for it.

_compiling = threading.RLock()
_loaded: dict[Shape, tuple[Kernel, Any]] = {}  # each with the loader that keeps its code in memory
_looked_for: set[Shape] = set()  # on disk
_ordered: set[Shape] = set()


def kernel(plan: Plan) -> Kernel:
    """The fastest one at hand for this plan. If there is none, it compiles one that other plans share."""
    return _find(own_shape(plan)) or _find(shared_shape(plan)) or _compile(shared_shape(plan))


def is_compiled(plan: Plan) -> bool:
    return bool(_find(own_shape(plan)) or _find(shared_shape(plan)))


def is_lowered() -> bool:
    """The slow half of a compile is done, which all shapes share."""
    return _bitcode_file().is_file()


def compile_shared() -> None:
    """After this, no plan waits for a compile."""
    for shape in shared_shapes():
        _compile(shape)


def order_own_kernel(plan: Plan) -> None:
    """Compiles one for this plan alone, on a thread, in a second or two. Games go on meanwhile on the shared one."""
    shape, is_busy = own_shape(plan), any(thread.name == _COMPILER for thread in threading.enumerate())
    if not is_busy and shape not in _ordered and not _find(shape) and is_lowered():
        _ordered.add(shape)
        threading.Thread(target=_compile, args=[shape], name=_COMPILER).start()


@cache
def bitcode() -> bytes:
    return _cached(_bitcode_file(), lower_kernel)


@cache
def source_digest() -> str:
    """The same on every machine that has the same engine."""
    root = Path(__file__).parents[1]
    paths = sorted((path for name in _SOURCE_PACKAGES for path in (root / name).rglob("*.py")), key=Path.as_posix)
    return hashlib.sha256(b"".join(path.read_bytes().replace(b"\r\n", b"\n") for path in paths)).hexdigest()[:16]


def _find(shape: Shape) -> Kernel | None:
    if shape not in _looked_for:
        if code := _read(_object_file(shape)):
            _load(shape, code)
        _looked_for.add(shape)
    return _loaded[shape][0] if shape in _loaded else None


def _compile(shape: Shape) -> Kernel:
    with _compiling:
        if found := _find(shape):
            return found
        return _load(shape, _cached(_object_file(shape), lambda: emit_object(bitcode(), shape, target_machine())))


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
        if (content := _read(path)) is None:
            content = make()
            with suppress(OSError):
                write_atomically(path, hashlib.sha256(content).digest() + content)
        return content
    finally:
        lock.release()


def _bitcode_file() -> Path:
    return _cache_file(target_cpu().triple, target_cpu().has_mask_registers)


def _object_file(shape: Shape) -> Path:
    return _cache_file(target_cpu(), shape)


def _cache_file(*key: object) -> Path:
    name = hashlib.sha256(repr((key, source_digest(), llvmlite.__version__)).encode()).hexdigest()
    return cache_folder() / f"kernel-{name[:24]}.bin"


def _read(path: Path) -> bytes | None:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return content if hashlib.sha256(content).digest() == checksum else None
