"""Filling Numba's cache ahead of need, and knowing without importing Numba whether it is full."""

import importlib
import multiprocessing
import os
import re
import signal
import sys
import threading
import zlib
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import platformdirs

_ROOT = Path(__file__).parent.parent
# The window cannot spare the time to parse. The groups are the module and the names taken from it.
_IMPORT = re.compile(r"\n *(?:from ([\w.]+) )?import (\([^)]*|.*)")


def is_compiled(module: str) -> bool:
    """Whether `compile_now` has run since anything that the module's kernels depend on changed."""
    for receipt in _receipts(module):
        with suppress(OSError):
            if receipt.read_bytes() == _receipt_text(module) and not _emptied(receipt.parent):
                return True
    return False


def compile_kernels(module: str) -> None:
    """The whole life of a compiling process, which ends early if its parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(Exception):  # the job that needs these kernels will meet and report the fault
        compile_now(module)


def compile_now(module: str) -> None:
    """Make a module's kernels ready, by calling its `warm_up()`."""
    importlib.import_module(module).warm_up()
    for receipt in _receipts(module):
        with suppress(OSError):
            receipt.parent.mkdir(parents=True, exist_ok=True)
            for file in _emptied(receipt.parent):
                file.unlink()
            receipt.write_bytes(_receipt_text(module))
            return


def cache_folders(source_folder: Path) -> list[Path]:
    """Where the kernels of a folder's modules are kept. The first that can be written is used."""
    own = f"{source_folder.name}-{zlib.crc32(bytes(source_folder.resolve())):08x}"
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    usual = Path(chosen, own) if chosen else source_folder / "__pycache__"
    return [usual, platformdirs.user_cache_path("Frontier", appauthor=False) / own]


@cache
def source_stamp(module: str) -> int:
    """A checksum of the module and of all the project's code that it imports, however indirectly.

    A name that a package's `__init__.py` only hands on counts as taken from its own module.
    """
    checksums: dict[str, int] = {}
    frontier = [module]
    while frontier:
        if (name := frontier.pop()) not in checksums:
            checksums[name], imported = _scan(name)
            frontier += imported
    return zlib.crc32(repr(sorted(checksums.items())).encode())


@cache
def _scan(module: str) -> tuple[int, set[str]]:
    """The checksum of one module, and the modules of the project that it imports."""
    source = _source(module)
    code = source.read_bytes() if source else b""
    imported = set()
    for package, names in _IMPORT.findall("\n" + code.decode()):
        for name in re.findall(r"[\w.*]+", re.sub(r"#.*|\bas \w+", "", names)):
            submodule = f"{package}.{name}" if package else name
            imported.add(
                submodule if _source(submodule) else _handed_on(package).get(name, package)
            )
    return zlib.crc32(code), set(filter(_source, imported))


@cache
def _handed_on(package: str) -> dict[str, str]:
    """For each name that a package imports unchanged, the module that it comes from."""
    source = _source(package)
    code = source.read_text("utf-8") if source and source.name == "__init__.py" else ""
    return {
        name: module
        for module, names in _IMPORT.findall("\n" + code)
        for name in re.findall(r"\w+", re.sub(r"#.*|\w+ as \w+", "", names))
        if _source(module) and not _source(f"{module}.{name}")
    }


@cache
def _source(module: str) -> Path | None:
    """The module's file, if it is one of the project's."""
    # Some file systems ignore case, and would take the class `Graph` for the module `graph`.
    if not (module.startswith(("solvers", "assets")) and module.islower()):
        return None
    path = _ROOT.joinpath(*module.split("."))
    return next(filter(Path.is_file, (path.with_suffix(".py"), path / "__init__.py")), None)


def _receipts(module: str) -> list[Path]:
    """A file within each cache, so that the two are deleted together."""
    *packages, name = module.split(".")
    folders = cache_folders(_ROOT.joinpath(*packages))
    return [folder / f"{name}.{sys.implementation.cache_tag}.done" for folder in folders]


def _emptied(folder: Path) -> list[Path]:
    """Numba's files that a crash has left empty."""
    return [file for file in folder.glob("*.nb[ic]") if not file.stat().st_size]


def _receipt_text(module: str) -> bytes:
    """All that would make Numba's cache stale."""
    numba = find_spec("numba")
    installed = numba and numba.origin and Path(numba.origin).stat().st_mtime
    cache_folder = os.environ.get("NUMBA_CACHE_DIR")
    return ascii((source_stamp(module), sys.version, installed, cache_folder)).encode()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
