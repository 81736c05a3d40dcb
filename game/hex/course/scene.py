"""The course's scene: the list, or the exercise that is open."""

from functools import partial

from game.hex.course.controller import Course
from game.hex.course.views.contents import draw_contents
from game.hex.course.views.exercise import draw_board, draw_panel
from game.hex.layout import Layout
from game.hex.views.marks import BoardView
from game.shell.scene import App, Game, Scene
from game.shell.views.failures import draw_failures
from game.shell.window.topbar import Tool, top_bar
from game.ui import theme
from game.ui.controls import Ui


class CourseScene(Scene):
    has_lessons = True

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self.game = game
        self.view = BoardView(Layout(3))

    def shown(self) -> None:
        self.course = Course(self.app)
        self._resume = self.app.resume

    def update(self, seconds: float) -> None:
        attempt = self.course.attempt
        if attempt and attempt.update(seconds * self.app.settings.speed):
            self.app.ui.animate()

    def draw(self, ui: Ui) -> None:
        app = self.app
        course = self.course
        attempt = course.attempt
        app.resume = partial(course.open, None) if attempt else self._resume  # where Back leads
        play = Tool("New game", "file-plus", "Ctrl+N", partial(app.start, self.game))
        if not attempt:
            room = top_bar(ui, app, self.game, "Course", course.status(), [play])
            draw_contents(ui, room, course)
            return
        if self.view.layout != attempt.layout:
            self.view = BoardView(attempt.layout)
        unsolved = None if attempt.solved else "Solve it first"
        tools = [
            Tool(
                "Study",
                "git-branch",
                "A",
                lambda: app.play(self.game, attempt.as_study()),
                unsolved,
            ),
            Tool("Next", "skip-forward", "N", course.go_on),
            play,
        ]
        room = top_bar(ui, app, self.game, "Course", attempt.status(), tools)
        side, main = room.cut_right(theme.side_panel_width(ui.canvas.box.w) + 64, theme.GUTTER)
        draw_board(ui, draw_failures(ui, main, app.worker.failures), attempt, self.view)
        draw_panel(ui, side, attempt, course.go_on)
