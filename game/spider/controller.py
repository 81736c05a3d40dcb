"""A maze in play: climbing it, watching it searched, and choosing which region is on screen."""

import math
from collections import deque
from collections.abc import Callable
from functools import lru_cache, partial
from string import ascii_uppercase

from game.levels.base_controller import PuzzleController
from game.shell.controller import Export, Host, OpenInLab, Status
from game.shell.playback import Readout, legend_for
from game.shell.sounds import Sound
from game.spider.animation import Animation
from game.spider.camera import LevelCamera, Pair
from game.spider.contents import (
    BoardContents,
    ChamberTimelines,
    Region,
    Weather,
    hops_of,
    region_around,
)
from game.spider.jobs import Jobs
from game.spider.judge import SpiderJudge
from game.spider.match import RESTART, Move, SpiderMatch
from game.ui import theme
from solvers import lab
from solvers.search.method import Algorithm
from solvers.spider import Maze, write_mazes
from solvers.spider.formats import spaced
from solvers.spider.maze import BITS, DOWN, LETTERS, UP, Place
from solvers.spider.methods import METHODS
from solvers.spider.watch import WatchedSearch
from solvers.wording import counted, sentence

_NEARBY_MOVES = 300  # how many moves of a path or a trail are checked for being in view


class WhichMaze:
    """A request for the dialog that lists the built-in mazes and the open file's."""


