"""Shortest paths, and judging other people's."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from solvers.errors import BadInput, quoted
from solvers.jobs import Work, finish, relay
from solvers.spider.formats import Backend, backend_for_maze
from solvers.spider.maze import LETTERS, NAMES, Maze
from solvers.wording import counted

_MAZES_AT_ONCE = 500


class AnswerCheck(NamedTuple):
    """Whether an answer is right, and why. It is true if the answer is valid."""

    valid: bool
    moves: int | None  # None for an answer of NO PATH
    shortest: int | None  # None if there is no path
    reason: str

    def __bool__(self) -> bool:
        return self.valid


def solve(maze: Maze) -> str | None:
    """A shortest path as letters without spaces, or None if there is none."""
    path = finish(backend_for_maze(maze).shortest_path(maze))
    return None if path is None else path.decode()


def check(maze: Maze, moves: str | None) -> AnswerCheck:
    """Replay the moves, with or without spaces. None or "NO PATH" claims that there is none."""
    letters = None if moves is None else "".join(moves.upper().split())
    if letters == "NOPATH":
        letters = None
    if letters and (stray := set(letters) - set(LETTERS)):
        raise BadInput(f"{quoted(min(stray))} is not one of the moves N E S W U D")
    backend = backend_for_maze(maze)
    best = finish(backend.shortest_path(maze))
    return judge(maze, None if letters is None else letters.encode(), best, backend)


def solving(mazes: Sequence[Maze], backend: Backend) -> Generator[Work, None, list[bytes | None]]:
    paths: list[bytes | None] = []

    def progress(share: float) -> Work:
        return Work("Searching", (len(paths) + share) / len(mazes))

    for maze in mazes:
        job = backend.shortest_path(maze)
        paths.append((yield from relay(job, progress)))
        if len(paths) % _MAZES_AT_ONCE == 0:
            yield progress(0)
    return paths


def judge(maze: Maze, letters: bytes | None, best: bytes | None, backend: Backend) -> AnswerCheck:
    shortest = None if best is None else len(best)
    if letters is None:
        path = "no path" if shortest is None else f"a path of {counted(shortest, 'move')}"
        return AnswerCheck(best is None, None, shortest, f"there is {path}")
    cell, made = backend.follow(maze, letters)
    place = "level {}, row {}, column {}".format(*maze.place(cell))
    if made < len(letters):
        way = NAMES[LETTERS.index(chr(letters[made]))]
        reason = f"move {made + 1:,}, {way} from {place}, is blocked"
    elif cell != maze.cell(maze.goal) or shortest is None:
        reason = f"the moves end at {place}, not at the goal"
    else:
        longer = f"{made - shortest:,} longer than the shortest, {shortest:,}"
        reason = f"{counted(made, 'move')}, {longer if made > shortest else 'a shortest path'}"
        return AnswerCheck(True, made, shortest, reason)
    return AnswerCheck(False, len(letters), shortest, reason)
