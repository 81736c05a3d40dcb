"""The words of the maze's hint in three steps: the idea, the place, the move."""

from collections.abc import Callable
from itertools import takewhile
from typing import Any, NamedTuple

from msgspec import to_builtins

from game.coach.puzzle import PuzzleHint, amount, offset_words
from game.maze.match import Fire, Walk
from game.maze.wording import direction_name
from solvers.maze import Maze, Solution
from solvers.maze.grid import PLAIN, WALL, Cell
from solvers.maze.shots.solver import cells_of, hedges_on
from solvers.maze.solver import needs_kernels
from solvers.wording import counted

_AHEAD = 6  # how many steps of the best path a hint takes its direction from
_ROUNDING = 1e-6

Solve = Callable[[Maze, int], Solution]  # finds the least cost with so many shots


class _Idea(NamedTuple):
    """The first two steps of a hint. `place` has `{}` for where the spot lies."""

    title: str
    words: str
    place: str
    spot: Cell


def hint_for(maze: Maze, shots: int, came_from: Cell | None, solve: Solve) -> PuzzleHint:
    """Return the hint for an explorer at the maze's start, who has so many shots left.

    An idea is given only if it makes a difference: doing without it must cost more.
    """
    best = solve(maze, shots)
    on_foot = solve(maze, 0) if shots else best
    if best.cost is None:
        with_shots = f", even with {counted(shots, 'shot')}" if shots else ""
        return PuzzleHint.no_way(f"The flag cannot be reached{with_shots}.")
    if on_foot.cost == best.cost:
        best = on_foot
    path = cells_of(best)
    ideas = [
        _idea_of_turning(path, came_from),
        _idea_of_shooting(maze, path, best, on_foot),
        _idea_of_puddles(maze, shots, path, best, solve),
    ]
    # Of those that apply, the first is the one that the path comes to soonest.
    ranked = [(_steps_to(path, idea.spot), idea) for idea in ideas if idea]
    idea = min(ranked, key=lambda each: each[0])[1] if ranked else _idea_of_heading(path, shots)
    where = offset_words(idea.spot[0] - maze.start[0], idea.spot[1] - maze.start[1])
    words, move = _first_move(maze, path)
    steps = idea.words, idea.place.format(where), f"{words.capitalize()}."
    return PuzzleHint.of(idea.title, steps, idea.spot, move)


def _first_move(maze: Maze, path: list[Cell]) -> tuple[str, Any]:
    """Return the words and the saved form of a path's first shot, or its first straight walk."""
    (x, y), (to_x, to_y) = path[:2]
    dx, dy = to_x - x, to_y - y
    if maze.is_hedge(path[1]):
        return f"shoot the hedge to the {direction_name(dx, dy)}", to_builtins(Fire(path[1]))

    def is_straight_on(step: tuple[int, Cell]) -> bool:
        count, cell = step
        return cell == (x + count * dx, y + count * dy) and not maze.is_hedge(cell)

    cells = [cell for _, cell in takewhile(is_straight_on, enumerate(path[1:], 1))]
    return f"walk {counted(len(cells), 'square')} {direction_name(dx, dy)}", to_builtins(
        Walk(cells)
    )


def _steps_to(path: list[Cell], spot: Cell) -> int:
    """Return after how many steps a path is nearest to a spot."""
    distances = [abs(x - spot[0]) + abs(y - spot[1]) for x, y in path]
    return distances.index(min(distances))


def _idea_of_turning(path: list[Cell], came_from: Cell | None) -> _Idea | None:
    if path[1] != came_from:
        return None
    words = "The best way from here begins by taking back your last step."
    return _Idea("Turn back", words, "Go back to the gold ring, {}.", path[1])


def _idea_of_shooting(
    maze: Maze, path: list[Cell], best: Solution, on_foot: Solution
) -> _Idea | None:
    if best is on_foot or best.cost is None:
        return None
    hedges = hedges_on(maze, path)
    shots = counted(len(hedges), "shot")
    if on_foot.cost is None:
        title, words = "Shoot your way", f"No path leads to the flag. The best way takes {shots}."
    else:
        title = "Don’t walk round"
        words = f"With {shots} you can save {amount(on_foot.cost - best.cost, 'step')}."
    if hedges[0] != path[1] and _beside_a_hedge(maze):
        words += " But walk on before you fire."
    return _Idea(title, words, "The hedge to shoot is in the gold ring, {}.", hedges[0])


def _beside_a_hedge(maze: Maze) -> bool:
    x, y = maze.start
    return any(map(maze.is_hedge, ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))))


def _idea_of_puddles(
    maze: Maze, shots: int, path: list[Cell], best: Solution, solve: Solve
) -> _Idea | None:
    """Return the idea of wading through a puddle on the path, or of avoiding one off it."""
    if needs_kernels(maze) or maze.costs().max() == PLAIN or best.cost is None:
        return None
    for puddle in [cell for cell in path[1:-1] if maze.cost(cell) > PLAIN][:1]:
        dry = solve(maze.painted([puddle], WALL, stone=True), shots).cost
        if dry is not None and dry > best.cost + _ROUNDING:  # with no way round, it is no choice
            saved = amount(dry - best.cost, "step")
            words = f"One puddle is worth wet feet: going round it takes {saved} more."
            return _Idea("Wade in", words, "The puddle to cross is in the gold ring, {}.", puddle)
    direct = solve(maze.with_costs(maze.costs().clip(WALL, PLAIN)), shots)
    avoided = [cell for cell in cells_of(direct) if maze.cost(cell) > PLAIN and cell not in path]
    wet_cost = (direct.cost or 0) + sum(max(0, maze.cost(c) - PLAIN) for c in cells_of(direct)[1:])
    if not avoided or len(cells_of(direct)) >= len(path) or wet_cost <= best.cost + _ROUNDING:
        return None
    words = "The way that looks shortest is too wet. Going round costs fewer steps."
    return _Idea("Go round the water", words, "Avoid the puddle in the gold ring, {}.", avoided[0])


def _idea_of_heading(path: list[Cell], shots: int) -> _Idea:
    """Return the idea of a plain walk: whether it first draws nearer to the flag."""
    goal_x, goal_y = path[-1]
    spot = path[: _AHEAD + 1][-1]
    now, then = (abs(goal_x - x) + abs(goal_y - y) for x, y in (path[0], spot))
    if then < now:
        title, words = "Head for the flag", "The best way closes in on the flag from here."
    else:
        title, words = "Go the long way", "The best way begins by getting no nearer to the flag."
    if shots:
        title, words = "Hold your fire", f"No shot would save a step. {words}"
    return _Idea(title, words, "Make for the gold ring, {}.", spot)
