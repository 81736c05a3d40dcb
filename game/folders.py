"""Where Frontier keeps its files."""

import errno
import os
import tempfile
import zlib
from pathlib import Path


def data_folder() -> Path:
    """Return the folder for saves and settings: `FRONTIER_DATA_DIR`, or the system's usual one."""
    import platformdirs  # here, so that headless commands start without it

    chosen = os.environ.get("FRONTIER_DATA_DIR")
    return Path(chosen) if chosen else platformdirs.user_data_path("Frontier", appauthor=False)


def fallback_folder(folder: Path, create: bool) -> Path:
    """Return a private temporary folder to use when `folder` cannot be written.

    Raises `OSError` if it does not exist and is not to be created, or if it is somebody else's.
    """
    spare = Path(tempfile.gettempdir(), f"frontier-{zlib.crc32(bytes(folder.absolute())):08x}")
    if create:
        spare.mkdir(mode=0o700, exist_ok=True)
    owner = spare.lstat().st_uid
    if spare.is_symlink() or (hasattr(os, "getuid") and owner != os.getuid()):
        raise PermissionError(errno.EACCES, "Permission denied", str(spare))
    return spare
