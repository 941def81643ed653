"""SIMD values for numba: WIDTH games side by side, with NumPy's operators.

A value is one LLVM vector, so the same source becomes AVX2, AVX-512 or NEON. A comparison gives a mask, and
`where` replaces `if`. Integers broadcast, and arithmetic wraps in the lanes' dtype.
"""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from ludosim.engine.cpu import target_cpu
from ludosim.engine.kernel.steps import primitive

WIDTH = target_cpu().lanes

# These name what a step takes and gives. Numba infers and checks the real types.
Bytes: TypeAlias = Any  # uint8 lanes
Words: TypeAlias = Any  # 16-bit or 32-bit lanes
Mask: TypeAlias = Any

Emit: TypeAlias = Callable[..., Any]


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, bits: int | None = None, name: str = "Lanes", count: int = WIDTH) -> None:
        self.dtype = dtype
        self.vector = ir.VectorType(ir.IntType(bits or dtype.bitwidth), count)
        super().__init__(f"{name}({dtype})")


# A mask is a bit for each game where the CPU has registers for that, and else a byte of all ones or zeros.
_BIT_MASKS = target_cpu().has_mask_registers
MASK = LanesType(types.int8, 1 if _BIT_MASKS else 8, "Mask")
# Without those, 16-bit scores keep their lanes in the order in which the processor widens and narrows bytes at the
# least cost: the first half of each group of 16, and then the second halves.
_BY_HALVES = sorted(range(WIDTH), key=lambda lane: lane % 16 // 8)
SCORES = LanesType(types.int16, name="Lanes" if _BIT_MASKS else "Scores")
register_model(LanesType)(lambda manager, lanes: models.PrimitiveModel(manager, lanes, lanes.vector))


def broadcast(context: Any, builder: Any, value: Any, value_type: Any, lanes: LanesType) -> Any:
    if isinstance(value_type, LanesType):
        return value
    scalar = context.cast(builder, value, value_type, lanes.dtype)
    first = builder.insert_element(lanes.vector(None), scalar, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, lanes.vector.count)(None))


def _common(*operands: Any) -> Any:
    """The one lanes type among the operands, if all the others are integers."""
    found = {operand for operand in operands if not isinstance(operand, types.Integer)}
    return found.pop() if len(found) == 1 and all(isinstance(lanes, LanesType) for lanes in found) else None


def _operands(context: Any, builder: Any, operand_types: Sequence[Any], values: Sequence[Any]) -> list[Any]:
    lanes = _common(*operand_types) or LanesType(types.uint8)
    return [broadcast(context, builder, *operand, lanes) for operand in zip(values, operand_types, strict=True)]


def _compare(builder: Any, symbol: str, lanes: LanesType, a: Any, b: Any) -> Any:
    return (builder.icmp_signed if lanes.dtype.signed else builder.icmp_unsigned)(symbol, a, b)


