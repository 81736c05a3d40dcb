"""Opening and saving a person's files, with the dialogs that ask where and say what went wrong."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from game.shell.controller import Export
from game.shell.dialogs.dialog import Message
from game.shell.dialogs.picker import FilePicker, dated_name
from game.shell.dialogs.preview import Answers, ImportPreview
from game.shell.dialogs.waiting import ReadingDialog, WritingDialog
from game.shell.opening import Opened, open_match
from game.shell.scene import App
from game.shell.storage.autosave import Slot
from solvers.errors import Ambiguous, BadInput
from solvers.files import beginning, os_reason, write_atomically
from solvers.notes import collecting
from solvers.wording import sentence

T = TypeVar("T")

_HEADING_BYTES = 1000
_writer = ThreadPoolExecutor(1, thread_name_prefix="writer")  # a save never waits behind a read


def ask_to_open(app: App) -> None:
    """Show the file picker, and open the file that is chosen."""
    app.show_dialog(FilePicker(app, "Open", partial(open_file, app)))


def open_file(app: App, path: Path) -> None:
    """Read a file in the background, and show its match in the game that it belongs to."""

    def work(answers: Answers) -> tuple[Slot, Opened]:
        return app.autosaves.slot_of(path), open_match(path, app.games, answers)

    read(app, path.name, work, lambda found: app.play(*found[1], found[0]))


def read(
    app: App,
    name: str,
    work: Callable[[Answers], T],
    done: Callable[[T], object],
    answers: Answers | None = None,
) -> None:
    """Run `work` in a thread to read a file, and give `done` the result or show the error.

    If the file can be read in two ways, the person is asked, and `work` is run again with the
    answers so far.
    """

    def noted() -> tuple[T, list[str]]:
        with collecting() as notes:
            return work(answers or {}), notes

    def finish() -> None:
        try:
            result, notes = reading.result()
        except BadInput as error:
            if isinstance(error, Ambiguous) and error.questions:
                ask_about(app, name, error, work, done, answers)
                return
            words = f"{error}\n\nThe file has been left as it is."
            app.show_dialog(Message(app, "This file cannot be opened", words))
        else:
            done(result)
            tell_notes(app, notes)

    reading = app.disk.thread.submit(noted)
    doing = "Reading and checking the file"
    ReadingDialog(app, f"Opening {name}", doing, reading, finish).show_unless_quick()


def ask_about(
    app: App,
    name: str,
    ambiguity: Ambiguous,
    work: Callable[[Answers], T],
    done: Callable[[T], object],
    answers: Answers | None = None,
) -> None:
    """Ask how an ambiguous file is meant, showing its first rows, and then read it again."""

    def read_again(more: Answers) -> None:
        read(app, name, work, done, {**(answers or {}), **more})

    app.show_dialog(ImportPreview(app, name, ambiguity, read_again))


def tell_notes(app: App, notes: Iterable[str]) -> None:
    """Show a notice for each thing that a reader inferred about a file."""
    for words in notes:
        app.notify(f"{words}.")


def ask_to_save(app: App, stem: str, *exports: Export) -> None:
    """Ask for a file name, and save in the format that its suffix names.

    The first of the `exports` is the default.
    """

    def save(path: Path) -> None:
        export = next(each for each in exports if path.name.lower().endswith(each.suffix))
        save_file(app, partial(_content, export, path), path)

    kinds = {export.suffix: export.label for export in exports}
    app.show_dialog(FilePicker(app, "Save", save, dated_name(stem, exports[0].suffix), kinds))


def _content(export: Export, path: Path) -> bytes:
    """Return the bytes to save. Raises `BadInput` if a report would replace another table."""
    data = export.make()
    if export.report and path.is_file():
        with path.open("rb") as file:
            old = beginning(file.read(_HEADING_BYTES))
        if old and old.partition(",")[0] != beginning(data).partition(",")[0]:
            raise BadInput(f"{path.name} holds another kind of table, so choose another name")
    return data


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

    WritingDialog(
        app, f"Saving {path.name}", "Writing the file", writing, finish
    ).show_unless_quick()
