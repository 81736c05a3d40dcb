"""The decorators that turn a function into a kernel: machine code, compiled once by Numba.

Importing this imports Numba, which the window's process must never do. Numba's cache does not
notice edits to a called function in another file, so kernels that call each other share a file.
Each such file has a `warm_up()` that makes all its kernels ready.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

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
        return cast(F, jit(cache=True, **options)(function))
    except RuntimeError:  # no folder can be written, so it must be compiled on each run
        return cast(F, jit(**options)(function))
