"""The dialog that asks for a new maze."""

from functools import partial

from game.maze.match import MazeMatch
from game.shell.dialogs.form import Form, NumberField
from game.shell.job import Job
from game.shell.scene import App, Game
from game.ui import widgets
from game.ui.controls import Ui
from solvers.maze import Maze, Style
from solvers.maze.generate import MIN_SIDE, generating
from solvers.maze.grid import MAX_SIDE

_SIZES = {str(side): f"{side:,}" for side in (15, 25, 50, 100, 250, 1001)}
_STYLE_TIPS = {
    Style.BACKTRACKER: "Long, winding corridors",
    Style.PRIM: "Many short dead ends, branching from one spot",
    Style.KRUSKAL: "An even mix of both",
}


def generated_match(maze: Maze, seed: int, style: Style, diagonal: bool = False) -> MazeMatch:
    """Return a match on a generated maze, with a title made of its generator and its seed."""
    return MazeMatch(maze, seed, f"{style.title()}, seed {seed}", diagonal)


class NewMaze(Form):
    """The form for a new maze's size, generator and seed. It begins with the last maze's."""

    title = "New maze"
    rows = 4

    def __init__(self, app: App, game: Game, last: MazeMatch) -> None:
        super().__init__(app, game)
        self._diagonal = last.state.diagonal
        self._width = NumberField("Width", max(MIN_SIDE, last.setup.width), MIN_SIDE, MAX_SIDE)
        self._height = NumberField("Height", max(MIN_SIDE, last.setup.height), MIN_SIDE, MAX_SIDE)
        styles = (style for style in Style if last.setup.title.startswith(style.title()))
        self._style = next(styles, Style.BACKTRACKER)

    def draw_rows(self, ui: Ui) -> None:
        square = self._width.text if self._width.text == self._height.text else None
        widgets.choice(ui, self.row(ui, "Size"), "Size", _SIZES, square, self._set_size)
        self.numbers(ui, self.row(ui, "Or any size"), self._width, self._height)
        styles = {style: style.title() for style in Style}
        change = partial(setattr, self, "_style")
        row = self.row(ui, "Generator")
        widgets.choice(ui, row, "Generator", styles, self._style, change, _STYLE_TIPS)
        self.seed_row(ui)

    def accept(self) -> None:
        seed = self.seed.value
        style = self._style
        job = Job(self.app.worker, generating)
        job.want(self._width.value, self._height.value, seed, style)
        match = partial(generated_match, seed=seed, style=style, diagonal=self._diagonal)
        self.play_when_made("Making the maze", job, match)

    def _set_size(self, side: str) -> None:
        self._width.set(side)
        self._height.set(side)
