"""A maze in play: walking it, editing it, and watching it searched."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.maze.jobs import Jobs
from game.maze.layout import between, camera_for, cell_at, cell_point, marker_radius, middle
from game.maze.match import Clear, MazeMatch, Move, MoveEnd, Paint, Shoot, Walk, edited
from game.maze.wording import format_cost
from game.shell.controller import Controller, Export, Host, OpenInLab, Status
from game.shell.playback import Readout
from game.shell.sounds import Sound
from game.ui import theme
from game.ui.arrow_keys import step_within
from game.ui.layout import Box, Drag, Point
from solvers.maze import Maze, write_maze
from solvers.maze.evaluation import Evaluation
from solvers.maze.grid import PLAIN, WALL, Cell, cost_of
from solvers.maze.methods import METHODS, RACERS
from solvers.maze.problem import MazeProblem
from solvers.wording import listed

_LEFT_BUTTON = 1
_BLAST_SECONDS = 0.8
_MAX_SPARKS = 250


class ShowFigures(NamedTuple):
    """A request for the dialog that lists every figure of an evaluation."""

    evaluation: Evaluation


class SaveFigures(NamedTuple):
    """A request for the dialog that saves an evaluation as CSV or as a chart."""

    evaluation: Evaluation


class MazeController(Controller[MazeMatch]):
    """The state and the actions of the maze's screen."""

    def __init__(self, host: Host, match: MazeMatch) -> None:
        super().__init__(host, match)
        self.maze = match.state.maze  # with the edit in progress, if there is one
        self.camera = camera_for(self.maze)
        self.jobs = Jobs(host.worker, self.playback, match)
        self.thin_walls = _is_corridors(match.start.maze)
        self.editing = False
        self.editor_cursor = self.maze.start
        self.brush = WALL  # the cost that the editor paints
        self.ground_cost = 5  # the cost of the brush for costly ground
        self.draft: Paint | MoveEnd | None = None  # the edit in progress, which is not yet a move
        self.sparks: list[Cell] = []  # cells where a shot has just removed a wall
        self.blast_progress = 0.0  # how far the sparks' animation has played, from 0 to 1
        self._dragged: Paint | MoveEnd | None = None  # the edit that the mouse is making
        self._followed_step = 0  # the step whose cell the camera last kept in view
        self.changed(None)

    @property
    def explorer(self) -> Cell:
        """The cell on which to draw the explorer. During an edit that is the maze's start."""
        return self.maze.start if self.draft else self.match.state.trail.cell

    # What a person can do

    def step(self, dx: int, dy: int) -> None:
        """Walk the explorer one cell in this direction."""
        self.commit_draft()
        state = self.match.state
        cell = state.trail.cell[0] + dx, state.trail.cell[1] + dy
        if state.maze.is_open(cell) or (dx and dy):  # Bumping into a wall needs no message.
            self.play(Walk([cell]))

    def toggle_watching(self) -> None:
        """Start the race of the three searchers, or stop it if it is being watched."""
        if self.jobs.racing:
            self.jobs.stop_watching()
        else:
            self.jobs.watch(RACERS)

    def evaluate(self) -> None:
        """Run an evaluation, and switch to the race, under which its chart is drawn."""
        if not self.jobs.racing:
            self.jobs.watch(RACERS)
        self.jobs.evaluate()

    def toggle_editing(self) -> None:
        self.commit_draft()
        self.editing = not self.editing
        self.editor_cursor = self.match.state.trail.cell

    def preview_edit(self, move: Paint | MoveEnd) -> None:
        """Show an edit, and search the edited maze, without making it a move yet."""
        self.maze = edited(self.match.state.maze, move)
        self.draft = move
        self.jobs.maze_changed(self.maze, self.match.state.diagonal, edited=True)

    def commit_draft(self) -> None:
        draft = self.draft
        self.draft = None
        if draft:
            self._dragged = None
            if self.maze != self.match.state.maze:
                self.play(draft)

    def exports(self) -> list[Export]:
        return [Export(".txt", "Maze text", lambda: write_maze(self.maze).encode())]

    def lab_question(self) -> Callable[[], OpenInLab]:
        searcher = (self.jobs.algorithms or RACERS)[-1]
        problem = MazeProblem(self.maze, self.match.state.diagonal)
        return lambda: OpenInLab(self.match.summary(), problem, METHODS[searcher])

    # With the editor's cursor

    def move_cursor(self, arrow: str) -> None:
        """Move the editor's cursor one cell, along with any start or goal that it carries."""
        self.editor_cursor = step_within(
            self.editor_cursor, arrow, self.maze.width, self.maze.height
        )
        self.camera.reveal(middle(self.editor_cursor))
        if isinstance(self.draft, MoveEnd) and self.maze.is_open(self.editor_cursor):
            self.preview_edit(MoveEnd(self.draft.end, self.editor_cursor))

    def use_cursor(self) -> None:
        """At the editor's cursor, put down the start or the goal, pick one up, or else paint."""
        if self.draft:
            self.commit_draft()
        elif self.editor_cursor in (self.explorer, self.maze.goal):
            self.preview_edit(
                MoveEnd(
                    "start" if self.editor_cursor == self.explorer else "goal", self.editor_cursor
                )
            )
        else:
            self.preview_edit(self.stroke_from(self.editor_cursor))
            self.commit_draft()

    def paint_toward(self, arrow: str) -> None:
        """Move the editor's cursor one cell, and paint the cell that it comes to."""
        self.commit_draft()
        self.move_cursor(arrow)
        self.preview_edit(Paint([self.editor_cursor], self.brush))
        self.commit_draft()

    def stroke_from(self, cell: Cell) -> Paint:
        """Return a brush stroke that begins at this cell. On a wall, the wall brush erases."""
        erasing = self.brush == WALL and self.maze.contains(cell) and not self.maze.is_open(cell)
        return Paint([cell], PLAIN if erasing else self.brush)

    # With the mouse

    def end_at(self, point: Point) -> MoveEnd | None:
        """Return the start or the goal, as a move, if its marker is under this screen point."""
        for end in (MoveEnd("start", self.explorer), MoveEnd("goal", self.maze.goal)):
            if math.dist(point, cell_point(self.camera, end.cell)) <= marker_radius(self.camera):
                return end
        return None

    def press(self, point: Point, button: int) -> None:
        """Handle a mouse press: take hold of the start or the goal, or else begin any stroke."""
        self.commit_draft()  # A dialog may have come between a drag and its release.
        self._dragged = self.end_at(point) if button == _LEFT_BUTTON else None
        if button == _LEFT_BUTTON and self.editing and not self._dragged:
            self._dragged = self.stroke_from(cell_at(self.camera, point))
            self.preview_edit(self._dragged)

    def drag(self, drag: Drag) -> None:
        """Handle a mouse drag: extend the stroke, move the start or the goal, or else pan."""
        dragged = self._dragged
        cell = cell_at(self.camera, drag.now)
        if isinstance(dragged, Paint):
            fresh = [c for c in between(dragged.cells[-1], cell) if self.maze.contains(c)]
            self._dragged = Paint(dragged.cells + fresh, dragged.cost)
        elif isinstance(dragged, MoveEnd):
            spot = self.camera.to_world(drag.now)
            near = [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
            free = [c for c in near if self.maze.is_open(c)] or [dragged.cell]
            self._dragged = MoveEnd(
                dragged.end, min(free, key=lambda c: math.dist(middle(c), spot))
            )
        else:
            self.camera.drag(drag)
        if self._dragged and self._dragged != dragged:
            self.preview_edit(self._dragged)

    def click(self, point: Point) -> None:
        """Walk the explorer in a straight line toward a point of the screen."""
        if not self._dragged and (cells := self.cells_toward(point)):
            self.play(Walk(cells))

    def cells_toward(self, point: Point) -> list[Cell]:
        """List the cells of a straight walk toward a point of the screen, up to the first wall.

        A first step that is blocked is listed alone, so that playing it tells the person why.
        """
        state = self.match.state
        x, y = state.trail.cell
        to_x, to_y = cell_at(self.camera, point)
        dx, dy = to_x - x, to_y - y
        reach = max(abs(dx), abs(dy))
        if not reach:
            return []
        across = 1 if dx >= 0 else -1
        down = 1 if dy >= 0 else -1
        slanted = state.diagonal and 2 * min(abs(dx), abs(dy)) > reach
        if not slanted:
            across, down = (across, 0) if abs(dx) == reach else (0, down)
        cells = [(x + across, y + down)]
        clear = cells[0] in state.maze.neighbours((x, y), state.diagonal)
        while clear and len(cells) < reach and cells[-1] != state.maze.goal:
            following = cells[-1][0] + across, cells[-1][1] + down
            if following not in state.maze.neighbours(cells[-1], state.diagonal):
                break
            cells.append(following)
        return cells

    # The course of the game

    def changed(self, move: Move | None) -> None:
        state = self.match.state
        self.maze = state.maze
        self.draft = None
        self.jobs.position_changed(
            walked=isinstance(move, Walk), edited=isinstance(move, Paint | MoveEnd | Clear)
        )
        if isinstance(move, Shoot):
            self.sparks = _shot_cells(self.match.before.maze, state.maze, self.camera.view)
            self.blast_progress = 0.0
        elif isinstance(move, Walk):
            self.camera.reveal(middle(state.trail.cell))
        else:
            self.sparks = []

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.jobs.update(seconds) or self.sparks:
            self.host.redraw()
        # A picture is made behind a dialog, and must leave the view as it is.
        step = self.playback.step
        if step != self._followed_step and not self.host.asking:
            self._followed_step = step
            search = self.jobs.watched_at(-1)
            if search and 0 < step < len(search) and not self.playback.playing:
                self.camera.reveal(middle(search.cell_at(step - 1)))
        self.blast_progress += seconds * self.host.settings.speed / _BLAST_SECONDS
        if self.blast_progress >= 1:
            self.sparks = []

    # What the window says

    @property
    def finished(self) -> bool:
        return self.match.state.arrived

    def sound_of(self, move: Move) -> Sound:
        return Sound.SHOT if isinstance(move, Shoot) else Sound.STEP

    def subtitle(self) -> str:
        return self.match.summary()

    def status(self) -> Status:
        jobs = self.jobs
        state = self.match.state
        shortest = jobs.shortest.answer
        if jobs.watched:
            return self._search_status()
        if work := jobs.search.work:
            return Status(work.words, theme.ACCENT, busy=True)
        if jobs.search.failure:
            return Status("The search failed", theme.BAD)
        if shortest and shortest.path is None:
            return Status("The goal is walled off: no path reaches it", theme.BAD)
        if self.editing:
            return Status("Editing: drag on the maze to change it", theme.BEST)
        if state.arrived and not state.trail.steps:
            return Status("The explorer already stands on the goal", theme.BEST)
        if state.arrived:
            cost = format_cost(cost_of(state.trail.units))
            return Status(f"At the flag, by a trail that costs {cost}", theme.BEST)
        return Status("Walk to the flag, or press W for a race")

    def _search_status(self) -> Status:
        """Return the top bar's words while searches are being watched."""
        searches = self.jobs.watched
        step = self.playback.step
        quickest = min(searches, key=len)
        if step < len(quickest):
            return Status("The race is on" if self.jobs.racing else "Searching", theme.ACCENT)
        if quickest.solution.path is None:
            return Status("The goal is walled off: blue is all that can be reached", theme.BAD)
        winners = [each.algorithm.title() for each in searches if len(each) == len(quickest)]
        cost = format_cost(quickest.solution.cost or 0)
        least = format_cost(searches[-1].solution.cost or 0)  # The heap comes last in a race.
        if not self.jobs.racing:
            words = f"{winners[0]} found a path that costs {cost}"
        elif cost != least and step >= len(searches[-1]):
            words = f"{winners[0]} visited fewest, but its path costs {cost}, not {least}"
        elif len(winners) > 1:
            words = f"{listed(winners)} tied"
        else:
            words = f"{winners[0]} won, by visiting fewest cells"
        return Status(words, theme.BEST)

    def readout(self) -> Readout:
        jobs = self.jobs
        step = self.playback.step
        last = jobs.watched_at(-1)
        if not last:
            idle = "To watch a race, press Watch, or choose one searcher."
            return Readout("Searching…" if jobs.search.work else idle)
        found = "none" if last.solution.cost is None else format_cost(last.solution.cost)
        cost = "…" if step < len(last) else found
        if jobs.racing:
            visited = sum(min(step, len(each)) for each in jobs.watched)
            counters = {"Open cells": f"{last.maze.open_cells:,}", "Visited": f"{visited:,}"}
            return Readout("The race", counters | {"Least cost": cost})
        counters = {"Visited": f"{step:,}", "Frontier": f"{last.frontier_size(step):,}"}
        return Readout(last.algorithm.title(), counters | {"Path cost": cost})


def _shot_cells(before: Maze, after: Maze, view: Box) -> list[Cell]:
    """Return an even sample of the cells in view that a shot has changed."""
    left, top = max(0, int(view.x)), max(0, int(view.y))
    crop = slice(top, math.ceil(view.bottom)), slice(left, math.ceil(view.right))
    changed = before.costs()[crop] != after.costs()[crop]
    hits = np.flatnonzero(changed)
    rows, columns = np.divmod(hits[:: 1 + len(hits) // _MAX_SPARKS], changed.shape[1])
    return list(zip((columns + left).tolist(), (rows + top).tolist(), strict=True))


def _is_corridors(maze: Maze) -> bool:
    """Return whether a maze is mostly narrow corridors, judging by its top left corner.

    Thin walls suit corridors. On an open map they would make solid rock look like pebbles.
    """
    is_open = maze.costs()[:200, :200] > 0
    open_squares = is_open[1:, 1:] & is_open[:-1, 1:] & is_open[1:, :-1] & is_open[:-1, :-1]
    return bool(np.count_nonzero(open_squares) <= 0.2 * np.count_nonzero(is_open))
