"""The folders in which Numba keeps compiled kernels. Nothing here imports Numba.

Each module's kernels have a folder, named by a digest of all that went into them. So no cached
kernel is ever out of date, and every checkout can share the cache. A bundle ships such folders,
and they are copied into the cache when they are first needed.
"""

import os
import pickletools
import platform
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import platformdirs

from solvers.stamps import SHIPPED, digest, stamp

MAX_BYTES = 200 << 20
# The levels of x86-64, best first. NumPy names each by one of these extensions.
_LEVELS = {
    "x86-64-v4": {"X86_V4", "AVX512_SKX"},
    "x86-64-v3": {"X86_V3", "AVX2"},
    "x86-64-v2": {"X86_V2", "SSE42"},
}

opened: set[Path] = set()  # the folders of the modules that this process has imported


@cache
def root() -> Path:
    """Return the cache: the first of the chosen, the user's and the checkout's that is writable."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    users = platformdirs.user_cache_path("Frontier", appauthor=False)
    for parent in (Path(chosen or users), users, Path(__file__).with_name("__pycache__")):
        with suppress(OSError):
            (path := parent / "kernels").mkdir(parents=True, exist_ok=True)
            if os.access(path, os.W_OK):
                return path
    return Path(tempfile.mkdtemp(prefix="frontier-kernels-"))


def levels() -> list[str]:
    """Return the levels of x86-64 whose code runs on this processor, the best first."""
    return [level for level, names in _LEVELS.items() if names & set(_extensions())]


def shipped_level() -> str | None:
    """Return the best level that a bundle has kernels for and this processor can run, if any."""
    if SHIPPED.is_dir():
        return next((level for level in levels() if (SHIPPED / level).is_dir()), None)
    return None


def entry_name(module: str) -> str:
    """Return a name that changes with a module's code and with the processor compiled for."""
    chosen = shipped_level() or os.environ.get("NUMBA_CPU_NAME")
    processor = chosen or (platform.machine(), _extensions())
    return f"{module}-{digest((stamp(module), stamp('solvers.kernels'), processor))}"


def open_folder(module: str) -> Path:
    """Return the folder for a module's kernels, cleared of damage, and filled from the bundle."""
    folder = root() / entry_name(module)
    if folder not in opened:
        opened.add(folder)
        if not all(map(_is_whole, folder.glob("*.nb[ic]"))):
            shutil.rmtree(folder, ignore_errors=True)
        if not folder.exists():
            _prune()
            _copy_shipped(folder)
        with suppress(OSError):
            os.utime(folder)  # pruning goes by this time
    return folder


def _extensions() -> list[str]:
    """Return the names of the processor's extensions that NumPy has found."""
    extensions = np.show_config(mode="dicts")["SIMD Extensions"]
    return [*extensions.get("baseline", ()), *extensions.get("found", ())]


def _is_whole(file: Path) -> bool:
    """Return False for a file that was cut short, as by a power cut. Numba would fail on it."""
    try:
        with file.open("rb") as stream:
            while True:  # an index file holds two pickles
                for _ in pickletools.genops(stream):
                    pass
                if not stream.peek(1):
                    return True
    except (ValueError, OSError):
        return False


def _copy_shipped(folder: Path) -> None:
    """Copy the bundle's folder of this name, if it has one, so that it appears all at once."""
    if (level := shipped_level()) and (shipped := SHIPPED / level / folder.name).is_dir():
        with suppress(OSError):  # another process may have got there first
            scratch = Path(tempfile.mkdtemp(dir=root()))
            for file in shipped.iterdir():
                shutil.copyfile(file, scratch / file.name)
            scratch.rename(folder)


def _prune() -> None:
    """Delete what has gone longest unused, until the cache holds at most `MAX_BYTES`."""
    total = 0
    with suppress(OSError):  # another process may be pruning too
        for entry in sorted(root().iterdir(), key=lambda entry: -entry.stat().st_mtime):
            files = list(entry.iterdir()) if entry.is_dir() else [entry]
            total += sum(file.stat().st_size for file in files)
            if total > MAX_BYTES and entry.is_dir():
                shutil.rmtree(entry)
            elif total > MAX_BYTES:
                entry.unlink()
