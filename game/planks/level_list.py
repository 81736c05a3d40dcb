"""Choosing a level: a built-in one, a random one, or an empty swamp to edit."""

from functools import lru_cache, partial

from game.levels.level_list import LevelList, Offer
from game.levels.packs import PackLevel
from game.planks.levels import LEVELS
from game.planks.match import PlanksMatch
from game.planks.own_levels import own_levels, remove_own_level
from game.planks.views import art, scenery
from game.shell.dialogs.dialog import Message
from game.shell.dialogs.form import Form, NumberField
from game.shell.job import Job
from game.shell.scene import App, Game
from game.ui import shapes, theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import Column
from solvers.planks import Level
from solvers.planks.generate import MIN_SIDE, generating
from solvers.planks.rules import MAX_PLANKS, MAX_SIDE
from solvers.planks.solver import KERNELS

_OWN = "Made by you"
_DIFFICULTIES = {  # the width, the height, the planks and the least number of moves
    "Easy": (6, 6, 3, 7),
    "Medium": (7, 7, 3, 16),
    "Hard": (8, 8, 4, 30),
    "Expert": (10, 9, 5, 50),
}
_BLANK = Level(7, 6, frozenset({(0, 4), (2, 4), (6, 1)}), (((0, 4), (2, 4)),), (0, 4), (6, 1))


class PlanksLevelList(LevelList):
    """The list of the built-in levels, followed by the player's own."""

    match_type = PlanksMatch

    def shown(self) -> None:
        super().shown()
        made = enumerate(own_levels(self.app.notify) or (), 1)
        first = len(LEVELS.levels)
        self._own = [PackLevel(first + n, f"Your level {n}", _OWN, each, None) for n, each in made]

    def thumbnail(self, level: PackLevel[Level]) -> tuple[shapes.Shape, Box]:
        return _thumbnail(level.puzzle)

    def describe(self, level: PackLevel[Level]) -> str:
        return f"{level.puzzle.width} × {level.puzzle.height}"

    def offers(self) -> list[Offer]:
        app, game = self.app, self._game

        def grow() -> None:
            app.show_dialog(NewLevel(app, game))

        def edit() -> None:
            app.play(game, PlanksMatch(_BLANK, editing=True))

        return [
            Offer("Random level", "A new swamp, as hard as you like", "shuffle", "Ctrl+N", grow),
            Offer("Make your own", "Place the stumps and the planks yourself", "pencil", "E", edit),
        ]

    def draw_own_levels(self, ui: Ui, column: Column) -> None:
        if self._own:
            self.draw_cards(ui, column, _OWN, "", self._own, self._ask_to_remove)

    def _ask_to_remove(self, level: PackLevel[Level]) -> None:
        def remove() -> None:
            remove_own_level(level.puzzle, self.app.notify)
            self.shown()

        title = f"Remove {level.name.lower()}?"
        words = "It will no longer be on this list."
        self.app.show_dialog(Message(self.app, title, words, ("Remove", remove)))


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
