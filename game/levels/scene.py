"""The base class of a puzzle's scene."""

from typing import TypeVar

from game.coach.coached_scene import CoachedScene
from game.levels.base_controller import AnyPuzzleController, OpenLevels

C = TypeVar("C", bound=AnyPuzzleController)


class PuzzleScene(CoachedScene[C]):
    """A coached scene from which the list of levels and the sandbox can be opened."""

    def ask(self, question: object) -> None:
        if isinstance(question, OpenLevels) and question.sandbox:
            self.app.start(self.game, sandbox=True)
        elif isinstance(question, OpenLevels):
            self.app.start(self.game)
        else:
            super().ask(question)
