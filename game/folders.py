"""Where Frontier keeps its files."""

import errno
import os
import re
import tempfile
import zlib
from pathlib import Path

FIRST_PLAYER = "first"  # the id of the person whose files lie in the data folder itself
PLAYERS = "players"  # the folder that holds a folder for each of the others

_playing = FIRST_PLAYER


def data_folder() -> Path:
    """Return the folder for saves and settings: `FRONTIER_DATA_DIR`, or the system's usual one."""
    import platformdirs  # here, so that headless commands start without it

    chosen = os.environ.get("FRONTIER_DATA_DIR")
    return Path(chosen) if chosen else platformdirs.user_data_path("Frontier", appauthor=False)


def folder_of(person: str) -> Path:
    """Return the folder for the games, progress and results of the person with this id."""
    return data_folder() if person == FIRST_PLAYER else data_folder() / PLAYERS / person


def is_person_id(name: str) -> bool:
    """Return whether a folder in `PLAYERS` is named as a person's is, by eight hex digits."""
    return bool(re.fullmatch("[0-9a-f]{8}", name))


def player_folder() -> Path:
    """Return the folder of the person who is playing in this process's window."""
    return folder_of(_playing)


def use_player(person: str) -> None:
    """Make `player_folder` the folder of the person with this id."""
    global _playing
    _playing = person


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
