"""Numba's compiler, less the work that kernels do not need. It takes a third of Numba's time.

part:  a kernel as LLVM's text. Numba would optimise it and make its machine code, and do both again
       within each kernel that calls it, at every level.
whole: a kernel as machine code, with all the parts that it calls. It calls other wholes by address.

This reaches into Numba, so `tests/solvers/test_kernels.py` holds it to the answers of Numba's own.
"""

# mypy: ignore-errors

import operator
from functools import cache
from types import SimpleNamespace

from llvmlite import binding as llvm
from llvmlite import ir
from numba.core import cgutils, codegen, compiler, lowering, typed_passes, types, untyped_passes
from numba.core.compiler_machinery import PassManager, register_pass
from numba.np import arrayobj

_INDEX = ir.IntType(64)
_BEATS = {min: operator.lt, max: operator.gt}


class _Library(codegen.JITCodeLibrary):
    def _optimize_functions(self, module):
        module.data_layout = self._codegen._data_layout


class _Part(_Library):
    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def finalize(self):
        self._finalized = True

    def get_pointer_to_function(self, name):
        return 0


class _Whole(_Library):
    """Its `objects` are the machine code that it needs, its own last."""

    def add_ir_module(self, module):
        for function in module.functions:
            if function.name.startswith("_ZN7cpython"):  # it only unpacks Python's arguments
                function.attributes.add("noinline")
                function.attributes.add("optnone")
        super().add_ir_module(module)

    def finalize(self):
        # Callers go first, since the linker drops a function that nothing calls yet.
        called = [*reversed(_callees_first(self._linking_libraries, {}))]
        self._linking_libraries = [each for each in called if not hasattr(each, "objects")]
        super().finalize()
        others = (code for each in called for code in getattr(each, "objects", ()))
        self.objects = [*dict.fromkeys(others), self.serialize_using_object_code()]

    def _optimize_final_module(self):
        tuning = llvm.create_pipeline_tuning_options(speed_level=2)
        tuning.loop_vectorization = True
        tuning.loop_interleaving = False  # the loops are short, and this would copy each four times
        builder = llvm.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)

    def _verify_declare_only_symbols(self):
        """Those of other wholes are meant to be so."""


def _callees_first(libraries, found):
    for library in libraries:
        if library not in found:
            _callees_first(library._linking_libraries if isinstance(library, _Part) else (), found)
            found[library] = None
    return found


def _builtin(function):
    """`min`, `max` or `int`, each of which Numba would compile for every mixture of types."""
    key = isinstance(function, types.Function) and function.typing_key
    return key if key in (min, max, int) else None


def _are_numbers(kinds):
    return all(isinstance(kind, types.Integer | types.Float) for kind in kinds)


