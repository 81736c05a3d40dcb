"""Compiling kernels ahead of need, and knowing without importing Numba whether they are ready.

A module of kernels has a `warm_up()`, which calls every kernel that Python can call.
"""

import gc
import importlib
import json
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from ctypes import c_double
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from solvers import kernel_cache
from solvers.files import write_atomically
from solvers.stamps import SHIPPED, STAMPS_FILE, all_stamps


def is_compiled(module: str) -> bool:
    """Return whether the bundle or the cache has every file that a module's kernels need."""
    level = kernel_cache.shipped_level()
    if level and (SHIPPED / level / _manifest_name(module)).exists():
        return True
    root = kernel_cache.root()
    try:
        sizes = json.loads((root / _manifest_name(module)).read_bytes())
        return all((root / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError):
        return False


def compile_now(module: str, report: Callable[[float], object] = lambda share: None) -> None:
    """Compile a module's kernels, and list their files in a manifest for `is_compiled`.

    `report` is told what share of them has been compiled, as that grows.
    """
    from solvers.kernels import reporting_progress

    thresholds = gc.get_threshold()
    gc.set_threshold(100_000)  # Numba makes millions of objects, and few of them are garbage
    try:
        with reporting_progress(report):
            importlib.import_module(module).warm_up()
    finally:
        gc.set_threshold(*thresholds)
    files = (file for folder in kernel_cache.opened for file in folder.glob("*.nbc"))
    sizes = {f"{file.parent.name}/{file.name}": file.stat().st_size for file in files}
    with suppress(OSError):  # the kernels work without it
        write_atomically(kernel_cache.root() / _manifest_name(module), json.dumps(sizes).encode())


def compile_in_background(module: str, share: c_double) -> None:
    """Run `compile_now` as the whole life of a child process, which ends if its parent does.

    The parent reads the progress from `share`, which is in shared memory.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)  # below the worker, whose quick hints somebody is waiting for
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(Exception):  # the job that needs these kernels will meet and report the fault
        compile_now(module, lambda done: setattr(share, "value", done))


def compile_in_subprocess(module: str, **environment: str) -> None:
    """Run `compile_now` in another Python, with these environment variables, and wait for it."""
    script = f"from solvers.compiling import compile_now; compile_now({module!r})"
    root = Path(__file__).parent.parent
    subprocess.run(
        [sys.executable, "-c", script], cwd=root, env=os.environ | environment, check=True
    )


def ship(folder: Path, modules: Iterable[str], levels: Iterable[str]) -> None:
    """Fill the folder that a bundle holds as `solvers/shipped`, for these levels of x86-64.

    It gets each level's kernels, and the stamps that a bundle has no sources to work out.
    """
    folder.mkdir(parents=True, exist_ok=True)
    (folder / STAMPS_FILE).write_text(json.dumps(all_stamps()), "utf-8")
    for level, module in product(levels, modules):
        with TemporaryDirectory() as cache:
            compile_in_subprocess(
                module, NUMBA_CACHE_DIR=cache, NUMBA_CPU_NAME=level, NUMBA_CPU_FEATURES=""
            )
            shutil.copytree(Path(cache, "kernels"), folder / level, dirs_exist_ok=True)


def _manifest_name(module: str) -> str:
    return f"{kernel_cache.entry_name(module)}.json"


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
