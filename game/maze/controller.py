"""A maze in play: walking it, editing it, and watching it searched."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.levels.base_controller import PuzzleController
from game.maze.animation import Animation
from game.maze.jobs import Jobs
from game.maze.judge import MazeJudge
from game.maze.layout import (
    between,
    camera_for,
    cell_at,
    cell_point,
    marker_radius,
    middle,
    suits_scenery,
)
from game.maze.match import (
    Arm,
    Clear,
    Fire,
    MazeMatch,
    Move,
    MoveEnd,
    Paint,
    Restart,
    Shoot,
    Walk,
    edited,
)
from game.maze.search_words import search_readout, search_status
from game.maze.wording import format_cost
from game.shell.controller import Export, Host, OpenInLab, Status
from game.shell.playback import Readout
from game.shell.sounds import Sound
from game.ui import theme
from game.ui.arrow_keys import step_within
from game.ui.layout import Box, Drag, Point
from solvers.maze import Algorithm, Maze, write_maze
from solvers.maze.evaluation import Evaluation
from solvers.maze.grid import PLAIN, WALL, Cell, cost_of
from solvers.maze.methods import METHODS, RACERS
from solvers.maze.problem import MazeProblem, ShotsProblem
from solvers.wording import counted

_LEFT_BUTTON = 1
_BLAST_SECONDS = 0.8
_MAX_SPARKS = 250
_SETTINGS = 4
STONE = -1  # the editor's brush for stone, among those that go by their cost


class ShowFigures(NamedTuple):
    """A request for the dialog that lists every figure of an evaluation."""

    evaluation: Evaluation


class SaveFigures(NamedTuple):
    """A request for the dialog that saves an evaluation as CSV or as a chart."""

    evaluation: Evaluation


class MazeController(PuzzleController[MazeMatch]):
    """The state and the actions of the maze's screen."""

    def __init__(self, host: Host, match: MazeMatch) -> None:
        super().__init__(host, match, MazeJudge(match))
        self.maze = match.state.maze  # with the edit in progress, if there is one
        self.camera = camera_for(self.maze)
        self.jobs = Jobs(host.worker, self.playback, match)
        self.thin_walls = match.in_sandbox and _is_corridors(match.start.maze)
        self.wants_scenery = not match.in_sandbox
        self.setting = _setting_of(match)
        self.facing = 0, 1  # the direction of the explorer's last step, or try at one
        self.animation = Animation(match.state.trail.cell)
        self.editing = False
        self.editor_cursor = self.maze.start
        self.brush = WALL  # the cost that the editor paints, or STONE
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

    @property
    def shows_tools(self) -> bool:
        """Whether the panel is the sandbox's, with its editor, and not a level's."""
        return self.match.in_sandbox or self.editing

    @property
    def scenic(self) -> bool:
        """Whether the maze is now drawn as scenery. An edit or a race is always drawn plainly."""
        plain = self.editing or self.draft or self.jobs.racing
        return self.wants_scenery and suits_scenery(self.maze) and not plain

    @property
    def in_darkness(self) -> bool:
        """Whether the cells that have not been seen are now hidden."""
        return self.match.state.dark and not (self.finished or self.editing or self.jobs.watching)

    @property
    def target(self) -> Cell | None:
        """The hedge that the Shotgun would clear, if the explorer faces one and has a shot."""
        return self._faced if self.can_shoot(self._faced) else None

    @property
    def _faced(self) -> Cell:
        return self.explorer[0] + self.facing[0], self.explorer[1] + self.facing[1]

    def can_shoot(self, cell: Cell) -> bool:
        """Return whether a cell is a hedge beside the explorer, who has a shot for it."""
        able = self.match.state.shots_left and not (self.finished or self.editing or self.draft)
        return bool(able) and math.dist(cell, self.explorer) == 1 and self.maze.is_hedge(cell)

    @property
    def solved_cost(self) -> float | None:
        return self.jobs.shortest.answer.cost if self.jobs.shortest.answer else None

    @property
    def unsolvable(self) -> bool:
        """Whether it is known that no walk from the start reaches the goal."""
        return self.jobs.shortest.done and self.solved_cost is None

    @property
    def why_unsolvable(self) -> str:
        """A clause that says why there is no solution, if there is none."""
        if shots := self.match.state.puzzle.shots:
            return f"the goal is walled off, even with {counted(shots, 'shot')}"
        return "the goal is walled off"

    @property
    def showing_way(self) -> bool:
        return self.jobs.hinting

    # What a person can do

    def toggle_way(self) -> None:
        self.jobs.toggle_hints()

    def open_another_in_the_dark(self) -> None:
        self.host.open(MazeMatch.in_the_dark(self.match.setup.seed + 1))

    def fire(self) -> None:
        """Fire an aimed shot the way that the explorer faces."""
        self.play(Fire(self._faced))

    def step(self, dx: int, dy: int) -> None:
        """Turn the explorer to this direction, and walk one cell unless a wall is there."""
        self.commit_draft()
        state = self.match.state
        self.facing = dx, dy
        cell = state.trail.cell[0] + dx, state.trail.cell[1] + dy
        if state.maze.is_open(cell) or (dx and dy):  # Bumping into a wall needs no message.
            self.play(Walk([cell]))

    def toggle_watching(self) -> None:
        """Start or stop what Watch shows: in the sandbox the race, and in a level A* alone."""
        if self.jobs.racing if self.shows_tools else self.jobs.watching:
            self.jobs.stop_watching()
        else:
            self.watch(RACERS if self.shows_tools else (Algorithm.HEAP,))

    def race(self) -> None:
        self.watch(RACERS)

    def watch(self, algorithms: tuple[Algorithm, ...]) -> None:
        """Watch these searchers. In a level that gives its solution away, and so counts as help."""
        if not self.match.in_sandbox:
            self.note_help()
        self.close_hint()
        self.jobs.watch(algorithms)

    def evaluate(self) -> None:
        """Run an evaluation, and switch to the race, under which its chart is drawn."""
        if not self.jobs.racing:
            self.race()
        self.jobs.evaluate()

    def toggle_editing(self) -> None:
        self.commit_draft()
        self.close_hint()
        self.editing = not self.editing
        if self.editing and self.match.state.cleared:
            self.play(Restart(self.match.state.diagonal))
            self.host.notify("Editing starts the level afresh. Undo brings your position back.")
        self.editor_cursor = self.match.state.trail.cell

    def preview_edit(self, move: Paint | MoveEnd) -> None:
        """Show an edit, and search the edited maze, without making it a move yet."""
        state = self.match.state
        self.maze = edited(state.puzzle.maze, move)
        self.draft = move
        self.jobs.maze_changed(state.puzzle._replace(maze=self.maze), state.diagonal, edited=True)

    def commit_draft(self) -> None:
        draft = self.draft
        self.draft = None
        if draft:
            self._dragged = None
            if self.maze != self.match.state.puzzle.maze:
                self.play(draft)
            self.maze = self.match.state.maze

    def exports(self) -> list[Export]:
        maze = self.match.state.puzzle.maze
        return [Export(".txt", "Maze text", lambda: write_maze(maze).encode())]

    def lab_question(self) -> Callable[[], OpenInLab]:
        searcher = (self.jobs.algorithms or RACERS)[-1]
        state = self.match.state
        maze, shots = state.puzzle

        def question() -> OpenInLab:
            if not self.match.in_sandbox:
                self.note_help()
            problem = ShotsProblem(maze, shots) if shots else MazeProblem(maze, state.diagonal)
            return OpenInLab(self.subtitle(), problem, METHODS[searcher])

        return question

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
        self.preview_edit(self._stroke(self.editor_cursor))
        self.commit_draft()

    def stroke_from(self, cell: Cell) -> Paint:
        """Return a brush stroke that begins at this cell. On its own kind of wall, it erases."""
        maze = self.match.state.puzzle.maze
        under = {WALL: maze.is_hedge(cell), STONE: maze.is_stone(cell)}
        return Paint([cell], PLAIN) if under.get(self.brush) else self._stroke(cell)

    def _stroke(self, cell: Cell) -> Paint:
        return Paint([cell], WALL, stone=True) if self.brush == STONE else Paint([cell], self.brush)

    # With the mouse

    def end_at(self, point: Point) -> MoveEnd | None:
        """Return the start or the goal, as a move, if its marker is under this screen point."""
        ends = MoveEnd("start", self.explorer), MoveEnd("goal", self.maze.goal)
        for end in ends if self.shows_tools else ():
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
            self._dragged = Paint(dragged.cells + fresh, dragged.cost, dragged.stone)
        elif isinstance(dragged, MoveEnd):
            spot = self.camera.to_world(drag.now)
            near = [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
            free = list(filter(self.match.state.puzzle.maze.is_open, near))
            free = free or [self.match.state.puzzle.maze.start]
            self._dragged = MoveEnd(
                dragged.end, min(free, key=lambda c: math.dist(middle(c), spot))
            )
        else:
            self.camera.drag(drag)
        if self._dragged and self._dragged != dragged:
            self.preview_edit(self._dragged)

    def click(self, point: Point) -> None:
        """Shoot the hedge at a point of the screen, or else walk straight toward the point."""
        if self._dragged:
            return
        if self.can_shoot(cell := cell_at(self.camera, point)):
            self.play(Fire(cell))
        elif cells := self.cells_toward(point):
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
            unseen = state.dark and following not in state.seen
            if unseen or following not in state.maze.neighbours(cells[-1], state.diagonal):
                break
            cells.append(following)
        return cells

    # The course of the game

    def changed(self, move: Move | None) -> None:
        state = self.match.state
        self.maze = state.maze
        self.draft = None
        if state.cleared:  # The editor works only on a maze whose hedges all stand.
            self.editing = False
        if not self.shows_tools:
            self.jobs.stop_watching()
        self.jobs.position_changed(
            walked=isinstance(move, Walk), edited=isinstance(move, Paint | MoveEnd | Clear | Arm)
        )
        self._move_explorer(move)
        if isinstance(move, Shoot | Fire):
            self.sparks = _shot_cells(self.match.before.maze, state.maze, self.camera.view)
            self.blast_progress = 0.0
        elif isinstance(move, Walk):
            self.camera.reveal(middle(state.trail.cell))
        else:
            self.sparks = []

    def _move_explorer(self, move: Move | None) -> None:
        """Turn the explorer as a move leaves him, and have him seen to walk there."""
        trail = self.match.state.trail
        if isinstance(move, Fire):
            self.facing = move.cell[0] - trail.cell[0], move.cell[1] - trail.cell[1]
        elif isinstance(move, Walk) and trail.before:
            self.facing = trail.cell[0] - trail.before.cell[0], trail.cell[1] - trail.before.cell[1]
        if isinstance(move, Walk) and self.scenic and not self.host.settings.reduced_motion:
            self.animation.add(move.cells)
        else:
            self.animation = Animation(trail.cell)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.animation:
            self.animation.advance(seconds * self.host.settings.speed)
            self.host.redraw()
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
        if isinstance(move, Walk) and any(self.maze.cost(cell) > PLAIN for cell in move.cells):
            return Sound.SPLASH
        return Sound.SHOT if isinstance(move, Shoot | Fire) else Sound.STEP

    def subtitle(self) -> str:
        match = self.match
        if level := match.built_in:
            return f"{match.level_name} · {level.name} · {level.pack}"
        return match.level_name or match.summary()

    def status(self) -> Status:
        jobs = self.jobs
        state = self.match.state
        if jobs.watched:
            return search_status(jobs)
        if work := jobs.search.work:
            return Status(work.words, theme.ACCENT, busy=True)
        if jobs.search.failure:
            return Status("The search failed", theme.BAD)
        if self.unsolvable:
            return Status(f"No solution: {self.why_unsolvable}", theme.BAD)
        if self.editing:
            return Status("Editing: drag on the maze to change it", theme.BEST)
        if state.arrived and not state.trail.steps:
            return Status("The explorer already stands on the goal", theme.BEST)
        if state.arrived:
            cost = format_cost(cost_of(state.trail.units))
            if not self.match.in_sandbox:
                return Status(f"At the flag in {counted(round(self.spent), 'step')}", theme.BEST)
            return Status(f"At the flag, by a trail that costs {cost}", theme.BEST)
        if self.target:
            return Status("Press S to shoot this hedge, or walk on")
        if state.shots_left:
            return Status("Face a hedge and fire, or walk on")
        return Status(f"Walk to the flag{', or press W for a race' if self.shows_tools else ''}")

    def readout(self) -> Readout:
        if self.jobs.watched:
            return search_readout(self.jobs)
        if self.jobs.search.work:
            return Readout("Searching…")
        if self.shows_tools:
            return Readout("To watch a race, press Watch, or choose one searcher.")
        return Readout("To see how the computer finds the way, press Watch.")


def _setting_of(match: MazeMatch) -> int:
    """Return which of the scenery's settings a match has: its pack's, or else one in turn."""
    if match.day:
        return match.day.toordinal() % _SETTINGS
    level = None if match.setup.sandbox else match.levels.find(match.start.puzzle)
    return list(match.levels.packs).index(level.pack) if level else match.setup.seed % _SETTINGS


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
