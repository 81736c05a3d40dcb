"""The files of compiled kernels. Each is named by a digest of all that went into it.

So no file is ever stale, every checkout shares them, and those longest unused are deleted.
"""

import os
import platform
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs
from numpy._core._multiarray_umath import __cpu_features__ as _features  # type: ignore

from solvers.stamps import SHIPPED

MAX_BYTES = 200 << 20
# The levels of x86-64, best first, each with the features by which NumPy can tell it.
_LEVELS = {
    "x86-64-v4": ("AVX512_SKX",),
    "x86-64-v3": ("AVX2", "FMA3", "F16C"),
    "x86-64-v2": ("SSE42", "POPCNT"),
}

used: dict[str, int] = {}  # the size of each file that this process has read or written


def levels() -> list[str]:
    """The kinds of processor whose code runs on this one."""
    return [
        level
        for level, needs in _LEVELS.items()
        if _features.get(f"X86_{level[-2:].upper()}", all(map(_features.get, needs)))
    ]


def shipped_levels() -> list[str]:
    """Outside a bundle, only code for this very processor is used, as it is the fastest."""
    return levels() if SHIPPED.is_dir() else []


def processor() -> object:
    """What code is compiled for here, as far as can be told without Numba."""
    if chosen := os.environ.get("NUMBA_CPU_NAME"):
        return chosen
    return platform.machine(), [name for name, present in _features.items() if present]


@cache
def folder() -> Path:
    """The first that can be written."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    usual = platformdirs.user_cache_path("Frontier", appauthor=False)
    for parent in (Path(chosen or usual), usual, Path(__file__).with_name("__pycache__")):
        with suppress(OSError):
            (path := parent / "kernels").mkdir(parents=True, exist_ok=True)
            if os.access(path, os.W_OK):
                break
    return path


def read(name: str) -> bytes | None:
    """A damaged file counts as missing."""
    for path in _places(name):
        with suppress(OSError):
            data = path.read_bytes()
            if len(data) > 4 and zlib.crc32(data[:-4]).to_bytes(4) == data[-4:]:
                used[name] = len(data)
                if path.parent != SHIPPED:
                    with suppress(OSError):
                        os.utime(path)
                return data[:-4]
    return None


def write(name: str, data: bytes) -> None:
    """If it cannot be kept, it is compiled again next time."""
    data += zlib.crc32(data).to_bytes(4)
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
        scratch = folder() / f"{os.urandom(6).hex()}.tmp"  # one left by a crash is pruned in time
        scratch.write_bytes(data)
        scratch.replace(folder() / name)
        used[name] = len(data)
        _prune()


def holds(name: str, size: int) -> bool:
    for path in _places(name):
        with suppress(OSError):
            if path.stat().st_size == size:
                return True
    return False


def _places(name: str) -> Iterator[Path]:
    yield SHIPPED / name
    yield folder() / name


def _prune() -> None:
    total = 0
    files = ((entry.stat(), entry.path) for entry in os.scandir(folder()))
    for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
        total += status.st_size
        if total > MAX_BYTES:
            Path(path).unlink(missing_ok=True)
