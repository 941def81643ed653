"""The caller's plan, request and lanes in the kernel: one pointer each, whose fields read as attributes."""

from typing import Any, get_type_hints

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, lower_getattr_generic, models, register_model

from ludosim.engine.blocks import block_type
from ludosim.engine.kernel.lanes import LanesType
from ludosim.engine.kernel.memory import RowsType
from ludosim.engine.kernel.steps import primitive
from ludosim.engine.layout import Inputs, Lanes
from ludosim.engine.object_code import FIXED_FIELDS, NOT_FIXED
from ludosim.engine.plan import ExpertSeat, Plan, Request, Task

BLOCK_BYTES, INPUTS_BYTES = block_type(Lanes).itemsize, block_type(Inputs).itemsize
REQUEST_BYTES, EXPERT_WORDS = 8 * len(Request._fields), len(ExpertSeat._fields)


class FieldsType(types.Type):  # type: ignore[misc]
    def __init__(self, name: str, fields: dict[str, tuple[int, Any]]) -> None:
        """Each field has its offset in bytes, and its type."""
        self.fields = fields
        super().__init__(name)


def _words(declared: type) -> FieldsType:
    hints, bare = get_type_hints(declared, include_extras=True), get_type_hints(declared)
    kinds = (
        types.int64 if bare[name] is int else types.CPointer(getattr(types, hint.__metadata__[0]))
        for name, hint in hints.items()
    )
    return FieldsType(
        declared.__name__, {name: (8 * at, kind) for at, (name, kind) in enumerate(zip(hints, kinds, strict=True))}
    )


def _tables(declared: type) -> FieldsType:
    tables = (block_type(declared).fields or {}).items()
    return FieldsType(
        declared.__name__,
        {name: (at, RowsType(LanesType(getattr(types, kind.base.name)))) for name, (kind, at, *_) in tables},
    )


PLAN, REQUEST, TASK, EXPERT = map(_words, (Plan, Request, Task, ExpertSeat))
LANES, INPUTS = map(_tables, (Lanes, Inputs))
register_model(FieldsType)(lambda manager, fields: models.PrimitiveModel(manager, fields, cgutils.voidptr_t))


@infer_getattr
class _Attributes(AttributeTemplate):  # type: ignore[misc]
    key = FieldsType

    def generic_resolve(self, owner: FieldsType, name: str) -> Any:
        return owner.fields[name][1] if name in owner.fields else None


def _read_field(context: Any, builder: Any, owner: FieldsType, pointer: Any, name: str) -> Any:
    offset, kind = owner.fields[name]
    address, value_type = builder.gep(pointer, [ir.IntType(64)(offset)], inbounds=True), context.get_value_type(kind)
    if isinstance(kind, RowsType):
        return builder.bitcast(address, value_type)
    value = builder.load(builder.bitcast(address, value_type.as_pointer()))
    value.set_metadata("invariant.load", builder.module.add_metadata([]))  # nothing in the loop changes it
    return _unless_fixed(builder, offset // 8, value) if owner is PLAN and kind is types.int64 else value


def _unless_fixed(builder: Any, field: int, value: Any) -> Any:
    """The field's entry in FIXED_FIELDS, where that is not NOT_FIXED. The table is linked in later, and folds away."""
    table = builder.module.globals.get(FIXED_FIELDS)
    if table is None:
        table = ir.GlobalVariable(builder.module, ir.ArrayType(value.type, len(Plan._fields)), FIXED_FIELDS)
        table.global_constant = True
    fixed = builder.load(builder.gep(table, [value.type(0), value.type(field)], inbounds=True))
    return builder.select(builder.icmp_signed("==", fixed, value.type(NOT_FIXED)), value, fixed)


lower_getattr_generic(FieldsType)(_read_field)


def _reader(fields: FieldsType) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.bitcast(values[0], cgutils.voidptr_t)

    return primitive(lambda _, pointer: (fields(pointer), lower))


def _block_reader(fields: FieldsType) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.gep(values[0], [values[1]])

    return primitive(lambda _, pointer, offset: (fields(pointer, types.int64), lower))


as_plan, as_request, as_task, as_expert = map(_reader, (PLAN, REQUEST, TASK, EXPERT))
lanes_at, inputs_at = map(_block_reader, (LANES, INPUTS))


@primitive
def run_game(_: Any, address: Any, plan: Any, request: Any) -> Any:
    """Calls the game's loop, which is machine code by then."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t] * 2)
        builder.call(builder.inttoptr(values[0], kind.as_pointer()), values[1:])
        return context.get_dummy_value()

    return types.none(address, plan, request), lower
