"""Filling Numba's cache ahead of need, and knowing without importing Numba whether it is full."""

import importlib
import multiprocessing
import os
import signal
import sys
import threading
import zlib
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_ROOT = Path(__file__).parent.parent


def is_compiled(module: str) -> bool:
    return _receipt(module).exists()


def compile_kernels(module: str) -> None:
    """The whole life of a compiling process, which ends early if its parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(Exception):  # the job that needs these kernels will meet and report the fault
        compile_now(module)


def compile_now(module: str) -> None:
    """A module of kernels has a `warm_up()` that makes them all ready."""
    importlib.import_module(module).warm_up()
    with suppress(OSError):
        _receipt(module).parent.mkdir(exist_ok=True)
        _receipt(module).touch()


@cache
def folder_stamp(folder: Path) -> int:
    """A number that changes when any of the folder's code does."""
    return zlib.crc32(b"".join(file.read_bytes() for file in sorted(folder.glob("*.py"))))


def _receipt(module: str) -> Path:
    """A file beside the cache, named after all that would make the cache stale."""
    source = _ROOT.joinpath(*module.split(".")).with_suffix(".py")
    numba = find_spec("numba")
    stamps = (
        folder_stamp(source.parent),
        numba and numba.origin and Path(numba.origin).stat().st_mtime,
    )
    key = zlib.crc32(repr((sys.version, os.environ.get("NUMBA_CACHE_DIR"), stamps)).encode())
    return source.parent / "__pycache__" / f"{source.stem}.{key:08x}.compiled"


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
