"""A match's scene with the coach: Review, the tutor, hints in steps, Try again and practice."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.coach.modes import CoachingMode, Practising, SecondTry, Tutoring
from game.coach.review_scene import ReviewRequest, ReviewScene, open_review
from game.coach.stepped_hint import SteppedHint
from game.coach.tutor import Tutor
from game.coach.views.hint_strip import draw_hint_strip
from game.shell.controller import OpenReview, Status
from game.shell.history import AnyNode, Node
from game.shell.match import AnyMatch, Assist
from game.shell.scene import App, Game
from game.shell.storage.autosave import Slot
from game.shell.views.actions import HINT_GATE
from game.shell.window.match_scene import C, MatchScene
from game.shell.window.topbar import Tool
from game.ui import theme
from game.ui.controls import Action, Ui
from game.ui.layout import Box
from solvers.errors import IllegalMove

_ONE_MOVE = "This is practice: make one move in this position."


class CoachedScene(MatchScene[C]):
    """A `MatchScene` in which the coach can hint in steps, and grade a move before it is made."""

    def __init__(self, app: App, game: Game, match: AnyMatch) -> None:
        self.mode: CoachingMode | None = None  # it applies to a move from `_mode_node`
        super().__init__(app, game, match)
        assert game.screens.diagram, "a coached game needs a diagram"
        self.diagram = game.screens.diagram(match)
        self.hint: SteppedHint | None = None
        self._mode_node = match.node
        self._allowed = False  # true while a move that was held back is being played
        self.controller.intercept_move = self._intercept_move

    def set_mode(self, mode: CoachingMode) -> None:
        """Have the coach respond in this mode to the next move from the current position."""
        self.mode = mode
        self._mode_node = self.match.node

    def ask(self, question: object) -> None:
        if not isinstance(question, OpenReview):
            super().ask(question)
        elif self._practice:
            self.notify("This position is for practice, so it has no review.")
        else:
            self.controller.commit_draft()
            request = ReviewRequest(self.diagram, list(self.match.line), self.autosave, self.resume)
            review_with_retry(self.app, self.game, request, lambda: self.slot)

    def autosave(self) -> None:
        if not self._practice:
            super().autosave()

    def resume(self) -> None:
        """Show this match again, or in practice go on to the next exercise."""
        if not self._practice:
            super().resume()
        else:
            self._practice.onward[1]()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if practice := self._practice:
            studied = not self.diagram.judge.is_a_persons_turn(self._mode_node)
            if studied or self.controller.playback.length:
                practice.note_help()
            if self.match.node is not self._mode_node:
                self.controller.go_to(self._mode_node)
                self.notify(_ONE_MOVE)

    def leave(self) -> None:
        """Leave the scene. A second try with no move made goes back to the game's ending."""
        super().leave()
        if isinstance(self.mode, SecondTry) and self.match.ending:  # and no move was made
            self.mode = None
            self.match.follow(self.match.ending)
            self.autosave()

    @property
    def over(self) -> bool:
        return self.diagram.judge.result(self.match.node) is not None

    def draw(self, ui: Ui) -> None:
        ui.memory[HINT_GATE] = self._ask_for_hint
        super().draw(ui)

    def draw_above_board(self, ui: Ui, main: Box) -> Box:
        if self.hint and self.hint.node is not self.match.node:
            self.hint.close()
        if not (self.hint and self.hint.open):
            return main
        strip, main = main.cut_top(56, theme.GUTTER)
        draw_hint_strip(ui, strip, self.hint)
        return main

    def status(self) -> Status:
        if self._practice:
            return Status(self._practice.title, theme.BEST)
        if self.mode and self.match.node is self._mode_node:
            return Status("Second try: find a better move", theme.BEST)
        return super().status()

    def tools(self) -> list[Tool]:
        if self._practice:
            return [Tool("Skip", "skip-forward", "Ctrl+N", self._practice.onward[1])]
        return [
            *super().tools(),
            Tool(
                "Review with the coach", "chart-line", "Ctrl+R", self.controller.review, brief=True
            ),
        ]

    @property
    def _practice(self) -> Practising | None:
        """The exercise under way, or None if this is not practice."""
        return self.mode if isinstance(self.mode, Practising) else None

    def _ask_for_hint(self, show_all: Action) -> None:
        """Record that a hint was used, and give it in steps or all at once with `show_all`."""
        judge = self.diagram.judge
        node = self.match.node
        if self.match.note_hint() and self.match.length:
            self.autosave()
        if self.mode:
            self.mode.note_help()
        stepped = self.settings.tutor or self._practice
        if self.hint and self.hint.open:
            self.hint.advance()
        elif stepped and self.controller.may_move and judge.is_a_persons_turn(node):
            self.hint = SteppedHint(self.worker, judge, node, show_all)
        else:
            show_all()

    def _intercept_move(self, move: Any) -> bool:
        """Return whether the coach holds a move back, and if so have it graded or refuse it."""
        judge = self.diagram.judge
        node = self.match.node
        mode = self.mode if node is self._mode_node else None
        tutored = self.settings.tutor and not (judge.unit or judge.coaching_objection(node))
        if self._allowed or not (mode or tutored or self._practice):
            return False
        try:
            after: AnyNode = Node(self.match.execute(node.state, move), move, None, node)
        except IllegalMove:
            return False
        after.depth = node.depth + 1
        is_judged = (mode or judge.is_a_persons_turn(node)) and judge.decision(after) is not None
        result = judge.result(after)
        resigns = result and not result.shares[judge.seat_at(node)] and judge.perfect_information
        is_answer = mode and is_judged and not resigns
        if self._practice and not is_answer:
            self.notify(_ONE_MOVE)
        elif is_judged:
            self.controller.note_assist(Assist.TUTOR)  # even its silence says something
            play = partial(self._play_held_move, move)
            self.app.show_dialog(Tutor(self.app, self.diagram, after, mode or Tutoring(), play))
        return bool(self._practice or is_judged)

    def _play_held_move(self, move: Any) -> None:
        """Play a move that the coach had held back."""
        self.mode = None
        self._allowed = True
        self.controller.play(move)
        self._allowed = False


def review_with_retry(
    app: App, game: Game, request: ReviewRequest, slot: Callable[[], Slot]
) -> None:
    """Open a review whose Try again returns to the match's scene, and saves in this slot."""
    judge = request.diagram.judge
    match = request.diagram.judge.match

    def retry(node: AnyNode) -> None:
        app.scene.leave()  # so that the review is saved before its file is taken over
        end = request.line[-1]
        if judge.result(end) and end is judge.main_line()[-1]:
            match.ending = end
        match.follow(node.parent or node)
        app.play(game, match, slot())
        scene = app.scene
        if isinstance(scene, CoachedScene):
            again = request._replace(keep=scene.autosave, back=scene.resume, at=node)
            back = partial(review_with_retry, app, game, again, lambda: scene.slot)
            scene.set_mode(SecondTry(node, back))

    if judge.unit and judge.decisions(request.line) and not judge.result(request.line[-1]):
        match.note_hint()  # reviewing an unsolved puzzle gives away its solution
    open_review(app, game, request, retry)
    if isinstance(app.scene, ReviewScene) and match.note_assist(Assist.ANALYSIS):
        request.keep()