class SpiderController(PuzzleController[SpiderMatch]):
    """The state and the actions of the spider's screen.

    The screen has two pictures: the exploded view of several levels, and one level from above.
    """

    def __init__(self, host: Host, match: SpiderMatch) -> None:
        super().__init__(host, match, SpiderJudge(match))
        self.maze = match.maze
        self.jobs = Jobs(host.worker, self.playback, self.maze, self._update_pictures)
        self.current: Place | None = None  # the chamber that the watched search is expanding
        self.hinted_directions = b""  # the directions of the hint's first moves
        self._focus = self.maze.place(match.state.cell)  # the chamber that both pictures show
        self._focus_before: Place | None = None  # the focus to restore after saving a picture
        self._shown_search: WatchedSearch | None = None
        self._shown_step = 0
        self.animation = Animation(self._focus)
        self.camera = LevelCamera(self.maze)
        self._exploded_region: Region | None = None
        self._timelines: dict[Region, ChamberTimelines] = {}
        # Pointing at the board asks for the same walks in every frame.
        self._walks = lru_cache(maxsize=1)(partial(_walks, self.maze))
        self._update_pictures()

    @property
    def level(self) -> int:
        """The level that is shown from above."""
        return self._focus[0]

    @property
    def solved_cost(self) -> int | None:
        return self.jobs.distance(self.match.start.cell)

    @property
    def unsolvable(self) -> bool:
        """Whether it is known that no path leads to the spout."""
        return self.jobs.distances.done and self.solved_cost is None

    @property
    def showing_way(self) -> bool:
        return self.jobs.hinting

    @property
    def weather(self) -> Weather:
        """Rain until a watched search has found the spout, and sun once the spout is reached."""
        if search := self.jobs.watched:
            found = search.path is not None and self.playback.step >= len(search)
            return Weather.SUN if found else Weather.RAIN
        return Weather.SUN if self.finished and not self.animation else Weather.CLOUDY

    def level_label(self, level: int) -> str:
        """Return a level's letter from the top, or in the sandbox its number, as files have it."""
        levels = self.maze.size[0]
        if self.match.in_sandbox or levels > len(ascii_uppercase):
            return f"{level:,}"
        return ascii_uppercase[levels - 1 - level]

    def greet(self) -> None:
        """After a file is opened, ask which of its mazes to play, and show any warning about it."""
        if self.match.just_opened and len(self.match.siblings) > 1:
            self.choose_maze()
        if self.match.warning:
            self.host.notify(sentence(self.match.warning))

    def moves_to(self, target: Place, way: int | None) -> str:
        """Return the letters of the moves that a click on a chamber of this level means.

        They walk there within the view, and then take `way` if the click was on a ladder or a hole.
        A click elsewhere in the spider's own chamber goes down if it can, or else up. There are
        none if the chamber cannot be reached.
        """
        here = self.match.state.cell
        region = self.top_down.region._replace(levels=range(self.level, self.level + 1))
        walk_to = self._walks(here, region)
        cell = self.maze.cell(target)
        if not region.contains(target) or cell not in walk_to:
            return ""
        exits = self.maze.exits.item(cell)
        if way is None and cell == here:
            way = next((each for each in (DOWN, UP) if exits & BITS[each]), None)
        return walk_to[cell] + ("" if way is None else LETTERS[way])

    def places_along(self, letters: str) -> list[Place]:
        """List the spider's place, and the place after each of these moves, up to the spout."""
        cells = [self.match.state.cell]
        for letter in letters:
            if cells[-1] != self.match.goal:
                cells.append(self.maze.step(cells[-1], LETTERS.index(letter)))
        return list(map(self.maze.place, cells))

    # What a person can do

    def click(self, target: Place, way: int | None) -> None:
        """Handle a click on a chamber: stop watching, or else move the spider there."""
        if self.jobs.watching:
            self.toggle_watching()
        elif letters := self.moves_to(target, way):
            if not self.finished:  # A walk that passes the spout stops there.
                letters = letters[: len(self.places_along(letters)) - 1]
            self.play(letters)
        elif target != self.maze.place(self.match.state.cell):
            part = "this level" if self.camera.whole else "the visible part of this level"
            self.host.notify(f"The spider cannot get there within {part}.")

    def show_level(self, level: int) -> None:
        """Show this level from above, or the nearest level that the maze has."""
        self._focus = max(0, min(self.maze.size[0] - 1, level)), *self._focus[1:]
        self._update_pictures()

    def zoom(self, notches: float, about: Pair | None = None) -> None:
        """Zoom the view from above about a row and column, by default those of the focus."""
        self.camera.zoom(notches, about or self._focus[1:])
        self._focus_within_camera()

    def pan(self, down: float, across: float) -> None:
        """Move the view from above by so many chambers."""
        self.camera.pan(down, across)
        self._focus_within_camera()

    def reset_view(self) -> None:
        """Go back to the usual zoom, around the search's current chamber or else the spider."""
        self.camera.reset()
        _, row, column = self.current or map(round, self.animation.pose.spot)
        self._focus = self.level, row, column
        self._update_pictures()

    def _focus_within_camera(self) -> None:
        """Move the focus into the camera's view after a zoom or a pan, and update the pictures."""
        self._focus = self.level, *self.camera.nearest(self._focus[1:])
        self._update_pictures()

    def toggle_way(self) -> None:
        self.jobs.hinting = not self.jobs.hinting
        self._update_pictures()

    def watch(self, algorithm: Algorithm) -> None:
        """Search from the spider with this algorithm, or from the drain if it is at the spout."""
        if not self.match.in_sandbox:  # It gives a level's solution away.
            self.note_help()
        self.close_hint()
        self.jobs.algorithm = algorithm
        self.changed(None)
        start = self.match.start if self.finished else self.match.state
        self.jobs.watch(start.cell)

    def toggle_watching(self) -> None:
        if self.jobs.watching:
            self.changed(None)
        else:
            self.watch(self.jobs.algorithm)

    def choose_maze(self) -> None:
        self.host.ask(WhichMaze())

    def copy_moves(self, directions: bytes) -> None:
        """Copy a path to the clipboard, as letters with spaces between them."""
        letters = directions.translate(LETTERS.encode().ljust(256))
        self.host.copy(spaced(letters).decode(), "The moves have been copied.")

    def exports(self) -> list[Export]:
        return [Export(".txt", "Maze file", partial(write_mazes, [self.maze]))]

    def lab_question(self) -> Callable[[], OpenInLab]:
        start = self.maze.place((self.match.start if self.finished else self.match.state).cell)
        method = METHODS[self.jobs.algorithm]
        return lambda: OpenInLab(self.subtitle(), lab.SpiderProblem(self.maze, start), method)

    # The course of the game

    def changed(self, move: Move | None) -> None:
        self._focus = self.maze.place(self.match.state.cell)
        if move and move != RESTART:
            self.animation.add(map(self.maze.place, self.match.state.last_cells(len(move))))
        else:
            self.animation.jump(self._focus)
        self.jobs.stop_watching()
        self._forget_search()
        self._update_pictures()

    def _forget_search(self) -> None:
        """Note that no search is on screen any more."""
        self.current = None
        self._shown_search = None
        self._shown_step = 0

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.host.asking:  # Time passes behind a dialog only while a picture is being saved.
            self._focus_before = self._focus_before or self._focus
        search = self.jobs.watched
        if search and (search, self.playback.step) != (self._shown_search, self._shown_step):
            self._show_playback_step(search)
        elif not search and self._shown_search:  # The search has failed part way.
            self._forget_search()
            self.playback.load(0, 1)
            self._update_pictures()
        if self._focus_before and not self.host.asking:
            self._focus = self._focus_before
            self._focus_before = None
            self._update_pictures()
        if self.animation:
            settings = self.host.settings
            self.animation.advance(
                math.inf if settings.reduced_motion else seconds * settings.speed
            )
            self.host.redraw()

    def _show_playback_step(self, search: WatchedSearch) -> None:
        """Show the playback's step: an expansion, or after the last, a move along the path."""
        step = self.playback.step
        path = search.path
        saving_picture = self.host.asking
        walked = step - len(search)
        expanding = step > 0 and (walked < 0 or path is None)
        self.current = self.maze.place(search.order.item(step - 1)) if expanding else None
        cell = path.item(walked) if walked > 0 and path is not None else search.order.item(0)
        place = self.maze.place(cell)
        if walked > 0 and step == self._shown_step + 1 and not saving_picture:
            self.animation.add([place])
        else:
            self.animation.jump(place)
        # Following the expansions while they play would jerk the view about.
        if not (self.current and (self.playback.playing or saving_picture)):
            self._focus = self.current or place
        self._shown_search = search
        self._shown_step = step
        self._update_pictures()

    def _update_pictures(self) -> None:
        """Work out what the two pictures show: `exploded` and `top_down`. Then ask for a redraw."""
        maze = self.maze
        state = self.match.state
        search = self.jobs.watched
        step = self._shown_step

        self.camera.follow(self._focus[1:])
        exploded = region_around(maze, self._focus, self._exploded_region)
        top_down = Region(range(self.level, self.level + 1), *self.camera.sides)
        if self.camera.span == self.camera.usual_span:  # Then one region serves both pictures.
            exploded = top_down = top_down._replace(levels=exploded.levels)
        self._exploded_region = exploded

        hinted = _NEARBY_MOVES if self.jobs.hinting and not search else 0
        best, self.hinted_directions = self.jobs.best_path_from(state.cell, hinted)
        if search and search.path is not None and step >= len(search):
            walked = step - len(search)
            best = search.path[max(0, walked - _NEARBY_MOVES) : walked + _NEARBY_MOVES + 1].tolist()
        trail = [] if search else state.last_cells(_NEARBY_MOVES)

        known = self._timelines
        self._timelines = {}
        contents = {}
        for region in {exploded, top_down}:
            timelines = known.get(region)
            if not timelines or not timelines.serves(search, step):
                timelines = ChamberTimelines(maze, region, search, known.values())
            self._timelines[region] = timelines
            hops = hops_of(maze, region, best), hops_of(maze, region, trail)
            contents[region] = BoardContents(region, timelines.at(step), *hops)
        self.exploded = contents[exploded]
        self.top_down = contents[top_down]
        self.host.redraw()

    # What the window says

    @property
    def finished(self) -> bool:
        return self.match.state.cell == self.match.goal

    def sound_of(self, move: Move) -> Sound:
        match = self.match
        rise = self.maze.place(match.state.cell)[0] - self.maze.place(match.before.cell)[0]
        return {1: Sound.CLIMB, -1: Sound.DROP}.get(rise, Sound.STEP)

    def subtitle(self) -> str:
        if level := self.match.built_in:
            return f"{self.match.level_name} · {level.name} · {level.pack}"
        if name := self.match.level_name:
            return name
        levels, rows, columns = self.maze.size
        return f"{self.match.title} · {counted(levels, 'level')} of {rows:,} × {columns:,}"

    def status(self) -> Status:
        jobs = self.jobs
        search = jobs.watched
        if not search and (work := jobs.search.work):
            return Status(work.words, theme.ACCENT, busy=True)
        if search and (self.playback.step < len(search) or not search.complete):
            return Status(f"Rain is flooding the box, by {search.algorithm}", theme.ACCENT)
        if search and search.path is not None:
            return Status(f"The spider follows the path that {search.algorithm} found", theme.BEST)
        if search or self.unsolvable:
            return Status("There is no path to the spout", theme.BAD)
        if self.finished:
            return Status(f"At the spout in {counted(self.match.state.moves, 'move')}", theme.BEST)
        return Status(f"Reach the spout on level {self.level_label(self.maze.goal[0])}")

    def readout(self) -> Readout:
        search = self.jobs.watched
        if not search:
            return Readout("To see rain flood the box, one chamber at a time, press Watch.")
        step = min(self.playback.step, len(search))
        found = "none" if search.path is None else f"{len(search.directions):,}"
        counters = {
            "Visited": f"{step:,}",
            "Frontier": f"{search.frontier_size(step):,}",
            "Moves": found if search.complete and step == len(search) else "…",
        }
        legend = legend_for(search.algorithm is not Algorithm.DFS)
        return Readout(f"{search.algorithm}, then the walk", counters, legend)


def _walks(maze: Maze, start: int, region: Region) -> dict[int, str]:
    """Return the letters of a shortest walk within a region, to each cell that has one."""
    walk_to = {start: ""}
    frontier = deque([start])
    while frontier:
        here = frontier.popleft()
        for direction, cell in maze.neighbours(here):
            if cell not in walk_to and region.contains(maze.place(cell)):
                walk_to[cell] = walk_to[here] + LETTERS[direction]
                frontier.append(cell)
    return walk_to
