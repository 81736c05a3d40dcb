"""The licences of all that is bundled. The build fails if it cannot find one."""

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
# Their licence files cover the native libraries in their wheels. That of pygame-ce does not.
_THOROUGH = "numpy", "pillow", "llvmlite"


def write_licences(folder: Path, sources: Iterable[Path], binaries: Iterable[Path]) -> None:
    """A folder for each package that one of the `sources` is from, and those of the rest."""
    bundled, covered = set(map(_installed_name, sources)), set()
    for package in distributions():
        files = {line.partition(",")[0] for line in (package.read_text("RECORD") or "").split("\n")}
        if files & bundled or package.name == "pyinstaller":  # whose loader is the program itself
            _copy_licences(package, folder / f"{package.name}-{package.version}")
        if package.name.lower() in _THOROUGH:
            covered |= files
    if unknown := _unlisted(f.name for f in binaries if _installed_name(f) not in covered):
        sys.exit(f"{LIBRARIES} has no licence for {', '.join(unknown)}")
    shutil.copy(LIBRARIES, folder)
    shutil.copytree(ROOT / "assets" / "licences", folder / "assets")
    shutil.copy(ROOT / "assets" / "README.md", folder / "assets" / "credits.md")
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    shutil.copy(next(f for home in homes for f in home.glob("LICENSE*")), folder / "Python.txt")


def _installed_name(file: Path) -> str:
    """As a package's RECORD has it."""
    return os.path.normpath(file).replace(os.sep, "/").rpartition("-packages/")[2]


def _unlisted(names: Iterable[str]) -> list[str]:
    """The native libraries among these files for which `libraries.txt` has no section."""
    listed = " ".join(re.findall("^Files: (.*)", LIBRARIES.read_text("utf-8"), re.M)).split()
    stems = {n: re.sub(r"^lib|-.*|\.(so|dll|dylib)\b.*", "", n.lower()) for n in names}
    return sorted(n for n, stem in stems.items() if stem not in listed and not _is_python(n))


def _is_python(name: str) -> bool:
    """The interpreter, or an extension module."""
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
