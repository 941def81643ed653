"""Memory for the kernel: small tables of vectors on the stack, and reads through the caller's pointers."""

import operator
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from ludosim.engine.kernel.lanes import LanesType
from ludosim.engine.kernel.steps import primitive

Rows: TypeAlias = Any  # `table[row]` is a vector, and `table[row, lane]` is one game's value. There are no bounds.
Pointer: TypeAlias = Any  # to an array of the caller's, indexed flat


class RowsType(types.Type):  # type: ignore[misc]
    def __init__(self, row: LanesType) -> None:
        self.row = row
        super().__init__(f"Rows({row})")


register_model(RowsType)(lambda manager, table: models.PrimitiveModel(manager, table, table.row.vector.as_pointer()))


@primitive
def rows(_: Any, count: Any, like: Any) -> Any:
    """`count` zeroed vectors of the type of `like`, alive until the caller returns.

    A small table that is indexed by constants alone becomes registers. Make any other once, outside the loop.
    """

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        table = cgutils.alloca_once(builder, ir.ArrayType(like.vector, count.literal_value), zfill=True)
        return builder.bitcast(table, like.vector.as_pointer())

    return RowsType(like)(count, like), lower


@primitive
def unset_rows(_: Any, count: Any, like: Any) -> Any:
    """As `rows`, for a table of which each row is written before it is read."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        with builder.goto_entry_block():
            table = builder.alloca(ir.ArrayType(like.vector, count.literal_value))
        return builder.bitcast(table, like.vector.as_pointer())

    return RowsType(like)(count, like), lower


@primitive
def rows_at(_: Any, pointer: Any, row: Any, like: Any) -> Any:
    """The caller's aligned array as a table of vectors of the type of `like`, from this row on."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.gep(builder.bitcast(values[0], like.vector.as_pointer()), [values[1]])

    return RowsType(like)(pointer, types.int64, like), lower


@primitive
def offset(_: Any, pointer: Any, items: Any) -> Any:
    return pointer(pointer, types.int64), lambda _, builder, __, values: builder.gep(values[0], [values[1]])


@primitive
def read_afresh(_: Any, pointer: Any) -> Any:
    """A byte that another thread may write."""
    return types.uint8(pointer), lambda _, builder, __, values: builder.load_atomic(values[0], "monotonic", align=1)


def _item(table: Any, index: Any) -> Any:
    if not isinstance(table, RowsType):
        return None
    return table.row if isinstance(index, types.Integer) else table.row.dtype


def _address(builder: Any, signature: Any, values: Any) -> Any:
    table, index = signature.args[:2]
    if isinstance(index, types.Integer):
        row = builder.zext(values[1], cgutils.intp_t)  # an index may come out of a lane, which is unsigned
        return builder.gep(values[0], [row], inbounds=True)
    row, lane = cgutils.unpack_tuple(builder, values[1])
    first_lane = builder.bitcast(builder.gep(values[0], [row], inbounds=True), table.row.vector.element.as_pointer())
    return builder.gep(first_lane, [lane], inbounds=True)


def _load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(_address(builder, signature, values))


def _store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    item = _item(*signature.args[:2])
    builder.store(context.cast(builder, values[2], signature.args[2], item), _address(builder, signature, values))
    return context.get_dummy_value()


type_callable(operator.getitem)(lambda _: _item)
type_callable(operator.setitem)(lambda _: lambda table, index, value: _item(table, index) and types.none)
lower_builtin(operator.getitem, RowsType, types.Any)(_load)
lower_builtin(operator.setitem, RowsType, types.Any, types.Any)(_store)
