"""Compiling kernels ahead of need, and knowing without importing Numba whether they are ready."""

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
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from solvers import kernel_cache
from solvers.stamps import STAMPS_FILE, all_stamps, digest, stamp

MODULES = (  # each has a `warm_up()` that runs all its kernels; the slowest to compile is first
    "solvers.ttr.engine.compiled",
    "solvers.hex.engine.search",
    "solvers.planks.engine",
    "solvers.maze.compiled",
    "solvers.spider.watch",
    "solvers.maze.jumps",
)


def is_compiled(module: str) -> bool:
    """Whether the cache, or the bundle, has every file that the module's kernels need."""
    processors = kernel_cache.processor(), *kernel_cache.shipped_levels()
    return any(_files(module, processor) for processor in processors)


def compile_kernels(module: str) -> None:
    """The whole life of a compiling process, which ends early if its parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)  # below the worker, whose quick hints somebody is waiting for
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(Exception):  # the job that needs these kernels will meet and report the fault
        compile_now(module)


def compile_now(module: str) -> None:
    """Make a module's kernels ready, and leave a receipt that lists their files."""
    gc.disable()  # its passes over the compiler's objects would add a tenth to the time
    try:
        importlib.import_module(module).warm_up()
    finally:
        gc.freeze()  # or the next pass would make up for them
        gc.enable()
    files = {name: size for name, size in kernel_cache.used.items() if name.endswith(".nbc")}
    kernel_cache.write(_receipt(module, kernel_cache.processor()), json.dumps(files).encode())


def compile_apart(module: str, **environment: str) -> None:
    """`compile_now` in another Python."""
    script = f"from solvers.compiling import compile_now; compile_now({module!r})"
    root = Path(__file__).parent.parent
    subprocess.run(
        [sys.executable, "-c", script], cwd=root, env=os.environ | environment, check=True
    )


def ship(
    folder: Path, levels: Iterable[str] | None = None, modules: Iterable[str] = MODULES
) -> None:
    """Fill the folder that a bundle must hold as `solvers/shipped`. It then needs no sources.

    Kernels are made ready for these levels of x86-64: by default, all that this processor can run.
    Any other processor compiles its own, into the user's cache.
    """
    folder.mkdir(parents=True, exist_ok=True)
    (folder / STAMPS_FILE).write_text(json.dumps(all_stamps()), "utf-8")
    for level in kernel_cache.levels() if levels is None else levels:
        for module in modules:
            compile_apart(module, NUMBA_CPU_NAME=level, NUMBA_CPU_FEATURES="")
            for name in (_receipt(module, level), *_files(module, level)):
                shutil.copyfile(kernel_cache.folder() / name, folder / name)


def _receipt(module: str, processor: object) -> str:
    return f"{module}-{digest((stamp(module), processor))}.done"


def _files(module: str, processor: object) -> list[str]:
    """Those that the receipt lists, or none if any of them has gone."""
    sizes = json.loads(kernel_cache.read(_receipt(module, processor)) or "{}")
    return list(sizes) if all(map(kernel_cache.holds, sizes, sizes.values())) else []


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
