"""Collecting the licences of all that is bundled. The build fails if one cannot be found."""

import os
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

from bundle.contents import ROOT

LIBRARIES = ROOT / "bundle" / "libraries.txt"
_LICENCE = re.compile("licen[cs]e|copying|notice|lgpl", re.IGNORECASE)
# These packages' licence files cover the native libraries in their wheels. pygame-ce's does not.
_COVER_THEIR_LIBRARIES = "numpy", "pillow", "llvmlite"


def write_licences(folder: Path, sources: Iterable[Path], binaries: Iterable[Path]) -> None:
    """Copy the licences of everything bundled into `folder`, and exit if one is missing.

    Those are the licences of each package that one of the `sources` is from, of the native
    libraries among the `binaries`, of the assets and of Python.
    """
    bundled = set(map(_installed_name, sources))
    covered = set()
    for package in distributions():
        files = {line.partition(",")[0] for line in (package.read_text("RECORD") or "").split("\n")}
        if files & bundled or package.name == "pyinstaller":  # its loader is bundled too
            _copy_licences(package, folder / f"{package.name}-{package.version}")
        if package.name.lower() in _COVER_THEIR_LIBRARIES:
            covered |= files
    if unknown := _unlisted(f.name for f in binaries if _installed_name(f) not in covered):
        sys.exit(f"{LIBRARIES} has no licence for {', '.join(unknown)}")
    shutil.copy(LIBRARIES, folder)
    shutil.copytree(ROOT / "assets" / "licences", folder / "assets")
    shutil.copy(ROOT / "assets" / "README.md", folder / "assets" / "credits.md")
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    shutil.copy(next(f for home in homes for f in home.glob("LICENSE*")), folder / "Python.txt")


def _installed_name(file: Path) -> str:
    """Return a file's path within `site-packages`, as a package's RECORD lists it."""
    return os.path.normpath(file).replace(os.sep, "/").rpartition("-packages/")[2]


def _unlisted(names: Iterable[str]) -> list[str]:
    """Return the native libraries among these files for which `libraries.txt` has no section."""
    listed = " ".join(re.findall("^Files: (.*)", LIBRARIES.read_text("utf-8"), re.M)).split()
    stems = {n: re.sub(r"^lib|-.*|\.(so|dll|dylib)\b.*", "", n.lower()) for n in names}
    return sorted(n for n, stem in stems.items() if stem not in listed and not _is_python(n))


def _is_python(name: str) -> bool:
    """Return whether a file is the Python interpreter or an extension module."""
    return bool(re.match(r"(lib)?python3|.*\.(cpython-|abi3\.|pyd$)", name))


def _copy_licences(package: Distribution, folder: Path) -> None:
    found = [
        file
        for file in package.files or ()
        if _LICENCE.search(file.name) and file.suffix not in (".py", ".pyc", ".html")
    ]
    if not found:
        sys.exit(f"the package {package.name} has no licence file")
    folder.mkdir(parents=True)
    for file in found:
        parts = (part for part in file.parts[1:] if part != "licenses")
        (folder / "-".join(parts)).write_bytes(file.read_binary())
