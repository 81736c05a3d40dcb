"""What goes into the bundle beyond what PyInstaller finds, and what it finds that stays out."""

from fnmatch import fnmatch
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Imported somewhere, but never needed. Without `_hashlib`, Python uses its own SHA-256.
UNUSED = [
    *("game.bootstrap", "setuptools", "pkg_resources", "tkinter", "sqlite3", "curses", "readline"),
    *("ssl", "_ssl", "_hashlib", "_uuid", "_bz2", "_lzma", "_decimal", "numba.np.ufunc.tbbpool"),
    *("numba.np.ufunc.omppool", "PIL._avif", "PIL._webp", "PIL._imagingft", "PIL._imagingcms"),
]
# The system's own are used. Its graphics drivers could not load beside older copies of these.
_OF_THE_SYSTEM = "libstdc++.so*", "libgcc_s.so*", "libX*", "libxcb.so*", "libbsd.so*", "libmd.so*"
_UNUSED_FONT = "freesansbold.ttf"  # pygame's default, which is under the GPL


def own_modules() -> list[str]:
    """All of them, since a job and a module of kernels are each imported by name."""
    files = (file for top in ("game", "solvers") for file in sorted((ROOT / top).rglob("*.py")))
    names = (".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files)
    return [name.removesuffix(".__init__") for name in names if name not in UNUSED]


def data_files() -> list[tuple[Path, Path]]:
    """Each with its folder in the bundle."""
    files = (file for file in sorted((ROOT / "assets").rglob("*")) if file.is_file())
    return [(f, f.parent.relative_to(ROOT)) for f in files if f.suffix not in (".py", ".pyc")]


def is_wanted(name: str) -> bool:
    """`name` is a file's path in the bundle. Those with a checksum in it are a package's own."""
    of_the_system = "-" not in name and any(fnmatch(name, each) for each in _OF_THE_SYSTEM)
    return not of_the_system and Path(name).name != _UNUSED_FONT
