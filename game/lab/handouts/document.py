"""Drawing pages off screen, one an update, and saving them as a PDF.

A page is a picture, so its text cannot be selected. It is drawn in the light theme, for printing.
"""

import io
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame

from game.shell.dialogs.files import save_file
from game.shell.dialogs.pictures import image_of
from game.shell.dialogs.waiting import ProgressDialog
from game.shell.scene import App
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.jobs import Work

PDF = ".pdf"
MAX_PAGES = 200
A4 = 794, 1123  # in units of layout
_UNITS_AN_INCH = 96
_SCALE = 2  # pixels for each unit
_MARGIN = 30
_QUALITY = 88  # of the JPEG that holds a page

Page = Callable[[Ui, Box], object]  # draws one page within its margins


class Document(NamedTuple):
    """The pages of a PDF, and what to put right once they have been drawn."""

    title: str
    size: tuple[int, int]
    pages: Sequence[Page]
    restore: Callable[[], object] = lambda: None


class DocumentRecorder(ProgressDialog):
    """The dialog that draws a document's pages, and saves the file once it has them all."""

    hides_scene = True  # otherwise the board would be painted at two sizes in turn

    def __init__(self, app: App, document: Document, path: Path) -> None:
        super().__init__(app)
        self._document = document
        self._path = path
        self._sheet = Ui()
        self._sheet.reduced_motion = self._sheet.hide_buttons = True
        self._file = io.BytesIO()
        self._pages_drawn = 0
        self._appending: Future[None] | None = None

    def update(self, seconds: float) -> None:
        self.app.ui.animate()
        if self._appending and not self._appending.done():
            return  # one page at a time, so that a long document needs little memory
        if self._appending:
            self._appending.result()
        if self._pages_drawn == len(self._document.pages):
            self.close()
            save_file(self.app, self._file.getvalue, self._path)
            return
        surface = self._draw_page(self._document.pages[self._pages_drawn])
        if not self._sheet.painting:
            append = partial(_append_page, self._file, surface, self._document.title)
            self._appending = self.app.disk.thread.submit(append)
            self._pages_drawn += 1

    def draw(self, ui: Ui) -> None:
        done, total = self._pages_drawn, len(self._document.pages)
        work = Work(f"Page {min(done + 1, total)} of {total}", done / total)
        self.draw_work(ui, f"Saving {self._path.name}", work)

    def close(self) -> None:
        self._document.restore()
        super().close()

    def _draw_page(self, page: Page) -> pygame.Surface:
        width, height = self._document.size
        surface = pygame.Surface((width * _SCALE, height * _SCALE), 0, 32)
        theme.use(light=True)
        try:
            for _ in range(2):  # a panel that scrolls finds its place only in the second frame
                surface.fill(theme.WHITE)
                self._sheet.begin(canvas := Canvas(surface, _SCALE))
                page(self._sheet, canvas.box.inset(_MARGIN))
                if not self._sheet.stale:
                    break
        finally:
            theme.use(self.app.settings.light)
        return surface


def _append_page(file: io.BytesIO, page: pygame.Surface, title: str) -> None:
    """Add a page to the PDF in a file, which may still be empty."""
    image_of(page).save(
        file,
        "PDF",
        append=file.getbuffer().nbytes > 0,
        resolution=_UNITS_AN_INCH * _SCALE,
        quality=_QUALITY,
        title=title,
    )
