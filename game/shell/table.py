"""The scene of a match in progress. A game adds its board and panels; the rest is here."""

from __future__ import annotations

from abc import abstractmethod
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from game.shell import saves
from game.shell.match import Match
from game.shell.picker import Export, Picker, dated_name
from game.shell.pictures import GIF, PNG, Recorder
from game.shell.playback import BAR, Playback, Readout, playback_bar
from game.shell.scene import Game, Scene
from game.shell.sounds import Sound
from game.shell.topbar import Status, Tool, open_tool, top_bar
from game.ui import theme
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
    def draw_table(self, ui: Ui, main: Box, side: Box) -> None:
        """Draw the board and the side panel."""

    @abstractmethod
    def readout(self) -> Readout | None:
        """What the playback bar says. With None, the board has its room."""

    def draw_on_top(self, ui: Ui) -> None:
        """Draw what may lie across the panels."""

    @abstractmethod
    def subtitle(self) -> str: ...

    @abstractmethod
    def status(self) -> Status:
        """What the person should do, or what they are waiting for."""

    @abstractmethod
    def changed(self, move: Any) -> None:
        """The state has changed by this move, or by undo or redo if it is None."""

    @property
    def finished(self) -> bool:
        """Whether the game has been won, or the puzzle solved."""
        return False

    def sound_of(self, move: Any) -> Sound:
        return Sound.PLACE

    def picture_box(self, ui: Ui) -> Box:
        """What a picture of this frame shows: by default, all above the playback bar."""
        if not (bar := ui.find(BAR)):
            return ui.canvas.box.cut_top(theme.TOP_BAR)[1]
        return bar.box._replace(y=theme.TOP_BAR, h=bar.box.y - theme.GUTTER - theme.TOP_BAR)

    def exports(self) -> list[Export]:
        """The kinds of file that Save offers besides Frontier's own."""
        return []

    def new_game(self) -> None:
        self.app.start(self.game)

    def resume(self) -> None:
        self.app.play(self.game, self.match, self._autosave_path)

    def play(self, move: Any) -> bool:
        """Make the move, or say which rule it breaks."""
        finished = self.finished
        try:
            self.match.play(move)
        except IllegalMove as error:
            self.refuse(str(error))
            return False
        self.refresh(move)
        self.app.sound(Sound.FINISH if self.finished and not finished else self.sound_of(move))
        return True

    def refuse(self, rule: str) -> None:
        self.app.notify(sentence(rule))
        self.app.sound(Sound.REFUSAL)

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
            Tool("Save", "save", "Ctrl+S", self.ask_to_save),
            Tool("Save a picture", "image", "Ctrl+E", self._ask_for_picture, brief=True),
        ]
        if not match.redo_objection():
            ui.shortcut("Ctrl+Shift+Z", self.redo)
        below = top_bar(ui, app, self.game, self.subtitle(), self.status(), tools)
        side, main = below.cut_right(theme.side_panel_width(ui.canvas.box.w), theme.GUTTER)
        bar, board = main.cut_bottom(theme.PLAYBACK_BAR, theme.GUTTER)
        readout = self.readout()
        self.draw_table(ui, board if readout else main, side)
        if readout:
            playback_bar(ui, bar, self.playback, readout)
        self.draw_on_top(ui)

    def refresh(self, move: Any) -> None:
        """Call this after any change to the match."""
        self.autosave()  # first, so that a fault in showing the move cannot lose it
        self.changed(move)
        self.app.ui.animate()

    def _ask_for_picture(self) -> None:
        kinds = {PNG: "The board"} | ({GIF: "The search, animated"} if self.playback.length else {})

        def record(path: Path) -> None:
            if path.suffix.lower() in kinds:
                self.app.show_dialog(Recorder(self.app, self, path))
            elif path.suffix.lower() == GIF:
                self.refuse("a GIF shows a search, so watch one first")
            else:
                self.refuse(f"a picture's name must end in {' or '.join(kinds)}")

        name = dated_name(self.game.key, PNG)
        title = "Save a picture" + " (watch a search first, for a GIF)" * (GIF not in kinds)
        self.app.show_dialog(Picker(self.app, title, record, name, kinds))

    def ask_to_save(self) -> None:
        write = partial(saves.write_save, saves.snapshot(self.match))
        self.app.files.ask_to_save(
            self.game.key, Export(saves.SUFFIX, "Game", write), *self.exports()
        )
