"""Opening and saving a person's files, with the dialogs that ask where and say what went wrong."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from game.folders import data_folder
from game.shell.dialogs import Message
from game.shell.opening import Opened, open_match
from game.shell.picker import Export, Picker, dated_name
from game.shell.waiting import Reading
from solvers.errors import BadInput
from solvers.files import os_reason, write_atomically
from solvers.wording import sentence

if TYPE_CHECKING:
    from game.shell.app import App

T = TypeVar("T")

_QUICK_OPEN = 0.25  # seconds that a file may take before a dialog says that it is opening


class Files:
    def __init__(self, app: App) -> None:
        self._app = app
        self._reader = ThreadPoolExecutor(max_workers=1, thread_name_prefix="reader")
        self.saves_folder = data_folder() / "saves"
        self.last_folder: Path | None = None

    def ask_to_open(self) -> None:
        self._app.show_dialog(Picker(self._app, "Open", self.open_file))

    def open_file(self, path: Path) -> None:
        def play(opened: Opened) -> None:
            self._app.play(*opened, path if self._app.autosaves.holds(path) else None)

        self.read(path.name, partial(open_match, path, self._app.games), play)

    def in_thread(self, work: Callable[[], T]) -> Future[T]:
        return self._reader.submit(work)

    def read(self, name: str, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Read a file in a thread, and give `done` the result, or say what is wrong with it."""
        reading = self.in_thread(work)

        def finish() -> None:
            try:
                result = reading.result()
            except BadInput as error:
                words = f"{error}\n\nThe file has been left as it is."
                self._app.show_dialog(Message(self._app, "This file cannot be opened", words))
            else:
                done(result)

        if wait([reading], _QUICK_OPEN).done:
            finish()
        else:
            self._app.show_dialog(Reading(self._app, f"Opening {name}", reading, finish))

    def ask_to_save(self, stem: str, *exports: Export) -> None:
        """Offer these kinds of file, the first by default. The name's suffix decides."""

        def save(path: Path) -> None:
            named = (export for export in exports if export.suffix == path.suffix.lower())
            self.save_file(next(named, exports[0]).make, path)

        kinds = {export.suffix: export.label for export in exports}
        name = dated_name(stem, exports[0].suffix)
        self._app.show_dialog(Picker(self._app, "Save", save, name, kinds))

    def save_file(self, make: Callable[[], bytes], path: Path) -> None:
        try:
            write_atomically(path, make())
        except BadInput as error:
            self._app.show_dialog(
                Message(self._app, "This file cannot be written", sentence(str(error)))
            )
        except OSError as error:
            words = f"{path}: {os_reason(error)}.\n\nNothing was changed. Try another folder."
            self._app.show_dialog(Message(self._app, "This file cannot be written", words))
        else:
            self._app.notify(f"Saved as {path.name}, in {path.parent}")

    def close(self) -> None:
        self._reader.shutdown(wait=False, cancel_futures=True)
