"""Stamps: digests of all that a module's machine code depends on, wherever the files are."""

import hashlib
import json
import os
import re
import sys
from functools import cache
from importlib import metadata
from pathlib import Path

import numpy as np

_ROOT = Path(__file__).parent.parent
SHIPPED = _ROOT / "solvers" / "shipped"  # exists only in a bundle: see `compiling.ship`
STAMPS_FILE = "stamps.json"
# Parsing would hold up the window. The groups are the module and the names taken from it.
_IMPORT = re.compile(r"\n *(?:from ([\w.]+) )?import (\([^)]*|.*)")
# Numba's settings that a stamp leaves out.
_IGNORED_SETTINGS = "NUMBA_CACHE_DIR", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_NUM_THREADS"


def digest(value: object) -> str:
    """Return a short hexadecimal hash of some bytes, or of any other value's `ascii` form."""
    data = value if isinstance(value, bytes) else ascii(value).encode()
    return hashlib.sha256(data).hexdigest()[:24]


@cache
def stamp(module: str) -> str:
    """Return a digest of the compiler, a module, and all the project's code that it imports.

    Indirect imports count too. A name that a package's `__init__.py` only re-exports counts as
    taken from its own module.
    """
    if module in _shipped_stamps():
        return _shipped_stamps()[module]
    digests: dict[str, str] = {}
    frontier = [module]
    while frontier:
        if (name := frontier.pop()) not in digests:
            digests[name], imported = _scan(name)
            frontier += imported
    return digest((_compiler(), sorted(digests.items())))


def all_stamps() -> dict[str, str]:
    """Return the stamp of every module of `solvers`, for a bundle that has no sources."""
    paths = (path.relative_to(_ROOT) for path in sorted(_ROOT.glob("solvers/**/*.py")))
    modules = (".".join(path.with_suffix("").parts) for path in paths)
    return {module: stamp(module) for module in modules}


@cache
def _shipped_stamps() -> dict[str, str]:
    """Return the stamps that came with a bundle, or none outside a bundle."""
    file = SHIPPED / STAMPS_FILE
    return dict(json.loads(file.read_bytes())) if file.exists() else {}


@cache
def _compiler() -> object:
    """Return what decides the machine code besides the sources: versions and Numba's settings."""
    version = [found.version for found in metadata.distributions(name="numba")]
    names = (name for name in os.environ if name.startswith("NUMBA_"))
    settings = [(name, os.environ[name]) for name in sorted(names) if name not in _IGNORED_SETTINGS]
    return sys.version, sys.platform, np.__version__, version, settings


@cache
def _scan(module: str) -> tuple[str, set[str]]:
    """Return the digest of one module's source, and the modules of the project that it imports."""
    source = _source(module)
    code = source.read_bytes() if source else b""
    imported = set()
    for package, names in _IMPORT.findall("\n" + code.decode()):
        for name in re.findall(r"[\w.*]+", re.sub(r"#.*|\bas \w+", "", names)):
            submodule = f"{package}.{name}" if package else name
            imported.add(
                submodule if _source(submodule) else _re_exports(package).get(name, package)
            )
    return digest(code), set(filter(_source, imported))


@cache
def _re_exports(package: str) -> dict[str, str]:
    """Return, for each name that a package re-exports, the module that it comes from."""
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
    """Return a module's file, or None if it is not one of the project's."""
    # Some file systems ignore case, and would take the class `Graph` for the module `graph`.
    if not (module.startswith(("solvers", "assets", "training")) and module.islower()):
        return None
    path = _ROOT.joinpath(*module.split("."))
    return next(filter(Path.is_file, (path.with_suffix(".py"), path / "__init__.py")), None)
