"""A maze in play: climbing it, watching it searched, and which part of it is in sight."""

import math
from collections import deque
from functools import partial

from game.shell.controller import Controller, Export, Host, Status
from game.shell.playback import Readout, legend_for
from game.shell.sounds import Sound
from game.spider.counsel import Counsel
from game.spider.crawl import Crawl
from game.spider.match import RESTART, Move, SpiderMatch
from game.spider.sight import Chambers, Sight, hops_of, part_around
from game.ui import theme
from solvers.spider import write_mazes
from solvers.spider.formats import spaced
from solvers.spider.maze import BITS, DOWN, LETTERS, UP, Place
from solvers.spider.watch import Algorithm, Recording
from solvers.wording import counted, sentence

_NEARBY_MOVES = 300  # of a path or trail, that are looked through for those in view
_FLOOD_SECONDS, _SLOWEST_FLOOD, _MOVES_A_SECOND = 15, 8, 3


class WhichMaze:
    """A question: which to play, of the built-in mazes and the open file's."""


class SpiderController(Controller[SpiderMatch]):
    def __init__(self, host: Host, match: SpiderMatch) -> None:
        super().__init__(host, match)
        self.maze = match.maze
        self.counsel = Counsel(host.worker, self.maze, self._hear)
        self.current: Place | None = None  # the cell that the search is at
        self.hinted_ways = b""
        self._focus = self.maze.place(match.state.cell)
        self._shown_step = 0
        self.crawl = Crawl(self._focus)
        self._chambers = Chambers(self.maze, part_around(self.maze, self._focus, None), None)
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
        maze, part, here = self.maze, self.sight.part, self.match.state.cell
        ways, frontier = {here: ""}, deque([here])
        while frontier:
            for way, cell in maze.neighbours(at := frontier.popleft()):
                place = maze.place(cell)
                if cell not in ways and place[0] == self.level and part.holds(place):
                    ways[cell] = ways[at] + LETTERS[way]
                    frontier.append(cell)
        if not part.holds(target) or (cell := maze.cell(target)) not in ways:
            return ""
        up, down = (maze.exits.item(cell) & BITS[way] for way in (UP, DOWN))
        if up and (climbing or (cell == here and not down)):
            return ways[cell] + LETTERS[UP]
        return LETTERS[DOWN] if cell == here and down else ways[cell]

    # What a person can do

    def click(self, letters: str) -> None:
        if self.counsel.watching:
            self.toggle_watching()
        elif letters:
            self.play(letters if self.finished else self._up_to_goal(letters))
        else:
            self.host.notify("The spider cannot get there without changing level.")

    def look_at(self, level: int) -> None:
        self._focus = max(0, min(self.maze.size[0] - 1, level)), *self._focus[1:]
        self._mark()

    def toggle_hints(self) -> None:
        self.counsel.hinting = not self.counsel.hinting
        self._mark()

    def watch(self, algorithm: Algorithm) -> None:
        self.counsel.algorithm = algorithm
        self.changed(None)
        start = self.match.start if self.finished else self.match.state
        self.counsel.search.want(self.maze, start.cell, algorithm)

    def toggle_watching(self) -> None:
        if self.counsel.watching:
            self.changed(None)
        else:
            self.watch(self.counsel.algorithm)

    def choose_maze(self) -> None:
        self.host.ask(WhichMaze())

    def copy_moves(self, ways: bytes) -> None:
        letters = ways.translate(LETTERS.encode().ljust(256))
        self.host.copy(spaced(letters).decode(), "The moves have been copied.")

    def exports(self) -> list[Export]:
        return [Export(".txt", "Maze file", partial(write_mazes, [self.maze]))]

    def _up_to_goal(self, letters: str) -> str:
        state = self.match.state
        for count, letter in enumerate(letters, 1):
            state = self.match.execute(state, letter)
            if state.cell == self.match.goal:
                return letters[:count]
        return letters

    # The course of the game

    def changed(self, move: Move | None) -> None:
        self._focus = self.maze.place(self.match.state.cell)
        if move and move != RESTART:
            self.crawl.go(map(self.maze.place, self.match.state.last_cells(len(move))))
        else:
            self.crawl.jump(self._focus)
        self.counsel.search.cancel()
        self.current, self._shown_step = None, 0
        self.playback.load(0, 1)
        self._mark()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if (search := self.counsel.search.answer) and self.playback.step != self._shown_step:
            self._follow(search)
        if self.crawl:
            settings = self.host.settings
            self.crawl.advance(math.inf if settings.reduced_motion else seconds * settings.speed)
            self.host.redraw()

    def _hear(self, answer: object) -> None:
        if isinstance(answer, Recording):
            flood = len(answer)
            rate = max(_SLOWEST_FLOOD, flood / _FLOOD_SECONDS)
            self.playback.load(flood + len(answer.ways), rate, then=(flood, _MOVES_A_SECOND))
            self._follow(answer)
        else:
            self._mark()

    def _follow(self, search: Recording) -> None:
        """The playback has moved: first the flood, and then the spider's walk along the path."""
        step, path = self.playback.step, search.path
        walked = step - len(search)
        flooding = step > 0 and (walked < 0 or path is None)
        self.current = self.maze.place(search.order.item(step - 1)) if flooding else None
        cell = path.item(walked) if walked > 0 and path is not None else search.order.item(0)
        place = self.maze.place(cell)
        if walked > 0 and step == self._shown_step + 1:
            self.crawl.go([place])
        else:
            self.crawl.jump(place)
        if not (self.current and self.playback.playing):  # a running flood would jerk the view
            self._focus = self.current or place
        self._shown_step = step
        self._mark()

    def _mark(self) -> None:
        maze, state, search = self.maze, self.match.state, self.counsel.search.answer
        part = part_around(maze, self._focus, self._chambers.part)
        hinted = _NEARBY_MOVES if self.counsel.hinting and not search else 0
        best, self.hinted_ways = self.counsel.downhill(state.cell, hinted)
        if search and search.path is not None and (walked := self._shown_step - len(search)) >= 0:
            best = search.path[max(0, walked - _NEARBY_MOVES) : walked + _NEARBY_MOVES].tolist()
        trail = [] if search else state.last_cells(_NEARBY_MOVES)
        if self._chambers.part != part or self._chambers.search is not search:
            self._chambers = Chambers(maze, part, search)
        chambers = self._chambers.at(self._shown_step)
        self.sight = Sight(part, chambers, hops_of(maze, part, best), hops_of(maze, part, trail))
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
        counsel, search = self.counsel, self.counsel.search.answer
        if work := counsel.search.work:
            return Status(work.words, theme.ACCENT, busy=True)
        if search and self.playback.step < len(search):
            return Status(f"{search.algorithm} is flooding the maze", theme.ACCENT)
        if search and search.path is not None:
            return Status(f"The spider follows the path that {search.algorithm} found", theme.GOLD)
        if counsel.distances.done and counsel.distance(self.match.state.cell) is None:
            return Status("There is no path to the spout", theme.BAD)
        if self.finished:
            return Status(f"At the spout in {counted(self.match.state.moves, 'move')}", theme.GOLD)
        return Status(f"Climb to the spout on level {self.maze.goal[0]:,}")

    def readout(self) -> Readout:
        if not (search := self.counsel.search.answer):
            return Readout("To see a search flood the maze, press Watch.")
        step = min(self.playback.step, len(search))
        found = "none" if search.path is None else f"{len(search.ways):,}"
        counters = {
            "Visited": f"{step:,}",
            "Frontier": f"{search.frontier.item(step - 1) if step else 1:,}",
            "Moves": "…" if step < len(search) else found,
        }
        legend = legend_for(search.algorithm is not Algorithm.DFS)
        return Readout(f"{search.algorithm}, then the walk", counters, legend)
