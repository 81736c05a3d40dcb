"""Processor instructions that Numba has no words for: vectors, counting bits, and a lock.

A vector is a row of 128 bytes. LLVM cuts it into whatever registers the processor has. Each
function here is given Numba's types, and returns a signature and a way to write the instruction.
"""

# mypy: allow-untyped-calls, allow-untyped-defs, allow-untyped-decorators, allow-subclassing-any

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils, types
from numba.core.datamodel import models
from numba.core.datamodel.registry import register_default
from numba.core.extending import intrinsic

FLOATS, WORDS = 32, 16  # in a vector
_BITS = 1024

instruction: Callable[[Any], Any] = intrinsic


class Vector(types.Type):
    def __init__(self, element):
        self.element, self.count = element, _BITS // element.bitwidth
        super().__init__(f"Vector({element})")


@register_default(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager, vector):
        element = manager.lookup(vector.element).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.count))


def _row(context, builder, signature, arguments):
    """The address of a row of a two-dimensional array, as that of a vector."""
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
def multiply_add(_, number, vector, total):
    """`number * vector + total`."""

    def write(context, builder, signature, arguments):
        kind, index = arguments[1].type, ir.IntType(32)
        single = builder.insert_element(ir.Constant(kind, None), arguments[0], index(0))
        spread = builder.shuffle_vector(single, single, ir.VectorType(index, FLOATS)(None))
        return _call(builder, f"llvm.fmuladd.v{FLOATS}f32", kind, [spread, *arguments[1:]])

    return vector(types.float32, vector, total), write


@instruction
def relu(_, vector):
    """With its negative numbers made 0."""

    def write(context, builder, signature, arguments):
        zero = ir.Constant(arguments[0].type, None)
        return builder.select(builder.fcmp_ordered(">", arguments[0], zero), arguments[0], zero)

    return vector(vector), write


@instruction
def nonzero(_, vector):
    """A word with a bit set for each number that is not 0."""

    def write(context, builder, signature, arguments):
        flags = builder.fcmp_ordered("!=", arguments[0], ir.Constant(arguments[0].type, None))
        return builder.zext(builder.bitcast(flags, ir.IntType(FLOATS)), ir.IntType(64))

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