class _Lower(lowering.Lower):
    """Indexes an array in a few instructions, for which Numba writes and then removes dozens."""

    def _nothing(self, *_):
        """Kernels count no references."""

    incref = decref = delvar = _nothing

    def lower_expr(self, resty, expr):
        record = expr.op == "getattr" and self.typeof(expr.value.name)
        if not (isinstance(record, types.Record) and isinstance(resty, types.NestedArray)):
            return super().lower_expr(resty, expr)
        offset = _INDEX(0), _INDEX(record.offset(expr.attr))
        field = self.builder.gep(self.loadvar(expr.value.name), offset, inbounds=True)
        item = self.context.get_data_type(resty.dtype)
        return self._view(resty, self.builder.bitcast(field, item.as_pointer()))

    def lower_call(self, resty, expr):
        builtin, signature = _builtin(self.typeof(expr.func.name)), self.fndesc.calltypes[expr]
        if not (builtin and _are_numbers(signature.args)):
            return super().lower_call(resty, expr)
        kind = signature.return_type
        best, *others = (self._cast_var(each, kind) for each in expr.args)
        for other in others:
            beats = self.context.get_function(_BEATS[builtin], types.boolean(kind, kind))
            best = self.builder.select(beats(self.builder, (other, best)), other, best)
        return self.context.cast(self.builder, best, kind, resty)

    def lower_getitem(self, resty, expr, value, index, signature):
        array, indices = self.typeof(value.name), self._indices(value, index)
        if indices and len(indices) == array.ndim:
            address = self._address(value, indices)
            item = arrayobj.load_item(self.context, self.builder, array, address)
            return self.context.cast(self.builder, item, array.dtype, resty)
        if indices and isinstance(array, types.NestedArray):
            row = types.NestedArray(array.dtype, array.shape[len(indices) :])
            return self._view(row, self._address(value, indices))
        return super().lower_getitem(resty, expr, value, index, signature)

    def lower_setitem(self, target, index, value, signature):
        array, indices = self.typeof(target.name), self._indices(target, index)
        if not (indices and len(indices) == array.ndim):
            return super().lower_setitem(target, index, value, signature)
        item, address = self._cast_var(value, array.dtype), self._address(target, indices)
        return arrayobj.store_item(self.context, self.builder, array, item, address)

    def _indices(self, value, index):
        """Each with whether it may be negative. None unless whole numbers index a plain array."""
        array, kind = self.typeof(value.name), self.typeof(index.name)
        kinds = kind.types if (several := isinstance(kind, types.BaseTuple)) else [kind]
        plain = isinstance(array, types.Array) and array.layout == "C"
        whole = all(isinstance(each, types.Integer) for each in kinds)
        if not (plain and whole) or self.context.enable_boundscheck:
            return None
        given = self.loadvar(index.name)
        numbers = cgutils.unpack_tuple(self.builder, given) if several else [given]
        return [
            (self.context.cast(self.builder, number, each, types.int64), each.signed)
            for number, each in zip(numbers, kinds, strict=True)
        ]

    def _address(self, value, indices):
        builder, array, fields = self.builder, self.typeof(value.name), self.loadvar(value.name)
        place, offset = self.context.data_model_manager[array].get_field_position, None
        for axis in range(array.ndim):
            if isinstance(array, types.NestedArray):
                size = _INDEX(array.shape[axis])
            else:
                size = builder.extract_value(fields, [place("shape"), axis])
            offset = offset and builder.mul(offset, size)
            for index, signed in indices[axis : axis + 1]:
                if signed:
                    negative = builder.icmp_signed("<", index, _INDEX(0))
                    index = builder.select(negative, builder.add(index, size), index)
                offset = builder.add(offset, index) if offset else index
        return builder.gep(builder.extract_value(fields, place("data")), [offset])

    def _view(self, array, data):
        """An array of a fixed shape is constant but for its address."""
        model = self.context.data_model_manager[array]
        fixed = {"nitems": array.nitems, "itemsize": array.size}
        fixed |= {"shape": list(array.shape), "strides": list(array.strides)}
        fields = model.get_value_type()([fixed.get(name) for name in model._fields])
        return self.builder.insert_value(fields, data, model.get_field_position("data"))


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):
    _name, lowering_class = "kernel_lowering", _Lower


_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    _Lowering,
    typed_passes.NoPythonBackend,
)
_resolve = types.Function.get_call_type


@cache
def _resolve_once(function, context, arguments):
    if _builtin(function) and _are_numbers(arguments):
        kind = context.unify_types(*arguments)
        truncated = _builtin(function) is int and isinstance(kind, types.Float)
        return (types.int64 if truncated else kind)(*arguments)
    return _resolve(function, context, arguments, {})


def _call_type(function, context, arguments, named):
    """Numba would work out `int + int` afresh for each use, on each pass over a function."""
    if named or not arguments or isinstance(arguments[0], types.Tuple | types.NamedTuple):
        return _resolve(function, context, arguments, named)
    return _resolve_once(function, context, tuple(map(types.unliteral, arguments)))


class _Passes(PassManager):
    def _runPass(self, index, each, state):
        """Without the timing and the events, which spell out every type."""
        each.run_pass(state)


class AsPart(compiler.CompilerBase):
    _library = _Part

    def compile_extra(self, function):
        before, types.Function.get_call_type = types.Function.get_call_type, _call_type
        try:
            return super().compile_extra(function)
        finally:
            types.Function.get_call_type = before

    # CPython maps and unmaps memory whenever calls cross the end of a 16 KB chunk of its stack,
    # which cost a fifth of the time. One huge frame gets a chunk with room for all below it.
    compile_extra.__code__ = compile_extra.__code__.replace(co_stacksize=1 << 16)

    def define_pipelines(self):
        state, manager = self.state, _Passes("kernel")
        state.library = self._library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        for each in _PASSES:
            manager.add_pass(each)
        manager.finalize()
        return [manager]


class AsWhole(AsPart):
    _library = _Whole
