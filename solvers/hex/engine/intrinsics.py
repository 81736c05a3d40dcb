"""Numba intrinsics for processor instructions that it lacks: vectors, counting bits, and a lock.

A vector holds 32 shorts (16-bit integers) or 16 words (64-bit integers), and LLVM cuts it into the
registers that the processor has. `load` and `store` see an array as rows of one vector each,
whatever its shape.

As Numba's guide to extending it explains, each function here is given the types of its arguments,
and returns a signature and a function that generates LLVM code. Each docstring says what that code
does when a kernel calls the function, which it does without the first argument.
"""

# mypy: allow-untyped-calls, allow-untyped-defs, allow-untyped-decorators, allow-subclassing-any

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, register_model

SHORTS = 32  # 16-bit integers in a vector
WORDS = 16  # 64-bit integers in a vector
_COUNTS = {types.int16: SHORTS, types.int64: WORDS}

intrinsic: Callable[[Any], Any] = extending.intrinsic  # so that the type checker allows any call


class Vector(types.Type):
    """Numba's type for a vector of shorts or of words."""

    def __init__(self, element):
        self.element = element
        self.count = _COUNTS[element]
        super().__init__(f"Vector({element})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    """Tells Numba to hold a `Vector` as one of LLVM's vectors."""

    def __init__(self, manager, vector):
        element = manager.lookup(vector.element).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.count))


def _vector_address(context, builder, signature, arguments):
    """Return the address of one vector of an array. The arguments are the array and the row."""
    array = signature.args[0]
    data = context.make_array(array)(context, builder, arguments[0]).data
    rows = builder.bitcast(data, context.get_value_type(Vector(array.dtype)).as_pointer())
    return builder.gep(rows, [arguments[1]])


def _call_llvm(builder, name, result, arguments):
    """Generate a call of the LLVM intrinsic with this name, and return its result."""
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


@intrinsic
def load(_, array, row):
    """Return the vector in one row of an array."""

    def generate(context, builder, signature, arguments):
        return builder.load(_vector_address(context, builder, signature, arguments), align=4)

    return Vector(array.dtype)(array, types.intp), generate


@intrinsic
def store(_, array, row, vector):
    """Write a vector to one row of an array."""

    def generate(context, builder, signature, arguments):
        builder.store(
            arguments[2], _vector_address(context, builder, signature, arguments), align=4
        )

    return types.void(array, types.intp, vector), generate


@intrinsic
def broadcast(_, number):
    """Return a vector of shorts that all equal this number."""

    def generate(context, builder, signature, arguments):
        kind = context.get_value_type(signature.return_type)
        index = ir.IntType(32)
        short = builder.trunc(arguments[0], kind.element)
        single = builder.insert_element(ir.Constant(kind, None), short, index(0))
        return builder.shuffle_vector(single, single, ir.VectorType(index, SHORTS)(None))

    return Vector(types.int16)(types.int64), generate


@intrinsic
def add(_, one, other):
    """Return the sums of two vectors of shorts. A sum that would overflow saturates."""

    def generate(context, builder, signature, pair):
        return _call_llvm(builder, f"llvm.sadd.sat.v{SHORTS}i16", pair[0].type, pair)

    return one(one, other), generate


@intrinsic
def shift_right(_, vector, bits):
    """Return each element shifted right, keeping its sign, by the matching element of `bits`."""
    return vector(vector, bits), lambda context, builder, signature, pair: builder.ashr(*pair)


@intrinsic
def multiply_add(_, one, other, total):
    """Return `(one * other >> 16) + total` for each short of three vectors."""

    def generate(context, builder, signature, arguments):
        wide = ir.VectorType(ir.IntType(32), SHORTS)
        product = builder.mul(*(builder.sext(each, wide) for each in arguments[:2]))
        high = builder.trunc(builder.ashr(product, wide([16] * SHORTS)), arguments[2].type)
        return builder.add(high, arguments[2])

    return one(one, other, total), generate


@intrinsic
def clamp(_, vector, most):
    """Return each short of a vector, brought between 0 and the matching short of `most`."""

    def generate(context, builder, signature, arguments):
        kind = arguments[0].type
        positive = _call_llvm(builder, f"llvm.smax.v{SHORTS}i16", kind, [arguments[0], kind(None)])
        return _call_llvm(builder, f"llvm.smin.v{SHORTS}i16", kind, [positive, arguments[1]])

    return vector(vector, most), generate


@intrinsic
def nonzero_mask(_, vector):
    """Return a word with a bit set for each short of the vector that is not 0."""

    def generate(context, builder, signature, arguments):
        flags = builder.icmp_signed("!=", arguments[0], arguments[0].type(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(SHORTS)), ir.IntType(64))

    return types.int64(vector), generate


@intrinsic
def lowest_bit(_, word):
    """Return the index of a word's lowest set bit. The word must not be 0."""

    def generate(context, builder, signature, arguments):
        return builder.cttz(arguments[0], ir.IntType(1)(1))

    return types.uint64(types.int64), generate


@intrinsic
def or_(_, one, other):
    """Return the bitwise OR of two vectors."""
    return one(one, other), lambda context, builder, signature, pair: builder.or_(*pair)


@intrinsic
def and_(_, one, other):
    """Return the bitwise AND of two vectors."""
    return one(one, other), lambda context, builder, signature, pair: builder.and_(*pair)


@intrinsic
def xor(_, one, other):
    """Return the bitwise exclusive OR of two vectors."""
    return one(one, other), lambda context, builder, signature, pair: builder.xor(*pair)


@intrinsic
def any_bit(_, vector):
    """Return whether any bit is set in a vector of words."""

    def generate(context, builder, signature, arguments):
        word = ir.IntType(64)
        merged = _call_llvm(builder, f"llvm.vector.reduce.or.v{WORDS}i64", word, arguments)
        return builder.icmp_unsigned("!=", merged, word(0))

    return types.boolean(vector), generate


@intrinsic
def count_bits(_, word):
    """Return how many bits of a word are set."""
    return types.int64(types.int64), lambda context, builder, signature, one: builder.ctpop(*one)


@intrinsic
def try_lock(_, flag):
    """Set `flag[0]` to 1 atomically, and return whether it was 0, so that the lock is now held."""

    def generate(context, builder, signature, arguments):
        data = context.make_array(flag)(context, builder, arguments[0]).data
        word = ir.IntType(64)
        return builder.icmp_unsigned(
            "==", builder.atomic_rmw("xchg", data, word(1), "acquire"), word(0)
        )

    return types.boolean(flag), generate


@intrinsic
def unlock(_, flag):
    """Release the lock that `try_lock` took, by setting `flag[0]` to 0 atomically."""

    def generate(context, builder, signature, arguments):
        data = context.make_array(flag)(context, builder, arguments[0]).data
        builder.atomic_rmw("xchg", data, ir.IntType(64)(0), "release")

    return types.void(flag), generate
