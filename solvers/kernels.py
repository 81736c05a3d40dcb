"""The decorators that turn a function into a kernel: machine code, compiled once by Numba.

Importing this imports Numba, which the window's process must never do.
"""

import pickle
from collections.abc import Callable, Container, Sequence
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any, TypeVar, cast

from solvers import kernel_cache
from solvers.errors import BadInput
from solvers.stamps import digest, stamp

try:
    import numba
    from numba.core import caching, compiler, serialize
except ImportError as error:
    raise BadInput(f"this solver needs the package Numba, which is missing ({error})") from None

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a function. Only kernels can call a private one, which is quicker to compile."""
    private = function.__name__.startswith("_")
    return _compiled(function, cache=not private, no_cpython_wrapper=private)


def inlined(function: F) -> F:
    """Compile a small helper into each kernel that calls it, so that the call costs nothing."""
    return _compiled(function, cache=False, inline="always")


def compiled_copy(modules: Sequence[ModuleType], entries: Container[str]) -> Any:
    """Compile every function of some plain modules, which stay as they are.

    Each module comes after those that it imports. Python can call only the `entries`.
    """
    copies: dict[FunctionType, Any] = {}
    for module in modules:
        scope = dict(vars(module))
        for name, function in vars(module).items():
            if isinstance(function, FunctionType) and function.__module__ == module.__name__:
                copy, entry = FunctionType(function.__code__, scope), name in entries
                copies[function] = _compiled(copy, cache=entry, no_cpython_wrapper=not entry)
            if isinstance(function, FunctionType):
                scope[name] = copies.get(function, function)
    return SimpleNamespace(**{function.__name__: copy for function, copy in copies.items()})


def _compiled(function: F, cache: bool, **options: Any) -> F:
    jit: Any = numba.njit
    # Kernels allocate nothing, so they do without the counting of references to arrays, which
    # would cost two atomic operations for each array in each call.
    options |= {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
    compiled = jit(**options)(function)
    if not numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        # These reach into Numba. Tests fail if a version of it ignores either.
        _compile_once_for_all_constants(compiled)
        if cache:
            compiled._cache = _Cache(function)
    return cast(F, compiled)


def _compile_once_for_all_constants(compiled: Any) -> None:
    """Numba would compile a kernel again for each constant that another kernel passes to it."""
    template = compiled.get_call_template
    general: Any = numba.types.unliteral
    compiled.get_call_template = lambda types, named: template(tuple(map(general, types)), named)


class _Cache(caching.NullCache):
    """In place of Numba's, which goes by a file's path and time, and misses what it imports."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__name__}"
        self._stamp = stamp(function.__module__)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        system, *own = target_context.codegen().magic_tuple()
        for processor in (*([level, ""] for level in kernel_cache.shipped_levels()), own):
            if data := kernel_cache.read(self._file(sig, system, *processor)):
                result: Any = compiler.CompileResult
                return result._rebuild(target_context, *pickle.loads(data))
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if not cres.library.has_dynamic_globals:  # addresses, which hold only in this process
            dumps: Any = serialize.dumps
            kernel_cache.write(self._file(sig, *cres.codegen.magic_tuple()), dumps(cres._reduce()))

    def _file(self, signature: Any, *target: str) -> str:
        name = self._name.removeprefix("solvers.")
        return f"{name}-{digest((self._stamp, str(signature), target))}.nbc"
