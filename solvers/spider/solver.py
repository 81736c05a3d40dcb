"""Finds shortest paths, and checks other people's answers."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from solvers.errors import BadInput, quoted
from solvers.jobs import Work, finish, relay
from solvers.spider.formats import Backend, backend_for_maze
from solvers.spider.maze import LETTERS, NAMES, Maze
from solvers.wording import counted

_MAZES_AT_ONCE = 500  # mazes solved between two reports of progress


class AnswerCheck(NamedTuple):
    """Whether an answer is right, and why. It is true if the answer is valid."""

    valid: bool
    moves: int | None  # None for an answer of NO PATH
    shortest: int | None  # None if there is no path
    reason: str

    def __bool__(self) -> bool:
        return self.valid


def solve(maze: Maze) -> str | None:
    """Return a shortest path as letters without spaces, or None if there is no path."""
    path = finish(backend_for_maze(maze).shortest_path(maze))
    return None if path is None else path.decode()


def check(maze: Maze, moves: str | None) -> AnswerCheck:
    """Check an answer by replaying its moves, which may have spaces between them.

    None or "NO PATH" is the answer that there is no path.
    """
    letters = None if moves is None else "".join(moves.upper().split())
    if letters == "NOPATH":
        letters = None
    if letters and (stray := set(letters) - set(LETTERS)):
        raise BadInput(f"{quoted(min(stray))} is not one of the moves N E S W U D")
    backend = backend_for_maze(maze)
    best = finish(backend.shortest_path(maze))
    return check_answer(maze, None if letters is None else letters.encode(), best, backend)


def solving(mazes: Sequence[Maze], backend: Backend) -> Generator[Work, None, list[bytes | None]]:
    """Find a shortest path for each maze, yielding progress. A maze with no path gets None."""
    paths: list[bytes | None] = []

    def progress(share: float) -> Work:
        return Work("Searching", (len(paths) + share) / len(mazes))

    for maze in mazes:
        job = backend.shortest_path(maze)
        paths.append((yield from relay(job, progress)))
        if len(paths) % _MAZES_AT_ONCE == 0:
            yield progress(0)
    return paths


def check_answer(
    maze: Maze, letters: bytes | None, best: bytes | None, backend: Backend
) -> AnswerCheck:
    """Check an answer's `letters` against the maze, given its `best` path.

    Either is None for no path.
    """
    shortest = None if best is None else len(best)
    if letters is None:
        path = "no path" if shortest is None else f"a path of {counted(shortest, 'move')}"
        return AnswerCheck(best is None, None, shortest, f"there is {path}")
    cell, made = backend.follow_moves(maze, letters)
    place = "level {}, row {}, column {}".format(*maze.place(cell))
    if made < len(letters):
        direction = NAMES[LETTERS.index(chr(letters[made]))]
        reason = f"move {made + 1:,}, {direction} from {place}, is blocked"
    elif cell != maze.cell(maze.goal) or shortest is None:
        reason = f"the moves end at {place}, not at the goal"
    else:
        comparison = "a shortest path"
        if made > shortest:
            comparison = f"{made - shortest:,} longer than the shortest, {shortest:,}"
        return AnswerCheck(True, made, shortest, f"{counted(made, 'move')}, {comparison}")
    return AnswerCheck(False, len(letters), shortest, reason)
