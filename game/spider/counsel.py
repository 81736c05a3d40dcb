"""The solver as the window sees it: the distances behind every hint, and the search on show."""

from collections.abc import Callable

from game.shell.job import Job
from game.shell.worker import Worker
from solvers.spider import Maze
from solvers.spider.watch import KERNELS, NEVER, Algorithm, measuring, recording


class Counsel:
    """`heard` is told when either job has its answer."""

    def __init__(self, worker: Worker, maze: Maze, heard: Callable[[object], object]) -> None:
        self._maze = maze
        self.hinting, self.algorithm = False, Algorithm.BFS
        self.search = Job(worker, recording, kernels=KERNELS, heard=heard, doing="Starting")
        self.distances = Job(worker, measuring, kernels=KERNELS, heard=heard, doing="Starting")
        self.distances.want(maze)

    @property
    def watching(self) -> bool:
        return bool(self.search.work) or self.search.done

    def distance(self, cell: int) -> int | None:
        """From the goal, if it is known and finite."""
        distances = self.distances.answer
        distance = NEVER if distances is None else distances.item(cell)
        return None if distance == NEVER else distance

    def downhill(self, start: int, most: int) -> tuple[list[int], bytes]:
        """The first cells and moves of a shortest path, each one nearer to the goal."""
        cells, ways = [start], bytearray()
        while (left := self.distance(cells[-1])) and len(ways) < most:
            onward = self._maze.neighbours(cells[-1])
            way, cell = next(each for each in onward if self.distance(each[1]) == left - 1)
            cells.append(cell)
            ways.append(way)
        return cells, bytes(ways)
