"""Lanes in the caller's memory, and calling the kernel on them."""

from functools import cache
from typing import Any, get_type_hints

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.cpu import target_cpu
from ludosim.engine.layout import NEW, STATUS, Lanes
from ludosim.engine.machine_code import kernel
from ludosim.engine.plan import Plan, Request

_ALIGNMENT = 256  # that of the widest vector: 64 lanes of 32 bits


@cache
def block_type() -> np.dtype[Any]:
    """The widest tables come first, so that each is aligned for its vectors."""
    shapes = {name: hint.__metadata__ for name, hint in get_type_hints(Lanes, include_extras=True).items()}
    ordered = sorted(shapes, key=lambda name: -np.dtype(shapes[name][1]).itemsize)
    packed = np.dtype([(name, shapes[name][1], (shapes[name][0], target_cpu().lanes)) for name in ordered])
    formats = [packed[name] for name in ordered]
    return np.dtype({"names": ordered, "formats": formats, "itemsize": packed.itemsize + -packed.itemsize % _ALIGNMENT})


class Blocks:
    def __init__(self, count: int) -> None:
        """Every lane is about to be dealt the game of its own number."""
        size = count * block_type().itemsize
        memory = np.zeros(size + _ALIGNMENT, np.uint8)
        self.count, self.width = count, target_cpu().lanes
        self.memory = memory[-memory.ctypes.data % _ALIGNMENT :][:size]
        self.lanes = Lanes(*(self.memory.view(block_type())[name] for name in Lanes._fields))
        self.lanes.turn[:, STATUS] = NEW
        self.lanes.number[:, 0] = np.arange(count * self.width).reshape(count, -1)


def call_kernel(plan: Plan, request: Request) -> None:
    words = [_as_words(plan), _as_words(request)]
    kernel(plan)(*(each.ctypes.data for each in words))


def _as_words(fields: Plan | Request) -> NDArray[np.uint64]:
    return np.array([field.ctypes.data if isinstance(field, np.ndarray) else field for field in fields], np.uint64)
