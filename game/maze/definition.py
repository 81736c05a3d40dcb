"""The heap maze, as the shell, the coach, the lab and the commands know it."""

import re

from game.maze.judge import MazeJudge
from game.maze.match import MazeMatch
from game.shell.scene import Game, Reader, Screens
from solvers.maze import formats
from solvers.maze.solver import KERNELS


def _is_maze(head: str, suffix: str) -> bool:
    """Return whether a file that begins with `head` looks like maze text or a Moving AI map."""
    first_row = re.match(r"[#.1-9SGsg]+[ \t]*(\n|$)", head)
    drawn = bool(first_row and re.search(r"[#.SGsg]", head))
    # A graph's first line could be a vertex called X, so with stone, every row must be a maze's.
    only_rows = re.fullmatch(r"([#.1-9SGXsgx]++[ \t\r]*+(\n\s*+|$))++", head)
    drawn |= bool(only_rows and "X" in head.upper())
    has_header = bool(re.match(r"(?i)(type|height|width)\s", head))
    return drawn or has_header or suffix in (".map", ".maze")


def _is_scenarios(head: str, suffix: str) -> bool:
    """Return whether a file that begins with `head` looks like a Moving AI scenario file."""
    return bool(re.match(r"(?i)version\s+1", head)) or suffix == ".scen"


def _load_screens() -> Screens:
    """Import the game's screens late, since they need pygame and the commands do not."""
    from game.maze.screens import SCREENS

    return SCREENS


GAME = Game(
    key=MazeMatch.game,
    title="Heap Maze",
    short_title="Maze",
    read_setup=MazeMatch.from_setup,
    load_screens=_load_screens,
    readers=(
        Reader(_is_maze, MazeMatch.from_file, formats.MAX_FILE_BYTES),
        Reader(_is_scenarios, MazeMatch.from_scenarios, formats.MAX_FILE_BYTES),
    ),
    judge=MazeJudge,
    kernels=(KERNELS, "solvers.maze.jumps", "solvers.maze.shots.compiled"),
)
