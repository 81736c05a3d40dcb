"""The solver as the window sees it: the distances behind every hint, and the search on show."""

from collections.abc import Callable

import numpy as np

from game.shell.job import Job
from game.shell.playback import Playback
from game.shell.worker import Worker
from solvers.search.method import Algorithm
from solvers.search.trace import Trace
from solvers.spider import Maze
from solvers.spider.formats import KERNELS, needs_kernels
from solvers.spider.watch import Flood, flooding, measuring

_FLOOD_SECONDS, _SLOWEST_FLOOD, _MOVES_A_SECOND = 15, 8, 3


class Jobs:
    """`ended` is called when either job has its whole answer."""

    def __init__(
        self, worker: Worker, playback: Playback, maze: Maze, ended: Callable[[], object]
    ) -> None:
        self._playback, self._maze, self._ended = playback, maze, ended
        self.hinting, self.algorithm = False, Algorithm.BFS
        self._flood: Flood | None = None
        self._beyond = np.zeros(len(maze), np.int32)  # each distance plus 1, or 0 if unknown
        kernels = KERNELS if needs_kernels(maze) else None
        self.search = Job(
            worker, flooding, kernels=kernels, on_report=self._play, doing="Searching"
        )
        doing = "Measuring the maze"
        self.distances = Job(worker, measuring, kernels=kernels, on_report=self._note, doing=doing)
        self.distances.want(maze)

    @property
    def watching(self) -> bool:
        return bool(self.search.work) or self.search.done

    @property
    def flood(self) -> Flood | None:
        """The search on show, which may still be running."""
        return self._flood if self.search.answer else None

    def watch(self, start: int) -> None:
        self._flood = Flood(self._maze, self.algorithm)
        self.search.want(self._maze, start, self.algorithm)

    def stop_watching(self) -> None:
        self.search.cancel()
        self._flood = None
        self._playback.load(0, 1)

    def distance(self, cell: int) -> int | None:
        """From the goal, if it is known and finite."""
        beyond = self._beyond.item(cell) if self.distances.done else 0
        return beyond - 1 if beyond else None

    def downhill(self, start: int, most: int) -> tuple[list[int], bytes]:
        """The first cells and moves of a shortest path, each one nearer to the goal."""
        cells, ways = [start], bytearray()
        while (left := self.distance(cells[-1])) and len(ways) < most:
            onward = self._maze.neighbours(cells[-1])
            way, cell = next(each for each in onward if self.distance(each[1]) == left - 1)
            cells.append(cell)
            ways.append(way)
        return cells, bytes(ways)

    def _note(self, part: Trace) -> None:
        self._beyond[part.expanded] = part.g + 1
        if part.finished:
            self._ended()

    def _play(self, part: Trace) -> None:
        flood = self._flood
        assert flood is not None
        flood.add(part)
        rate = max(_SLOWEST_FLOOD, len(flood if part.finished else self._maze) / _FLOOD_SECONDS)
        self._playback.lengthen(
            len(flood) + len(flood.ways), rate, then=(len(flood), _MOVES_A_SECOND)
        )
        if part.finished:
            self._ended()
