"""A maze on the table: walking it, editing it, and watching it searched."""

from functools import partial

import numpy as np

from game.maze.counsel import Guide, Searches
from game.maze.match import Clear, MazeMatch, Move, Paint, Place, Shoot, Walk, edited
from game.maze.setup import NewMaze
from game.maze.views import cards
from game.maze.views.board import Blast, draw_cell_bubble
from game.maze.views.evaluation import Evaluator
from game.maze.views.panel import draw_panel
from game.maze.views.picture import Line, reveal_cell, world_of
from game.maze.wording import amount
from game.shell.controller import Export, Status
from game.shell.playback import Readout
from game.shell.scene import App, Game
from game.shell.sounds import Sound
from game.shell.window.legacy import Table
from game.ui import theme
from game.ui.camera import Camera
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.maze import Algorithm, Maze, write_maze
from solvers.maze.grid import STEPS, WALL, cost_of
from solvers.maze.search import RACERS
from solvers.wording import listed

_WALKING_KEYS = dict(zip(("Right", "Down", "Left", "Up", "N", "B", "Y", "U"), STEPS, strict=True))
_CLOSEST = 9  # cells across


class MazeTable(Table[MazeMatch]):
    def __init__(self, app: App, game: Game, match: MazeMatch) -> None:
        super().__init__(app, game, match)
        self.maze = match.state.maze  # with the edit in progress, if there is one
        self.camera = Camera(
            world_of(self.maze), max(1, max(self.maze.width, self.maze.height) / _CLOSEST)
        )
        self.searches, self.guide = Searches(app.channels, self.playback), Guide(app.channels)
        self.evaluator = Evaluator(app, match.setup.seed)
        self.thin_walls = _is_corridors(match.start.maze)
        self.editing, self.brush, self.mud = False, WALL, 5
        self.keyed = self.maze.start  # the editor's cursor
        self.held: Paint | Place | None = None  # what the mouse has hold of
        self.draft: Paint | Place | None = None
        self.blast: Blast | None = None
        self.bubble: tuple[str, str] | None = None
        self._searched = self.maze, match.state.diagonal
        self._followed = 0  # the step whose cell the camera last kept in view
        self._trail: tuple[Line, ...] = ()
        self._boards = Box(0, 0, 0, 0)
        self.changed(None)
        if isinstance(app.scene, MazeTable):
            self.watch(app.scene.searches.algorithms)

    # What a person can do

    def watch(self, algorithms: tuple[Algorithm, ...]) -> None:
        self.searches.show(algorithms, self.maze, self.match.state.diagonal)

    def toggle_watching(self) -> None:
        """One searcher gives way to the race, and the race to walking."""
        self.watch(() if self.searches.racing else RACERS)

    def evaluate(self) -> None:
        if not self.searches.racing:
            self.watch(RACERS)
        self.evaluator.run()

    def toggle_editing(self) -> None:
        self.commit_draft()
        self.editing, self.keyed = not self.editing, self.match.state.trail.cell

    def sketch(self, move: Paint | Place) -> None:
        """Show an edit while the mouse is still down."""
        self.draft, self.maze = move, edited(self.match.state.maze, move)
        self.searches.follow(self.maze, self.match.state.diagonal)

    def commit_draft(self) -> None:
        draft, self.draft = self.draft, None
        if draft and self.maze != self.match.state.maze:
            self.play(draft)

    def new_game(self) -> None:
        self.app.show_dialog(NewMaze(self.app, self.game, self.match))

    def exports(self) -> list[Export]:
        return [Export(".txt", "Maze text", lambda: write_maze(self.maze).encode())]

    def _step(self, dx: int, dy: int) -> None:
        state = self.match.state
        cell = state.trail.cell[0] + dx, state.trail.cell[1] + dy
        if state.maze.cost(cell) or (dx and dy):  # bumping into a wall needs no message
            self.play(Walk([cell]))

    # The course of the game

    def changed(self, move: Move | None) -> None:
        state = self.match.state
        self.maze, self.draft = state.maze, None
        self._trail = (Line(state.trail.cells(), theme.TEXT, 0.55),) if state.trail.steps else ()
        self.guide.look(state)
        if isinstance(move, Shoot):
            self.blast = Blast(self.match.before.maze, state.maze, self.camera.view)
        if isinstance(move, Walk):
            reveal_cell(self.camera, state.trail.cell)
        if isinstance(move, Paint | Place | Clear):
            self.searches.follow(state.maze, state.diagonal)
        elif self._searched != (state.maze, state.diagonal):
            self.watch(self.searches.algorithms)
        self._searched = state.maze, state.diagonal

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.searches.update(seconds) or self.blast:
            self.app.ui.animate()
        if (step := self.searches.step) != self._followed:
            self._followed = step
            search = self.searches.recordings[-1] if self.searches.recordings else None
            if search and 0 < step < len(search) and not self.playback.playing:
                reveal_cell(self.camera, search.order[step - 1].tolist())
        if self.blast:
            self.blast.advance(seconds * self.app.settings.speed)
            self.blast = self.blast if self.blast.share < 1 else None

    # Drawing

    def walk_lines(self, guided: bool) -> tuple[Line, ...]:
        if self.draft or not guided:  # a search's own path would be lost under the trail
            return ()
        arrived = self.match.state.arrived
        gold = self.guide.shortest_line if arrived else self.guide.onward_line
        return gold + self._trail

    @property
    def finished(self) -> bool:
        return self.match.state.arrived

    def sound_of(self, move: Move) -> Sound:
        return Sound.SHOT if isinstance(move, Shoot) else Sound.STEP

    def subtitle(self) -> str:
        return f"{self.match.summary()} · {self.match.setup.title}"

    def status(self) -> Status:
        searches, state, shortest = self.searches, self.match.state, self.guide.shortest
        if searches.work and not searches.recordings:
            return Status(searches.work.words, theme.ACCENT, busy=True)
        if searches.recordings:
            return self._search_status()
        if shortest and shortest.path is None:
            return Status("The goal is walled off: no path reaches it", theme.BAD)
        if self.editing:
            return Status("Editing: drag on the maze to change it", theme.GOLD)
        if state.arrived and not state.trail.steps:
            return Status("The explorer already stands on the goal", theme.GOLD)
        if state.arrived:
            cost = amount(cost_of(state.trail.units))
            return Status(f"At the flag, by a trail that costs {cost}", theme.GOLD)
        return Status("Walk to the flag, or press W for a race")

    def picture_box(self, ui: Ui) -> Box:
        return self._boards

    def draw_table(self, ui: Ui, main: Box, side: Box) -> None:
        self.bubble = None
        if not self.editing:
            for key, step in _WALKING_KEYS.items():
                ui.shortcut(key, partial(self._step, *step))
        draw_panel(ui, side, self)
        if self.searches.racing:
            strip, main = main.cut_bottom(184 if main.h > 700 else 156, theme.GUTTER)
            cards.draw_race(ui, main, self)
            self.evaluator.draw(ui, strip)
        else:
            cards.draw_single(ui, main, self)
        self._boards = main

    def draw_on_top(self, ui: Ui) -> None:
        draw_cell_bubble(ui, self)

    def _search_status(self) -> Status:
        recordings, step = self.searches.recordings, self.searches.step
        quickest = min(recordings, key=len)
        if step < len(quickest):
            return Status("The race is on" if self.searches.racing else "Searching", theme.ACCENT)
        if quickest.solution.path is None:
            return Status("The goal is walled off: blue is all that can be reached", theme.BAD)
        if not self.searches.racing:
            cost = amount(quickest.solution.cost or 0)
            return Status(
                f"{quickest.algorithm.title()} found a path that costs {cost}", theme.GOLD
            )
        cost, least = (amount(each.solution.cost or 0) for each in (quickest, recordings[-1]))
        if cost != least and step >= len(recordings[-1]):
            name = quickest.algorithm.title()
            return Status(
                f"{name} visited fewest, but its path costs {cost}, not {least}", theme.GOLD
            )
        winners = [each.algorithm.title() for each in recordings if len(each) == len(quickest)]
        return Status(
            f"{listed(winners)} {'tied' if winners[1:] else 'won, by visiting fewest cells'}",
            theme.GOLD,
        )

    def readout(self) -> Readout:
        searches, step = self.searches, self.searches.step
        if not searches.recordings:
            return Readout("To watch a race, press Watch, or choose one searcher.")
        last = searches.recordings[-1]
        found = "none" if last.solution.cost is None else amount(last.solution.cost)
        cost = "…" if step < len(last) else found
        if searches.racing:
            visited = sum(min(step, len(each)) for each in searches.recordings)
            counters = {"Open cells": f"{last.maze.open_cells:,}", "Visited": f"{visited:,}"}
            return Readout("The race", counters | {"Least cost": cost})
        counters = {"Visited": f"{step:,}", "Frontier": f"{last.frontier_size(step):,}"}
        grain = "line by line" if searches.by_event else "cell by cell"
        return Readout(f"{last.algorithm.title()}, {grain}", counters | {"Path cost": cost})


def _is_corridors(maze: Maze) -> bool:
    """Thin walls suit corridors. In open country they would make solid rock look like pebbles."""
    is_open = maze.costs()[:200, :200] > 0
    rooms = is_open[1:, 1:] & is_open[:-1, 1:] & is_open[1:, :-1] & is_open[:-1, :-1]
    return bool(np.count_nonzero(rooms) <= 0.2 * np.count_nonzero(is_open))
