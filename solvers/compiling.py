"""Filling Numba's cache ahead of need, and knowing without importing Numba whether it is full."""

import importlib
import multiprocessing
import os
import signal
import sys
import threading
import zlib
from contextlib import suppress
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
        importlib.import_module(module).warm_up()
        _receipt(module).parent.mkdir(exist_ok=True)
        _receipt(module).touch()


def _receipt(module: str) -> Path:
    """A file beside the cache, named after all that would make the cache stale."""
    source = _ROOT.joinpath(*module.split(".")).with_suffix(".py")
    numba = find_spec("numba")
    files = [*source.parent.glob("*.py"), *([Path(numba.origin)] if numba and numba.origin else [])]
    stamps = sorted(file.stat().st_mtime_ns for file in files)
    key = zlib.crc32(repr((sys.version, os.environ.get("NUMBA_CACHE_DIR"), stamps)).encode())
    return source.parent / "__pycache__" / f"{source.stem}.{key:08x}.compiled"


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
