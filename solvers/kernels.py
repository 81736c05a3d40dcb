"""The decorators that turn a function into a kernel: machine code, compiled once by Numba.

Importing this imports Numba, which the window's process must never do.
"""

import zlib
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any, TypeVar, cast

from solvers.compiling import cache_folders, source_stamp
from solvers.errors import BadInput

try:
    import numba
    from numba.core import caching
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
    try:
        compiled = jit(cache=cache, **options)(function)
    except RuntimeError:  # no folder can be written, so it must be compiled on each run
        compiled = jit(**options)(function)
    # These two reach into Numba. Tests fail if a version of it ignores either.
    with suppress(AttributeError):
        _compile_once_for_all_constants(compiled)
    with suppress(AttributeError):
        compiled._cache._cache_file = _Cache(function, compiled._cache._impl.filename_base)
    return cast(F, compiled)


def _compile_once_for_all_constants(compiled: Any) -> None:
    """Numba would compile a kernel again for each constant that another kernel passes to it."""
    template = compiled.get_call_template
    general: Any = numba.types.unliteral
    compiled.get_call_template = lambda types, named: template(tuple(map(general, types)), named)


class _Cache:
    """One kernel's machine code: read from any of its folders, and kept in the first that can."""

    def __init__(self, function: Callable[..., Any], name: str) -> None:
        stamp = source_stamp(function.__module__)  # Numba would miss an edit to an imported file
        folders = cache_folders(Path(function.__code__.co_filename).parent)
        self._files: dict[Path, Any] = {each: _Files(each, name, stamp) for each in folders}

    def load(self, key: Any) -> Any:
        return next(filter(None, (files.load(key) for files in self._files.values())), None)

    def save(self, key: Any, code: Any) -> None:
        for folder, files in self._files.items():
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                files.save(key, code)
                return


_NumbaFiles: Any = caching.IndexDataCacheFile


class _Files(_NumbaFiles):  # type: ignore[misc]
    """Numba's files with a checksum at the end, so that a damaged one counts as missing."""

    def _dump(self, value: Any) -> bytes:
        data: bytes = super()._dump(value)
        return data + zlib.crc32(data).to_bytes(4)

    def _load_data(self, name: str) -> Any:
        data = Path(self._data_path(name)).read_bytes()
        whole = len(data) > 4 and zlib.crc32(data[:-4]).to_bytes(4) == data[-4:]
        return super()._load_data(name) if whole else None

    def _load_index(self) -> Any:
        with suppress(Exception):  # damage can raise any error
            return super()._load_index()
        return {}
