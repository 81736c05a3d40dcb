"""What goes into the bundle beyond what PyInstaller finds, and what it finds that stays out."""

from fnmatch import fnmatch
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# These modules are imported somewhere, but never needed.
# Without `_hashlib`, Python uses its own SHA-256.
UNUSED = [
    *("game.bootstrap", "setuptools", "pkg_resources", "tkinter", "sqlite3", "curses", "readline"),
    *("ssl", "_ssl", "_hashlib", "_uuid", "_bz2", "_lzma", "_decimal", "numba.np.ufunc.tbbpool"),
    *("numba.np.ufunc.omppool", "PIL._avif", "PIL._webp", "PIL._imagingft", "PIL._imagingcms"),
]
# These libraries are left to the system, whose graphics drivers could not load beside older copies.
_SYSTEM_LIBRARIES = (
    "libstdc++.so*",
    "libgcc_s.so*",
    "libX*",
    "libxcb.so*",
    "libbsd.so*",
    "libmd.so*",
)
_UNUSED_FONT = "freesansbold.ttf"  # pygame's default, which is under the GPL


def own_modules() -> list[str]:
    """Return the names of Frontier's modules.

    PyInstaller would miss those of jobs and kernels, which are imported by name.
    """
    files = (file for top in ("game", "solvers") for file in sorted((ROOT / top).rglob("*.py")))
    names = (".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files)
    return [name.removesuffix(".__init__") for name in names if name not in UNUSED]


def data_files() -> list[tuple[Path, Path]]:
    """Return each file of the assets, paired with the folder of the bundle that it goes in."""
    files = (file for file in sorted((ROOT / "assets").rglob("*")) if file.is_file())
    return [(f, f.parent.relative_to(ROOT)) for f in files if f.suffix not in (".py", ".pyc")]


def is_wanted(name: str) -> bool:
    """Return whether a file that PyInstaller found belongs in the bundle, given its path there."""
    # A library with a "-" in its name has a checksum there, and is a package's own copy.
    is_system_library = "-" not in name and any(fnmatch(name, each) for each in _SYSTEM_LIBRARIES)
    return not is_system_library and Path(name).name != _UNUSED_FONT
