"""The compiled kernel: its cache on disk, and loading it.

The cache holds an object file rather than numba's own pickles. So a warm run never imports numba, a checksum
catches every kind of damage, and the key covers every source file that the kernel is made from.
"""

import ctypes
import hashlib
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import platformdirs
from llvmlite import binding

from ludosim.engine.cpu import target_cpu, target_machine
from ludosim.engine.object_code import ARGUMENTS, ENTRY, emit_object, lower_kernel
from ludosim.files import write_atomically

_SIGNATURE = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * ARGUMENTS)
_SOURCE_PACKAGES = ("engine", "game", "rules", "strategies")
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_loading = threading.Lock()


def kernel() -> Callable[..., None]:
    """`kernel.loop.play` as a C function, which releases the GIL. The first call may compile it."""
    with _loading:
        return _load()[0]


def is_compiled() -> bool:
    return _load.cache_info().currsize > 0 or _read_cache() is not None


@cache
def source_digest() -> str:
    """The same on every machine that has the same engine."""
    root = Path(__file__).parents[1]
    paths = sorted((path for name in _SOURCE_PACKAGES for path in (root / name).rglob("*.py")), key=Path.as_posix)
    return hashlib.sha256(b"".join(path.read_bytes().replace(b"\r\n", b"\n") for path in paths)).hexdigest()[:16]


@cache
def _load() -> tuple[Callable[..., None], Any]:
    """The function, and the loader that keeps its code in memory."""
    code = _read_cache() or _compile_and_cache()
    loader = binding.create_mcjit_compiler(binding.parse_assembly(""), target_machine())
    loader.add_object_file(binding.ObjectFileRef.from_data(code))
    loader.finalize_object()
    return _SIGNATURE(loader.get_function_address(ENTRY)), loader


def _cache_file() -> Path:
    folder = os.environ.get("LUDOSIM_CACHE") or platformdirs.user_cache_dir("ludosim", appauthor=False)
    key = hashlib.sha256(repr((source_digest(), target_cpu(), llvmlite.__version__)).encode()).hexdigest()
    return Path(folder) / f"kernel-{key[:24]}.bin"


def _read_cache() -> bytes | None:
    try:
        stored = _cache_file().read_bytes()
    except OSError:
        return None
    checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return code if hashlib.sha256(code).digest() == checksum else None


def _compile_and_cache() -> bytes:
    code = emit_object(lower_kernel(), target_machine())
    with suppress(OSError):  # an unwritable cache costs the next run a compile, and nothing else
        _cache_file().parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_cache_file(), hashlib.sha256(code).digest() + code)
    return code
