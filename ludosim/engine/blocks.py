"""Lanes in the caller's memory, and calling the kernel on them."""

from collections.abc import Iterable
from functools import cache
from typing import Any, get_type_hints

import numpy as np
from numpy.typing import NDArray

from ludosim.engine.cpu import target_cpu
from ludosim.engine.layout import NEW, STATUS, Lanes
from ludosim.engine.machine_code import kernel
from ludosim.engine.plan import ExpertSeat, Plan, Request, Task

Columns = dict[str, NDArray[Any]]  # tables of `Lanes` by name, each indexed [lane, row]

_ALIGNMENT = 256  # that of the widest vector: 64 lanes of 32 bits


@cache
def block_type(declared: type = Lanes) -> np.dtype[Any]:
    """The widest tables come first, so that each is aligned for its vectors."""
    shapes = {name: hint.__metadata__ for name, hint in get_type_hints(declared, include_extras=True).items()}
    ordered = sorted(shapes, key=lambda name: -np.dtype(shapes[name][1]).itemsize)
    packed = np.dtype([(name, shapes[name][1], (shapes[name][0], target_cpu().lanes)) for name in ordered])
    formats = [packed[name] for name in ordered]
    return np.dtype({"names": ordered, "formats": formats, "itemsize": packed.itemsize + -packed.itemsize % _ALIGNMENT})


def aligned(size: int) -> NDArray[np.uint8]:
    """So many zeroed bytes, on which the kernel can use its widest vectors."""
    memory = np.zeros(size + _ALIGNMENT, np.uint8)
    return memory[-memory.ctypes.data % _ALIGNMENT :][:size]


class Blocks:
    def __init__(self, count: int) -> None:
        """Every lane is about to be dealt the game of its own number."""
        self.count, self.width = count, target_cpu().lanes
        self.memory = aligned(count * block_type().itemsize)
        self.lanes = Lanes(*(self.memory.view(block_type())[name] for name in Lanes._fields))
        self.lanes.turn[:, STATUS] = NEW
        self.lanes.number[:, 0] = np.arange(count * self.width).reshape(count, -1)

    @classmethod
    def for_games(cls, games: int) -> "Blocks":
        return cls(max(-(-games // target_cpu().lanes), 1))

    @property
    def size(self) -> int:
        return self.count * self.width

    def columns(self, lanes: NDArray[np.intp], tables: Iterable[str] = Lanes._fields) -> Columns:
        """A copy of these lanes."""
        block, lane = np.divmod(lanes, self.width)
        return {name: getattr(self.lanes, name)[block, :, lane] for name in tables}

    def fill(self, lanes: NDArray[np.intp], columns: Columns) -> None:
        block, lane = np.divmod(lanes, self.width)
        for name, values in columns.items():
            getattr(self.lanes, name)[block, :, lane] = values

    def in_blocks(self, table: NDArray[Any]) -> NDArray[Any]:
        """From [row, lane of all] to [block, row, lane]."""
        return table.reshape(len(table), self.count, self.width).transpose(1, 0, 2)

    def addresses(self, lanes: NDArray[np.intp]) -> NDArray[np.intp]:
        """With the `offset` of a row of bytes, these are its places in `memory`."""
        return lanes + (lanes >> self.width.bit_length() - 1) * (block_type().itemsize - self.width)

    def offset(self, table: str, row: Any) -> Any:
        fields: Any = block_type().fields
        return fields[table][1] + row * self.width


class Call:
    """The kernel with its arguments ready, for a caller that comes back to it often."""

    def __init__(self, plan: Plan, request: Request) -> None:
        self._kernel, self._words = kernel(plan), [as_words(plan), as_words(request)]
        self._kept_alive = plan, request
        self._addresses = [each.ctypes.data for each in self._words]

    def __call__(self) -> None:
        self._kernel(*self._addresses)


def call_kernel(plan: Plan, request: Request) -> None:
    Call(plan, request)()


def as_words(fields: Plan | Request | Task | ExpertSeat) -> NDArray[np.uint64]:
    return np.array([field.ctypes.data if isinstance(field, np.ndarray) else field for field in fields], np.uint64)
