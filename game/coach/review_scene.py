"""The review's screen, which is the same for every game."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.coach.judge import Line
from game.coach.review import Review
from game.coach.views import summary, verdict_panel
from game.coach.views.chart import draw_chart
from game.coach.views.diagram import AnyDiagram, ReviewedMove
from game.shell.controller import Status
from game.shell.history import AnyNode
from game.shell.scene import App, Game, Scene
from game.shell.views.failures import draw_failures
from game.shell.window.topbar import Tool, top_bar
from game.ui import theme, widgets
from game.ui.controls import Action, Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling

Retry = Callable[[AnyNode], object]

_RULES = {
    "Grades": (
        "A move is graded by the chance of winning that it gave up: from 5 points it is an "
        "inaccuracy, from 10 a mistake and from 20 a blunder. It is judged by what its player "
        "could know. In a puzzle, the same shares of the shortest solution count."
    ),
    "Luck": (
        "A draw’s luck is how much better it was than the average draw. From an even start, the "
        "moves, the draws and the unforeseen add up to the result. The unforeseen is how the "
        "hidden cards and tickets lay, together with the engine’s own error."
    ),
    "Try again": (
        "It goes back to the position before the move, says how your new move compares, and lets "
        "you play on. The game as it was played is kept."
    ),
}
_KEYS = {
    "Left, Right": "The move before, the next",
    "PageUp, PageDown": "The mistake before, the next",
    ", and .": "Step through what follows, in Hex",
    "D": "Look deeper, for up to a minute",
    "T": "Try again from here",
    "+, - and 0": "Zoom in, out, to fit",
}


class ReviewRequest(NamedTuple):
    """What a review needs from the place that opens it."""

    diagram: AnyDiagram
    line: Line
    keep: Action  # saves the verdicts
    back: Action  # returns to the place that opened the review
    at: AnyNode | None = None  # the move to show first, if not the costliest


def open_review(app: App, game: Game, request: ReviewRequest, retry: Retry) -> None:
    """Open the review screen, or show a notice that says why there can be no review yet."""
    judge = request.diagram.judge
    line = request.line
    hidden = judge.hidden_seats(line)
    if objection := judge.coaching_objection(line[-1]):
        app.notify(f"{objection}.")
    elif len(hidden) == len(judge.players):
        app.notify("A review would show everyone’s cards, so it waits until the game is over.")
    elif all(judge.mover(node) in hidden for node in judge.decisions(line)):
        app.notify("There is no move to review yet.")
    else:
        about = game.with_screens(rules=_RULES, keys=_KEYS, introduction=(), start=ReviewScene)
        app.start(about, request=request, retry=retry)


class ReviewScene(Scene):
    """The review screen: the board, the chart, one move's verdict, and the totals."""

    def __init__(self, app: App, game: Game, request: ReviewRequest, retry: Retry) -> None:
        super().__init__(app)
        self._retry = retry
        self.game = game
        self.request = request
        self.diagram = request.diagram
        self.review = Review(app.worker, request.diagram.judge, request.line, request.keep)
        self._followed: dict[tuple[AnyNode, bool], str] = {}
        if request.at in self.review.nodes:
            self.review.follow(self.review.judge.mover(request.at))
            self.review.show(request.at)

    def shown(self) -> None:
        self.app.resume = self.request.back

    def leave(self) -> None:
        self.review.close()

    def draw(self, ui: Ui) -> None:
        review = self.review
        window = ui.canvas.box
        status = Status(review.result.words if review.result else "Unfinished", theme.BEST)
        if work := review.work:
            status = Status(work.words, theme.ACCENT, busy=True)
        busy = "The review is still running" if review.work else None
        deeper = Tool("Look deeper", "gauge", "D", review.look_deeper, busy)
        tools = [] if review.judge.unit else [deeper]
        room = top_bar(ui, self.app, self.game, "Review", status, tools, in_match=False)
        side, main = room.cut_right(410 if window.w >= 1280 else 356, theme.GUTTER)
        main = draw_failures(ui, main, self.app.worker.failures)
        graph, main = main.cut_bottom(164 if window.h >= 800 else 136, theme.GUTTER)
        self.diagram.draw(ui, main, ReviewedMove.of(review.judge, review.node))
        draw_chart(ui, graph, review)
        figures, side = side.cut_bottom(summary.height_of(ui, review), theme.GUTTER)
        self._draw_verdict(ui, side)
        summary.draw_summary(ui, figures, review, self.diagram)

    def _draw_verdict(self, ui: Ui, box: Box) -> None:
        """Draw the panel with the verdict on the move on show, and its buttons."""
        canvas = ui.canvas
        review = self.review
        node = self.review.node
        widgets.panel(canvas, box)
        buttons, box = box.inset(10).cut_bottom(2 * 34 + 6, 6)
        if verdict := node.verdict:
            key = node, bool(review.work)
            if verdict.better is not None and key not in self._followed:
                self._followed[key] = review.judge.describe_aftermath(review.line, node)
            with scrolling(ui, box, f"Verdict {node.depth}") as column:
                own = review.mistakes
                count = f"{own.index(node) + 1} of {len(own)}" if node in own else ""
                verdict_panel.draw_head(canvas, column, review.judge, node, verdict, count)
                verdict_panel.draw_reasons(canvas, column, review.judge, verdict)
                followed = self._followed.get(key, "") if verdict.better is not None else ""
                lucky = verdict if review.has_luck else None
                following = review.next_verdict(node)
                verdict_panel.draw_aftermath(canvas, column, lucky, following, followed)
        elif work := review.work:
            widgets.working(ui, box.inset(12, 0).centred(h=40), *work)
        retry, steps = buttons.rows(2, 6)
        again = partial(self._retry, node)
        why = self._retry_objection(node)
        label = "Try again from here"
        widgets.main_button(ui, retry, label, again, icon="rotate-ccw", key="T", disabled=why)
        self._draw_steps(ui, steps)

    def _draw_steps(self, ui: Ui, box: Box) -> None:
        """Draw the buttons that step through the moves and through the mistakes."""
        review = self.review
        back, box = box.cut_left(34, 4)
        on, box = box.cut_right(34, 4)
        for cell, way, icon, key, tip in (
            (back, -1, "step-back", "Left", "The move before"),
            (on, 1, "step-forward", "Right", "The next move"),
        ):
            last = review.nodes[-1] if way > 0 else review.nodes[0]
            none = "There is no such move" if review.node is last else None
            go = partial(review.step, way)
            widgets.button(ui, cell, "", go, icon=icon, key=key, tip=tip, disabled=none)
        previous, following = box.columns(2, 4)
        for cell, way, label, key in (
            (previous, -1, "Previous mistake", "PageUp"),
            (following, 1, "Next mistake", "PageDown"),
        ):
            target = review.mistake_toward(way)
            none = None if target else "This player made no more mistakes that way"
            go = partial(review.show, target or review.node)
            widgets.slim_button(ui, cell, label, go, key=key, disabled=none)

    def _retry_objection(self, node: AnyNode) -> str | None:
        """Return why a move cannot be tried again, or None if it can."""
        judge = self.review.judge
        if not judge.replayable:
            return "This game was played on a real board"
        if judge.players[judge.mover(node)].level:
            return "The computer made this move"
        return None if self.review.result else judge.match.return_objection(node.depth - 1)
