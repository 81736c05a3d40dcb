"""The spider's background work: the distances behind every hint, and the watched search."""

from collections.abc import Callable

import numpy as np

from game.shell.job import Job
from game.shell.playback import Playback
from game.shell.worker import Worker
from solvers.search.method import Algorithm
from solvers.search.trace import Trace
from solvers.spider import Maze
from solvers.spider.formats import KERNELS, needs_kernels
from solvers.spider.watch import WatchedSearch, measuring_distances, watching

_PLAYBACK_SECONDS = 15  # how long a search takes to play
_SLOWEST_RATE = 8  # chambers a second
_MOVES_A_SECOND = 3  # in the walk along the path that follows a search


class Jobs:
    """Asks the solvers about one maze, and holds their answers for the views.

    `on_done` is called whenever either job has its whole answer.
    """

    def __init__(
        self, worker: Worker, playback: Playback, maze: Maze, on_done: Callable[[], object]
    ) -> None:
        self._playback = playback
        self._maze = maze
        self._on_done = on_done
        self.hinting = False
        self.algorithm = Algorithm.BFS  # the one chosen for Watch
        self._watched: WatchedSearch | None = None
        self._distances_plus_one = np.zeros(len(maze), np.int32)  # by cell, with 0 for unknown
        kernels = KERNELS if needs_kernels(maze) else None
        self.search = Job(
            worker, watching, kernels=kernels, on_report=self._play_search, doing="Searching"
        )
        doing = "Measuring the maze"
        self.distances = Job(
            worker,
            measuring_distances,
            kernels=kernels,
            on_report=self._keep_distances,
            doing=doing,
        )
        self.distances.want(maze)

    @property
    def watching(self) -> bool:
        """Whether a search for Watch is being run or shown."""
        return bool(self.search.work) or self.search.done

    @property
    def watched(self) -> WatchedSearch | None:
        """The search to draw, once its first part has come. It may still be running."""
        return self._watched if self.search.answer else None

    def watch(self, start: int) -> None:
        """Search from this cell with the chosen algorithm, and play the search as it comes."""
        self._watched = WatchedSearch(self._maze, self.algorithm)
        self.search.want(self._maze, start, self.algorithm)

    def stop_watching(self) -> None:
        self.search.cancel()
        self._watched = None
        self._playback.load(0, 1)

    def distance(self, cell: int) -> int | None:
        """Return the fewest moves from a cell to the goal, or None if unknown or impossible."""
        plus_one = self._distances_plus_one.item(cell) if self.distances.done else 0
        return plus_one - 1 if plus_one else None

    def best_path_from(self, start: int, most: int) -> tuple[list[int], bytes]:
        """Return the cells and the directions of a shortest path's first `most` moves.

        The cells begin with `start`. There are no moves until the distances are known.
        """
        cells = [start]
        directions = bytearray()
        for _ in range(min(most, self.distance(start) or 0)):
            nearer = (self.distance(cells[-1]) or 0) - 1
            neighbours = self._maze.neighbours(cells[-1])
            direction, cell = next(each for each in neighbours if self.distance(each[1]) == nearer)
            cells.append(cell)
            directions.append(direction)
        return cells, bytes(directions)

    def _keep_distances(self, part: Trace) -> None:
        """Store the distances in the next part of the search from the goal."""
        self._distances_plus_one[part.expanded] = part.g + 1
        if part.finished:
            self._on_done()

    def _play_search(self, part: Trace) -> None:
        """Add the next part of the watched search, and lengthen the playback to include it."""
        search = self._watched
        assert search is not None
        search.add(part)
        expected_steps = len(search) if part.finished else len(self._maze)
        rate = max(_SLOWEST_RATE, expected_steps / _PLAYBACK_SECONDS)
        length = len(search) + len(search.directions)
        self._playback.lengthen(length, rate, then=(len(search), _MOVES_A_SECOND))
        if part.finished:
            self._on_done()
