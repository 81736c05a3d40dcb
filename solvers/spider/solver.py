"""Shortest paths, and judging other people's."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from solvers.errors import BadInput, quoted
from solvers.jobs import Work, finish
from solvers.spider.formats import Machinery, machinery_for_maze
from solvers.spider.maze import LETTERS, NAMES, Maze
from solvers.wording import counted

_MAZES_AT_ONCE = 500


class Verdict(NamedTuple):
    valid: bool
    moves: int | None  # None for an answer of NO PATH
    shortest: int | None  # None if there is no path
    words: str


def solve(maze: Maze) -> str | None:
    """A shortest path as letters without spaces, or None if there is none."""
    path = finish(machinery_for_maze(maze).shortest_path(maze))
    return None if path is None else path.decode()


def check(maze: Maze, moves: str | None) -> Verdict:
    """Replay the moves, with or without spaces. None claims that there is no path."""
    letters = None if moves is None else "".join(moves.upper().split())
    if letters and (stray := set(letters) - set(LETTERS)):
        raise BadInput(f"{quoted(min(stray))} is not one of the moves N E S W U D")
    machinery = machinery_for_maze(maze)
    best = finish(machinery.shortest_path(maze))
    return judge(maze, None if letters is None else letters.encode(), best, machinery)


def solving(
    mazes: Sequence[Maze], machinery: Machinery
) -> Generator[Work, None, list[bytes | None]]:
    paths: list[bytes | None] = []
    for index, maze in enumerate(mazes):
        job = machinery.shortest_path(maze)
        try:
            while True:
                if share := next(job):
                    yield Work("Searching", (index + share) / len(mazes))
        except StopIteration as stop:
            paths.append(stop.value)
        if len(paths) % _MAZES_AT_ONCE == 0:
            yield Work("Searching", len(paths) / len(mazes))
    return paths


def judge(maze: Maze, letters: bytes | None, best: bytes | None, machinery: Machinery) -> Verdict:
    shortest = None if best is None else len(best)
    if letters is None:
        words = (
            "there is no path"
            if best is None
            else f"there is a path of {counted(len(best), 'move')}"
        )
        return Verdict(best is None, None, shortest, words)
    cell, made = machinery.follow(maze, letters)
    place = "level {}, row {}, column {}".format(*maze.place(cell))
    if made < len(letters):
        way = NAMES[LETTERS.index(chr(letters[made]))]
        words = f"move {made + 1:,}, {way} from {place}, is blocked"
    elif cell != maze.cell(maze.goal) or shortest is None:
        words = f"the moves end at {place}, not at the goal"
    else:
        longer = f"{made - shortest:,} longer than the shortest, {shortest:,}"
        words = f"{counted(made, 'move')}, {longer if made > shortest else 'a shortest path'}"
        return Verdict(True, made, shortest, words)
    return Verdict(False, len(letters), shortest, words)
