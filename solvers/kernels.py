"""The decorators that turn a function into a kernel: machine code, compiled once by Numba.

Importing this imports Numba, which the window's process must never do.
"""

import pickle
from collections.abc import Callable, Container, Sequence
from inspect import signature
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any, TypeVar, cast

from solvers import kernel_cache
from solvers.errors import BadInput
from solvers.stamps import digest, stamp

try:
    import numba
    from numba.core import caching, compiler, serialize

    from solvers.pipeline import AsPart, AsWhole
except ImportError as error:
    raise BadInput(f"this solver needs the package Numba, which is missing ({error})") from None

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a function into each kernel that calls it. Python can call a public one."""
    return _kernel(function)


def inlined(function: F) -> F:
    """A small kernel, whose call costs nothing."""
    return _kernel(function, forceinline=True)


def shared(function: F) -> F:
    """A large kernel that several others call. It is compiled once, and not into each."""
    return cast(F, _whole(function, no_cpython_wrapper=function.__name__.startswith("_")))


def compiled_copy(modules: Sequence[ModuleType], entries: Container[str]) -> Any:
    """Compile every function of some plain modules, which stay as they are.

    Each module comes after those that it imports. The `entries` are `shared`, and Python can call
    only those.
    """
    copies: dict[FunctionType, Any] = {}
    for module in modules:
        scope = dict(vars(module))
        for name, function in vars(module).items():
            if isinstance(function, FunctionType) and function.__module__ == module.__name__:
                copy = FunctionType(function.__code__, scope)
                copy.__annotations__ = function.__annotations__
                copies[function] = _whole(copy) if name in entries else _part(copy)
            if isinstance(function, FunctionType):
                scope[name] = copies.get(function, function)
    return SimpleNamespace(**{function.__name__: copy for function, copy in copies.items()})


def _kernel(function: F, **options: Any) -> F:
    part = _part(function, **options)
    if function.__name__.startswith("_"):
        return cast(F, part)
    whole = _whole(function)
    if whole is not function:  # Python gets the whole, and kernels get the part
        whole.get_call_template, whole.get_overload = part.get_call_template, part.get_overload
    return cast(F, whole)


def _part(function: Callable[..., Any], **options: Any) -> Any:
    return _jit(function, pipeline_class=AsPart, no_cpython_wrapper=True, **options)


def _whole(function: Callable[..., Any], **options: Any) -> Any:
    compiled = _jit(function, pipeline_class=AsWhole, **options)
    compiled._cache = _Cache(function)
    return compiled


def _jit(function: Callable[..., Any], **options: Any) -> Any:
    jit: Any = numba.njit
    # Kernels allocate nothing, so they do without the counting of references to arrays, which
    # would cost two atomic operations for each array in each call.
    options |= {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
    compiled = jit(**options)(function)
    if compiled is not function:  # as it is under NUMBA_DISABLE_JIT
        _compile_once_for_all_constants(compiled)
    return compiled


def _compile_once_for_all_constants(compiled: Any) -> None:
    """Numba would compile a kernel again for each constant, and width of number, passed to it."""
    template = compiled.get_call_template
    kinds: Any = numba.types
    stated = [each.annotation for each in signature(compiled.py_func).parameters.values()]

    def general(kind: Any, annotation: object) -> Any:
        kind = kinds.unliteral(kind)
        if annotation is float and isinstance(kind, kinds.Integer | kinds.Boolean):
            return kinds.float64
        return kinds.int64 if annotation is int and kind in kinds.signed_domain else kind

    def general_template(given: Sequence[Any], named: Any) -> Any:
        return template(tuple(map(general, given, stated)), named)

    compiled.get_call_template = general_template


class _Cache(caching.NullCache):
    """In place of Numba's, which goes by a file's path and time, and misses what it imports."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__name__}"
        self._stamp = stamp(function.__module__), stamp(__name__)  # a plain module omits this one

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        system, *own = target_context.codegen().magic_tuple()
        for processor in (*([level, ""] for level in kernel_cache.shipped_levels()), own):
            if data := kernel_cache.read(self._file(sig, system, *processor)):
                result: Any = compiler.CompileResult
                objects, description = pickle.loads(data)
                for other in objects[:-1]:
                    target_context.codegen().unserialize_library(other)
                loaded = result._rebuild(target_context, objects[-1], *description)
                loaded.library.objects = objects
                return loaded
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if not cres.library.has_dynamic_globals:  # addresses, which hold only in this process
            dumps: Any = serialize.dumps
            data = dumps((cres.library.objects, cres._reduce()[1:]))
            kernel_cache.write(self._file(sig, *cres.codegen.magic_tuple()), data)

    def _file(self, signature: Any, *target: str) -> str:
        name = self._name.removeprefix("solvers.")
        return f"{name}-{digest((self._stamp, str(signature), target))}.nbc"
