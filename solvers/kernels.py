"""The decorators that turn a function into a kernel: machine code, compiled once by Numba.

Importing this imports Numba, which the window's process must never do.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from solvers.compiling import folder_stamp
from solvers.errors import BadInput

try:
    import numba
except ImportError as error:
    raise BadInput(f"this solver needs the package Numba, which is missing ({error})") from None

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    return _compiled(function)


def inlined(function: F) -> F:
    """A small helper of kernels, which costs nothing to call."""
    return _compiled(function, inline="always")


def _compiled(function: F, **options: Any) -> F:
    jit: Any = numba.njit
    # Kernels allocate nothing, so they do without the counting of references to arrays, which
    # would cost two atomic operations for each array in each call.
    options |= {"nogil": True, "error_model": "numpy", "_nrt": False}
    try:
        compiled = jit(cache=True, **options)(function)
    except RuntimeError:  # no folder can be written, so it must be compiled on each run
        return cast(F, jit(**options)(function))
    # Numba would miss an edit to a constant or a called kernel in another file.
    with suppress(AttributeError):
        compiled._cache._cache_file._source_stamp = folder_stamp(
            Path(function.__code__.co_filename).parent
        )
    return cast(F, compiled)
