"""Choosing a level: a built-in one, a random one, or an empty swamp to edit."""

from functools import lru_cache, partial
from itertools import groupby

from game.levels.progress_store import Aid, ProgressStore
from game.planks.match import PlanksMatch
from game.planks.own_levels import own_levels, remove_own_level
from game.planks.stars import progress_key
from game.planks.views import art, scenery
from game.planks.views.panel import draw_stars
from game.shell.controller import Status
from game.shell.dialogs.dialog import Message
from game.shell.dialogs.form import Form, NumberField
from game.shell.job import Job
from game.shell.scene import App, Game, Scene
from game.shell.window.topbar import Tool, open_tool, top_bar
from game.ui import shapes, theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from solvers.planks import Level, Puzzle, built_in_puzzles
from solvers.planks.generate import MIN_SIDE, generating
from solvers.planks.rules import MAX_PLANKS, MAX_SIDE
from solvers.planks.solver import KERNELS
from solvers.wording import counted

_CARD_WIDTH, _CARD_HEIGHT = 250, 84
_OWN = "Made by you"
_DIFFICULTIES = {  # the width, the height, the planks and the least number of moves
    "Easy": (6, 6, 3, 7),
    "Medium": (7, 7, 3, 16),
    "Hard": (8, 8, 4, 30),
    "Expert": (10, 9, 5, 50),
}
_BLANK = Level(7, 6, frozenset({(0, 4), (2, 4), (6, 1)}), (((0, 4), (2, 4)),), (0, 4), (6, 1))


