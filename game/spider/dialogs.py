"""The dialogs that choose a maze from a list, and that ask for a new one."""

import math
from functools import partial

from game.shell.dialogs.dialog import Dialog
from game.shell.dialogs.form import Form, NumberField
from game.shell.job import Job
from game.shell.scene import App, Game
from game.spider.match import MAX_CELLS, SpiderMatch
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.scroll import scrolling
from solvers.spider import Maze, built_in_mazes
from solvers.spider.formats import KERNELS
from solvers.spider.generate import PLAIN_CARVING, generating

_ROW = 38  # the height of a row in the list
_ROWS_SHOWN = 11
_SIZES = {(3, 3, 3): "Small", (5, 4, 4): "Classic", (6, 7, 7): "Large", (20, 30, 30): "Vast"}


class MazePicker(Dialog):
    """The dialog that lists the open file's mazes and the built-in ones."""

    def __init__(self, app: App, game: Game, match: SpiderMatch) -> None:
        super().__init__(app)
        self._game = game
        self._match = match
        self._mazes = list((match.siblings | built_in_mazes()).items())

    def draw(self, ui: Ui) -> None:
        canvas = ui.canvas
        box = self.frame(ui, "Choose a maze", 560, min(_ROWS_SHOWN, len(self._mazes)) * _ROW)
        with scrolling(ui, box, "Mazes") as column:
            whole = column.take(len(self._mazes) * _ROW)
            # Draw only the rows in view, and one each side for the focus to move to.
            first = max(0, int((box.y - whole.y) // _ROW) - 1)
            drawn = self._mazes[first : first + _ROWS_SHOWN + 3]
            for index, (title, maze) in enumerate(drawn, first):
                row = whole.cut_top(_ROW - 4)[0].moved(0, index * _ROW)
                control_state = ui.add(Control(title, row, partial(self._play, title, maze)))
                fill = theme.HOVERED if control_state.hovered else theme.RAISED
                canvas.rect(row, fill, border=theme.ACCENT if title == self._match.title else None)
                size = " × ".join(map(str, maze.size))
                words = row.inset(12, 0)
                used = canvas.text(size, words, theme.BODY, theme.SOFT, "right")
                canvas.text(title, words.cut_right(used + 12)[1], theme.STRONG)
                widgets.focus_ring(canvas, row, control_state)

    def _play(self, title: str, maze: Maze) -> None:
        self.app.play(self._game, SpiderMatch(maze, title, self._match.siblings))


class NewMaze(Form):
    """The form for a new maze's size and seed. It begins with the last maze's size."""

    title = "New maze"
    rows = 3

    def __init__(self, app: App, game: Game, last: Maze) -> None:
        super().__init__(app, game)
        sides = zip(("Levels", "Rows", "Columns"), last.size, strict=True)
        self._sides = [NumberField(name, side, 1, MAX_CELLS) for name, side in sides]

    def draw_rows(self, ui: Ui) -> None:
        typed = [side.text for side in self._sides]
        chosen = next((size for size in _SIZES if list(map(str, size)) == typed), None)
        widgets.choice(ui, self.row(ui, "Size"), "Size", _SIZES, chosen, self._set_size)
        self.numbers(ui, self.row(ui, "Levels, rows, cols"), *self._sides)
        self.seed_row(ui)

    def fault(self) -> str | None:
        too_many = math.prod(side.value for side in self._sides) > MAX_CELLS
        return f"The window takes up to {MAX_CELLS:,} chambers" if too_many else None

    def accept(self) -> None:
        levels, rows, columns = (side.value for side in self._sides)
        large = levels * rows * columns > PLAIN_CARVING
        job = Job(self.app.worker, generating, kernels=KERNELS if large else None)
        job.want((levels, rows, columns), self.seed.value)
        match = partial(SpiderMatch, title=f"Seed {self.seed.value}")
        self.play_when_made("Making the maze", job, match)

    def _set_size(self, size: tuple[int, int, int]) -> None:
        for field, side in zip(self._sides, size, strict=True):
            field.set(str(side))
