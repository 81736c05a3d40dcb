"""The scene of a match in progress. A game adds its board and panels; the rest is here."""

from __future__ import annotations

from abc import abstractmethod
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from game.shell import saves
from game.shell.match import Match
from game.shell.picker import Export
from game.shell.playback import Playback
from game.shell.scene import Game, Scene
from game.shell.topbar import Status, Tool, open_tool, top_bar
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.errors import IllegalMove
from solvers.wording import sentence

if TYPE_CHECKING:
    from game.shell.app import App

AnyMatch = TypeVar("AnyMatch", bound=Match[Any, Any])


class Table(Scene, Generic[AnyMatch]):
    def __init__(self, app: App, game: Game, match: AnyMatch) -> None:
        super().__init__(app)
        self.game, self.match = game, match
        self.playback = Playback()
        self.continues: Path | None = None  # the autosave that this was opened from
        self._autosave_path = app.autosaves.new_path(game.key)

    @abstractmethod
    def draw_table(self, ui: Ui, box: Box) -> None:
        """Draw everything below the top bar."""

    @abstractmethod
    def subtitle(self) -> str: ...

    @abstractmethod
    def status(self) -> Status:
        """What the person should do, or what they are waiting for."""

    @abstractmethod
    def changed(self, move: Any) -> None:
        """The state has changed by this move, or by undo or redo if it is None."""

    def exports(self) -> list[Export]:
        """The kinds of file that Save offers besides Frontier's own."""
        return []

    def new_game(self) -> None:
        self.app.start(self.game)

    def play(self, move: Any) -> bool:
        """Make the move, or say which rule it breaks."""
        try:
            self.match.play(move)
        except IllegalMove as error:
            self.app.notify(sentence(str(error)))
            return False
        self.refresh(move)
        return True

    def undo(self) -> None:
        self.match.undo()
        self.refresh(None)

    def redo(self) -> None:
        self.match.redo()
        self.refresh(None)

    def autosave(self) -> None:
        self.app.autosaves.write(self._autosave_path, saves.snapshot(self.match), self.continues)

    def update(self, seconds: float) -> None:
        if self.playback.advance(seconds):
            self.app.ui.animate()

    def draw(self, ui: Ui) -> None:
        app, match = self.app, self.match
        tools = [
            Tool("Undo", "undo-2", "Ctrl+Z", self.undo, match.undo_objection()),
            Tool("Redo", "redo-2", "Ctrl+Y", self.redo, match.redo_objection()),
            Tool("New", "file-plus", "Ctrl+N", self.new_game),
            open_tool(app),
            Tool("Save", "save", "Ctrl+S", self._ask_to_save),
        ]
        if objection := match.undo_objection():
            ui.shortcut("Ctrl+Z", partial(app.notify, sentence(objection)))
        if not match.redo_objection():
            ui.shortcut("Ctrl+Shift+Z", self.redo)
        self.draw_table(ui, top_bar(ui, app, self.game, self.subtitle(), self.status(), tools))

    def refresh(self, move: Any) -> None:
        """Call this after any change to the match."""
        self.changed(move)
        self.autosave()
        self.app.ui.animate()

    def _ask_to_save(self) -> None:
        write = partial(saves.write_save, saves.snapshot(self.match))
        self.app.ask_to_save(self.game.key, Export(saves.SUFFIX, "Game", write), *self.exports())
