"""The evaluation in the window: a strip under the race, and a dialog with every figure."""

from functools import partial

from game.maze.controller import MazeController, SaveFigures, ShowFigures
from game.maze.views import chart
from game.maze.wording import format_cost
from game.shell.controller import Export
from game.shell.dialogs import files
from game.shell.dialogs.dialog import Dialog
from game.shell.scene import App
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.maze.evaluation import Evaluation, Figures
from solvers.maze.methods import RACERS

_TITLE = "Ten random 50 × 50 mazes, each shot once"


def draw_strip(ui: Ui, box: Box, game: MazeController) -> None:
    """Draw the strip under the race: the evaluation's chart, its progress, or its button."""
    canvas = ui.canvas
    jobs = game.jobs
    widgets.panel(canvas, box)
    head, body = box.inset(14, 8).cut_top(28, 4)
    if result := jobs.last_evaluation:
        for label, icon, action in (
            ("Export", "download", partial(game.host.ask, SaveFigures(result))),
            ("Table", "grid-3x3", partial(game.host.ask, ShowFigures(result))),
            ("Ten more", "shuffle", jobs.evaluate),
        ):
            cell, head = head.cut_right(widgets.button_width(canvas, label, True), 6)
            widgets.slim_button(ui, cell, label, action, icon=icon)
    used = canvas.text("TEN-MAZE EVALUATION", head, theme.SECTION, theme.FAINT)
    canvas.text(chart.ABOUT, head.cut_left(used + 16)[1], theme.CAPTION, theme.FAINT)
    if work := jobs.evaluation.work:
        widgets.working(ui, body.centred(240, 36), *work)
    elif result:
        columns = chart.draw_chart(canvas, body, result)
        for number, (trial, column) in enumerate(zip(result.trials, columns, strict=True), 1):
            lines = (
                f"{a.title()}: {' · '.join(_figures_as_text(trial.figures[a]))}" for a in RACERS
            )
            tip = f"Maze {number}: visited · share · length\n" + "\n".join(lines)
            ui.cover(f"Maze {number}", column, tip)
    else:
        words, button = body.centred(h=66).cut_top(24, 6)
        about = "One race may be luck. Compare the three on ten random 50 × 50 mazes."
        canvas.text(about, words, theme.BODY, theme.SOFT, "centre")
        button = button.centred(150)
        widgets.button(ui, button, "Evaluate", jobs.evaluate, icon="chart-column", name="Run")


def ask_to_export(app: App, result: Evaluation) -> None:
    """Open the dialog that saves an evaluation as CSV or as a chart."""
    csv = Export(".csv", "Figures", lambda: result.to_csv().encode(), report=True)
    png = Export(".png", "Chart", partial(chart.chart_png, result, _TITLE))
    files.ask_to_save(app, "maze-evaluation", csv, png)


class FigureTable(Dialog):
    """The dialog that lists every figure of an evaluation, with a row for each maze."""

    def __init__(self, app: App, result: Evaluation) -> None:
        super().__init__(app)
        self._result = result

    def draw(self, ui: Ui) -> None:
        canvas = ui.canvas
        result = self._result
        top, *rows = self.frame(ui, _TITLE, 900, 420).rows(len(result.trials) + 3)
        for algorithm, cell in zip(RACERS, top.cut_left(top.w * 2 / 11)[1].columns(3), strict=True):
            canvas.text(algorithm.title(), cell.inset(8, 0), theme.ROW_TITLE, align="right")
        lines = [["Maze", "Open cells", *("Visited", "Share", "Length") * 3]]
        for number, trial in enumerate(result.trials, 1):
            figures = (words for a in RACERS for words in _figures_as_text(trial.figures[a]))
            lines.append([str(number), f"{trial.open_cells:,}", *figures])
        lines.append(
            ["Mean", "", *(words for a in RACERS for words in _figures_as_text(result.mean(a)))]
        )
        for index, (line, row) in enumerate(zip(lines, rows, strict=True)):
            if index % 2:
                canvas.rect(row, theme.RAISED, 6)
            if index == 0:
                style, ink = theme.TINY, theme.FAINT
            elif line is lines[-1]:
                style, ink = theme.STRONG, theme.TEXT
            else:
                style, ink = theme.BODY, theme.TEXT
            for words, cell in zip(line, row.columns(11), strict=True):
                canvas.text(words, cell.inset(8, 0), style, ink, "right")


def _figures_as_text(figures: Figures) -> tuple[str, str, str]:
    """Return a search's three figures as text: cells visited, their share, and the length."""
    return format_cost(figures.visited), f"{figures.percent:.1f}%", format_cost(figures.cost)
