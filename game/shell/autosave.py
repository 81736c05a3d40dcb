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

import platformdirs

from game.shell import saves
from solvers.documents import parse_json
from solvers.errors import BadInput
from solvers.files import os_reason, read_text, write_atomically

KEPT = 20  # autosaves of each game


def data_folder() -> Path:
    chosen = os.environ.get("FRONTIER_DATA_DIR")
    return Path(chosen) if chosen else platformdirs.user_data_path("Frontier", appauthor=False)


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
        self._failing = False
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

    def _paths(self, game: str) -> list[Path]:
        """The newest first."""
        dated = []
        with suppress(OSError):
            for path in self.folder.glob(f"{game}-*{saves.SUFFIX}"):
                with suppress(OSError):
                    dated.append((path.stat().st_mtime_ns, path))
        return [path for _, path in sorted(dated, reverse=True)]

    def _write(self, path: Path, replaces: Path | None) -> None:
        saved = self._waiting.pop(path, None)
        if saved is None:  # an earlier turn of the queue wrote the newest state already
            return
        try:
            first = not path.exists()
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(path, saves.write_save(saved))
        except OSError as error:
            if not self._failing:
                self._problem = f"Autosave failed: {os_reason(error)}. Use Save to keep this game."
            self._failing = True
            return
        self._failing = False
        if first:
            others = [other for other in self._paths(saved.game) if other not in (path, replaces)]
            for old in others[KEPT - 1 :]:
                with suppress(OSError, BadInput):
                    self._check(old)
                    old.unlink()
            if replaces:
                with suppress(OSError):
                    replaces.unlink()
