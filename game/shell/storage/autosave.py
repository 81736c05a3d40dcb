"""Saving after each move, off the window's thread, and finding the game to continue.

A game keeps one file for as long as it is continued, and nothing here deletes a game. A file is
replaced only while it holds what this copy of Frontier last read or wrote. Otherwise another copy
has moved in that game, or the file is damaged, and this game goes to a new file.
"""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from game.folders import fallback_folder
from game.shell.storage import saves
from solvers.errors import BadInput
from solvers.files import os_reason, read_bytes, write_atomically


class NewestAutosave(NamedTuple):
    """A game's newest autosave."""

    path: Path
    summary: str | None  # None when the file is damaged


@dataclass(eq=False)
class Slot:
    """The file in which one match is autosaved, and what that file was last seen to hold."""

    path: Path | None = None
    content: bytes | None = None
    moves: list[Any] | None = None


class Autosaves:
    """The folder of autosaves, and the thread that writes them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="autosave")
        self._waiting: dict[Slot, saves.Saved] = {}
        self.failing = False  # whether the latest move could not be saved anywhere
        self._using_fallback = False
        self._problem: str | None = None
        self._last = self._writer.submit(self._move_from_fallback)

    def slot_of(self, path: Path) -> Slot:
        """Return the slot for a file that is about to be opened.

        It is empty unless the file is an autosave, since no other file is ever written over.
        """
        if self.holds(path) and path.suffix == saves.SUFFIX:
            return Slot(path, _content(path))
        return Slot()

    def write(self, slot: Slot, saved: saves.Saved) -> None:
        """Queue a snapshot to be written, in place of any that still waits for the same slot."""
        self._waiting[slot] = saved
        self._last = self._writer.submit(self._write, slot)

    def flush(self) -> None:
        """Wait until all that is queued has been written."""
        self._last.result()

    def take_problem(self) -> str | None:
        """Return why saving fails, or None. Each run of failures is reported once."""
        problem = self._problem
        self._problem = None
        return problem

    def newest(self, game: str) -> NewestAutosave | None:
        """Return the newest autosave of the game with this key, or None."""
        self.flush()
        paths = self._paths(game)
        if not paths:
            return None
        try:
            summary = saves.parse_save(read_bytes(paths[0], saves.MAX_FILE_BYTES)).summary
        except BadInput:
            return NewestAutosave(paths[0], None)
        return NewestAutosave(paths[0], summary)

    def close(self) -> None:
        self._writer.shutdown()

    def holds(self, path: Path) -> bool:
        """Return whether a file is in a folder of autosaves."""
        return path.parent in self._folders()

    def _folders(self) -> list[Path]:
        """Return the folder of autosaves, and its temporary fallback if there is one."""
        with suppress(OSError):
            return [self.folder, fallback_folder(self.folder, create=False)]
        return [self.folder]

    def _write_to_fallback(
        self, slot: Slot, saved: saves.Saved, data: bytes, cause: OSError
    ) -> None:
        """Save in the temporary folder, since the data folder is full or read-only."""
        trouble = f"The data folder cannot be written ({os_reason(cause)})"
        try:
            spare = fallback_folder(self.folder, create=True)
            _store(spare, slot, saved, data)
        except OSError:
            if not self.failing:
                self._problem = f"Autosave failed. {trouble}. Use Save to keep this game."
            self.failing = True
            return
        if not self._using_fallback:
            self._problem = f"{trouble}, so autosaves go to {spare}. Use Save to keep this game."
        self.failing = False
        self._using_fallback = True

    def _move_from_fallback(self) -> None:
        """Move autosaves from the temporary folder to the data folder, if that can be written."""
        with suppress(OSError):
            spare = fallback_folder(self.folder, create=False)
            for path in spare.glob(f"*{saves.SUFFIX}"):
                self.folder.mkdir(parents=True, exist_ok=True)
                home = self.folder / path.name
                data = path.read_bytes()
                status = path.stat()
                if home.exists() and home.read_bytes() != data:
                    home = home.with_stem(f"{home.stem}-{os.urandom(4).hex()}")
                write_atomically(home, data)
                os.utime(home, ns=(status.st_atime_ns, status.st_mtime_ns))
                path.unlink()
            spare.rmdir()

    def _paths(self, game: str) -> list[Path]:
        """Return the files of a game's autosaves, the newest first."""
        dated = []
        for folder in self._folders():
            with suppress(OSError):
                for path in folder.glob(f"{game}-*{saves.SUFFIX}"):
                    with suppress(OSError):
                        dated.append((path.stat().st_mtime_ns, path))
        return [path for _, path in sorted(dated, reverse=True)]

    def _write(self, slot: Slot) -> None:
        """Write the snapshot that waits for a slot. This runs in the writer's thread."""
        saved = self._waiting.pop(slot, None)
        if saved is None:  # an earlier turn of the queue wrote the newest state already
            return
        try:
            data = saves.write_save(saved)
        except ValueError as error:
            self.failing = True
            self._problem = f"Autosave failed: {error}."
            return
        if not slot.path:
            # `_store` reuses the newest file only if it is identical, as for a save opened twice.
            slot.path = next(iter(self._paths(saved.game)), None)
        self._move_from_fallback()
        if slot.path and not slot.path.exists():  # it may have left the temporary folder
            slot.path = self.folder / slot.path.name
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            _store(self.folder, slot, saved, data)
        except OSError as error:
            self._write_to_fallback(slot, saved, data, error)
        else:
            self.failing = self._using_fallback = False


def _store(folder: Path, slot: Slot, saved: saves.Saved, data: bytes) -> None:
    """Write a save to its slot's file, or to a new file if something else has changed that."""
    path = slot.path
    found = _content(path) if path and path.parent == folder else None
    if not path or not found or found not in (slot.content, data):
        stamp = time.strftime("%Y-%m-%d-%H%M%S")
        path = folder / f"{saved.game}-{stamp}-{os.urandom(4).hex()}{saves.SUFFIX}"
    # Neither a review nor a second try changes the date on which a game was played.
    undated = saved.ending is not None or (saved.review and saved.moves == slot.moves)
    if undated and path == slot.path:
        rewrite(path, data)
    else:
        write_atomically(path, data)
    slot.path = path
    slot.content = data
    slot.moves = saved.moves


def rewrite(path: Path, data: bytes) -> None:
    """Replace a file's content, but keep its date."""
    before = path.stat()
    write_atomically(path, data)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def _content(path: Path) -> bytes | None:
    """Return a file's bytes, or None if it cannot be read."""
    with suppress(BadInput):
        return read_bytes(path, saves.MAX_FILE_BYTES)
    return None
