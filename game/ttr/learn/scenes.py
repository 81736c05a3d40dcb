"""The scenes of the guided game and of a puzzle. Each is a game's scene with a lesson above it."""

from functools import partial
from typing import Any

from game.shell.window.topbar import Tool
from game.ttr.learn.banner import draw_banner
from game.ttr.learn.guide import GuideController
from game.ttr.learn.puzzle import PuzzleController
from game.ttr.scene import TableScene
from game.ui.controls import Action, Ui
from game.ui.layout import Box
from solvers.ttr.course.puzzles import puzzles


class GuideScene(TableScene[GuideController]):
    """The scene of the guided first game."""

    controller_type = GuideController

    def draw_above_board(self, ui: Ui, main: Box) -> Box:
        buttons: dict[str, Action] = {}
        if self.controller.finished:
            buttons["Puzzles"] = partial(self.app.start, self.game, course=True)
            buttons["Play a full game"] = partial(self.app.start, self.game)
        main = draw_banner(ui, main, self.controller.lesson(), buttons)
        return super().draw_above_board(ui, main)

    def _intercept_move(self, move: Any) -> bool:
        """Keep the tutor from questioning the moves that the guide asks for."""
        return not self.controller.step and super()._intercept_move(move)


class PuzzleScene(TableScene[PuzzleController]):
    """The scene of one puzzle. Its game is never saved, and no move is ever made in it."""

    controller_type = PuzzleController

    def shown(self) -> None:
        super().shown()
        self.app.resume = partial(self.app.start, self.game, course=True)

    @property
    def has_work(self) -> bool:
        return False

    def autosave(self) -> None:
        """Save nothing, since only the puzzle's result is the player's."""

    def resume(self) -> None:
        self.app.start(self.game.with_screens(start=lambda *_: self))

    def tools(self) -> list[Tool]:
        return [Tool("Next", "skip-forward", "N", self._go_on)]

    def draw_above_board(self, ui: Ui, main: Box) -> Box:
        buttons: dict[str, Action] = {"Go on": self._go_on} if self.controller.solved else {}
        return draw_banner(ui, main, self.controller.lesson(), buttons)

    def _ask_for_hint(self, show_all: Action) -> None:
        if self.controller.solved:
            show_all()
        else:
            self.controller.hint()

    def _intercept_move(self, move: Any) -> bool:
        self.controller.mark(move)
        return True

    def _go_on(self) -> None:
        """Open the next puzzle, or after the last one go back to the list."""
        later = puzzles()[puzzles().index(self.controller.puzzle) + 1 :]
        self.app.start(self.game, course=True, puzzle=later[0] if later else None)
