"""A maze in play: walking it, editing it, and watching it searched."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.maze.jobs import Evaluator, Guide, Searches
from game.maze.layout import between, camera_for, cell_at, cell_point, marker_radius, middle
from game.maze.match import Clear, MazeMatch, Move, Paint, Place, Shoot, Walk, edited
from game.maze.wording import amount
from game.shell.controller import Controller, Export, Host, OpenInLab, Status
from game.shell.playback import Readout
from game.shell.sounds import Sound
from game.ui import theme
from game.ui.compass import step_within
from game.ui.layout import Box, Drag, Point
from solvers.maze import Evaluation, Maze, write_maze
from solvers.maze.grid import PLAIN, WALL, Cell, cost_of
from solvers.maze.methods import METHODS, RACERS
from solvers.maze.problem import MazeProblem
from solvers.wording import listed

_LEFT_BUTTON = 1
_BLAST_SECONDS, _MAX_SPARKS = 0.8, 250


class ShowFigures(NamedTuple):
    evaluation: Evaluation


class SaveFigures(NamedTuple):
    """A question: in which file."""

    evaluation: Evaluation


class MazeController(Controller[MazeMatch]):
    def __init__(self, host: Host, match: MazeMatch) -> None:
        super().__init__(host, match)
        self.maze = match.state.maze  # with the edit in progress, if there is one
        self.camera = camera_for(self.maze)
        self.searches = Searches(host.worker, self.playback, self.maze, match.state.diagonal)
        self.guide = Guide(host.worker, match)
        self.evaluator = Evaluator(host.worker, match.setup.seed)
        self.thin_walls = _is_corridors(match.start.maze)
        self.editing, self.brush, self.mud = False, WALL, 5
        self.keyed = self.maze.start  # the editor's cursor
        self.draft: Paint | Place | None = None
        self.blast: list[Cell] = []  # where a shot has just taken walls
        self.blast_share = 0.0  # of its time
        self._held: Paint | Place | None = None  # what the mouse has hold of
        self._followed = 0  # the step whose cell the camera last kept in view
        self.changed(None)

    @property
    def explorer(self) -> Cell:
        return self.maze.start if self.draft else self.match.state.trail.cell

    # What a person can do

    def step(self, dx: int, dy: int) -> None:
        self.commit_draft()
        state = self.match.state
        cell = state.trail.cell[0] + dx, state.trail.cell[1] + dy
        if state.maze.is_open(cell) or (dx and dy):  # bumping into a wall needs no message
            self.play(Walk([cell]))

    def toggle_watching(self) -> None:
        """One searcher gives way to the race, and the race to walking."""
        self.searches.show(() if self.searches.racing else RACERS)

    def evaluate(self) -> None:
        if not self.searches.racing:
            self.searches.show(RACERS)
        self.evaluator.run()

    def toggle_editing(self) -> None:
        self.commit_draft()
        self.editing, self.keyed = not self.editing, self.match.state.trail.cell

    def sketch(self, move: Paint | Place) -> None:
        """Show an edit while the mouse is still down."""
        self.draft, self.maze = move, edited(self.match.state.maze, move)
        self.searches.look(self.maze, self.match.state.diagonal, edited=True)

    def commit_draft(self) -> None:
        draft, self.draft = self.draft, None
        if draft:
            self._held = None
            if self.maze != self.match.state.maze:
                self.play(draft)

    def exports(self) -> list[Export]:
        return [Export(".txt", "Maze text", lambda: write_maze(self.maze).encode())]

    def lab_question(self) -> Callable[[], OpenInLab]:
        searcher = (self.searches.algorithms or RACERS)[-1]
        problem = MazeProblem(self.maze, self.match.state.diagonal)
        return lambda: OpenInLab(self.match.summary(), problem, METHODS[searcher])

    # With the editor's cursor

    def move_cursor(self, arrow: str) -> None:
        self.keyed = step_within(self.keyed, arrow, self.maze.width, self.maze.height)
        self.camera.reveal(middle(self.keyed))
        if isinstance(self.draft, Place) and self.maze.is_open(self.keyed):
            self.sketch(Place(self.draft.end, self.keyed))

    def use_cursor(self) -> None:
        """Put down the end that is being carried, or pick one up, or else paint."""
        if self.draft:
            self.commit_draft()
        elif self.keyed in (self.explorer, self.maze.goal):
            self.sketch(Place("start" if self.keyed == self.explorer else "goal", self.keyed))
        else:
            self.sketch(self.first_dab(self.keyed))
            self.commit_draft()

    def paint_toward(self, arrow: str) -> None:
        self.commit_draft()
        self.move_cursor(arrow)
        self.sketch(Paint([self.keyed], self.brush))
        self.commit_draft()

    def first_dab(self, cell: Cell) -> Paint:
        """The wall brush erases if it begins on a wall."""
        erasing = self.brush == WALL and self.maze.contains(cell) and not self.maze.is_open(cell)
        return Paint([cell], PLAIN if erasing else self.brush)

    # With the mouse

    def end_at(self, point: Point) -> Place | None:
        for end in (Place("start", self.explorer), Place("goal", self.maze.goal)):
            if math.dist(point, cell_point(self.camera, end.cell)) <= marker_radius(self.camera):
                return end
        return None

    def press(self, point: Point, button: int) -> None:
        self.commit_draft()  # a dialog may have come between a drag and its release
        self._held = self.end_at(point) if button == _LEFT_BUTTON else None
        if button == _LEFT_BUTTON and self.editing and not self._held:
            self._held = self.first_dab(cell_at(self.camera, point))
            self.sketch(self._held)

    def drag(self, drag: Drag) -> None:
        held, cell = self._held, cell_at(self.camera, drag.now)
        if isinstance(held, Paint):
            fresh = [c for c in between(held.cells[-1], cell) if self.maze.contains(c)]
            self._held = Paint(held.cells + fresh, held.cost)
        elif isinstance(held, Place):
            spot = self.camera.to_world(drag.now)
            near = [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
            free = [c for c in near if self.maze.is_open(c)] or [held.cell]
            self._held = Place(held.end, min(free, key=lambda c: math.dist(middle(c), spot)))
        else:
            self.camera.drag(drag)
        if self._held and self._held != held:
            self.sketch(self._held)

    def click(self, point: Point) -> None:
        if not self._held and (cells := self.way_toward(point)):
            self.play(Walk(cells))

    def way_toward(self, point: Point) -> list[Cell]:
        """A straight line for as long as it is open. If even its first step is not, just that."""
        state = self.match.state
        (x, y), (to_x, to_y) = state.trail.cell, cell_at(self.camera, point)
        dx, dy = to_x - x, to_y - y
        reach = max(abs(dx), abs(dy))
        slanted = state.diagonal and 2 * min(abs(dx), abs(dy)) > reach
        across = int(math.copysign(slanted or abs(dx) == reach, dx))
        down = int(math.copysign(slanted or abs(dx) != reach, dy))
        cells = [(x + across, y + down)]
        clear = cells[0] in state.maze.neighbours((x, y), state.diagonal)
        while clear and len(cells) < reach and cells[-1] != state.maze.goal:
            onward = cells[-1][0] + across, cells[-1][1] + down
            if onward not in state.maze.neighbours(cells[-1], state.diagonal):
                break
            cells.append(onward)
        return cells if reach else []

    # The course of the game

    def changed(self, move: Move | None) -> None:
        state = self.match.state
        self.maze, self.draft = state.maze, None
        self.guide.look(isinstance(move, Walk))
        self.searches.look(state.maze, state.diagonal, isinstance(move, Paint | Place | Clear))
        if isinstance(move, Shoot):
            self.blast = _hits(self.match.before.maze, state.maze, self.camera.view)
            self.blast_share = 0.0
        elif isinstance(move, Walk):
            self.camera.reveal(middle(state.trail.cell))
        else:
            self.blast = []

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.searches.update(seconds) or self.blast:
            self.host.redraw()
        # A picture is made behind a dialog, and must leave the view as it is.
        if (step := self.searches.step) != self._followed and not self.host.asking:
            self._followed, search = step, self.searches.flood(-1)
            if search and 0 < step < len(search) and not self.playback.playing:
                self.camera.reveal(middle(search.cell_at(step - 1)))
        self.blast_share += seconds * self.host.settings.speed / _BLAST_SECONDS
        if self.blast_share >= 1:
            self.blast = []

    # What the window says

    @property
    def finished(self) -> bool:
        return self.match.state.arrived

    def sound_of(self, move: Move) -> Sound:
        return Sound.SHOT if isinstance(move, Shoot) else Sound.STEP

    def subtitle(self) -> str:
        return self.match.summary()

    def status(self) -> Status:
        searches, state, shortest = self.searches, self.match.state, self.guide.shortest.answer
        if searches.floods:
            return self._search_status()
        if work := searches.job.work:
            return Status(work.words, theme.ACCENT, busy=True)
        if searches.job.failure:
            return Status("The search failed", theme.BAD)
        if shortest and shortest.path is None:
            return Status("The goal is walled off: no path reaches it", theme.BAD)
        if self.editing:
            return Status("Editing: drag on the maze to change it", theme.BEST)
        if state.arrived and not state.trail.steps:
            return Status("The explorer already stands on the goal", theme.BEST)
        if state.arrived:
            cost = amount(cost_of(state.trail.units))
            return Status(f"At the flag, by a trail that costs {cost}", theme.BEST)
        return Status("Walk to the flag, or press W for a race")

    def _search_status(self) -> Status:
        floods, step = self.searches.floods, self.searches.step
        quickest = min(floods, key=len)
        if step < len(quickest):
            return Status("The race is on" if self.searches.racing else "Searching", theme.ACCENT)
        if quickest.solution.path is None:
            return Status("The goal is walled off: blue is all that can be reached", theme.BAD)
        winners = [each.algorithm.title() for each in floods if len(each) == len(quickest)]
        cost, least = (amount(each.solution.cost or 0) for each in (quickest, floods[-1]))
        if not self.searches.racing:
            words = f"{winners[0]} found a path that costs {cost}"
        elif cost != least and step >= len(floods[-1]):
            words = f"{winners[0]} visited fewest, but its path costs {cost}, not {least}"
        elif winners[1:]:
            words = f"{listed(winners)} tied"
        else:
            words = f"{winners[0]} won, by visiting fewest cells"
        return Status(words, theme.BEST)

    def readout(self) -> Readout:
        searches, step = self.searches, self.searches.step
        if not (last := searches.flood(-1)):
            idle = "To watch a race, press Watch, or choose one searcher."
            return Readout("Searching…" if searches.job.work else idle)
        found = "none" if last.solution.cost is None else amount(last.solution.cost)
        cost = "…" if step < len(last) else found
        if searches.racing:
            visited = sum(min(step, len(each)) for each in searches.floods)
            counters = {"Open cells": f"{last.maze.open_cells:,}", "Visited": f"{visited:,}"}
            return Readout("The race", counters | {"Least cost": cost})
        counters = {"Visited": f"{step:,}", "Frontier": f"{last.frontier_size(step):,}"}
        return Readout(last.algorithm.title(), counters | {"Path cost": cost})


def _hits(before: Maze, after: Maze, view: Box) -> list[Cell]:
    """An even sample of the cells in view that a shot has changed."""
    left, top = max(0, int(view.x)), max(0, int(view.y))
    crop = slice(top, math.ceil(view.bottom)), slice(left, math.ceil(view.right))
    changed = before.costs()[crop] != after.costs()[crop]
    hits = np.flatnonzero(changed)
    rows, columns = np.divmod(hits[:: 1 + len(hits) // _MAX_SPARKS], changed.shape[1])
    return list(zip((columns + left).tolist(), (rows + top).tolist(), strict=True))


def _is_corridors(maze: Maze) -> bool:
    """Thin walls suit corridors. In open country they would make solid rock look like pebbles."""
    is_open = maze.costs()[:200, :200] > 0
    rooms = is_open[1:, 1:] & is_open[:-1, 1:] & is_open[1:, :-1] & is_open[:-1, :-1]
    return bool(np.count_nonzero(rooms) <= 0.2 * np.count_nonzero(is_open))
