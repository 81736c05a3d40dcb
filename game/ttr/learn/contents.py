"""The list of the course's puzzles, with what has been solved."""

from functools import partial

from game.levels.progress_store import RESULTS, ProgressStore
from game.levels.views.course_list import draw_card, draw_key, draw_result, grid
from game.shell.controller import Status
from game.shell.scene import App, Game, Scene
from game.shell.window.topbar import Tool, top_bar
from game.ttr.learn.puzzle import title_of
from game.ui import theme
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from solvers.ttr.course.puzzles import ABOUT, Puzzle, Theme, puzzles

_WIDEST = 1100
_ACROSS = 7


class ContentsScene(Scene):
    """The screen that lists the puzzles by theme."""

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self._game = game
        self._progress = ProgressStore(game.key, app.notify)

    def shown(self) -> None:
        self.app.resume = None  # Back leads to the menu, and not to the puzzle that was left

    def draw(self, ui: Ui) -> None:
        waiting = [puzzle for puzzle in puzzles() if not self._progress.best(puzzle.key)]
        status = Status(f"{len(puzzles()) - len(waiting)} of {len(puzzles())} puzzles solved")
        play = Tool("New game", "file-plus", "Ctrl+N", partial(self.app.start, self._game))
        room = top_bar(ui, self.app, self._game, "Puzzles", status, [play])
        if waiting:
            ui.shortcut("Enter", partial(self._open, waiting[0]))
        height = 92 if room.h > 780 else 62
        with scrolling(ui, room.centred(min(_WIDEST, room.w - 24)), "Puzzles") as column:
            for topic in Theme:
                head = column.take(44).inset(4, 0).moved(0, 4)
                used = ui.canvas.text(topic, head, theme.TITLE)
                ui.canvas.text(ABOUT[topic], head.cut_left(used + 14)[1], theme.BODY, theme.SOFT)
                group = [puzzle for puzzle in puzzles() if puzzle.theme is topic]
                cells = grid(column, len(group), _ACROSS, height)
                for number, (puzzle, cell) in enumerate(zip(group, cells, strict=False), 1):
                    self._draw_puzzle(ui, cell, puzzle, number, [puzzle] == waiting[:1])
            draw_key(ui.canvas, column)

    def _draw_puzzle(self, ui: Ui, box: Box, puzzle: Puzzle, number: int, next_up: bool) -> None:
        best = self._progress.best(puzzle.key)
        tip = RESULTS[best.aid] if best else ""
        draw_card(ui, Control(title_of(puzzle), box, partial(self._open, puzzle), tip=tip), next_up)
        figure, mark = box.centred(h=46).cut_top(26)
        ui.canvas.text(str(number), figure, theme.TITLE, theme.TEXT, "centre")
        draw_result(ui.canvas, mark.centre, best.aid if best else None)
        if next_up:
            ui.canvas.text("Next", mark, theme.CAPTION, theme.GOLD_TEXT, "centre")

    def _open(self, puzzle: Puzzle) -> None:
        self.app.start(self._game, puzzle=puzzle)
