"""The spider's boxes, as every puzzle's list, stars and progress know them."""

from collections.abc import Iterator
from functools import lru_cache

from game.levels.packs import LevelSet, PackLevel, fingerprint
from solvers.spider import Maze
from solvers.spider.levels import built_in_boxes, designing_daily


@lru_cache(maxsize=64)
def progress_key(maze: Maze) -> str:
    """Return the key under which a box's results are stored."""
    return fingerprint((maze.size, maze.start, maze.goal, maze.exits.tobytes()))


def _load() -> Iterator[PackLevel[Maze]]:
    for number, each in enumerate(built_in_boxes(), 1):
        yield PackLevel(number, each.name, each.pack, each.maze, each.best, each.tip)


LEVELS = LevelSet("Box", "Boxes", "move", _load, progress_key, designing_daily)
