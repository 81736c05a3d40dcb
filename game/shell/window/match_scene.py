"""The scene of a match in progress. It wires a game's controller to its views and dialogs."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

import pygame

from game.shell.controller import Confirm, Controller, Export, NextGame, OpenInLab, Status
from game.shell.dialogs import files
from game.shell.dialogs.dialog import Message
from game.shell.dialogs.lines import OtherLines
from game.shell.dialogs.pictures import ask_for_picture
from game.shell.match import LAB, AnyMatch
from game.shell.scene import App, Game, Scene
from game.shell.storage import saves
from game.shell.storage.autosave import Slot
from game.shell.storage.settings import Settings
from game.shell.views.failures import draw_failures
from game.shell.views.playback_bar import BAR, playback_bar
from game.shell.window.topbar import Tool, open_tool, top_bar
from game.ui import theme
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.errors import BadInput

C = TypeVar("C", bound=Controller[Any])

_NO_OTHER_LINE = "There is no other line yet. Undo and make a different move, and both are kept"


class MatchScene(Scene, Generic[C]):
    """The screen of one match: top bar, board, side panel and playback bar.

    It is also its controller's `Host`.
    """

    controller_type: type[C]

    def __init__(self, app: App, game: Game, match: AnyMatch) -> None:
        super().__init__(app)
        self.game = game
        self.match = match
        self.worker = app.worker
        self.notify = app.notify
        self.withdraw = app.withdraw
        self.sound = app.sound
        self.redraw = app.ui.animate
        self.slot = Slot()
        self._autosaved = False
        self.controller = self.controller_type(self, match)

    @abstractmethod
    def draw_match(self, ui: Ui, main: Box, side: Box) -> None:
        """Draw the board and the side panel."""

    def draw_on_top(self, ui: Ui) -> None:
        """Draw what may lie across the panels."""

    def draw_above_board(self, ui: Ui, main: Box) -> Box:
        """Draw any strip above the board, and return the room that is left."""
        return main

    @property
    def over(self) -> bool:
        """Whether the match has ended at the position on show."""
        return self.controller.finished

    @property
    def has_work(self) -> bool:
        """Whether there is anything to lose: a move, or any other change, such as a comment."""
        return bool(self.match.length) or self._autosaved

    def status(self) -> Status:
        return self.controller.status()

    def side_width(self, window: float) -> int:
        """Return the width of the side panel in a window of this width."""
        return theme.side_panel_width(window)

    def picture_box(self, ui: Ui) -> Box:
        """Return the part of the frame that a saved picture shows: by default, above the bar."""
        if not (bar := ui.find(BAR)):
            return ui.canvas.box.cut_top(theme.TOP_BAR)[1]
        return bar.box._replace(y=theme.TOP_BAR, h=bar.box.y - theme.GUTTER - theme.TOP_BAR)

    def ask(self, question: object) -> None:
        """Open the dialog for a controller's request. A subclass handles its own game's first."""
        match question:
            case Confirm(title, words, verb, action):
                self.app.show_dialog(Message(self.app, title, words, (verb, action)))
            case NextGame(None):
                self.app.start(self.game)
            case NextGame(opponent):
                self.app.start(self.game, opponent=opponent)
            case _:
                raise TypeError(f"no dialog asks {question!r}")

    def update(self, seconds: float) -> None:
        self.controller.update(seconds)

    def leave(self) -> None:
        self.controller.leave()

    def draw(self, ui: Ui) -> None:
        controller = self.controller
        if not self.match.redo_objection():
            ui.shortcut("Ctrl+Shift+Z", controller.redo)
        ui.explain_key("Ctrl+L", _NO_OTHER_LINE)
        subtitle = controller.subtitle()
        status = self.status()
        below = top_bar(ui, self.app, self.game, subtitle, status, self.tools())
        side, main = below.cut_right(self.side_width(ui.canvas.box.w), theme.GUTTER)
        main = draw_failures(ui, main, self.worker.failures)
        main = self.draw_above_board(ui, main)
        self.notice_top = main.y
        bar, board = main.cut_bottom(theme.PLAYBACK_BAR, theme.GUTTER)
        readout = controller.readout()
        self.draw_match(ui, board if readout else main, side)
        if readout:
            question = controller.lab_question()
            open_lab = partial(self._open_lab, question) if question else None
            playback_bar(ui, bar, controller.playback, readout, open_lab)
        self.draw_on_top(ui)

    def resume(self) -> None:
        """Show this match again, after a visit to another scene."""
        self.app.play(self.game, self.match, self.slot)

    def ask_to_save(self) -> None:
        self.controller.commit_draft()
        save = Export(saves.SUFFIX, "Game", partial(saves.write_save, saves.snapshot(self.match)))
        files.ask_to_save(self.app, self.game.key, save, *self.controller.exports())

    def ask_for_picture(self) -> None:
        ask_for_picture(self.app, self, self.controller, self.picture_box)

    def _open_lab(self, question: Callable[[], OpenInLab]) -> None:
        """Open the current search in the lab, or say why it cannot be."""
        try:
            self.app.start(next(g for g in self.app.games if g.key == LAB), question=question())
        except BadInput as error:
            self.controller.refuse(str(error))

    def tools(self) -> list[Tool]:
        """Return the buttons of the top bar, from left to right."""
        app = self.app
        controller = self.controller
        match = self.match
        tools = []
        if match.forked:  # leftmost, so that the others keep their places
            tools.append(
                Tool("Other lines", "git-branch", "Ctrl+L", self._ask_for_line, brief=True)
            )
        return [
            *tools,
            Tool("Undo", "undo-2", "Ctrl+Z", controller.undo, match.undo_objection()),
            Tool("Redo", "redo-2", "Ctrl+Y", controller.redo, match.redo_objection()),
            Tool("New", "file-plus", "Ctrl+N", controller.new_game),
            open_tool(app),
            Tool("Save", "save", "Ctrl+S", self.ask_to_save),
            Tool("Save a picture", "image", "Ctrl+E", self.ask_for_picture, brief=True),
        ]

    def _ask_for_line(self) -> None:
        self.app.show_dialog(OtherLines(self.app, self.controller))

    # The rest of the `Host` protocol

    @property
    def settings(self) -> Settings:
        return self.app.settings

    @property
    def asking(self) -> bool:
        return bool(self.app.dialogs)

    def copy(self, text: str, done: str) -> None:
        try:
            pygame.scrap.put_text(text)
        except pygame.error:
            done = "This system has no clipboard."
        self.notify(done)

    def autosave(self) -> None:
        self._autosaved = True
        self.app.autosaves.write(self.slot, saves.snapshot(self.match))

    def open(self, match: AnyMatch) -> None:
        self.app.play(self.game, match)
