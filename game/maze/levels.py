"""The maze's levels, as every puzzle's list, stars and progress know them."""

from collections.abc import Iterator
from functools import lru_cache

from game.levels.packs import LevelSet, PackLevel, fingerprint
from solvers.maze.shots.design import designing_daily
from solvers.maze.shots.levels import built_in_levels
from solvers.maze.shots.solver import Puzzle


@lru_cache(maxsize=128)
def progress_key(puzzle: Puzzle) -> str:
    """Return the key under which a level's results are stored."""
    maze, shots = puzzle
    return fingerprint((maze.rows, maze.stone, maze.start, maze.goal, shots))


def _load() -> Iterator[PackLevel[Puzzle]]:
    for number, each in enumerate(built_in_levels(), 1):
        yield PackLevel(number, each.name, each.pack, each.puzzle, each.best, each.tip)


LEVELS = LevelSet("Level", "Levels", "step", _load, progress_key, designing_daily)
