"""Opening and saving a person's files, with the dialogs that ask where and say what went wrong."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from game.shell.controller import Export
from game.shell.dialogs.dialog import Message
from game.shell.dialogs.picker import Picker, dated_name
from game.shell.dialogs.waiting import Reading, Writing
from game.shell.opening import Opened, open_match
from game.shell.scene import App
from game.shell.storage.autosave import Slot
from solvers.errors import BadInput
from solvers.files import os_reason, write_atomically
from solvers.wording import sentence

T = TypeVar("T")

_writer = ThreadPoolExecutor(1, thread_name_prefix="writer")  # a save never waits behind a read


def ask_to_open(app: App) -> None:
    app.show_dialog(Picker(app, "Open", partial(open_file, app)))


def open_file(app: App, path: Path) -> None:
    def work() -> tuple[Slot, Opened]:
        return app.autosaves.slot_of(path), open_match(path, app.games)

    read(app, path.name, work, lambda found: app.play(*found[1], found[0]))


def read(app: App, name: str, work: Callable[[], T], done: Callable[[T], object]) -> None:
    """Read a file in a thread, and give `done` the result, or say what is wrong with it."""
    reading = app.disk.thread.submit(work)

    def finish() -> None:
        try:
            result = reading.result()
        except BadInput as error:
            words = f"{error}\n\nThe file has been left as it is."
            app.show_dialog(Message(app, "This file cannot be opened", words))
        else:
            done(result)

    doing = "Reading and checking the file"
    Reading(app, f"Opening {name}", doing, reading, finish).show_unless_quick()


def ask_to_save(app: App, stem: str, *exports: Export) -> None:
    """Offer these kinds of file, the first by default. The name's suffix decides."""

    def save(path: Path) -> None:
        named = (export for export in exports if export.suffix == path.suffix.lower())
        save_file(app, next(named, exports[0]).make, path)

    kinds = {export.suffix: export.label for export in exports}
    app.show_dialog(Picker(app, "Save", save, dated_name(stem, exports[0].suffix), kinds))


def save_file(app: App, make: Callable[[], bytes], path: Path) -> None:
    """Make and write a file in a thread, and say how that went."""
    writing = _writer.submit(lambda: write_atomically(path, make()))

    def finish() -> None:
        try:
            writing.result()
        except BadInput as error:
            app.show_dialog(Message(app, "This file cannot be written", sentence(str(error))))
        except OSError as error:
            words = f"{path}: {os_reason(error)}.\n\nNothing was changed. Try another folder."
            app.show_dialog(Message(app, "This file cannot be written", words))
        else:
            app.notify(f"Saved as {path.name}, in {path.parent}")

    Writing(app, f"Saving {path.name}", "Writing the file", writing, finish).show_unless_quick()
