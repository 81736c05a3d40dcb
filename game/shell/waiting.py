"""Dialogs that show long work, and let it be called off."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any

from game.shell.dialogs import Dialog
from game.ui import theme, widgets
from game.ui.controls import Action, Ui
from solvers.jobs import Solver, Work

if TYPE_CHECKING:
    from game.shell.app import App

_CHANNEL = "dialog"


class Waiting(Dialog):
    def draw_work(self, ui: Ui, title: str, work: Work) -> None:
        row, rest = self.frame(ui, title, 440, 92).cut_top(36)
        widgets.working(ui, row, *work)
        widgets.button(ui, rest.cut_bottom(theme.BUTTON)[0].cut_right(110)[0], "Cancel", self.close)


class Working(Waiting):
    """Runs a solver in the worker, and gives its answer to `done` unless it is cancelled."""

    def __init__(
        self,
        app: App,
        title: str,
        solver: Solver,
        *arguments: Any,
        done: Callable[[Any], object],
        kernels: str | None = None,
    ) -> None:
        super().__init__(app)
        self._title, self._done = title, done
        app.worker.start(
            _CHANNEL, solver, *arguments, done=self._finish, failed=self.close, kernels=kernels
        )

    def draw(self, ui: Ui) -> None:
        self.draw_work(ui, self._title, self.app.worker.progress(_CHANNEL) or Work("Starting"))

    def close(self) -> None:
        self.app.worker.cancel(_CHANNEL)
        super().close()

    def _finish(self, answer: Any) -> None:
        self.close()
        self._done(answer)


class Reading(Waiting):
    """Waits for a thread that is reading a large file."""

    def __init__(self, app: App, title: str, reading: Future[Any], done: Action) -> None:
        super().__init__(app)
        self._title, self._reading, self._done = title, reading, done

    def update(self, seconds: float) -> None:
        if self._reading.done():
            self.close()
            self._done()

    def draw(self, ui: Ui) -> None:
        self.draw_work(ui, self._title, Work("Reading and checking the file"))
