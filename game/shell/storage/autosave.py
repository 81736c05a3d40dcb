"""Saving after each move, off the window's thread, and finding the game to continue.

Each sitting writes a file of its own, so a new game never overwrites an old or a damaged one, and
two copies of Frontier never overwrite each other.
"""

import os
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.folders import stand_in_for
from game.shell.storage import saves
from solvers.documents import parse_json
from solvers.errors import BadInput
from solvers.files import os_reason, read_text, write_atomically

KEPT = 20  # autosaves of each game


class Recent(NamedTuple):
    path: Path
    summary: str | None  # None when the file is damaged


class Autosaves:
    """`check(path)` raises `BadInput` for a damaged save, which is then never cleared away."""

    def __init__(self, folder: Path, check: Callable[[Path], object]) -> None:
        self.folder, self._check = folder, check
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="autosave")
        self._waiting: dict[Path, saves.Saved] = {}
        self._last: Future[None] | None = None
        self.failing = False  # whether the latest move is on no disk
        self._diverted = False
        self._problem: str | None = None

    def new_path(self, game: str) -> Path:
        stamp = time.strftime("%Y-%m-%d-%H%M%S")
        return self.folder / f"{game}-{stamp}-{os.urandom(2).hex()}{saves.SUFFIX}"

    def write(self, path: Path, saved: saves.Saved, replaces: Path | None = None) -> None:
        """Write soon. `replaces` is the autosave that this sitting continues."""
        self._waiting[path] = saved
        self._last = self._writer.submit(self._write, path, replaces)

    def flush(self) -> None:
        if self._last:
            self._last.result()

    def take_problem(self) -> str | None:
        """Why saving fails, once for each run of failures."""
        problem, self._problem = self._problem, None
        return problem

    def newest(self, game: str) -> Recent | None:
        self.flush()
        for path in self._paths(game)[:1]:
            try:
                text = read_text(path, saves.MAX_FILE_BYTES)
                return Recent(path, saves.read_save(parse_json(text)).summary)
            except BadInput:
                return Recent(path, None)
        return None

    def close(self) -> None:
        self._writer.shutdown()

    def holds(self, path: Path) -> bool:
        return path.parent in self._folders()

    def _folders(self) -> list[Path]:
        with suppress(OSError):
            return [self.folder, stand_in_for(self.folder, create=False)]
        return [self.folder]

    def _divert(self, path: Path, data: bytes, cause: OSError) -> None:
        """The data folder is full or read-only, so try the temporary one."""
        trouble = f"The data folder cannot be written ({os_reason(cause)})"
        try:
            spare = stand_in_for(self.folder, create=True)
            write_atomically(spare / path.name, data)
        except OSError:
            if not self.failing:
                self._problem = f"Autosave failed. {trouble}. Use Save to keep this game."
            self.failing = True
            return
        if not self._diverted:
            self._problem = f"{trouble}, so autosaves go to {spare}. Use Save to keep this game."
        self.failing, self._diverted = False, True

    def _paths(self, game: str) -> list[Path]:
        """The newest first."""
        dated = []
        for folder in self._folders():
            with suppress(OSError):
                for path in folder.glob(f"{game}-*{saves.SUFFIX}"):
                    with suppress(OSError):
                        dated.append((path.stat().st_mtime_ns, path))
        return [path for _, path in sorted(dated, reverse=True)]

    def _write(self, path: Path, replaces: Path | None) -> None:
        saved = self._waiting.pop(path, None)
        if saved is None:  # an earlier turn of the queue wrote the newest state already
            return
        data = saves.write_save(saved)
        try:
            first = not path.exists()
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)
        except OSError as error:
            self._divert(path, data, error)
            return
        self.failing = self._diverted = False
        if first:
            others = [other for other in self._paths(saved.game) if other not in (path, replaces)]
            for old in others[KEPT - 1 :]:
                with suppress(OSError, BadInput):
                    self._check(old)
                    old.unlink()
            if replaces:
                with suppress(OSError):
                    replaces.unlink()