def _fence(builder: Any, vector: Any) -> Any:
    """Emits no code, and hides from LLVM where a value came from."""
    floats = ir.VectorType(ir.FloatType(), WIDTH * vector.type.element.width // 32)
    name = f"llvm.arithmetic.fence.v{floats.count}f32"
    fence = cgutils.get_or_insert_function(builder.module, ir.FunctionType(floats, [floats]), name)
    return builder.bitcast(builder.call(fence, [builder.bitcast(vector, floats)]), vector.type)


def _compare_to_mask(symbol: str, builder: Any, lanes: LanesType, a: Any, b: Any) -> Any:
    if _BIT_MASKS:
        return _compare(builder, symbol, lanes, a, b)
    # AVX2 has half of the comparisons. The others are negations, which fold into their use outside the fence.
    negated = {"!=": "==", "<=": ">", ">=": "<"} if lanes.dtype.signed else {"!=": "==", "<": ">=", ">": "<="}
    if symbol in negated:
        return builder.not_(_compare_to_mask(negated[symbol], builder, lanes, a, b))
    # Unfenced, LLVM narrows byte masks to vectors of bits, which AVX2 must unpack again across every branch and loop.
    # That costs about a factor of three.
    if lanes == SCORES:
        return _narrowed(builder, builder.sext(_compare(builder, symbol, lanes, a, b), lanes.vector))
    return _fence(builder, builder.sext(_compare(builder, symbol, lanes, a, b), MASK.vector))


def _widened(builder: Any, low: Any, high: Any) -> Any:
    """Words of these bytes, by halves."""
    pairs = _shuffle(builder, low, high, [at for lane in _BY_HALVES for at in (lane, WIDTH + lane)])
    return _fence(builder, builder.bitcast(pairs, SCORES.vector))


def _narrowed(builder: Any, words: Any) -> Any:
    """The low bytes of words that are by halves."""
    as_bytes = builder.bitcast(words, ir.VectorType(cgutils.int8_t, 2 * WIDTH))
    return _fence(builder, _shuffle(builder, as_bytes, as_bytes, [2 * _BY_HALVES.index(lane) for lane in range(WIDTH)]))


def _compare_with_number(symbol: str, builder: Any, lanes: LanesType, a: Any, b: Any) -> Any:
    """AVX2 orders only signed bytes. Flipping the top bits is free for the number, and folds into a sum."""
    if not _BIT_MASKS and lanes.dtype == types.uint8 and symbol not in ("==", "!="):
        top = lanes.vector([128] * WIDTH)
        lanes, a, b = LanesType(types.int8), _fence(builder, builder.xor(a, top)), builder.xor(b, top)
    return _compare_to_mask(symbol, builder, lanes, a, b)


def _to_bits(builder: Any, mask: Any) -> Any:
    return mask if _BIT_MASKS else builder.icmp_signed("<", mask, MASK.vector(None))


def _define_binary(function: Any, emit: Emit, result: LanesType | None = None, with_number: Emit | None = None) -> None:
    type_callable(function)(lambda _: lambda a, b: _common(a, b) and (result or _common(a, b)))

    def lower(emit: Emit, context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, _common(*signature.args), *_operands(context, builder, signature.args, values))

    lower_builtin(function, LanesType, LanesType)(partial(lower, emit))
    lower_builtin(function, types.Integer, LanesType)(partial(lower, emit))
    lower_builtin(function, LanesType, types.Integer)(partial(lower, with_number or emit))


def _define_operators() -> None:
    arithmetic = {"add": "add", "sub": "sub", "mul": "mul", "lshift": "shl", "xor": "xor", "or_": "or_", "and_": "and_"}
    for name, method in arithmetic.items():
        for function in getattr(operator, name), getattr(operator, "i" + name.rstrip("_")):
            _define_binary(function, lambda builder, _, a, b, method=method: getattr(builder, method)(a, b))
    _define_binary(operator.rshift, lambda builder, _, a, b: builder.lshr(a, b))
    for name, symbol in {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
        compare, with_number = partial(_compare_to_mask, symbol), partial(_compare_with_number, symbol)
        _define_binary(getattr(operator, name), compare, MASK, with_number)
    for function, symbol in (min, "<"), (max, ">"):
        _define_binary(
            function,
            lambda builder, lanes, a, b, symbol=symbol: builder.select(_compare(builder, symbol, lanes, a, b), a, b),
        )
    type_callable(operator.invert)(lambda _: lambda a: a if isinstance(a, LanesType) else None)
    lower_builtin(operator.invert, LanesType)(lambda context, builder, signature, values: builder.not_(values[0]))


_define_operators()


@primitive
def every(_: Any, value: Any, dtype: Any) -> Any:
    """The same value in every lane."""
    lanes = LanesType(dtype.instance_type)
    return lanes(value, dtype), lambda context, builder, _, given: broadcast(context, builder, given[0], value, lanes)


@primitive
def no_lane(_: Any) -> Any:
    """The mask that is false everywhere."""
    return MASK(), lambda *_: MASK.vector(None)


@primitive
def where(_: Any, mask: Any, yes: Any, no: Any) -> Any:
    """Like NumPy's. Two integers give bytes."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        a, b = _operands(context, builder, (yes, no), values[1:])
        if _common(yes, no) == SCORES and not _BIT_MASKS:
            return builder.xor(builder.and_(builder.xor(a, b), _widened(builder, values[0], values[0])), b)
        if a.type == MASK.vector and any(getattr(side, "literal_value", None) in (0, 255) for side in (yes, no)):
            # Against all zeros or all ones, this folds to one instruction, and a select of fenced bytes does not.
            return builder.or_(builder.and_(a, values[0]), builder.and_(b, builder.not_(values[0])))
        chosen = builder.select(_to_bits(builder, values[0]), a, b)
        # Unfenced, `row = where(mask, new, row)` becomes a masked store, which the next load must wait for.
        return _fence(builder, chosen) if _BIT_MASKS and isinstance(no, LanesType) else chosen

    return (_common(yes, no) or LanesType(types.uint8))(mask, yes, no), lower


@primitive
def convert(_: Any, value: Any, dtype: Any) -> Any:
    """Like `astype`."""
    lanes = LanesType(dtype.instance_type)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if lanes.dtype.bitwidth < value.dtype.bitwidth:
            # Unfenced, LLVM does the arithmetic around it in the wide type.
            return _fence(builder, builder.trunc(values[0], lanes.vector))
        if value == SCORES and not _BIT_MASKS:
            return _shuffle(builder, values[0], values[0], [_BY_HALVES.index(lane) for lane in range(WIDTH)])
        if lanes.dtype.bitwidth == value.dtype.bitwidth:
            return values[0]
        return (builder.sext if value.dtype.signed else builder.zext)(_fence(builder, values[0]), lanes.vector)

    return lanes(value, dtype), lower


@primitive
def opaque(_: Any, value: Any) -> Any:
    """The same lanes, which LLVM takes as they are, where it would work a part of them out again at each use."""
    return value(value), lambda _, builder, __, values: _fence(builder, values[0])


@primitive
def as_score(_: Any, value: Any) -> Any:
    """Bytes as scores, or a number as the same score in every lane."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if isinstance(value, types.Integer):  # unfenced, so that a weight of 0 drops its feature's work
            return broadcast(context, builder, values[0], value, SCORES)
        if _BIT_MASKS:
            return builder.zext(_fence(builder, values[0]), SCORES.vector)
        return _widened(builder, values[0], value.vector(None))

    return SCORES(value), lower


@primitive
def share_of(_: Any, fraction: Any, whole: Any) -> Any:
    """Bytes times a fraction of 16 bits, rounded down. The bytes stay in their groups of 16, which is quickest."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        factors = _shuffle(builder, values[0], values[0], _BY_HALVES), _widened(builder, values[1], whole.vector(None))
        double = ir.VectorType(ir.IntType(32), WIDTH)
        product = builder.mul(*(builder.zext(_fence(builder, factor), double) for factor in factors))
        high = builder.trunc(builder.lshr(product, double([16] * WIDTH)), fraction.vector)
        return _narrowed(builder, builder.and_(_fence(builder, high), fraction.vector([255] * WIDTH)))

    return whole(fraction, whole), lower


@primitive
def fraction_of(_: Any, part: Any, whole: Any, unit: Any) -> Any:
    """`int(part / whole * unit)` in 32-bit lanes. IEEE 754 rounds it alike on every machine."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        floats = ir.VectorType(ir.DoubleType(), WIDTH)
        numbers = (builder.sitofp(each, floats) for each in _operands(context, builder, signature.args, values))
        above, below, factor = numbers
        return builder.fptosi(builder.fmul(builder.fdiv(above, below), factor), part.vector)

    return part(part, whole, unit), lower


def _shuffle(builder: Any, one: Any, other: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(one, other, ir.VectorType(cgutils.int32_t, len(picks))(picks))


@primitive
def ones(_: Any, mask: Any) -> Any:
    """A mask as bytes of 0 and 1, in the form that takes one instruction to add."""
    lanes = LanesType(types.uint8)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if _BIT_MASKS:
            return builder.select(values[0], _fence(builder, lanes.vector([1] * WIDTH)), lanes.vector(None))
        return builder.neg(values[0])

    return lanes(mask), lower


@primitive
def lanes_set(_: Any, mask: Any) -> Any:
    """The mask as an integer, with one bit for each lane."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.zext(builder.bitcast(_to_bits(builder, values[0]), ir.IntType(WIDTH)), ir.IntType(64))

    return types.int64(mask), lower


@primitive
def lowest_bit(_: Any, bits: Any) -> Any:
    """The number of the lowest bit that is set in an integer."""
    return types.int64(types.int64), lambda _, builder, __, values: builder.cttz(values[0], cgutils.true_bit)
