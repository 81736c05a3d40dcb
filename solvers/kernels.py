"""The decorators that turn a function into a kernel: machine code that Numba compiles and caches.

Importing this imports Numba, which the window's process must never do.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import getmembers, isfunction
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

from solvers import kernel_cache
from solvers.errors import BadInput

if level := kernel_cache.shipped_level():  # Numba reads these when it is imported
    os.environ |= {"NUMBA_CPU_NAME": level, "NUMBA_CPU_FEATURES": ""}

try:
    import numba
    from numba.core import event
    from numba.extending import register_jitable
except ImportError as error:
    raise BadInput(f"this solver needs the package Numba, which is missing ({error})") from None

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {
    "forceinline": False,  # or a function would inherit this from an `inlined` caller
    "nogil": True,  # several threads can run kernels at once
    "error_model": "numpy",  # divisions are not tested for zero
    # Kernels allocate nothing, so they need no counting of references to arrays, which would take a
    # quarter of their time. Numba shows this option in the documentation of `register_jitable`.
    "_nrt": False,
}
_functions: set[Callable[..., Any]] = set()  # every one that Numba may be asked to compile


def kernel(function: F) -> F:
    """Compile a function that Python calls, and keep its machine code in the cache."""
    _functions.add(function)
    # The locator is set only for this call, so that a program's own Numba code is left alone.
    config: Any = numba.config
    others, config.CACHE_LOCATOR_CLASSES = config.CACHE_LOCATOR_CLASSES, f"{__name__}.CacheLocator"
    try:
        return cast(F, numba.njit(cache=True, **_OPTIONS)(function))
    finally:
        config.CACHE_LOCATOR_CLASSES = others


def subroutine(function: F) -> F:
    """Let kernels call a function. Called from Python, it runs as plain Python."""
    _functions.add(function)
    return register_jitable(**_OPTIONS)(function)


def inlined(function: F) -> F:
    """Make a small `subroutine` whose body is copied into each caller, so that a call is free."""
    _functions.add(function)
    return register_jitable(**_OPTIONS | {"forceinline": True})(function)


def make_subroutines(*modules: ModuleType) -> None:
    """Make a `subroutine` of every function of some modules, which need not import Numba."""
    for module in modules:
        for _, function in getmembers(module, isfunction):
            if function.__module__ == module.__name__:
                subroutine(function)


class CacheLocator:
    """Tells Numba where to cache a kernel, and when the cached code is out of date.

    Numba's own locators look only at the kernel's file, and would miss an edit to what it imports.
    """

    def __init__(self, module: str) -> None:
        self._folder: Path = kernel_cache.open_folder(module)

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "CacheLocator":
        return cls(function.__module__)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def ensure_cache_path(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return self._folder.name

    def get_disambiguator(self) -> str:
        return "kernel"  # a module has one function of each name


@contextmanager
def reporting_progress(report: Callable[[float], object]) -> Iterator[None]:
    """Within the block, call `report` with the share of the imported kernels that are compiled."""
    compiled = set()

    class Listener(event.Listener):
        def on_start(self, started: Any) -> None:
            pass

        def on_end(self, ended: Any) -> None:
            compiled.add(ended.data["dispatcher"].py_func)
            report(len(compiled & _functions) / (len(_functions) + 1))  # linking is still to come

    with event.install_listener("numba:compile", Listener()):
        yield