class LevelPicker(Scene):
    """The screen that lists the built-in levels and the player's own, with their stars."""

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self._game = game

    def shown(self) -> None:
        self._progress = ProgressStore(PlanksMatch.game, self.app.notify)
        made = enumerate(own_levels(self.app.notify) or (), 1)
        first = len(built_in_puzzles())
        self._own = [Puzzle(first + n, f"Your level {n}", _OWN, 0, level, "") for n, level in made]

    def draw(self, ui: Ui) -> None:
        app = self.app
        game = self._game
        canvas = ui.canvas
        puzzles = built_in_puzzles()
        unsolved = [
            puzzle for puzzle in puzzles if self._progress.best(progress_key(puzzle.level)) is None
        ]
        edit = partial(app.play, game, PlanksMatch(_BLANK, editing=True))
        tools = [
            Tool("Random level", "shuffle", "Ctrl+N", lambda: app.show_dialog(NewLevel(app, game))),
            Tool("Make your own", "pencil", "E", edit),
            open_tool(app),
        ]
        status = Status(f"{len(puzzles) - len(unsolved)} of {len(puzzles)} solved")
        body = top_bar(ui, app, game, "Levels", status, tools)
        if unsolved:
            ui.shortcut("Enter", partial(self._play, unsolved[0]))
        with scrolling(ui, body.inset(12, 0), "Levels") as column:
            across = int(column.w // _CARD_WIDTH)
            for tier, group in groupby([*puzzles, *self._own], lambda puzzle: puzzle.tier):
                widgets.heading(canvas, column.take(30).moved(4, 3), tier)
                members = list(group)
                for first in range(0, len(members), across):
                    cells = column.take(_CARD_HEIGHT, theme.GUTTER).columns(across, theme.GUTTER)
                    for puzzle, cell in zip(members[first:], cells, strict=False):
                        self._draw_card(ui, cell, puzzle, next_up=puzzle in unsolved[:1])

    def _draw_card(self, ui: Ui, box: Box, puzzle: Puzzle, next_up: bool) -> None:
        """Draw a level's card, with a gold border if it is `next_up`: the first unsolved one."""
        canvas = ui.canvas
        best = self._progress.best(progress_key(puzzle.level))
        control_state = ui.add(Control(f"Level {puzzle.number}", box, partial(self._play, puzzle)))
        if not box.overlap(canvas.clip).h:
            return
        fill = theme.RAISED if control_state.hovered else theme.PANEL
        canvas.rect(box, fill, 10, theme.BEST if next_up else theme.LINE)
        picture, words = box.inset(8).cut_left(_CARD_HEIGHT - 16, 12)
        canvas.shape(*_thumbnail(puzzle.level), picture)
        title, size, result = words.rows(3)
        about = f"{puzzle.level.width} × {puzzle.level.height}"
        if puzzle.tier != _OWN:
            about += f" · {counted(puzzle.par, 'move')}"
        canvas.text(f"{puzzle.number}. {puzzle.name}", title, theme.STRONG)
        canvas.text(about, size, theme.CAPTION, theme.SOFT)
        label = "Next" if next_up else ""
        if best:
            label = f"Best {best.moves}"
        used = canvas.text(label, result, theme.CAPTION, theme.GOLD_TEXT if next_up else theme.SOFT)
        if best and best.aid is Aid.HINTED:
            canvas.icon("lightbulb", (result.x + used + 10, result.centre[1]), theme.SOFT, 13)
        if puzzle.tier != _OWN:
            draw_stars(canvas, result, best.moves if best else None, puzzle.par)
        else:
            cell = result.cut_right(26)[0].centred(h=26)
            tip = f"Remove {puzzle.name.lower()}"
            remove = partial(self._ask_to_remove, puzzle)
            widgets.quiet_button(ui, cell, "", remove, icon="x", tip=tip)
        widgets.focus_ring(canvas, box, control_state, 10)

    def _ask_to_remove(self, puzzle: Puzzle) -> None:
        def remove() -> None:
            remove_own_level(puzzle.level, self.app.notify)
            self.shown()

        title = f"Remove {puzzle.name.lower()}?"
        words = "It will no longer be on this list."
        self.app.show_dialog(Message(self.app, title, words, ("Remove", remove)))

    def _play(self, puzzle: Puzzle) -> None:
        self.app.play(self._game, PlanksMatch(puzzle.level))


class NewLevel(Form):
    """The form for a random level's size, planks, least number of moves and seed."""

    title = "Random level"
    rows = 5

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app, game)
        self._fields = (
            NumberField("Width", 0, MIN_SIDE, MAX_SIDE),
            NumberField("Height", 0, MIN_SIDE, MAX_SIDE),
            NumberField("Planks", 0, 1, MAX_PLANKS),
            NumberField("Moves", 0, 1, 500),
        )
        self._choose("Medium")

    def draw_rows(self, ui: Ui) -> None:
        typed = tuple(None if field.fault else field.value for field in self._fields)
        chosen = next((name for name, values in _DIFFICULTIES.items() if values == typed), None)
        names = {name: name for name in _DIFFICULTIES}
        widgets.choice(ui, self.row(ui, "Difficulty"), "Difficulty", names, chosen, self._choose)
        self.numbers(ui, self.row(ui, "Size"), *self._fields[:2])
        self.numbers(ui, self.row(ui, "Planks"), self._fields[2])
        self.numbers(ui, self.row(ui, "Moves, at least"), self._fields[3])
        self.seed_row(ui)

    def accept(self) -> None:
        width, height, planks, moves = (field.value for field in self._fields)
        job = Job(self.app.worker, generating, kernels=KERNELS)
        job.want(width, height, planks, moves, self.seed.value)
        match = partial(PlanksMatch, title=f"Random, seed {self.seed.value}")
        self.play_when_made("Growing a swamp", job, match)

    def _choose(self, difficulty: str) -> None:
        """Fill the form's fields with the numbers of a difficulty."""
        for field, value in zip(self._fields, _DIFFICULTIES[difficulty], strict=True):
            field.set(str(value))


@lru_cache(maxsize=64)
def _thumbnail(level: Level) -> tuple[shapes.Shape, Box]:
    """Return a small drawing of a level for its card, and the box that the drawing fills."""
    side = max(level.width, level.height) + 0.6
    view = Box.around(((level.width - 1) / 2, (level.height - 1) / 2), side, side)
    shape = shapes.rect(view, side / 10, fill=scenery.WATER)
    shape += "".join(shapes.line(plank, stroke=art.PLANK, width=0.34) for plank in level.planks)
    for stump in sorted(level.stumps):
        colour = {level.start: theme.WHITE, level.goal: "#5CC8FF"}.get(stump)
        shape += shapes.circle(stump, 0.42 if colour else 0.28, fill=colour or art.WOOD)
    return shapes.placed(shape, scale=100), Box(*(100 * n for n in view))
