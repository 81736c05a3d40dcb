"""A maze on the table: climbing it, and watching it searched."""

import math
from functools import partial

from game.shell.controller import Export, Status
from game.shell.playback import Readout, legend_for
from game.shell.scene import App, Game
from game.shell.sounds import Sound
from game.shell.window.legacy import Table
from game.spider.choosing import Chooser, NewMaze
from game.spider.crawl import Crawl
from game.spider.match import RESTART, Move, SpiderMatch
from game.spider.sight import Chambers, Sight, hops_of, part_around
from game.spider.views.board import Board
from game.spider.views.panel import draw_panel
from game.ui import theme
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.jobs import Work
from solvers.spider import write_mazes
from solvers.spider.maze import Place
from solvers.spider.watch import KERNELS, NEVER, Algorithm, Numbers, Recording, measuring, recording
from solvers.wording import counted, sentence

_MEASURE, _SEARCH = "measure", "search"
_NEARBY_MOVES = 300  # of a path or trail, that are looked through for those in view
_FLOOD_SECONDS, _SLOWEST_FLOOD, _MOVES_A_SECOND = 15, 8, 3


class SpiderTable(Table[SpiderMatch]):
    def __init__(self, app: App, game: Game, match: SpiderMatch) -> None:
        super().__init__(app, game, match)
        self.board, self.hinting, self.algorithm = Board(), False, Algorithm.BFS
        self.search: Recording | None = None
        self.current: Place | None = None  # the cell that the search is at
        self.hinted_ways = b""
        self._distances: Numbers | None = None
        self._focus = match.maze.place(match.state.cell)
        self._shown_step = 0
        self.crawl = Crawl(self._focus)
        self.sight = Sight(part_around(match.maze, self._focus, None), {})
        self._chambers = Chambers(match.maze, self.sight.part, None)
        self._refresh()
        app.channels.start(
            _MEASURE, measuring, match.maze, done=self._set_distances, kernels=KERNELS
        )

    def shown(self) -> None:
        if self.match.just_opened and len(self.match.siblings) > 1:
            self.choose()
        if self.match.warning:
            self.app.notify(sentence(self.match.warning))

    @property
    def level(self) -> int:
        return self._focus[0]

    @property
    def arrived(self) -> bool:
        return self.match.state.cell == self.match.goal

    @property
    def measured(self) -> bool:
        return self._distances is not None

    @property
    def watching(self) -> bool:
        return self.search is not None or self.app.channels.running(_SEARCH)

    @property
    def work(self) -> Work:
        worker = self.app.channels
        return worker.progress(_SEARCH) or worker.progress(_MEASURE) or Work("Starting")

    def distance(self, cell: int) -> int | None:
        """From the goal, if it is known and finite."""
        distance = NEVER if self._distances is None else self._distances.item(cell)
        return None if distance == NEVER else distance

    # What a person can do

    def click(self, letters: str) -> None:
        if self.watching:
            self.toggle_watching()
        elif letters:
            self.play(letters if self.arrived else self._up_to_goal(letters))
        else:
            self.app.notify("The spider cannot get there without changing level.")

    def look_at(self, level: int) -> None:
        self._focus = max(0, min(self.match.maze.size[0] - 1, level)), *self._focus[1:]
        self._refresh()

    def toggle_hints(self) -> None:
        self.hinting = not self.hinting
        self._refresh()

    def watch(self, algorithm: Algorithm) -> None:
        self.algorithm = algorithm
        self.changed(None)
        start = self.match.states[0 if self.arrived else self.match.cursor].cell
        job = recording, self.match.maze, start, algorithm
        self.app.channels.start(_SEARCH, *job, done=self._set_search, kernels=KERNELS)

    def toggle_watching(self) -> None:
        if self.watching:
            self.changed(None)
        else:
            self.watch(self.algorithm)

    def choose(self) -> None:
        self.app.show_dialog(Chooser(self.app, self.game, self.match))

    def new_game(self) -> None:
        self.app.show_dialog(NewMaze(self.app, self.game, self.match.maze))

    def exports(self) -> list[Export]:
        return [Export(".txt", "Maze file", partial(write_mazes, [self.match.maze]))]

    def _up_to_goal(self, letters: str) -> str:
        state = self.match.state
        for count, letter in enumerate(letters, 1):
            state = self.match.execute(state, letter)
            if state.cell == self.match.goal:
                return letters[:count]
        return letters

    # The course of the game

    def changed(self, move: Move | None) -> None:
        state, maze = self.match.state, self.match.maze
        self._focus = maze.place(state.cell)
        if move and move != RESTART:
            self.crawl.go(map(maze.place, state.last_cells(len(move))))
        else:
            self.crawl.jump(self._focus)
        self.app.channels.cancel(_SEARCH)
        self.search, self.current, self._shown_step = None, None, 0
        self.playback.load(0, 1)
        self._refresh()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.search and self.playback.step != self._shown_step:
            self._follow(self.search)
        if self.crawl:
            self.crawl.advance(
                math.inf if self.app.settings.reduced_motion else seconds * self.app.settings.speed
            )
            self.app.ui.animate()

    def _set_distances(self, distances: Numbers) -> None:
        self._distances = distances
        self._refresh()

    def _set_search(self, search: Recording) -> None:
        self.search, rate = search, max(_SLOWEST_FLOOD, len(search) / _FLOOD_SECONDS)
        self.playback.load(
            len(search) + len(search.ways), rate, then=(len(search), _MOVES_A_SECOND)
        )
        self._follow(search)

    def _follow(self, search: Recording) -> None:
        """The playback has moved: first the flood, and then the spider's walk along the path."""
        maze, step, before = self.match.maze, self.playback.step, self._shown_step
        walked, self._shown_step = step - len(search), step
        flooding = step > 0 and (walked < 0 or search.path is None)
        self.current = maze.place(search.order.item(step - 1)) if flooding else None
        cell = (
            search.path.item(walked)
            if walked > 0 and search.path is not None
            else search.order.item(0)
        )
        if walked > 0 and step == before + 1:
            self.crawl.go([maze.place(cell)])
        else:
            self.crawl.jump(maze.place(cell))
        if self.current and not self.playback.playing:
            self._focus = self.current
        elif not self.current:
            self._focus = maze.place(cell)
        self._refresh()

    def _refresh(self) -> None:
        maze, state, search, step = self.match.maze, self.match.state, self.search, self._shown_step
        part = part_around(maze, self._focus, self.sight.part)
        best, self.hinted_ways = self._downhill() if self.hinting and not search else ([], b"")
        if search and search.path is not None and (walked := step - len(search)) >= 0:
            best = search.path[max(0, walked - _NEARBY_MOVES) : walked + _NEARBY_MOVES].tolist()
        trail = [] if search else state.last_cells(_NEARBY_MOVES)
        if self._chambers.part != part or self._chambers.search is not search:
            self._chambers = Chambers(maze, part, search)
        chambers = self._chambers.at(step)
        self.sight = Sight(part, chambers, hops_of(maze, part, best), hops_of(maze, part, trail))
        self.app.ui.animate()

    def _downhill(self) -> tuple[list[int], bytes]:
        """The next cells and moves of a shortest path, each one nearer to the goal."""
        cells, ways = [self.match.state.cell], bytearray()
        while (left := self.distance(cells[-1])) and len(ways) < _NEARBY_MOVES:
            onward = self.match.maze.neighbours(cells[-1])
            way, cell = next(each for each in onward if self.distance(each[1]) == left - 1)
            cells.append(cell)
            ways.append(way)
        return cells, bytes(ways)

    # Drawing

    @property
    def finished(self) -> bool:
        return self.arrived

    def sound_of(self, move: object) -> Sound:
        return Sound.STEP

    def subtitle(self) -> str:
        levels, rows, columns = self.match.maze.size
        return f"{self.match.title} · {counted(levels, 'level')} of {rows:,} × {columns:,}"

    def status(self) -> Status:
        search, step = self.search, self.playback.step
        if self.watching and not search:
            return Status(self.work.words, theme.ACCENT, busy=True)
        if search and step < len(search):
            return Status(f"{search.algorithm} is flooding the maze", theme.ACCENT)
        if search and search.path is not None:
            return Status(f"The spider follows the path that {search.algorithm} found", theme.GOLD)
        if self.measured and self.distance(self.match.state.cell) is None:
            return Status("There is no path to the spout", theme.BAD)
        if self.arrived:
            return Status(f"At the spout in {counted(self.match.state.moves, 'move')}", theme.GOLD)
        return Status(f"Climb to the spout on level {self.match.maze.goal[0]:,}")

    def draw_table(self, ui: Ui, main: Box, side: Box) -> None:
        draw_panel(ui, side, self)
        self.board.draw(ui, main, self)

    def readout(self) -> Readout:
        search = self.search
        if not search:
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
