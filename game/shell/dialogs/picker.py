"""Choosing a file to open, or a name to save under."""

import os
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from game.shell.dialogs.dialog import Dialog, Message
from game.shell.scene import App
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from game.ui.text_field import TextField, text_field
from solvers.files import os_reason

PNG = ".png"
GIF = ".gif"
MAX_ENTRIES = 2000
_EXTENSION = re.compile(r"\.(?:[a-z][a-z0-9_]*|[A-Z][A-Z0-9_]*)")
_ROW = 30
_DOUBLE_CLICK = 0.45  # seconds

_Chosen = Callable[[Path], object]
_Kinds = Mapping[str, str] | None  # what each kind of file is called, by its suffix


class _ListedFile(NamedTuple):
    name: str
    is_folder: bool
    changed: float


class FilePicker(Dialog):
    """The dialog that chooses a file, and passes its path to `chosen`.

    With a `suggestion` for the name it is for saving, and otherwise for opening.
    """

    def __init__(
        self, app: App, title: str, chosen: _Chosen, suggestion: str = "", kinds: _Kinds = None
    ) -> None:
        super().__init__(app)
        self._title = title
        self._chosen = chosen
        self._suffix = Path(suggestion).suffix
        self._kinds = kinds or ({self._suffix: ""} if self._suffix else {})
        self._name = TextField(longest=1000)
        self._name.set(suggestion)
        self._entries: list[_ListedFile] = []
        self._note = ""
        self._clicked = ("", 0.0)  # the name last clicked, and when
        self._follow = False  # whether to scroll to the named file
        with suppress(OSError):
            app.disk.saves_folder.mkdir(parents=True, exist_ok=True)
        self._enter(app.disk.last_folder or app.disk.saves_folder)

    def draw(self, ui: Ui) -> None:
        content = self.frame(ui, self._title, 780, 440)
        ui.focus = ui.focus or "File name"
        bottom, content = content.cut_bottom(theme.BUTTON, 12)
        if len(self._kinds) > 1:
            row, content = content.cut_bottom(32, theme.GUTTER)
            options = {suffix: f"{label} ({suffix})" for suffix, label in self._kinds.items()}
            widgets.choice(ui, row, "Kind", options, self._suffix, self._change_kind)
        places, content = content.cut_left(150, 12)
        head, listing = content.cut_top(32, theme.GUTTER)
        self._draw_places(ui, places)
        up, head = head.cut_left(32, 10)
        top = "This is the top folder" if self._folder == self._folder.parent else None
        leave = partial(self._enter, self._folder.parent)
        widgets.button(ui, up, "", leave, icon="arrow-up", tip="Up one folder", disabled=top)
        parts = self._folder.parts
        shown = str(Path("…", *parts[-3:]) if len(parts) > 4 else self._folder)
        ui.canvas.text(shown, head, theme.CONTROL, theme.SOFT)
        ui.cover("Folder", head, str(self._folder))
        self._draw_listing(ui, listing)
        accept, bottom = bottom.cut_right(110, theme.GUTTER)
        text_field(ui, bottom, "File name", self._name, "Choose a file, or type its path")
        label = "Save" if self._suffix else "Open"
        empty = None if self._name.text.strip() else "Give a file's name first"
        widgets.main_button(ui, accept, label, self._accept, disabled=empty)
        ui.shortcut("Up", partial(self._step, -1))
        ui.shortcut("Down", partial(self._step, 1))

    def _change_kind(self, suffix: str) -> None:
        """Choose another file format, and change the name's suffix to match."""
        self._name.set(self._name.text.removesuffix(self._suffix) + suffix)
        self._suffix = suffix

    def _draw_places(self, ui: Ui, box: Box) -> None:
        """Draw the shortcuts to the usual folders."""
        places = {"Saved games": self.app.disk.saves_folder}
        if not self._suffix:
            places["Autosaves"] = self.app.autosaves.folder
        for name, find in (("Home", Path.home), ("Current folder", Path.cwd)):
            with suppress(OSError, RuntimeError):
                places[name] = find()
        for name, folder in places.items():
            row, box = box.cut_top(32, 4)
            look = (
                widgets.ButtonStyle.ON
                if folder.absolute() == self._folder
                else widgets.ButtonStyle.QUIET
            )
            widgets.button(ui, row, name, partial(self._enter, folder), look=look, tip=str(folder))

    def _draw_listing(self, ui: Ui, box: Box) -> None:
        canvas = ui.canvas
        canvas.rect(box, theme.WINDOW)
        with scrolling(ui, box.inset(4), f"Files in {self._folder}") as column:
            for entry in self._entries:
                row = column.take(_ROW)
                named = entry.name == self._name.text
                if named and self._follow and ui.revealer:
                    ui.revealer(row)
                    ui.animate()
                if row.bottom < box.y or row.y > box.bottom:
                    continue
                click = partial(self._click, entry)
                control_state = ui.add(Control(f"File: {entry.name}", row, click, focusable=False))
                if named or control_state.hovered:
                    canvas.rect(row, theme.SELECTED if named else theme.RAISED, 6)
                icon, words = row.cut_left(34)
                date, words = words.cut_right(130)
                tint = theme.GOLD_TEXT if entry.is_folder else theme.SOFT
                canvas.icon("folder" if entry.is_folder else "file", icon.centre, tint, 16)
                canvas.text(entry.name, words, theme.BODY)
                changed = _date(entry.changed)
                canvas.text(changed, date.inset(8, 0), theme.TINY, theme.FAINT, "right")
            if self._note:
                canvas.text(self._note, column.take(60), theme.BODY, theme.FAINT, "centre")
        self._follow = False

    def _enter(self, folder: Path) -> None:
        """Go to a folder, and list its files."""
        self._folder = folder.absolute()
        self._entries = []
        self._note = ""
        try:
            with os.scandir(folder) as found:
                for item in islice(filter(self._is_listed, found), MAX_ENTRIES):
                    with suppress(OSError):
                        self._entries.append(
                            _ListedFile(item.name, item.is_dir(), item.stat().st_mtime)
                        )
                if next(found, None):
                    self._note = f"Only {MAX_ENTRIES:,} are listed. Type a name to reach another."
        except FileNotFoundError:
            pass
        except OSError as error:
            self._note = f"This folder cannot be read: {os_reason(error)}."
        self._entries.sort(key=lambda entry: (not entry.is_folder, entry.name.casefold()))
        self._note = self._note or ("" if self._entries else "Nothing is here yet.")

    def _is_listed(self, item: os.DirEntry[str]) -> bool:
        """Return whether to list a file. Pictures are listed only while saving one."""
        suffix = Path(item.name).suffix.lower()
        unwanted = suffix in (PNG, GIF) and suffix not in self._kinds
        return not (item.name.startswith(".") or unwanted)

    def _click(self, entry: _ListedFile) -> None:
        """Enter a clicked folder, or select a clicked file. A double click accepts the file."""
        name, when = self._clicked
        self._clicked = entry.name, self.app.ui.now
        if entry.is_folder:
            self._enter(self._folder / entry.name)
            return
        self._name.set(entry.name)
        if name == entry.name and self.app.ui.now - when < _DOUBLE_CLICK:
            self._accept()

    def _step(self, step: int) -> None:
        """Select the file so many rows down the list, wrapping round at the ends."""
        if names := [entry.name for entry in self._entries]:
            here = self._name.text
            index = names.index(here) + step if here in names else min(step, 0)
            self._name.set(names[index % len(names)])
            self._follow = True

    def _accept(self) -> None:
        """Act on the typed name: enter a folder, or choose a file, asking before replacing it."""
        # `os.path` answers False for a name that the system refuses, where `Path` would raise.
        typed = os.path.expanduser(self._name.text.strip())  # noqa: PTH111
        path = Path(os.path.normpath(self._folder / typed))
        if os.path.isdir(path):  # noqa: PTH112
            self._enter(path)
            self._name.set("")
            return
        if self._suffix and not path.name.lower().endswith(tuple(self._kinds)):
            if self._names_another_format(path):
                kinds = " or ".join(self._kinds)
                words = f"This cannot be saved as {path.suffix}. End the name in {kinds}."
                self.app.show_dialog(Message(self.app, "Choose another name", words))
                return
            path = self._completed(path)
        if self._suffix and os.path.lexists(path):
            question = f"{path.name} exists already. Saving will replace it."
            confirm = ("Replace", partial(self._finish, path))
            self.app.show_dialog(Message(self.app, "Replace the file?", question, confirm))
        else:
            self._finish(path)

    def _names_another_format(self, path: Path) -> bool:
        """Return whether a name ends in the suffix of a format that is not on offer.

        A name such as "round 1.2" or "St.Louis" has a dot, but names no format.
        """
        is_part_of_ours = any(kind.endswith(path.suffix.lower()) for kind in self._kinds)
        return bool(_EXTENSION.fullmatch(path.suffix)) and not is_part_of_ours

    def _completed(self, path: Path) -> Path:
        """Return the name with its kind's whole suffix, so that a.json becomes a.trace.json."""
        for kind in self._kinds:
            if path.suffix and kind.endswith(path.suffix.lower()):
                return path.with_name(path.stem + kind)
        return path.with_name(path.name + self._suffix)

    def _finish(self, path: Path) -> None:
        self.close()
        self.app.disk.last_folder = None if self.app.autosaves.holds(path) else path.parent
        self._chosen(path)


def dated_name(stem: str, suffix: str) -> str:
    """Return a file name with the present date and time after its stem."""
    return f"{stem}-{time.strftime('%Y-%m-%d-%H%M')}{suffix}"


def _date(seconds: float) -> str:
    """Return a file's time as text, or nothing if it is out of range."""
    try:
        return time.strftime("%d %b %Y, %H:%M", time.localtime(seconds))
    except (OSError, OverflowError, ValueError):
        return ""
