"""Where a person's files are, and a thread for the work on them that would hold up a frame."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from game.folders import data_folder


class Disk:
    """The folders that the file picker starts in, and a thread for slow work on files."""

    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="disk")
        self.saves_folder = data_folder() / "saves"
        self.last_folder: Path | None = None
