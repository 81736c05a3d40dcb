"""Where a person's files are, and a thread for the work on them that would hold up a frame."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from game.folders import player_folder


class Disk:
    """The folders that the file picker starts in, and a thread for slow work on files."""

    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="disk")
        self.last_folder: Path | None = None

    @property
    def saves_folder(self) -> Path:
        return player_folder() / "saves"
