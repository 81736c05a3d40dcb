"""Changing a saved game's file: its review and name, deleting it, and bringing it back."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from game.coach.library.index import DELETED, Games, read_match
from game.folders import player_folder
from game.shell.match import AnyMatch
from game.shell.storage import saves
from game.shell.storage.autosave import rewrite
from solvers.errors import BadInput, located
from solvers.files import os_reason, read_bytes


class LoadedGame(NamedTuple):
    """A game, with what its file held when it was read."""

    path: Path
    content: bytes
    match: AnyMatch


def load_game(path: Path, games: Games) -> LoadedGame:
    """Read a save file, and replay its match. Raises `BadInput`, naming the file."""
    with located(path.name):
        data = read_bytes(path, saves.MAX_FILE_BYTES)
        return LoadedGame(path, data, read_match(data, games))


def save_changes(game: LoadedGame) -> LoadedGame:
    """Write a game's review and name back to its file, which keeps its date.

    Raises `BadInput` if the file has changed since it was read, or cannot be written.
    """
    path = game.path
    data = saves.write_save(saves.snapshot(game.match))
    with located(path.name):
        if read_bytes(path, saves.MAX_FILE_BYTES) != game.content:
            raise BadInput("it has been changed since it was opened, and is left as it is")
        try:
            rewrite(path, data)
        except OSError as error:
            raise BadInput(f"cannot be written: {os_reason(error)}") from None
    return game._replace(content=data)


def delete(path: Path) -> Path:
    """Move a save to the folder of deleted games, and return its new path. Raises `BadInput`."""
    return _move(path, player_folder() / DELETED / path.name)


def restore(deleted: Path, path: Path) -> Path:
    """Move a deleted save back to `path`, and return where it is now. Raises `BadInput`."""
    return _move(deleted, path)


def _move(path: Path, to: Path) -> Path:
    """Move a file without replacing another, and return its new path. Raises `BadInput`."""
    try:
        to.parent.mkdir(parents=True, exist_ok=True)
        if to.exists():
            to = to.with_stem(f"{to.stem}-{os.urandom(4).hex()}")
        shutil.move(path, to)
    except OSError as error:
        raise BadInput(f"{path.name} cannot be moved: {os_reason(error)}") from None
    return to
