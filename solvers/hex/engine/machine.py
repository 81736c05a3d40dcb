"""Processor instructions that Numba has no words for: vectors, counting bits, and a lock.

`load` and `store` see an array as rows of one vector each, whatever its shape. LLVM cuts a vector
into the registers that the processor has. Each function here is given Numba's types, and returns a
signature and a way to write the instruction.
"""

# mypy: allow-untyped-calls, allow-untyped-defs, allow-untyped-decorators, allow-subclassing-any

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils, types
from numba.core.datamodel import models
from numba.core.datamodel.registry import register_default
from numba.core.extending import intrinsic

SHORTS, WORDS = 32, 16  # in a vector
_COUNTS = {types.int16: SHORTS, types.int64: WORDS}

instruction: Callable[[Any], Any] = intrinsic


class Vector(types.Type):
    def __init__(self, element):
        self.element, self.count = element, _COUNTS[element]
        super().__init__(f"Vector({element})")


@register_default(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager, vector):
        element = manager.lookup(vector.element).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.count))


def _row(context, builder, signature, arguments):
    """Return the address of an array's nth vector."""
    array = signature.args[0]
    data = context.make_array(array)(context, builder, arguments[0]).data
    rows = builder.bitcast(data, context.get_value_type(Vector(array.dtype)).as_pointer())
    return builder.gep(rows, [arguments[1]])


def _call(builder, name, result, arguments):
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


@instruction
def load(_, array, row):
    def write(context, builder, signature, arguments):
        return builder.load(_row(context, builder, signature, arguments), align=4)

    return Vector(array.dtype)(array, types.intp), write


@instruction
def store(_, array, row, vector):
    def write(context, builder, signature, arguments):
        builder.store(arguments[2], _row(context, builder, signature, arguments), align=4)

    return types.void(array, types.intp, vector), write


@instruction
def spread(_, number):
    """A vector of shorts that are all this number."""

    def write(context, builder, signature, arguments):
        kind, index = context.get_value_type(signature.return_type), ir.IntType(32)
        short = builder.trunc(arguments[0], kind.element)
        single = builder.insert_element(ir.Constant(kind, None), short, index(0))
        return builder.shuffle_vector(single, single, ir.VectorType(index, SHORTS)(None))

    return Vector(types.int16)(types.int64), write


@instruction
def add(_, one, other):
    """The sums of two vectors of shorts. One that is too large stays at the largest short."""

    def write(context, builder, signature, pair):
        return _call(builder, f"llvm.sadd.sat.v{SHORTS}i16", pair[0].type, pair)

    return one(one, other), write


@instruction
def shift_right(_, vector, bits):
    return vector(vector, bits), lambda context, builder, signature, pair: builder.ashr(*pair)


@instruction
def multiply_add(_, one, other, total):
    """`(one * other >> 16) + total`, of shorts."""

    def write(context, builder, signature, arguments):
        wide = ir.VectorType(ir.IntType(32), SHORTS)
        product = builder.mul(*(builder.sext(each, wide) for each in arguments[:2]))
        high = builder.trunc(builder.ashr(product, wide([16] * SHORTS)), arguments[2].type)
        return builder.add(high, arguments[2])

    return one(one, other, total), write


@instruction
def clamp(_, vector, most):
    """Each short, brought between 0 and that of `most`."""

    def write(context, builder, signature, arguments):
        kind = arguments[0].type
        positive = _call(builder, f"llvm.smax.v{SHORTS}i16", kind, [arguments[0], kind(None)])
        return _call(builder, f"llvm.smin.v{SHORTS}i16", kind, [positive, arguments[1]])

    return vector(vector, most), write


@instruction
def nonzero(_, vector):
    """A word with a bit set for each short that is not 0."""

    def write(context, builder, signature, arguments):
        flags = builder.icmp_signed("!=", arguments[0], arguments[0].type(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(SHORTS)), ir.IntType(64))

    return types.int64(vector), write


@instruction
def lowest_bit(_, word):
    """The place of the lowest bit that is set. There must be one."""

    def write(context, builder, signature, arguments):
        return builder.cttz(arguments[0], ir.IntType(1)(1))

    return types.uint64(types.int64), write


@instruction
def or_(_, one, other):
    return one(one, other), lambda context, builder, signature, pair: builder.or_(*pair)


@instruction
def and_(_, one, other):
    return one(one, other), lambda context, builder, signature, pair: builder.and_(*pair)


@instruction
def xor(_, one, other):
    return one(one, other), lambda context, builder, signature, pair: builder.xor(*pair)


@instruction
def any_bit(_, vector):
    def write(context, builder, signature, arguments):
        word = ir.IntType(64)
        merged = _call(builder, f"llvm.vector.reduce.or.v{WORDS}i64", word, arguments)
        return builder.icmp_unsigned("!=", merged, word(0))

    return types.boolean(vector), write


@instruction
def count_bits(_, word):
    return types.int64(types.int64), lambda context, builder, signature, one: builder.ctpop(*one)


@instruction
def try_lock(_, flag):
    """Set `flag[0]` from 0 to 1 in one step that no other thread can come between."""

    def write(context, builder, signature, arguments):
        data = context.make_array(flag)(context, builder, arguments[0]).data
        word = ir.IntType(64)
        return builder.icmp_unsigned(
            "==", builder.atomic_rmw("xchg", data, word(1), "acquire"), word(0)
        )

    return types.boolean(flag), write


@instruction
def unlock(_, flag):
    def write(context, builder, signature, arguments):
        data = context.make_array(flag)(context, builder, arguments[0]).data
        builder.atomic_rmw("xchg", data, ir.IntType(64)(0), "release")

    return types.void(flag), write
