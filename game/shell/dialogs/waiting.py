"""Dialogs that show the progress of long work."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, Generic, TypeVar

from game.shell.dialogs.dialog import Dialog
from game.shell.job import Done, Job
from game.shell.scene import App
from game.ui import theme, widgets
from game.ui.controls import Action, Ui
from solvers.jobs import Work

T = TypeVar("T")

_QUICK = 0.1  # seconds that a file may take before a dialog says what is being done


class ProgressDialog(Dialog):
    """A dialog with a progress bar and a Cancel button."""

    def draw_work(self, ui: Ui, title: str, work: Work) -> None:
        row, rest = self.frame(ui, title, 440, 92).cut_top(36)
        widgets.working(ui, row, *work)
        widgets.button(ui, rest.cut_bottom(theme.BUTTON)[0].cut_right(110)[0], "Cancel", self.close)


class JobDialog(ProgressDialog, Generic[T]):
    """Waits for a running job, and gives its answer to `done` unless cancelled."""

    def __init__(self, app: App, title: str, job: Job[..., T], done: Callable[[T], object]) -> None:
        super().__init__(app)
        self._title = title
        self._job = job
        self._done = done

    def update(self, seconds: float) -> None:
        if isinstance(state := self._job.state, Done):
            self.close()
            self._done(state.answer)

    def draw(self, ui: Ui) -> None:
        if not (cause := self._job.failure):
            self.draw_work(ui, self._title, self._job.work or Work("Starting"))
            return
        self.draw_words(ui, f"{self._title} failed", cause, ("Try again", self._job.retry))

    def close(self) -> None:
        self._job.cancel()
        super().close()


class ReadingDialog(ProgressDialog):
    """Waits for a thread that is reading a file, and then calls `done` unless cancelled."""

    def __init__(self, app: App, title: str, doing: str, work: Future[Any], done: Action) -> None:
        super().__init__(app)
        self._title = title
        self._doing = doing
        self._work = work
        self._done = done

    def show_unless_quick(self) -> None:
        """Wait briefly for the work, and show the dialog only if it is still not done."""
        if wait([self._work], _QUICK).done:
            self._done()
        else:
            self.app.show_dialog(self)

    def update(self, seconds: float) -> None:
        if self._work.done():
            self.close()
            self._done()

    def draw(self, ui: Ui) -> None:
        self.draw_work(ui, self._title, Work(self._doing))


class WritingDialog(ReadingDialog):
    """Waits for a thread that is writing a file. It cannot be cancelled."""

    def draw(self, ui: Ui) -> None:
        widgets.working(ui, self.frame(ui, self._title, 440, 36), self._doing, None)

    def close(self) -> None:
        if self._work.done():
            super().close()
            self._done()

    def update(self, seconds: float) -> None:
        self.close()
