"""A maze in play: climbing it, watching it searched, and which part of it is in sight."""

import math
from collections import deque
from collections.abc import Callable
from functools import lru_cache, partial

from game.shell.controller import Controller, Export, Host, OpenInLab, Status
from game.shell.playback import Readout, legend_for
from game.shell.sounds import Sound
from game.spider.crawl import Crawl
from game.spider.jobs import Jobs
from game.spider.lens import Lens, Pair
from game.spider.match import RESTART, Move, SpiderMatch
from game.spider.sight import Chambers, Part, Sight, hops_of, part_around
from game.ui import theme
from solvers import lab
from solvers.search.method import Algorithm
from solvers.spider import Maze, write_mazes
from solvers.spider.formats import spaced
from solvers.spider.maze import BITS, DOWN, LETTERS, UP, Place
from solvers.spider.methods import METHODS
from solvers.spider.watch import Flood
from solvers.wording import counted, sentence

_NEARBY_MOVES = 300  # of a path or trail, that are looked through for those in view


class WhichMaze:
    """A question: which to play, of the built-in mazes and the open file's."""


class SpiderController(Controller[SpiderMatch]):
    def __init__(self, host: Host, match: SpiderMatch) -> None:
        super().__init__(host, match)
        self.maze = match.maze
        self.jobs = Jobs(host.worker, self.playback, self.maze, self._mark)
        self.current: Place | None = None  # the cell that the search is at
        self.hinted_ways = b""
        self._focus = self.maze.place(match.state.cell)
        self._focus_before: Place | None = None  # while a picture is being made
        self._shown: tuple[Flood | None, int] = None, 0  # a search, and its step
        self.crawl = Crawl(self._focus)
        self.lens = Lens(self.maze)
        self._part: Part | None = None  # in the stack
        self._chambers: dict[Part, Chambers] = {}
        self._walks = lru_cache(maxsize=1)(partial(_walks, self.maze))  # pointing asks each frame
        self._mark()

    @property
    def level(self) -> int:
        return self._focus[0]

    def greet(self) -> None:
        """Ask and tell what a newly opened file calls for."""
        if self.match.just_opened and len(self.match.siblings) > 1:
            self.choose_maze()
        if self.match.warning:
            self.host.notify(sentence(self.match.warning))

    def moves_to(self, target: Place, climbing: bool) -> str:
        """The walk to a chamber in sight on this level, and any climb that a click there means."""
        maze, here = self.maze, self.match.state.cell
        part = self.flat.part._replace(levels=range(self.level, self.level + 1))
        ways = self._walks(here, part)
        if not part.holds(target) or (cell := maze.cell(target)) not in ways:
            return ""
        up, down = (maze.exits.item(cell) & BITS[way] for way in (UP, DOWN))
        if up and (climbing or (cell == here and not down)):
            return ways[cell] + LETTERS[UP]
        return LETTERS[DOWN] if cell == here and down else ways[cell]

    def places_along(self, letters: str) -> list[Place]:
        """Where the spider is, and where each move would take it, up to the spout at most."""
        cells = [self.match.state.cell]
        for letter in letters:
            if cells[-1] != self.match.goal:
                cells.append(self.maze.step(cells[-1], LETTERS.index(letter)))
        return list(map(self.maze.place, cells))

    # What a person can do

    def click(self, target: Place, climbing: bool) -> None:
        if self.jobs.watching:
            self.toggle_watching()
        elif letters := self.moves_to(target, climbing):
            self.play(letters if self.finished else letters[: len(self.places_along(letters)) - 1])
        elif target != self.maze.place(self.match.state.cell):
            self.host.notify("The spider cannot get there by what is in view of this level.")

    def look_at(self, level: int) -> None:
        self._focus = max(0, min(self.maze.size[0] - 1, level)), *self._focus[1:]
        self._mark()

    def zoom(self, notches: float, about: Pair | None = None) -> None:
        self.lens.zoom(notches, about or self._focus[1:])
        self._look_through_lens()

    def pan(self, down: float, across: float) -> None:
        self.lens.pan(down, across)
        self._look_through_lens()

    def reset_view(self) -> None:
        self.lens.reset()
        _, row, column = self.current or map(round, self.crawl.pose[0])
        self._focus = self.level, row, column
        self._mark()

    def _look_through_lens(self) -> None:
        self._focus = self.level, *self.lens.nearest(self._focus[1:])
        self._mark()

    def toggle_hints(self) -> None:
        self.jobs.hinting = not self.jobs.hinting
        self._mark()

    def watch(self, algorithm: Algorithm) -> None:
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

    def copy_moves(self, ways: bytes) -> None:
        letters = ways.translate(LETTERS.encode().ljust(256))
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
            self.crawl.go(map(self.maze.place, self.match.state.last_cells(len(move))))
        else:
            self.crawl.jump(self._focus)
        self.jobs.stop_watching()
        self.current, self._shown = None, (None, 0)
        self._mark()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.host.asking:  # only the making of a picture lets time pass behind a dialog
            self._focus_before = self._focus_before or self._focus
        search = self.jobs.flood
        if search and (search, self.playback.step) != self._shown:
            self._follow(search)
        elif not search and self._shown[0]:  # it has failed on the way
            self.current, self._shown = None, (None, 0)
            self.playback.load(0, 1)
            self._mark()
        if self._focus_before and not self.host.asking:
            self._focus, self._focus_before = self._focus_before, None
            self._mark()
        if self.crawl:
            settings = self.host.settings
            self.crawl.advance(math.inf if settings.reduced_motion else seconds * settings.speed)
            self.host.redraw()

    def _follow(self, search: Flood) -> None:
        """The playback has moved: first the flood, and then the spider's walk along the path."""
        maze, step, path, filming = self.maze, self.playback.step, search.path, self.host.asking
        walked = step - len(search)
        flooding = step > 0 and (walked < 0 or path is None)
        self.current = maze.place(search.order.item(step - 1)) if flooding else None
        cell = path.item(walked) if walked > 0 and path is not None else search.order.item(0)
        place = maze.place(cell)
        if walked > 0 and step == self._shown[1] + 1 and not filming:
            self.crawl.go([place])
        else:
            self.crawl.jump(place)
        if not (self.current and (self.playback.playing or filming)):  # it would jerk the view
            self._focus = self.current or place
        self._shown = search, step
        self._mark()

    def _mark(self) -> None:
        maze, state, search, step = self.maze, self.match.state, self.jobs.flood, self._shown[1]
        self.lens.follow(self._focus[1:])
        part = part_around(maze, self._focus, self._part)
        flat = Part(range(self.level, self.level + 1), *self.lens.sides)
        if self.lens.span == self.lens.usual:  # then one sight serves both pictures
            part = flat = flat._replace(levels=part.levels)
        hinted = _NEARBY_MOVES if self.jobs.hinting and not search else 0
        best, self.hinted_ways = self.jobs.downhill(state.cell, hinted)
        if search and search.path is not None and (walked := step - len(search)) >= 0:
            best = search.path[max(0, walked - _NEARBY_MOVES) : walked + _NEARBY_MOVES + 1].tolist()
        trail = [] if search else state.last_cells(_NEARBY_MOVES)
        known, self._chambers, sights = self._chambers, {}, {}
        for each in {part, flat}:
            if not (chambers := known.get(each)) or not chambers.serves(search, step):
                chambers = Chambers(maze, each, search, known.values())
            self._chambers[each] = chambers
            hops = hops_of(maze, each, best), hops_of(maze, each, trail)
            sights[each] = Sight(each, chambers.at(step), *hops)
        self._part, self.sight, self.flat = part, sights[part], sights[flat]
        self.host.redraw()

    # What the window says

    @property
    def finished(self) -> bool:
        return self.match.state.cell == self.match.goal

    def sound_of(self, move: Move) -> Sound:
        return Sound.STEP

    def subtitle(self) -> str:
        levels, rows, columns = self.maze.size
        return f"{self.match.title} · {counted(levels, 'level')} of {rows:,} × {columns:,}"

    def status(self) -> Status:
        jobs, search = self.jobs, self.jobs.flood
        if not search and (work := jobs.search.work):
            return Status(work.words, theme.ACCENT, busy=True)
        if search and (self.playback.step < len(search) or not search.complete):
            return Status(f"{search.algorithm} is flooding the maze", theme.ACCENT)
        if search and search.path is not None:
            return Status(f"The spider follows the path that {search.algorithm} found", theme.BEST)
        if search or (jobs.distances.done and jobs.distance(self.match.state.cell) is None):
            return Status("There is no path to the spout", theme.BAD)
        if self.finished:
            return Status(f"At the spout in {counted(self.match.state.moves, 'move')}", theme.BEST)
        return Status(f"Climb to the spout on level {self.maze.goal[0]:,}")

    def readout(self) -> Readout:
        if not (search := self.jobs.flood):
            return Readout("To see a search flood the maze, press Watch.")
        step = min(self.playback.step, len(search))
        found = "none" if search.path is None else f"{len(search.ways):,}"
        counters = {
            "Visited": f"{step:,}",
            "Frontier": f"{search.frontier.item(step - 1) if step else 1:,}",
            "Moves": found if search.complete and step == len(search) else "…",
        }
        legend = legend_for(search.algorithm is not Algorithm.DFS)
        return Readout(f"{search.algorithm}, then the walk", counters, legend)


def _walks(maze: Maze, start: int, part: Part) -> dict[int, str]:
    """The moves of a shortest walk within the part, to each cell that has one."""
    ways, frontier = {start: ""}, deque([start])
    while frontier:
        for way, cell in maze.neighbours(at := frontier.popleft()):
            if cell not in ways and part.holds(maze.place(cell)):
                ways[cell] = ways[at] + LETTERS[way]
                frontier.append(cell)
    return ways
